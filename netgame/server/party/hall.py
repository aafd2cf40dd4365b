"""What all parts of the party share: the time, who is there, the results, and the way out."""

import random
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from netgame.protocol.text import clean, fold
from netgame.protocol.updates import Notice, Update
from netgame.server.party.effects import Effect, Fault, Refused, Send
from netgame.server.party.players import Player
from netgame.store.records import Result, Saved

if TYPE_CHECKING:
    from netgame.server.party.room import Room


class Hall:
    def __init__(self, saved: Saved, seed: int | None, now: float) -> None:
        self.now = now
        self.random = random.Random(seed) if seed is not None else random.SystemRandom()
        self.effects: list[Effect] = []
        self.players: dict[str, Player] = {}
        """By folded name; those who dropped a short while ago too."""
        self.rooms: dict[int, Room] = {}
        self.results: list[Result] = list(saved.results)
        self.stale: set[str] = set()
        """The lobby's lists that have changed since they were last pushed."""
        self.bot_budget = 0
        self._next_match = saved.next_id

    def new_match_id(self) -> int:
        self._next_match += 1
        return self._next_match - 1

    def send(self, to: Player | Iterable[Player], update: Update) -> None:
        players = (to,) if isinstance(to, Player) else to
        if connections := [player.session.id for player in players if player.session]:
            self.effects.append(Send(connections, update))

    def tell(self, to: Player | Iterable[Player], kind: str, text: str) -> None:
        self.send(to, Notice(kind, text))

    def fail(self, room: "Room | None", error: Exception) -> None:
        """A fault ends the room that it happened in, and nothing else."""
        self.effects.append(Fault(f"A fault in room {room.name}" if room else "A fault in the lobby", error))
        if room and room.id in self.rooms:
            room.close("The room has ended because of a fault in the server. Please open a new one.")

    def guarded(self, room: "Room | None", action: Callable[[], None]) -> None:
        """For what a room must do while the caller goes on, come what may."""
        try:
            action()
        except Exception as error:
            self.fail(room, error)

    @contextmanager
    def guarding(self, room: "Room") -> Iterator[None]:
        """For a request to a room: a fault ends the request too."""
        try:
            yield
        except Refused:
            raise
        except Exception as error:
            self.fail(room, error)
            raise Refused("Server fault", "The room had a fault and has ended. Please open a new one.") from None

    @property
    def lobby(self) -> list[Player]:
        return [player for player in self.players.values() if player.room is None]

    def find(self, name: str) -> Player:
        player = self.players.get(fold(name))
        if player is None or not player.online or player.projector:
            raise Refused("Nobody of that name", f"Nobody called {clean(name)[:40]!r} is online.")
        return player

    def is_taken(self, name: str) -> bool:
        """By someone online, or by a seat."""
        key = fold(name)
        player = self.players.get(key)
        return bool(player and player.online) or any(room.seating.named(key) for room in self.rooms.values())
