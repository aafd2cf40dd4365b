"""A QR code with its address, for guests who have only a phone."""

from functools import lru_cache

import pygame

from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.canvas import Canvas
from netgame.client.window.draw.theme import BODY, SMALL, UNIT
from netgame.present import qr

_LINE = 24


@lru_cache(maxsize=8)
def _picture(text: str, most: int) -> pygame.Surface:
    """Draw a QR code. Every module is the same whole number of pixels, so that a camera across the room can read it."""
    rows = qr.modules(text)
    size = max(most // len(rows), 1)
    picture = pygame.Surface((size * len(rows),) * 2)
    picture.fill((255, 255, 255))
    for y, row in enumerate(rows):
        for x, dark in enumerate(row):
            if dark:
                picture.fill(theme.FIELD, (x * size, y * size, size, size))
    return picture


def code(canvas: Canvas, box: Box, text: str) -> None:
    canvas.image(_picture(text, int(min(box.w, box.h) * canvas.scale)), box.centre)


def card(canvas: Canvas, box: Box, url: str) -> None:
    """Draw the code to join by, in at least 240 × 190 points.

    A wide box has the words beside the code, and a small one has no tip.
    """
    beside = box.w >= box.h + 220
    width = box.w - box.h - 2 * UNIT if beside else box.w
    tip = canvas.height_of(qr.WIFI_TIP, width, SMALL) + UNIT
    if 2 * _LINE + tip > (box.h if beside else box.h - 150):
        tip = 0
    if beside:
        square, words = box.cut_left(box.h, 2 * UNIT)
    else:
        words, square = box.cut_bottom(2 * _LINE + tip)
    code(canvas, square, url)
    title, words = words.middle(width, 2 * _LINE + tip).cut_top(_LINE, 0)
    line, words = words.cut_top(_LINE, UNIT)
    canvas.text("Only a phone? Scan this", title, BODY if width > 290 else SMALL, theme.TEXT, "centre", True)
    shown = url.partition("#")[0].removesuffix("/")
    canvas.text(shown, line, BODY if canvas.measure(shown) <= width else SMALL, theme.ACCENT, "centre")
    if tip:
        canvas.paragraph(qr.WIFI_TIP, words, SMALL, theme.MUTED, "centre")
