"""Guess: find the number, while waiting for someone to play with."""

import random
import re
from collections.abc import Mapping, Sequence
from typing import ClassVar

from netgame.games.contract import Rules, Step
from netgame.games.guess import text as words
from netgame.games.guess.bot import HardBot, NormalBot
from netgame.games.guess.rules import NUMBERS, GuessMatch
from netgame.games.guess.view import GuessEvent, GuessView
from netgame.games.options import Option, Options, Value
from netgame.games.table import HINTS, PACE, Bot, Dealer, TableGame, clock_rules

__all__ = ["GAME"]


class Guess(TableGame[GuessView, GuessEvent]):
    name = "guess"
    title = "Guess"
    blurb = "Find the number in few tries."
    how_to_type = "Type a number, such as 42 or #42."
    min_players = 1
    max_players = 1
    usual_players = 1
    ranked = False
    lowest_wins = True
    # With these, `turn_seconds=0` and `pace=0` suit every table game.
    options = (Option("turn_seconds", "Seconds per turn", 0, choices=(0,), zero="no clock"), PACE, HINTS)
    demo_options: ClassVar[Mapping[str, Value]] = {"pace": 0.3}

    def rules(self, options: Options) -> Rules:
        steps = [
            Step("guess", "Guess", "A number from 0 to 100 has been drawn. Name one."),
            Step(
                "narrow", "Close in", "You are told whether it is higher or lower. Find it in as few tries as you can."
            ),
        ]
        free = "It does not count in the party's standings. Others can still invite you; accepting ends the guessing."
        return Rules(steps, [free, *clock_rules(options, "")])

    def minutes(self, players: int, options: Options) -> float:
        return 0.6

    def read_move(self, text: str, view: GuessView, names: Sequence[str]) -> str:
        return re.sub(r"^0+(?=[0-9])", "", text.strip())

    def picture(self, view: GuessView, names: Sequence[str]) -> list[str]:
        return words.picture(view)

    def status(self, view: GuessView, names: Sequence[str]) -> str:
        return words.status(view, names)

    def tell(self, event: GuessEvent, names: Sequence[str]) -> str:
        return words.tell(event, names)

    def describe_move(self, move: str, names: Sequence[str]) -> str:
        return f"Try {move}"

    def _reason(self, view: GuessView, move: str) -> str:
        low, high = view["low"], view["high"]
        return "It is the only number left." if low == high else f"The number is from {low} to {high}."

    def _cards(self, players: int) -> Sequence[str]:
        """The secret is the top card, so that a stored deck rebuilds the match."""
        return NUMBERS

    def _match(self, players: int, options: Options, dealer: Dealer) -> GuessMatch:
        return GuessMatch(self.name, players, options, dealer)

    def _bot(self, level: str, rng: random.Random) -> Bot[GuessView]:
        return HardBot() if level == "hard" else NormalBot(rng)


GAME = Guess()
