"""Where a bot wants to be, in a round whose crashed come back. It reads that from what lies in the arena."""

import cmath
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from netgame.games.arena.bots.distances import CELL, UNIT, Distances
from netgame.games.arena.bots.fan import STEP, Floats, pose
from netgame.games.arena.line import FINE, TURN_RADIUS, Line
from netgame.games.arena.status import GEM_RADIUS, Gem
from netgame.games.arena.view import Arena

_INSIDE = 0.8
"""The share of a hill's radius within which all places are alike."""
_THERE, _TAKEN = 0.4, 1.0
"""What a point in a hill gains besides, and one after a gem has been taken."""
_CUT, _HUNT = 75, 260
"""How many units ahead of a rival it crosses, and from how far it sets out to."""
_CONTESTED = 120
"""How many units further off a gem seems that a rival is nearer to."""


@cache
def _travel(points: int) -> Floats:
    """Return the units to each point of a path, as a column, and a few more, so that the first do not decide alone."""
    return (np.arange(points, dtype=np.float32)[:, None] + 4) * np.float32(STEP)


class Goal(NamedTuple):
    place: complex
    radius: float
    stay: bool = False
    """Whether it pays for as long as one is there, and not just once."""
    moves: bool = False
    """Whether it is a place ahead of a rival."""
    prizes: Sequence[complex] = ()
    """The nearest gems, for a bot that looks for the way round the lines."""

    def gains(self, points: NDArray[np.complex128], start: complex) -> Floats:
        """Return how much nearer each point of each path is than `start`, as a share of the way there."""
        away = np.maximum(np.abs(points - self.place), self.radius).astype(np.float32)
        reached = away <= self.radius
        if not self.stay:
            away, reached = np.minimum.accumulate(away), np.logical_or.accumulate(reached)
        gains: Floats = (max(abs(start - self.place), self.radius) - away) / _travel(len(points))
        gains += reached * np.float32(_THERE if self.stay else _TAKEN)
        return gains


def goal_of(arena: Arena, line: Line, shrewd: bool) -> Goal | None:
    """A `shrewd` bot sets out for the next hill in time, and leaves a rival the gems that are theirs."""
    status, (place, facing) = arena.status, pose(line)
    if status.hills:
        hill, last = status.hills[0], status.hills[-1]
        ticks_away = (abs(complex(last.x, last.y) - place) - last.radius) * 16 / line.speed
        if shrewd and arena.tick + ticks_away >= last.since:
            hill = last
        return Goal(complex(hill.x, hill.y), hill.radius * _INSIDE, stay=True)
    friends = status.friends(line.seat)
    others = [other for other in arena.alive if other.seat != line.seat]
    if status.gems:
        heads = [complex(other.x, other.y) / FINE for other in others] if shrewd else []
        nearest = sorted(status.gems, key=lambda gem: abs(complex(gem.x, gem.y) - place) / gem.worth)[:5]
        seen = [gem for gem in nearest if shrewd and _in_sight(arena, place, complex(gem.x, gem.y))]
        gem = min(seen or nearest, key=lambda gem: _trouble(gem, place, facing, heads, status.square))
        return Goal(complex(gem.x, gem.y), GEM_RADIUS - 2, prizes=[complex(x, y) for x, y, _ in nearest])
    near = [other for other in others if abs(other.x - line.x) < _HUNT * FINE > abs(other.y - line.y)]
    cuts = []
    for at, heading in [pose(other) for other in near if not friends >> other.seat & 1]:
        cut = at + heading * _CUT
        # Only a rival who gets there after us is cut off.
        if ((place - at) / heading).real > _CUT / 3 and ((cut - place) / facing).real > 0:
            cuts.append(cut)
    return Goal(min(cuts, key=lambda cut: abs(cut - place)), GEM_RADIUS, moves=True) if cuts else None


def _in_sight(arena: Arena, start: complex, end: complex) -> bool:
    """Return whether no line or obstacle is on the straight way between two places."""
    cells, steps = arena.memo(Distances).cells, int(abs(end - start) / STEP) + 1
    way = (start + (end - start) / steps * np.arange(steps)) * (1 / CELL)
    room = cells.take(way.imag.astype(np.intp) * cells.shape[1] + way.real.astype(np.intp), mode="clip")
    return bool(room.min() >= UNIT)


def _trouble(gem: Gem, place: complex, facing: complex, rivals: list[complex], square: bool) -> float:
    """Return about how many units it is to a gem, for each point that it is worth."""
    spot = complex(gem.x, gem.y)
    seen = (spot - place) / facing
    if square:
        way = abs(seen.real) + abs(seen.imag) + 30 * (seen.real < 0)
    else:
        too_close = abs(complex(seen.real, abs(seen.imag) - TURN_RADIUS)) < TURN_RADIUS - GEM_RADIUS
        way = abs(seen) + TURN_RADIUS * (abs(cmath.phase(seen)) + 6 * too_close)
    return (way + _CONTESTED * any(abs(spot - rival) < abs(seen) for rival in rivals)) / gem.worth
