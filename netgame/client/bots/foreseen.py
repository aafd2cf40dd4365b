"""An arena some ticks after its snapshot, with the discs that the heads will have laid by then."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from netgame.games.arena.collision import Grid
from netgame.games.arena.line import Line
from netgame.games.arena.occupancy import Occupancy
from netgame.games.arena.view import Arena


class Foreseen(Arena):
    """A snapshot's arena with every line drawn on to a later tick.

    Without these discs a bot would see open ground right behind every head. It holds until the next snapshot.
    """

    def __init__(self, known: Arena, tick: int, tips: Sequence[Line]) -> None:
        """`tips` are the heads at that tick, each with only the discs that it has laid since the snapshot."""
        vars(self).update(vars(known.moved_on(tick, ())), _memos={})
        self._known, self._tips = known, [tip for tip in tips if tip.seat not in self._ends]
        for tip in self._tips:
            old = known.lines[tip.seat]
            line = self.lines[tip.seat] = tip.pen()
            line.xs, line.ys, line.widths = old.xs + tip.xs, old.ys + tip.ys, old.widths + tip.widths

    def filed(self) -> Grid:
        if Grid not in self._memos:
            self._memos[Grid] = self._known.filed().copy()
        return super().filed()

    def grid(self, cell: int = 10, seat: int | None = None) -> NDArray[np.bool_]:
        cells = self._known.grid(cell, seat)
        return cells | Occupancy(cell, self.status).lines([tip for tip in self._tips if seat in (None, tip.seat)])
