"""An arena's lines on a grid of square cells."""

import numpy as np
from numpy.typing import NDArray

from netgame.games.arena.copying import twin
from netgame.games.arena.line import FINE, Line
from netgame.games.arena.status import Status


class Occupancy:
    """A line only grows, so each call marks no more than the discs that are new."""

    def __init__(self, cell: int, status: Status) -> None:
        self._cell = cell
        self._seats = np.zeros((-(-status.height // cell), -(-status.width // cell)), np.uint32)
        """A bit for each seat whose line touches the cell."""
        self._marked: dict[int, tuple[int, int]] = {}
        """By seat: when its line was born, and how many of its discs are marked."""

    def copy(self) -> "Occupancy":
        other = twin(self)
        other._seats = self._seats.copy()
        return other

    def lines(self, lines: list[Line]) -> NDArray[np.bool_]:
        for line in lines:
            self._mark(line)
        touched: NDArray[np.bool_] = self._seats & np.uint32(sum(1 << line.seat for line in lines)) != 0
        return touched

    def add_walls(self, cells: NDArray[np.bool_], status: Status) -> None:
        first = -(-status.wall // self._cell)
        cells[:first] = cells[:, :first] = True
        cells[max(status.height - status.wall, 0) // self._cell :] = True
        cells[:, max(status.width - status.wall, 0) // self._cell :] = True
        for left, top, right, bottom in status.obstacles:
            rows = slice(max(top, 0) // self._cell, -(-bottom // self._cell))
            cells[rows, max(left, 0) // self._cell : -(-right // self._cell)] = True

    def _mark(self, line: Line) -> None:
        (born, first), size = self._marked.get(line.seat, (line.born, 0)), self._cell * FINE
        if born != line.born:
            self._seats &= ~np.uint32(1 << line.seat)
            first = 0
        self._marked[line.seat] = line.born, len(line.xs)
        if first == len(line.xs):
            return
        radii = np.array(line.widths[first:], np.int64)[:, None] * (FINE // 2)
        span = np.arange(2 * int(radii.max()) // size + 2)

        def near(centres: NDArray[np.int64], count: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
            """Return the cells round each disc on one axis, and their squared distances from its centre."""
            cells = np.clip((centres - radii) // size + span, 0, count - 1)
            return cells, np.maximum(np.abs(cells * size + size // 2 - centres) - size // 2, 0) ** 2

        rows, down = near(np.array(line.ys[first:], np.int64)[:, None], self._seats.shape[0])
        columns, across = near(np.array(line.xs[first:], np.int64)[:, None], self._seats.shape[1])
        disc, row, column = np.nonzero(down[:, :, None] + across[:, None, :] < radii[:, :, None] ** 2)
        self._seats[rows[disc, row], columns[disc, column]] |= np.uint32(1 << line.seat)
