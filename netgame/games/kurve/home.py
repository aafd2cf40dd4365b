"""The ground that the hard bot means to have to itself: the part of one hall that lies in a square.

A head that follows the edges of all the open ground takes so long to come round that its rivals have cut it up by then.
A square that is fenced off in one short lap is enough for a spiral of over a minute.
"""

import math
from collections.abc import Generator, Sequence
from functools import lru_cache
from typing import NamedTuple

from netgame.games.arena.bots.distances import TILE
from netgame.games.kurve.ground import Ground

_SIDE, _APART = 37, 5
"""Tiles: a square's side, and about how far it is to the next."""
_SQUARES, _HALLS, _SMALLEST = 28, 4, 30
"""It weighs that many of the nearest squares with that many of the largest halls, and no home of fewer tiles."""

# What a home is worth, where 1 is that it is e times as large.
_UNFENCED = 0.004
"""For each tile of fence that is yet to be drawn."""
_JOURNEY = 0.0012
"""For each unit of the way there."""
_PRIVATE, _FAR = 0.6, 350
"""That no rival is in its hall, or within that many units of its middle."""
_SAME, _ENTERED = 0.12, 0.1
"""That it is the home that we had, and that we are in its hall."""


class Square(NamedTuple):
    tiles: int
    around: int
    middle: complex

    def distance(self, place: complex) -> float:
        offset, half = place - self.middle, _SIDE * TILE / 2
        return math.hypot(max(abs(offset.real) - half, 0), max(abs(offset.imag) - half, 0))


class Home(NamedTuple):
    tiles: int
    square: int


def _spaced(tiles: int) -> list[int]:
    spare = max(tiles - 1 - _SIDE, 0)
    count = max(round(spare / _APART), 1)
    return sorted({1 + spare * number // count for number in range(count + 1)})


@lru_cache(8)
def _squares(rows: int, row: int) -> list[Square]:
    corner, wider = (sum((1 << min(side, row - 1)) - 1 << y * row for y in range(side)) for side in (_SIDE, _SIDE + 2))
    squares = []
    for top in _spaced(rows):
        for left in _spaced(row - 1):
            tiles, middle = corner << top * row + left, complex(left + _SIDE / 2, top + _SIDE / 2) * TILE
            squares.append(Square(tiles, wider << (top - 1) * row + left - 1 & ~tiles, middle))
    return squares


def choose_home(
    ground: Ground, halls: Sequence[int], place: complex, rivals: Sequence[complex], last: int
) -> Generator[float, None, Home]:
    """Choose the ground to stay in.

    `last` is the tiles of the home that we had. With no hall left, all the ground is home.
    """
    # Closing walls spare the middle longest.
    around, count = (complex(ground.row, ground.rows) * TILE / 2, 1) if ground.closing else (place, _SQUARES)
    squares = sorted(_squares(ground.rows, ground.row), key=lambda square: abs(square.middle - around))[:count]
    ours, theirs = ground.grow(ground.bits([place]), ground.free, 2), ground.grow(ground.bits(rivals), ground.all, 2)
    best, home = -math.inf, Home(ground.all, ground.all)
    for hall in sorted(halls, key=int.bit_count)[-_HALLS:]:
        near = rivals[:3] if hall & theirs else ()
        for square in squares:
            if (size := (tiles := hall & square.tiles).bit_count()) < _SMALLEST:
                continue
            worth = math.log(size) - _UNFENCED * (hall & square.around).bit_count() - _JOURNEY * square.distance(place)
            worth += _PRIVATE * min([_FAR, *(abs(rival - square.middle) for rival in near)]) / _FAR
            worth += _SAME * (tiles & last).bit_count() / size + _ENTERED * bool(hall & ours)
            if worth > best:
                best, home = worth, Home(tiles, square.tiles & ground.all)
        yield 2 * len(squares) * ground.cost
    return home
