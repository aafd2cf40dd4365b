"""Kurve's arena, starts and gaps."""

import math
import random

from netgame.games.arena.game import area
from netgame.games.arena.line import CIRCLE, RATE, TURN_RADIUS, WIDTH, speed_of
from netgame.games.arena.round import Plan, Round, Twist
from netgame.games.kurve.powerups import PowerUps, chosen
from netgame.games.options import Options

ASPECT = 1.4
WALLS_CLOSE = 90 * RATE
FREE_SECONDS = 1.5
GAP_TICKS = RATE // 4
BETWEEN_GAPS = (3 * RATE // 2, 4 * RATE)


class Gaps:
    def __init__(self, rng: random.Random) -> None:
        self._random = rng
        self._due = 0

    def act(self, round: Round) -> None:
        if round.tick < self._due:
            return
        for driver in round.drivers:
            if driver.gap_until <= round.tick:
                line = driver.line
                driver.gap_from = round.tick + self._random.randint(*BETWEEN_GAPS)
                # A slow or thick line needs longer to leave a hole that a head fits through.
                driver.gap_until = driver.gap_from + max(GAP_TICKS, (line.width + 2 * WIDTH) * 16 // line.speed)
        self._due = min(driver.gap_until for driver in round.drivers)


def _starts(players: int, width: int, height: int, speed: float, rng: random.Random) -> list[tuple[int, int, int]]:
    starts: list[tuple[int, int, int]] = []
    paths: list[list[tuple[float, float]]] = []
    margin = 2 * TURN_RADIUS
    while len(starts) < players:
        x, y = rng.randint(margin, width - margin), rng.randint(margin, height - margin)
        heading = rng.randrange(CIRCLE)
        dx, dy = math.cos(math.tau * heading / CIRCLE), math.sin(math.tau * heading / CIRCLE)
        reach = speed * FREE_SECONDS + 2 * WIDTH
        if not (WIDTH < x + dx * reach < width - WIDTH and WIDTH < y + dy * reach < height - WIDTH):
            continue
        # Apart at the start, and a turn's length further on as well.
        path = [(x + dx * ahead, y + dy * ahead) for ahead in (0, margin)]
        if all(math.dist(a, b) > margin for other in paths for a in other for b in path):
            starts.append((x, y, heading))
            paths.append(path)
    return starts


def plan(players: int, options: Options, rng: random.Random) -> Plan:
    height = round(math.sqrt(area(players) / ASPECT))
    width, speed = round(height * ASPECT), float(options["speed"])
    twists: list[Twist] = []
    if options["gaps"]:
        twists.append(Gaps(random.Random(rng.random())))
    if options["powerups"]:
        powers, seconds = chosen(str(options["powers"])), float(options["power_seconds"])
        twists.append(PowerUps(random.Random(rng.random()), powers, seconds))
    return Plan(
        width,
        height,
        _starts(players, width, height, speed, rng),
        speed_of(speed),
        WALLS_CLOSE,
        twists=twists,
    )
