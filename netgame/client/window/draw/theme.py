"""The look: colours, text sizes and spacing.

Screens are laid out in points. The window is at least 1280 × 720 points whatever its pixels,
and the canvas turns points into pixels.
"""

from functools import lru_cache

import pygame

from netgame.present.faces import PLAYERS as PLAYERS
from netgame.present.faces import SYMBOLS as SYMBOLS
from netgame.present.faces import TEAM_COLOURS as TEAM_COLOURS
from netgame.present.faces import Colour as Colour
from netgame.present.faces import mix as mix
from netgame.present.words import TEAMS as TEAMS
from netgame.protocol.rows import SeatInfo
from netgame.system.assets import ASSETS

GROUND: Colour = (8, 11, 24)
FIELD: Colour = (4, 6, 15)
PANEL: Colour = (19, 25, 47)
RAISED: Colour = (32, 41, 72)
EDGE: Colour = (54, 66, 108)
TEXT: Colour = (234, 239, 252)
MUTED: Colour = (148, 160, 196)
ACCENT: Colour = (72, 226, 204)
GOOD: Colour = (96, 220, 120)
BAD: Colour = (255, 104, 112)
GOLD: Colour = (255, 206, 84)
FELT: Colour = (15, 66, 68)
PAPER: Colour = (250, 247, 238)
INK: Colour = (24, 26, 38)

SMALL, BODY, LARGE, HUGE = 15, 20, 30, 60
UNIT = 8
RADIUS = 12
POINTS = (1280, 720)
SOFA_POINTS = (800, 450)
"""The projector's. SMALL text then has 24 pixels at 720p."""


@lru_cache(maxsize=96)
def font(pixels: int, bold: bool = False) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(ASSETS / "fonts" / f"DejaVuSans{'-Bold' * bold}.ttf", max(pixels, 4))


def colour_of(seat: SeatInfo) -> Colour:
    return TEAM_COLOURS[seat.team] if seat.team else PLAYERS[seat.colour]


def mark_of(seat: SeatInfo) -> str:
    return SYMBOLS[seat.colour] + TEAMS[seat.team].strip()
