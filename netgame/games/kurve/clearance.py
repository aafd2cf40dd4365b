"""How far each unit square is from the nearest line or edge: fine enough to run two units beside a line."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from netgame.games.arena.bots.distances import keep_off
from netgame.games.arena.line import FINE, TURN_RADIUS, Line
from netgame.games.arena.view import Arena
from netgame.games.kurve.arcs import Places

Rooms = NDArray[np.uint8]

UNIT = 4
"""A cell holds quarter units."""
HALO = 15
"""Units beyond which all is equally free."""
_STAMPS = 120
"""A tick, so that the lines of a long round are caught up with over many."""


@cache
def _stamp(width: int) -> Rooms:
    offsets = np.arange(-(width // 2 + HALO), width // 2 + HALO + 1)
    stamp: Rooms = np.round(np.clip(np.hypot(offsets, offsets[:, None]) - width / 2, 0, HALO) * UNIT).astype(np.uint8)
    return stamp


def _from_edges(side: int, count: int) -> Rooms:
    room: Rooms = (np.clip(side / 2 - np.abs(np.arange(count) + 0.5 - side / 2), 0, HALO) * UNIT).astype(np.uint8)
    return room


class Clearance:
    """One for all the bots that read an arena."""

    def __init__(self) -> None:
        self.cells: Rooms = np.zeros((0, 0), np.uint8)
        """Each row ends in a shut strip, which catches the points beyond either side."""
        self._stamped: dict[int, int] = {}
        self._tick, self._stamps = -1, 0

    def update(self, arena: Arena) -> bool:
        """Returns whether it has caught up."""
        if arena.tick != self._tick:
            self._tick, self._stamps, status = arena.tick, _STAMPS, arena.status
            if not self.cells.size:
                across = _from_edges(status.width, status.width + 2 * TURN_RADIUS)
                self.cells = np.minimum(np.tile(across, (status.height, 1)), _from_edges(*[status.height] * 2)[:, None])
                keep_off(self.cells, status.obstacles, 1, UNIT)
            dead = {crash.seat for crash in status.crashes}
            for seat, line in arena.lines.items():
                self._lay(line, 0 if seat in dead else (line.width + 2) * FINE)
        return self._stamps > 0

    def at(self, places: Places) -> Rooms:
        xys = places.view(np.float32).astype(np.int32)
        rooms: Rooms = self.cells.take(xys[..., 1::2] * self.cells.shape[1] + xys[..., ::2], mode="clip")
        return rooms

    def _lay(self, line: Line, neck: int) -> None:
        """Leaves out the neck, which would frighten its own head."""
        index = self._stamped.get(line.seat, 0)
        while self._stamps and index < len(line.xs):
            x, y = line.xs[index], line.ys[index]
            if (x - line.x) ** 2 + (y - line.y) ** 2 < neck * neck:
                break
            stamp = _stamp(line.widths[index])
            size = len(stamp)
            left, top = x // FINE - size // 2, y // FINE - size // 2
            patch = self.cells[max(top, 0) : max(top + size, 0), max(left, 0) : max(left + size, 0)]
            if patch.shape != stamp.shape:
                stamp = stamp[max(-top, 0) :, max(-left, 0) :][: patch.shape[0], : patch.shape[1]]
            np.minimum(patch, stamp, out=patch)
            self._stamps -= 1
            index += 1
        self._stamped[line.seat] = index
