"""From which tiles and headings a curve could go on for ever, and so which lead into dead ends.

Lines only grow, so one map for all bots is worn down a little at a time: a tile stays open in one of eight
headings while some short move from it ends on an open one. Each map is held in the bits of an integer.
"""

import cmath
import math
from functools import cache, reduce
from operator import and_

import numpy as np
from numpy.typing import NDArray

from netgame.games.arena.bots.distances import TILE, Distances, to_bits
from netgame.games.arena.view import Arena

HEADINGS = 8
_MOVE = 66
"""Units, in which a move turns by one heading: twice as wide as a head can, so that a mere pocket is not open."""
_PARTS = 6
_PAD = 7
"""Shut tiles after each row, so that no move runs over the edge."""
_WEAR_TICKS = 4
_REDRAW_TICKS = 12
_REOPEN_TICKS = 48
"""Where lines fade as their players come back, the map is begun afresh that often."""


@cache
def _moves(row: int) -> list[tuple[int, int, list[int]]]:
    """List each move's heading before and after, and the tiles that it passes, counted from its first."""
    moves = []
    for heading in range(HEADINGS):
        for side in (-1, 0, 1):
            place, tiles = 0j, []
            for part in range(_PARTS):
                angle = (heading + side * (part + 0.5) / _PARTS) * math.tau / HEADINGS
                place += cmath.rect(_MOVE / TILE / _PARTS, angle)
                tiles.append(round(place.imag) * row + round(place.real))
            moves.append((heading, (heading + side) % HEADINGS, tiles))
    return moves


def _pull(bits: int, offset: int) -> int:
    return bits >> offset if offset > 0 else bits << -offset


class Outlook:
    def __init__(self) -> None:
        self._open: list[int] = []
        self._moves: list[tuple[int, int, int, int]] = []
        self._wear_at = self._redraw_at = self._reopen_at = self._row = self._bytes = 0
        self._flags: NDArray[np.uint8] = np.zeros(1, np.uint8)

    def update(self, arena: Arena) -> None:
        if arena.tick < self._wear_at:
            return
        self._wear_at = arena.tick + _WEAR_TICKS
        if arena.tick >= self._redraw_at:
            self._redraw_at = arena.tick + _REDRAW_TICKS
            self._redraw(arena)
            return
        for _ in range(3):
            reached = [0] * HEADINGS
            for heading, after, offset, clear in self._moves:
                reached[heading] |= _pull(self._open[after], offset) & clear
            if reached == self._open:
                break
            self._open = reached
        packed = b"".join(bits.to_bytes(self._bytes, "little") for bits in self._open)
        self._flags = np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little")

    def _redraw(self, arena: Arena) -> None:
        clear = arena.memo(Distances).clear_tiles()
        left, top, right, bottom = (edge // TILE for edge in arena.bounds)
        padded = np.zeros((clear.shape[0], clear.shape[1] + _PAD), np.bool_)
        inside = slice(top + 1, max(bottom, 0)), slice(left + 1, max(right, 0))
        padded[inside] = clear[inside]
        free, self._row, self._bytes = to_bits(padded), padded.shape[1], padded.size // 8 + 1
        pulled = {tile: _pull(free, tile) for tile in {tile for *_, tiles in _moves(self._row) for tile in tiles}}
        if not self._open or (arena.status.limit and arena.tick >= self._reopen_at):
            self._open, self._reopen_at = [free] * HEADINGS, arena.tick + _REOPEN_TICKS
        self._moves = [
            (heading, after, tiles[-1], reduce(and_, map(pulled.__getitem__, tiles), free))
            for heading, after, tiles in _moves(self._row)
        ]

    def is_open(self, places: NDArray[np.complex128], headings: NDArray[np.float64]) -> NDArray[np.uint8]:
        """1 or 0 for each place in units, with its heading in radians."""
        tiles = places * (1 / TILE) + (0.5 + 0.5j)
        turns = (headings * (HEADINGS / math.tau) + (4 * HEADINGS + 0.5)).astype(np.int32) % HEADINGS
        index = turns * (self._bytes * 8) + tiles.imag.astype(np.int32) * self._row + tiles.real.astype(np.int32)
        flags: NDArray[np.uint8] = self._flags.take(index, mode="clip")
        return flags
