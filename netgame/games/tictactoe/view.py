"""What a seat is shown: everything, as nothing is hidden."""

from netgame.games.table import CommonView


class TicTacToeView(CommonView):
    board: list[str]
    """Nine squares by rows from the top left: "X", "O" or "". Square N is at index N - 1."""
    line: list[int]
    """The three winning squares, from 1 to 9 and ascending; empty unless someone has won."""
