"""The whole window beside a cold redraw, while all sorts of things come and go over an arena."""

import random

import pygame
import pytest

from netgame.client.window.boards.arena.layer import TrailLayer
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.keeping import KeepingCanvas, Part
from netgame.client.window.ui import Ui
from netgame.protocol import requests
from netgame.testing.poor_link import PARTY_WIFI
from tests.client.window.looks import pixels

RED, GREEN, BLUE = (200, 0, 0), (0, 200, 0), (0, 0, 200)
FIELD = pygame.Surface((100, 100), 0, 32)


def cold(app):
    """It leaves the window and all that is kept as they were, so that a fault would add up."""
    board, window = app.screen._live.presenter.board, app.display.surface
    ui, layer, warm = app.ui, board._layer, window.copy()
    app.ui, board._layer = Ui(window), TrailLayer()
    app.ui.mouse = ui.mouse
    app.draw()
    drawn = pixels(window)
    app.ui, board._layer = ui, layer
    window.blit(warm, (0, 0))
    return drawn


@pytest.mark.parametrize(
    ("game", "bots", "options"),
    [("kurve", 31, {}), ("kurve", 4, {"powerups": True}), ("tron", 6, {"teams": 3})],
)
def test_every_frame_equals_a_cold_redraw(desk, server, game, bots, options):
    opening = [requests.Create(game, options), *[requests.AddBot("easy")] * bots, requests.Start()]
    desk.join(opening=opening, port=server._port_behind(PARTY_WIFI))
    desk.resize((800, 500))
    desk.wait(lambda: desk.screen == "MatchScreen" and desk.guest.arena)
    app, rng, walls, points = desk.app, random.Random(1), set(), set()
    app.ui.written = None
    happenings = [
        lambda: app.visit.send(requests.Say("Pizza " * rng.randint(1, 30))),
        lambda: desk.press("t") or desk.type("hm") or desk.run() or desk.press("escape"),
        lambda: desk.press("f1") or desk.press("escape"),
        lambda: desk.press("space") or desk.run(0.3) or desk.press("space"),
        lambda: desk.press("m") or app.toast("A message"),
        lambda: app.handle(pygame.event.Event(pygame.MOUSEMOTION, pos=(60, rng.choice((100, 490))))),
        lambda: desk.resize((app.display.surface.get_width() + 53, 480)),
    ]
    frame = app.frame

    def checked_frame():
        app._stale, app._next_refresh = True, 0
        frame()
        assert pixels(app.display.surface) == cold(app)

    app.frame = checked_frame
    for step in range(100):
        desk.run(0.1)
        server.advance(0.1)
        if step % 7 == 0:
            happenings[step // 7 % len(happenings)]()
        walls.add(desk.guest.arena.status.wall)
        points.add(max(row.points for row in desk.guest.scoreboard.rows))
    assert len(walls) > 3 and len(points) > 1
    app.frame = frame
    app.visit.send(requests.Leave())
    desk.wait(lambda: desk.screen == "Lobby")
    app._catch_up()
    warm, mouse, app.ui = pixels(app.display.surface), app.ui.mouse, Ui(app.display.surface)
    app.ui.mouse = mouse
    app.draw()
    assert pixels(app.display.surface) == warm


def frame_of(canvas, paint):
    canvas.lay_ground()
    canvas.lay_trails(FIELD, pygame.Rect(0, 0, 100, 100), [])
    paint()


def test_only_the_parts_that_differ_are_painted_again():
    canvas, painted = KeepingCanvas(pygame.Surface((1280, 720), 0, 32)), []
    whole = Box(200, 0, 300, 300)

    def draw(*colours):
        boxes = [whole, *whole.inset(10).rows(len(colours) - 1)]
        parts = [Part(box, c, None, lambda c=c: painted.append(c)) for box, c in zip(boxes, colours, strict=True)]
        painted.clear()
        frame_of(canvas, lambda: canvas.keep_parts("list", colours, whole, lambda: parts))
        return painted

    assert draw(RED, GREEN, GREEN) == [RED, GREEN, GREEN]
    assert draw(RED, GREEN, GREEN) == []
    assert draw(RED, GREEN, BLUE) == [BLUE]
    assert draw(RED, BLUE) == [RED, BLUE]
    assert draw(GREEN, BLUE) == [GREEN, BLUE]


def test_a_kept_box_that_goes_or_moves_asks_for_the_frame_again():
    canvas = KeepingCanvas(pygame.Surface((1280, 720), 0, 32))
    for x, missing in ((200, False), (200, False), (210, True), (210, False), (None, True)):
        frame_of(canvas, lambda x=x: x and canvas.keep("box", None, Box(x, 0, 50, 50), RED, lambda: None))
        assert canvas.underlay.is_missing == missing


def test_a_kept_box_stays_on_top_when_what_lies_under_it_changes():
    canvas = KeepingCanvas(pygame.Surface((1280, 720), 0, 32))
    for colour in (RED, RED, GREEN):
        frame_of(canvas, lambda colour=colour: canvas.band(pygame.Rect(200, 0, 90, 90), colour, stays=True))
        canvas.keep("box", None, Box(210, 10, 20, 20), BLUE, lambda: None)
        assert [canvas.surface.get_at(place)[:3] for place in ((205, 5), (215, 15))] == [colour, BLUE]
