"""How far each place is from the nearest line: one map for all the bots that read an arena."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from netgame.games.arena.corners import SEATS
from netgame.games.arena.line import FINE, Line
from netgame.games.arena.status import Box
from netgame.games.arena.view import Arena

CELL = 3
"""Units."""
UNIT = 4 * SEATS
"""A cell holds quarter units of distance, and below them the seat whose line is nearest."""
HALO = 15
"""Units from a line's edge beyond which all is equally free."""
_STRIDE = 4
TILE = _STRIDE * CELL
"""Units, on the coarse maps."""
_FREE = HALO * UNIT
_STAMPS = 64
"""Per update, so that a bot that arrives late in a round catches up over several ticks."""


@cache
def _stamp(seat: int, width: int) -> NDArray[np.uint16]:
    reach = (width // 2 + HALO) // CELL
    offsets = np.arange(-reach, reach + 1) * CELL
    edge = np.maximum(np.hypot(offsets, offsets[:, None]) - width / 2, 0)
    stamp: NDArray[np.uint16] = np.minimum(np.round(edge * 4) * SEATS + seat, _FREE).astype(np.uint16)
    return stamp


def to_bits(tiles: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(tiles, bitorder="little").tobytes(), "little")


def keep_off(cells: NDArray[Any], obstacles: Iterable[Box], cell: int, unit: int) -> None:
    """Lower a map of distances round each obstacle. Its cells are `cell` units wide, and count `unit` to a unit."""
    for left, top, right, bottom in obstacles:
        first_row, first_column = max((top - HALO) // cell, 0), max((left - HALO) // cell, 0)
        patch = cells[first_row : (bottom + HALO) // cell + 1, first_column : (right + HALO) // cell + 1]
        ys = (np.arange(patch.shape[0]) + first_row + 0.5)[:, None] * cell
        xs = (np.arange(patch.shape[1]) + first_column + 0.5) * cell
        away = np.hypot(xs - np.clip(xs, left, right), ys - np.clip(ys, top, bottom))
        np.minimum(patch, (np.minimum(away, HALO) * unit).astype(cells.dtype), out=patch)


class Distances:
    def __init__(self) -> None:
        self.cells: NDArray[np.uint16] = np.zeros((0, 0), np.uint16)
        self._bare = self.cells
        """The same with only the obstacles."""
        self._stamped: dict[int, int] = {}
        self._lines: dict[int, Line] = {}
        """Those that are on the map, by seat."""
        self._tick = -1

    def update(self, arena: Arena) -> None:
        if arena.tick == self._tick:
            return
        self._tick, status = arena.tick, arena.status
        if not self.cells.size:
            self._bare = np.full((status.height // CELL + 1, status.width // CELL + 1), _FREE, np.uint16)
            keep_off(self._bare, status.obstacles, CELL, UNIT)
            self.cells = self._bare.copy()
        faded = status.faded(arena.tick) if status.fade else ()
        if gone := [seat for seat, line in self._lines.items() if seat in faded or line.born != arena.lines[seat].born]:
            self._erase(min(gone))
            if not status.limit:
                return
        dead, stamps = {crash.seat for crash in status.crashes}, max(_STAMPS, 4 * len(arena.lines) * bool(status.limit))
        for seat, line in arena.lines.items():
            if self._stamped.get(seat, 0) < len(line.xs) and seat not in faded and seat not in gone:
                self._lines[seat] = line
                stamps = self._lay(line, 0 if seat in dead else (line.width + 2) * FINE, stamps)

    def clear_tiles(self, top: int = 0, left: int = 0, size: int = 1000) -> NDArray[np.bool_]:
        """A square of the coarse map. A line shuts enough tiles that no step from one to the next crosses it."""
        return self.cells[::_STRIDE, ::_STRIDE][top : top + size, left : left + size] > 4 * UNIT

    def _lay(self, line: Line, neck: int, stamps: int) -> int:
        """Leaves out the neck, which would frighten its own head. Returns the stamps that are left."""
        xs, ys, index = line.xs, line.ys, self._stamped.get(line.seat, 0)
        rows, columns = self.cells.shape
        while stamps and index < len(xs):
            x, y = xs[index], ys[index]
            if (x - line.x) ** 2 + (y - line.y) ** 2 < neck * neck:
                break
            stamp = _stamp(line.seat, line.widths[index])
            size = len(stamp)
            left, top = x // (CELL * FINE) - size // 2, y // (CELL * FINE) - size // 2
            if not (0 <= left <= columns - size and 0 <= top <= rows - size):
                stamp = stamp[max(-top, 0) : max(rows - top, 0), max(-left, 0) : max(columns - left, 0)]
                left, top = max(left, 0), max(top, 0)
            patch = self.cells[top : top + stamp.shape[0], left : left + stamp.shape[1]]
            np.minimum(patch, stamp, out=patch)
            stamps -= 1
            index += 2  # Discs are at most half a width apart, so every other one leaves no hole.
        self._stamped[line.seat] = index
        return stamps

    def _erase(self, seat: int) -> None:
        line = self._lines.pop(seat)
        del self._stamped[seat]
        xs, ys = np.array(line.xs) // (CELL * FINE), np.array(line.ys) // (CELL * FINE)
        reach = len(_stamp(seat, max(line.widths))) // 2 + 1
        box = np.s_[max(ys.min() - reach, 0) : ys.max() + reach, max(xs.min() - reach, 0) : xs.max() + reach]
        np.copyto(self.cells[box], self._bare[box], where=self.cells[box] & (SEATS - 1) == seat)
