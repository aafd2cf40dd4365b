"""Measures the round trip to the server, less the server's wait for its next tick."""

import statistics
from collections import deque

from netgame.games.arena.line import RATE
from netgame.protocol.requests import Ping

_TICK = 1 / RATE
_SHIFT = 0.382 * _TICK
"""While an arena runs, pings are answered at the next tick. By the golden ratio they fall evenly all over it."""
_KEPT = 16
_EAGER = 8
"""How many pings go at ten a second after a login, before the rate falls to one a second."""


class Pings:
    """Schedules and times one connection's pings. Their stamps are even, so that a `Client` can use the odd ones."""

    def __init__(self, now: float) -> None:
        self.due = now
        self.least: float | None = None
        """Seconds there and back when nothing is in the way."""
        self.usual: float | None = None
        """The median round trip."""
        self.slow = 0.0
        """The upper quartile of the round trips."""
        self._count = 0
        self._sent: deque[tuple[int, float]] = deque(maxlen=_KEPT)
        self._took: deque[float] = deque(maxlen=_KEPT)

    def take(self, now: float) -> Ping | None:
        """Return the ping to send now, if one is due."""
        if now < self.due:
            return None
        self._count += 1
        pause = (0.1 if self._count < _EAGER else 1.0) - _SHIFT
        self.due = self.due + pause if now < self.due + pause else now + pause
        stamp = 2 + self._count % 2**29 * 2
        self._sent.append((stamp, now))
        return Ping(stamp)

    def answered(self, stamp: int, now: float) -> None:
        if (sent := dict(self._sent).get(stamp)) is None:
            return
        self._took.append(now - sent)
        # The newest three show a link that has become slower, long before its old best is forgotten.
        self.least = max(min(self._took), min(list(self._took)[-3:]) - _TICK)
        self.usual = max(self.least, statistics.median(self._took) - _TICK / 2)
        self.slow = sorted(self._took)[len(self._took) * 3 // 4] - _TICK
