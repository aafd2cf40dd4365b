"""Plump, the Swedish game of bidding exactly the tricks that one will take."""

import random
import re
from collections.abc import Mapping, Sequence
from typing import ClassVar

from netgame.games.contract import Rules
from netgame.games.options import Option, Options, Value
from netgame.games.plump import guide, text
from netgame.games.plump.bot import HardBot, NormalBot
from netgame.games.plump.cards import DECK, card_name, read_card
from netgame.games.plump.moves import refusal
from netgame.games.plump.reasons import reason
from netgame.games.plump.rules import PlumpMatch
from netgame.games.plump.view import PlumpEvent, PlumpView
from netgame.games.table import Bot, Dealer, TableGame, clock_options

__all__ = ["GAME", "refusal"]


class Plump(TableGame[PlumpView, PlumpEvent]):
    name = "plump"
    title = "Plump"
    blurb = "Bid your tricks, then take exactly that many."
    how_to_type = "Bid with bid 2, or just 2. Play a card by its rank and suit: 7C, TH or 10H, QS."
    min_players = 2
    max_players = 5
    usual_players = 4
    options = (
        Option("cards", "Largest hand", 10, 2, 10),
        Option("deals", "Order of deals", "down-up", choices=("down-up", "down")),
        Option("trump", "Trump", "turned", choices=("turned", "none")),
        Option("hook", "Bids may not add up", True),
        Option("lead", "First lead", "highest-bid", choices=("highest-bid", "first-bidder")),
        Option("must_trump", "Duty to trump", True),
        Option("scoring", "Scoring", "plump", choices=("plump", "oh-hell")),
        *clock_options(30),
    )
    demo_options: ClassVar[Mapping[str, Value]] = {"cards": 3, "deals": "down", "pace": 0.1}
    party_options: ClassVar[Mapping[str, Value]] = {"cards": 5, "deals": "down"}

    def rules(self, options: Options) -> Rules:
        return guide.rules(options)

    def minutes(self, players: int, options: Options) -> float:
        """Assumes 6 s for a bid or a card."""
        cards, ways = int(options["cards"]), 2 if options["deals"] == "down-up" else 1
        tricks, deals = ways * cards * (cards + 1) / 2, ways * cards
        return (players * (tricks + deals) * 6 + (tricks + 3 * deals) * float(options["pace"])) / 60

    def progress(self, view: PlumpView) -> str:
        return f"Deal {view['deal'] + 1} of {len(view['deal_sizes'])}"

    def read_move(self, text: str, view: PlumpView, names: Sequence[str]) -> str:
        number = re.fullmatch(r"(?:bid)?(-?[0-9]+)", text.strip().lower())
        return f"bid {number[1]}" if number and view["phase"] == "bidding" else text

    def picture(self, view: PlumpView, names: Sequence[str]) -> list[str]:
        return text.picture(view, names)

    def status(self, view: PlumpView, names: Sequence[str]) -> str:
        return text.status(view, names)

    def tell(self, event: PlumpEvent, names: Sequence[str]) -> str:
        return text.tell(event, names)

    def describe_move(self, move: str, names: Sequence[str]) -> str:
        return move.title() if move.startswith("bid") else f"Play {card_name(move)}"

    def times_out_kindly(self, view: PlumpView) -> bool:
        return view["phase"] == "bidding"

    def _reason(self, view: PlumpView, move: str) -> str:
        return reason(view, move)

    def _options_in(self, view: PlumpView) -> Mapping[str, object]:
        return view["rules"]

    def _cards(self, players: int) -> Sequence[str]:
        return DECK

    def _read_card(self, text: str) -> str:
        return read_card(text) or text

    def _match(self, players: int, options: Options, dealer: Dealer) -> PlumpMatch:
        return PlumpMatch(self.name, players, options, dealer)

    def _bot(self, level: str, rng: random.Random) -> Bot[PlumpView]:
        return HardBot(rng) if level == "hard" else NormalBot()


GAME = Plump()
