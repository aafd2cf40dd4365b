"""The one owner of all that leaves the party."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Any

from netgame.protocol.codes import Kind
from netgame.protocol.updates import Notice, Update
from netgame.server.party.effects import Broadcast, Close, Effect, Fault, Send, Stored, Think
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
        self._stale: set[Listing] = set()
        self.messages = 0
        """How many have been sent or found nobody to go to, snapshots apart."""

    def __bool__(self) -> bool:
        return bool(self._effects)

    def take(self) -> list[Effect]:
        effects, self._effects = self._effects, []
        return effects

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

    def store(self, call: Callable[[Archive], Any], then: Callable[[Any], None] | None = None, room: int = 0) -> None:
        self._effects.append(Stored(call, then, room))

    def think(self, job: Think) -> None:
        self._effects.append(job)

    def log(self, text: str, error: Exception | None = None) -> None:
        self._effects.append(Fault(text, error))

    def outdate(self, *listings: Listing) -> None:
        """Have these lists pushed again."""
        self._stale.update(listings)

    def take_stale(self) -> list[Listing]:
        stale, self._stale = self._stale, set()
        return sorted(stale)
