"""The real match screen behind a poor link, read from its pixels."""

import re
from itertools import pairwise

import numpy as np
import pygame
import pytest

from netgame.client.window.draw import theme
from netgame.games.arena.line import QUARTER, RATE
from netgame.protocol import requests
from netgame.testing.poor_link import Conditions
from tests.client.window.desk import Desk

ARROWS = ("right", "down", "left", "up")


def riding(server, conditions, watch=False):
    """A desk that shows one Tron rider, 50 ticks into the round."""
    desk, port, opening = Desk(server), server._port_behind(conditions), [requests.Create("tron"), requests.Start()]
    if watch:
        rider = server.client("Bo")
        rider.create("tron")
        rider.start()
    desk.join(port=port, projector=watch, opening=[] if watch else opening)
    desk.wait(lambda: desk.guest.arena and desk.guest.arena.tick > 50)
    return desk


def head(desk, ticks=1):
    """In pixels, after that much more time."""
    desk.server.advance(ticks / RATE)
    desk.app.visit.read()
    desk.app.draw()
    surface, colour = desk.app.display.surface, theme.PLAYERS[desk.guest.room.seats[0].colour]
    xs, ys = np.nonzero(pygame.surfarray.pixels2d(surface) == surface.map_rgb(theme.mix(colour, theme.TEXT, 0.85)))
    return complex(xs.mean(), ys.mean())


def test_a_turn_shows_in_the_next_frame_and_stays_where_it_was_shown(server):
    desk = riding(server, Conditions(delay=0.1))
    facing = (desk.guest.arena.lines[0].heading // QUARTER + 1) % 4
    corner = head(desk)
    desk.down(ARROWS[facing])
    places = [(head(desk) - corner) / 1j**facing for _ in range(25)]
    assert all(0.5 < second.real - first.real < 3.5 for first, second in pairwise([0, *places]))
    assert len({round(place.imag) for place in places}) == 1
    assert desk.guest.arena.lines[0].heading == facing * QUARTER


@pytest.mark.parametrize("watch", [False, True])
def test_every_frame_moves_on_through_stalls_of_250_ms(server, watch):
    desk, places, ticks = riding(server, Conditions(delay=0.01, stall=0.25), watch), [], []
    for _ in range(70):
        places.append(head(desk))
        ticks.append(desk.guest.arena.tick)
    assert max(map(ticks.count, ticks)) >= 14
    assert all(0.5 < abs(second - first) < 3.5 for first, second in pairwise(places))


def test_after_a_longer_silence_the_picture_stops_says_why_and_goes_on_later(server):
    desk = riding(server, Conditions(delay=0.01))
    link = server._relays[0].link
    link.conditions = Conditions(delay=1.0)
    assert head(desk, 12) != head(desk) and "No signal" not in desk.texts
    assert head(desk, 12) == head(desk) and "No signal" in desk.texts
    link.conditions = Conditions(delay=0.01)
    assert head(desk, 40) != head(desk) and "No signal" not in desk.texts


def test_a_head_waits_at_the_wall_and_the_crash_is_told_only_by_the_server(server):
    desk = riding(server, Conditions(delay=0.1))
    desk.wait(lambda: desk.guest.arena.clearance(0) < 18, step=1 / RATE)
    assert head(desk) == head(desk, 3) and "crashed into the wall" not in desk.texts
    desk.run(0.3)
    assert "crashed into the wall" in desk.texts


def test_the_foot_tells_the_ping_the_stalls_and_a_silence(server):
    desk = riding(server, Conditions(delay=0.05, stall=0.1))
    assert re.search(r"ping 100 ms · stalls (80|90|100) ms · loss 0%", desk.texts)
    assert desk.app.visit.link_note[1] in ("fair", "bad")
    server._relays[0].link.conditions = Conditions(delay=1.0)
    desk.run(0.6)
    assert desk.app.visit.link_note == ("no signal", "bad")
