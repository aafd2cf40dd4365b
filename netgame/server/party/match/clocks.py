"""The turn clocks of one table.

At a table that others wait for, a turn also has an allowance. Time beyond it comes out of the seat's reserve, and
quick turns fill that again. So a long think now and then is free, and whoever is slow all the time gets short turns.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from netgame.protocol.codes import Title
from netgame.protocol.rows import Clock
from netgame.protocol.updates import Hint
from netgame.server.party.effects import Refused

EXTRA_SECONDS = 120.0
ALLOWANCE_SECONDS, RESERVE_SECONDS = 15.0, 60.0
"""Both grow in proportion where the owner has given turns of over a minute."""


@dataclass
class Turn:
    number: int
    begins: float
    seconds: float
    """0 for no clock."""
    reflex: bool
    """Whether it is only a chance to react. Letting that lapse is no sign of absence, and it cannot be made longer."""
    announced: bool = False
    asked: bool = False
    """Whether a bot has been asked for the move."""
    thought: str | None = None
    """The bot's move."""
    hint: Hint | None = None


class Clocks:
    def __init__(self, seats: int, turn_seconds: float) -> None:
        self.now = 0.0
        """Stands still while the match does."""
        self.turns: dict[int, Turn] = {}
        self.extra: list[int] = []
        """The seats that have had their extra time in this deal."""
        self._turn_seconds = turn_seconds
        self._owed: set[int] = set()
        self.is_shared = False
        """Whether other tables wait for this one, so that the allowance applies."""
        self._is_hurried = False
        self._full_reserve = max(RESERVE_SECONDS, turn_seconds)
        self._allowance = ALLOWANCE_SECONDS * self._full_reserve / RESERVE_SECONDS
        self.reserves = [self._full_reserve] * seats

    def give(self, turns: Iterable[tuple[int, int]], begins: float, reflex_seconds: float | None) -> None:
        """Set who is to move, as seats with turn numbers. A turn that goes on keeps its clock."""
        before, self.turns = self.turns, {}
        for seat, number in turns:
            turn = before.get(seat)
            if turn is None or turn.number != number:
                turn = Turn(number, begins, reflex_seconds or self._length(seat), reflex_seconds is not None)
            self.turns[seat] = turn
        self._pay()

    def _length(self, seat: int) -> float:
        if not self.is_shared:
            return self._turn_seconds
        allowed = self._allowance + (0.0 if self._is_hurried else self.reserves[seat])
        return min(self._turn_seconds or allowed, allowed)

    def _reserve(self, seat: int) -> float:
        """Return what a seat's reserve would be if it moved now."""
        turn = self.turns.get(seat)
        if turn is None or turn.reflex:
            return self.reserves[seat]
        used = max(self.now - turn.begins, 0.0)
        return min(max(self.reserves[seat] + self._allowance - used, 0.0), self._full_reserve)

    def charge(self, seat: int) -> None:
        """Settle the seat's reserve for the move that it makes now."""
        self.reserves[seat] = self._reserve(seat)

    def is_slow(self, seat: int) -> bool:
        """Say whether the seat's present turn has lasted longer than its allowance."""
        turn = self.turns.get(seat)
        return turn is not None and self.now > turn.begins + self._allowance

    def has_stalled(self, seat: int) -> bool:
        """Say whether the seat has used up nearly all of its reserve. Part of one allowance does not make up for it."""
        return self.is_shared and min(self.reserves[seat], self._reserve(seat)) < self._allowance

    def hurry(self) -> None:
        """Give no turn more than its allowance from now on, and no extra time."""
        self.is_shared = self._is_hurried = True
        self._owed = set()
        for turn in self.turns.values():
            most = max(self.now - turn.begins, 0.0) + self._allowance
            turn.seconds = min(turn.seconds or most, most)

    def give_back(self, seconds: float) -> None:
        """Put the running clocks back, as far as the beginning of their turns."""
        for turn in self.turns.values():
            turn.begins = max(turn.begins, min(turn.begins + seconds, self.now))

    def new_deal(self) -> None:
        self.extra, self._owed = [], set()

    def extend(self, seat: int) -> None:
        """Add the extra time to the seat's turn, or to its next one."""
        if not (self._turn_seconds or self.is_shared):
            raise Refused(Title.NO_CLOCK, "This table has no clock: take all the time you need.")
        if seat in self.extra:
            raise Refused(Title.NO_MORE_EXTRA_TIME, "You have had your two extra minutes in this deal.")
        if self._is_hurried:
            raise Refused(Title.NO_MORE_EXTRA_TIME, "The other tables are waiting, so there is no extra time now.")
        self.extra.append(seat)
        self._owed.add(seat)
        self._pay()

    def _pay(self) -> None:
        for seat, turn in self.turns.items():
            if seat in self._owed and not turn.reflex:
                self._owed.remove(seat)
                turn.seconds += EXTRA_SECONDS

    def is_up(self, turn: Turn) -> bool:
        return bool(turn.seconds) and self.now >= turn.begins + turn.seconds

    def readings(self) -> list[Clock]:
        return [
            Clock(seat, max(0.0, turn.seconds - max(0.0, self.now - turn.begins)), turn.seconds)
            for seat, turn in self.turns.items()
            if turn.seconds
        ]
