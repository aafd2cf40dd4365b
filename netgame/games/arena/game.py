"""What an arena game must offer."""

import math
import random
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar

from netgame.games.arena.corners import SEATS
from netgame.games.arena.match import ArenaMatch
from netgame.games.arena.offline import OfflineMatch
from netgame.games.arena.round import Plan
from netgame.games.arena.view import Arena
from netgame.games.arena.words import BY_KEYS
from netgame.games.contract import Game, check_level
from netgame.games.options import Option, Options, Value

ARENA_OPTIONS = (
    Option("target", "Points to win", 0, 0, 1000, step=5, zero="10 per rival"),
    Option("rounds", "Rounds", 0, 0, 1000, zero="no limit"),
    Option("minutes", "Minutes", 0.0, 0, 600, zero="no limit"),
    Option("speed", "Speed", 120, 60, 240, step=10),
    Option("teams", "Teams", 0, choices=(0, 2, 3, 4), zero="none"),
    Option("play_out", "Play until all have crashed", False),
)


def area(players: int) -> float:
    """1000 × 1000 units for eight, and never cramped for a few."""
    return 1_000_000 * (players + 4) / 12


class ArenaBot(ABC):
    company = 0
    """How many hard bots share its process's time, if whoever runs it knows. Otherwise it assumes all the living."""

    @abstractmethod
    def keys(self, arena: Arena, seat: int) -> int | None:
        """The keys to send for a seat (bits from keys.py), or None to leave them as they are.

        Called for snapshots in order, though not for every one, and also while the seat is not alive.
        """

    def choose(self, arena: Arena, seat: int) -> str | None:
        """The same, as a word that `Client.steer` takes."""
        keys = self.keys(arena, seat)
        return None if keys is None else BY_KEYS[keys]


class ArenaGame(Game, ABC):
    min_players = 1
    max_players = SEATS
    usual_players = 6
    demo_options: ClassVar[Mapping[str, Value]] = {"rounds": 2, "speed": 240}
    party_options: ClassVar[Mapping[str, Value]] = {"rounds": 8}
    compass: ClassVar[bool] = False
    """Whether someone with four keys steers by compass direction."""

    @property
    def party_players(self) -> int:
        return self.max_players

    def minutes(self, players: int, options: Mapping[str, Value]) -> float:
        """Assumes that eight players steer for 20 s a round, and that a winner outlives 70% of their rivals."""
        round_minutes = (5.5 + (8 + 6 * math.log(players)) * 120 / float(options["speed"])) / 60
        rivals = (int(options["teams"]) or players) - 1
        limits = [int(options.get("rounds", 0)) * round_minutes, float(options.get("minutes", 0))]
        if target := int(options["target"]) or (0 if any(limits) else 10 * rivals):
            limits.append(math.ceil(target / (0.7 * max(rivals, 1))) * round_minutes)
        return min(filter(None, limits), default=round_minutes)

    def check_players(self, players: int, options: Mapping[str, Value]) -> None:
        super().check_players(players, options)
        if players < (teams := int(options["teams"])):
            raise ValueError(f"{teams} teams take {teams} to {self.max_players} players, not {players}.")

    def start(self, players: int, options: Mapping[str, object] | None = None, seed: int | None = None) -> OfflineMatch:
        """Begin a match with no server."""
        values = self.configure(options)
        self.check_players(players, values)
        return OfflineMatch(ArenaMatch(self, values, seed), players, int(values["teams"]))

    def bot(self, level: str = "normal", seed: int | None = None) -> ArenaBot:
        return self._bot(check_level(level), random.Random(seed))

    @abstractmethod
    def plan(self, players: int, options: Options, rng: random.Random) -> Plan:
        """A new round."""

    @abstractmethod
    def _bot(self, level: str, rng: random.Random) -> ArenaBot: ...
