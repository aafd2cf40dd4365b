"""Stamps the discs of many lines in one go."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from netgame.client.window.draw import stamps
from netgame.client.window.draw.stamps import SUB
from netgame.client.window.draw.theme import Colour
from netgame.games.arena.line import FINE, MAX_WIDTH, Line

_OFFSETS, _WIDTHS = SUB * SUB, MAX_WIDTH + 1
_CELL, _CELLS = 15, 512
"""Bits of a fine place within a cell of 8 units, and the cells along the largest arena."""
_STRETCH = 24
"""Discs."""

Piece = tuple[Line, int]
"""A line, and the index of the first of its discs to draw. There is at least one."""
_Numbers = NDArray[np.int64]


class _Discs(NamedTuple):
    places: NDArray[np.intc]
    """A row of x and a row of y."""
    widths: NDArray[np.uint8]
    seats: _Numbers


def _gather(pieces: Sequence[Piece]) -> _Discs:
    axes = b"".join([line.xs[start:] for line, start in pieces] + [line.ys[start:] for line, start in pieces])
    widths = [line.widths[start:] for line, start in pieces]
    seats = np.array([line.seat for line, _ in pieces]).repeat(list(map(len, widths)))
    return _Discs(np.frombuffer(axes, np.intc).reshape(2, -1), np.frombuffer(b"".join(widths), np.uint8), seats)


def _bounds(corners: _Numbers, ends: _Numbers, firsts: _Numbers) -> list[pygame.Rect]:
    """Return the pixels that each run of stamps covers. `firsts` has the index at which each run begins."""
    low, high = np.minimum.reduceat(corners, firsts, 1), np.maximum.reduceat(ends, firsts, 1)
    return list(map(pygame.Rect, *low.tolist(), *(high - low).tolist()))


class Brush(dict[int, pygame.Surface]):
    """Stamps discs on a field of that width in pixels and in units. It maps each seat, width and offset to a stamp."""

    def __init__(self, pixels: int, units: int, colours: Mapping[int, Colour]) -> None:
        self._pixels, self._units, self._colours = pixels, units, colours
        self._reach = np.array([stamps.reach(width * pixels / units) for width in range(_WIDTHS)])

    def __missing__(self, key: int) -> pygame.Surface:
        seat, width = divmod(key // _OFFSETS, _WIDTHS)
        pictures = stamps.stamps(width * self._pixels / self._units, self._colours[seat])
        self.update(enumerate(pictures, key - key % _OFFSETS))
        return self[key]

    def stamp(self, to: pygame.Surface, pieces: Sequence[Piece]) -> list[pygame.Rect]:
        """Returns what each piece covers."""
        if not pieces:
            return []
        keys, corners, ends = self._place(_gather(pieces))
        stamps.lighten(to, map(self.__getitem__, keys.tolist()), corners)
        firsts = [0, *accumulate([len(line.xs) - start for line, start in pieces[:-1]])]
        return _bounds(corners, ends, np.array(firsts))

    def restamp(self, to: pygame.Surface, lines: Sequence[Line], parts: Sequence[pygame.Rect]) -> None:
        """Stamp again those discs of whole lines that may touch these parts. Stamping a disc twice changes nothing."""
        if not (pieces := [(line, 0) for line in lines if line.xs]):
            return
        places, widths, seats = _gather(pieces)
        margin, cells = 2 * int(self._reach[widths.max()]) + 2, self._units * FINE / (self._pixels << _CELL)
        wanted = np.zeros((_CELLS, _CELLS), np.bool_)
        for part in parts:
            area = part.inflate(margin, margin)
            left, top, right, bottom = (max(int(edge * cells), 0) for edge in (*area.topleft, *area.bottomright))
            wanted[left : right + 1, top : bottom + 1] = True
        columns, rows = np.maximum(places >> _CELL, 0)
        near = np.flatnonzero(wanted.take(columns * _CELLS + rows, mode="clip"))
        if near.size:
            keys, corners, _ = self._place(_Discs(places[:, near], widths[near], seats[near]))
            stamps.lighten(to, map(self.__getitem__, keys.tolist()), corners)

    def cover(self, line: Line) -> list[pygame.Rect]:
        """Return the pixels that a line has been stamped on, in stretches, since most of its bounding box is not."""
        _, corners, ends = self._place(_gather([(line, 0)]))
        return _bounds(corners, ends, np.arange(0, len(line.xs), _STRETCH))

    def _place(self, discs: _Discs) -> tuple[_Numbers, _Numbers, _Numbers]:
        """Return each disc's stamp, and the x and y of that stamp's top left and bottom right."""
        pixels, offsets = np.divmod(discs.places.astype(np.int64) * (self._pixels * SUB) // (self._units * FINE), SUB)
        sheets, reach = discs.seats * _WIDTHS + discs.widths, self._reach.take(discs.widths)
        return (sheets * SUB + offsets[0]) * SUB + offsets[1], pixels - reach, pixels + reach
