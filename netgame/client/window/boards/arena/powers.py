"""The power-ups' badges: a picture in the colour of whom they act on, and a word."""

from collections.abc import Sequence

from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box, Point
from netgame.client.window.draw.canvas import Canvas
from netgame.games.arena.status import Power

COLOURS = {"taker": (52, 190, 96), "others": (232, 68, 80), "all": (64, 132, 248)}

# Strokes within a circle of radius 1, each with its width; 0 fills it.
_Strokes = Sequence[tuple[float, Sequence[Point]]]
_BOLT: _Strokes = [(0, [(0.2, -0.7), (-0.42, 0.12), (-0.04, 0.12), (-0.2, 0.7), (0.42, -0.14), (0.04, -0.14)])]
_SNAIL: _Strokes = [
    (0.17, [(-0.6, 0.38), (0.36, 0.38), (0.52, 0.12), (0.52, -0.26)]),
    (
        0.14,
        [
            (-0.3, 0.3),
            (-0.52, 0),
            (-0.42, -0.32),
            (-0.1, -0.44),
            (0.2, -0.26),
            (0.2, 0.04),
            (-0.06, 0.12),
            (-0.18, -0.1),
        ],
    ),
]
_PICTURES: dict[Power, tuple[str, _Strokes]] = {
    Power.FASTER: ("fast", _BOLT),
    Power.SLOWER: ("slow", _SNAIL),
    Power.THINNER: (
        "thin",
        [(0.08, [(0, -0.62), (0, 0.62)]), *((0, [(s * 0.66, -0.28), (s * 0.2, 0), (s * 0.66, 0.28)]) for s in (-1, 1))],
    ),
    Power.GHOST: (
        "ghost",
        [
            (
                0.13,
                [(-0.44, 0.52), (-0.44, -0.16), (-0.28, -0.48), (0, -0.58), (0.28, -0.48), (0.44, -0.16), (0.44, 0.52)],
            ),
            (0.13, [(-0.44, 0.52), (-0.22, 0.32), (0, 0.52), (0.22, 0.32), (0.44, 0.52)]),
            *((0.16, [(x, -0.16), (x, -0.08)]) for x in (-0.16, 0.16)),
        ],
    ),
    Power.OTHERS_FASTER: ("rivals fast", _BOLT),
    Power.OTHERS_SLOWER: ("rivals slow", _SNAIL),
    Power.OTHERS_THICKER: (
        "rivals thick",
        [
            (0.44, [(0, -0.42), (0, 0.42)]),
            *((0, [(s * 0.38, -0.26), (s * 0.78, 0), (s * 0.38, 0.26)]) for s in (-1, 1)),
        ],
    ),
    Power.OTHERS_REVERSED: (
        "swap keys",
        [
            *((0.15, [(-s * 0.46, s * 0.27), (s * 0.3, s * 0.27)]) for s in (-1, 1)),
            *((0, [(s * 0.2, s * 0.02), (s * 0.66, s * 0.27), (s * 0.2, s * 0.52)]) for s in (-1, 1)),
        ],
    ),
    Power.OTHERS_SQUARE: (
        "right angles",
        [(0.18, [(-0.5, 0.44), (-0.5, 0), (0, 0), (0, -0.44), (0.5, -0.44), (0.5, 0.3)])],
    ),
    Power.WRAP: (
        "open walls",
        [
            *((0.14, [(0, s * 0.32), (0, s * 0.66)]) for s in (-1, 1)),
            (0.15, [(-0.58, 0), (0.3, 0)]),
            (0, [(0.26, -0.28), (0.72, 0), (0.26, 0.28)]),
        ],
    ),
    Power.CLEAR: (
        "clear",
        [
            (0, [(0.14, -0.6), (0.62, -0.14), (0.18, 0.28), (-0.3, -0.18)]),
            (0.11, [(-0.26, -0.14), (-0.58, 0.16), (-0.28, 0.46), (0.5, 0.46)]),
            (0.11, [(0.14, 0.24), (-0.08, 0.46)]),
        ],
    ),
}


_WORD_PLACES = ((0, 1), (0, -1), (1, 0), (-1, 0))


def colour_of(power: int) -> theme.Colour:
    return COLOURS[Power(power).target]


def badge(canvas: Canvas, power: int, centre: Point, radius: float) -> None:
    strokes = _PICTURES[Power(power)][1]
    colour, (x, y) = colour_of(power), centre
    canvas.disc(centre, radius, colour)
    canvas.ring(centre, radius, radius / 9, theme.mix(colour, theme.TEXT, 0.55))
    for width, points in strokes:
        canvas.path([(x + dx * radius, y + dy * radius) for dx, dy in points], theme.TEXT, width * radius)


def captions(canvas: Canvas, field: Box, lying: Sequence[tuple[int, Point]], radius: float) -> None:
    """Name the power-ups that lie on the field.

    Each word takes the first free place round its badge, or else is left out. The oldest comes first.
    """
    taken = [canvas.rect(Box.around(centre, 2 * radius, 2 * radius)) for _, centre in lying]
    for power, (x, y) in lying:
        word = _PICTURES[Power(power)][0]
        w, h = canvas.measure(word, theme.SMALL) + 4, theme.SMALL + 2
        for across, down in _WORD_PLACES:
            centre = (x + across * (radius + w / 2 + 2), y + down * (radius + h / 2 + 2))
            place = Box.around(centre, w, h).within(field)
            if canvas.rect(place).collidelist(taken) < 0:
                taken.append(canvas.rect(place))
                canvas.glyph(word, place.centre, theme.SMALL, theme.mix(colour_of(power), theme.TEXT, 0.5))
                break
