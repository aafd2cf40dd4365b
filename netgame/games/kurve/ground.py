"""The arena's halls, and where rivals can get to, on a coarse map held in the bits of an integer.

A hall is ground with room for a full circle. A curve can live in one for as long as it spirals inwards.
"""

from collections.abc import Generator, Iterable
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from netgame.games.arena.bots.distances import CELL, TILE, UNIT, Distances, to_bits
from netgame.games.arena.view import Arena

_STEPS = 40
_ROOMY = 13
"""Units from the nearest line at which ground is worth having: a curve cannot live in cracks."""
_SHARED = 3
"""A hall with a rival in it counts as this many times smaller, so the bot fences off one of its own."""


class Ground:
    def __init__(self, arena: Arena, wall: float) -> None:
        room = arena.memo(Distances).cells[:: TILE // CELL, :: TILE // CELL]
        first, self._row = int(wall + TILE) // TILE, room.shape[1] + 1
        rows, columns = (max(int(side - wall - 4) // TILE + 1, 0) for side in (arena.status.height, arena.status.width))
        inside = np.zeros((room.shape[0], self._row), np.uint16)
        inside[first:rows, first:columns] = room[first:rows, first:columns]
        self._size, self._all = inside.size, (1 << inside.size) - 1
        self._free, self._roomy = to_bits(inside > 4 * UNIT), to_bits(inside > _ROOMY * UNIT)
        self._cost = 1 + self._size / 3500
        """Of one step of a flood."""
        self._reached: list[int] = []

    def tiles(self, places: NDArray[np.complex64]) -> NDArray[np.int32]:
        at = (places.view(np.float32) * np.float32(1 / TILE) + np.float32(0.5)).astype(np.int32)
        tiles: NDArray[np.int32] = at[1::2] * self._row + at[::2]
        return tiles

    def _bits(self, places: Iterable[complex] | NDArray[np.complex64]) -> int:
        marked = np.zeros(self._size, np.bool_)
        marked.put(self.tiles(np.array(places, np.complex64)), True, mode="clip")
        return to_bits(marked)

    def _flags(self, bits: int) -> NDArray[np.uint8]:
        return np.unpackbits(np.frombuffer(bits.to_bytes(self._size // 8 + 1, "little"), np.uint8), bitorder="little")

    def _grow(self, tiles: int, within: int, steps: int) -> int:
        """Every other step also goes diagonally, which makes the front nearly round."""
        row = self._row
        for step in range(steps):
            across = tiles | (tiles << 1 | tiles >> 1) & within
            source = tiles if step & 1 else across
            grown = across | (source << row | source >> row) & within
            if grown == tiles:
                break
            tiles = grown
        return tiles

    def _shrink(self, tiles: int, steps: int) -> int:
        return self._all ^ self._grow(self._all ^ tiles, self._all, steps)

    def halls(self, rivals: list[complex]) -> Generator[float, None, tuple[NDArray[np.float32], NDArray[np.uint8]]]:
        """By tile: the size of the hall that it is in, and how far it is from the nearest line, from 0 to 5."""
        inner = [self._shrink(self._roomy, steps) for steps in (0, 1, 2, 3, 5)]
        depths = reduce(np.add, map(self._flags, inner))
        sizes, theirs = np.zeros(len(depths), np.float32), self._grow(self._bits(rivals), self._all, 2)
        yield 100
        middles = inner[3]
        while middles:
            middle = self._grow(middles & -middles, middles, self._size)
            middles ^= middle
            hall = self._grow(middle, self._free, 4)
            size = hall.bit_count() / (_SHARED if hall & theirs else 1)
            np.maximum(sizes, self._flags(hall) * np.float32(size), out=sizes)
            yield 30 + 2 * size**0.5 * self._cost
        return sizes, depths

    def left_open(self, way: NDArray[np.complex64], place: complex) -> Generator[float, None, int]:
        """The size of the open ground beside that place once a line is drawn along `way`. It ends at any narrows."""
        undrawn = ~self._bits(way)
        wide = self._shrink(self._roomy & undrawn, 1)
        beside = self._grow(self._bits([place]), self._free & undrawn, 3) & wide
        yield 50 + _STEPS * self._cost
        return self._grow(beside, wide, _STEPS).bit_count()

    def spread_rivals(self, places: list[complex]) -> Generator[float, None, None]:
        tiles = self._bits(places)
        for _ in range(_STEPS // 2):
            self._reached.append(tiles := self._grow(tiles, self._free, 2))
        yield 20 + _STEPS * self._cost

    def within_reach(self, units: float) -> NDArray[np.uint8]:
        """By tile, whether one of those rivals can be there after travelling that far round the lines."""
        return self._flags(self._reached[min(int(units / (2 * TILE)), len(self._reached) - 1)])
