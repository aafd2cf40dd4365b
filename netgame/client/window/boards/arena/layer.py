"""The trail layer: the lines on their ground, kept from frame to frame.

It always equals a cold redraw of the arena, pixel for pixel.
"""

from collections.abc import Iterable, Mapping

import numpy as np
import pygame

from netgame.client.window.draw import stamps, theme
from netgame.client.window.draw.stamps import SUB
from netgame.client.window.draw.theme import Colour
from netgame.games.arena.line import FINE, Line
from netgame.games.arena.view import Arena

_GRID_UNITS = 50
_GRID = theme.mix(theme.FIELD, theme.EDGE, 0.17)
_FEW = 24
"""Fewer new discs than this are not worth numpy's overhead."""


class TrailLayer:
    def __init__(self) -> None:
        self.surface = pygame.Surface((0, 0), 0, 32)
        self._lines: dict[int, Line] | None = None
        self._key: object = None
        self._faded: frozenset[int] = frozenset()
        self._drawn: dict[int, int] = {}
        self._units = (1, 1)
        self._changed: list[pygame.Rect] = []

    def update(self, arena: Arena, size: tuple[int, int], colours: Mapping[int, Colour]) -> list[pygame.Rect]:
        """Returns the parts of the surface that have changed."""
        self._changed = []
        units, faded = (arena.status.width, arena.status.height), arena.status.faded(arena.tick)
        key = (size, units, colours)
        # An arena keeps its dict of lines for as long as they only grow: within a run, room, round and epoch.
        if arena.lines is not self._lines or key != self._key or not faded >= self._faded:
            if size != self.surface.get_size():
                self.surface = pygame.Surface(size, 0, 32)
            self._lines, self._key, self._units, self._faded, self._drawn = arena.lines, key, units, faded, {}
            self._lay_ground()
        visible = [line for seat, line in arena.lines.items() if seat not in faded]
        for seat in faded - self._faded:
            if self._drawn.get(seat):
                self._erase(arena.lines[seat], visible, colours)
        self._faded = faded
        for line in visible:
            drawn = self._drawn.get(line.seat, 0)
            if drawn < len(line.xs):
                self._extend(line, drawn, colours[line.seat])
                self._drawn[line.seat] = len(line.xs)
        whole = self.surface.get_rect()
        return [whole] if whole in self._changed else self._changed

    def draw_tips(self, to: pygame.Surface, tips: Iterable[Line], colours: Mapping[int, Colour]) -> list[pygame.Rect]:
        """Guesses go on a copy of the layer, never into it. Returns the parts that they cover."""
        return [self._stamp_each(to, tip, 0, colours[tip.seat]) for tip in tips if tip.xs]

    def _lay_ground(self) -> None:
        w, h = self.surface.get_size()
        self._changed.append(self.surface.get_clip())
        self.surface.fill(theme.FIELD)
        step = _GRID_UNITS * w / self._units[0]
        for line in range(1, max(self._units) // _GRID_UNITS + 1):
            self.surface.fill(_GRID, (round(line * step), 0, 1, h))
            self.surface.fill(_GRID, (0, round(line * step), w, 1))

    def _pixels(self, width: int) -> float:
        return width * self.surface.get_width() / self._units[0]

    def _stamp_each(self, to: pygame.Surface, line: Line, start: int, colour: Colour) -> pygame.Rect:
        times, per = self.surface.get_width() * SUB, self._units[0] * FINE
        rects, last = [], 0
        for x, y, width in zip(line.xs[start:], line.ys[start:], line.widths[start:], strict=True):
            if width != last:
                last, pixels = width, self._pixels(width)
                pictures, half = stamps.stamps(pixels, colour), stamps.reach(pixels)
            x, y = x * times // per, y * times // per
            place = x // SUB - half, y // SUB - half
            rects.append(to.blit(pictures[x % SUB * SUB + y % SUB], place, None, pygame.BLEND_RGB_MAX))
        return rects[0].unionall(rects)

    def _extend(self, line: Line, start: int, colour: Colour, clip: pygame.Rect | None = None) -> None:
        if len(line.xs) - start < _FEW:
            self._changed.append(self._stamp_each(self.surface, line, start, colour))
            return
        times, per = self.surface.get_width() * SUB, self._units[0] * FINE
        self._changed.append(self.surface.get_clip())
        xs, ys = (np.array(axis[start:], np.int64) * times // per for axis in (line.xs, line.ys))
        widths = np.array(line.widths[start:])
        for width in set(line.widths[start:].tobytes()):
            chosen = widths == width
            if clip:
                near = clip.inflate(
                    2 * stamps.reach(self._pixels(width)) + 2, 2 * stamps.reach(self._pixels(width)) + 2
                )
                chosen &= (xs >= near.left * SUB) & (xs < near.right * SUB)
                chosen &= (ys >= near.top * SUB) & (ys < near.bottom * SUB)
            if chosen.any():
                stamps.stamp_all(self.surface, self._pixels(width), colour, xs[chosen], ys[chosen])

    def _erase(self, gone: Line, others: list[Line], colours: Mapping[int, Colour]) -> None:
        """Redraw only the part that a faded line covered."""
        scale = self._pixels(1) / FINE
        left, right, top, bottom = (int(edge(axis) * scale) for axis in (gone.xs, gone.ys) for edge in (min, max))
        margin = 2 * stamps.reach(self._pixels(max(gone.widths))) + 4
        clip = pygame.Rect(left, top, right - left, bottom - top).inflate(margin, margin)
        self.surface.set_clip(clip)
        self._lay_ground()
        for line in filter(lambda line: line.xs, others):
            self._extend(line, 0, colours[line.seat], clip)
        self.surface.set_clip(None)
