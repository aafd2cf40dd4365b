"""TicTacToe: three in a line."""

import random
from collections.abc import Mapping, Sequence
from typing import ClassVar

from netgame.games.contract import Rules, Step
from netgame.games.options import Options, Value
from netgame.games.table import Bot, Dealer, TableGame, clock_options, clock_rules
from netgame.games.tictactoe import text
from netgame.games.tictactoe.bot import HardBot, NormalBot, sure_winner
from netgame.games.tictactoe.rules import TicTacToeMatch, marked, winning_line
from netgame.games.tictactoe.view import TicTacToeEvent, TicTacToeView

__all__ = ["GAME"]


class TicTacToe(TableGame[TicTacToeView, TicTacToeEvent]):
    name = "tictactoe"
    title = "TicTacToe"
    blurb = "Three in a line. A quick duel between matches."
    how_to_type = "Mark a square with #1 to #9, by rows from the top left."
    min_players = 2
    max_players = 2
    usual_players = 2
    options = clock_options(60)
    demo_options: ClassVar[Mapping[str, Value]] = {"pace": 0.2}
    duel = True
    stake = 2

    def rules(self, options: Options) -> Rules:
        steps = [
            Step("mark", "Mark", "X starts, and the two of you take turns to mark a free square."),
            Step("line", "Three in a line", "A row, a column or a diagonal wins."),
            Step("draw", "Or a draw", "A full board with no line is a draw."),
        ]
        again = "When both agree to another round, you swap sides. Leaving loses the round."
        return Rules(steps, [again, *clock_rules(options, "a random square is marked for you")])

    def minutes(self, players: int, options: Options) -> float:
        return 0.8

    def standing(self, view: TicTacToeView) -> list[int]:
        """A lost position is lost, so that nobody can wait for the match to be ended as a draw."""
        winner = sure_winner(view)
        return [int(seat == winner) for seat in range(2)]

    def picture(self, view: TicTacToeView, names: Sequence[str]) -> list[str]:
        return text.picture(view, names)

    def status(self, view: TicTacToeView, names: Sequence[str]) -> str:
        return text.status(view, names)

    def tell(self, event: TicTacToeEvent, names: Sequence[str]) -> str:
        return text.tell(event, names)

    def describe_move(self, move: str, names: Sequence[str]) -> str:
        return f"Mark square {move}"

    def _reason(self, view: TicTacToeView, move: str) -> str:
        board, seat = tuple(view["board"]), view["to_move"][0]
        if winning_line(marked(board, int(move), seat)):
            return "It wins with three in a line."
        if winning_line(marked(board, int(move), 1 - seat)):
            return "It blocks your rival's line."
        return "Nobody can complete a line yet."

    def _match(self, players: int, options: Options, dealer: Dealer) -> TicTacToeMatch:
        return TicTacToeMatch(self.name, players, options, dealer)

    def _bot(self, level: str, rng: random.Random) -> Bot[TicTacToeView]:
        return HardBot(rng) if level == "hard" else NormalBot(rng)


GAME = TicTacToe()
