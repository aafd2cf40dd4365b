"""What is painted on an arena's ground, under the lines: obstacles, hills, gems and the round's clock.

It changes a few times a second at most, so it is part of the trail layer. Lengths are in pixels.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import pygame

from netgame.client.window.draw import lettering, shapes, theme
from netgame.client.window.draw.pen import Sheet
from netgame.client.window.draw.theme import FIELD, GOLD, Colour, mix
from netgame.games.arena.line import RATE
from netgame.games.arena.modes import MODES
from netgame.games.arena.status import GEM_RADIUS, Gem, Hill, Status

BORDER = mix(theme.EDGE, theme.ACCENT, 0.4)
"""The colour of an edge that stops a head."""
BLOCK = mix(FIELD, BORDER, 0.4)
HILL = mix(FIELD, GOLD, 0.13)
GEMS = ((96, 236, 255), GOLD, (255, 120, 220))
"""The colours of a gem that is worth 1, 2, and more."""
GEM_FACETS = (
    (0.0, ((-1, -0.3), (-0.52, -0.82), (0.52, -0.82), (1, -0.3), (0, 0.98))),
    (0.6, ((-0.42, -0.3), (0, -0.82), (0.42, -0.3))),
    (0.3, ((-0.42, -0.3), (0.42, -0.3), (0, 0.98))),
)
"""Polygons within a radius of 1, each with the share of white in it."""
LAST_SECONDS = 5
"""A round's last seconds are counted down in the middle of the field."""
_BEADS = 20
_STEP = RATE // 2
"""Ticks between two changes of a clock."""


class Decal(NamedTuple):
    """A picture on the ground, and its top left."""

    picture: pygame.Surface
    at: tuple[int, int]

    @property
    def rect(self) -> pygame.Rect:
        return self.picture.get_rect(topleft=self.at)


class _Clock(NamedTuple):
    seconds: int
    doubled: bool
    goal: str
    """What stands in its place during the countdown."""


def _around(picture: pygame.Surface, x: float, y: float) -> Decal:
    return Decal(picture, (round(x - picture.get_width() / 2), round(y - picture.get_height() / 2)))


def paint_obstacles(to: pygame.Surface, status: Status) -> None:
    """Paint all the edges before the insides, so that blocks which overlap look like one."""
    unit = to.get_width() / status.width
    edges = ([round(edge * unit) for edge in box] for box in status.obstacles)
    rects = [pygame.Rect(left, top, right - left, bottom - top) for left, top, right, bottom in edges]
    rim = max(to.get_height() // 300, 1)
    for colour, inset in ((BORDER, 0), (BLOCK, -2 * rim)):
        for rect in rects:
            to.fill(colour, rect.inflate(inset, inset).clip(to.get_rect()))


def decals(status: Status, tick: int, size: tuple[int, int]) -> tuple[Decal, ...]:
    """Return what lies on the ground of a field of that size, from the bottom up."""
    if not status.limit:
        return ()
    goal = MODES[status.mode].goal[0] if tick < 0 and status.mode in MODES else ""
    tick = max(tick if status.ended is None else status.ended, 0) // _STEP * _STEP
    clock = _Clock(math.ceil((status.limit - tick) / RATE), 0 < status.rush <= tick, goal)
    return _decals(status.hills, status.gems, tick, clock, size, size[0] / status.width)


@lru_cache(maxsize=4)
def _decals(
    hills: tuple[Hill, ...], gems: tuple[Gem, ...], tick: int, clock: _Clock, size: tuple[int, int], unit: float
) -> tuple[Decal, ...]:
    found = [decal for number, hill in enumerate(hills) for decal in _hill(hill, number > 0, tick, unit)]
    found += _clock(*clock, size)
    return (*found, *[_lying(gem, unit) for gem in gems])


def _clock(seconds: int, doubled: bool, goal: str, size: tuple[int, int]) -> Iterator[Decal]:
    (w, h), text = size, goal or f"{seconds // 60}:{seconds % 60:02}"
    colour = mix(FIELD, GOLD, 0.62) if doubled or goal else mix(FIELD, theme.MUTED, 0.55)
    yield _around(lettering.whole(f"{text}  ×2" if doubled else text, h // 15, True, colour), w / 2, h / 19)
    if 0 < seconds <= LAST_SECONDS:
        yield _around(lettering.whole(str(seconds), h // 4, True, mix(FIELD, GOLD, 0.26)), w / 2, h / 2)


def _hill(hill: Hill, is_next: bool, tick: int, unit: float) -> Iterator[Decal]:
    """Yield the pieces of a hill.

    The next hill is a dotted ring. The one that counts is filled, and its beads go out as its time runs.
    """
    x, y, radius = hill.x * unit, hill.y * unit, max(round(hill.radius * unit), 1)
    dot = max(round(radius / 36), 2)
    if is_next:
        bead, far, places, lit = shapes.disc(dot, mix(FIELD, GOLD, 0.7)), radius, 2 * _BEADS, 2 * _BEADS
    else:
        yield _around(hill_picture(radius), x, y)
        bead, far, places = shapes.disc(dot, mix(FIELD, GOLD, 0.5)), radius - 4 * dot, _BEADS
        lit = min(math.ceil((hill.until - tick) / _STEP), _BEADS)
    for angle in (math.tau * place / places for place in range(lit)):
        yield _around(bead, x + far * math.sin(angle), y - far * math.cos(angle))


@lru_cache(maxsize=4)
def hill_picture(radius: int) -> pygame.Surface:
    picture = shapes.disc(radius, HILL).copy()
    picture.blit(shapes.disc(radius, mix(FIELD, GOLD, 0.55), max(radius // 50, 2)), (0, 0))
    return picture


@lru_cache(maxsize=128)
def _lying(gem: Gem, unit: float) -> Decal:
    grade = min(max(gem.worth, 1), len(GEMS)) - 1
    return _around(gem_picture(round(GEM_RADIUS * unit * (1.25 + grade / 4)), GEMS[grade]), gem.x * unit, gem.y * unit)


@lru_cache(maxsize=16)
def gem_picture(radius: int, colour: Colour) -> pygame.Surface:
    sheet = Sheet((2 * radius + 2, 2 * radius + 2), 2.1, colour)
    for white, points in GEM_FACETS:
        sheet.shape(mix(colour, theme.TEXT, white), points)
    return sheet.finish()
