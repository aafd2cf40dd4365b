"""Playing cards, drawn large and scaled down. The surfaces are cached: blit them, never draw on them.

A card is 100 × 140 units. An outline is a string of `x,y` points that pull a smooth curve
towards them; a point that ends in `!` is a corner.
"""

import math
from functools import lru_cache
from itertools import pairwise

import pygame

from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Point
from netgame.client.window.draw.pen import Sheet
from netgame.client.window.draw.theme import GOLD, INK, PAPER, Colour, mix

ASPECT = 1.4
RED: Colour = (202, 32, 52)
"""Of hearts and diamonds. The theme's red is made for a dark ground, and is too pale on paper."""

_RIM = mix(PAPER, INK, 0.35)
_NAVY = mix(theme.EDGE, (20, 60, 170), 0.45)
_TEAL = mix(theme.FELT, theme.ACCENT, 0.3)
_SKIN = mix(PAPER, (240, 170, 120), 0.5)
_BLUSH = mix(_SKIN, RED, 0.22)
_STEEL = mix(PAPER, theme.MUTED, 0.45)
_ROBES = {"H": (RED, _NAVY), "D": (mix(RED, GOLD, 0.22), _TEAL), "S": (_NAVY, RED), "C": (_TEAL, RED)}
_HAIR = {"H": (226, 160, 56), "D": (166, 78, 38), "S": (70, 60, 76), "C": (120, 78, 48)}

# Half of each suit's outline, 100 units high round the origin; the other half is its mirror image.
_STEM = "0,8! 3,32 10,45 19,50! 0,50!"
_SUITS = {
    "H": ["0,-24! 7,-45 36,-50 52,-24 40,6 13,30 0,50!"],
    "D": ["0,-52! 17,-23 40,0! 17,23 0,52!"],
    "S": ["0,-52! 13,-31 40,-12 50,14 36,35 10,34 0,12!", _STEM],
    "C": ["0,-20! 18,4! 0,16!", _STEM],
}
_CLUB_LEAVES = ((0, -27), (-25, 11), (25, 11))

_LEFT, _RIGHT, _TOP = 36, 64, 27
_CORNERS: list[Point] = [(_LEFT, _TOP), (_RIGHT, _TOP)]
_WAIST: list[Point] = [(_LEFT, 70), (_RIGHT, 70)]
_FOUR_ROWS = [*_CORNERS, (_LEFT, 55.7), (_RIGHT, 55.7)]
# The pips that are repeated upside down at the other end, and those that are not.
_PIPS: dict[str, tuple[list[Point], list[Point]]] = {
    "2": ([(50, _TOP)], []),
    "3": ([(50, _TOP)], [(50, 70)]),
    "4": (_CORNERS, []),
    "5": (_CORNERS, [(50, 70)]),
    "6": (_CORNERS, _WAIST),
    "7": (_CORNERS, [*_WAIST, (50, 48)]),
    "8": ([*_CORNERS, (50, 48)], _WAIST),
    "9": (_FOUR_ROWS, [(50, 70)]),
    "T": ([*_FOUR_ROWS, (50, 41.3)], []),
}


@lru_cache(maxsize=256)
def face(card: str, width: int) -> pygame.Surface:
    """A card such as `TH`, `width` pixels wide."""
    rank, suit = card[0], card[1]
    pen, end = _blank(width), _CardPen(width)
    if rank in _PIPS:
        turned, single = _PIPS[rank]
        size = 17.5 if rank in "9T" else 19.5
        for target, places in ((end, turned), (pen, single)):
            for place in places:
                target.pip(suit, place, size)
    elif rank == "A":
        _ace(pen, suit)
    else:
        pen.figure(mix(PAPER, GOLD, 0.24), "27,7! 93,7! 93,93! 73,93! 73,133! 7,133! 7,47! 27,47!", _RIM)
        _court(end, rank, suit)
    end.rank("10" if rank == "T" else rank, suit_colour(suit))
    end.pip(suit, (12.5, 35), 14)
    pen.surface.blit(end.surface, (0, 0))
    pen.surface.blit(pygame.transform.flip(end.surface, True, True), (0, 0))
    if rank in "JQK":
        pen.figure(GOLD, "15,67.5! 85,67.5! 85,72.5! 15,72.5!")
        pen.disc(GOLD, (50, 70), 10.5, INK)
        pen.disc(PAPER, (50, 70), 8.6)
        pen.pip(suit, (50, 70), 12)
    return pen.finish()


@lru_cache(maxsize=16)
def back(width: int) -> pygame.Surface:
    pen, ground = _blank(width), mix(_NAVY, theme.PANEL, 0.45)
    pen.plate(ground, 5, 5)
    pen.plate(mix(ground, theme.ACCENT, 0.7), 8, 3)
    pen.plate(ground, 9, 2.4)
    for row in range(13):
        for column in range(row % 2, 9, 2):
            tint = mix(ground, theme.ACCENT, 0.16 if row % 2 else 0.34)
            pen.pip("D", (16 + 8.5 * column, 17.8 + 8.7 * row), 12, tint)
    for colour, radius in ((ground, 27), (GOLD, 24.5), (ground, 23)):
        pen.disc(colour, (50, 70), radius)
    for suit, place in zip("SHCD", ((50, 58), (62, 70), (50, 82), (38, 70)), strict=True):
        pen.pip(suit, place, 14, GOLD if suit in "HD" else PAPER)
    return pen.finish()


class _CardPen(Sheet):
    """Draws a card's outlines, with (0, 0) at its top left."""

    def __init__(self, width: int, rim: Colour = (0, 0, 0)) -> None:
        super().__init__((width, round(width * ASPECT)), 100, rim, finest=200)
        # The height is rounded, and the two ends must still meet in the middle.
        self._unit_down = self.surface.get_height() / 140
        self._line = max(0.7, 45 / width)

    def plate(self, colour: Colour, inset: float, radius: float) -> None:
        gap = round(inset * self._unit)
        area = self.surface.get_rect().inflate(-2 * gap, -2 * gap)
        pygame.draw.rect(self.surface, colour, area, border_radius=round(radius * self._unit))

    def disc(self, colour: Colour, centre: Point, radius: float, edge: Colour | None = None) -> None:
        if edge:
            self.disc(edge, centre, radius + self._line / 2)
            radius -= self._line / 2
        pygame.draw.circle(self.surface, colour, self._pixel(centre), radius * self._unit)

    def figure(self, colour: Colour, outline: str, edge: Colour | None = INK) -> None:
        points = _curve(outline)
        self.shape(colour, points)
        if edge:
            self._trace(edge, [*points, points[0]], self._line)

    def both(self, colour: Colour, outline: str) -> None:
        """A shape and its twin on the other side of the card."""
        self.figure(colour, outline)
        self.figure(colour, _mirrored(outline, 50))

    def whole(self, colour: Colour, half: str) -> None:
        """A symmetrical shape, from its right half."""
        self.figure(colour, f"{half} {_mirrored(half, 50)}")

    def stroke(self, colour: Colour, path: str, weight: float = 0) -> None:
        self._trace(colour, _curve(path), max(weight, self._line))

    def pip(self, suit: str, centre: Point, size: float, colour: Colour | None = None) -> None:
        colour, scale = colour or suit_colour(suit), size / 100

        def placed(point: Point) -> Point:
            return centre[0] + point[0] * scale, centre[1] + point[1] * scale

        for half in _SUITS[suit]:
            self.shape(colour, [placed(point) for point in _curve(f"{half} {_mirrored(half, 0)}")])
        for leaf in _CLUB_LEAVES if suit == "C" else ():
            self.disc(colour, placed(leaf), 23.5 * scale)

    def rank(self, text: str, colour: Colour) -> None:
        """Draw a rank in the corner, squeezed where need be into the strip that shows in a fan."""
        glyphs = self._ink(colour, text, 24)
        width = min(glyphs.get_width(), round((19 if len(text) > 1 else 17) * self._unit))
        height = min(glyphs.get_height(), round(20 * self._unit))
        glyphs = pygame.transform.smoothscale(glyphs, (width, height))
        self.surface.blit(glyphs, glyphs.get_rect(midtop=self._pixel((12.5, 6))))

    def _pixel(self, point: Point) -> tuple[int, int]:
        return round(point[0] * self._unit), round(point[1] * self._unit_down)

    def _trace(self, colour: Colour, points: list[Point], weight: float) -> None:
        for start, end in pairwise(points):
            if start != end:
                self.bar(colour, start, end, weight)
                self.disc(colour, end, weight / 2)


@lru_cache(maxsize=256)
def _curve(outline: str) -> list[Point]:
    """A quadratic B-spline. The first and the last point must be corners."""
    words = outline.split()
    knots = [complex(*map(float, word.rstrip("!").split(","))) for word in words]
    points = []
    for at, (word, knot) in enumerate(zip(words, knots, strict=True)):
        if word.endswith("!"):
            points.append(knot)
            continue
        start, end = (knots[i] if words[i].endswith("!") else (knots[i] + knot) / 2 for i in (at - 1, at + 1))
        steps = (step / 8 for step in range(1, 9))
        points += [(1 - t) ** 2 * start + 2 * t * (1 - t) * knot + t**2 * end for t in steps]
    return [(point.real, point.imag) for point in points]


def _mirrored(outline: str, axis: float) -> str:
    pairs = (word.split(",") for word in reversed(outline.split()))
    return " ".join(f"{2 * axis - float(x)},{rest}" for x, rest in pairs)


def suit_colour(suit: str) -> Colour:
    return RED if suit in "HD" else INK


def _blank(width: int) -> _CardPen:
    pen = _CardPen(width, _RIM)
    pen.plate(_RIM, 0, 8)
    pen.plate(PAPER, max(0.7, 75 / width), 7.3)
    return pen


def _ace(pen: _CardPen, suit: str) -> None:
    wreath = mix(GOLD, INK, 0.12)
    pen.disc(wreath, (50, 70), 32)
    pen.disc(PAPER, (50, 70), 30.8)
    for step in range(24):
        angle = step * math.tau / 24
        pen.disc(wreath, (50 + 35 * math.sin(angle), 70 + 35 * math.cos(angle)), 0.8 if step % 2 else 1.3)
    pen.pip(suit, (50, 72 if suit == "H" else 70 if suit == "D" else 68), 44)


def _court(pen: _CardPen, rank: str, suit: str) -> None:
    """The upper half of a figure, down to the belt."""
    robe, trim = _ROBES[suit]
    {"K": _king, "Q": _queen, "J": _jack}[rank](pen, robe, trim, _HAIR[suit])


def _king(pen: _CardPen, robe: Colour, trim: Colour, hair: Colour) -> None:
    grey = mix(hair, mix(PAPER, _STEEL, 0.4), 0.9)
    _body(pen, robe, trim)
    pen.both(PAPER, "58,45! 70,47! 68,60 62,70! 54,70!")
    for x, y in ((64, 52), (62.5, 58.5), (60.5, 64.5)):
        for side in (x, 100 - x):
            pen.pip("D", (side, y), 3.4, INK)
    pen.whole(grey, "50,24! 62,24! 65,34 68,45 62,49 50,47!")
    _head(pen)
    pen.whole(grey, "50,42! 56,42 60,35! 62,46 57,54 50,58!")
    pen.stroke(RED, "48,45! 50,45.8 52,45!", 1.2)
    pen.both(grey, "50,40.5! 54,39.5 56,42.5 59,42! 56,45.5 52,43.5 50,42.8!")
    pen.whole(robe, "50,13! 60,13 62,24! 50,24!")
    pen.whole(GOLD, "50,11.5! 54,20! 58,13.5! 60.5,20.5! 66,14! 62.5,26.5! 50,26.5!")
    _jewels(pen, trim, 24, [(50, 11.3), (58, 13), (66, 13.6)])
    pen.figure(_STEEL, "82,11! 85.2,17! 84.8,50! 79.2,50! 78.8,17!")
    pen.stroke(theme.MUTED, "82,18! 82,48!")
    pen.figure(GOLD, "80.5,52! 83.5,52! 83.5,63! 80.5,63!")
    pen.figure(GOLD, "74,48! 82,50.5 90,48! 90,51.5! 82,54 74,51.5!")
    pen.disc(GOLD, (82, 64), 2.2, INK)
    _fist(pen)


def _queen(pen: _CardPen, robe: Colour, trim: Colour, hair: Colour) -> None:
    pen.whole(hair, "50,20! 63,20 66,33 66,42 73,50 68,58 50,56!")
    _body(pen, robe, trim)
    pen.whole(PAPER, "50,47! 58,47! 66,48.5! 63,59 50,62!")
    pen.whole(_SKIN, "50,42! 54,42! 54,48 61,49! 58,56 50,57!")
    for step in range(-3, 4):
        pen.disc(GOLD, (50 + 2.1 * step, 53 - 0.4 * step**2), 1.1)
    _head(pen)
    pen.both(hair, "50,23! 61,22 63,32 61,39! 59,30 53,29.5 50,25.5!")
    pen.figure(RED, "46.6,42.2! 48.6,40.4 50,41.5! 51.4,40.4 53.4,42.2! 50,45.8 46.6,42.2!", None)
    pen.whole(GOLD, "50,12! 52,19 56,20 57.5,14.5! 58,21 61,21 64,17.5! 61,25! 55,23.3 50,23.3!")
    _jewels(pen, trim, 21.4, [(50, 11.6), (57.6, 14), (64.2, 17)])
    pen.stroke(_TEAL, "82,64! 83,45 80.5,27!", 1.5)
    pen.figure(_TEAL, "82.3,47! 83,40 89.5,38! 89,45 82.3,47!")
    pen.figure(_TEAL, "82,43! 75.5,42 74.5,36! 81,37 82,43!")
    for step in range(6):
        angle = step * math.tau / 6
        pen.disc(RED, (80.5 + 4.8 * math.sin(angle), 24 + 4.8 * math.cos(angle)), 3.2, INK)
    pen.disc(GOLD, (80.5, 24), 2.9, INK)
    _fist(pen)


def _jack(pen: _CardPen, robe: Colour, trim: Colour, hair: Colour) -> None:
    pen.whole(hair, "50,22! 62,22! 64,32 67,42 61,46 50,43!")
    _body(pen, robe, trim)
    pen.whole(_SKIN, "50,42! 54.5,42! 55,49! 50,54!")
    pen.both(PAPER, "55,46! 64,48.5! 58,57.5! 50,52.5!")
    _head(pen)
    pen.stroke(RED, "46.8,42! 50,44 53.2,42!", 1.1)
    pen.figure(hair, "39,25! 61,25! 60.6,32! 56,28.5 52,27.5! 45,30 39.4,30.5!")
    pen.figure(PAPER, "55,21! 54,10 66,8 75,12! 69,13.5! 71,17! 65,17 55,21!")
    pen.figure(robe, "38,25! 29,22 36,13 52,12 66,18 66,23 62,25!")
    pen.figure(trim, "37.5,23! 50,20.5 62.5,23! 62,27! 50,24.5 38,27!")
    pen.disc(GOLD, (58, 23.4), 2.3, INK)
    pen.figure(_HAIR["C"], "81,26! 83,26! 83,67! 81,67!")
    pen.figure(_STEEL, "82,10! 84,16 87,22 82,29! 77,22 80,16 82,10!")
    pen.figure(trim, "83,31! 91,33! 87.5,36.5! 91,40! 83,41!")
    pen.disc(GOLD, (82, 29.5), 2, INK)
    _fist(pen)


def _body(pen: _CardPen, robe: Colour, trim: Colour) -> None:
    pen.whole(robe, "50,47! 60,47 78,50 84,60 85,70! 50,70!")
    pen.whole(trim, "50,48! 65,48! 62,70! 50,70!")
    pen.both(GOLD, "65,48.2! 69,49.2! 66,70! 62,70!")
    for x, y in ((73.5, 56), (71.5, 63), (78.5, 63)):
        for side in (x, 100 - x):
            pen.disc(GOLD, (side, y), 1.4)


def _head(pen: _CardPen) -> None:
    pen.whole(_SKIN, "50,24! 60,24! 60.5,37 57,45.5 50,47!")
    for side in (-1, 1):
        pen.disc(_BLUSH, (50 + 6.2 * side, 38.6), 2)
        pen.disc(INK, (50 + 4.4 * side, 34), 1.3)
        pen.stroke(INK, f"{50 + 2.4 * side},31.3! {50 + 4.6 * side},30 {50 + 6.8 * side},31.4!")
    pen.stroke(mix(_SKIN, INK, 0.5), "50.3,35! 51.4,38.6! 49.4,39!")


def _jewels(pen: _CardPen, colour: Colour, height: float, tips: list[Point]) -> None:
    for x, y in tips:
        for side in {x, 100 - x}:
            pen.disc(PAPER, (side, y), 1.6, INK)
    for x in (43.5, 50, 56.5):
        pen.disc(colour, (x, height), 1.3)


def _fist(pen: _CardPen) -> None:
    pen.figure(_SKIN, "82,54! 86,54 86,61 78,61 78,54 82,54!")
    for y in (56.4, 58.6):
        pen.stroke(mix(_SKIN, INK, 0.5), f"82,{y}! 85,{y}!")
