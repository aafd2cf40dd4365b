"""Which disc a head touches, exactly, in integers."""

import struct
from array import array
from collections.abc import Container, Sequence
from itertools import repeat
from math import dist, hypot

from netgame.games.arena.line import FINE, Line

_CELL = 16
"""Bits: cells of 16 units."""
_ROW = 1 << 12
_MOST_CHANGES = 200
"""Cells that a copy takes along. More are shared instead."""
_SEAT, _SEAT_BYTE = 24, 11
_DISC = struct.Struct("<4i")
"""x, y, the seat above the disc's index in its line, and the width."""
_HALF = FINE // 2
RECENT = 64
"""More discs than any neck has."""
Place = tuple[int, int]
Bounds = tuple[int, int, int, int]
"""The least x and y, then the greatest."""


def touch(x1: int, y1: int, width1: int, x2: int, y2: int, width2: int) -> bool:
    return (x1 - x2) ** 2 + (y1 - y2) ** 2 < ((width1 + width2) * _HALF) ** 2


def neck(line: Line, x: int, y: int, ahead: int = 0) -> int:
    """The index from which a line's newest discs have not yet got clear of its head at (x, y).

    The last `ahead` discs were laid later in the same move.
    """
    xs, ys, widths = line.xs, line.ys, line.widths
    index = len(xs) - ahead
    if not index:
        return 0
    recent = widths[-RECENT:].tobytes()
    widest = line.width if recent.count(line.width) == len(recent) else max(recent)
    reach = ((line.width + widest) * _HALF) ** 2
    while index:
        dx, dy = xs[index - 1] - x, ys[index - 1] - y
        if dx * dx + dy * dy >= reach:
            break
        index -= 1
    return index


class Grid:
    """The discs of a round's lines, filed by place. Copies share the cells as they were, and each keeps its changes."""

    def __init__(self) -> None:
        self._shared: dict[int, bytes] = {}
        """It is never changed, only replaced."""
        self._cells: dict[int, bytes] = {}
        """Those that have changed since."""
        self._filed: dict[int, tuple[int, int, array[int], array[int]]] = {}
        """By seat: when its line was born, how many of its discs are filed, and their x and y."""
        self._widest = 0

    def copy(self) -> "Grid":
        if len(self._cells) > _MOST_CHANGES:
            self._shared, self._cells = self._shared | self._cells, {}
        other = Grid()
        other._shared, other._cells = self._shared, self._cells.copy()
        other._filed, other._widest = self._filed.copy(), self._widest
        return other

    def file(self, line: Line) -> None:
        """Take in the discs that the line has laid since the last call. A seat's new line replaces its last."""
        seat, xs, ys, widths = line.seat, line.xs, line.ys, line.widths
        born, first, _, _ = self._filed.get(seat) or (line.born, 0, xs, ys)
        if born != line.born:
            self.drop(seat)
            first = 0
        if first == len(xs):
            return
        self._filed[seat] = line.born, len(xs), xs, ys
        entry, cells, shared = seat << _SEAT, self._cells, self._shared
        for index in range(first, len(xs)):
            x, y, width = xs[index], ys[index], widths[index]
            key, disc = (y >> _CELL) * _ROW + (x >> _CELL), _DISC.pack(x, y, entry + index, width)
            cells[key] = (cells[key] if key in cells else shared.get(key, b"")) + disc
            if width > self._widest:
                self._widest = width

    def drop(self, seat: int) -> None:
        _, count, xs, ys = self._filed.pop(seat, (0, 0, array("i"), array("i")))
        for key in {(y >> _CELL) * _ROW + (x >> _CELL) for x, y in zip(xs[:count], ys, strict=False)}:
            cell, self._cells[key] = self._cells[key] if key in self._cells else self._shared[key], b""
            if cell[_SEAT_BYTE :: _DISC.size].strip(seat.to_bytes()):
                self._cells[key] = b"".join([_DISC.pack(*d) for d in _DISC.iter_unpack(cell) if d[2] >> _SEAT != seat])

    def hit(self, line: Line, x: int, y: int, own: int, gone: Container[int]) -> int | None:
        """Whose disc the line's head would touch at (x, y). Its own discs from index `own` on don't count.

        Of several it names the nearest, whatever the order of the seats.
        """
        reach, touched = (line.width + self._widest) * _HALF, []
        near = self._within(x - reach, y - reach, x + reach, y + reach, line.seat, own, gone)
        for disc_x, disc_y, entry, width in near:
            seat, dx, dy = entry >> _SEAT, disc_x - x, disc_y - y
            limit = (line.width + width) * _HALF
            if dx * dx + dy * dy < limit * limit:
                touched.append((dx * dx + dy * dy, dx, dy, seat))
        return min(touched)[-1] if touched else None

    def may_hit(
        self, line: Line, xs: Sequence[int], ys: Sequence[int], bounds: Bounds, own: int, gone: Container[int]
    ) -> bool:
        """Do as `hit` for a short way within those bounds, at one look. Every disc counts as wide as the widest."""
        (left, top, right, bottom), reach = bounds, (line.width + self._widest) * _HALF
        near = self._within(left - reach, top - reach, right + reach, bottom + reach, line.seat, own, gone)
        return bool(near) and any(min(map(dist, zip(xs, ys, strict=True), repeat(disc[:2]))) <= reach for disc in near)

    def first_near(self, line: Line, start: Place, end: Place, own: int, gone: Container[int]) -> float | None:
        """The share of a straight way before which `hit` finds nothing, or None if that holds for all of it."""
        (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
        reach, length = (line.width + self._widest) * _HALF + 2, hypot(dx, dy) or 1  # The way is rounded to places.
        bounds = min(x, x + dx) - reach, min(y, y + dy) - reach, max(x, x + dx) + reach, max(y, y + dy) + reach
        near, wide = self._within(*bounds, line.seat, own, gone), reach * length
        along = [(a - x) * dx + (b - y) * dy for a, b, _, _ in near if -wide < (a - x) * dy - (b - y) * dx < wide]
        return max(min(along) - wide, 0) / length**2 if along else None

    def _within(
        self, left: int, top: int, right: int, bottom: int, seat: int, own: int, gone: Container[int]
    ) -> list[tuple[int, int, int, int]]:
        cells, shared, found = self._cells, self._shared, []
        skip_from, skip_to = seat << _SEAT | own, (seat + 1) << _SEAT
        for row in range((top >> _CELL) * _ROW, (bottom >> _CELL) * _ROW + 1, _ROW):
            for key in range(row + (left >> _CELL), row + (right >> _CELL) + 1):
                if cell := cells[key] if key in cells else shared.get(key):
                    for x, y, entry, width in _DISC.iter_unpack(cell):
                        if left < x < right and top < y < bottom and not skip_from <= entry < skip_to:
                            found.append((x, y, entry, width))
        return [disc for disc in found if disc[2] >> _SEAT not in gone] if found and gone else found
