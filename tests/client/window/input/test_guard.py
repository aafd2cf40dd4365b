"""Nothing that pops up takes a key that was on its way, and no key outlives its screen."""

import pytest

from netgame.client.window.input import guard
from netgame.protocol import requests
from tests.client.window.test_screens import start_arena, start_duel, steers


@pytest.fixture
def guessing(desk, server):
    """Ann has picked a number when Bo's invitation comes up. Gives Bo."""
    desk.join().app.visit.send(requests.Create("guess"), requests.Start())
    desk.wait(lambda: desk.guest.my_turn)
    desk.press("4", "2")
    bo = server.client("Bo")
    bo.invite("Ann")
    desk.wait(lambda: desk.app.dialog)
    desk.hasty = True
    return bo


@pytest.mark.parametrize("key", ["enter", "space", "escape", "click"])
def test_an_invitation_takes_no_key_that_was_meant_for_the_game(desk, guessing, key):
    desk.run(0.15)
    desk.click("Accept") if key == "click" else desk.press(key)
    assert desk.app.dialog and desk.guest.room.game == "guess"
    desk.run(guard.SECONDS)
    desk.press("enter")
    assert desk.guest.room.game == "tictactoe"


def test_someone_who_keeps_pressing_is_guarded_until_they_pause(desk, guessing):
    for _ in range(8):
        desk.run(0.15)
        desk.press("enter")
    assert desk.guest.room.game == "guess"


def test_a_key_meant_for_a_question_that_has_just_gone_makes_no_move(desk, guessing):
    desk.run(1)
    guessing.withdraw()
    desk.wait(lambda: not desk.app.dialog)
    step = desk.guest.table.step
    desk.press("enter")
    assert desk.guest.table.step == step
    desk.run(guard.SECONDS)
    desk.press("enter")
    assert desk.guest.table.step == step + 1


def test_escape_meant_for_the_menu_does_not_leave_the_result(desk, server):
    bo = start_duel(desk, server)
    desk.run(1)
    desk.hasty = True
    bo.leave()
    desk.press("escape")
    assert desk.screen == "MatchScreen"


def in_bos_room(desk, server):
    bo = server.client("Bo")
    bo.create("kurve")
    desk.join().wait(lambda: desk.guest.rooms)
    desk.app.visit.send(requests.Join(desk.guest.rooms[0].name))
    desk.run(2)
    return bo


def test_a_match_that_someone_else_starts_takes_no_key_but_steers_at_once(desk, server):
    bo = in_bos_room(desk, server)
    desk.press("t", "h")
    desk.hasty = True
    bo.start()
    desk.wait(lambda: desk.screen == "MatchScreen")
    desk.press("m")
    desk.down("left")
    assert desk.app.settings.muted
    desk.wait(lambda: desk.guest.arena and desk.guest.arena.tick > 0, step=0.2)
    assert steers(desk) == [-1]
    desk.press("t", "i", "enter")
    assert "Ann: hi" in desk.texts


def test_screens_that_one_has_asked_for_take_keys_at_once(desk):
    desk.hasty = True
    desk.join().press("n", "enter")
    desk.wait(lambda: desk.screen == "RoomScreen")
    desk.press("b")
    assert len(desk.guest.room.seats) == 2


def test_a_held_key_does_not_repeat_into_a_question(desk, server):
    desk.join().down("right")
    server.client("Bo")._link.send(requests.Invite("Ann"))
    desk.run(1)
    desk.down("right")
    desk.press("enter")
    assert desk.guest.room.game == "tictactoe"


@pytest.mark.parametrize("let_go", ["at the result", "in the next match"])
def test_a_key_that_was_held_as_a_match_ended_does_not_steer_the_next(desk, let_go):
    start_arena(desk, speed=240)
    desk.down("right")
    desk.wait(lambda: desk.guest.finished, step=0.2)
    if let_go == "at the result":
        desk.up("right")
    desk.app.visit.send(requests.Start())
    desk.run(0.2)
    desk.up("right")
    desk.wait(lambda: not desk.guest.finished and desk.guest.arena and desk.guest.arena.tick > 0, step=0.2)
    assert steers(desk) == [0]
