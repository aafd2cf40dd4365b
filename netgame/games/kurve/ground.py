"""The open ground, on a coarse map whose sets of tiles are the bits of an integer.

A hall is ground with room for a full circle. A curve can live in one for as long as it spirals inwards.
"""

from collections.abc import Generator, Sequence

import numpy as np
from numpy.typing import NDArray

from netgame.games.arena.bots.distances import TILE, to_bits
from netgame.games.arena.view import Arena
from netgame.games.kurve.arcs import Places
from netgame.games.kurve.clearance import UNIT, Clearance

_STEPS = 40
_ROOMY = 13
"""Units from the nearest line at which ground is worth having: a curve cannot live in cracks."""


class Ground:
    def __init__(self, arena: Arena, wall: float) -> None:
        status = arena.status
        room = arena.memo(Clearance).cells[::TILE, : status.width : TILE]
        self.rows, self.row = room.shape[0], room.shape[1] + 1
        """How many rows there are, and the tiles in each, of which the last is shut."""
        self.closing = wall > 0
        first = int(wall + TILE) // TILE
        rows, columns = (max(int(side - wall - 4) // TILE + 1, 0) for side in (status.height, status.width))
        inside = np.zeros((self.rows, self.row), np.uint8)
        inside[first:rows, first:columns] = room[first:rows, first:columns]
        self.size, self.all = inside.size, (1 << inside.size) - 1
        self.free, self.roomy = to_bits(inside > 4 * UNIT), to_bits(inside > _ROOMY * UNIT)
        self.cost = 1 + self.size / 3500
        """Of one step of a flood."""

    def tiles(self, places: Places) -> NDArray[np.int32]:
        at = (places.view(np.float32) * np.float32(1 / TILE) + np.float32(0.5)).astype(np.int32)
        tiles: NDArray[np.int32] = at[1::2] * self.row + at[::2]
        return tiles

    def bits(self, places: Sequence[complex] | Places) -> int:
        marked = np.zeros(self.size, np.bool_)
        marked.put(self.tiles(np.array(places, np.complex64)), True, mode="clip")
        return to_bits(marked)

    def count(self, *sets: int) -> NDArray[np.float32]:
        """Count for each tile how many of those sets it is in."""
        packed = np.frombuffer(b"".join(bits.to_bytes(self.size // 8 + 1, "little") for bits in sets), np.uint8)
        counts: NDArray[np.uint8] = np.unpackbits(packed, bitorder="little").reshape(len(sets), -1).sum(0, np.uint8)
        return counts.astype(np.float32)

    def grow(self, tiles: int, within: int, steps: int) -> int:
        """Grow a set of tiles. Every other step also goes diagonally, which makes the front nearly round."""
        row = self.row
        for step in range(steps):
            across = tiles | (tiles << 1 | tiles >> 1) & within
            source = tiles if step & 1 else across
            grown = across | (source << row | source >> row) & within
            if grown == tiles:
                break
            tiles = grown
        return tiles

    def shrink(self, tiles: int, steps: int) -> int:
        return self.all ^ self.grow(self.all ^ tiles, self.all, steps)

    def distances(self, tiles: int, most: int) -> NDArray[np.float32]:
        """Return for each tile the units from those tiles round the lines, up to about `most`."""
        beyond = []
        for _ in range(most // (2 * TILE)):
            beyond.append(self.all ^ tiles)
            tiles = self.grow(tiles, self.free, 2)
        return self.count(*beyond) * np.float32(2 * TILE)

    def halls(self) -> Generator[float, None, list[int]]:
        halls, middles = [], self.shrink(self.roomy, 3)
        while middles:
            middle = self.grow(middles & -middles, middles, self.size)
            middles ^= middle
            halls.append(self.grow(middle, self.free, 4))
            yield 10 + 2 * halls[-1].bit_count() ** 0.5 * self.cost
        return halls

    def left_open(self, way: Places, *heads: int) -> Generator[float, None, list[int]]:
        """Return the open ground beside each set of tiles once a line is drawn along `way`. It ends at any narrows."""
        undrawn = ~self.bits(way)
        wide = self.shrink(self.roomy & undrawn, 1)
        yield 30 + len(heads) * _STEPS * self.cost
        return [self.grow(self.grow(tiles & undrawn, self.free & undrawn, 3) & wide, wide, _STEPS) for tiles in heads]
