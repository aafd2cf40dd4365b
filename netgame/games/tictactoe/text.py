"""TicTacToe in words: the board for telnet, the status line and the log."""

from collections.abc import Sequence

from netgame.games.tictactoe.rules import MARKS
from netgame.games.tictactoe.view import TicTacToeEvent, TicTacToeView


def picture(view: TicTacToeView, names: Sequence[str]) -> list[str]:
    rows = (" ".join(mark or "-" for mark in view["board"][start : start + 3]) for start in (0, 3, 6))
    return [f"{_player(0, names)} against {_player(1, names)}", *rows]


def status(view: TicTacToeView, names: Sequence[str]) -> str:
    if view["winners"]:
        return _result(view["winners"], names)
    seat = view["to_move"][0]
    if seat == view["seat"]:
        return f"Your turn: put an {MARKS[seat]} on a free square."
    return f"Waiting for {_player(seat, names)}."


def tell(event: TicTacToeEvent, names: Sequence[str]) -> str:
    if event["kind"] == "over":
        return _result(event["winners"], names)
    return f"{names[event['seat']]} puts an {MARKS[event['seat']]} on {event['square']}."


def _player(seat: int, names: Sequence[str]) -> str:
    return f"{names[seat]} ({MARKS[seat]})"


def _result(winners: Sequence[int], names: Sequence[str]) -> str:
    return f"{names[winners[0]]} wins with three in a line." if len(winners) == 1 else "The board is full: a draw."
