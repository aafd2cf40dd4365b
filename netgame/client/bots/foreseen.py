"""An arena some ticks after its snapshot, with the discs that the heads will have laid by then."""

from collections.abc import Container, Sequence

import numpy as np
from numpy.typing import NDArray

from netgame.games.arena.collision import Grid
from netgame.games.arena.line import Line
from netgame.games.arena.occupancy import Occupancy
from netgame.games.arena.view import Arena


class _Overlay(Grid):
    """Files only the discs that its base lacks, so that a guess never gets into the base."""

    def __init__(self, base: Grid) -> None:
        super().__init__()
        self._base, self._filed = base, dict(base._filed)

    def hit(self, line: Line, x: int, y: int, own: int, gone: Container[int]) -> int | None:
        seat = self._base.hit(line, x, y, own, gone)
        return super().hit(line, x, y, own, gone) if seat is None else seat


class Foreseen(Arena):
    """Without these discs a bot would see open ground right behind every head. It holds until the next snapshot."""

    def __init__(self, known: Arena, tick: int, tips: Sequence[Line]) -> None:
        """`tips` are the heads at that tick, each with only the discs that it has laid since the snapshot."""
        vars(self).update(vars(known.moved_on(tick, ())), _memos={})
        self._known, self._tips = known, tips
        self._overlay: Grid | None = None
        for tip in tips:
            old = known.lines[tip.seat]
            line = self.lines[tip.seat] = tip.pen()
            line.xs, line.ys, line.widths = old.xs + tip.xs, old.ys + tip.ys, old.widths + tip.widths

    def filed(self) -> Grid:
        if self._overlay is None:
            self._overlay = _Overlay(self._known.filed())
            for line in self.lines.values():
                self._overlay.file(line)
        return self._overlay

    def grid(self, cell: int = 10, seat: int | None = None) -> NDArray[np.bool_]:
        cells = self._known.grid(cell, seat)
        return cells | Occupancy(cell, self.status).lines([tip for tip in self._tips if seat in (None, tip.seat)])
