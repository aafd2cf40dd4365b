"""Drawing in points."""

import math
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

import pygame

from netgame.client.window.draw import lettering, shapes, theme
from netgame.client.window.draw.box import Box, Point
from netgame.client.window.draw.theme import Colour
from netgame.client.window.draw.underlay import Underlay

Align = Literal["left", "centre", "right"]
Sprite = tuple[pygame.Surface, Point]
"""A picture and its top left, in pixels."""
LEADING = 1.35
_SHIFT = {"left": 0.0, "centre": 0.5, "right": 1.0}


def pixels_of(points: float, scale: float) -> int:
    """A length, of at least one pixel."""
    return max(round(points * scale), 1)


class Written(NamedTuple):
    """Where a text went, for the tests of layout."""

    text: str
    rect: pygame.Rect
    box: pygame.Rect
    shortened: bool


class Canvas:
    def __init__(self, surface: pygame.Surface) -> None:
        self.written: list[Written] | None = None
        self.underlay = Underlay()
        self._size = (0, 0)
        self.use(surface)

    def use(self, surface: pygame.Surface, points: tuple[int, int] = theme.POINTS) -> None:
        """Draw on that surface from now on, which is to hold at least that many points."""
        if surface.get_size() != self._size:
            self.underlay.forget()
        self.surface = surface
        self._size = w, h = surface.get_size()
        self.scale = max(min(w / points[0], h / points[1]), 0.05)
        self.whole = Box(0, 0, max(w / self.scale, points[0]), max(h / self.scale, points[1]))

    def px(self, points: float) -> int:
        return pixels_of(points, self.scale)

    def rect(self, box: Box) -> pygame.Rect:
        scale = self.scale
        x, y = round(box.x * scale), round(box.y * scale)
        return pygame.Rect(x, y, round((box.x + box.w) * scale) - x, round((box.y + box.h) * scale) - y)

    def box(self, rect: pygame.Rect) -> Box:
        """The reverse of `rect`."""
        return Box(*(edge / self.scale for edge in rect))

    def _blit(self, picture: pygame.Surface, at: tuple[int, int] | pygame.Rect) -> None:
        self.underlay.mark_dirty(self.surface.blit(picture, at))

    def fill(self, box: Box, colour: Colour) -> None:
        self.underlay.mark_dirty(self.surface.fill(colour, self.rect(box).clip(self.surface.get_rect())))

    def panel(self, box: Box, colour: Colour = theme.PANEL, radius: float = theme.RADIUS) -> None:
        shapes.rounded(self.surface, rect := self.rect(box), self.px(radius), colour)
        self.underlay.mark_dirty(rect)

    def outline(self, box: Box, colour: Colour, width: float = 2, radius: float = theme.RADIUS) -> None:
        shapes.rounded(self.surface, self.rect(box), self.px(radius), colour, self.px(width))
        for cut in (box.cut_top, box.cut_bottom, box.cut_left, box.cut_right):
            self.underlay.mark_dirty(self.rect(cut(max(radius, width))[0]).inflate(4, 4))

    def shade(self, box: Box, share: float = 0.72) -> None:
        """Darken what has been drawn there."""
        rect = self.rect(box)
        veil = pygame.Surface((max(rect.w, 0), max(rect.h, 0)), pygame.SRCALPHA)
        veil.fill((*theme.FIELD, round(share * 255)))
        self._blit(veil, rect)

    def cover(self, box: Box, colour: Colour = theme.PANEL) -> None:
        """A panel on top of other things."""
        self.panel(box, colour)
        self.outline(box, theme.EDGE, 1.5)
        self.hide(box)

    def hide(self, box: Box) -> None:
        """Say that the texts there are covered on purpose."""
        if self.written is not None:
            self.written[:] = [one for one in self.written if not one.rect.colliderect(self.rect(box))]

    def image(self, picture: pygame.Surface, centre: Point) -> None:
        w, h = picture.get_size()
        self._blit(picture, (round(centre[0] * self.scale - w / 2), round(centre[1] * self.scale - h / 2)))

    def sprites(self, sprites: Iterable[Sprite]) -> None:
        """Many small pictures at once."""
        self.underlay.mark_dirty(*self.surface.blits(list(sprites)) or ())

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        self.image(shapes.disc(self.px(radius), colour), centre)

    def ring(self, centre: Point, radius: float, width: float, colour: Colour, share: float = 1.0) -> None:
        """The share of a ring, clockwise from the top."""
        if share >= 1:
            self.image(shapes.disc(self.px(radius), colour, self.px(width)), centre)
        elif share > 0:
            self.image(shapes.arc(self.px(radius), colour, self.px(width), math.ceil(share * 60) * 6), centre)

    def path(self, points: Sequence[Point], colour: Colour, width: float = 0) -> None:
        """A stroke through the points, or for width 0 a filled polygon."""
        scale = self.scale
        self._blit(*shapes.placed_path([(x * scale, y * scale) for x, y in points], colour, width * scale))

    def measure(self, text: str, size: float = theme.BODY, bold: bool = False) -> float:
        """A width that the text fits."""
        return (lettering.width(text, self.px(size), bold) + 2) / self.scale

    def text(
        self,
        text: str,
        box: Box,
        size: float = theme.BODY,
        colour: Colour = theme.TEXT,
        align: Align = "left",
        bold: bool = False,
    ) -> None:
        """One line, midway up the box, shortened if it must be."""
        rect = self.rect(box)
        picture, shortened = lettering.render(text, self.px(size), bold, colour, rect.w)
        w, h = picture.get_size()
        at = (rect.x + int((rect.w - w) * _SHIFT[align]), rect.y + (rect.h - h) // 2)
        self._blit(picture, at)
        if self.written is not None and text:
            self.written.append(Written(text, picture.get_bounding_rect().move(at), rect, shortened))

    def glyph(self, text: str, centre: Point, size: float, colour: Colour, bold: bool = False) -> None:
        """A symbol, or a word that is part of a picture."""
        self.image(lettering.whole(text, self.px(size), bold, colour), centre)

    def shorten(self, text: str, width: float, size: float = theme.BODY, bold: bool = False) -> str:
        """Shorten a name to fit, for use inside a sentence whose other words must stay."""
        return lettering.shorten(text, self.px(size), bold, int(width * self.scale))

    def wrap(self, text: str, width: float, size: float = theme.BODY, bold: bool = False) -> tuple[str, ...]:
        return lettering.wrap(text, self.px(size), bold, int(width * self.scale) - 1)

    def paragraph(
        self, text: str, box: Box, size: float = theme.BODY, colour: Colour = theme.TEXT, align: Align = "left"
    ) -> float:
        """Wrapped from the top of the box; the last line that fits is shortened. Returns the height used."""
        lines, step = self.wrap(text, box.w, size), size * LEADING
        fitting = max(int(box.h / step + 0.01), 1)
        if len(lines) > fitting:
            lines = (*lines[: fitting - 1], " ".join(lines[fitting - 1 :]))
        for index, line in enumerate(lines):
            self.text(line, Box(box.x, box.y + index * step, box.w, step), size, colour, align)
        return len(lines) * step

    def height_of(self, text: str, width: float, size: float = theme.BODY) -> float:
        return len(self.wrap(text, width, size)) * size * LEADING
