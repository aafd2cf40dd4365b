"""The lists that the lobby shows, and when they are pushed."""

from collections.abc import Mapping

from msgspec.structs import replace

from netgame.protocol import updates
from netgame.protocol.rows import PlayerInfo
from netgame.protocol.text import fold
from netgame.server.party.context import Context
from netgame.server.party.invitations import Invitations
from netgame.server.party.outbox import Listing
from netgame.server.party.players import Player, Players, Session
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
        face = self._context.faces.of
        return updates.Standings([replace(row, colour=face(row.name)) for row in self._results.totals.rows[:_LISTED]])

    def players(self) -> updates.Players:
        """List those with a screen, and then the others at their keyboards, in the order in which they came."""
        online = [player for player in self._players.values() if player.online]
        keyboards = {name: player for player in online for name in player.companions}
        screens = {player.name: player for player in online if not player.projector}
        names = [*(name for name in screens if name not in keyboards), *keyboards]
        return updates.Players([self._row(name, screens.get(name), keyboards.get(name)) for name in names])

    def _row(self, name: str, screen: Player | None, keyboard: Player | None) -> PlayerInfo:
        player, session = screen or keyboard, screen.session if screen else None
        assert player
        room, own = self._rooms.of(player), self._results.totals.of(fold(name))
        is_busy = self._invitations.is_engaged(player) or bool(room and room.keeps_busy(player))
        return PlayerInfo(
            name=name,
            room=room.name if room else "",
            free=screen is not None and not is_busy,
            won=own.won,
            drawn=own.drawn,
            lost=own.lost,
            can_host=bool(session and session.can_host),
            link=player.link,
            colour=self._context.faces.of(name),
            keyboard=keyboard.name if keyboard else "",
            has_screen=fold(name) in self._players,
            owner=bool(session and session.owner),
        )
