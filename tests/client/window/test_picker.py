"""The picker with its ways to play, and with more games than netgame has."""

import copy

import pygame
import pytest

from netgame import games
from netgame.client.window.boards import make_board
from netgame.client.window.screens import picker, ways
from netgame.present import ways as present
from netgame.protocol import requests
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
        monkeypatch.setattr(ways, "make_board", lambda name: make_board("tictactoe"))
        monkeypatch.setattr(picker, "ways", lambda name: ())
        desk = Desk(server)
        desk.app.go.quick_play()
        desk.run()
        return desk

    return open_with


@pytest.mark.parametrize("count", [7, 10, 20])
def test_the_arrows_reach_every_game_and_no_name_is_cut(picker_of, count):
    desk, seen = picker_of(count), set()
    for _ in range(count):
        seen.add(name := desk.app.screen.focus.id)
        assert f"Rock Paper Scissors {name} " in desk.texts and layout_faults(desk.app.ui) == []
        desk.press("down")
    assert seen == set(games.NAMES)
    assert desk.app.screen.focus.id not in games.NAMES  # The settings below the tiles come next.


def test_the_wheel_scrolls_to_the_last_game(picker_of):
    desk = picker_of(13)
    assert "Scissors 12" not in desk.texts
    desk.app.ui.mouse = (240, 300)
    for _ in range(7):
        desk.app.handle(pygame.event.Event(pygame.MOUSEWHEEL, x=0, y=-1, flipped=False))
    assert "Scissors 12" in desk.texts and "Scissors 0" not in desk.texts


def test_the_title_counts_the_games(picker_of):
    desk = picker_of(7)
    desk.press("escape")
    assert "Seven games" in desk.texts


def opening(desk):
    return (desk.app.screen._plan if desk.screen == "Connecting" else desk.app.visit.plan).opening


@pytest.mark.parametrize(("key", "starts"), [("enter", True), ("o", False)])
def test_quick_play_offers_each_way_with_its_line_and_its_options_behind_it(desk, key, starts):
    desk.app.go.quick_play()
    desk.press("down", "right", "down", "left")
    assert desk.app.screen.focus.id == "tron"
    desk.press("right", "right", "right", "f1")
    assert "Hold the hill" in desk.texts
    desk.press("escape")
    assert all(way.title in desk.texts and way.line in desk.texts for way in present.ways("tron"))
    assert layout_faults(desk.app.ui) == []
    desk.press(key)
    assert opening(desk)[0] == requests.Create("tron", present.ways("tron")[2].options)
    assert (requests.Start() in opening(desk)) == starts


def test_a_new_room_has_the_way_that_was_picked_and_another_undoes_it(desk):
    def options():
        return {key: desk.guest.room.options[key] for key in ("mode", "boost", "powerups")}

    desk.join()
    desk.app.screen.perform(desk.app.visit.sight.screen.actions[0])
    desk.press("right", "down", "right", "right", "enter")
    desk.wait(lambda: desk.screen == "RoomScreen")
    assert options() == {"mode": "brawl", "boost": True, "powerups": True} and "Mayhem" in desk.texts
    desk.app.screen.focus.id = present.HEADING
    desk.press("enter", "up")
    assert layout_faults(desk.app.ui) == []
    desk.press("enter")
    desk.wait(lambda: options() == {"mode": "hill", "boost": False, "powerups": False})
    assert "Points to win no limit Rounds 3" in desk.texts
    assert "Stay in the circle" in desk.texts and layout_faults(desk.app.ui) == []


@pytest.mark.parametrize("name", ["kurve", "tron"])
def test_options_are_named_after_the_way_whose_mode_and_power_ups_they_have(name):
    assert all(present.way_of(name, way.options) is way for way in present.ways(name))
    assert present.way_title(name, {"mode": "gems", "powerups": True, "boost": True}) == f"{name.title()} Gems"
    assert present.way_title(name, {"shields": True}) == name.title()


@pytest.mark.parametrize("row", [0, 1])
def test_every_way_has_a_page_of_rules_that_fits(desk, row):
    desk.app.go.quick_play()
    pages = set()
    for way in present.ways(name := games.NAMES[row]):
        desk.app.screen.focus.id = name, way.key
        desk.press("f1")
        pages.add(desk.texts)
        assert "How to play" in desk.texts and layout_faults(desk.app.ui) == []
        desk.press("right")
        assert desk.texts not in pages and layout_faults(desk.app.ui) == []
        desk.press("escape")
    assert len(pages) >= 5
