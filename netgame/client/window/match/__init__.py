"""A match on screen, live or from a replay: its board with what surrounds it."""

from netgame.client.window.boards import make_board
from netgame.client.window.boards.arena import ArenaBoard
from netgame.client.window.boards.base import TableBoard
from netgame.client.window.match.arena import ArenaPresenter
from netgame.client.window.match.presenter import Presenter
from netgame.client.window.match.table import TablePresenter


def make_presenter(game: str) -> Presenter:
    board = make_board(game)
    if isinstance(board, ArenaBoard):
        return ArenaPresenter(board)
    assert isinstance(board, TableBoard)
    return TablePresenter(board)
