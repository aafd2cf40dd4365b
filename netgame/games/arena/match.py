"""A match: rounds until one side has the target and a lead of two, or the rounds or the minutes are up."""

import math
import random
from collections.abc import Mapping
from typing import Protocol

from netgame.games.arena.keys import Keys
from netgame.games.arena.line import RATE
from netgame.games.arena.round import Plan, Round
from netgame.games.arena.status import MAX_TICK
from netgame.games.options import Options

LEAD = 2
INTERVAL = 5 * RATE // 2
"""How long a decided round stays on show."""
LAST_INTERVAL = 3 * RATE // 4


class Planner(Protocol):
    def plan(self, players: int, options: Options, rng: random.Random) -> Plan: ...


class ArenaMatch:
    """A side is a team, or one seat where there are no teams."""

    def __init__(self, game: Planner, options: Options, seed: int | None) -> None:
        self._game = game
        self._options = options
        self._random = random.Random(seed)
        self.rounds = int(options["rounds"])
        self._time_limit = math.ceil(float(options["minutes"]) * 60 * RATE)
        self.ticks = 0
        """How long it has run, with countdowns and the rests between rounds."""
        self.round: Round
        self.number = 0
        self.banked: dict[int, int] = {}
        """Points per side, before the round that is on."""

    def begin_round(self, keys: Mapping[int, Keys], sides: Mapping[int, int]) -> None:
        """Bank the last round, and start one for these seats. A side that is new begins at zero."""
        points = self.banked
        if hasattr(self, "round"):
            points = self.points
            self.ticks += 1
        self.banked = {side: points.get(side, 0) for side in sides.values()}
        self.number += 1
        order = self._random.sample(sorted(keys), len(keys))
        plan = self._game.plan(len(order), self._options, self._random)
        play_out = bool(self._options["play_out"])
        self.round = Round(plan, {seat: keys[seat] for seat in order}, sides, play_out, self.number)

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
        """Points per side in the round that is on: one for each side outlived, or alone the seconds survived."""
        exits = self._exits()
        if len(exits) == 1:
            return {side: max(min(tick, self.round.tick), 0) // RATE for side, tick in exits.items()}
        return {side: sum(other < tick for other in exits.values()) for side, tick in exits.items()}

    @property
    def points(self) -> dict[int, int]:
        return {side: self.banked[side] + gained for side, gained in self.gained.items()}

    @property
    def round_winner(self) -> int | None:
        """The side that outlived all others, once the round is decided."""
        exits = self._exits()
        last = [side for side, tick in exits.items() if tick == max(exits.values())]
        return last[0] if self.round.status.ended is not None and len(last) == 1 else None

    @property
    def winners(self) -> tuple[int, ...]:
        """The sides that have won the match, once a round has decided it. A tie for first is shared."""
        if self.round.status.ended is None:
            return ()
        points = self.points
        best, *rest = sorted(points.values(), reverse=True)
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
