"""Which disc a head touches, exactly, in integers."""

from array import array
from collections.abc import Container

from netgame.games.arena.line import FINE, Line

_CELL = 16
"""Bits: cells of 16 units."""
_ROW = 1 << 12
_SEAT = 24
_HALF = FINE // 2
_RECENT = 64
"""More discs than any neck has."""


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
    recent = widths[-_RECENT:].tobytes()
    widest = line.width if recent.count(line.width) == len(recent) else max(recent)
    reach = ((line.width + widest) * _HALF) ** 2
    while index:
        dx, dy = xs[index - 1] - x, ys[index - 1] - y
        if dx * dx + dy * dy >= reach:
            break
        index -= 1
    return index


class Grid:
    """The discs of a round's lines, filed by place."""

    def __init__(self) -> None:
        self._cells: dict[int, array[int]] = {}
        self._lines: dict[int, Line] = {}
        self._filed: dict[int, int] = {}
        self._widest = 0

    def file(self, line: Line) -> None:
        """Take in the discs that the line has laid since the last call."""
        seat, cells, xs, ys = line.seat, self._cells, line.xs, line.ys
        self._lines[seat] = line
        for index in range(self._filed.get(seat, 0), len(xs)):
            key = (ys[index] >> _CELL) * _ROW + (xs[index] >> _CELL)
            cell = cells.get(key)
            if cell is None:
                cell = cells[key] = array("i")
            cell.append(seat << _SEAT | index)
            if line.widths[index] > self._widest:
                self._widest = line.widths[index]
        self._filed[seat] = len(xs)

    def hit(self, line: Line, x: int, y: int, own: int, gone: Container[int]) -> int | None:
        """Whose disc the line's head would touch at (x, y). Its own discs from index `own` on don't count."""
        width, cells = line.width, self._cells
        reach = (width + self._widest) * _HALF
        skip_from, skip_to = line.seat << _SEAT | own, (line.seat + 1) << _SEAT
        left, right = (x - reach) >> _CELL, ((x + reach) >> _CELL) + 1
        for row in range(((y - reach) >> _CELL) * _ROW, ((y + reach) >> _CELL) * _ROW + 1, _ROW):
            for key in range(row + left, row + right):
                for entry in cells.get(key, ()):
                    if skip_from <= entry < skip_to:
                        continue
                    other, index = self._lines[entry >> _SEAT], entry & 0xFFFFFF
                    dx, dy = other.xs[index] - x, other.ys[index] - y
                    limit = (width + other.widths[index]) * _HALF
                    if dx * dx + dy * dy < limit * limit and other.seat not in gone:
                        return other.seat
        return None
