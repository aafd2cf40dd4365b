"""The power-ups: when and where they appear, and who gets them. driver.py has what they do to a line."""

import random
from collections.abc import Sequence

from netgame.games.arena.collision import touch
from netgame.games.arena.copying import Lot
from netgame.games.arena.line import FINE, MAX_WIDTH, RATE
from netgame.games.arena.places import open_spot
from netgame.games.arena.round import Round
from netgame.games.arena.status import PICKUP_RADIUS, Effect, Pickup, Power

NAMES = {power.name.lower().replace("_", "-"): power for power in Power}
SETS = {"all": None, "green": "taker", "red": "others", "blue": "all"}
"""Each with the target of its power-ups."""
LAST = (5 * RATE, 7 * RATE)
MOST_PICKUPS = 6
_REACH = (PICKUP_RADIUS + MAX_WIDTH // 2) * FINE


def chosen(option: str, powers: Sequence[Power] = tuple(Power)) -> list[Power]:
    """Return those of a game's powers that a value of the option `powers` stands for."""
    words = option.split("+")
    targets = {SETS[word] for word in words if word in SETS}
    named = {NAMES.get(word) for word in words}
    return [power for power in powers if power in named or targets & {None, power.target}]


class PowerUps:
    def __init__(self, rng: random.Random, powers: Sequence[Power] = tuple(Power), seconds: float = 4.5) -> None:
        """One appears every so many `seconds`, give or take a third."""
        self._powers = tuple(powers)
        self._wait = round(seconds * RATE * 2 / 3), round(seconds * RATE * 4 / 3)
        self._lot = Lot(rng)
        self._next = rng.randint(*self._wait)

    def act(self, round: Round) -> None:
        if round.tick > self._next:  # The round has been taken over, and nobody knows how long the wait has been.
            self._next = round.tick + self._lot.draw().randrange(self._wait[1])
        if round.tick == self._next:
            self._next = round.tick + self._lot.draw().randint(*self._wait)
            self._appear(round)
        if round.status.wall:
            self._bury(round)
        for pickup in round.status.pickups:
            x, y = pickup.x * FINE, pickup.y * FINE
            near = [driver.line for driver in round.alive if -_REACH < driver.line.x - x < _REACH]
            if near and (takers := [ln.seat for ln in near if touch(ln.x, ln.y, ln.width, x, y, 2 * PICKUP_RADIUS)]):
                self._take(round, pickup, takers)

    def _appear(self, round: Round) -> None:
        status, rng = round.status, self._lot.draw()
        if round.tick < round.plan.closes:
            x, y = open_spot(status, 3 * PICKUP_RADIUS, 2 * PICKUP_RADIUS, rng)
            pickup = Pickup(rng.choice(self._powers), x, y, round.tick)
            round.note(pickups=(*status.pickups, pickup)[-MOST_PICKUPS:])

    def _bury(self, round: Round) -> None:
        """Remove each pickup whose middle a wall has passed."""
        status = round.status
        left = tuple(p for p in status.pickups if min(p.x, p.y, status.width - p.x, status.height - p.y) >= status.wall)
        if left != status.pickups:
            round.note(pickups=left)

    def _take(self, round: Round, pickup: Pickup, takers: list[int]) -> None:
        """Heads that reach it on the same tick all take it."""
        round.note(pickups=tuple(other for other in round.status.pickups if other is not pickup))
        power = Power(pickup.power)
        if power == Power.CLEAR:
            round.clear()
            return
        friends = {round.sides[seat] for seat in takers}
        seats = {
            "taker": takers,
            "others": [seat for seat, side in round.sides.items() if side not in friends],
            "all": list(round.sides),
        }[power.target]
        until = round.tick + self._lot.draw().randint(*LAST)
        round.note(effects=(*round.status.effects, Effect(power, sum(1 << s for s in seats), round.tick, until)))
