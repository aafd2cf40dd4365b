"""Free places and ways in an arena: for starts, for what lies about, and for a head that a shield has saved."""

import math
import random
from collections.abc import Callable

from netgame.games.arena.line import CIRCLE, COS, FINE, QUARTER, SIN, TURN_RADIUS, WIDTH, Line
from netgame.games.arena.status import Status

FREE_SECONDS = 1.5
"""For how long nothing is ahead of a start."""
Start = tuple[int, int, int]
"""x and y in units, and the heading."""
_PROBE = 12
"""Units between the points at which a way is tested: too few to step over an obstacle."""
_MARGIN = 2 * TURN_RADIUS
_AFRESH = 20_000
"""Draws after which all starts are drawn again. In a small arena the first may have left no room for the rest."""


def free_run(x: int, y: int, heading: int, units: float, is_free: Callable[[int, int], bool]) -> float:
    """Return the share of a straight way from a fine place that is free."""
    points = math.ceil(units / _PROBE) + 1
    dx, dy = COS[heading] * _PROBE * 16, SIN[heading] * _PROBE * 16
    return next((point for point in range(points) if not is_free(x + dx * point, y + dy * point)), points) / points


def scatter(players: int, field: Status, speed: float, rng: random.Random, centre: float = 0) -> list[Start]:
    """Draw starts that are apart, have a free run, and are outside the `centre`, a share of the field's area.

    `speed` is in units a second.
    """
    starts: list[Start] = []
    paths: list[list[tuple[float, float]]] = []
    width, height, reach = field.width, field.height, speed * FREE_SECONDS + 2 * WIDTH
    draws = 0
    while len(starts) < players:
        if (draws := draws + 1) % _AFRESH == 0:
            starts, paths = [], []
        x, y = rng.randint(_MARGIN, width - _MARGIN), rng.randint(_MARGIN, height - _MARGIN)
        heading = rng.randrange(0, CIRCLE, QUARTER) if field.square else rng.randrange(CIRCLE)
        dx, dy = math.cos(math.tau * heading / CIRCLE), math.sin(math.tau * heading / CIRCLE)
        if not (WIDTH < x + dx * reach < width - WIDTH and WIDTH < y + dy * reach < height - WIDTH):
            continue
        if math.pi * math.dist((x, y), (width / 2, height / 2)) ** 2 < centre * width * height:
            continue
        if field.blocks and free_run(x * FINE, y * FINE, heading, reach, _wide_of(field)) < 1:
            continue
        # Apart at the start, and a turn's length further on as well.
        path = [(x + dx * ahead, y + dy * ahead) for ahead in (0, _MARGIN)]
        if all(math.dist(a, b) > _MARGIN for other in paths for a in other for b in path):
            starts.append((x, y, heading))
            paths.append(path)
    return starts


def _wide_of(field: Status) -> Callable[[int, int], bool]:
    return lambda x, y: not field.blocked(x, y, TURN_RADIUS)


def open_spot(field: Status, margin: int, clear: int, rng: random.Random) -> tuple[int, int]:
    """Draw a place that is `margin` units from the walls and `clear` units from every obstacle.

    Each failure asks for a unit less, so that a map with no such place cannot hold up the tick.
    """
    while True:
        x, y = rng.randint(margin, field.width - margin), rng.randint(margin, field.height - margin)
        if not field.blocked(x * FINE, y * FINE, 2 * clear):
            return x, y
        clear -= 1


def bounce(field: Status, line: Line) -> bool:
    """Take a head back out of a wall or an obstacle, and turn it the least that frees its way.

    Returns False, and changes nothing, if there is no such way.
    """
    back, (low, right, bottom), spare = line.speed + 32, field.room(line), 2 * FINE
    x = min(max(line.x - COS[line.heading] * back, low + spare), right - spare)
    y = min(max(line.y - SIN[line.heading] * back, low + spare), bottom - spare)
    if field.square:
        headings = [line.heading + turn for turn in (QUARTER, -QUARTER)]
    else:
        headings = [line.heading + side * turn for turn in range(QUARTER // 2, CIRCLE // 2, 256) for side in (1, -1)]
    for units in (240, 60):
        for heading in headings:
            if free_run(x, y, heading % CIRCLE, units, lambda x, y: field.is_open(x, y, line.width)) == 1:
                line.x, line.y, line.heading = x, y, heading % CIRCLE
                return True
    return False
