"""Small things that several parts of the table draw."""

from functools import lru_cache

import pygame

from netgame.client.window.boards.plump import faces
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box, Point
from netgame.client.window.draw.canvas import Canvas
from netgame.client.window.draw.theme import FELT, GOLD, SMALL, Colour, mix

SUIT_SIGNS = {"C": "♣", "D": "♦", "S": "♠", "H": "♥"}
ON_FELT = mix(FELT, theme.TEXT, 0.68)
"""For quiet words."""
HOLLOW = mix(FELT, theme.GROUND, 0.42)

_DROPS = (
    *((0, 0, 0.72), (-0.5, -0.42, 0.34), (0.56, -0.3, 0.36), (0.3, 0.58, 0.32), (-0.56, 0.4, 0.28)),
    *((1.16, -0.66, 0.15), (-1.14, 0.7, 0.13), (1.02, 0.62, 0.1)),
)
_CROWN = ((-0.8, 0.6), (-1, -0.45), (-0.46, 0.02), (0, -0.7), (0.46, 0.02), (1, -0.45), (0.8, 0.6))


def face_under(trump_card: str | None, card: str, width: int) -> pygame.Surface:
    """A card's face, gilded if it is a trump."""
    return _gilded(card, width) if trump_card and card[1] == trump_card[1] else faces.face(card, width)


@lru_cache(maxsize=64)
def _gilded(card: str, width: int) -> pygame.Surface:
    picture = faces.face(card, width).copy()
    picture.fill((*mix((255, 255, 255), GOLD, 0.42), 255), special_flags=pygame.BLEND_RGBA_MULT)
    return picture


def lamplight(canvas: Canvas, box: Box) -> None:
    """A pool of light on the felt."""
    pool = box.middle(min(box.w, box.h * 2.2), box.h + 8)
    canvas.image(_pool(canvas.px(pool.w), canvas.px(pool.h)), pool.centre)


@lru_cache(maxsize=2)
def _pool(width: int, height: int) -> pygame.Surface:
    small = pygame.Surface((128, 128))
    small.fill(FELT)
    for radius in range(64, 0, -1):
        pygame.draw.circle(small, mix(FELT, theme.ACCENT, 0.16 * (1 - (radius / 64) ** 2) ** 2), (64, 64), radius)
    return pygame.transform.smoothscale(small, (width, height))


def blot(canvas: Canvas, centre: Point, radius: float) -> None:
    """A plump: the word is Swedish for the ink blot that a miss gets on the sheet."""
    for across, down, size in _DROPS:
        canvas.disc((centre[0] + across * radius, centre[1] + down * radius), size * radius, theme.BAD)


def crown(canvas: Canvas, centre: Point, radius: float) -> None:
    points = [(centre[0] + across * radius, centre[1] + down * radius) for across, down in _CROWN]
    canvas.path(points, GOLD)
    for tip in points[1::2]:
        canvas.disc(tip, radius * 0.14, GOLD)
    canvas.panel(Box.around((centre[0], centre[1] + radius * 0.8), radius * 1.6, radius * 0.2), GOLD, radius * 0.1)


def tag(canvas: Canvas, text: str, centre: Point, colour: Colour) -> None:
    box = Box.around(centre, canvas.measure(text, SMALL, True) + 14, 20)
    canvas.panel(box, colour, 6)
    canvas.text(text, box, SMALL, theme.GROUND, "centre", True)


def dialog(canvas: Canvas, over: Box, w: float, h: float) -> Box:
    """A panel in the middle of what it puts in the shade. Returns the room inside."""
    canvas.shade(over, 0.6)
    canvas.hide(over)
    canvas.cover(over.middle(w, h))
    return over.middle(w, h).inset(20, 14)
