"""The pictures in an arena's rules."""

import math
from collections.abc import Sequence
from itertools import pairwise

from netgame.client.window.boards.arena import powers
from netgame.client.window.draw import stamps, theme
from netgame.client.window.draw.box import Box, Point
from netgame.client.window.draw.canvas import Canvas
from netgame.games.arena.powerups import NAMES
from netgame.games.arena.status import Power

_ARC = [(0.08 + 0.006 * n, 0.46 - 0.2 * math.sin(n / 19)) for n in range(130)]
_STEPS = ((0.06, 0.84), (0.28, 0.84), (0.28, 0.18), (0.54, 0.18), (0.54, 0.38), (0.86, 0.38))


def _trail(canvas: Canvas, box: Box, corners: Sequence[Point], colour: int, head: bool = True) -> None:
    """`corners` are shares of the box."""
    points = []
    for start, end in pairwise(box.at(*corner) for corner in corners):
        count = math.ceil(math.dist(start, end) * canvas.scale) or 1
        points += [
            [(a + (b - a) * n / count) * canvas.scale for a, b in zip(start, end, strict=True)]
            for n in range(count + 1)
        ]
    stamps.stamp_path(canvas.surface, box.w * 0.024 * canvas.scale, theme.PLAYERS[colour], [(x, y) for x, y in points])
    if head:
        canvas.disc(box.at(*corners[-1]), box.w * 0.018, theme.TEXT)


def _crash(canvas: Canvas, box: Box, at: Point) -> None:
    canvas.glyph("✖", box.at(*at), box.h * 0.26, theme.BAD)


def illustrate(canvas: Canvas, box: Box, name: str, square: bool) -> None:
    if name in NAMES:
        powers.badge(canvas, NAMES[name], box.centre, min(box.w, box.h) * 0.4)
    elif name == "steer":
        _trail(canvas, box.moved(0, -box.h * 0.08), _STEPS if square else _ARC, 0)
    elif name == "gap":
        _trail(canvas, box, ((0.56, 0.04), (0.56, 0.34)), 1, head=False)
        _trail(canvas, box, ((0.56, 0.66), (0.56, 0.96)), 1, head=False)
        _trail(canvas, box, [(0.06 + 0.008 * n, 0.5 + 0.34 * (1 - n / 62) ** 2) for n in range(100)], 0)
    elif name == "crash":
        _trail(canvas, box, ((0.9, 0.92), (0.68, 0.92), (0.68, 0.14), (0.3, 0.14)), 1)
        _trail(canvas, box, ((0.08, 0.8), (0.3, 0.8), (0.3, 0.52), (0.66, 0.52)), 0, head=False)
        _crash(canvas, box, (0.66, 0.52))
    elif name == "outlive":
        for colour, (down, end) in enumerate(((0.18, 0.74), (0.5, 0.52), (0.82, 0.3))):
            _trail(canvas, box, ((0.06, down), (end, down)), colour, head=not colour)
            if colour:
                _crash(canvas, box, (end, down))
            canvas.glyph(f"+{2 - colour}", box.at(0.89, down), box.h * 0.22, theme.PLAYERS[colour], bold=True)
    else:
        for power, place in zip((Power.FASTER, Power.OTHERS_REVERSED, Power.CLEAR), box.columns(3), strict=True):
            powers.badge(canvas, power, place.centre, place.w * 0.42)
