"""A match: rounds until one side has the target and a lead of two, or the rounds or the minutes are up."""

import math
import random
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Protocol

from netgame.games.arena.copying import Lot, twin
from netgame.games.arena.keys import Keys
from netgame.games.arena.line import RATE
from netgame.games.arena.maps import MAPS, OPEN, RANDOM
from netgame.games.arena.round import Plan, Round
from netgame.games.arena.status import CLASSIC, MAX_TICK
from netgame.games.options import Options

LEAD = 2
INTERVAL = 5 * RATE // 2
"""How long a decided round stays on show."""
LAST_INTERVAL = 3 * RATE // 4
TIMED_ROUNDS = 3
"""In a match whose crashed come back, unless the options end it otherwise."""
SUDDEN_DEATH = "sudden-death"
"""The mode of a round that only those play who are tied for first. It is a classic one, and its winner gets a point."""
_SUDDEN_OPTIONS: Options = {"mode": CLASSIC, "walls": 5, "shields": False, "powerups": False, "play_out": False}
_SUDDEN_ROUNDS = 3
"""After that many with no winner the tie stands."""
_LEAST_REST = 10 * RATE
"""The least that is left of a round that is taken up again."""


def most_rounds(options: Options) -> int:
    """Return after how many rounds a match ends; 0 for no limit."""
    unending = options["mode"] != CLASSIC and not (options["target"] or options["minutes"])
    return int(options["rounds"]) or (TIMED_ROUNDS if unending else 0)


class Planner(Protocol):
    def plan(self, players: int, options: Options, rng: random.Random) -> Plan: ...


class ArenaMatch:
    """A side is a team, or one seat where there are no teams."""

    def __init__(self, game: Planner, options: Options, seed: int | None) -> None:
        self._game = game
        self._options = options
        self._lot = Lot(random.Random(seed))
        self._maps: list[str] = []
        """Those still to come, where they are drawn by lot."""
        self.sudden_rounds = 0
        self.rounds = most_rounds(options)
        self._time_limit = math.ceil(float(options["minutes"]) * 60 * RATE)
        self.ticks = 0
        """How long it has run, with countdowns and the rests between rounds."""
        self.round: Round
        self.number = 0
        self.banked: dict[int, int] = {}
        """Points per side, before the round that is on."""
        self.banked_traps: dict[tuple[int, int], int] = {}

    def copy(self) -> "ArenaMatch":
        other = twin(self)
        other.round = self.round.copy()
        return other

    def begin_round(
        self, keys: Mapping[int, Keys], sides: Mapping[int, int], fresh: Collection[int] = (), played: int = 0
    ) -> None:
        """Bank the last round, and start one for these seats. A side that is new begins at zero.

        The `fresh` seats have new players. A round with a limit is shorter by the ticks `played` before a restart.
        """
        points, traps = self.banked, self.banked_traps
        if hasattr(self, "round"):
            points, traps = self.points, self.traps
            self.ticks += 1
        alone = {sides[seat] for seat in fresh} if not self._options["teams"] else ()
        self.banked = {side: 0 if side in alone else points.get(side, 0) for side in sides.values()}
        staying = set(keys).difference(fresh)
        self.banked_traps = {pair: count for pair, count in traps.items() if staying.issuperset(pair)}
        options, seats, rng = dict(self._options), sorted(keys), self._lot.draw()
        if sudden := self.number > 0 and self.is_last_round and self._tied(self.banked):
            self.sudden_rounds += 1
            options.update(_SUDDEN_OPTIONS)
            seats = [seat for seat in seats if sides[seat] in sudden]
        if options["map"] == RANDOM:
            options["map"] = self._next_map(rng)
        self.number += 1
        order = rng.sample(seats, len(seats))
        plan = self._game.plan(len(order), options, rng)
        if sudden:
            plan = replace(plan, mode=SUDDEN_DEATH)
        elif plan.limit and played:
            plan = replace(plan, limit=max(plan.limit - played, _LEAST_REST))
        play_out = bool(options["play_out"])
        self.round = Round(plan, {seat: keys[seat] for seat in order}, sides, play_out, self.number, self.banked)

    def _next_map(self, rng: random.Random) -> str:
        """Go round all the maps with obstacles, in an order drawn by lot."""
        if not self._maps:
            self._maps = rng.sample([name for name in MAPS if name != OPEN], len(MAPS) - 1)
        return self._maps[self.number % len(self._maps)]

    def _tied(self, points: Mapping[int, int]) -> list[int]:
        """Return the sides that must play sudden death for first place, if any."""
        leaders = [side for side, own in points.items() if own == max(points.values())]
        playable = self._options["sudden_death"] and self.sudden_rounds < _SUDDEN_ROUNDS
        return leaders if playable and len(leaders) > 1 else []

    def step(self) -> None:
        self.ticks += 1
        self.round.step()

    @property
    def target(self) -> int:
        """0 for someone alone, and where only the rounds or the minutes end the match."""
        rivals = len(self.banked) - 1
        usual = 0 if self._limited else 10 * rivals
        return (int(self._options["target"]) or usual) if rivals else 0

    @property
    def _limited(self) -> bool:
        return bool(self.rounds or self._time_limit)

    @property
    def time_up(self) -> int | None:
        """When the minutes run out, as a tick of the round that is on."""
        return self.round.tick + self._time_limit - self.ticks if self._time_limit else None

    @property
    def is_last_round(self) -> bool:
        """Whatever the points. Someone alone plays one round, unless the options ask for more."""
        if not self._limited:
            return len(self.banked) == 1
        return 0 < self.rounds <= self.number or 0 < self._time_limit <= self.ticks

    def _exits(self) -> dict[int, int]:
        """The tick at which each side's last player crashed."""
        crashed = {crash.seat: crash.tick for crash in self.round.status.crashes}
        exits = dict.fromkeys(self.banked, 0)
        for seat, side in self.round.sides.items():
            exits[side] = max(exits[side], crashed.get(seat, MAX_TICK))
        return exits

    @property
    def gained(self) -> dict[int, int]:
        """Points per side in the round that is on.

        In a classic one that is one for each side outlived, or alone the seconds survived.
        """
        if self.round.status.limit:
            return self.round.gained
        if self.round.status.mode == SUDDEN_DEATH:
            winner = self.round_winner
            return {side: int(side == winner) for side in self.banked}
        exits = self._exits()
        if len(exits) == 1:
            return {side: max(min(tick, self.round.tick), 0) // RATE for side, tick in exits.items()}
        ticks = sorted(exits.values())
        return {side: bisect_left(ticks, tick) for side, tick in exits.items()}

    @property
    def points(self) -> dict[int, int]:
        return {side: self.banked[side] + gained for side, gained in self.gained.items()}

    @property
    def traps(self) -> dict[tuple[int, int], int]:
        """How often in the match the first seat's line has caught the second, a rival."""
        return dict(Counter(self.banked_traps) + Counter(self.round.traps))

    @property
    def round_winner(self) -> int | None:
        """The side that outlived or outscored all others, once the round is decided."""
        if self.round.status.ended is None:
            return None
        merits = self.round.gained if self.round.status.limit else self._exits()
        best = [side for side, merit in merits.items() if merit == max(merits.values())]
        return best[0] if len(best) == 1 else None

    @property
    def play_off(self) -> list[int]:
        """The sides that will play sudden death next, if any."""
        return self._tied(self.points) if self.round.status.ended is not None and self.is_last_round else []

    @property
    def winners(self) -> tuple[int, ...]:
        """The sides that have won the match, once a round has decided it. A tie for first is shared, or played off."""
        if self.round.status.ended is None:
            return ()
        points = self.points
        best, *rest = sorted(points.values(), reverse=True)
        if self.play_off:
            return ()
        if self.is_last_round or (self.target and best >= max(self.target, rest[0] + LEAD)):
            return tuple(side for side in points if points[side] == best)
        return ()

    @property
    def shown(self) -> bool:
        """Whether a decided round has been on show for long enough."""
        ended = self.round.status.ended
        if ended is None or self.round.tick < ended + LAST_INTERVAL:
            return False
        return self.round.tick >= ended + INTERVAL or bool(self.winners)
