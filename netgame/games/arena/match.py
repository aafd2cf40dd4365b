"""A match: rounds until one side has the target and a lead of two."""

import random
from collections.abc import Mapping

from netgame.games.arena.game import ArenaGame
from netgame.games.arena.keys import Keys
from netgame.games.arena.line import RATE
from netgame.games.arena.round import Round
from netgame.games.arena.status import MAX_TICK
from netgame.games.options import Options

LEAD = 2
INTERVAL = 5 * RATE // 2
"""How long a decided round stays on show."""
LAST_INTERVAL = 3 * RATE // 4


class ArenaMatch:
    """A side is a team, or one seat where there are no teams."""

    def __init__(self, game: ArenaGame, options: Options, seed: int | None) -> None:
        self._game = game
        self._options = options
        self._random = random.Random(seed)
        self._clock = 0
        self.round: Round
        self.number = 0
        self.banked: dict[int, int] = {}
        """Points per side, before the round that is on."""

    def begin_round(self, keys: Mapping[int, Keys], sides: Mapping[int, int]) -> None:
        """Bank the last round, and start one for these seats. A side that is new begins at zero."""
        points = self.points if hasattr(self, "round") else self.banked
        self.banked = {side: points.get(side, 0) for side in sides.values()}
        self.number += 1
        order = self._random.sample(sorted(keys), len(keys))
        plan = self._game.plan(len(order), self._options, self._random)
        play_out = bool(self._options["play_out"])
        self.round = Round(plan, {seat: keys[seat] for seat in order}, sides, play_out, self._clock)

    def step(self) -> None:
        self._clock += 1
        self.round.step()

    @property
    def target(self) -> int:
        """0 for someone alone, who plays one round against the clock."""
        rivals = len(self.banked) - 1
        return (int(self._options["target"]) or 10 * rivals) if rivals else 0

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
    def winner(self) -> int | None:
        """The side that has won the match, once a round has decided it."""
        if self.round.status.ended is None:
            return None
        points = self.points
        best, *rest = sorted(points, key=lambda side: -points[side])
        won = not rest or points[best] >= max(self.target, points[rest[0]] + LEAD)
        return best if won else None

    @property
    def shown(self) -> bool:
        """Whether a decided round has been on show for long enough."""
        ended = self.round.status.ended
        if ended is None or self.round.tick < ended + LAST_INTERVAL:
            return False
        return self.round.tick >= ended + INTERVAL or self.winner is not None
