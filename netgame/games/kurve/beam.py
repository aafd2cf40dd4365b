"""A search some seconds deep for a path that is safe, stays in a large hall and wastes none of it.

It keeps a beam of paths and lengthens them all by one arc at a time. Of those that end in much the same place and
direction only the cheapest stays, so the beam spreads into every opening, gaps too, and outlives any dead end.
"""

import cmath
import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from netgame.games.arena.bots.distances import CELL, HALO, TILE, UNIT, Distances
from netgame.games.arena.bots.expert import Thought
from netgame.games.arena.bots.fan import Floats, pose
from netgame.games.arena.line import CIRCLE, TURN_RADIUS, Line, turn_of
from netgame.games.arena.round import CLOSING
from netgame.games.arena.status import PICKUP_RADIUS, Power
from netgame.games.arena.view import Arena
from netgame.games.kurve.ground import Ground
from netgame.games.kurve.rules import WALLS_CLOSE
from netgame.games.kurve.threat import Threat

Places = NDArray[np.complex64]
Cells = NDArray[np.uint16]
Indices = NDArray[np.intp]

ARCS = ((0, 0), (-1, -1), (1, 1), (-1, 0), (1, 0), (0, -1), (0, 1))
"""The steering in each half of an arc."""
_HALF, _STEP = 12, 6
"""Units in half an arc, and between the points that are looked up."""
_PRESSED = 170
_WIDTH, _FINALISTS = 64, 4
_BINS = ((8, 3.0), (24, 1.3))
"""For the first arcs and the later ones: the units that count as one place, and the directions to a radian."""
_FIRST, _LOOP, _NEAR = 5, 8, 12
"""Arcs: those that are binned finely, the least that lead back to one's own path, and those with rivals in mind."""

# What an arc costs. The small ones fade with each arc, since a far one will be planned again.
_DEAD, _TIGHT, _FEAR = 1000, 3.0, 12.0
_LOOSE, _WASTE, _BEND, _FADE = 0.04, 0.12, 0.05, 0.9
_HALL, _LEFT_OPEN = 0.06, 2.0
"""What it is worth to be in a hall e times as large for an arc, and to have one left at the end."""
_PRIZES = {
    **dict.fromkeys((Power.SLOWER, Power.THINNER, Power.GHOST), 3.0),
    **dict.fromkeys((Power.OTHERS_FASTER, Power.OTHERS_THICKER, Power.OTHERS_REVERSED), 4.0),
    Power.FASTER: -4.0,
    Power.OTHERS_SLOWER: -2.0,
}
_CORNERED = 4.0
_SWERVES = np.array(
    [
        [[cmath.rect(TURN_RADIUS, side * turn) * -side * 1j + side * TURN_RADIUS * 1j] for turn in (0.3, 0.6, 0.9, 1.2)]
        for side in (-1, 1)
    ],
    np.complex64,
)
"""Points along a full turn to each side."""
_BENDS = np.array([sum(arc) ** 2 / 2 for arc in ARCS], np.float32)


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


@cache
def _passing(width: int, depth: int) -> Floats:
    """By a cell of the map of distances, what it costs to pass there. The map may be two or three units out."""
    room = np.arange(HALO * UNIT + UNIT) // (UNIT // 4) / 4 - width / 2
    risk, loose = _TIGHT * np.clip((5 - room) / 3, 0, 2) ** 3, _LOOSE * np.clip((room - 5) / 6, 0, 1)
    costs: Floats = np.where(room < 1, _DEAD, risk * max(_FADE**depth, 0.3) + loose * _FADE**depth).astype(np.float32)
    return costs


def _walled(arena: Arena, wall: float) -> Cells:
    """The map of distances with the walls in it, and a shut strip after each row for points beyond them."""
    lines = arena.memo(Distances).cells
    down, across = (
        (np.clip(side / 2 - np.abs((np.arange(count) + 0.5) * CELL - side / 2) - wall, 0, HALO) * UNIT).astype(
            np.uint16
        )
        for side, count in zip((arena.status.height, arena.status.width), lines.shape, strict=True)
    )
    cells = np.zeros((len(down), len(across) + 2 * TURN_RADIUS // CELL), np.uint16)
    cells[:, : len(across)] = np.minimum(np.minimum(lines, across), down[:, None])
    return cells


class Beam:
    def __init__(self, arena: Arena, line: Line, sides: Sequence[int], depth: int, known: list[int]) -> None:
        """Its paths begin where the head will be after steering to those sides, a tick each.

        `known` is what is left of the last search's path. It stays in the beam for as long as it is clear.
        """
        head, way = Line(line.seat, line.x, line.y, line.heading, line.speed, line.width), [pose(line)[0]]
        for head.steer in sides:
            head.step()
            way.append(pose(head)[0])
        self.best = self._known = known
        """The arcs of the best path so far."""
        self._arena, self._now, self._status = arena, arena.tick, arena.status
        self._width, self._shapes, self._depth, self._lead = line.width, shapes(line.speed), depth, len(sides)
        self._start = way[-1]
        self._cells: Cells
        self._places, self._facings = (np.array([part], np.complex64) for part in pose(head))
        self._costs: Floats = np.zeros(1, np.float32)
        lead_in = way[:: -self._shapes.ticks][::-1]
        self._behind = len(lead_in)
        self._trails = np.array([lead_in + [0] * depth], np.complex64)
        """For each path: places on the way to its start, then the end of each arc."""
        self._steps: list[Indices] = []
        """For each arc so far: which of the candidates stayed."""
        threats = [Threat(other) for other in arena.alive if other.seat != line.seat]
        self._threats = sorted(threats, key=lambda threat: abs(threat.place - self._start))

    def _ticks(self, depth: int) -> int:
        """From now to the end of that arc."""
        return self._lead + (depth + 1) * 2 * self._shapes.ticks

    def _wall(self, depth: int) -> float:
        status = self._status
        closing = self._ticks(depth) + (0 if status.wall else self._now - WALLS_CLOSE)
        return status.wall + max(closing, 0) * min(status.width, status.height) / (2 * CLOSING)

    def _near(self, depth: int) -> list[Threat]:
        ticks, ours = self._ticks(depth), (depth + 1) * self._shapes.length
        return [each for each in self._threats[:2] if abs(each.place - self._start) < each.reach(ticks) + ours]

    def search(self) -> Thought:
        self._arena.memo(Distances).update(self._arena)
        ground = Ground(self._arena, self._wall(_LOOP))
        self._cells = _walled(self._arena, self._wall(0))
        yield 130
        sizes, depths = yield from ground.halls([threat.place for threat in self._threats])
        # Beside a line there is only one way to swerve, so with a rival close by it keeps to the open instead.
        pressed = bool(self._threats) and abs(self._threats[0].place - self._start) < _PRESSED
        cramp, waste = np.log(sizes + 30) * np.float32(-_HALL), depths * np.float32(-_WASTE if pressed else _WASTE)
        if near := self._near(_NEAR - 1):
            yield from ground.spread_rivals([each.place + each.facing * TILE * n for each in near for n in range(4)])
        kept: int | None = 0
        for depth in range(self._depth):
            points = self._places[:, None] + self._facings[:, None] * self._shapes.points[:, None, :]
            points = points.reshape(len(points), -1)
            ends, costs = points[-1], self._risks(depth, points)
            tiles = ground.tiles(ends)
            costs += cramp.take(tiles, mode="clip") + waste.take(tiles, mode="clip") * _FADE**depth
            if depth < _NEAR and (near := self._near(depth)):
                reached = ground.within_reach(near[0].reach(self._ticks(depth))).take(tiles, mode="clip")
                for threat in near:
                    costs += threat.at(ends, self._ticks(depth)) * reached * _FEAR
                yield 40 * len(near)
            if depth < _NEAR:
                self._offer_prizes(depth, ends, costs)
            kept = None if kept is None or depth >= len(self._known) else kept * len(ARCS) + self._known[depth]
            stay = self._survivors(depth, ends, costs, kept)
            if not len(stay):
                self.best = self._path(int(self._costs.argmin()))
                return
            kept = 0 if stay[0] == kept else None
            if kept is None:
                self.best = self._path(int(self._costs.argmin()))
            yield 170
        yield from self._finish(ground)

    def _path(self, index: int) -> list[int]:
        arcs = []
        for stayed in reversed(self._steps):
            index, arc = divmod(stayed.item(index), len(ARCS))
            arcs.append(arc)
        return arcs[::-1]

    def _room(self, points: Places) -> Cells:
        """The least for each path, whose points run down the second last axis."""
        at = (points.view(np.float32) * np.float32(1 / CELL)).astype(np.int32)
        room: Cells = self._cells.take(at[..., 1::2] * self._cells.shape[1] + at[..., ::2], mode="clip").min(axis=-2)
        return room

    def _risks(self, depth: int, points: Places) -> Floats:
        room, status = self._room(points), self._status
        if wall := self._wall(depth):
            x, y = points[-1].real, points[-1].imag
            walls = np.minimum(np.minimum(x, status.width - x), np.minimum(y, status.height - y)) - wall
            room = np.minimum(room, np.maximum(walls, 0) * UNIT).astype(np.uint16)
        return _passing(self._width, depth).take(room)

    def _offer_prizes(self, depth: int, ends: Places, costs: Floats) -> None:
        for pickup in self._status.pickups:
            place, prize = complex(pickup.x, pickup.y), _PRIZES.get(Power(pickup.power))
            if prize and abs(place - self._start) < (depth + 2) * self._shapes.length:
                costs[np.abs(ends - place) < PICKUP_RADIUS] -= prize * _FADE**depth

    def _survivors(self, depth: int, ends: Places, costs: Floats, known: int | None) -> Indices:
        """Make the best of the candidates the beam, the known one first, unless none is left."""
        alive = costs < _DEAD / 5
        costs += (self._costs[:, None] + _BENDS * (_BEND * _FADE**depth)).ravel()
        facings = (self._facings[:, None] * self._shapes.turns).ravel()
        # The cheapest path of a bin is often one that is about to hit something.
        cornered = self._room(ends + facings * _SWERVES).max(axis=0) < (self._width / 2 + 2) * UNIT
        stay: Indices = (costs + cornered * np.float32(_CORNERED)).argsort()
        stay = stay[alive[stay]]
        if depth >= 2:
            size, ways = _BINS[depth >= _FIRST]
            spots = (ends.view(np.float32) * np.float32(1 / size)).astype(np.int32)
            turns = (np.arctan2(facings.imag, facings.real) * ways + 16).astype(np.int32)
            bins = (spots[::2] << 16 | spots[1::2] << 5 | turns)[stay]
            stay = stay[np.sort(np.unique(bins, return_index=True)[1])[:_WIDTH]]
        if known is not None and alive[known]:
            stay = np.concatenate(([known], stay))
        trails = self._trails[stay // len(ARCS)]
        if depth >= _LOOP - 3:
            old = trails[:, : self._behind + max(depth - _LOOP + 1, 0)]
            # Two paths that cross have points nearer than this.
            clear = np.abs(old - ends[stay, None]).min(axis=1) > 0.72 * self._shapes.length
            stay, trails = stay[clear], trails[clear]
        if len(stay):
            self._places, self._facings, self._costs, self._trails = ends[stay], facings[stay], costs[stay], trails
            trails[:, self._behind + depth] = self._places
            self._steps.append(stay)
        return stay

    def _finish(self, ground: Ground) -> Thought:
        """Of the cheapest paths that end far apart, take the one that leaves the most room to go on in."""
        costs, best = self._costs.copy(), -math.inf
        for _ in range(_FINALISTS):
            if costs[path := int(costs.argmin())] == np.inf:
                return
            trail = self._trails[path]
            way = np.concatenate((trail, (trail[1:] + trail[:-1]) / 2))
            room = yield from ground.left_open(way, complex(trail[-1] + self._facings[path] * 2 * TILE))
            if (worth := _LEFT_OPEN * math.log(room + 10) - costs[path]) > best:
                best, self.best = worth, self._path(path)
            costs[np.abs(self._places - trail[-1]) < 90] = np.inf
