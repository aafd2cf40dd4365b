"""The arena as a cycle can ride it: nodes one turn apart, held in the bits of an integer."""

import math
from collections import defaultdict
from collections.abc import Generator

import numpy as np
from numpy.typing import NDArray

from netgame.games.arena.bots.distances import to_bits
from netgame.games.arena.driver import cell_ticks
from netgame.games.arena.line import FINE, QUARTER, WIDTH, Line
from netgame.games.arena.round import CLOSING
from netgame.games.arena.status import WALL
from netgame.games.arena.view import Arena

WIDEST, NARROWEST = 36, 14
"""A board's radius in nodes."""
_EDGE = WIDTH / 2 + 0.25
"""How near a wall a node may be. The walls move in whole units."""
_INSET = WIDTH // 2
"""An obstacle is as deadly as lines that run this far inside its edges."""


def place_of(line: Line, ticks: int = 0) -> complex:
    """Return where the head will be after that many ticks straight on."""
    return complex(line.x, line.y) / FINE + 1j ** (line.heading // QUARTER) * (ticks * line.speed / 16)


class Walls:
    """The places, a unit apart, at which a head might touch a line. All the bots that read an arena share it."""

    def __init__(self) -> None:
        self.deadly: NDArray[np.bool_] = np.zeros((0, 0), np.bool_)
        self._legs: defaultdict[int, list[list[int]]] = defaultdict(list)
        """By seat: the left, top, right and bottom of each straight piece."""
        self._read: dict[int, int] = {}
        self._faded: frozenset[int] = frozenset()
        self._tick = -1

    def update(self, arena: Arena) -> None:
        if arena.tick == self._tick:
            return
        self._tick, status = arena.tick, arena.status
        if not self.deadly.size:
            self.deadly = np.zeros((status.height + 1, status.width + 1), np.bool_)
            self._legs[WALL] = [[x + _INSET, y + _INSET, r - _INSET, b - _INSET] for x, y, r, b in status.obstacles]
            for left, top, right, bottom in self._legs[WALL]:
                self._paint(left, top, right, bottom)
        for seat, line in arena.lines.items():
            if self._read.get(seat, 0) < len(line.xs):
                self._lay(line)
        faded = status.faded(arena.tick)
        for seat in faded - self._faded:
            self._erase(seat)
        self._faded = faded

    def _paint(self, left: int, top: int, right: int, bottom: int, deadly: bool = True) -> None:
        self.deadly[max(top - WIDTH, 0) : bottom + WIDTH + 1, max(left - WIDTH, 0) : right + WIDTH + 1] = deadly

    def _lay(self, line: Line) -> None:
        legs = self._legs[line.seat]
        for index in range(self._read.get(line.seat, 0), len(line.xs)):
            x, y = (line.xs[index] + FINE // 2) // FINE, (line.ys[index] + FINE // 2) // FINE
            self._paint(x, y, x, y)
            leg = legs[-1] if legs else None
            if leg and (leg[0] == leg[2] == x or leg[1] == leg[3] == y):
                leg[:] = min(leg[0], x), min(leg[1], y), max(leg[2], x), max(leg[3], y)
            else:
                legs.append([x, y, x, y])
        self._read[line.seat] = len(line.xs)

    def _erase(self, seat: int) -> None:
        if not (gone := self._legs.pop(seat, None)):
            return
        for left, top, right, bottom in gone:
            self._paint(left, top, right, bottom, deadly=False)
        low, high = np.min(gone, axis=0)[:2] - 2 * WIDTH, np.max(gone, axis=0)[2:] + 2 * WIDTH
        (west, north), (east, south) = low.tolist(), high.tolist()
        for legs in self._legs.values():
            for left, top, right, bottom in legs:
                if left <= east and top <= south and right >= west and bottom >= north:
                    self._paint(left, top, right, bottom)


class Board:
    """The nodes round the place where a head will be at `tick`. A spare bit ends each row, so no move wraps round."""

    def __init__(self, arena: Arena, line: Line, place: complex, tick: int, radius: int) -> None:
        self._walls = arena.memo(Walls)
        self._walls.update(arena)
        self._size, self.tick, self.closing = arena.status.width, tick, arena.status.closing
        self.ticks = cell_ticks(line.speed, line.width)
        """For a move from one node to the next."""
        self.cell = self.ticks * line.speed / 16
        left, self._columns = self._span(place.real, radius)
        top, self._rows = self._span(place.imag, radius)
        self._origin = place + complex(left, top) * self.cell
        self.row = self._columns + 1
        self.steps = (1, self.row, -1, -self.row)
        """In the order of the headings."""
        self.start = -top * self.row - left
        self._firsts = ((1 << self.row * self._rows) - 1) // ((1 << self.row) - 1)
        self._inside: dict[int, int] = {}
        self.free = self.sample() & ~(1 << self.start)

    def _span(self, at: float, radius: int) -> tuple[int, int]:
        """Return the first node along an axis, counted from the head's, and how many there are."""
        low, high = self._within(at, self._wall(self.tick))
        low, high = min(low, 0), max(high, 0)
        first = max(low, min(-radius, high - 2 * radius))
        return first, min(high - first, 2 * radius) + 1

    def _wall(self, tick: int) -> float:
        return max(tick - self.closing, 0) * self._size / (2 * CLOSING) + _EDGE

    def _within(self, origin: float, wall: float) -> tuple[int, int]:
        return math.ceil((wall - origin) / self.cell), math.floor((self._size - wall - origin) / self.cell)

    def _box(self, left: int, right: int, top: int, bottom: int) -> int:
        left, right, top, bottom = max(left, 0), min(right + 1, self._columns), max(top, 0), min(bottom + 1, self._rows)
        if left >= right or top >= bottom:
            return 0
        firsts = self._firsts >> (self._rows - bottom + top) * self.row << top * self.row
        return (firsts << right) - (firsts << left)

    def sample(self, offset: complex = 0) -> int:
        """The nodes that are free for a head that rides this far off them."""
        origin = self._origin + offset
        xs = (np.arange(self.row) * self.cell + (origin.real + 0.5)).astype(np.intp)
        ys = (np.arange(self._rows) * self.cell + (origin.imag + 0.5)).astype(np.intp)
        deadly = self._walls.deadly.take(ys, 0, mode="clip").take(xs, 1, mode="clip")
        return self.inside(self.tick + self.ticks, offset) & ~to_bits(deadly)

    def inside(self, tick: int, offset: complex = 0) -> int:
        """The nodes that the walls have not reached by then."""
        if offset or tick not in self._inside:
            origin, wall = self._origin + offset, self._wall(tick)
            box = self._box(*self._within(origin.real, wall), *self._within(origin.imag, wall))
            if offset:
                return box
            self._inside[tick] = box
        return self._inside[tick]

    def rim(self) -> int:
        """The nodes beyond which the arena goes on but the board does not."""
        wall = self._wall(self.tick)
        (left, right), (top, bottom) = self._within(self._origin.real, wall), self._within(self._origin.imag, wall)
        columns, rows = self._columns, self._rows
        inner = self._box(left < 0, columns - 1 - (right >= columns), top < 0, rows - 1 - (bottom >= rows))
        return self._box(0, columns, 0, rows) ^ inner

    def deadlines(self) -> NDArray[np.int16]:
        """Return for each node the last tick at which a head can be there."""
        xs = self._origin.real + np.arange(self.row) * self.cell
        ys = self._origin.imag + np.arange(self._rows) * self.cell
        room = np.minimum(np.minimum(xs, self._size - xs), np.minimum(ys, self._size - ys)[:, None]) - _EDGE
        ticks: NDArray[np.int16] = (self.closing + room * (2 * CLOSING / self._size)).astype(np.int16).ravel()
        return ticks

    def place(self, node: int) -> complex:
        return self._origin + complex(node % self.row, node // self.row) * self.cell

    def node(self, place: complex) -> int | None:
        """Return the nearest node, unless the place is over a move off the board, as a head beside a wall is not."""
        at = (place - self._origin) / self.cell
        if not (-1 < at.real < self._columns and -1 < at.imag < self._rows):
            return None
        column, row = min(max(round(at.real), 0), self._columns - 1), min(max(round(at.imag), 0), self._rows - 1)
        return row * self.row + column

    def touched(self, place: complex) -> int:
        """The nodes that a disc there makes deadly."""
        at, reach = (place - self._origin) / self.cell, (WIDTH + 0.5) / self.cell
        columns = math.ceil(at.real - reach), math.floor(at.real + reach)
        return self._box(*columns, math.ceil(at.imag - reach), math.floor(at.imag + reach))

    def next_to(self, place: complex) -> int:
        """The nodes that a head there can touch with its next move, which are never beyond a line."""
        nodes, deadly = 0, self._walls.deadly
        for heading in range(4):
            ahead = place + 1j**heading * self.cell
            inside = 0 < ahead.real < self._size and 0 < ahead.imag < self._size
            if inside and not deadly[round(ahead.imag), round(ahead.real)] and (node := self.node(ahead)) is not None:
                nodes |= self.touched(ahead) | 1 << node
        return nodes

    def neighbours(self, node: int, nodes: int) -> list[int]:
        """Return those of the nodes that are a move from this one."""
        return [node + step for step in self.steps if node + step >= 0 and nodes >> node + step & 1]

    def cuts(self, node: int, nodes: int) -> bool:
        """Whether taking this node parts its neighbours, for all that the eight round it tell."""
        row = self.row
        ring = (1, row + 1, row, row - 1, -1, -row - 1, -row, 1 - row)
        near = [node + step >= 0 and nodes >> node + step & 1 for step in ring]
        return sum(near[n] and not (near[n - 1] and near[n - 2]) for n in range(0, 8, 2)) > 1

    def spread(self, nodes: int) -> int:
        """Return all nodes that are a move from one of these."""
        pairs = nodes | nodes << self.row - 1
        return pairs << 1 | pairs >> self.row

    def flood(self, front: int, free: int) -> Generator[float, None, int]:
        """Return these nodes and all that can be reached from them ahead of the walls."""
        row, reached, tick = self.row, front, self.tick
        free &= ~front
        while front:
            if tick > self.closing:
                free &= self.inside(tick)
            before = free
            for _ in range(4):
                front |= front << row - 1
                front = (front << 1 | front >> row) & free
                free ^= front
            reached |= before ^ free
            tick += 4 * self.ticks
            yield 4 * self.flood_cost
        return reached

    @property
    def flood_cost(self) -> float:
        """The cost of one step of one flood."""
        return 0.4 + self.row * self._rows / 5500
