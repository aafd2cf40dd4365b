"""The short pieces that the hard bot's paths are made of."""

import cmath
import math
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from netgame.games.arena.line import CIRCLE, turn_of

Places = NDArray[np.complex64]

ARCS = ((0, 0), (-1, -1), (1, 1), (-1, 0), (1, 0), (0, -1), (0, 1))
"""The steering in each half of an arc."""
_HALF, _STEP = 12, 6
"""Units in half an arc, and between the points that are looked up."""


class Shapes(NamedTuple):
    """The arcs from the origin, heading east."""

    ticks: int
    """In half an arc."""
    length: float
    points: Places
    """By point, then arc."""
    turns: Places


@cache
def shapes(speed: int) -> Shapes:
    ticks, paths, turns = max(round(_HALF * 16 / speed), 3), [], []
    for arc in ARCS:
        place, facing, path = 0j, 1 + 0j, []
        for side in arc:
            for _ in range(ticks):
                facing *= cmath.rect(1, side * turn_of(speed) * math.tau / CIRCLE)
                place += facing * speed / 16
                path.append(place)
        count = round(len(path) * speed / 16 / _STEP)
        paths.append([path[(n + 1) * len(path) // count - 1] for n in range(count)])
        turns.append(facing)
    return Shapes(ticks, ticks * speed / 8, np.array(paths, np.complex64).T.copy(), np.array(turns, np.complex64))
