"""The trail layer: the lines on their ground and the walls that have closed in, kept from frame to frame.

It always equals a cold redraw of the arena, pixel for pixel.
"""

from collections.abc import Iterable, Mapping

import pygame

from netgame.client.window.boards.arena.brush import Brush
from netgame.client.window.draw import shapes, theme
from netgame.client.window.draw.theme import Colour
from netgame.games.arena.line import Line
from netgame.games.arena.view import Arena

_GRID_UNITS = 50
_GRID = theme.mix(theme.FIELD, theme.EDGE, 0.17)
_WALL = theme.mix(theme.FIELD, theme.BAD, 0.16)


class TrailLayer:
    def __init__(self) -> None:
        self.surface = pygame.Surface((0, 0), 0, 32)
        self.open = self.surface.get_rect()
        """What the walls have left of it."""
        self._brush = Brush(0, 1, {})
        self._lines: dict[int, Line] | None = None
        self._key: object = None
        self._faded: frozenset[int] = frozenset()
        self._drawn: dict[int, int] = {}
        self._units = (1, 1)
        self._wall = 0

    def update(self, arena: Arena, size: tuple[int, int], colours: Mapping[int, Colour]) -> list[pygame.Rect]:
        """Returns the parts of the surface that have changed."""
        units, faded = (arena.status.width, arena.status.height), arena.status.faded(arena.tick)
        if (size, units, colours) != self._key:
            self._key, self._units, self._lines = (size, units, colours), units, None
            self._brush = Brush(size[0], units[0], colours)
            if size != self.surface.get_size():
                self.surface = pygame.Surface(size, 0, 32)
        # An arena keeps its dict of lines for as long as they only grow: within a run, room, round and epoch.
        afresh = arena.lines is not self._lines or not faded >= self._faded or arena.status.wall < self._wall
        if afresh:
            self._lines, self._faded, self._drawn = arena.lines, faded, {}
            self.open, self._wall = self.surface.get_rect(), 0
            self._lay_ground(self.open)
        changed = self._close_in(arena.status.wall) if arena.status.wall != self._wall else []
        visible = [line for seat, line in arena.lines.items() if seat not in faded]
        for seat in faded - self._faded:
            if self._drawn.get(seat):
                changed.append(part := self._brush.cover(arena.lines[seat]).clip(self.open))
                self._lay_ground(part)
                self._brush.restamp(self.surface, visible)
        self._faded, drawn = faded, self._drawn
        grown = [(line, start) for line in visible if (start := drawn.get(line.seat, 0)) < len(line.xs)]
        drawn.update([(line.seat, len(line.xs)) for line, _ in grown])
        self.surface.set_clip(self.open)
        changed += self._brush.stamp(self.surface, grown)
        return [self.surface.get_rect()] if afresh else changed

    def draw_tips(self, to: pygame.Surface, tips: Iterable[Line]) -> list[pygame.Rect]:
        """Guesses go on a copy of the layer, never into it. Returns the parts that they cover."""
        to.set_clip(self.open)
        return self._brush.stamp(to, [(tip, 0) for tip in tips if tip.xs])

    def _lay_ground(self, part: pygame.Rect) -> None:
        w, h = self.surface.get_size()
        self.surface.set_clip(part)
        self.surface.fill(theme.FIELD)
        step = _GRID_UNITS * w / self._units[0]
        for line in range(1, max(self._units) // _GRID_UNITS + 1):
            self.surface.fill(_GRID, (round(line * step), 0, 1, h))
            self.surface.fill(_GRID, (0, round(line * step), w, 1))

    def _close_in(self, wall: int) -> list[pygame.Rect]:
        """Returns what the walls have taken since the last time."""
        before, (w, h) = self.open, self.surface.get_size()
        depth = round(wall * w / self._units[0])
        self.open, self._wall = pygame.Rect(depth, depth, max(w - 2 * depth, 0), max(h - 2 * depth, 0)), wall
        taken = shapes.sides(before, depth - before.x)
        self.surface.set_clip(before)
        for side in taken:
            self.surface.fill(_WALL, side)
        return taken
