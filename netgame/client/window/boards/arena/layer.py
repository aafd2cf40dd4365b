"""The trail layer: the lines on their ground and the walls that have closed in, kept from frame to frame.

It always equals a cold redraw of the arena, pixel for pixel.
"""

from collections.abc import Iterable, Mapping

import pygame

from netgame.client.window.boards.arena import scenery
from netgame.client.window.boards.arena.brush import Brush
from netgame.client.window.draw import shapes, theme
from netgame.client.window.draw.theme import Colour
from netgame.games.arena.line import Line
from netgame.games.arena.status import Status
from netgame.games.arena.view import Arena

_GRID_UNITS = 50
_GRID = theme.mix(theme.FIELD, theme.EDGE, 0.17)
_WALL = theme.mix(theme.FIELD, theme.BAD, 0.16)


class TrailLayer:
    def __init__(self) -> None:
        self.surface = pygame.Surface((0, 0), 0, 32)
        self.open = self.surface.get_rect()
        """What the walls have left of it."""
        self._ground = self.surface.copy()
        """The same without lines or walls, from which a line is rubbed out."""
        self._decals: tuple[scenery.Decal, ...] = ()
        self._brush = Brush(0, 1, {})
        self._lines: dict[int, Line] | None = None
        self._key: object = None
        self._drawn: dict[Line, int] = {}
        """How many discs of each line are on it."""
        self._wall = 0

    def update(self, arena: Arena, size: tuple[int, int], colours: Mapping[int, Colour]) -> list[pygame.Rect]:
        """Returns the parts of the surface that have changed."""
        status, visible = arena.status, arena.deadly
        if (key := (size, status.width, status.height, status.blocks, colours)) != self._key:
            self._key, self._lines, self._brush = key, None, Brush(size[0], status.width, colours)
            if size != self.surface.get_size():
                self.surface, self._ground = pygame.Surface(size, 0, 32), pygame.Surface(size, 0, 32)
            self._decals = scenery.decals(status, arena.tick, size)
            self._paint_ground(status, self._ground.get_rect())
        bare = self._renew_decals(status, scenery.decals(status, arena.tick, size))
        # An arena keeps its dict of lines until it starts over, as it does for a new round or a step back in time.
        afresh = arena.lines is not self._lines or status.wall < self._wall
        if afresh:
            self._lines, self._drawn, self._wall, self.open, bare = arena.lines, {}, 0, self.surface.get_rect(), []
            self.surface.set_clip(None)
            self.surface.blit(self._ground, (0, 0))
        changed = self._close_in(status) if status.wall != self._wall else []
        drawn = self._drawn
        for gone in drawn.keys() - visible:
            del drawn[gone]
            bare += self._brush.cover(gone)
        self.surface.set_clip(self.open)
        if bare:
            self.surface.blits([(self._ground, part, part) for part in bare], False)
            self._brush.restamp(self.surface, visible, bare)
        grown = [(line, start) for line in visible if (start := drawn.get(line, 0)) < len(line.xs)]
        drawn.update([(line, len(line.xs)) for line, _ in grown])
        changed += bare + self._brush.stamp(self.surface, grown)
        return [self.surface.get_rect()] if afresh else changed

    def draw_tips(self, to: pygame.Surface, tips: Iterable[Line]) -> list[pygame.Rect]:
        """Guesses go on a copy of the layer, never into it. Returns the parts that they cover."""
        to.set_clip(self.open)
        return self._brush.stamp(to, [(tip, 0) for tip in tips if tip.xs])

    def _renew_decals(self, status: Status, decals: tuple[scenery.Decal, ...]) -> list[pygame.Rect]:
        """Returns the parts of the ground that have changed."""
        if decals is self._decals:
            return []
        changed = [decal.rect for decal in set(decals).symmetric_difference(self._decals)]
        self._decals, parts = decals, list[pygame.Rect]()
        for part in sorted(changed, key=lambda rect: -rect.w):
            if not any(larger.contains(part) for larger in parts):
                parts.append(part)
                self._paint_ground(status, part)
        return parts

    def _paint_ground(self, status: Status, part: pygame.Rect) -> None:
        ground = self._ground
        (w, h), step = ground.get_size(), _GRID_UNITS * ground.get_width() / status.width
        ground.set_clip(part)
        ground.fill(theme.FIELD)
        for line in range(max(int(part.left / step), 1), int(part.right / step) + 1):
            ground.fill(_GRID, (round(line * step), 0, 1, h))
        for line in range(max(int(part.top / step), 1), int(part.bottom / step) + 1):
            ground.fill(_GRID, (0, round(line * step), w, 1))
        ground.blits(self._decals, False)
        scenery.paint_obstacles(ground, status)

    def _close_in(self, status: Status) -> list[pygame.Rect]:
        """Returns what the walls have taken since the last time."""
        before, (w, h), self._wall = self.open, self.surface.get_size(), status.wall
        depth = round(status.wall * w / status.width)
        self.open = pygame.Rect(depth, depth, max(w - 2 * depth, 0), max(h - 2 * depth, 0))
        taken = shapes.sides(before, depth - before.x)
        self.surface.set_clip(before)
        for side in taken:
            self.surface.fill(_WALL, side)
        return taken
