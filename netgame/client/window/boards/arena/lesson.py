"""The pictures in an arena's rules."""

import math
from collections.abc import Sequence
from itertools import pairwise

from netgame.client.window.boards.arena import heads, powers, scenery
from netgame.client.window.draw import stamps, theme
from netgame.client.window.draw.box import Box, Point
from netgame.client.window.draw.canvas import Canvas
from netgame.games.arena.modes.brawl import TRAP
from netgame.games.arena.powerups import NAMES
from netgame.games.arena.status import CLASSIC, Power

_ARC = [(0.08 + 0.006 * n, 0.46 - 0.2 * math.sin(n / 19)) for n in range(130)]
_STEPS = ((0.06, 0.84), (0.28, 0.84), (0.28, 0.18), (0.54, 0.18), (0.54, 0.38), (0.86, 0.38))


def _trail(canvas: Canvas, box: Box, corners: Sequence[Point], colour: int, head: bool = True) -> None:
    """Draw a line through `corners`, which are shares of the box."""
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


def _way(corners: Sequence[Point], square: bool) -> Sequence[Point]:
    """Return a way with right angles as it is, or with its corners cut round."""
    for _ in range(0 if square else 4):
        cuts = [
            (a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share)
            for a, b in pairwise(corners)
            for share in (0.25, 0.75)
        ]
        corners = [corners[0], *cuts, corners[-1]]
    return corners


def _points(canvas: Canvas, box: Box, text: str, at: Point) -> None:
    canvas.glyph(text, box.at(*at), box.h * 0.24, theme.GOLD, bold=True)


def _brawl(canvas: Canvas, box: Box, square: bool) -> None:
    _trail(canvas, box, _way(((0.1, 0.88), (0.62, 0.88), (0.62, 0.5), (0.62, 0.16), (0.88, 0.16)), square), 0)
    _trail(canvas, box, _way(((0.08, 0.18), (0.3, 0.18), (0.3, 0.5), (0.6, 0.5)), square), 1, head=False)
    _crash(canvas, box, (0.6, 0.5))
    _points(canvas, box, f"+{TRAP}", (0.83, 0.44))


def _hill(canvas: Canvas, box: Box, square: bool) -> None:
    canvas.image(scenery.hill_picture(canvas.px(box.h * 0.44)), box.at(0.62, 0.5))
    _trail(canvas, box, _way(((0.06, 0.88), (0.3, 0.88), (0.3, 0.66), (0.7, 0.66), (0.7, 0.44)), square), 0)
    _trail(canvas, box, _way(((0.06, 0.44), (0.18, 0.44), (0.18, 0.2), (0.34, 0.2)), square), 1)
    _points(canvas, box, "+1", (0.58, 0.32))


def _gems(canvas: Canvas, box: Box, square: bool) -> None:
    _trail(canvas, box, _way(((0.06, 0.84), (0.26, 0.84), (0.26, 0.46), (0.46, 0.46)), square), 0)
    for grade, at in ((0, (0.28, 0.15)), (1, (0.62, 0.46)), (0, (0.86, 0.22)), (2, (0.84, 0.76))):
        canvas.image(scenery.gem_picture(canvas.px(box.h * (0.11 + grade / 40)), scenery.GEMS[grade]), box.at(*at))


def _return(canvas: Canvas, box: Box, square: bool) -> None:
    _trail(canvas, box, _way(((0.06, 0.2), (0.2, 0.2), (0.2, 0.74)), square), 0, head=False)
    _crash(canvas, box, (0.2, 0.76))
    for step in range(1, 6):
        canvas.disc(box.at(0.22 + 0.06 * step, 0.75 - 0.035 * step), box.h * 0.018, theme.TEXT)
    centre = box.at(0.72, 0.46)
    canvas.ring(centre, box.h * 0.32, box.h * 0.025, theme.TEXT)
    canvas.ring(centre, box.h * 0.12, box.h * 0.03, theme.PLAYERS[0])


def _boost(canvas: Canvas, box: Box, square: bool) -> None:
    _trail(canvas, box, ((0.06, 0.62), (0.56, 0.62)), 1)
    _trail(canvas, box, _way(((0.06, 0.14), (0.22, 0.14), (0.22, 0.44), (0.4, 0.44), (0.82, 0.44)), square), 0)
    for x in (0.8, 0.88):
        canvas.path([box.at(x - 0.08, 0.3), box.at(x + 0.02, 0.44), box.at(x - 0.08, 0.58)], theme.TEXT, box.h * 0.025)


def _shield(canvas: Canvas, box: Box, square: bool) -> None:
    _trail(canvas, box, ((0.8, 0.06), (0.8, 0.94)), 1, head=False)
    _trail(canvas, box, _way(((0.06, 0.82), (0.28, 0.82), (0.28, 0.5), (0.62, 0.5)), square), 0)
    canvas.image(heads.bead(3.5, theme.PLAYERS[0], box.h / 56 * canvas.scale, shield=True), box.at(0.62, 0.5))


def _mayhem(canvas: Canvas, box: Box, square: bool) -> None:
    _brawl(canvas, box, square)
    for power, at in ((Power.FASTER, (0.14, 0.58)), (Power.OTHERS_REVERSED, (0.46, 0.2)), (Power.CLEAR, (0.84, 0.8))):
        powers.badge(canvas, power, box.at(*at), box.h * 0.15)


_SCENES = {scene.__name__[1:]: scene for scene in (_brawl, _hill, _gems, _return, _boost, _shield, _mayhem)}


def illustrate(canvas: Canvas, box: Box, name: str, square: bool) -> None:
    """Draw the picture of a step of the rules, a power-up or a way to play."""
    if name in NAMES:
        powers.badge(canvas, NAMES[name], box.centre, min(box.w, box.h) * 0.4)
    elif name in _SCENES:
        _SCENES[name](canvas, box, square)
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
    elif name in ("outlive", CLASSIC):
        for colour, (down, end) in enumerate(((0.18, 0.74), (0.5, 0.52), (0.82, 0.3))):
            _trail(canvas, box, ((0.06, down), (end, down)), colour, head=not colour)
            if colour:
                _crash(canvas, box, (end, down))
            canvas.glyph(f"+{2 - colour}", box.at(0.89, down), box.h * 0.22, theme.PLAYERS[colour], bold=True)
    elif name != "powers":
        _trail(canvas, box, _STEPS if square else _ARC, 0)
    else:
        for power, place in zip((Power.FASTER, Power.OTHERS_REVERSED, Power.CLEAR), box.columns(3), strict=True):
            powers.badge(canvas, power, place.centre, place.w * 0.42)
