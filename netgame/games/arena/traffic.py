"""Spares most heads the exact collision test: those that have nothing near but the curve they are on.

A head marks the cells round it as it goes. A cell keeps the seats that have come by, and the first mark
that it got, which counts the cells that this head had entered by then.
"""

import struct
from array import array

from netgame.games.arena.corners import SEATS
from netgame.games.arena.line import FINE, MAX_WIDTH, Line

_CELL = 8
_SHIFT = (_CELL * FINE).bit_length() - 1
_BORDER = 6
"""Cells beyond the walls, for a head that has just crossed one."""
_CURVE = 8
"""Cells. A curve needs more than this many to come back towards itself."""
_ANYONE = (1 << SEATS) - 1
_VISIT = struct.Struct("I")

Places = list[tuple[int, int]]


class NoTraffic:
    """Stands in where the lines were laid elsewhere, and spares nobody the exact test."""

    def near(self, x: int, y: int) -> int:
        return _ANYONE

    def forget(self, seat: int) -> None:
        """Do nothing, since there are no marks to take away."""

    def kink(self, line: Line) -> None:
        """Do nothing, since no curve is followed."""

    def close_calls(self, moves: list[tuple[Line, Places]]) -> dict[Line, int]:
        return {line: _ANYONE for line, _ in moves}


class Traffic:
    def __init__(self, width: int, height: int, square: bool, forgets: bool = False) -> None:
        """It `forgets` lines only if it is told so here, since it must then note where they went."""
        self._square, self._forgets = square, forgets
        row = self._row = width // _CELL + 2 * _BORDER
        cells = row * (height // _CELL + 2 * _BORDER)
        self._origin = _BORDER * row + _BORDER
        self._seats, self._marks = array("I", [0]) * cells, array("H", [0]) * cells
        spans = [range(-reach, reach + 1) for reach in (1, -(-(MAX_WIDTH + _CELL) // (2 * _CELL)))]
        self._narrow, self._wide = (tuple(y * row + x for y in span for x in span) for span in spans)
        self._cell = [-1] * SEATS
        self._entered = [0] * SEATS
        self._kinked = [0] * SEATS
        self._fresh = [0] * SEATS
        """By seat: the oldest of its marks that is known to lie on the curve that it is on."""
        self._visited = [b""] * SEATS
        """By seat: the cells that its line has entered, each doubled, plus one if it was wide there."""

    def near(self, x: int, y: int) -> int:
        """Return a bit for each seat that has come by a fine place, which is at most a few cells outside."""
        return self._seats[(y >> _SHIFT) * self._row + (x >> _SHIFT) + self._origin]

    def forget(self, seat: int) -> None:
        """Take a line's marks away. A cell that others have come by keeps a mark that is older than any."""
        seats, marks, others = self._seats, self._marks, _ANYONE ^ 1 << seat
        for visit in array("I", self._visited[seat]):
            for offset in self._wide if visit & 1 else self._narrow:
                cell = (visit >> 1) + offset
                seats[cell] &= others
                marks[cell] = 0
        self._visited[seat] = b""
        self._begin(seat)

    def _begin(self, seat: int) -> None:
        self._cell[seat] = -1
        self._fresh[seat] = self._kinked[seat] = self._entered[seat] + 1

    def kink(self, line: Line) -> None:
        """Note a right angle, a jump or a new width, after which a line may meet what it has only just laid.

        One that is straight between its right angles needs two of them for that.
        """
        seat, now = line.seat, self._entered[line.seat] + 1
        self._fresh[seat] = max(self._fresh[seat], self._kinked[seat] if self._square else now)
        self._cell[seat], self._kinked[seat] = -1, now

    def close_calls(self, moves: list[tuple[Line, Places]]) -> dict[Line, int]:
        """Take in a tick's moves. Returns the heads that may have touched a line, with a bit for whose."""
        row, origin, current = self._row, self._origin, self._cell
        passed = []
        for line, places in moves:
            for x, y in places:
                cell = (y >> _SHIFT) * row + (x >> _SHIFT) + origin
                if cell != current[line.seat]:
                    self._enter(line, cell)
                passed.append((line, cell))
        seats, marks, fresh = self._seats, self._marks, self._fresh
        close: dict[Line, int] = {}
        for line, cell in passed:
            if line.width > _CELL:
                close[line] = _ANYONE
            elif seats[cell] != 1 << line.seat or marks[cell] < fresh[line.seat]:
                close[line] = close.get(line, 0) | seats[cell]
        return close

    def _enter(self, line: Line, centre: int) -> None:
        seat, seats, bit = line.seat, self._seats, 1 << line.seat
        self._cell[seat] = centre
        if self._forgets:
            self._visited[seat] += _VISIT.pack(2 * centre + (line.width > _CELL))
        mark = self._entered[seat] = self._entered[seat] + 1
        if mark - _CURVE > self._fresh[seat]:
            self._fresh[seat] = mark - _CURVE
        for offset in self._narrow if line.width <= _CELL else self._wide:
            found = seats[centre + offset]
            if found != bit:
                seats[centre + offset] = found | bit
                if not found:
                    self._marks[centre + offset] = mark
