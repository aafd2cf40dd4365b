"""When a room starts without its host's word, so that no idler blocks it."""

from netgame.games.options import Option
from netgame.server.party.seats import Seating

JOIN_SECONDS = Option("join_seconds", "Seconds to wait for players", 120, 0, 3600)
READY_SECONDS = 30.0


class Starter:
    def __init__(self) -> None:
        self.unanimous = False
        """Whether everyone must agree, as for another round of a duel."""
        self.wanted = 0
        """For a `--game` room: how many it waits for."""
        self.join_seconds = 0.0
        self.gathering = True
        """Whether a `--game` room has yet to start for those who are in it."""
        self.deadline: float | None = None

    def is_due(self, seating: Seating, now: float, enough: bool) -> bool:
        """Sets or clears the deadline as the seats require."""
        people = seating.people
        present = [seat for seat in people if seat.present]
        ready = sum(seat.ready for seat in present)
        if ready and enough and ready == len(people if self.unanimous else present):
            return True
        if self.wanted and self.gathering and people:
            if len(seating.seats) >= self.wanted and present:
                return True
            seconds = self.join_seconds
        elif ready and enough and 2 * ready >= len(present) and not self.unanimous:
            seconds = READY_SECONDS
        else:
            self.deadline = None
            return False
        if self.deadline is None:
            self.deadline = now + seconds
        return now >= self.deadline and bool(present)
