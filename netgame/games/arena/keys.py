"""A seat's keys, from when they arrive to the tick at which they count."""

from collections import deque

from netgame.games.arena.line import RATE

LEFT, RIGHT, EAST, SOUTH, WEST, NORTH = (1 << bit for bit in range(6))
COMPASS = (EAST, SOUTH, WEST, NORTH)
"""In the order of the headings."""
BY_NAME = {
    "straight": 0,
    "left": LEFT,
    "right": RIGHT,
    "east": EAST,
    "south": SOUTH,
    "west": WEST,
    "north": NORTH,
}

CHANGES_A_SECOND = 20
_BURST = 10
_COST = RATE // CHANGES_A_SECOND


class Keys:
    """One change counts per tick, so that a tap within a tick is not lost.

    Every change costs snapshot bytes for the rest of the round, so those beyond the sustained rate are merged.
    """

    __slots__ = ("_credit", "_credited", "held", "waiting")

    def __init__(self) -> None:
        self.held = 0
        self.waiting: deque[int] = deque(maxlen=_BURST)
        self._credit = _BURST * _COST
        self._credited = 0

    def take(self, clock: int) -> int:
        """Let the oldest waiting change count, at a clock that counts ticks. Returns the keys it pressed."""
        # The clock starts over with each match, and a seat may keep its keys.
        earned = clock - self._credited if clock >= self._credited else _BURST * _COST
        self._credit = min(self._credit + earned, _BURST * _COST)
        self._credited = clock
        if self._credit < _COST:
            newest = self.waiting[-1]
            self.waiting.clear()
            self.waiting.append(newest)
            return 0
        self._credit -= _COST
        before, self.held = self.held, self.waiting.popleft()
        # The same keys again are a new press, so that a bot can turn twice without a release between.
        return self.held if self.held == before else self.held & ~before

    def settle(self) -> None:
        """Skip to the newest state, while presses mean nothing."""
        if self.waiting:
            self.held = self.waiting[-1]
            self.waiting.clear()
