"""Gems: points for each gem that you pick up. A crash spills some of yours."""

import math
import random

from netgame.games.arena.collision import touch
from netgame.games.arena.line import FINE, MAX_WIDTH, RATE, TURN_RADIUS
from netgame.games.arena.modes.base import Mode
from netgame.games.arena.places import open_spot
from netgame.games.arena.round import Round
from netgame.games.arena.status import GEM_RADIUS, Crash, Gem

MOST_GEMS = 32
_SPILT = 4
"""A crash spills one in that many of the points that the seat has gathered in the round."""
_PIECES, _SCATTER = 3, 70
"""As at most that many gems, within that many units."""
_TRIES = 12
_LIES, _NEAR = 10 * RATE, 120
"""A gem moves on after that many ticks, once no head is within that many units. Lines may have walled it in."""
_EVERY = 2
"""Ticks between two looks at who touches a gem. No head passes through one in that time."""
_CELL = 18
"""Bits: cells of 64 units."""
_REACH = (GEM_RADIUS + MAX_WIDTH // 2) * FINE


def _has_head(round: Round, x: int, y: int, reach: int) -> bool:
    return any(abs(d.line.x - x * FINE) < reach * FINE > abs(d.line.y - y * FINE) for d in round.alive)


class Gems(Mode):
    name = "gems"
    title = "Gems"
    line = "Grab the gems. A crash spills yours."
    goal = "Gather gems", "Score for each gem that you run into. A crash spills a quarter of yours, for anyone to take."
    details = ("A larger gem is worth more. Only the gems of this round can spill.",)

    def __init__(self, rng: random.Random) -> None:
        super().__init__(rng)
        self._mapped: tuple[Gem, ...] = ()
        self._cells: frozenset[tuple[int, int]] = frozenset()
        """Those from which a head may touch one of these gems."""
        self._since: dict[Gem, int] = {}

    def begin(self, round: Round) -> None:
        self._replenish(round)

    def act(self, round: Round) -> None:
        if round.tick % RATE == 0:
            self._move_on(round)
        if round.tick % _EVERY:
            return
        if (gems := round.status.gems) is not self._mapped:
            self._mapped, edges = gems, (-_REACH, _REACH)
            self._cells = frozenset(
                ((x * FINE + dx) >> _CELL, (y * FINE + dy) >> _CELL) for x, y, _ in gems for dx in edges for dy in edges
            )
        taken = []
        for line in [d.line for d in round.alive if (d.line.x >> _CELL, d.line.y >> _CELL) in self._cells]:
            for gem in gems:
                x, y = gem.x * FINE, gem.y * FINE
                if -_REACH < line.x - x < _REACH and touch(line.x, line.y, line.width, x, y, 2 * GEM_RADIUS):
                    round.score(line.seat, gem.worth)
                    taken.append(gem)
        if taken:
            round.note(gems=tuple(gem for gem in gems if gem not in taken))
            self._replenish(round)

    def _move_on(self, round: Round) -> None:
        gems, tick = round.status.gems, round.tick
        self._since = {gem: self._since.get(gem, tick) for gem in gems}
        stale = [gem for gem in gems if tick - self._since[gem] >= _LIES and not _has_head(round, gem.x, gem.y, _NEAR)]
        if stale:
            round.note(gems=tuple(gem for gem in gems if gem not in stale[:2]))
            self._replenish(round)

    def crashed(self, round: Round, crash: Crash, trapper: int | None) -> None:
        lost = min((round.earned[crash.seat] + _SPILT // 2) // _SPILT, 99)
        round.score(crash.seat, -lost)
        rng, pieces, spilt = self.lot.draw(), min(lost, _PIECES), []
        for piece in range(pieces):
            near = [(rng.uniform(0, math.tau), rng.uniform(_SCATTER / 3, _SCATTER)) for _ in range(_TRIES)]
            spots = [(int(crash.x + far * math.cos(way)), int(crash.y + far * math.sin(way))) for way, far in near]
            if spot := next((s for s in spots if round.status.is_open(s[0] * FINE, s[1] * FINE, TURN_RADIUS)), None):
                spilt.append(Gem(*spot, (lost + piece) // pieces))
        if spilt:
            round.note(gems=(*round.status.gems, *spilt)[-MOST_GEMS:])

    def _replenish(self, round: Round) -> None:
        """Keep two more gems lying about than there are players. A new one is off the lines and the heads."""
        status, rng, gems = round.status, self.lot.draw(), list(round.status.gems)
        while len(gems) < min(2 + len(round.drivers), MOST_GEMS - 2 * _PIECES):
            for _ in range(_TRIES):
                x, y = open_spot(status, TURN_RADIUS, TURN_RADIUS // 2, rng)
                if round.is_clear(x * FINE, y * FINE) and not _has_head(round, x, y, _NEAR // 2):
                    break
            gems.append(Gem(x, y, round.stake))
        round.note(gems=tuple(gems))
