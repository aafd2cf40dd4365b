"""What the hard bot wants of a path: to be safe, to fence off its home, and to waste none of it."""

import math
from collections.abc import Generator
from functools import cache

import numpy as np

from netgame.games.arena.bots.distances import TILE
from netgame.games.arena.bots.expert import Thought
from netgame.games.arena.bots.fan import Floats
from netgame.games.arena.line import Line
from netgame.games.arena.round import CLOSING
from netgame.games.arena.status import PICKUP_RADIUS, Power
from netgame.games.arena.view import Arena
from netgame.games.kurve.arcs import Places, shapes
from netgame.games.kurve.clearance import HALO, UNIT, Clearance
from netgame.games.kurve.ground import Ground
from netgame.games.kurve.home import choose_home
from netgame.games.kurve.threat import Threat

# All are for one arc.
DEAD = 1000
_TIGHT, _TOUCH, _SAFE = 2.7, 1.0, 2.0
"""For passing close by; the units of room that are deadly, and those that are enough."""
_GRAZE, _GRAZE_ARCS = 40.0, 3
"""For less room than that in the first arcs. Rounding can take a planned path there, when no other is left."""
_SAFE_AMONG_POWERS = 6.0
"""A power-up can double the width of a head at any moment."""
_LOOSE, _WASTE = 1.3, 0.32
"""For having no line within the halo, and for each of up to five tiles that it leaves between itself and one."""
_HALL, _SHARED = 0.13, 5
"""Gained in a hall e times as large. One with a rival in it counts as that many times smaller."""
_AWAY, _FURTHER, _FENCE = 0.7, 0.0025, 1.3
"""For being outside the home, and for each unit from it; gained on its open border."""
_FEAR, _NO_SWERVE, _FEAR_FADES = 50.0, 1.7, 58
"""Where a rival can be first; more for each tile nearer to a line; the units of its way that make that e times less."""
_SHUT_IN, _NO_TURN, _SHUT_FADES = 0.45, 0.9, 250
"""The same for a rival that is far off, which matters most outside the halls, where there is no turning back."""
_PRIZES = {
    **dict.fromkeys((Power.SLOWER, Power.THINNER, Power.GHOST), 20.0),
    **dict.fromkeys((Power.OTHERS_FASTER, Power.OTHERS_THICKER, Power.OTHERS_REVERSED), 25.0),
    Power.FASTER: -25.0,
    Power.OTHERS_SLOWER: -12.0,
}
_LURE, _LURE_REACH = 0.4, 150
"""The share of a prize for being near it, and the units at which that ends. It keeps the way there in the beam."""
_LEFT_OPEN, _ELSEWHERE = 3.0, 0.25
"""Gained by ending beside e times as much open ground; the share that counts of what is outside the home."""
_LEFT_TO_RIVAL, _CONTESTED = 2.0, 2
"""For leaving the nearest rival e times as much; ground that both have counts as that many times less."""

_PRESSED = 75
"""Units from a rival within which it does not hug lines, beside which there is only one way to swerve."""
_WALL_MARGIN = 6
"""Units to keep from closing walls, which only the ends of arcs are held to."""
_SIGHT = 42 * TILE
"""Units of a rival's way beyond which it is no threat."""
_NEAR = 14
"""The arcs that have rivals and power-ups in mind."""


def fading(depth: int) -> float:
    """How much the small costs of that arc count, since a far one will be planned again."""
    return max(0.905**depth, 0.2)


@cache
def _passing(width: int, safe: float, depth: int) -> Floats:
    """Return what it costs to pass a place, for each value of the clearance."""
    room = np.arange(HALO * UNIT + 1) / UNIT - width / 2
    risk = _TIGHT * np.clip((safe - room) / 1.5, 0, 2) ** 3 * fading(depth)
    graze = np.where((room >= 0) & (depth < _GRAZE_ARCS), _GRAZE * (2 - room), DEAD)
    costs: Floats = np.where(room < _TOUCH, graze, risk).astype(np.float32)
    return costs


class Costs:
    """The costs of the paths of one search, which begin at `start` in `lead` ticks."""

    def __init__(self, arena: Arena, line: Line, start: complex, lead: int, home: int, trapped: bool) -> None:
        """`home` is the last search's. If that was `trapped`, this one looks for a way out and does not mind waste."""
        self.home = home
        self._now, self._status, self._clearance = arena.tick, arena.status, arena.memo(Clearance)
        self._width, self._shapes, self._start, self._lead = line.width, shapes(line.speed), start, lead
        threats = [Threat(other) for other in arena.alive if other.seat != line.seat]
        self._threats = sorted(threats, key=lambda threat: abs(threat.place - start))
        self._thrifty = not trapped and all(abs(threat.place - start) >= _PRESSED for threat in threats)
        self._safe = _SAFE_AMONG_POWERS if arena.status.pickups or arena.status.effects else _SAFE
        self._ground = Ground(arena, self._wall(8))
        self.closing = self._ground.closing
        """Whether they allow for walls that close in."""

    def survey(self) -> Thought:
        """Work out the costs that go by tile."""
        ground, rivals = self._ground, [threat.place for threat in self._threats]
        yield 60 * ground.cost
        halls = yield from ground.halls()
        self.home, self._square = yield from choose_home(ground, halls, self._start, rivals, self.home)
        outside = ground.all ^ self._square
        inner = [ground.shrink(ground.roomy, steps) for steps in (0, 1, 2, 3, 5)]
        fence = self.home & ~ground.shrink(self._square, 1) & inner[1]
        # The square's border counts as a line, so the head runs along it and makes it one.
        within = [outside | ground.shrink(self._square, steps) for steps in (1, 2, 3, 4, 6)]
        depths = ground.count(*map(int.__and__, inner, within))
        self._waste = depths * (_WASTE * self._thrifty)
        away = ground.all ^ (self.home | ground.grow(self.home, ground.free, 2) & self._square)
        self._lie = ground.count(away) * (_AWAY + _FURTHER * ground.distances(self.home, 360))
        self._lie -= ground.count(fence) * _FENCE
        yield 120 * ground.cost
        sizes, theirs = ground.count(0), ground.grow(ground.bits(rivals), ground.all, 2)
        for hall in halls:
            np.maximum(sizes, ground.count(hall) * (hall.bit_count() / (_SHARED if hall & theirs else 1)), out=sizes)
        self._lie -= np.log(sizes + 30) * _HALL
        yield (20 + 8 * len(halls)) * ground.cost
        self._rival = self._ahead_of(self._threats[:1])
        if near := self._near(_NEAR - 1):
            self._ways = ground.distances(self._ahead_of(near), _SIGHT)
            self._ways[self._ways >= _SIGHT] = np.inf
            self._fear = _FEAR + _NO_SWERVE * (5 - depths)
            self._dread = (sizes == 0) * np.float32(_NO_TURN) + np.float32(_SHUT_IN)
            yield 70 * ground.cost

    def of_arcs(self, depth: int, points: Places) -> Generator[float, None, Floats]:
        """Return the costs of arcs that are that far along their paths. `points` is by point and then arc."""
        status, ends, rooms = self._status, points[-1], self._clearance.at(points)
        if wall := self._wall(depth):
            x, y = ends.real, ends.imag
            walls = np.minimum(np.minimum(x, status.width - x), np.minimum(y, status.height - y)) - wall - _WALL_MARGIN
            rooms[-1] = np.clip(walls * UNIT, 0, rooms[-1])
        tiles = self._ground.tiles(ends)
        costs: Floats = _passing(self._width, self._safe, depth).take(rooms.min(axis=0)) + self._lie.take(
            tiles, mode="clip"
        )
        if self._thrifty:
            loose = rooms[-1] * np.float32(_LOOSE / (HALO * UNIT))
            costs += (loose + self._waste.take(tiles, mode="clip")) * fading(depth)
        if depth >= _NEAR:
            return costs
        for threat in self._near(depth):
            ways = np.maximum(threat.ways(ends), self._ways.take(tiles, mode="clip"))
            danger = self._fear.take(tiles, mode="clip") * np.exp(ways * (-1 / _FEAR_FADES))
            danger += self._dread.take(tiles, mode="clip") * np.exp(ways * (-1 / _SHUT_FADES))
            costs += danger * (ways < threat.reach(self._ticks(depth)))
            yield 45
        for pickup in status.pickups:
            place, prize = complex(pickup.x, pickup.y), _PRIZES.get(Power(pickup.power))
            if prize and abs(place - self._start) < (depth + 1) * self._shapes.length + _LURE_REACH:
                away = np.abs(points - place).min(axis=0)
                if prize > 0:
                    share = (away < PICKUP_RADIUS) + _LURE * np.maximum(1 - away / _LURE_REACH, 0)
                else:
                    share = away < PICKUP_RADIUS + self._width
                costs -= share * np.float32(prize * fading(depth))
                yield 25
        return costs

    def of_ending(self, way: Places, place: complex) -> Generator[float, None, float]:
        """Return the cost of ending a path along `way` that goes on to that place."""
        ours, theirs = yield from self._ground.left_open(way, self._ground.bits([place]), self._rival)
        size = (ours & self._square).bit_count() + _ELSEWHERE * (ours & ~self._square).bit_count()
        size /= _CONTESTED if ours & theirs else 1
        return _LEFT_TO_RIVAL * math.log(theirs.bit_count() + 100) - _LEFT_OPEN * math.log(size + 10)

    def _ahead_of(self, threats: list[Threat]) -> int:
        return self._ground.bits([each.place + each.facing * TILE * n for each in threats for n in range(4)])

    def _ticks(self, depth: int) -> int:
        """Return the ticks from now to the end of that arc."""
        return self._lead + (depth + 1) * 2 * self._shapes.ticks

    def _wall(self, depth: int) -> float:
        status = self._status
        closing = self._ticks(depth) + (0 if status.wall else self._now - status.closing)
        return status.wall + max(closing, 0) * min(status.width, status.height) / (2 * CLOSING)

    def _near(self, depth: int) -> list[Threat]:
        ticks, ours = self._ticks(depth), (depth + 1) * self._shapes.length
        return [each for each in self._threats[:2] if abs(each.place - self._start) < each.reach(ticks) + ours]
