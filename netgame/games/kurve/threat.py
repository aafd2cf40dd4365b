"""The places that a rival can get to first."""

import math
from functools import cache

import numpy as np

from netgame.games.arena.bots.fan import Floats, pose
from netgame.games.arena.line import TURN_RADIUS, Line
from netgame.games.kurve.arcs import Places

_STEP, _SPAN = 4, 100
"""Units between the places of the table, and how many lie to each side of the head."""
_NEVER = 1000
_MARGIN = 26


@cache
def _ways() -> Floats:
    """How far a head at the origin, heading east, must go to touch each place: round a circle, then straight."""
    ahead, aside = np.meshgrid(*[np.arange(-_SPAN, _SPAN, dtype=np.float32) * _STEP] * 2, indexing="ij")
    from_centre = ahead + 1j * (np.abs(aside) - TURN_RADIUS)
    radius = np.abs(from_centre)
    tangent = np.sqrt(np.maximum(radius**2 - TURN_RADIUS**2, 0))
    turn = (np.angle(from_centre * 1j) - np.arctan2(tangent, TURN_RADIUS) + 0.2) % math.tau - 0.2
    ways = np.where(radius > TURN_RADIUS - 12, np.maximum(turn, 0) * TURN_RADIUS + tangent, _NEVER)
    flat: Floats = ways.astype(np.float32).ravel()
    return flat


class Threat:
    def __init__(self, line: Line) -> None:
        self.place, self.facing = pose(line)
        self._speed = line.speed

    def reach(self, ticks: int) -> float:
        return ticks * self._speed / 16 + _MARGIN

    def ways(self, places: Places) -> Floats:
        """How far it must go to touch each of those, were nothing in its way."""
        seen = ((places - self.place) * (self.facing.conjugate() / _STEP)).view(np.float32).astype(np.int32)
        ways: Floats = _ways().take(seen[::2] * (2 * _SPAN) + seen[1::2] + (2 * _SPAN + 1) * _SPAN, mode="clip")
        return ways
