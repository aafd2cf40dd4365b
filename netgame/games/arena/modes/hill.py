"""Hill: points for each second inside a circle that moves on."""

import math
import random

from netgame.games.arena.line import FINE, RATE
from netgame.games.arena.modes.base import Mode
from netgame.games.arena.places import open_spot
from netgame.games.arena.round import Round
from netgame.games.arena.status import Hill

STAYS, SHOWS = 10 * RATE, 3 * RATE
"""For how long a hill counts, and for how long before that it shows."""
_SHARE = 0.085
"""Of the arena's area."""
_STRIDE = 2.5
"""About how many radii the next hill is from the last: out of reach of its lines, but not across the arena."""
_EVERY = 4
"""Ticks between two looks at who is inside."""


class KingOfTheHill(Mode):
    name = "hill"
    title = "Hill"
    line = "Stay in the circle. It keeps moving."
    goal = "Hold the hill", f"Score for each second inside the circle. It moves on every {STAYS // RATE} seconds."
    details = (f"The circle's next place shows {SHOWS // RATE} seconds beforehand. Everyone inside it scores.",)
    centre = 2.5 * _SHARE

    def __init__(self, rng: random.Random) -> None:
        super().__init__(rng)
        self._inside: dict[int, int] = {}
        """By seat, the ticks that have not made a point yet."""

    def begin(self, round: Round) -> None:
        """Put the first hill in the centre, which is fair to every start. Each lasts until a whole ten seconds."""
        status = round.status
        radius = math.isqrt(int(status.width * status.height * _SHARE / math.pi))
        round.note(hills=(Hill(status.width // 2, status.height // 2, radius, 0, status.limit % STAYS or STAYS),))

    def act(self, round: Round) -> None:
        tick, (hill, *coming) = round.tick, round.status.hills
        if tick % _EVERY == 0:
            self._count(round, hill)
        if coming and tick >= hill.until:
            round.note(hills=tuple(coming))
        elif not coming and hill.until - SHOWS <= tick and hill.until < round.status.limit:
            spots = [open_spot(round.status, hill.radius, hill.radius // 2, self.lot.draw()) for _ in range(6)]
            x, y = min(spots, key=lambda spot: abs(math.dist(spot, hill[:2]) - _STRIDE * hill.radius))
            round.note(hills=(hill, Hill(x, y, hill.radius, hill.until, hill.until + STAYS)))

    def _count(self, round: Round, hill: Hill) -> None:
        x, y, reach = hill.x * FINE, hill.y * FINE, (hill.radius * FINE) ** 2
        for driver in round.alive:
            line = driver.line
            if (line.x - x) * (line.x - x) + (line.y - y) * (line.y - y) < reach:
                seconds, self._inside[line.seat] = divmod(self._inside.get(line.seat, 0) + _EVERY, RATE)
                if seconds:
                    round.score(line.seat, round.stake)
