"""Which disc a head touches, exactly, in integers."""

from array import array
from collections import defaultdict
from collections.abc import Container, Sequence
from itertools import repeat
from math import dist
from typing import Any

from netgame.games.arena.line import FINE, Line

_CELL = 16
"""Bits: cells of 16 units."""
_ROW = 1 << 12
_SEAT = 24
_HALF = FINE // 2
RECENT = 64
"""More discs than any neck has."""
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
    """The discs of a round's lines, filed by place."""

    def __init__(self) -> None:
        self._cells: defaultdict[int, array[int]] = defaultdict(lambda: array("i"))
        """x, y, and the seat with the index, for each disc."""
        self._lines: dict[int, Line] = {}
        self._filed: dict[int, int] = {}
        self._widest = 0

    def __getstate__(self) -> dict[str, Any]:
        """Bytes pickle many times as fast as small arrays."""
        return self.__dict__ | {"_cells": {key: cell.tobytes() for key, cell in self._cells.items()}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        cells = {key: array("i", cell) for key, cell in state["_cells"].items()}
        self.__dict__ |= state | {"_cells": defaultdict(lambda: array("i"), cells)}

    def file(self, line: Line) -> None:
        """Take in the discs that the line has laid since the last call."""
        seat, cells, xs, ys = line.seat, self._cells, line.xs, line.ys
        first = self._filed.get(seat, 0)
        if first == len(xs):
            return
        self._lines[seat], self._filed[seat] = line, len(xs)
        self._widest = max(self._widest, *line.widths[first:])
        entry = seat << _SEAT
        for index in range(first, len(xs)):
            x, y = xs[index], ys[index]
            cells[(y >> _CELL) * _ROW + (x >> _CELL)].fromlist([x, y, entry + index])

    def hit(self, line: Line, x: int, y: int, own: int, gone: Container[int]) -> int | None:
        """Whose disc the line's head would touch at (x, y). Its own discs from index `own` on don't count.

        Of several it names the nearest, whatever the order of the seats.
        """
        reach, touched = (line.width + self._widest) * _HALF, []
        for disc_x, disc_y, entry in self._within(x - reach, y - reach, x + reach, y + reach, line.seat, own, gone):
            seat, dx, dy = entry >> _SEAT, disc_x - x, disc_y - y
            limit = (line.width + self._lines[seat].widths[entry & 0xFFFFFF]) * _HALF
            if dx * dx + dy * dy < limit * limit:
                touched.append((dx * dx + dy * dy, dx, dy, seat))
        return min(touched)[-1] if touched else None

    def may_hit(
        self, line: Line, xs: Sequence[int], ys: Sequence[int], bounds: Bounds, own: int, gone: Container[int]
    ) -> bool:
        """`hit` for a short way within those bounds, at one look. It takes every disc to be as wide as the widest."""
        (left, top, right, bottom), reach = bounds, (line.width + self._widest) * _HALF
        near = self._within(left - reach, top - reach, right + reach, bottom + reach, line.seat, own, gone)
        return bool(near) and any(min(map(dist, zip(xs, ys, strict=True), repeat(disc[:2]))) <= reach for disc in near)

    def _within(
        self, left: int, top: int, right: int, bottom: int, seat: int, own: int, gone: Container[int]
    ) -> list[tuple[int, int, int]]:
        cells, found = self._cells, []
        skip_from, skip_to = seat << _SEAT | own, (seat + 1) << _SEAT
        for row in range((top >> _CELL) * _ROW, (bottom >> _CELL) * _ROW + 1, _ROW):
            for key in range(row + (left >> _CELL), row + (right >> _CELL) + 1):
                if key not in cells:
                    continue
                numbers = iter(cells[key])
                for x in numbers:
                    y, entry = next(numbers), next(numbers)
                    if left < x < right and top < y < bottom and not skip_from <= entry < skip_to:
                        found.append((x, y, entry))
        return found and [disc for disc in found if disc[2] >> _SEAT not in gone]
