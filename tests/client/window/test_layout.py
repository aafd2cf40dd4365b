"""Every screen at every size, with the most players and the longest names: no text leaves its box."""

import os

import pygame
import pytest

from netgame import games, testing
from netgame.client.discovery import Found
from netgame.client.link import is_arena
from netgame.client.window.screens.title import Title
from netgame.protocol import requests
from tests.client.window.desk import Desk
from tests.client.window.looks import NAMES, SIZES, layout_faults


def check(desk, label):
    """NETGAME_PICTURES names a folder for a picture of each screen."""
    for size in SIZES:
        desk.resize(size)
        desk.app.draw()
        if desk.app.ui.refocused:
            desk.app.draw()
        if folder := os.environ.get("NETGAME_PICTURES"):
            pygame.image.save(pygame.display.get_surface(), f"{folder}/{label}-{size[1]}.png")
        assert desk.app.ui.written and layout_faults(desk.app.ui) == [], (label, size)
    desk.resize((640, 360))


def crowd(server, count):
    return [server.client(name) for name in NAMES[1:count]]


@pytest.fixture
def desk(server):
    return Desk(server, NAMES[0])


def test_the_screens_before_a_server(desk, servers_found):
    desk.app.show(Title(desk.app))
    desk.run(2.2)
    check(desk, "title")
    servers_found += [Found(name * 2, "192.168.178.200", 20000 + n, 999, True, 1) for n, name in enumerate(NAMES[:12])]
    desk.run(0.2)
    check(desk, "title-servers")
    desk.press("j")
    check(desk, "address")
    desk.press("escape", "enter")
    check(desk, "quick-play")
    for name in games.NAMES:
        desk.app.screen.focus.id = name
        desk.press("f1")
        check(desk, f"rules-{name}")
        desk.press("escape")
    desk.press("escape", "down", "down", "down", "enter")
    check(desk, "settings")


def test_connecting_and_its_failures():
    with testing.Server(password="x") as server:
        desk = Desk(server).join()
        check(desk, "password")
    desk.join()
    assert "No server is running" in desk.texts
    check(desk, "unreachable")


@pytest.mark.parametrize("teams", [0, 4])
def test_an_arena_of_thirty_two_from_the_room_to_the_replay(desk, server, teams):
    desk.join()
    desk.app.visit.send(requests.Create("kurve", {"target": 1, "speed": 240, "teams": teams}, NAMES[3]))
    desk.run()
    others = crowd(server, 32)
    for other in others:
        other.join(NAMES[3])
    others[0].say("W" * 300)
    others[1].ready()
    desk.run(0.3)
    check(desk, f"room-{teams}")
    desk.press("enter")
    check(desk, f"countdown-{teams}")
    if teams:
        wall = Desk(server).join(projector=True, name="Wall")
        wall.wait(lambda: wall.guest.arena and wall.guest.arena.tick > 0)
        check(wall, "projector-teams")
    desk.press("escape")
    check(desk, f"menu-{teams}")
    desk.press("escape")
    desk.wait(lambda: len(desk.guest.scoreboard.winners) and not desk.guest.finished, step=0.2)
    desk.run(0.35)
    check(desk, f"round-won-{teams}")
    desk.wait(lambda: desk.guest.finished, 600, 1)
    check(desk, f"slow-motion-{teams}")
    desk.press("enter")
    check(desk, f"results-{teams}")
    if teams:
        desk.press("escape")
        desk.click("Replays")
        desk.press("enter", "7")
        assert "Team A" in desk.texts
        check(desk, "replay-teams")
        return
    desk.press("escape")
    for n, other in enumerate(others[:14]):
        other.create(games.NAMES[n % 5], name=NAMES[n + 4])
    desk.run(0.3)
    check(desk, "lobby")
    others[20].invite(NAMES[0], "millebornes")
    desk.run()
    check(desk, "invitation")
    desk.press("escape", "right", "enter")
    assert desk.screen == "Ranking"
    check(desk, "ranking")
    desk.press("escape")
    desk.click("Replays")
    assert desk.screen == "Replays"
    check(desk, "replays")
    desk.press("enter", "7")
    check(desk, "replay")
    check(Desk(server).join(projector=True, name="Wall", room="nowhere"), "projector")


@pytest.mark.parametrize("name", [name for name in games.NAMES if not is_arena(name)])
def test_a_full_table_from_the_room_to_the_result(desk, server, name):
    game = games.load(name)
    desk.join()
    desk.app.visit.send(requests.Create(name, {**game.demo_options, "pace": 0}))
    desk.run()
    others = crowd(server, game.max_players)
    for other in others:
        other.join(name)
    if others:
        desk.run()
        check(desk, f"room-{name}")
        desk.press("enter")
    wall = Desk(server).join(projector=True, name="Wall")
    wall.wait(lambda: wall.guest.table)
    check(wall, f"projector-{name}")
    desk.run()
    check(desk, f"table-{name}")
    bot = game.bot("normal", 1)
    while not desk.guest.finished:
        for guest in (desk.guest, *(other._guest for other in others)):
            guest.take_news()
            if guest.my_turn:
                guest.send_move(bot.choose(guest.table.view))
        server.advance(1 / 60)
    desk.run(1)
    check(desk, f"result-{name}")
