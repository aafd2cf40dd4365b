"""What all parts of the party share: the time, who is there, the results, and the way out."""

import random
from collections.abc import Iterable
from typing import TYPE_CHECKING

from netgame.protocol.text import clean, fold
from netgame.protocol.updates import Notice, Update
from netgame.server.party.effects import Effect, Refused, Send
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
