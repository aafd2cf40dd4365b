"""Cards, badges and cars as surfaces. They are cached and shared: copy one before drawing on it."""

from functools import lru_cache

import pygame

from netgame.client.window.boards.millebornes.pictograms import (
    GREEN,
    MILESTONES,
    NAVY,
    PICTOGRAMS,
    RED,
    SYMBOLS,
    side_car,
)
from netgame.client.window.draw import theme
from netgame.client.window.draw.pen import Pen, Sheet
from netgame.client.window.draw.theme import ACCENT, GOLD, INK, PAPER, Colour, mix
from netgame.games.millebornes.cards import CARD_NAMES, HAZARDS, REMEDIES, REMEDY_FOR, SAFETIES, SAFETY_FOR

CARD_RATIO, CAR_RATIO = 1.4, 0.5

_SHORT_NAMES = CARD_NAMES | {
    "limit": "Limit",
    "end-limit": "End limit",
    "empty": "No fuel",
    "flat": "Flat",
    "spare": "Spare",
    "right-of-way": "Right of\nway",
    "extra-tank": "Extra\ntank",
    "puncture-proof": "Puncture\nproof",
    "driving-ace": "Driving\nace",
}
_DETAIL_WIDTH = 84
"""Below this many pixels the foot of a card would be a blur, so the pictogram gets its room."""


def _colour(card: str) -> Colour:
    if card not in PICTOGRAMS:
        raise ValueError(f"There is no card {card!r}.")
    if card in SAFETIES:
        return NAVY
    return RED if card in HAZARDS else GREEN if card in REMEDIES else MILESTONES[card]


def _blank(width: int, paper: Colour) -> Sheet:
    """100 units wide and 140 high."""
    rim = mix(paper, INK, 0.3)
    sheet = Sheet((width, round(width * CARD_RATIO)), 100, rim)
    sheet.box(rim, (-50, -70), (50, 70), 9)
    sheet.box(paper, (-49, -69), (49, 69), 8)
    return sheet


@lru_cache(maxsize=128)
def face(card: str, width: int) -> pygame.Surface:
    colour = _colour(card)
    safety = card in SAFETIES
    sheet = _blank(width, mix(PAPER, GOLD, 0.45) if safety else PAPER)
    lines = _SHORT_NAMES[card].upper().split("\n")
    band = 34 if safety else 26
    sheet.box(colour, (-46, -66), (46, band - 66), 6)
    for index, line in enumerate(lines):
        y = band / 2 - 66 + (index - (len(lines) - 1) / 2) * 15
        sheet.text(GOLD if safety else PAPER, line, (0, y), 15 if safety else 18, 84)
    detailed = width >= _DETAIL_WIDTH
    top, bottom = band - 66, 46 if detailed else 68
    PICTOGRAMS[card](sheet.at((0, (top + bottom) / 2 + detailed), min(0.88, (bottom - top - 7) / 100)))
    if detailed:
        _foot(sheet.at((0, 57)), card, colour)
    return sheet.finish()


def _foot(pen: Pen, card: str, colour: Colour) -> None:
    """What goes with the card: a hazard's remedy, what a remedy or a safety answers, or a piece of road."""
    if card in MILESTONES:
        pen.box(mix(colour, INK, 0.45), (-46, -6), (46, 9), 6)
        for x in range(-38, 40, 17):
            pen.line(PAPER, [(x, 1.5), (x + 8, 1.5)], 2)
        return
    if card in HAZARDS:
        words, related = "cure", [REMEDY_FOR[card]]
    else:
        words = "blocks" if card in SAFETIES else "cures"
        related = [hazard for hazard in HAZARDS if card in (REMEDY_FOR[hazard], SAFETY_FOR[hazard])]
    room = 6.6 * len(words)
    left = -(room + 21 * len(related)) / 2
    pen.text(mix(INK, PAPER, 0.3), words.upper(), (left + room / 2, 0), 9, room)
    for index, other in enumerate(related):
        PICTOGRAMS[other](pen.at((left + room + 12 + 21 * index, 0), 0.19))


@lru_cache(maxsize=16)
def back(width: int) -> pygame.Surface:
    sheet = _blank(width, PAPER)
    sheet.box(NAVY, (-45, -65), (45, 65), 5)
    for y in (-59, 44):
        for column in range(16):
            for row in range(3):
                if (column + row) % 2:
                    x, top = column * 5 - 40, y + row * 5
                    sheet.box(theme.MUTED, (x, top), (x + 5, top + 5))
    sheet.disc(ACCENT, (0, 0), 37)
    sheet.disc(theme.PANEL, (0, 0), 34)
    side_car(sheet.at((0, -10), 0.5), ACCENT)
    sheet.text(PAPER, "1000", (0, 14), 17, 48)
    return sheet.finish()


@lru_cache(maxsize=128)
def icon(card: str, size: int) -> pygame.Surface:
    """The pictogram alone, on a square badge. It loses its outline, to be legible at 20 pixels."""
    colour = _colour(card)
    ink, ground = (colour, GOLD) if card in SAFETIES else (PAPER, colour)
    sheet = Sheet((size, size), 100, ground)
    sheet.box(ground, (-50, -50), (50, 50), 20)
    if card in SYMBOLS:
        SYMBOLS[card](sheet.at((0, 0), 1.1), ink, ground)
    elif card in MILESTONES:
        sheet.text(ink, card, (0, 0), 62, 88)
    else:
        PICTOGRAMS[card](sheet.at((0, 0), 1.02))
    return sheet.finish()


@lru_cache(maxsize=64)
def car(colour: Colour, width: int) -> pygame.Surface:
    """Seen from the side, heading right, half as high as it is wide."""
    sheet = Sheet((width, max(1, round(width * CAR_RATIO))), 102, INK)
    side_car(sheet, colour)
    return sheet.finish()
