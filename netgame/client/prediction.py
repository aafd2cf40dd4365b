"""A client's own time in an arena: the tick to show, and its keys from the press until a snapshot has them."""

import math
from collections import defaultdict, deque
from collections.abc import Iterable
from typing import NamedTuple

from netgame.client.forecast import Sent
from netgame.client.lead import Lead
from netgame.client.tick_clock import TickClock
from netgame.games.arena.line import RATE
from netgame.games.arena.upcoming import MEMORY
from netgame.games.arena.view import Arena

_MOST_UNCONFIRMED = 32


class _Change(NamedTuple):
    at: int
    held: int
    due: float
    """The tick of a snapshot that would have arrived just as this was sent."""


class _Seat:
    def __init__(self) -> None:
        self.held = 0
        self.changes: deque[_Change] = deque(maxlen=_MOST_UNCONFIRMED)
        self.named = -math.inf

    def forget(self, count: int) -> None:
        for _ in range(count):
            self.held = self.changes.popleft().held


class Prediction:
    """Keeps the tick clock, the lead and the unconfirmed keys of one client. Time is passed in."""

    def __init__(self) -> None:
        self.clock = TickClock()
        self.lead = Lead()
        self._round: object = None
        self._seats: defaultdict[int, _Seat] = defaultdict(_Seat)

    def hear(self, round: object, tick: int, now: float, lead: float) -> None:
        """Take in a snapshot's tick. `lead` is in seconds, and 0 for someone who does not steer."""
        if round != self._round:
            self._round = round
            for seat in self._seats.values():
                seat.forget(len(seat.changes))
                seat.named = -math.inf
        continues = self.clock.hear(round, tick, now, lead)
        self.lead.snapshot(now - tick / RATE, now, continues)

    def confirm(self, arena: Arena, now: float) -> None:
        """Forget the keys that this snapshot knows of."""
        for number, seat in self._seats.items():
            state = arena.upcoming.held.get(number) if seat.changes else None
            if state and (named := [index for index, each in enumerate(seat.changes) if each.at == state.named]):
                self.lead.key((state.heard - 1 - seat.changes[named[-1]].due) / RATE, now)
                seat.forget(named[-1] + 1)
            while seat.changes and seat.changes[0].at + MEMORY < arena.tick:
                seat.forget(1)

    def let_go(self) -> None:
        """Forget all unconfirmed keys. The server releases them when a match ends or a bot takes the seat."""
        self._seats.clear()

    def next_tick(self, seat: int, now: float) -> int:
        """Return the tick for a key pressed now: the one being drawn, or a later one, since each takes one change."""
        spacing = 0 if self.clock.standing else 1
        return int(max(math.floor(self.clock.read(now).tick) + 1, self._seats[seat].named + spacing))

    def pressed(self, number: int, held: int, at: int | None, now: float) -> None:
        """Remember a key that has been sent, until a snapshot confirms it. One with no tick counts at once."""
        seat = self._seats[number]
        if at is None:
            seat.held = held
            return
        moment = self.clock.read(now)
        seat.changes.append(_Change(at, held, moment.tick - moment.lead))
        seat.named = at

    def sent(self, seats: Iterable[int]) -> dict[int, Sent]:
        """Return what each of these seats has pressed, for the forecast."""
        ours = ((number, self._seats[number]) for number in seats)
        return {number: Sent(seat.held, [change[:2] for change in seat.changes]) for number, seat in ours}
