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


def sure_winner(view: TicTacToeView) -> int | None:
    """Return the seat that wins with the best play from here on, or None if that is a draw."""
    board, mover = tuple(view["board"]), view["to_move"][0]
    worth = _worth(board, 1 - mover) if sum(map(bool, board)) > 1 else 0  # No first move loses.
    return None if not worth else 1 - mover if worth > 0 else mover


@cache
def _worth(board: Board, seat: int) -> int:
    """Rate a board for the seat that has just moved: with best play 0 for a draw, and more the sooner it wins."""
    free = free_squares(board)
    if winning_line(board):
        return 1 + len(free)
    return -max((_worth(marked(board, square, 1 - seat), 1 - seat) for square in free), default=0)
