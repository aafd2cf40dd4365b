"""Text in pixels: measured, shortened, wrapped and rendered, and kept."""

from functools import lru_cache

import pygame

from netgame.client.window.draw.theme import Colour, font
from netgame.protocol.text import clean


def _safe(text: str) -> str:
    return text if text.isprintable() else clean(text)


@lru_cache(maxsize=4096)
def width(text: str, pixels: int, bold: bool) -> int:
    return font(pixels, bold).size(_safe(text))[0]


def _longest(text: str, tail: str, pixels: int, bold: bool, room: int) -> int:
    low, high = 0, len(text)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if width(text[:middle] + tail, pixels, bold) <= room else (low, middle - 1)
    return low


@lru_cache(maxsize=1024)
def shorten(text: str, pixels: int, bold: bool, room: int) -> str:
    if width(text, pixels, bold) <= room:
        return text
    kept = text[: _longest(text, "…", pixels, bold, room)].rstrip()
    return kept and f"{kept}…"


@lru_cache(maxsize=1024)
def render(text: str, pixels: int, bold: bool, colour: Colour, room: int) -> tuple[pygame.Surface, bool]:
    """The picture, and whether the text had to be shortened to fit the room."""
    shown = shorten(text, pixels, bold, room)
    if not width(shown, pixels, bold):
        return pygame.Surface((0, 0)), shown != text
    return font(pixels, bold).render(_safe(shown), True, colour), shown != text


def whole(text: str, pixels: int, bold: bool, colour: Colour) -> pygame.Surface:
    """Render a text with all the room that it needs."""
    return render(text, pixels, bold, colour, 1 << 16)[0]


@lru_cache(maxsize=512)
def wrap(text: str, pixels: int, bold: bool, room: int) -> tuple[str, ...]:
    lines: list[str] = []
    while width(text, pixels, bold) > room and len(text) > 1:
        end = max(_longest(text, "", pixels, bold, room), 1)
        space = text.rfind(" ", 0, end + 1)
        end = space if space > 0 else end
        lines.append(text[:end])
        text = text[end:].lstrip()
    return (*lines, text)
