"""A canvas that keeps what is slow to paint from one frame to the next."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pygame

from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.canvas import Canvas
from netgame.client.window.draw.theme import Colour
from netgame.client.window.draw.underlay import Underlay


class Part(NamedTuple):
    """A part of a kept box. `state` must hold all that `paint` depends on."""

    box: Box
    ground: Colour
    state: object
    paint: Callable[[], object]


@dataclass(eq=False)
class _Kept:
    place: tuple[Box, tuple[int, int]]
    rect: pygame.Rect
    picture: pygame.Surface
    state: object = None
    parts: Sequence[Part] = ()


class KeepingCanvas(Canvas):
    def __init__(self, surface: pygame.Surface) -> None:
        super().__init__(surface)
        self._kept: dict[str, _Kept] = {}

    def lay_ground(self) -> None:
        """Start a frame."""
        bare = self.underlay.next_frame()
        for part in [self.surface.get_rect()] if bare is None else bare:
            self.surface.fill(theme.GROUND, part.clip(self.surface.get_rect()))

    def keep(self, slot: str, state: object, box: Box, ground: Colour, paint: Callable[[], object]) -> None:
        """Paint a box on that ground. Its pixels stay while `state`, which must hold all they depend on, is equal."""
        self.keep_parts(slot, (state, ground), box, lambda: [Part(box, ground, state, paint)])

    def keep_parts(self, slot: str, state: object, box: Box, parts: Callable[[], Sequence[Part]]) -> None:
        """Keep a box as `keep` does, but paint only the parts that differ again.

        The first is the whole box. The others lie on top of it, and clear of each other.
        """
        kept = self._kept.get(slot)
        if kept is None or kept.place != (box, self._size) or self.written is not None:
            rect = self.rect(box).clip(self.surface.get_rect())
            kept = self._kept[slot] = _Kept((box, self._size), rect, pygame.Surface(rect.size, 0, 32))
        self._mend(kept.picture, kept.rect, self.underlay.claim(kept.rect, kept))
        if kept.parts and kept.state == state:
            return
        known, kept.parts, kept.state = kept.parts, (new := parts()), state
        if [part.box for part in known] == [part.box for part in new] and known[0][:-1] == new[0][:-1]:
            new = [part for part, old in zip(new, known, strict=True) if part[:-1] != old[:-1]]
        self._paint(kept, new)
        self.underlay.changed(kept.rect)

    def _paint(self, kept: _Kept, parts: Sequence[Part]) -> None:
        surface, underlay, self.underlay = self.surface, self.underlay, Underlay()  # None of this soils the window.
        back = -kept.rect.x, -kept.rect.y
        for box, ground, _, paint in parts:
            rect = self.rect(box).clip(kept.rect)
            surface.set_clip(rect)
            surface.fill(ground, rect)
            paint()
            kept.picture.blit(surface, rect.move(back), rect)
        surface.set_clip(None)
        self.underlay = underlay

    def lay_trails(self, layer: pygame.Surface, rect: pygame.Rect, changed: Iterable[pygame.Rect]) -> None:
        """Lay the trail layer on the window.

        `changed` has the parts of the layer that differ from when it was last laid.
        """
        self.underlay.rect, corner = rect, rect.topleft
        self.underlay.changed(*[part.move(corner) for part in changed])
        self._mend(layer, rect, self.underlay.claim(rect, layer))

    def _mend(self, picture: pygame.Surface, rect: pygame.Rect, parts: list[pygame.Rect]) -> None:
        back = -rect.x, -rect.y
        self.surface.blits([(picture, part, part.move(back)) for part in parts], False)

    def band(self, rect: pygame.Rect, colour: Colour, stays: bool) -> None:
        """A fill in pixels. One that `stays` is likely to be in the next frame too, which then need not draw it."""
        rect = rect.clip(self.surface.get_rect())
        if not stays:
            self.underlay.mark_dirty(self.surface.fill(colour, rect))
            return
        for part in self.underlay.claim(rect, colour):
            self.surface.fill(colour, part)
