"""The picture on each card, drawn for a paper ground within -50 to 50 each way.

The outline tells the kind without its colour: what stops a car is on an octagon, the limit in a ring,
a remedy on a disc, a safety on a shield, and distance on a milestone.
"""

from collections.abc import Callable
from functools import partial

from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Point
from netgame.client.window.draw.pen import Pen, arc, curve, mirrored
from netgame.client.window.draw.theme import GOLD, INK, PAPER, Colour, mix
from netgame.games.millebornes.cards import HAZARDS, SAFETIES

RED: Colour = (208, 44, 56)
GREEN: Colour = (20, 138, 78)
BLUE: Colour = (36, 98, 196)
NAVY: Colour = mix(theme.RAISED, BLUE, 0.15)
GLASS: Colour = (196, 228, 246)

MILESTONES: dict[str, Colour] = {
    "25": (92, 112, 140),
    "50": (14, 132, 158),
    "75": BLUE,
    "100": (108, 70, 196),
    "200": (206, 98, 14),
}

Symbol = Callable[[Pen, Colour, Colour], None]
"""Draws with an ink on a ground."""

_CENTRE = (0, 0)


def side_car(pen: Pen, colour: Colour) -> None:
    """Heading right, 100 units long and 48 high."""
    body = [
        (-47, 12),
        *curve((-47, 4), (-47, -4), (-35, -6)),
        *curve((-35, -6), (-27, -21), (-12, -21)),
        *curve((2, -21), (13, -21), (21, -7)),
        *curve((21, -7), (47, -5), (47, 6)),
        (47, 12),
    ]
    pen.shape(INK, body, 3)
    pen.shape(colour, body, 1.5)
    pen.box(mix(colour, INK, 0.28), (-48, 8), (48, 13), 2)
    pen.shape(GLASS, [*curve((-28, -7), (-22, -17), (-12, -17)), (-9, -17), (-9, -7)])
    pen.shape(GLASS, [(-5, -7), (-5, -17), *curve((1, -17), (9, -17), (15, -7))])
    pen.box(mix(GOLD, PAPER, 0.5), (40, -1), (47, 4), 2.5)
    pen.box(RED, (-48, -1), (-43, 4), 2)
    for x in (-27, 27):
        pen.disc(INK, (x, 12), 12)
        pen.disc(theme.EDGE, (x, 12), 10.5)
        pen.disc(PAPER, (x, 12), 5.5)
        pen.disc(theme.EDGE, (x, 12), 2)


def _milestone(km: str, pen: Pen) -> None:
    colour = MILESTONES[km]
    outline = [*arc((0, -7), 39, 180, 360), (39, 42), (-39, 42)]
    pen.shape(INK, outline, 3)
    pen.shape(theme.TEXT, outline)
    pen.shape(colour, arc((0, -7), 39, 186, 354))
    pen.box(INK, (-45, 39), (45, 47), 4)
    pen.text(INK, km, (0, 14), 46, 72)
    # One chevron for the shortest distance, five for the longest.
    count = list(MILESTONES).index(km) + 1
    for index in range(count):
        x = (index - (count - 1) / 2) * 11
        pen.line(PAPER, [(x - 3, -31), (x + 3, -24), (x - 3, -17)], 4)


def _pump(pen: Pen, ink: Colour, ground: Colour) -> None:
    pen.box(ink, (-27, -34), (11, 30), 6)
    pen.box(ink, (-33, 26), (17, 34), 3)
    pen.box(ground, (-20, -26), (4, -8), 3)
    pen.line(ink, [(11, 0), (19, 0), *arc((26, 16), 7, 180, 0, 12), (33, -14), (22, -26)], 5.5)
    pen.disc(ink, (30, -12), 6)


def _tyre(pen: Pen, ink: Colour, ground: Colour) -> None:
    pen.disc(ink, _CENTRE, 37)
    for outer, inner in zip(arc(_CENTRE, 38, steps=20), arc(_CENTRE, 34, steps=20), strict=True):
        pen.line(ground, [outer, inner], 2.2)
    pen.disc(ground, _CENTRE, 22)


def _wheel(pen: Pen, ink: Colour, ground: Colour) -> None:
    _tyre(pen, ink, ground)
    pen.disc(ink, _CENTRE, 17)
    for bolt in [_CENTRE, *arc(_CENTRE, 10, -90, 270, 5)]:
        pen.disc(ground, bolt, 3)


def _spanner(pen: Pen, ink: Colour, ground: Colour) -> None:
    pen.line(ink, [(-23, 23), (12, -12)], 15)
    pen.disc(ink, (14, -14), 21)
    pen.shape(ground, [(9, -18), (26, -35), (35, -26), (18, -9)], 1)
    pen.disc(ground, (-23, 23), 3.5)


def _green_light(pen: Pen, ink: Colour, ground: Colour) -> None:
    pen.box(ink, (-21, -41), (21, 41), 14)
    pen.box(INK, (-18, -38), (18, 38), 11)
    for y in (-24, -5):
        pen.disc(theme.EDGE, (0, y), 7.5)
    pen.disc(theme.GOOD, (0, 20), 14)
    pen.disc(mix(theme.GOOD, PAPER, 0.7), (0, 20), 7)
    for side in (-1, 1):
        for ray in ([(26, 11), (35, 6)], [(27, 20), (36, 20)]):
            pen.line(ink, [(side * x, y) for x, y in ray], 4)


def _remedy(draw: Symbol, pen: Pen) -> None:
    pen.disc(GREEN, _CENTRE, 49)
    draw(pen.at(_CENTRE, 0.95), PAPER, GREEN)


def _end_limit(pen: Pen) -> None:
    pen.disc(GREEN, _CENTRE, 49)
    pen.disc(PAPER, _CENTRE, 41)
    pen.text(mix(PAPER, INK, 0.6), "50", _CENTRE, 46, 66)
    pen.line(GREEN, [(-30, 30), (30, -30)], 8)


def _hand(pen: Pen, ink: Colour, ground: Colour) -> None:
    for x, top in ((-12, -23), (-2, -31), (8, -28), (18, -19)):
        pen.line(ink, [(x, top), (x, 8)], 8)
    pen.shape(ink, [(-16, 0), (22, 0), *arc((3, 15), 19, 0, 180)])
    pen.line(ink, [(-26, 2), (-10, 24)], 9)


def _limit(pen: Pen) -> None:
    pen.disc(RED, _CENTRE, 49)
    pen.disc(PAPER, _CENTRE, 37)
    pen.text(INK, "50", _CENTRE, 44, 58)


def _gauge(pen: Pen, ink: Colour, ground: Colour) -> None:
    pen.line(ink, arc((0, 10), 37, 185, 355), 7)
    for outer, inner in zip(*(arc((0, 10), radius, 228, 355, 3) for radius in (37, 27)), strict=True):
        pen.line(ink, [outer, inner], 5)
    pen.line(GOLD, [(0, 12), (-26, 6)], 7)
    pen.disc(GOLD, (0, 12), 9)
    pen.text(ink, "E", (-20, 27), 22, 20)
    pen.text(ink, "F", (21, 27), 22, 20)


def _flat_tyre(pen: Pen, ink: Colour, ground: Colour) -> None:
    sag = [*arc((0, 1), 30, 270, 375), *curve((29, 9), (27, 18), (35, 21)), (35, 26)]
    pen.shape(ink, mirrored(sag), 1)
    pen.disc(ground, (0, 3), 17)
    pen.disc(ink, (0, 3), 11)
    pen.disc(ground, (0, 3), 4)
    pen.line(ground, [(16, -16), (27, -29)], 9)
    pen.line(GOLD, [(16, -16), (27, -29)], 5)
    pen.line(GOLD, [(22, -34), (33, -25)], 5)


def _burst(centre: Point, outer: float, inner: float, points: int) -> list[Point]:
    tips = arc(centre, outer, -90, 270, 2 * points)
    dips = arc(centre, inner, -90, 270, 2 * points)
    return [(dips if index % 2 else tips)[index] for index in range(2 * points)]


def _crash(pen: Pen, ink: Colour, ground: Colour) -> None:
    pen.shape(GOLD, _burst((14, -10), 29, 14, 9))
    cabin = [(-39, 21), (-39, 6), (-32, 3), (-26, -10), (-8, -10), (-1, 2)]
    wreck = [*cabin, (6, -3), (10, 6), (18, 3), (15, 21)]
    pen.shape(ground, wreck, 4)
    pen.shape(ink, wreck, 1)
    pen.shape(ground, [(-27, 3), (-23, -5), (-11, -5), (-6, 3)])
    for x in (-25, 3):
        pen.disc(ground, (x, 22), 10)
        pen.disc(ink, (x, 22), 7)


def _hazard(draw: Symbol, pen: Pen) -> None:
    for colour, radius in ((RED, 51), (PAPER, 47), (RED, 44.5)):
        pen.shape(colour, arc(_CENTRE, radius, 22.5, 382.5, 8), 1.5)
    draw(pen.at(_CENTRE, 0.88), PAPER, RED)


def _beacon(pen: Pen, ink: Colour, ground: Colour) -> None:
    pen.shape(ink, [*arc((0, 0), 20, 180, 360), (20, 22), (-20, 22)])
    pen.line(ground, arc((0, 1), 12, 185, 255), 4)
    pen.box(ink, (-27, 26), (27, 35), 3)
    for outer, inner in zip(*(arc(_CENTRE, radius, 180, 360, 4) for radius in (39, 29)), strict=True):
        pen.line(ink, [outer, inner], 6)


def _jerrycan(pen: Pen, ink: Colour, ground: Colour) -> None:
    pen.shape(ink, [(-24, -14), (-6, -32), (24, -32), (24, 32), (-24, 32)], 4)
    pen.line(ink, [(-25, -31), (-19, -25)], 11)
    pen.line(ground, [(1, -25), (17, -25)], 6)
    pen.line(ground, [(-14, 9), (14, 9)], 9)
    pen.line(ground, [(0, -5), (0, 23)], 9)


def _armoured_tyre(pen: Pen, ink: Colour, ground: Colour) -> None:
    _tyre(pen, ink, ground)
    pen.line(ink, [(-10, 1), (-3, 9), (11, -8)], 7)


def _steering_wheel(pen: Pen, ink: Colour, ground: Colour) -> None:
    pen.disc(ink, _CENTRE, 38)
    pen.disc(ground, _CENTRE, 29)
    for end in ((-32, -4), (32, -4), (0, 32)):
        pen.line(ink, [(0, 1), end], 10)
    pen.disc(ink, (0, 1), 16)
    pen.shape(ground, _burst((0, 1), 12, 5, 5))


def _safety(draw: Symbol, pen: Pen) -> None:
    shield = mirrored([*curve((0, -48), (20, -38), (43, -38)), *curve((43, -4), (43, 32), (0, 48))])
    pen.shape(mix(GOLD, INK, 0.2), shield, 2)
    pen.at(_CENTRE, 0.93).shape(NAVY, shield)
    draw(pen.at((0, -3), 0.78), GOLD, NAVY)


SYMBOLS: dict[str, Symbol] = {
    "go": _green_light,
    "fuel": _pump,
    "spare": _wheel,
    "repairs": _spanner,
    "stop": _hand,
    "empty": _gauge,
    "flat": _flat_tyre,
    "accident": _crash,
    "right-of-way": _beacon,
    "extra-tank": _jerrycan,
    "puncture-proof": _armoured_tyre,
    "driving-ace": _steering_wheel,
}
"""What stands inside an outline. Distances and the two limit signs are all of a piece."""

PICTOGRAMS: dict[str, Callable[[Pen], None]] = {
    **{km: partial(_milestone, km) for km in MILESTONES},
    **{
        card: partial(_safety if card in SAFETIES else _hazard if card in HAZARDS else _remedy, symbol)
        for card, symbol in SYMBOLS.items()
    },
    "limit": _limit,
    "end-limit": _end_limit,
}
