"""Policies say what a room is for. A room asks its policy wherever a guest's room and one of the server's differ."""

from typing import NamedTuple

from netgame.games.options import Option, Value
from netgame.server.party.seats import Seating
from netgame.server.party.setup import Preset

JOIN_SECONDS = Option("join_seconds", "Seconds to wait for players", 120, 0, 3600)


class Gathering(NamedTuple):
    wanted: int = 0
    """How many the room waits for, while it does."""
    deadline: float | None = None


class Policy:
    """A room that a guest opened: it starts by its players' word, and closes with the last of them."""

    binding = True
    """Whether a player must leave a match before going elsewhere."""
    fills_with_bots = False
    """Whether too few players get bots instead of a refusal."""
    is_preset = False
    hosted = True
    """Whether it has a host, takes players who ask, and starts and closes by itself."""
    for_title = False
    """Whether its matches are part of a cup, where only one's own play counts."""
    desertion_seconds = 30 * 60.0
    """How long a match waits while none of its players is connected."""

    def __init__(self) -> None:
        self.missing: list[str] = []
        """Those for whom the room's cup stands still."""

    @property
    def fresh_options(self) -> dict[str, Value] | None:
        """What the room goes back to when all have left; None if it closes then."""
        return None

    def gather(self, seating: Seating, now: float, read_by: float) -> Gathering:
        """Say when the room starts whether or not anyone is ready. The last result is being read until `read_by`."""
        return Gathering()

    def stop_waiting(self) -> None:
        """Stop any countdown, since a match or a break has begun."""


class PresetPolicy(Policy):
    """The room of `--game`, in which everyone who connects is seated."""

    binding = False  # Nobody asked to sit there.
    fills_with_bots = True
    is_preset = True

    def __init__(self, preset: Preset) -> None:
        super().__init__()
        self._preset = preset
        self._wait_ends: float | None = None

    @property
    def fresh_options(self) -> dict[str, Value]:
        return self._preset.game.configure(self._preset.options)

    def gather(self, seating: Seating, now: float, read_by: float) -> Gathering:
        """Start once for each newcomer, so that the room never plays on and on for those who have had enough."""
        people, wanted = seating.people, self._preset.players
        if all(seat.played for seat in people):
            self._wait_ends = None
            return Gathering(0 if people else wanted)
        if self._wait_ends is None:
            self._wait_ends = now + self._preset.join_seconds
        when = now if sum(not seat.filler for seat in seating.seats) >= wanted else self._wait_ends
        return Gathering(wanted, max(when, read_by) if any(seat.played for seat in people) else when)

    def stop_waiting(self) -> None:
        self._wait_ends = None


class EventPolicy(Policy):
    """A table of a game for everyone. The cup seats its players, starts it and closes it; all others watch."""

    fills_with_bots = True
    hosted = False
    desertion_seconds = 30.0

    def __init__(self, for_title: bool) -> None:
        super().__init__()
        self.for_title = for_title
        self.deadline: float | None = None
        """When the briefing ends."""

    def gather(self, seating: Seating, now: float, read_by: float) -> Gathering:
        return Gathering(deadline=self.deadline)
