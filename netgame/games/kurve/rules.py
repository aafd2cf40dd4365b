"""Kurve's arena, starts and gaps."""

import math
import random

from netgame.games.arena.copying import Lot
from netgame.games.arena.game import area
from netgame.games.arena.line import RATE, WIDTH, speed_of
from netgame.games.arena.places import scatter
from netgame.games.arena.round import Plan, Round
from netgame.games.arena.status import Status
from netgame.games.options import Options

ASPECT = 1.4
GAP_TICKS = RATE // 4
BETWEEN_GAPS = (3 * RATE // 2, 4 * RATE)


class Gaps:
    def __init__(self, rng: random.Random) -> None:
        self._lot = Lot(rng)
        self._due = 0

    def act(self, round: Round) -> None:
        if round.tick < self._due:
            return
        for driver in round.drivers:
            if driver.gap_until <= round.tick:
                line = driver.line
                driver.gap_from = round.tick + self._lot.draw().randint(*BETWEEN_GAPS)
                # A slow or thick line needs longer to leave a hole that a head fits through.
                driver.gap_until = driver.gap_from + max(GAP_TICKS, (line.width + 2 * WIDTH) * 16 // line.speed)
        self._due = min(driver.gap_until for driver in round.drivers)


def layout(players: int, options: Options, rng: random.Random) -> Plan:
    height = round(math.sqrt(area(players, options) / ASPECT))
    width, speed = round(height * ASPECT), float(options["speed"])
    starts = scatter(players, Status(width, height), speed, rng)
    return Plan(width, height, starts, speed_of(speed), int(options["walls"]) * RATE)
