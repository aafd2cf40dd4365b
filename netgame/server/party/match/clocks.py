"""The turn clocks of one table."""

from collections.abc import Iterable
from dataclasses import dataclass

from netgame.protocol.codes import Title
from netgame.protocol.updates import Clock, Hint
from netgame.server.party.effects import Refused

EXTRA_SECONDS = 120.0


@dataclass
class Turn:
    number: int
    begins: float
    seconds: float
    """0 for no clock."""
    reflex: bool
    """Only a chance to react: letting it lapse is no sign of absence, and it cannot be made longer."""
    announced: bool = False
    asked: bool = False
    thought: str | None = None
    hint: Hint | None = None


class Clocks:
    def __init__(self, turn_seconds: float) -> None:
        self.now = 0.0
        """Stands still while the match is paused."""
        self.turns: dict[int, Turn] = {}
        self.extra: list[int] = []
        self._turn_seconds = turn_seconds
        self._owed: set[int] = set()

    def give(self, turns: Iterable[tuple[int, int]], begins: float, reflex_seconds: float | None) -> None:
        """Set who is to move, as seats with turn numbers. A turn that goes on keeps its clock."""
        before, self.turns = self.turns, {}
        for seat, number in turns:
            turn = before.get(seat)
            if turn is None or turn.number != number:
                turn = Turn(number, begins, reflex_seconds or self._turn_seconds, reflex_seconds is not None)
            self.turns[seat] = turn
        self._pay()

    def new_deal(self) -> None:
        self.extra, self._owed = [], set()

    def extend(self, seat: int) -> None:
        """Add the extra time to the seat's turn, or to its next one."""
        if not self._turn_seconds:
            raise Refused(Title.NO_CLOCK, "This table has no clock: take all the time you need.")
        if seat in self.extra:
            raise Refused(Title.NO_MORE_EXTRA_TIME, "You have had your two extra minutes in this deal.")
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
