"""When a room starts without its host's word, so that no idler blocks it."""

from netgame.games.options import Option
from netgame.server.party.seats import Seating
from netgame.server.party.setup import Preset

JOIN_SECONDS = Option("join_seconds", "Seconds to wait for players", 120, 0, 3600)
READY_SECONDS = 30.0
RESULT_SECONDS = 15.0
"""How long those who played can read the result before anything but their own word moves on from it."""


class Starter:
    def __init__(self) -> None:
        self.preset: Preset | None = None
        self.unanimous = False
        """Whether everyone must agree, as for another round of a duel."""
        self.read_by = 0.0
        """When the last result has had its time."""
        self.deadline: float | None = None
        """When the room starts, unless something changes."""
        self.wanted = 0
        """How many a `--game` room waits for, while it does."""
        self._by_ready: float | None = None
        self._by_wait: float | None = None

    def stop(self) -> None:
        self.deadline = self._by_ready = self._by_wait = None
        self.wanted = 0

    def review(self, seating: Seating, now: float, enough: bool) -> None:
        """Set the deadline as the seats require. A countdown that runs is never begun again."""
        deadlines = (self._when_ready(seating, now, enough), self._when_gathered(seating, now))
        self.deadline = min((deadline for deadline in deadlines if deadline is not None), default=None)

    def _when_ready(self, seating: Seating, now: float, enough: bool) -> float | None:
        voters = [seat for seat in seating.people if self.unanimous or seat.present or seat.ready]
        ready = sum(seat.ready for seat in voters)
        if not (ready and enough) or (ready < len(voters) if self.unanimous else 2 * ready < len(voters)):
            self._by_ready = None
        elif self._by_ready is None:
            self._by_ready = now + READY_SECONDS
        return now if self._by_ready is not None and ready == len(voters) else self._by_ready

    def _when_gathered(self, seating: Seating, now: float) -> float | None:
        """A `--game` room starts once for each newcomer, so it never plays on and on for those who have had enough."""
        people = seating.people
        newcomers = any(not seat.played for seat in people)
        self.wanted = self.preset.players if self.preset and (newcomers or not people) else 0
        if not (self.preset and newcomers):
            self._by_wait = None
            return None
        if self._by_wait is None:
            self._by_wait = now + self.preset.join_seconds
        when = now if sum(not seat.filler for seat in seating.seats) >= self.wanted else self._by_wait
        return max(when, self.read_by) if any(seat.played for seat in people) else when
