"""The one owner of all that leaves the party.

Nobody is told what a crash could still take back. A write names the players whose news it is, and whatever they are
sent waits until it is done, in order. Everyone else goes on, and so do snapshots.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Any

from netgame.protocol.codes import Kind
from netgame.protocol.updates import Notice, Update
from netgame.server.party.effects import Broadcast, Close, Effect, Fault, Probe, Send, Stored, Think
from netgame.server.party.players import Player
from netgame.store.records import Archive


class Listing(StrEnum):
    """The lobby's lists, as `show` names them."""

    PLAYERS = "players"
    ROOMS = "rooms"
    STANDINGS = "standings"


class Outbox:
    def __init__(self) -> None:
        self._effects: list[Effect] = []
        self.stale: set[Listing] = set()
        self.messages = 0
        """How many have been sent or found nobody to go to, snapshots apart."""
        self._asked = self._answered = 0
        """The calls to the store are numbered, and answered in order."""
        self._holds: dict[int, int] = {}
        """The call that each held connection waits for."""
        self._waiting: defaultdict[int, list[Effect]] = defaultdict(list)
        self._released: list[Effect] = []

    def __bool__(self) -> bool:
        return bool(self._effects or self._released)

    def take(self) -> list[Effect]:
        effects, ready, self._effects, self._released = self._effects, self._released, [], []
        if not self._holds:
            return ready + effects
        for effect in effects:
            if isinstance(effect, Send):
                groups = defaultdict(list)
                for connection in effect.to:
                    groups[self._holds.get(connection)].append(connection)
                for call, to in groups.items():
                    (self._waiting[call] if call else ready).append(Send(to, effect.update))
            elif isinstance(effect, Close) and effect.connection in self._holds:
                self._waiting[self._holds[effect.connection]].append(effect)
            else:
                ready.append(effect)
        return ready

    def send(self, to: Player | Iterable[Player], update: Update) -> None:
        players = (to,) if isinstance(to, Player) else to
        self.send_to([player.session.id for player in players if player.session], update)

    def send_to(self, connections: list[int], update: Update) -> None:
        self.messages += 1
        if connections:
            self._effects.append(Send(connections, update))

    def tell(self, to: Player | Iterable[Player], kind: Kind, text: str) -> None:
        self.send(to, Notice(kind, text))

    def close(self, connection: int) -> None:
        self._effects.append(Close(connection))

    def broadcast(self, snapshot: Broadcast) -> None:
        self._effects.append(snapshot)

    def store(
        self,
        call: Callable[[Archive], Any],
        then: Callable[[Any], None] | None = None,
        room: int = 0,
        news_for: Iterable[Player] = (),
    ) -> int:
        """Returns the call's number, for `hold`."""
        self._effects.append(Stored(call, then, room))
        self._asked += 1
        self.hold(news_for)
        return self._asked

    def hold(self, players: Iterable[Player], until: int | None = None) -> None:
        """Keep back what they are sent until that call to the store is done, or else the latest.

        It covers all that the present request or tick sends them, earlier as well as later.
        """
        if until is None or until > self._answered:
            self.hold_connections([player.session.id for player in players if player.session], until)

    def hold_connections(self, connections: list[int], until: int | None = None) -> None:
        call = self._asked if until is None else until
        if call > self._answered:
            for connection in connections:
                self._holds[connection] = max(call, self._holds.get(connection, 0))

    def is_holding(self, connection: int) -> bool:
        return connection in self._holds

    def interrupt(self, update: Update) -> None:
        """Tell those who are held, ahead of all that waits for them."""
        if self._holds:
            self._released.append(Send(list(self._holds), update))

    def answered(self) -> None:
        """Release what waited for the store's oldest call. Play goes on whether that call has worked or not."""
        self._answered += 1
        self._released += self._waiting.pop(self._answered, ())
        self._holds = {connection: call for connection, call in self._holds.items() if call > self._answered}

    def release_all(self) -> None:
        while self._answered < self._asked:
            self.answered()

    def think(self, job: Think) -> None:
        self._effects.append(job)

    def probe(self, job: Probe) -> None:
        self._effects.append(job)

    def log(self, text: str, error: Exception | None = None) -> None:
        self._effects.append(Fault(text, error))

    def outdate(self, *listings: Listing) -> None:
        """Have these lists pushed again."""
        self.stale.update(listings)

    def take_stale(self) -> list[Listing]:
        stale, self.stale = self.stale, set()
        return sorted(stale)
