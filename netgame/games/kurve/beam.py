"""A search some seconds deep for the cheapest path.

It keeps a beam of paths and lengthens them all by one arc at a time. Of those that end in much the same place and
direction only the cheapest stays, so the beam spreads into every opening, gaps too, and outlives any dead end.
"""

import cmath
import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from netgame.games.arena.bots.expert import Thought
from netgame.games.arena.bots.fan import Floats, pose
from netgame.games.arena.line import TURN_RADIUS, Line
from netgame.games.arena.view import Arena
from netgame.games.kurve.arcs import ARCS, Places, shapes
from netgame.games.kurve.clearance import UNIT, Clearance
from netgame.games.kurve.costs import DEAD, Costs, fading

Indices = NDArray[np.intp]

ARC_WORK = 190
_WIDTH, _FINALISTS = 48, 3
_BINS = ((6, 3.7), (33, 2.1))
"""For the first arcs and the later ones: the units that count as one place, and the directions to a radian."""
_FIRST, _LOOP = 8, 8
"""Arcs: those that are binned finely, and the least that lead back to one's own path."""
_CORNERED = 6.0
_SWERVES = np.array(
    [
        [[cmath.rect(TURN_RADIUS, side * turn) * -side * 1j + side * TURN_RADIUS * 1j] for turn in (0.3, 0.6, 0.9, 1.2)]
        for side in (-1, 1)
    ],
    np.complex64,
)
"""Points along a full turn to each side."""
_CHANGES = np.array([[(last != first) + (first != second) for first, second in ARCS] for _, last in ARCS], np.float32)
"""The key changes in an arc, by the arc before it."""
_CHANGE, _CROWD = 0.15, 8
"""What one costs for each line beyond a duel's two, up to that many: a snapshot holds all, and must be small."""


def _first_in_bins(places: Places, facings: Places, size: float, ways: float) -> NDArray[np.bool_]:
    """Whether each is the first with about its place and direction. Bins that are 64 apart count as one."""
    spots = (places.view(np.float32) * np.float32(1 / size)).astype(np.intp) & 63
    turns = (np.arctan2(facings.imag, facings.real) * ways + 16).astype(np.intp)
    bins, numbers = spots[::2] << 11 | spots[1::2] << 5 | turns, np.arange(len(places), dtype=np.uint16)
    firsts = np.empty(1 << 17, np.uint16)
    firsts.put(bins[::-1], numbers[::-1])
    first: NDArray[np.bool_] = firsts.take(bins) == numbers
    return first


class Beam:
    def __init__(
        self, arena: Arena, line: Line, sides: Sequence[int], known: list[int], home: int, trapped: bool
    ) -> None:
        """Its paths begin where the head will be after steering to those sides, a tick each.

        `known` is what is left of the last search's path. It stays in the beam for as long as it is clear.
        """
        head, way = Line(line.seat, line.x, line.y, line.heading, line.speed, line.width), [pose(line)[0]]
        for head.steer in sides:
            head.step()
            way.append(pose(head)[0])
        self.best = self._known = known
        """The arcs of the best path so far."""
        self.trapped = False
        """Whether every path has come to a dead end."""
        self.costs = Costs(arena, line, way[-1], len(sides), home, trapped)
        self._clearance, self._width, self._shapes = arena.memo(Clearance), line.width, shapes(line.speed)
        self._changes = _CHANGES * np.float32(_CHANGE * max(min(len(arena.lines), _CROWD) - 2, 0))
        self._places, self._facings = (np.array([part], np.complex64) for part in pose(head))
        self._totals: Floats = np.zeros(1, np.float32)
        self._arcs: Indices = np.array([ARCS.index((head.steer, head.steer))])
        self._trails = np.array([way[:: -self._shapes.ticks][::-1]], np.complex64)
        """For each path: places on the way to its start, then the end of each arc."""
        self._steps: list[Indices] = []
        """For each arc so far: which of the candidates stayed."""

    def search(self, arcs: int) -> Thought:
        yield from self.costs.survey()
        kept: int | None = 0
        for depth in range(arcs):
            points = self._places[:, None] + self._facings[:, None] * self._shapes.points[:, None, :]
            points = points.reshape(len(points), -1)
            costs = yield from self.costs.of_arcs(depth, points)
            kept = None if kept is None or depth >= len(self._known) else kept * len(ARCS) + self._known[depth]
            stay = self._survivors(depth, points[-1], costs, kept)
            self.trapped = not len(stay)
            kept = None if self.trapped or stay[0] != kept else 0
            if kept is None:
                self.best = self._path(int(self._totals.argmin())) or self._known
            if self.trapped:
                return
            yield ARC_WORK
        yield from self._finish()

    def _path(self, index: int) -> list[int]:
        arcs = []
        for stayed in reversed(self._steps):
            index, arc = divmod(stayed.item(index), len(ARCS))
            arcs.append(arc)
        return arcs[::-1]

    def _survivors(self, depth: int, ends: Places, costs: Floats, known: int | None) -> Indices:
        """Make the best of the candidates the beam, the known one first, unless none is left."""
        alive = costs < DEAD / 2
        costs += (self._totals[:, None] + self._changes[self._arcs] * fading(depth)).ravel()
        facings = (self._facings[:, None] * self._shapes.turns).ravel()
        # The cheapest path of a bin is often one that is about to hit something.
        swerves = self._clearance.at(ends + facings * _SWERVES).min(axis=1)
        cornered = np.maximum(*swerves) < (self._width / 2 + 1.3) * UNIT
        stay: Indices = (costs + cornered * np.float32(_CORNERED)).argsort()
        stay = stay[alive[stay]]
        if depth >= 2 and len(stay):
            stay = stay[_first_in_bins(ends[stay], facings[stay], *_BINS[depth >= _FIRST])][:_WIDTH]
        if known is not None and alive[known]:
            stay = np.concatenate(([known], stay))
        trails = self._trails.take(stay // len(ARCS), axis=0)
        if depth >= _LOOP - 3:
            old = trails[:, : -min(depth, _LOOP - 1)]
            # Two paths that cross nearly always have points nearer than this.
            clear = np.abs(old - ends[stay, None]).min(axis=1) > 0.65 * self._shapes.length
            stay, trails = stay[clear], trails[clear]
        if len(stay):
            self._places, self._facings, self._totals = ends[stay], facings[stay], costs[stay]
            self._arcs, self._trails = stay % len(ARCS), np.concatenate((trails, self._places[:, None]), axis=1)
            self._steps.append(stay)
        return stay

    def _finish(self) -> Thought:
        """Of the cheapest paths that end far apart, take the one that leaves the most room to go on in."""
        totals, least = self._totals.copy(), math.inf
        for _ in range(_FINALISTS):
            if totals[path := int(totals.argmin())] == np.inf:
                return
            trail = self._trails[path]
            way = np.concatenate((trail, (trail[1:] + trail[:-1]) / 2))
            ending = yield from self.costs.of_ending(way, trail[-1] + self._facings[path] * self._shapes.length)
            if totals[path] + ending < least:
                least, self.best = totals[path] + ending, self._path(path)
            totals[np.abs(self._places - trail[-1]) < 90] = np.inf
