"""What a handler is given."""

from typing import NamedTuple

from netgame.protocol.codes import Kind
from netgame.server.party.access import Access
from netgame.server.party.allowances import Rate
from netgame.server.party.audience import Audience
from netgame.server.party.context import Context
from netgame.server.party.cup.cups import Cups
from netgame.server.party.desk import Desk
from netgame.server.party.handover import Handover
from netgame.server.party.invitations import Invitations
from netgame.server.party.lists import Lists
from netgame.server.party.memory import Memory
from netgame.server.party.outbox import Listing, Outbox
from netgame.server.party.players import Player, Players, Session
from netgame.server.party.room.rooms import Rooms
from netgame.server.party.roster import Roster
from netgame.server.party.sessions import Sessions


class Parts(NamedTuple):
    """The parts of the party that requests act on."""

    context: Context
    players: Players
    rooms: Rooms
    invitations: Invitations
    access: Access
    sessions: Sessions
    lists: Lists
    roster: Roster
    cups: Cups
    desk: Desk
    handover: Handover
    memory: Memory
    audience: Audience

    @property
    def outbox(self) -> Outbox:
        return self.context.outbox


class Call(NamedTuple):
    """A request's sender, who is logged in, and the means to answer them."""

    parts: Parts
    session: Session
    player: Player

    @property
    def now(self) -> float:
        return self.parts.context.now

    @property
    def outbox(self) -> Outbox:
        return self.parts.outbox

    def tell(self, kind: Kind, text: str) -> None:
        """Send the sender a notice."""
        self.outbox.tell(self.player, kind, text)

    def make_owner(self) -> None:
        """Open the desk to the sender, who has given an owner key."""
        self.session.owner = True
        self.outbox.outdate(Listing.PLAYERS)
        text = "You run this server: you can start cups and games for everyone, call a break and remove guests."
        self.tell(Kind.OWNER, text)
        self.parts.desk.show(self.player)

    def allows(self, rate: Rate, towards: str = "") -> bool:
        """Say whether the sender is within this rate limit, and if so count the request against it."""
        return self.parts.context.allows(self.player, rate, towards)
