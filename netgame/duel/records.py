"""What the command and its workers tell each other."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from netgame.games.options import Value

Outcome = Literal["won", "drawn", "lost"]


@dataclass(frozen=True)
class Entrant:
    name: str
    """As it was given on the command line."""
    seat_name: str
    source: str | Path
    """A built-in level, or a file."""


@dataclass(frozen=True)
class Duel:
    game: str
    options: dict[str, Value]
    entrants: list[Entrant]

    def order(self, seed: int) -> list[int]:
        """Which entrant has each seat. It follows from the seed, so that a seed alone repeats a match."""
        count = len(self.entrants)
        return [(seat + seed - 1) % count for seat in range(count)]


@dataclass(frozen=True)
class Job:
    seed: int
    id: int
    """The match's number in the store."""
    faults: dict[int, str] = field(default_factory=dict)
    """By entrant: those who took a worker down with them in an earlier try at this match."""


@dataclass
class Showing:
    """How one entrant did in one match."""

    outcome: Outcome = "lost"
    score: int = 0
    fault: str = ""
    moves: int = 0
    seconds: float = 0.0
    slowest: float = 0.0


@dataclass(frozen=True)
class Played:
    job: Job
    showings: list[Showing]
    """By entrant."""
    replay: bytes
    """Its entries."""
