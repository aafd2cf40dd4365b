"""Tron's arena and starts."""

import math

from netgame.games.arena.game import area
from netgame.games.arena.line import QUARTER, RATE, WIDTH, speed_of
from netgame.games.arena.round import Plan
from netgame.games.options import Options

WALLS_CLOSE = 45 * RATE
FADE = 3 * RATE
FREE_SECONDS = 1.5
SPACING = 105
PINWHEEL = 4
"""Up to this many ride round the centre. More would cut each other off at once, so they ride outwards."""


def plan(players: int, options: Options) -> Plan:
    """Everyone starts on a ring, evenly spaced, in a square arena."""
    speed = float(options["speed"])
    radius = max(150, SPACING * players / math.tau)
    half = round(max(math.sqrt(area(players)) / 2, radius + speed * FREE_SECONDS + 3 * WIDTH))
    starts = []
    for place in range(players):
        angle = math.tau * place / players
        quarter = (8 * place + players) // (2 * players) + (players <= PINWHEEL)
        x, y = half + round(radius * math.cos(angle)), half + round(radius * math.sin(angle))
        starts.append((x, y, quarter % 4 * QUARTER))
    return Plan(2 * half, 2 * half, starts, speed_of(speed), WALLS_CLOSE, square=True, fade=FADE)
