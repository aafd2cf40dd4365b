"""TicTacToe: three in a line."""

import random
from collections.abc import Mapping, Sequence
from typing import ClassVar, cast

from netgame.games.options import Options, Value
from netgame.games.table import Bot, Dealer, Event, Match, TableGame, View, clock_options
from netgame.games.tictactoe import text
from netgame.games.tictactoe.bot import HardBot, NormalBot
from netgame.games.tictactoe.rules import TicTacToeMatch
from netgame.games.tictactoe.view import TicTacToeView

__all__ = ["GAME"]


class TicTacToe(TableGame):
    name = "tictactoe"
    title = "TicTacToe"
    blurb = "Three in a line. A quick duel between matches."
    rules = (
        "X starts, and the two of you take turns to mark a free square.",
        "Three marks in a row, a column or a diagonal win. A full board is a draw.",
        "When both agree to another round, you swap sides. Leaving loses the round.",
    )
    how_to_type = "Mark a square with #1 to #9, by rows from the top left."
    min_players = 2
    max_players = 2
    usual_players = 2
    options = clock_options(60)
    demo_options: ClassVar[Mapping[str, Value]] = {"pace": 0.2}
    duel = True
    stake = 2
    repeats = 3

    def picture(self, view: View, names: Sequence[str]) -> list[str]:
        return text.picture(cast(TicTacToeView, view), names)

    def status(self, view: View, names: Sequence[str]) -> str:
        return text.status(cast(TicTacToeView, view), names)

    def tell(self, event: Event, names: Sequence[str]) -> str:
        return text.tell(event, names)

    def _match(self, players: int, options: Options, dealer: Dealer) -> Match:
        return TicTacToeMatch(self.name, players, options, dealer)

    def _bot(self, level: str, rng: random.Random) -> Bot:
        return HardBot(rng) if level == "hard" else NormalBot(rng)


GAME = TicTacToe()
