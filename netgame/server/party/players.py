"""Connections, and the people behind them."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from netgame.server.party.limits import Bucket

if TYPE_CHECKING:
    from netgame.server.party.room import Room


@dataclass(eq=False, slots=True)
class Session:
    """One connection."""

    id: int
    address: str
    token: bytes
    """Proves over UDP that an address belongs to this connection."""
    login_by: float
    silence_seconds: float | None
    terminal: bool
    heard: float
    messages: Bucket
    excess: Bucket
    player: "Player | None" = None
    lists: bool = False
    owner: bool = False
    reading: bool = False
    """Whether the store is looking something up for it."""


@dataclass(eq=False, slots=True)
class Player:
    name: str
    code_hash: bytes
    chat: Bucket
    program: bool = False
    projector: bool = False
    colour: int | None = None
    session: Session | None = None
    gone_since: float = 0.0
    room: "Room | None" = field(default=None, repr=False)

    @property
    def online(self) -> bool:
        return self.session is not None
