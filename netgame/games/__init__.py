"""The games' rules, views and bots. No sockets, clock, files or pygame."""

from importlib import import_module
from typing import Any

from netgame.games.contract import Game, IllegalMove

__all__ = ["NAMES", "IllegalMove", "load"]

NAMES = (
    "kurve",
    "tron",
    "plump",
    "millebornes",
    "tictactoe",
    "guess",
)


def load(name: str) -> Any:
    """The game of that name: a `TableGame` or an `ArenaGame`."""
    key = str(name).strip().lower()
    if key not in NAMES:
        raise ValueError(f"There is no game called {name!r}. Choose from {', '.join(NAMES)}.")
    game: Game = import_module(f"{__name__}.{key}").GAME
    return game
