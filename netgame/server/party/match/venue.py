"""The interface through which a match sees its room: all that it may know and ask."""

from typing import Protocol

from netgame.games.options import Value
from netgame.protocol.codes import Kind, Stop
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
    """The members' connections that can take snapshots."""
    unmanned: list[Seat]
    """The seats that need a bot in an arena."""
    stop_changed: float
    """When the match last stopped or went on."""

    @property
    def stopped(self) -> Stop | None:
        """Why the match is to stand still, if it is."""

    @property
    def in_event(self) -> bool:
        """Whether this is one table of a game for everyone, so that others wait for it."""

    @property
    def for_title(self) -> bool:
        """Whether the match is part of a cup, where only one's own play counts."""

    def awaits(self, seat: Seat) -> bool:
        """Say whether a seat's player dropped when everyone did, and still has time to come back."""

    def announce(self, kind: Kind, text: str) -> None: ...

    def saved(self, match: int) -> SavedMatch:
        """Return the room's share of what is stored of a match."""

    def begin_round(self) -> int:
        """Tell the members an arena's seats for a new round, and return a number that no earlier round here had."""

    def match_over(self) -> None: ...

    def abandon(self, message: str) -> None:
        """End the match without a result."""
