"""Watches that the store keeps up, and says so when it does not. Play goes on either way."""

from netgame.protocol.codes import Kind
from netgame.protocol.updates import Notice
from netgame.server.party.context import Context
from netgame.server.party.players import Player, Players
from netgame.store.records import StoreError

CHECK_SECONDS = 2.0
REMIND_OWNER_SECONDS = 30.0
REMIND_ALL_SECONDS = 300.0


class Saving:
    def __init__(self, context: Context, players: Players) -> None:
        self._context = context
        self._outbox = context.outbox
        self._players = players
        self._check_at = context.now + CHECK_SECONDS
        self._checking = False
        self._trouble = ""
        self._warn_at = context.now
        self._reminded: dict[Player, float] = {}

    def tick(self) -> None:
        now = self._context.now
        if now < self._check_at:
            return
        self._check_at = now + CHECK_SECONDS
        if self._checking:
            # Their pongs are held too, and silence would make them hang up.
            self._outbox.interrupt(Notice(Kind.INFO, "Waiting for the server's disk."))
        else:
            self._checking = True
            self._outbox.store(lambda store: store.catch_up(), self._checked)

    def failed(self, error: StoreError) -> None:
        now, self._trouble = self._context.now, str(error)
        owners = self._owners
        for owner in owners:
            if now >= self._reminded.get(owner, 0):
                self._reminded[owner] = now + REMIND_OWNER_SECONDS
                self._outbox.tell(owner, Kind.WARNING, f"Matches are not being saved. {error}"[:1000])
        if now >= self._warn_at:
            self._warn_at = now + REMIND_ALL_SECONDS
            self._outbox.log(self._trouble)
            others = [player for player in self._players.values() if player not in owners]
            self._outbox.tell(others, Kind.WARNING, "The server cannot save (is its disk full?). Play goes on.")

    @property
    def _owners(self) -> list[Player]:
        return [player for player in self._players.values() if player.session and player.session.owner]

    def _checked(self, news: str | None) -> None:
        self._checking = False
        if news is None:
            return
        if self._trouble and not news:
            news = "The server can save again, and has stored what was waiting."
        if news:
            self._trouble, self._reminded, self._warn_at = "", {}, self._context.now
            self._outbox.log(news)
            self._outbox.tell(self._owners, Kind.INFO, news[:1000])
