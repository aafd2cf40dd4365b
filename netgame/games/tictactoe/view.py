"""What a seat is shown: everything, as nothing is hidden."""

from typing import Literal

from netgame.games.table import CommonView, Event


class Marked(Event):
    kind: Literal["mark"]
    seat: int
    square: int


class Over(Event):
    kind: Literal["over"]
    winners: list[int]


TicTacToeEvent = Marked | Over


class TicTacToeView(CommonView[TicTacToeEvent]):
    board: list[str]
    """Nine squares by rows from the top left: "X", "O" or "". Square N is at index N - 1."""
    line: list[int]
    """The three winning squares, from 1 to 9 and ascending; empty unless someone has won."""
