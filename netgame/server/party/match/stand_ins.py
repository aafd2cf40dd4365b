"""Decides when a bot plays for a person at a table: after a drop, or once they have let their turns run out."""

from netgame.protocol.codes import Kind
from netgame.server.party.context import Context
from netgame.server.party.limits import NAP_TURN_SECONDS
from netgame.server.party.match.clocks import Clocks, Turn
from netgame.server.party.match.venue import Venue
from netgame.server.party.seats import Seat

STAND_IN_SECONDS = 3.0
"""How long after a player's last sign of life a bot moves for them. A quick reconnect loses no move."""
MISSED_TURNS = 2
"""After so many in a row a bot takes the seat. Where others wait, one is enough for someone who has never moved."""
PATIENCE_SECONDS = 600.0
"""How long others wait for a turn at a table with no clock."""


class StandIns:
    def __init__(self, context: Context, room: Venue, seats: list[Seat], clocks: Clocks) -> None:
        self._context = context
        self._room = room
        self._seats = seats
        self._clocks = clocks
        self._missed = [0] * len(seats)
        """How many turns in a row each seat has let run out."""

    def plays_for(self, seat: Seat, turn: Turn) -> bool:
        """Say whether a bot has this turn. A locked phone keeps it for as long as its clock runs."""
        if seat.owner is None or seat.idle:
            return True
        if seat.owner.naps and (turn.seconds or self._clocks.now < turn.begins + NAP_TURN_SECONDS):
            return False
        since = max(seat.owner.gone_since, self._room.stop_changed)
        return not seat.present and self._context.now >= since + STAND_IN_SECONDS

    def has_run_out(self, seat: Seat, turn: Turn) -> bool:
        """Say whether a turn is over, by its clock or else by the patience of the others who are there."""
        if turn.seconds:
            return self._clocks.is_up(turn)
        is_late = self._clocks.now >= turn.begins + PATIENCE_SECONDS
        return is_late and any(other.present for other in self._seats if other is not seat)

    def miss(self, seat: Seat) -> None:
        """Note that a person has let a turn run out, which may pass their seat to a bot."""
        self._missed[seat.number] += 1
        self._room.announce(Kind.TIMEOUT, f"{seat.name} ran out of time, so the server moved for them.")
        if self._missed[seat.number] >= MISSED_TURNS or (self._room.in_event and not seat.moves):
            seat.idle = True
            self._room.announce(Kind.IDLE, f"A bot plays for {seat.name} until they act again.")

    def hand_back(self, seat: Seat) -> None:
        """Give a seat to its player again, with no missed turn held against them."""
        seat.idle, self._missed[seat.number] = False, 0
