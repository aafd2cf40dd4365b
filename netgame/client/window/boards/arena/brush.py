"""Stamps the discs of many lines in one go."""

from collections.abc import Mapping, Sequence
from itertools import accumulate

import numpy as np
import pygame
from numpy.typing import NDArray

from netgame.client.window.draw import stamps
from netgame.client.window.draw.stamps import SUB
from netgame.client.window.draw.theme import Colour
from netgame.games.arena.line import FINE, MAX_WIDTH, Line

_OFFSETS, _WIDTHS = SUB * SUB, MAX_WIDTH + 1

Piece = tuple[Line, int]
"""A line, and the index of the first of its discs to draw. There is at least one."""
_Numbers = NDArray[np.int64]


class Brush(dict[int, pygame.Surface]):
    """For a field of that width in pixels and in units. As a dict it has a stamp for each seat, width and offset."""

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
        counts = [len(line.xs) - start for line, start in pieces]
        keys, corners, ends = self._place(pieces, counts)
        stamps.lighten(to, map(self.__getitem__, keys.tolist()), corners)
        firsts = np.array([0, *accumulate(counts[:-1])])
        low, high = np.minimum.reduceat(corners, firsts, 1), np.maximum.reduceat(ends, firsts, 1)
        return list(map(pygame.Rect, *low.tolist(), *(high - low).tolist()))

    def restamp(self, to: pygame.Surface, lines: Sequence[Line]) -> None:
        """Whole lines, of which little may lie within the surface's clip."""
        if pieces := [(line, 0) for line in lines if line.xs]:
            keys, corners, ends = self._place(pieces, [len(line.xs) for line, _ in pieces])
            clip = to.get_clip()
            near = (ends[0] > clip.left) & (ends[1] > clip.top) & (corners[0] < clip.right) & (corners[1] < clip.bottom)
            stamps.lighten(to, map(self.__getitem__, keys[near].tolist()), corners[:, near])

    def cover(self, line: Line) -> pygame.Rect:
        """The pixels that a line has been stamped on."""
        _, corners, ends = self._place([(line, 0)], [len(line.xs)])
        return pygame.Rect(*corners.min(1).tolist(), *(ends.max(1) - corners.min(1)).tolist())

    def _place(self, pieces: Sequence[Piece], counts: list[int]) -> tuple[_Numbers, _Numbers, _Numbers]:
        """Each disc's stamp, and the x and y of that stamp's top left and bottom right."""
        axes = b"".join([line.xs[start:] for line, start in pieces] + [line.ys[start:] for line, start in pieces])
        widths = np.frombuffer(b"".join([line.widths[start:] for line, start in pieces]), np.uint8)
        places = np.frombuffer(axes, np.intc).astype(np.int64).reshape(2, -1) * (self._pixels * SUB)
        pixels, offsets = np.divmod(places // (self._units * FINE), SUB)
        sheets = np.array([line.seat * _WIDTHS for line, _ in pieces]).repeat(counts) + widths
        reach = self._reach.take(widths)
        return (sheets * SUB + offsets[0]) * SUB + offsets[1], pixels - reach, pixels + reach
