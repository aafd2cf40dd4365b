"""Tron's arena and starts."""

import math
import random

from netgame.games.arena.game import area
from netgame.games.arena.line import QUARTER, RATE, WIDTH, speed_of
from netgame.games.arena.maps import OPEN
from netgame.games.arena.modes.brawl import Brawl
from netgame.games.arena.places import FREE_SECONDS
from netgame.games.arena.round import Plan
from netgame.games.options import Options

FADE = 3 * RATE
SPACING = 105
LEAST_RADIUS, MARGIN = 110, 60
PINWHEEL = 4
"""Up to this many ride round the centre. More would cut each other off at once, so they ride outwards."""
_BRAWL_SIDE = 198
"""Sizes a brawl of so few. In more room they would seldom meet each other's lines."""
_DUEL_HALF = 180
"""Half the side for a brawl of two, who start in opposite corners. Blocks would leave them no free run there."""


def layout(players: int, options: Options, rng: random.Random) -> Plan:
    """Everyone starts on a ring, evenly spaced, in a square arena. A pinwheel's size and turn are drawn by lot."""
    speed = float(options["speed"])
    radius = max(150, SPACING * players / math.tau)
    half = round(max(math.sqrt(area(players, options)) / 2, radius + speed * FREE_SECONDS + 3 * WIDTH))
    turned, spin = 0.0, 0
    if players <= PINWHEEL:
        free_run = speed * FREE_SECONDS + 3 * WIDTH
        if options["mode"] == Brawl.name:
            half = round(max(free_run + LEAST_RADIUS / math.sqrt(2) + 1, _BRAWL_SIDE * math.sqrt(players + 6) / 2))
        # The arena keeps its size, so the ring may grow only as far as leaves every rider a free run.
        radius = rng.uniform(LEAST_RADIUS, min(half - MARGIN, (half - free_run) * math.sqrt(2)))
        turned, spin = rng.random(), rng.choice((-1, 1))
        if (options["mode"], players, options["map"]) == (Brawl.name, 2, OPEN):
            half = max(_DUEL_HALF, math.ceil((free_run + MARGIN) / 2))
            radius, turned, spin = (half - MARGIN) * math.sqrt(2), 1 / 8, 1
    starts = []
    for place in range(players):
        angle = math.tau * (place / players + turned)
        quarter = math.floor(4 * (place / players + turned) + 0.5) + spin
        x, y = half + round(radius * math.cos(angle)), half + round(radius * math.sin(angle))
        starts.append((x, y, quarter % 4 * QUARTER))
    return Plan(2 * half, 2 * half, starts, speed_of(speed), int(options["walls"]) * RATE, square=True, fade=FADE)
