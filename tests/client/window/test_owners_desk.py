"""What the owner does from the window, and what everyone sees of it."""

import pytest

from netgame.client.window.draw import theme
from netgame.client.window.screens import desk as desk_screen
from netgame.protocol import requests
from tests.client.window.cups import end_event, own, start_cup, together
from tests.client.window.desk import Desk


@pytest.fixture
def owner(desk):
    return own(desk.join())


def play(desk, rival, game="tictactoe"):
    desk.app.visit.send(requests.Create(game))
    desk.run()
    rival.join(game)
    desk.app.visit.send(requests.Start())
    desk.wait(lambda: desk.screen == "MatchScreen")


def listed(desk):
    desk.run(0.2)
    return [(event.game, event.state) for event in desk.guest.cup.events]


def test_the_desk_opens_to_the_owner_key_and_stays_open_after_a_reconnection(desk, server):
    desk.join().press("f2")
    desk.type("wrong")
    desk.press("enter")
    assert "START A CUP" not in desk.texts
    desk.type(server.owner_key)
    desk.press("enter")
    assert "START A CUP" in desk.texts
    desk.guest.link.cut(0.5)
    desk.run(2)
    assert desk.guest.link.reconnects == 1 and "START A CUP" in desk.texts


def test_a_running_match_is_lost_only_when_the_owner_confirms(owner, server):
    play(owner, server.client("Bo"))
    owner.press("f2", "enter")
    assert "TicTacToe is on" in owner.texts
    owner.press("enter", "escape")
    assert owner.screen == "MatchScreen" and owner.guest.cup is None
    owner.press("f2", "enter")
    owner.click("Go ahead")
    owner.run(0.3)
    assert owner.screen == "CupScreen" and "WHO PLAYS" in owner.texts


def test_the_owner_puts_a_cup_together_and_sees_its_length_change(owner, server):
    server.client("Bo")
    owner.press("f2", "c", "a", "down", "enter", "a", "o")
    before = owner.texts
    owner.app.screen.focus.id = "Rounds"
    owner.press(*["right"] * 6)
    assert owner.texts.split("About ")[1].split()[0] > before.split("About ")[1].split()[0]
    owner.click("Add")
    owner.click("Kurve")
    owner.click("Play it earlier")
    owner.click("Add a final…")
    owner.press("down", "enter", "escape", "escape", "f2", "c", "s")
    assert listed(owner) == [("kurve", "on"), ("tron", "coming"), ("tron", "coming")]
    assert owner.guest.cup.events[0].options["rounds"] == 14 and owner.guest.cup.events[2].final


def test_the_owner_adds_skips_and_replays_events_and_ends_the_cup(owner, server):
    server.client("Bo")
    start_cup(owner, "kurve, tron")
    end_event(owner)
    owner.press("f2", "e", "down", "down", "enter")
    owner.click("Tron")
    owner.click("Skip it")
    assert listed(owner) == [("kurve", "played"), ("tron", "skipped"), ("plump", "coming")]
    owner.click("Kurve")
    owner.click("Play it again")
    owner.run(0.2)
    owner.click("Go on")
    assert ("kurve", "on") in listed(owner) and owner.screen == "CupScreen"
    end_event(owner)
    owner.press("f2")
    owner.click("End the cup…")
    owner.click("End the cup")
    owner.run(0.3)
    assert owner.screen == "CupScreen" and owner.guest.cup.phase == "ceremony"


def test_a_half_typed_announcement_outlasts_a_phase_but_not_the_start_of_the_owners_match(owner, server):
    server.client("Bo")
    start_cup(owner, "kurve, tron")
    end_event(owner)
    owner.press("f2", "a")
    owner.wait(lambda: owner.guest.cup.phase == "briefing", step=0.5)
    owner.run(0.5)
    assert owner.app.dialog.title == "Announce"
    owner.wait(lambda: owner.screen == "MatchScreen", 21, 0.5)


def test_an_announcement_and_a_break_show_on_every_screen(owner, server):
    bo, di, wall = Desk(server, "Bo").join(), Desk(server, "Di").join(), Desk(server).join(projector=True)
    play(bo, server.client("Cy"), "kurve")
    di.press("n", "f1")
    windows = [owner, bo, di, wall]
    owner.press("f2", "a")
    owner.type("Pizza!")
    owner.press("enter", "b")
    together(windows, 0.3)
    assert all("Ann says Pizza!" in window.texts for window in windows)
    together(windows, 15)
    assert all("Ann says" not in window.texts and "A break" in window.texts for window in windows)
    owner.press("b")
    together(windows, 0.3)
    assert not any("Every match and every clock" in window.texts for window in windows)


@pytest.mark.parametrize(("clicks", "counts"), [(["End it as it stands"], True), (["Void it…", "Void it"], False)])
def test_the_owner_ends_or_voids_the_match_of_others(owner, server, clicks, counts):
    bo = Desk(server, "Bo").join()
    play(bo, server.client("Cy"))
    owner.run(0.5)
    owner.press("f2")
    for label in ["TicTacToe", *clicks]:
        owner.click(label)
    together([owner, bo], 0.5)
    assert "No match is on" in owner.texts and bool(owner.guest.standings) == counts


def test_a_removal_is_undone(owner, server):
    server.client("Bo")
    owner.run(0.3)
    owner.press("f2")
    for label in ("Bo", "Remove", "Bo", "Let them back in"):
        owner.click(label)
        owner.run(0.3)
    assert server.client("Bo").name == "Bo"


def test_the_projector_that_the_desk_opens_closes_with_the_visit(owner, server, monkeypatch):
    opened = []

    class Projector:
        def __init__(self, address, password):
            self.address, self.is_open = address, True
            opened.append(self)

        def close(self):
            self.is_open = False

    monkeypatch.setattr(desk_screen, "ChildProjector", Projector)
    owner.press("f2", "p")
    assert "Close projector" in owner.texts
    owner.app.go.title()
    assert [(one.address, one.is_open) for one in opened] == [(server.address, False)]


def test_several_are_invited_at_once_and_the_sender_is_not_held_up(desk, server):
    others = [server.client(name) for name in ("Bo", "Cy", "Di")]
    desk.join().run(0.3)
    for label in ("Bo", "Invite with others…", "Cy", "Invite 2", "Plump"):
        desk.click(label)
    desk.run(0.3)
    assert desk.app.dialog is None and "You invited Bo and Cy to Plump." in desk.texts
    desk.click("Di")
    desk.click("Invite to Plump too")
    for other in others:
        other.poll()
    assert [other.invitation.game for other in others] == ["plump"] * 3
    desk.click("Withdraw")
    assert desk.guest.invitation is None


@pytest.mark.parametrize("private", [True, False])
def test_after_a_wrong_start_a_host_goes_back_to_the_options_for_nothing(desk, server, private):
    desk.join(private=private, opening=[requests.Create("kurve"), requests.AddBot(), requests.Start()])
    desk.wait(lambda: desk.screen == "MatchScreen")
    desk.press("escape")
    desk.click("Back to the options")
    desk.run(0.5)
    assert desk.screen == "RoomScreen" and not desk.guest.standings and desk.app._toast[1] != theme.BAD


def test_a_host_is_told_the_price_before_ending_a_match_as_it_stands(desk, server):
    play(desk.join(), server.client("Bo"), "kurve")
    desk.press("escape")
    desk.click("End it as it stands…")
    assert "you finish last" in desk.texts and not desk.guest.finished
    desk.click("End it as it stands")
    desk.run(0.5)
    assert desk.guest.scoreboard.winners == ["Bo"]


def test_the_lobby_and_the_room_say_how_long_a_match_takes_and_how_far_it_is(desk, server):
    bo = server.client("Bo")
    bo.create("kurve", {"rounds": 8})
    bo.add_bot()
    desk.join().run(0.3)
    about = f"about {desk.guest.rooms[0].minutes} min"
    assert about in desk.texts
    bo.start()
    desk.run(0.5)
    assert "Round 1 of 8" in desk.texts
    desk.press("n", "enter")
    assert f"about {desk.guest.room.minutes} min" in desk.texts
