"""What every game offers. `table.py` and `arena/game.py` add what their kind needs."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from netgame.games.options import Option, Value, resolve

LEVELS = ("easy", "normal", "hard")


class IllegalMove(ValueError):
    """A refused move. The text names the rule that forbids it, and nothing has changed."""


def check_level(level: str) -> str:
    key = str(level).strip().lower()
    if key not in LEVELS:
        raise ValueError(f"There is no bot level {level!r}. Choose from {', '.join(LEVELS)}.")
    return key


class Step(NamedTuple):
    picture: str
    """What the game's board may draw beside it."""
    title: str
    text: str


class Rules(NamedTuple):
    steps: Sequence[Step]
    """The first page: at most four, read in 20 seconds."""
    details: Sequence[str] = ()
    chart_title: str = ""
    headings: Sequence[str] = ()
    chart: Sequence[Sequence[Step]] = ()
    """Rows of cards or badges to look up, under the `headings`."""

    @property
    def paragraphs(self) -> list[str]:
        """All of the rules but the chart."""
        return [*(step.text for step in self.steps), *self.details]


class Game(ABC):
    name: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str]
    """One line for the game's tile."""
    min_players: ClassVar[int]
    max_players: ClassVar[int]
    usual_players: ClassVar[int]
    """How many play in quick play and the demo."""
    options: ClassVar[tuple[Option, ...]] = ()
    party_options: ClassVar[Mapping[str, Value]] = {}
    """What makes a match short enough to be one of many in an evening."""
    demo_options: ClassVar[Mapping[str, Value]] = {}
    """What makes a match short enough for the demo."""

    lowest_wins: ClassVar[bool] = False
    """Whether a lower score is the better one."""
    ranked: ClassVar[bool] = True
    """Whether it counts in the standings. Someone at an unranked game is free to be invited."""
    stake: ClassVar[int] = 10
    """Party points for beating everyone."""
    duel: ClassVar[bool] = False
    """Leaving loses the match, 0 to 1. Another round needs both to agree, and swaps their seats."""
    seats_by_lot: ClassVar[bool] = False

    start: Callable[..., Any]
    """Begins a match without a server. Each kind of game says what it takes and gives."""
    bot: Callable[..., Any]
    """Makes a built-in bot, from a level and a seed."""

    @property
    def party_players(self) -> int:
        """How many share a table when a whole party plays."""
        return self.usual_players

    def minutes(self, players: int, options: Mapping[str, Value]) -> float:
        """How long people should expect a match to take."""
        return 5.0

    @abstractmethod
    def rules(self, options: Mapping[str, Value]) -> Rules:
        """How to play with these options, for F1 and `#help`."""

    def configure(self, options: Mapping[str, object] | None = None) -> dict[str, Value]:
        return resolve(self.options, options, self.title)

    def check_players(self, players: int, options: Mapping[str, Value]) -> None:
        """Raise a ValueError that names the range, unless that many can play with these options."""
        low, high = self.min_players, self.max_players
        if type(players) is not int or not low <= players <= high:
            span = f"{low} to {high} players" if low < high else f"exactly {low} player{'s' * (low > 1)}"
            raise ValueError(f"{self.title} takes {span}, not {players!r}.")

    def enough_players(self, players: int, options: Mapping[str, Value]) -> int:
        """The smallest count from `players` up that can play with these options."""
        for count in range(players, self.max_players):
            try:
                self.check_players(count, options)
            except ValueError:
                continue
            return count
        return self.max_players

    def filled(self, players: int, options: Mapping[str, Value]) -> int:
        """How many play once bots have filled up the seats of that many."""
        return self.enough_players(players, options)
