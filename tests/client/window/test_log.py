"""The lobby and the log mean what they say."""

from netgame.protocol import requests
from tests.client.window.cups import own
from tests.client.window.desk import Desk


def log(desk):
    return [line.text for line in desk.app.visit.chat.lines]


def test_a_rooms_lines_stay_behind_but_what_people_said_comes_along(server):
    bo, cy = server.client("Bo"), server.client("Cy")
    bo.create("tron")
    cy.join("tron")
    desk = Desk(server).join(room="tron")
    bo.say("Plump next?")
    for guest in (bo, cy):
        guest.leave()
        desk.run()
    assert sum("host" in line for line in log(desk)) == 1
    desk.app.visit.send(requests.Create("plump"))
    desk.run()
    assert log(desk) == ["Bo: Plump next?"]


def test_watch_only_watches_and_the_next_match_has_its_own_key(server):
    bo = server.client("Bo")
    bo.create("plump")
    bo.add_bot()
    bo.start()
    desk = Desk(server).join()
    desk.click("Watch")
    assert (desk.guest.room.watchers, desk.guest.room.queue) == (["Ann"], [])
    desk.app.visit.send(requests.Leave())
    desk.run()
    desk.app.screen.focus.id = ("rooms", "Plump")
    desk.press("j")
    assert desk.guest.room.queue == ["Ann"]


def test_a_long_message_in_a_crowded_arena_leaves_the_chats_field_free(server):
    bo = server.client("Bo")
    bo.create("tron")
    for _ in range(30):
        bo.add_bot("easy")
    desk = Desk(server).join(room="tron")
    bo.start()
    desk.run(0.2)
    bo.say("pizza " * 50)
    desk.run()
    assert "Bo: pizza" in desk.texts and "Press T to chat" in desk.texts


def test_an_announcement_leaves_the_log_with_its_match(desk):
    own(desk.join()).app.visit.send(requests.Create("tron"), requests.Start(), requests.Announce("Pizza!"))
    desk.run(0.3)
    assert "Pizza!" in log(desk)
    desk.app.visit.send(requests.Start())
    desk.run(0.3)
    assert desk.screen == "MatchScreen" and "Pizza!" not in log(desk)


def test_the_sight_is_not_made_anew_for_a_frame(desk):
    desk.join().run(2)
    sight = desk.app.visit.sight
    desk.run(3)
    assert desk.app.visit.sight is sight
