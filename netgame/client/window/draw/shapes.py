"""Smooth shapes, in pixels: drawn several times too large, scaled down, and kept."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise

import pygame

from netgame.client.window.draw.pen import enlarged
from netgame.client.window.draw.theme import Colour

Pixels = tuple[tuple[float, float], ...]


def _smooth(size: tuple[int, int], colour: Colour, paint: Callable[[pygame.Surface, int], object]) -> pygame.Surface:
    factor = 4 if max(size) < 160 else 2
    large = enlarged(size, factor, colour)
    paint(large, factor)
    return pygame.transform.smoothscale(large, size)


@lru_cache(maxsize=512)
def disc(radius: int, colour: Colour, thickness: int = 0) -> pygame.Surface:
    """A ring, with a thickness."""
    return _smooth(
        (2 * radius, 2 * radius),
        colour,
        lambda to, k: pygame.draw.circle(to, colour, (radius * k, radius * k), radius * k, thickness * k),
    )


@lru_cache(maxsize=512)
def arc(radius: int, colour: Colour, thickness: int, degrees: int) -> pygame.Surface:
    """Clockwise from the top."""

    def paint(to: pygame.Surface, k: int) -> None:
        angles = [math.radians(degrees * step / 48) for step in range(49)]
        rims = [(radius, a) for a in angles] + [(radius - thickness, a) for a in reversed(angles)]
        pygame.draw.polygon(
            to, colour, [((radius + r * math.sin(a)) * k, (radius - r * math.cos(a)) * k) for r, a in rims]
        )

    return _smooth((2 * radius, 2 * radius), colour, paint)


@lru_cache(maxsize=256)
def path(points: Pixels, colour: Colour, width: float) -> pygame.Surface:
    """A stroke with round ends, or a filled polygon for width 0. No point is nearer the top left than the width."""

    def paint(to: pygame.Surface, k: int) -> None:
        large = [pygame.Vector2(point) * k for point in points]
        if not width:
            pygame.draw.polygon(to, colour, large)
            return
        for a, b in pairwise(large):
            if a != b:
                side = (b - a).normalize().rotate(90) * (width * k - 1) / 2
                pygame.draw.polygon(to, colour, (a + side, b + side, b - side, a - side))
        for point in large:
            pygame.draw.circle(to, colour, point, width * k / 2)

    right, bottom = (math.ceil(max(axis) + width + 1) for axis in zip(*points, strict=True))
    return _smooth((right, bottom), colour, paint)


def placed_path(
    points: Sequence[tuple[float, float]], colour: Colour, width: float
) -> tuple[pygame.Surface, tuple[int, int]]:
    """Return a `path` through any points, and where its top left belongs."""
    width = round(width, 1)
    left, top = (math.floor(min(axis) - width) for axis in zip(*points, strict=True))
    return path(tuple((round(x - left, 1), round(y - top, 1)) for x, y in points), colour, width), (left, top)


def sides(rect: pygame.Rect, thickness: int) -> list[pygame.Rect]:
    """The top, bottom, left and right of a frame within the rect."""
    x, y, w, h = rect
    t, between = thickness, max(h - 2 * thickness, 0)
    places = (x, y, w, t), (x, y + h - t, w, t), (x, y + t, t, between), (x + w - t, y + t, t, between)
    return [rect.clip(place) for place in places]


def rounded(to: pygame.Surface, rect: pygame.Rect, radius: int, colour: Colour, thickness: int = 0) -> None:
    """A rounded rectangle, or with a thickness its outline."""
    x, y, w, h = rect
    r = min(max(radius, thickness, 1), w // 2, h // 2)
    if r < 1:
        return
    corners = disc(r, colour, thickness)
    for right in (0, 1):
        for low in (0, 1):
            to.blit(corners, (x + right * (w - r), y + low * (h - r)), (right * r, low * r, r, r))
    t = thickness or r
    bars = [(x + r, y, w - 2 * r, t), (x + r, y + h - t, w - 2 * r, t)]
    if thickness:
        bars += [(x, y + r, t, h - 2 * r), (x + w - t, y + r, t, h - 2 * r)]
    else:
        bars.append((x, y + r, w, h - 2 * r))
    for bar in bars:
        to.fill(colour, to.get_rect().clip(bar))
