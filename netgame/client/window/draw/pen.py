"""Smooth shapes from pygame's jagged ones: draw large in units of one's own, then scale down."""

import math
from collections.abc import Sequence
from itertools import pairwise

import pygame

from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Point
from netgame.client.window.draw.theme import Colour


def enlarged(size: tuple[int, int], factor: int, rim: Colour) -> pygame.Surface:
    """A clear surface to draw on and then scale down to `size`.

    Unless the factor is a power of two, smoothscale rounds opaque down to nearly opaque.
    It also blends the colour of clear pixels into the edge, so they have the edge's own, `rim`.
    """
    surface = pygame.Surface((size[0] * factor, size[1] * factor), pygame.SRCALPHA)
    surface.fill((*rim, 0))
    return surface


def arc(centre: Point, radius: float, start: float = 0, end: float = 360, steps: int = 48) -> list[Point]:
    """Points on a circle. Angles are in degrees, clockwise from the right."""
    angles = (math.radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return [(centre[0] + radius * math.cos(a), centre[1] + radius * math.sin(a)) for a in angles]


def curve(start: Point, pull: Point, end: Point) -> list[Point]:
    """A quadratic Bézier curve."""
    weights = [((1 - t) ** 2, 2 * t * (1 - t), t * t) for t in (step / 16 for step in range(17))]
    return [(a * start[0] + b * pull[0] + c * end[0], a * start[1] + b * pull[1] + c * end[1]) for a, b, c in weights]


def mirrored(right: Sequence[Point]) -> list[Point]:
    """A whole outline from its right half."""
    return [*right, *((-x, y) for x, y in reversed(right))]


class Pen:
    """Draws on a surface with (0, 0) at `origin`, `unit` pixels to the unit, and y downwards."""

    def __init__(self, surface: pygame.Surface, origin: Point, unit: float) -> None:
        self.surface = surface
        self._origin = origin
        self._unit = unit

    def at(self, origin: Point, scale: float = 1) -> "Pen":
        return Pen(self.surface, self._pixel(origin), self._unit * scale)

    def _pixel(self, point: Point) -> tuple[int, int]:
        return round(self._origin[0] + point[0] * self._unit), round(self._origin[1] + point[1] * self._unit)

    def disc(self, colour: Colour, centre: Point, radius: float) -> None:
        pygame.draw.circle(self.surface, colour, self._pixel(centre), round(radius * self._unit))

    def shape(self, colour: Colour, points: Sequence[Point], rounding: float = 0) -> None:
        """A polygon, grown by `rounding` all round, which rounds its corners."""
        pygame.draw.polygon(self.surface, colour, [self._pixel(point) for point in points])
        if rounding:
            self.line(colour, [*points, points[0]], 2 * rounding)

    def line(self, colour: Colour, points: Sequence[Point], width: float) -> None:
        """Draw a line with round ends and joints."""
        for start, end in pairwise(points):
            self.bar(colour, start, end, width)
        for point in points:
            self.disc(colour, point, width / 2)

    def bar(self, colour: Colour, start: Point, end: Point, width: float) -> None:
        """Draw a line with square ends, which unlike `draw.line` is as wide on a slant as upright."""
        (ax, ay), (bx, by) = start, end
        if length := math.hypot(bx - ax, by - ay):
            x, y = (ay - by) * width / 2 / length, (bx - ax) * width / 2 / length
            self.shape(colour, [(ax + x, ay + y), (bx + x, by + y), (bx - x, by - y), (ax - x, ay - y)])

    def box(self, colour: Colour, corner: Point, opposite: Point, radius: float = 0) -> None:
        (left, top), (right, bottom) = self._pixel(corner), self._pixel(opposite)
        rect = (left, top, right - left, bottom - top)
        pygame.draw.rect(self.surface, colour, rect, border_radius=round(radius * self._unit))

    def text(self, colour: Colour, words: str, centre: Point, size: float, room: float) -> None:
        """Bold, centred on its ink, and narrowed if it is wider than `room`."""
        image = self._ink(colour, words, size)
        widest = max(1, round(room * self._unit))
        if image.get_width() > widest:
            image = pygame.transform.smoothscale(image, (widest, image.get_height()))
        self.surface.blit(image, image.get_rect(center=self._pixel(centre)))

    def _ink(self, colour: Colour, words: str, size: float) -> pygame.Surface:
        image = theme.font(round(size * self._unit), bold=True).render(words, True, colour)
        return image.subsurface(image.get_bounding_rect())


class Sheet(Pen):
    """A transparent picture that is `units` wide, with (0, 0) at its centre."""

    def __init__(self, size: tuple[int, int], units: float, rim: Colour, finest: int = 400) -> None:
        """Up to `finest` pixels wide it is drawn four times as large, and above that twice."""
        if min(size) < 1:
            raise ValueError(f"A picture needs at least one pixel each way, not {size[0]} by {size[1]}.")
        self._size = size
        factor = 4 if size[0] <= finest else 2
        surface = enlarged(size, factor, rim)
        super().__init__(surface, (surface.get_width() / 2, surface.get_height() / 2), size[0] * factor / units)

    def finish(self) -> pygame.Surface:
        return pygame.transform.smoothscale(self.surface, self._size)
