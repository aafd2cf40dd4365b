"""The picker and the title with more games than netgame has."""

import copy

import pygame
import pytest

from netgame import games
from netgame.client.window.boards import make_board
from netgame.client.window.screens import picker
from tests.client.window.desk import Desk
from tests.client.window.looks import layout_faults


@pytest.fixture
def picker_of(server, monkeypatch):
    tictactoe = games.load("tictactoe")

    def load(name):
        game = copy.copy(tictactoe)
        game.name, game.title = name, f"Rock Paper Scissors {name}"
        return game

    def open_with(count):
        monkeypatch.setattr(games, "NAMES", tuple(str(number) for number in range(count)))
        monkeypatch.setattr(games, "load", load)
        monkeypatch.setattr(picker, "make_board", lambda name: make_board("tictactoe"))
        desk = Desk(server)
        desk.app.go.quick_play()
        desk.run()
        return desk

    return open_with


@pytest.mark.parametrize("count", [7, 10, 20])
def test_the_arrows_reach_every_game_and_no_name_is_cut(picker_of, count):
    desk, seen = picker_of(count), set()
    for _ in range(0, count, 3):
        for key in ("right", "right", "left", "left", "down"):
            if (name := desk.app.screen.focus.id) in games.NAMES:
                assert f"Rock Paper Scissors {name} " in desk.texts and layout_faults(desk.app.ui) == []
                seen.add(name)
            if key == "down" or len(seen) < count:
                desk.press(key)
    assert seen == set(games.NAMES)
    assert desk.app.screen.focus.id not in games.NAMES  # The settings below the tiles come next.


def test_the_wheel_scrolls_to_the_last_game(picker_of):
    desk = picker_of(13)
    assert "Scissors 12" not in desk.texts
    desk.app.ui.mouse = (640, 300)
    for _ in range(3):
        desk.app.handle(pygame.event.Event(pygame.MOUSEWHEEL, x=0, y=-1, flipped=False))
    assert "Scissors 12" in desk.texts and "Scissors 0" not in desk.texts


def test_the_title_counts_the_games(picker_of):
    desk = picker_of(7)
    desk.press("escape")
    assert "Seven games" in desk.texts
