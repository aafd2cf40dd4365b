"""A seat's keys, from when they arrive to the tick at which they count."""

from bisect import insort
from collections import deque
from operator import itemgetter

from netgame.games.arena.line import RATE

LEFT, RIGHT, EAST, SOUTH, WEST, NORTH = (1 << bit for bit in range(6))
BOTH = LEFT | RIGHT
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
    "boost": BOTH,
}

CHANGES_A_SECOND = 20
REACH = RATE
"""How many ticks early or late a change may name its tick. Beyond that it names none."""
_BURST = 10
_COST = RATE // CHANGES_A_SECOND
_TICK = itemgetter(0)


class Keys:
    """One change counts per tick, so that a tap within a tick is not lost. Ticks are those of the round.

    Every change costs snapshot bytes for the rest of the round, so those beyond the sustained rate are merged.
    """

    __slots__ = ("changed", "coming", "heard", "held", "named", "rested", "waiting")

    def __init__(self, held: int = 0) -> None:
        self.held = held
        self.waiting: deque[int] = deque(maxlen=_BURST)
        """The changes that are due."""
        self.coming: list[tuple[int, int]] = []
        """Those that are not, each after its tick."""
        self.named: int | None = None
        """The tick that was named last, which tells the sender what has arrived."""
        self.heard = 0
        """The first tick at which that change could have counted."""
        self.rested = 0
        """The tick from which a whole burst is allowed again."""
        self.changed = False
        """Whether the snapshots have yet to tell of a change in any of this."""

    def copy(self) -> "Keys":
        other = object.__new__(Keys)
        other.held, other.waiting, other.coming = self.held, self.waiting.copy(), self.coming[:]
        other.named, other.heard, other.rested, other.changed = self.named, self.heard, self.rested, self.changed
        return other

    def press(self, held: int, at: int | None, tick: int) -> None:
        """A change arrives after `tick`, to count in the move to `at`. The past is never played again."""
        self._call_up(tick)  # Nothing else does for a seat that has crashed.
        if at is None or abs(at - tick) > REACH:
            self.waiting.append(held)
            return
        self.named, self.heard, self.changed = at, tick + 1, True
        if at <= tick:
            self.waiting.append(held)
            return
        insort(self.coming, (at, held), key=_TICK)
        if len(self.coming) > CHANGES_A_SECOND:
            self.waiting.append(self.coming.pop(0)[1])

    def take(self, tick: int) -> int:
        """Let the oldest change that is due count in the move to `tick`. Returns the keys it pressed."""
        self._call_up(tick)
        if not self.waiting:
            return 0
        self.changed = self.named is not None
        if self.rested - tick > (_BURST - 1) * _COST:
            newest = self.waiting[-1]
            self.waiting.clear()
            self.waiting.append(newest)
            return 0
        self.rested = max(self.rested, tick) + _COST
        before, self.held = self.held, self.waiting.popleft()
        # The same keys again are a new press, so that a bot can turn twice without a release between.
        return self.held if self.held == before else self.held & ~before

    def settle(self, tick: int | None = None) -> None:
        """Skip to the newest state up to that tick, or of all, while presses mean nothing."""
        if self.coming:
            self._call_up(self.coming[-1][0] if tick is None else tick)
        if self.waiting:
            self.held, self.changed = self.waiting[-1], self.named is not None
            self.waiting.clear()

    def start_over(self) -> None:
        """The ticks of a new round begin. A key that is held stays held."""
        self.settle()
        self.named, self.rested = None, 0

    def let_go(self) -> None:
        """Release all keys, so that nobody inherits one that the seat's last driver held or had yet to press."""
        self.coming.clear()
        self.waiting.append(0)

    def _call_up(self, tick: int) -> None:
        while self.coming and self.coming[0][0] <= tick:
            self.waiting.append(self.coming.pop(0)[1])
