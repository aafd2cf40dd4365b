"""The look: colours, text sizes and spacing.

Screens are laid out in points. The window is at least 1280 × 720 points whatever its pixels,
and the canvas turns points into pixels.
"""

import colorsys
from functools import lru_cache

import pygame

from netgame.protocol.updates import SeatInfo
from netgame.system.assets import ASSETS

Colour = tuple[int, int, int]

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


def mix(a: Colour, b: Colour, share: float) -> Colour:
    """From a (0) to b (1)."""
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return red, green, blue


@lru_cache(maxsize=96)
def font(pixels: int, bold: bool = False) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(ASSETS / "fonts" / f"DejaVuSans{'-Bold' * bold}.ttf", max(pixels, 4))


def _hue(step: int) -> Colour:
    saturation, value = ((0.75, 1.0), (0.42, 1.0), (0.8, 0.8))[step % 3]
    red, green, blue = (round(part * 255) for part in colorsys.hsv_to_rgb(step * 7 % 24 / 24 + 0.23, saturation, value))
    lightness = (0.2 * red + 0.7 * green + 0.1 * blue) / 255
    return mix((red, green, blue), TEXT, max(0.1, 0.68 - lightness))  # Blues would sink into the ground.


PLAYERS: tuple[Colour, ...] = (
    # These eight differ in lightness as well as hue, for colour-blind players.
    *((255, 168, 32), (92, 196, 255), (24, 214, 150), (252, 242, 96)),
    *((84, 112, 255), (255, 84, 52), (244, 142, 208), (226, 230, 240)),
    *map(_hue, range(24)),
)
SYMBOLS = "●▲■◆★✚♥✖♠♣☾☀⚑♪☂✿❄⚓☘✈☎♜♞⚙☯✂⚡▼◐☁♛✪"
"""One for each colour, so that nobody is told apart by colour alone."""
TEAMS = " ABCD"
TEAM_COLOURS: tuple[Colour, ...] = (MUTED, (255, 92, 48), (64, 132, 255), (255, 232, 64), (196, 255, 244))
"""Far apart for each kind of colour-blindness. Within a team, the symbols tell players apart."""


def colour_of(seat: SeatInfo) -> Colour:
    return TEAM_COLOURS[seat.team] if seat.team else PLAYERS[seat.colour]


def mark_of(seat: SeatInfo) -> str:
    return SYMBOLS[seat.colour] + TEAMS[seat.team].strip()
