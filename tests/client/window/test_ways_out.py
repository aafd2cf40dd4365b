"""Nothing traps the user, hides from them, or answers a key that was meant for something else."""

import pygame
import pytest

from netgame.client.discovery import Found
from netgame.client.window.screens.title import Title
from netgame.client.window.ui import dialogs
from netgame.protocol import requests
from tests.client.window.desk import Desk
from tests.client.window.looks import layout_faults
from tests.server.rig import Rig


@pytest.fixture
def desk(desk):
    desk.resize((640, 360))
    return desk


def enter(desk, game, *then, **options):
    desk.join()
    desk.app.visit.send(requests.Create(game, options), *then)
    desk.run()


def place_of(desk, text):
    desk.app.draw()
    return [one.rect for one in desk.app.ui.written if one.text == text]


def lose_a_duel(desk, server):
    """Bo is the host."""
    bo = server.client("Bo")
    desk.join()
    bo.invite("Ann")
    desk.run()
    desk.press("enter")
    for theirs, ours in ("14", "25"):
        bo.play(theirs)
        desk.run()
        desk.press(ours, "enter")
    bo.play("3")
    desk.run(0.8)
    return bo


def test_a_click_on_the_full_screen_hint_works(desk):
    desk.app.show(Title(desk.app))
    desk.click("full screen")
    assert desk.app.settings.fullscreen


def test_a_digit_joins_a_party_that_is_scrolled_out_of_sight(desk, server, servers_found):
    servers_found += [Found(f"Party {n}", "127.0.0.1", n, 0, False, n) for n in range(1, 9)]
    servers_found.append(Found("The attic", "127.0.0.1", server._server.port, 0, False, 9))
    desk.app.show(Title(desk.app))
    desk.run(0.2)
    assert "The attic" not in desk.texts
    desk.press("9")
    desk.wait(lambda: desk.screen == "Lobby", 1)


def test_a_message_about_the_settings_outlasts_joining(desk):
    desk.app.tell(dialogs.Dialog("About your settings"))
    desk.join().wait(lambda: desk.screen == "Lobby")
    assert "About your settings" in desk.texts
    desk.press("enter")
    assert desk.app.dialog is None


def test_a_long_list_of_people_scrolls_to_the_last(desk, server):
    enter(desk, "plump")
    last = [server.client(f"Guest{n:02}") for n in range(12)][-1]
    desk.run(0.3)
    desk.click("Invite…")
    assert layout_faults(desk.app.ui) == []
    desk.press(*["down"] * 11, "enter", "i")
    last.wait(lambda: last.invitation, 1)


def test_a_choice_may_have_the_same_label_as_another(desk):
    picked = []
    desk.app.ask(dialogs.Dialog("Whom?", [], [("Cancel", lambda: picked.append(1)), ("Bo", None), ("Cancel", None)]))
    desk.press("down", "down", "enter")
    assert desk.app.dialog is None and not picked


def test_a_guests_menu_shows_its_choices_in_full(desk, server):
    bo = server.client("Bo")
    bo.create("tron")
    desk.join(room="tron").run()
    bo.start()
    desk.run()
    desk.press("escape")
    assert "Leave, and lose the match" in desk.texts and layout_faults(desk.app.ui) == []


def test_a_stray_enter_confirms_nothing(desk):
    desk.app.ask(dialogs.confirm("Sure?", "", "Yes", desk.app.quit))
    desk.press("enter")
    assert desk.app.running and desk.app.dialog is None


def test_an_invitation_comes_back_after_another_question(desk, server):
    desk.join()
    server.client("Bo").invite("Ann")
    desk.run()
    desk.app.ask(dialogs.Dialog("Something else"))
    desk.run()
    desk.press("escape")
    assert "Bo invites you" in desk.texts


def test_escape_leaves_a_room_whose_server_is_out_of_reach(desk):
    enter(desk, "plump")
    desk.guest.link.cut(60)
    desk.run(0.2)
    desk.press("escape")
    assert desk.screen == "Title"


def test_escape_closes_the_score_sheet_before_it_opens_the_menu(desk):
    enter(desk, "plump", requests.AddBot("easy"), requests.Start(), cards=2)
    desk.press("s")
    assert ("escape", "close") in desk.app.ui.hints and ("escape", "menu") not in desk.app.ui.hints
    desk.press("escape")
    assert desk.app.dialog is None
    desk.press("escape")
    assert "Back to the game" in desk.texts


def test_a_second_enter_on_a_result_takes_back_the_first(desk, server):
    lose_a_duel(desk, server)
    desk.press("enter")
    assert "Waiting for Bo to agree" in desk.texts
    desk.press("enter")
    assert desk.screen == "MatchScreen" and "Waiting for Bo to agree" not in desk.texts


def test_a_player_whose_room_has_closed_is_not_said_to_be_watching(desk, server):
    lose_a_duel(desk, server).leave()
    desk.run()
    assert "The room has closed" in desk.texts and "you are watching" not in desk.texts


def test_a_result_is_shown_once_and_to_those_who_were_there(desk):
    enter(desk, "tron", requests.Start(), speed=240)
    desk.wait(lambda: desk.guest.finished, step=0.1)
    assert "↺ Ann crashed into" in desk.texts
    # The keys that skip the crash, or still steer, do not answer the result.
    desk.look()
    desk.hasty = True
    desk.press("enter", "right", "enter")
    desk.hasty = False
    assert desk.guest.finished and desk.app.screen.focus.id == "go"
    for text in ("Players and options", "Keys…", "Done"):
        desk.click(text)
    assert desk.screen == "RoomScreen"


def test_a_message_covers_neither_the_lobbys_buttons_nor_the_arena(desk):
    desk.join()
    desk.app.toast("Hello")
    assert place_of(desk, "Hello")[0].bottom < place_of(desk, "Replays")[0].top - 10
    desk.app.visit.send(requests.Create("kurve"), requests.Start())
    desk.run()
    assert place_of(desk, "Hello")[0].left > place_of(desk, "LOG AND CHAT")[0].left


def test_a_click_calls_off_the_wait_for_a_new_key(desk):
    desk.join().click("Settings")
    desk.click("V")
    assert "Press a key…" in desk.texts
    desk.click("Volume")
    desk.press("q")
    assert desk.app.settings.keys[2]["left"] == pygame.KSCAN_V


def test_a_stepper_takes_clicks_up_to_its_edge(desk):
    desk.join().click("Settings")
    value = place_of(desk, str(volume := desk.app.settings.volume))[0]
    desk.click_at((value.centerx + 26, value.centery))
    assert desk.app.settings.volume == volume + 10


def test_the_foot_names_the_chats_keys_while_it_is_open(desk):
    desk.join().press("t", "h", "i")
    assert "leave" not in desk.texts
    desk.click("send")
    assert desk.screen == "Lobby" and "Ann: hi" in desk.texts


def test_full_screen_gives_way_to_the_window_as_it_was(desk):
    desk.press("f11", "f11")
    assert pygame.display.get_surface().get_size() == (640, 360)


def test_a_late_arrival_keeps_their_place_when_the_server_restarts(tmp_path):
    with Rig(tmp_path) as server:
        server.room("plump")
        desk = Desk(server, "Cy").join(room="plump")
        desk.wait(lambda: desk.screen == "MatchScreen", 1)
        server.kill()
        server.revive()
        desk.wait(lambda: desk.guest.link.reconnects and desk.guest.settled, 10, 0.2)
        desk.run(0.2)
        assert desk.screen == "MatchScreen" and desk.guest.room.queue == ["Cy"]
