"""What the command and its workers tell each other."""

import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from netgame.games.options import Value

Outcome = Literal["won", "drawn", "lost"]


@dataclass(frozen=True)
class Entrant:
    name: str
    """What the report calls it."""
    seat_name: str
    source: str | Path
    """A built-in level, or a file."""


@dataclass(frozen=True)
class Contest:
    """A duel or a league."""

    game: str
    options: dict[str, Value]
    entrants: list[Entrant]
    timeout: float = math.inf
    """The seconds that a file has for one answer."""
    budget: float = math.inf
    """The seconds that a file has for all its answers in a match."""


@dataclass(frozen=True)
class Job:
    """One match."""

    seed: int
    id: int
    """The match's number in the store."""
    lineup: tuple[int, ...]
    """The entrants who play it."""

    @property
    def seating(self) -> list[int]:
        """Which entrant has each seat. It follows from the seed, so that a seed alone repeats a match."""
        count = len(self.lineup)
        return [self.lineup[(seat + self.seed - 1) % count] for seat in range(count)]


@dataclass
class Showing:
    """How one entrant did in one match."""

    outcome: Outcome = "lost"
    score: int = 0
    fault: str = ""
    forfeit: bool = False
    """Whether the fault is that its file cannot be loaded."""
    moves: int = 0
    seconds: float = 0.0
    slowest: float = 0.0


@dataclass(frozen=True)
class Played:
    job: Job
    showings: dict[int, Showing]
    """By entrant, in the order of the lineup."""
    replay: bytes = field(repr=False)
    """Its entries."""
