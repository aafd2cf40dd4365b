"""The lists that the lobby shows."""

from netgame.protocol import updates
from netgame.server.party.context import Context
from netgame.server.party.invitations import Invitations
from netgame.server.party.outbox import Listing
from netgame.server.party.players import Players
from netgame.server.party.room.rooms import Rooms

_LISTED = 1000


class Lists:
    def __init__(self, context: Context, players: Players, rooms: Rooms, invitations: Invitations) -> None:
        self._results = context.results
        self._players = players
        self._rooms = rooms
        self._invitations = invitations

    def get(self, listing: Listing) -> updates.Update:
        match listing:
            case Listing.PLAYERS:
                return self.players()
            case Listing.ROOMS:
                return updates.Rooms([room.summary() for room in self._rooms.values()])
            case Listing.STANDINGS:
                return self.standings()

    def standings(self) -> updates.Standings:
        return updates.Standings(self._results.totals.rows[:_LISTED])

    def players(self) -> updates.Players:
        rows = []
        for key, player in self._players.items():
            if player.online and not player.projector:
                room = self._rooms.of(player)
                free = not self._invitations.is_engaged(player) and not (room and room.keeps_busy(player))
                own = self._results.totals.of(key)
                record = own.won, own.drawn, own.lost
                rows.append(
                    updates.PlayerInfo(
                        player.name,
                        room.name if room else "",
                        free,
                        *record,
                        can_host=bool(player.session and player.session.can_host),
                        link=player.link,
                    )
                )
        return updates.Players(rows)
