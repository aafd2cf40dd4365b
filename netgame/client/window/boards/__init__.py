"""One board per game. Each module has a class `Board`: see base.py."""

from importlib import import_module

from netgame.client.window.boards.base import Board

_BOARDS = (
    "kurve",
    "tron",
    "plump",
    "millebornes",
    "tictactoe",
    "guess",
)


def has_board(game: str) -> bool:
    """Say whether the window can draw a game. It cannot for one that only a newer server has."""
    return game in _BOARDS


def make_board(game: str) -> Board:
    board: Board = import_module(f"{__name__}.{game}").Board()
    return board
