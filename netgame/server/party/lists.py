"""The lists that the lobby shows, and when they are pushed."""

from collections.abc import Mapping

from netgame.protocol import updates
from netgame.server.party.context import Context
from netgame.server.party.invitations import Invitations
from netgame.server.party.outbox import Listing
from netgame.server.party.players import Players, Session
from netgame.server.party.room.rooms import Rooms

_LISTED = 1000
_GUESTS_A_SECOND = 150
"""A crowd gets its lists in larger batches: one a second for this many."""


class Lists:
    def __init__(
        self,
        context: Context,
        players: Players,
        rooms: Rooms,
        invitations: Invitations,
        sessions: Mapping[int, Session],
    ) -> None:
        self._context = context
        self._sessions = sessions
        self._pushed: dict[Listing, updates.Update] = {}
        self._push_at = context.now
        self._results = context.results
        self._players = players
        self._rooms = rooms
        self._invitations = invitations

    def show(self, session: Session, listing: Listing) -> None:
        update = self.get(listing)
        if update != self._pushed.get(listing):
            self._pushed.pop(listing, None)  # The list may change back, and this reader must hear of that too.
            self._context.outbox.outdate(listing)
        self._context.outbox.send_to([session.id], self._pushed.get(listing, update))

    def tick(self) -> None:
        """Push the lists that have changed. Each connection's dialect sends only the change, if its client asks."""
        outbox, now = self._context.outbox, self._context.now
        if not outbox.stale or now < self._push_at:
            return
        self._push_at = now + len(self._sessions) / _GUESTS_A_SECOND
        readers = [session.id for session in self._sessions.values() if session.lists]
        for listing in outbox.take_stale():
            if readers and (update := self.get(listing)) != self._pushed.get(listing):
                self._pushed[listing] = update
                outbox.send_to(readers, update)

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
