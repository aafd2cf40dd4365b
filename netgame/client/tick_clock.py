"""Estimates the round's tick at any moment from the snapshots' arrivals. It never jumps within a round that runs.

The page has the same rule in `page/arena/clock.js`, with that of `lead.py`, and a test holds the two equal.
"""

import math
from collections import deque
from collections.abc import Hashable
from typing import NamedTuple

from netgame.games.arena.line import RATE

PATIENCE = 0.32
"""Seconds without a snapshot after which the clock stops: a stall of 250 ms in a room that sends 20 a second."""
_WINDOW_SECONDS = 1.0
_SLEW = 0.05
"""How much faster or slower than time the clock runs to mend a small error. A large one takes about a second."""
_HURRY_SECONDS = 0.5
"""How long the clock may stand still, or run at twice the speed, after a pause or a silence."""


class Moment(NamedTuple):
    tick: float
    """The tick to show."""
    lead: float = 0.0
    """By how many ticks that is ahead of a snapshot that arrives now with no hold-up."""


class TickClock:
    def __init__(self) -> None:
        self.standing = False
        """Whether the server repeats its tick, as in a pause."""
        self._round: Hashable = None
        self._tick = 0
        self._heard = -math.inf
        self._offsets: deque[tuple[float, float]] = deque()
        self._zero = 0.0
        """When the quickest snapshot of tick 0 would have come."""
        self._lead = self._shown = self._hurry_until = 0.0

    def is_silent(self, now: float) -> bool:
        return now > self._heard + PATIENCE

    def hear(self, round: Hashable, tick: int, now: float, lead: float) -> bool:
        """Take in a snapshot, and the seconds of lead to aim for. Returns whether time has run on since the last."""
        same = round == self._round and tick >= self._tick
        shown = self.read(now).tick if same else tick + lead * RATE
        continues = same and tick > self._tick and not self.standing and not self.is_silent(now)
        if not continues:
            self._offsets.clear()
            self._hurry_until = now + _HURRY_SECONDS
        self._offsets.append((now - tick / RATE, now))
        while self._offsets[0][1] < now - _WINDOW_SECONDS:
            self._offsets.popleft()
        self.standing = same and tick == self._tick
        self._round, self._tick, self._heard, self._lead = round, tick, now, lead
        self._zero, self._shown = min(self._offsets)[0], max(shown, tick)
        return continues

    def read(self, now: float) -> Moment:
        passed = min(max(now - self._heard, 0.0), PATIENCE) * RATE
        if self.standing:  # What was drawn ahead is taken back as fast as it was drawn.
            shown = max(self._shown - passed, self._tick)
            return Moment(shown, shown - self._tick)
        due = (self._heard - self._zero) * RATE
        error = due + self._lead * RATE - self._shown
        slew = 1.0 if self._heard < self._hurry_until else min(max(_SLEW, abs(error) / RATE), 1.0)
        shown = self._shown + passed + math.copysign(min(abs(error), slew * passed), error)
        return Moment(shown, max(shown - due - passed, 0.0))
