"""Decides when a room starts without its host's word, so that no idler blocks it."""

from netgame.server.party.room.policy import Policy
from netgame.server.party.seats import Seating

READY_SECONDS = 30.0
RESULT_SECONDS = 15.0
"""How long those who played can read the result before anything but their own word moves on from it."""


class Starter:
    def __init__(self) -> None:
        self.unanimous = False
        """Whether everyone must agree, as for another round of a duel."""
        self.read_by = 0.0
        """When the last result has had its time."""
        self.deadline: float | None = None
        """When the room starts, unless something changes."""
        self.wanted = 0
        """How many the room waits for, while it does."""
        self._by_ready: float | None = None
        self._asked: set[str] = set()
        """Who was there when that countdown began. Nobody who comes later can stop it."""

    def stop(self) -> None:
        self.deadline = self._by_ready = None
        self.wanted = 0

    def review(self, policy: Policy, seating: Seating, now: float, enough: bool) -> None:
        """Set the deadline as the seats require. A countdown that runs is never begun again."""
        self.wanted, gathered = policy.gather(seating, now, self.read_by)
        deadlines = (self._when_ready(seating, now, enough), gathered)
        self.deadline = min((deadline for deadline in deadlines if deadline is not None), default=None)

    def _when_ready(self, seating: Seating, now: float, enough: bool) -> float | None:
        voters = {seat.device for seat in seating.people if self.unanimous or seat.present or seat.ready}
        ready = {seat.device for seat in seating.people if seat.ready}
        if self._by_ready is None:
            self._asked = voters
        needed = len(voters) if self.unanimous else len(voters & self._asked | ready) / 2
        if not ready or len(ready) < needed or not (enough or voters > self._asked):
            self._by_ready = None
        elif self._by_ready is None:
            self._by_ready = now + READY_SECONDS
        if self._by_ready is None or not enough:
            return None
        return now if ready == voters else self._by_ready
