"""The normal bot looks one move ahead, so a fork beats it. The hard bot looks to the end."""

import random
from functools import cache

from netgame.games.tictactoe.rules import Board, free_squares, marked, winning_line
from netgame.games.tictactoe.view import TicTacToeView


class NormalBot:
    def __init__(self, rng: random.Random) -> None:
        self._random = rng

    def choose(self, view: TicTacToeView) -> str:
        board, seat = tuple(view["board"]), view["to_move"][0]
        free = free_squares(board)
        wins, blocks = ([at for at in free if winning_line(marked(board, at, who))] for who in (seat, 1 - seat))
        return str(self._random.choice(wins or blocks or free))


class HardBot:
    def __init__(self, rng: random.Random) -> None:
        self._random = rng

    def choose(self, view: TicTacToeView) -> str:
        board, seat = tuple(view["board"]), view["to_move"][0]
        worth = {square: _worth(marked(board, square, seat), seat) for square in free_squares(board)}
        best = max(worth.values())
        return str(self._random.choice([square for square in worth if worth[square] == best]))


@cache
def _worth(board: Board, seat: int) -> int:
    """With best play, to the seat that has just moved: 0 for a draw, and more the sooner it wins."""
    free = free_squares(board)
    if winning_line(board):
        return 1 + len(free)
    return -max((_worth(marked(board, square, 1 - seat), 1 - seat) for square in free), default=0)
