"""The crashed come back: after a second, at a free place that shows beforehand, and as ghosts at first."""

import math
import random

from netgame.games.arena.copying import Lot
from netgame.games.arena.line import CIRCLE, COS, FINE, QUARTER, RATE, SIN, TURN_RADIUS, Line
from netgame.games.arena.places import FREE_SECONDS, free_run, open_spot
from netgame.games.arena.round import Round
from netgame.games.arena.status import Return

WAIT = RATE
FADE = 36
"""Ticks for which a crashed line stays. It is gone before its player is back, so a seat has one line at a time."""
ELBOW = 40
"""Nobody comes back within that many units of a head, or of where it will be in half a second."""
_TRIES = 24


def is_in_the_way(x: int, y: int, line: Line) -> bool:
    """Whether a place, in units, is beside a head or in front of it."""
    dx, dy = x - line.x / FINE, y - line.y / FINE
    cos, sin = COS[line.heading] / 256, SIN[line.heading] / 256
    return -ELBOW < dx * cos + dy * sin < ELBOW + line.speed * RATE / 32 and abs(dy * cos - dx * sin) < ELBOW


class Lives:
    def __init__(self, rng: random.Random) -> None:
        self._lot = Lot(rng)

    def act(self, round: Round) -> None:
        status, tick = round.status, round.tick
        if not status.crashes:
            return
        for back in status.returns:
            if back.tick > tick:
                continue
            if self._is_free(round, back):
                round.revive(back)
            else:
                self._announce(round, back.seat, tick + WAIT // 2)
        for crash in status.crashes:
            if crash.tick == tick:
                self._announce(round, crash.seat, tick + WAIT)

    def _is_free(self, round: Round, back: Return) -> bool:
        """Whether nobody has come by since the place was announced."""
        crowded = any(is_in_the_way(back.x, back.y, driver.line) for driver in round.alive)
        return not crowded and round.is_clear(back.x * FINE, back.y * FINE)

    def _announce(self, round: Round, seat: int, tick: int) -> None:
        """Name the best of some places drawn by lot: one with a free run, that no head can reach by then."""
        status, rng = round.status, self._lot.draw()
        others = tuple(back for back in status.returns if back.seat != seat)
        heads = [(d.line.x / FINE, d.line.y / FINE) for d in round.alive] + [(back.x, back.y) for back in others]
        run, apart = status.speed * RATE / 16 * FREE_SECONDS, status.speed * (tick - round.tick) / 16 + ELBOW
        best, chosen = -1.0, (0, 0, 0)
        for _ in range(_TRIES):
            x, y = place = open_spot(status, TURN_RADIUS, TURN_RADIUS // 2, rng)
            merit = min([apart, *[math.dist(place, head) for head in heads]]) / apart
            if any(math.dist(place, hill[:2]) < hill.radius + ELBOW for hill in status.hills):
                merit /= 2
            if merit <= best:
                continue
            inwards = math.atan2(status.height / 2 - y, status.width / 2 - x) / math.tau + rng.uniform(-0.2, 0.2)
            step = QUARTER if status.square else 1
            heading = math.floor(inwards * CIRCLE / step + 0.5) * step % CIRCLE
            merit *= free_run(x * FINE, y * FINE, heading, run, round.is_clear)
            if merit > best:
                best, chosen = merit, (x, y, heading)
            if best == 1:
                break
        round.note(returns=(*others, Return(seat, tick, *chosen)))
