"""What a handler is given."""

from typing import NamedTuple

from netgame.server.party.access import Access
from netgame.server.party.context import Context
from netgame.server.party.cup.cups import Cups
from netgame.server.party.desk import Desk
from netgame.server.party.handover import Handover
from netgame.server.party.invitations import Invitations
from netgame.server.party.list_feed import ListFeed
from netgame.server.party.players import Player, Players, Session
from netgame.server.party.room.rooms import Rooms
from netgame.server.party.roster import Roster
from netgame.server.party.sessions import Sessions


class Parts(NamedTuple):
    context: Context
    players: Players
    rooms: Rooms
    invitations: Invitations
    access: Access
    sessions: Sessions
    lists: ListFeed
    roster: Roster
    cups: Cups
    desk: Desk
    handover: Handover


class Call(NamedTuple):
    """A request's sender, who is logged in."""

    parts: Parts
    session: Session
    player: Player
