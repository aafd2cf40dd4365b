"""The paths that a bot weighs, and how far it could expect to get along each."""

import cmath
import math
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from netgame.games.arena.bots.distances import CELL, UNIT, Distances
from netgame.games.arena.bots.outlook import Outlook
from netgame.games.arena.line import CIRCLE, FINE, TURN_RADIUS, Line
from netgame.games.arena.round import CLOSING
from netgame.games.arena.status import Power
from netgame.games.arena.view import Arena

Floats = NDArray[np.float32]

STEP = 6
"""Units between a path's points: too few to step over a line."""
SIDES = (-1, 0, 1)
_U_TURN = 24
"""Points. No path turns further one way, for it cannot see itself in its own way."""
_SOFT = 5
"""The units of room over which a point goes from deadly to safe."""
_COMFORT = 2.3
"""A passage is narrow until it has this many times that room."""
_CHECKS = slice(15, None, 5)
"""The points at which a path is looked up in the outlook."""
_RIVAL_REACH = 90
_SWERVE = 0.4


def pose(line: Line) -> tuple[complex, complex]:
    """The head's place in units, and its direction."""
    return complex(line.x, line.y) / FINE, cmath.rect(1, line.heading * math.tau / CIRCLE)


def _trace(legs: Sequence[tuple[int, int]], length: int, square: bool) -> list[complex]:
    """A path of (side, points) legs from the origin, heading east."""
    points, place, direction = [], 0j, 1 + 0j
    for side, count in (*legs, (0, length)):
        if square:
            direction *= 1j**side
        half_bend = cmath.rect(1, 0 if square else side * STEP / TURN_RADIUS / 2)
        for _ in range(count):
            place += STEP * direction * half_bend
            direction *= half_bend**2
            points.append(place)
    return points[:length]


class Fan:
    """A fan of paths, as many for each side and the left first. Arrays have a row per step and a column per path."""

    def __init__(self, length: int, firsts: tuple[int, ...], seconds: tuple[int, ...], square: bool) -> None:
        plans = [
            [(side, first), *rest]
            for side in SIDES
            for first in firsts
            for rest in (
                [],
                *([(0, second), (turn, _U_TURN - first * (turn == side))] for second in seconds for turn in (-1, 1)),
            )
        ]
        self.points = np.array([_trace(legs, length, square) for legs in plans]).T
        self._headings = np.angle(np.diff(self.points, axis=0, prepend=0))[_CHECKS]
        flat = self.points.ravel()
        self._basis = np.array([flat.real, flat.imag, np.ones(flat.size)], np.float32)
        self._travel = np.repeat(np.arange(1, length + 1, dtype=np.float32) * STEP, len(plans))

    def odds(
        self, arena: Arena, line: Line, start: complex, direction: complex, rivals: Sequence[Line], care: float
    ) -> Floats:
        """The chance of being alive at each point. `care` is the risk put on each point of a narrow passage."""
        status, cells = arena.status, arena.memo(Distances).cells
        centre = complex(status.width, status.height) / 2
        frames = [(start - centre, direction)]
        for rival in rivals:
            place, facing = pose(rival)
            frames.append(((start - place) / facing, direction / facing))
        rows = [n for at, to in frames for n in (to.real, -to.imag, at.real, to.imag, to.real, at.imag)]
        seen = np.array(rows, np.float32).reshape(-1, 3) @ self._basis
        x, y = seen[0], seen[1]
        half_width, half_height = centre.real - status.wall, centre.imag - status.wall
        walls = np.minimum(half_width - np.abs(x), half_height - np.abs(y))
        if status.wall:
            walls -= self._travel * (min(centre.real, centre.imag) / CLOSING * 16 / line.speed)
        if wrapping := self._within(arena, line, Power.WRAP):
            walls[:wrapping] = np.inf
            for axis, half in ((x, half_width), (y, half_height)):
                span = max(2 * half - line.width, 1)
                axis -= np.rint(axis / span) * span
        index = ((y + centre.imag) * (1 / CELL)).astype(np.int32) * cells.shape[1]
        index += ((x + centre.real) * (1 / CELL)).astype(np.int32)
        room = cells.take(index, mode="clip") * np.float32(1 / UNIT)
        for rival, ahead, aside in zip(rivals, seen[2::2], seen[3::2], strict=False):
            # By the time we are there, it has drawn a line ahead of itself, and may have swerved.
            drawn = np.minimum(self._travel * (rival.speed / line.speed) + 4 * STEP, _RIVAL_REACH)
            beyond = np.maximum(ahead - drawn, -2 * rival.width - ahead)
            danger = np.maximum(np.abs(aside) - ahead * _SWERVE, beyond) - rival.width / 2
            np.minimum(room, np.maximum(danger, line.width / 2 + _SOFT / 3), out=room)
        room[: self._within(arena, line, Power.GHOST)] = np.inf
        np.minimum(room, walls, out=room)
        room -= line.width / 2 - 0.5
        room *= 1 / _SOFT
        if care:
            np.minimum(room, room * (care / _COMFORT) + (1 - care), out=room)
        np.maximum(np.minimum(room, 1, out=room), 0, out=room)
        odds: Floats = np.multiply.accumulate(room.reshape(self.points.shape))
        return odds

    def prospects(self, arena: Arena, odds: Floats, start: complex, direction: complex) -> Floats:
        """Return for each path how likely it is to lead somewhere from where a curve can go on."""
        outlook = arena.memo(Outlook)
        outlook.update(arena)
        is_open = outlook.is_open(self.points[_CHECKS] * direction + start, self._headings + cmath.phase(direction))
        prospects: Floats = (odds[_CHECKS] * is_open).sum(axis=0) / len(is_open)
        return prospects

    def _within(self, arena: Arena, line: Line, power: Power) -> int:
        """How many of the points, in their flat order, the head reaches well before that power ends."""
        ticks = arena.status.until(power, line.seat) - arena.tick - 10
        return max(ticks * line.speed // (16 * STEP), 0) * len(self.points[0])


fan = cache(Fan)
