"""Who is who in the countdown: each head's name, and an arrow for its direction. Lengths are in pixels."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import pygame

from netgame.client.window.draw import lettering, shapes, theme
from netgame.client.window.draw.canvas import Sprite, pixels_of
from netgame.client.window.draw.theme import BODY, FIELD, SMALL
from netgame.games.arena.line import CIRCLE, COS, SIN
from netgame.protocol.rows import SeatInfo

_CROWD = 12
_WIDTHS = (10, 6, 3, 0)
"""In text sizes."""
_PLACES = (
    *((0, 1), (0.7, 1), (-0.7, 1), (1, 0), (-1, 0), (0, -1), (0.7, -1), (-0.7, -1)),
    *((0, down * side) for down in (2, 2.2, 2.5, 3.1, 3.5, 4, 5) for side in (1, -1)),
)
_ARROW = 26


class Spot(NamedTuple):
    seat: SeatInfo
    x: float
    y: float
    heading: int
    keys: str | None
    """Of one of our own seats."""


@lru_cache(maxsize=256)
def arrow(heading: int, colour: theme.Colour, scale: float) -> list[Sprite]:
    """Make the arrow that shows a heading, for a head at (0, 0)."""
    dx, dy = (turn(math.tau * heading / CIRCLE) * scale for turn in (math.cos, math.sin))
    tip = _ARROW + 7
    shaft = [(dx * far, dy * far) for far in (13, tip - 8)]
    point = [(dx * far - dy * aside, dy * far + dx * aside) for far, aside in ((tip, 0), (tip - 12, 7), (tip - 12, -7))]
    return [shapes.placed_path(shaft, colour, 3 * scale), shapes.placed_path(point, colour, 0)]


def _label(seat: SeatInfo, keys: str | None, room: int, scale: float) -> pygame.Surface:
    """One of our own seats has its keys too, on a plate."""
    if keys is not None:
        return plate(seat, BODY, scale, keys, room)
    pixels = pixels_of(SMALL, scale)
    name = lettering.shorten(seat.name, pixels, False, int(room * SMALL * scale))
    return lettering.whole(f"{theme.mark_of(seat)} {name}".strip(), pixels, False, theme.colour_of(seat))


def plate(seat: SeatInfo, points: int, scale: float, keys: str = "", room: int = _WIDTHS[1]) -> pygame.Surface:
    """Return a seat's mark and name on its colour. `room` is for the name, in text sizes."""
    pixels = pixels_of(points, scale)
    name = lettering.shorten(seat.name, pixels, True, int(room * points * scale))
    return _plate(f"{theme.mark_of(seat)} {name}  {keys}".strip(), pixels, theme.colour_of(seat), scale)


@lru_cache(maxsize=64)
def _plate(text: str, pixels: int, colour: theme.Colour, scale: float) -> pygame.Surface:
    words = lettering.whole(text, pixels, True, FIELD)
    picture = pygame.Surface((words.get_width() + round(14 * scale), round(pixels * 1.3)), pygame.SRCALPHA)
    shapes.rounded(picture, picture.get_rect(), round(8 * scale), colour)
    picture.blit(words, words.get_rect(center=picture.get_rect().center))
    return picture


@lru_cache(maxsize=1)
def introduce(spots: tuple[Spot, ...], field: tuple[int, ...], scale: float) -> list[Sprite]:
    """The arrows, then the names. Nothing moves in a countdown, so they are laid out once."""
    arrows = [
        (picture, (spot.x + left, spot.y + top))
        for spot in spots
        for picture, (left, top) in arrow(spot.heading, theme.colour_of(spot.seat), scale)
    ]
    taken, names = [part for spot in spots for part in kept_clear(spot, scale)], list[Sprite]()
    widths = _WIDTHS[len(spots) > _CROWD :]
    for spot in sorted(spots, key=lambda spot: spot.keys is None):
        for label, place in _candidates(spot, widths, scale):  # noqa: B007
            place.clamp_ip(field)
            if place.collidelist(taken) < 0:
                break
        taken.append(place)
        names.append((label, place.topleft))
    return [*arrows, *names]


def kept_clear(spot: Spot, scale: float) -> tuple[pygame.Rect, pygame.Rect]:
    """Return the areas in which a name would cover the head and its arrow."""
    side, far = 18 * scale, _ARROW * scale / 256
    head = pygame.Rect(spot.x - side / 2, spot.y - side / 2, side, side)
    return head, head.move(COS[spot.heading] * far, SIN[spot.heading] * far)


def _candidates(spot: Spot, widths: tuple[int, ...], scale: float) -> Iterator[tuple[pygame.Surface, pygame.Rect]]:
    """Round the head, behind it first, and then the same with a shorter name."""
    behind = -1 if SIN[spot.heading] > 0 else 1
    for room in widths:
        label = _label(spot.seat, spot.keys, room, scale)
        w, h = label.get_size()
        dx, dy = w / 2 + 12 * scale, (h / 2 + 12 * scale) * behind
        for across, down in _PLACES:
            yield label, pygame.Rect(spot.x + across * dx - w / 2, spot.y + down * dy - h / 2, w, h)
