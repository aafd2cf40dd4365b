"""How much of the arena a head reaches before its rivals do, on a coarse map held in the bits of an integer."""

import math
from collections.abc import Iterable

import numpy as np

from netgame.games.arena.bots.distances import TILE, Distances, to_bits
from netgame.games.arena.view import Arena

_SIZE = 47
"""Tiles a side, around the head. One more in each row stays empty, so that no flood runs over the edge."""
_ROW = _SIZE + 1
_ALL = (1 << _SIZE * _ROW) - 1
_STEPS = 32
_PRIZE, _PATIENCE = 400, 0.88
"""How many tiles a prize tile is worth, and the share of that which is left for each step of the way there."""
_WALL_LEAD = 40
"""Units: land that closing walls are about to take is worth nothing."""


def _spread(tiles: int) -> int:
    return tiles << 1 | tiles >> 1 | tiles << _ROW | tiles >> _ROW


class Territory:
    def __init__(self, arena: Arena, centre: complex, rivals: Iterable[complex], head_start: int) -> None:
        """`head_start` is how many tiles the rivals have moved when our flood begins."""
        left, top, right, bottom = arena.bounds
        inset = TILE // 2 + min(arena.status.wall * 4, _WALL_LEAD)
        self._left, columns = self._span(centre.real, left + inset, right - inset)
        self._top, rows = self._span(centre.imag, top + inset, bottom - inset)
        window = arena.memo(Distances).clear_tiles(self._top, self._left, _SIZE)[:rows, :columns]
        clear = np.zeros((_SIZE, _ROW), np.bool_)
        clear[: window.shape[0], : window.shape[1]] = window
        free = to_bits(clear)
        theirs = self._bits(rivals) & free
        self._unclaimed = []
        for _ in range(head_start + _STEPS):
            if theirs:
                free ^= theirs
                theirs = _spread(theirs) & free
            self._unclaimed.append(free)
        del self._unclaimed[:head_start]

    @staticmethod
    def _span(centre: float, low: int, high: int) -> tuple[int, int]:
        first, last = -(-low // TILE), high // TILE
        first = max(first, min(int(centre) // TILE - _SIZE // 2, last + 1 - _SIZE))
        return first, max(min(last + 1 - first, _SIZE), 0)

    def _bits(self, places: Iterable[complex]) -> int:
        bits = 0
        for place in places:
            column, row = round(place.real / TILE) - self._left, round(place.imag / TILE) - self._top
            if 0 <= column < _SIZE and 0 <= row < _SIZE:
                bits |= 1 << (row * _ROW + column)
        return bits

    def circles(self, centres: Iterable[complex], radius: float) -> int:
        """Return the tiles that are within that many units of one of these places."""
        bits = 0
        for centre in centres:
            x, y, reach = centre.real / TILE - self._left, centre.imag / TILE - self._top, radius / TILE
            for row in range(max(math.ceil(y - reach), 0), min(math.floor(y + reach) + 1, _SIZE)):
                half = math.sqrt(max(reach * reach - (row - y) ** 2, 0))
                first, last = max(math.ceil(x - half), 0), min(math.floor(x + half) + 1, _SIZE)
                bits |= ((1 << max(last - first, 0)) - 1) << (row * _ROW + first)
        return bits

    def share(self, way: Iterable[complex], places: Iterable[complex], prizes: int = 0) -> float:
        """Return the tiles that are ours from these places, once we have drawn a line along the way there.

        With `prizes`, it is mostly those tiles that count, and each the more the sooner we reach it.
        """
        drawn = self._bits(way)
        ours, undrawn = self._bits(places) & self._unclaimed[0], drawn ^ _ALL
        won, weight = float(((ours | drawn) & prizes).bit_count()), 1.0
        for free in self._unclaimed:
            grown = _spread(ours) & free & undrawn | ours
            if grown == ours:
                break
            if prizes:
                weight *= _PATIENCE
                won += ((grown ^ ours) & prizes).bit_count() * weight
            ours = grown
        return ours.bit_count() + _PRIZE * won
