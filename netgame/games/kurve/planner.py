"""Kurve's hard bot. While it steers the first arcs of its path, it searches afresh from their end."""

from netgame.games.arena.bots.expert import Thinker
from netgame.games.arena.bots.fan import pose
from netgame.games.arena.keys import LEFT, RIGHT
from netgame.games.arena.line import Line
from netgame.games.arena.status import Power
from netgame.games.arena.view import Arena
from netgame.games.kurve.beam import ARCS, Beam, shapes

_LEAST_ALLOWANCE = 330
_FASTEST = 75
"""At a higher speed an arc is over before it can be thought about."""
_PACES = ((160, 1, 16), (300, 2, 22), (10_000, 3, 26))
"""While the nearest rival is within that many units: how many arcs it commits to, and how many more it searches."""


class Planner:
    def __init__(self) -> None:
        self._thinker = Thinker()
        self._beam: Beam | None = None
        self._sides: list[int] = []
        """The steering for each tick that it is committed to, the last first."""
        self._shape: tuple[int, int] | None = None
        self._held: int | None = None

    def can_plan(self, arena: Arena, line: Line, allowance: float) -> bool:
        square = Power.OTHERS_SQUARE in arena.status.powers(line.seat)
        return allowance >= _LEAST_ALLOWANCE and line.speed <= _FASTEST and not square

    def keys(self, arena: Arena, line: Line, allowance: float) -> int | None:
        if not self._beam or self._shape != (line.speed, line.width):
            self._shape, self._sides = (line.speed, line.width), [line.steer] * shapes(line.speed).ticks
            self._search(arena, line, _PACES[0][2], [])
        elif not self._sides:
            path, place = self._beam.best or [0], pose(line)[0]
            nearest = min((abs(pose(other)[0] - place) for other in arena.alive if other is not line), default=5000)
            _, count, depth = next(pace for pace in _PACES if nearest < pace[0])
            halves = [side for arc in path[:count] for side in ARCS[arc]]
            self._sides = [side for side in reversed(halves) for _ in range(shapes(line.speed).ticks)]
            self._search(arena, line, depth, path[count:])
        self._thinker.think(allowance)
        side = self._sides.pop()
        if arena.status.powers(line.seat).count(Power.OTHERS_REVERSED) % 2:
            side = -side
        keys = (0, RIGHT, LEFT)[side]
        changed, self._held = keys != self._held, keys
        return keys if changed else None

    def _search(self, arena: Arena, line: Line, depth: int, known: list[int]) -> None:
        self._beam = Beam(arena, line, self._sides[::-1], depth, known)
        self._thinker.thought = self._beam.search()
