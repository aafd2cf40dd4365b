"""All that a match may know and ask of its room."""

from typing import Protocol

from netgame.games.options import Value
from netgame.protocol.codes import Kind
from netgame.server.party.players import Player
from netgame.server.party.seats import Seat, Seating
from netgame.store.records import SavedMatch


class Venue(Protocol):
    id: int
    name: str
    options: dict[str, Value]
    seating: Seating
    members: list[Player]
    connections: list[int]
    """Those that can take snapshots."""
    unmanned: list[Seat]
    """The seats that need a bot in an arena."""
    attended_changed: float
    """When the first seated player came back, or the last one went."""

    @property
    def running(self) -> bool:
        """False while the match is to stand still."""

    def awaits(self, seat: Seat) -> bool:
        """Whether its player went when everyone did, and still has time to come back."""

    def announce(self, kind: Kind, text: str) -> None: ...

    def saved(self, match: int) -> SavedMatch:
        """The room's share of what is stored."""

    def begin_round(self) -> int:
        """An arena's seats are settled for a round. Returns a number that no earlier round of the room had."""

    def match_over(self) -> None: ...

    def abandon(self, message: str) -> None:
        """End the match without a result."""
