"""The rules of TicTacToe. Squares count from 1, as they are typed."""

import random
from functools import cache

from netgame.games.contract import IllegalMove
from netgame.games.options import Options
from netgame.games.table import CommonView, Dealer, Match
from netgame.games.tictactoe.view import TicTacToeEvent, TicTacToeView

Board = tuple[str, ...]

MARKS = ("X", "O")
MOVES = tuple("123456789")
LINES = ((1, 2, 3), (4, 5, 6), (7, 8, 9), (1, 4, 7), (2, 5, 8), (3, 6, 9), (1, 5, 9), (3, 5, 7))


def free_squares(board: Board) -> list[int]:
    return [square for square, mark in enumerate(board, 1) if not mark]


def marked(board: Board, square: int, seat: int) -> Board:
    return (*board[: square - 1], MARKS[seat], *board[square:])


@cache
def winning_line(board: Board) -> tuple[int, ...]:
    for first, second, third in LINES:
        if board[first - 1] and board[first - 1] == board[second - 1] == board[third - 1]:
            return first, second, third
    return ()


@cache
def _legal_moves(board: Board) -> tuple[str, ...]:
    return tuple(map(str, free_squares(board)))


class TicTacToeMatch(Match[TicTacToeView, TicTacToeEvent]):
    def __init__(self, game: str, players: int, options: Options, dealer: Dealer) -> None:
        super().__init__(game, players, options, dealer)
        self._board: Board = ("",) * len(MOVES)
        self._seat = 0

    @property
    def to_move(self) -> tuple[int, ...]:
        return () if self._winners else (self._seat,)

    def _legal(self, seat: int) -> list[str]:
        return list(_legal_moves(self._board))

    def _play(self, seat: int, move: str) -> float:
        if move not in MOVES:
            fault = "out of range" if move.removeprefix("-").isdecimal() else "not a square"
            raise IllegalMove(f"That is {fault}: the squares are 1 to 9.")
        square = int(move)
        if mark := self._board[square - 1]:
            raise IllegalMove(f"Square {square} is already taken by {mark}.")
        self._board = marked(self._board, square, seat)
        self._seat = 1 - seat
        self._log({"n": self._n, "kind": "mark", "seat": seat, "square": square})
        if winning_line(self._board):
            self._scores[seat] = 1
        if self._scores[seat] or all(self._board):
            self._crown(max(self._scores))
            self._log({"n": self._n, "kind": "over", "winners": list(self._winners)})
        return 0.0

    def _view(self, seat: int | None, common: CommonView[TicTacToeEvent]) -> TicTacToeView:
        return {**common, "board": list(self._board), "line": list(winning_line(self._board))}

    def _adopt(self, view: TicTacToeView, rng: random.Random) -> None:
        self._board = tuple(view["board"])
        self._seat = sum(map(bool, self._board)) % 2

    def _unshare(self) -> None:
        """Copy nothing, since nothing is changed in place."""
