"""Kurve's hard bot. While it steers the first arcs of its path, it searches afresh from their end."""

from netgame.games.arena.bots.distances import Distances
from netgame.games.arena.bots.expert import Thinker
from netgame.games.arena.bots.fan import pose
from netgame.games.arena.keys import LEFT, RIGHT
from netgame.games.arena.line import Line
from netgame.games.arena.status import Power
from netgame.games.arena.view import Arena
from netgame.games.kurve.arcs import ARCS, shapes
from netgame.games.kurve.beam import ARC_WORK, Beam
from netgame.games.kurve.clearance import Clearance

_LEAST_ALLOWANCE = 330
_FASTEST = 75
"""At a higher speed an arc is over before it can be thought about."""
_PACES = ((130, 1, 14), (260, 2, 18), (10_000, 3, 22))
"""While the nearest rival is within that many units: how many arcs it commits to, and how many more it searches."""
_OTHER_WORK = 3000
"""About the most that a search costs besides its arcs."""


class Planner:
    def __init__(self) -> None:
        self._thinker = Thinker()
        self._beam: Beam | None = None
        self._path: list[int] = []
        """The arcs that are planned after those that it is committed to."""
        self._sides: list[int] = []
        """The steering for each tick that it is committed to, the last first."""
        self._depth = self._home = 0
        self._trapped = False
        self._shape: tuple[int, int] | None = None
        self._held: int | None = None

    def can_plan(self, arena: Arena, line: Line, allowance: float) -> bool:
        square = Power.OTHERS_SQUARE in arena.status.powers(line.seat)
        able = allowance >= _LEAST_ALLOWANCE and line.speed <= _FASTEST and not square
        return able and arena.memo(Clearance).update(arena)

    def keys(self, arena: Arena, line: Line, allowance: float) -> int | None:
        if arena.tick % 6 == 0:
            arena.memo(Distances).update(arena)  # For the pilot, which may have to take over.
        if self._shape != (line.speed, line.width):
            self._shape, self._sides = (line.speed, line.width), [line.steer] * shapes(line.speed).ticks
            self._beam, self._path, self._depth = None, [], _PACES[0][2]
        elif self._beam and not self._sides:
            self._commit(arena, line, self._beam)
        # A search begins as late as it can, so that it knows where the rivals have gone.
        if not self._beam and (len(self._sides) - 1) * allowance < _OTHER_WORK + self._depth * ARC_WORK:
            self._beam = Beam(arena, line, self._sides[::-1], self._path, self._home, self._trapped)
            self._thinker.thought = self._beam.search(self._depth)
        if self._beam:
            self._thinker.think(allowance)
        side = self._sides.pop()
        if arena.status.powers(line.seat).count(Power.OTHERS_REVERSED) % 2:
            side = -side
        keys = (0, RIGHT, LEFT)[side]
        changed, self._held = keys != self._held, keys
        return keys if changed else None

    def _commit(self, arena: Arena, line: Line, beam: Beam) -> None:
        path, place = beam.best or [0], pose(line)[0]
        nearest = min((abs(pose(other)[0] - place) for other in arena.alive if other is not line), default=5000)
        _, count, self._depth = next(pace for pace in _PACES if nearest < pace[0])
        if arena.status.wall and not beam.costs.closing:
            count = 1
        halves = [side for arc in path[:count] for side in ARCS[arc]]
        self._sides = [side for side in reversed(halves) for _ in range(shapes(line.speed).ticks)]
        self._beam, self._path, self._home, self._trapped = None, path[count:], beam.costs.home, beam.trapped
