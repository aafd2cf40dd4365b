"""The games' rules, views and bots. No sockets, clock, files or pygame."""

from importlib import import_module
from typing import TYPE_CHECKING, Literal, overload

from netgame.games.contract import Game, IllegalMove

if TYPE_CHECKING:
    from netgame.games.guess import Guess
    from netgame.games.kurve import Kurve
    from netgame.games.millebornes import MilleBornes
    from netgame.games.plump import Plump
    from netgame.games.tictactoe import TicTacToe
    from netgame.games.tron import Tron

__all__ = ["NAMES", "IllegalMove", "load"]

NAMES = (
    "kurve",
    "tron",
    "plump",
    "millebornes",
    "tictactoe",
    "guess",
)


# For type checkers alone. A game that is not named here loads all the same, as a plain `Game`.
@overload
def load(name: Literal["kurve"]) -> "Kurve": ...
@overload
def load(name: Literal["tron"]) -> "Tron": ...
@overload
def load(name: Literal["plump"]) -> "Plump": ...
@overload
def load(name: Literal["millebornes"]) -> "MilleBornes": ...
@overload
def load(name: Literal["tictactoe"]) -> "TicTacToe": ...
@overload
def load(name: Literal["guess"]) -> "Guess": ...
@overload
def load(name: str) -> Game: ...
def load(name: str) -> Game:
    """The game of that name or title: a `TableGame` or an `ArenaGame`."""
    key = "".join(str(name).lower().replace("-", " ").split())
    if key not in NAMES:
        raise ValueError(f"There is no game called {name!r}. Choose from {', '.join(NAMES)}.")
    game: Game = import_module(f"{__name__}.{key}").GAME
    return game
