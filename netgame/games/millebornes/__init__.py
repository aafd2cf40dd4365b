"""Mille Bornes, the French road race with cards."""

import random
from collections.abc import Mapping, Sequence
from typing import ClassVar

from netgame.games.contract import Rules
from netgame.games.millebornes import guide
from netgame.games.millebornes import text as words
from netgame.games.millebornes.bot import HardBot, NormalBot
from netgame.games.millebornes.cards import CARD_NAMES, HAZARDS, LONG_TRIP, SAFETIES, SHORT_TRIP, deck
from netgame.games.millebornes.reasons import reason
from netgame.games.millebornes.rules import MilleBornesMatch
from netgame.games.millebornes.scoring import earned
from netgame.games.millebornes.view import MilleBornesEvent, MilleBornesView
from netgame.games.options import Option, Options, Value
from netgame.games.table import Bot, Dealer, TableGame, clock_options

__all__ = ["GAME"]


class MilleBornes(TableGame[MilleBornesView, MilleBornesEvent]):
    name = "millebornes"
    title = "Mille Bornes"
    blurb = "Race 1000 km, and stall your rivals."
    how_to_type = (
        "Type a card (go, 100), a hazard and whom it hits (flat NAME), or discard CARD. "
        "When you are hit, type coup or pass; at 700 km, finish or extend."
    )
    min_players = 2
    max_players = 6
    usual_players = 3
    seats_by_lot = True
    options = (
        Option("teams", "Teams of two (4 or 6 players)", False),
        Option("trip", "Trip, km", LONG_TRIP, choices=(LONG_TRIP, SHORT_TRIP)),
        Option("target", "Points to win", 5000, 0, 100_000, step=500, zero="one deal"),
        *clock_options(60),
    )
    demo_options: ClassVar[Mapping[str, Value]] = {"target": 0, "trip": SHORT_TRIP, "pace": 0.1}
    party_options: ClassVar[Mapping[str, Value]] = {"target": 0, "trip": SHORT_TRIP}

    @property
    def party_players(self) -> int:
        return 4

    def rules(self, options: Options) -> Rules:
        return guide.rules(options)

    def minutes(self, players: int, options: Options) -> float:
        """Assumes 6 s for a turn, 45 turns and one for each 20 km in a deal, and 800 points a deal for the leader."""
        return max(int(options["target"]) / 800, 1) * (45 + int(options["trip"]) / 20) * 6 / 60

    def standing(self, view: MilleBornesView) -> list[int]:
        """The deal that is on counts with what lies on the table: distance, safeties and coups."""
        laid = {
            seat: sum(earned(car["km"], len(car["safeties"]), len(car["coups"])).values())
            for car in view["cars"]
            for seat in car["seats"]
        }
        return [score + laid[seat] for seat, score in enumerate(view["scores"])]

    def progress(self, view: MilleBornesView) -> str:
        return (
            f"Deal {view['deal']}, {max(view['scores'])} of {view['target']} points" if view["target"] else "One deal"
        )

    def check_players(self, players: int, options: Options) -> None:
        super().check_players(players, options)
        if options.get("teams") and players not in (4, 6):
            raise ValueError(f"{self.title} in teams takes 4 or 6 players, not {players}.")

    def read_move(self, text: str, view: MilleBornesView, names: Sequence[str]) -> str:
        return words.read_move(text, view, names)

    def describe_move(self, move: str, names: Sequence[str]) -> str:
        first, _, rest = move.partition(" ")
        if first in HAZARDS:
            return f"Hit {names[int(rest)]} with {CARD_NAMES[first]}"
        if first == "discard":
            return f"Discard {CARD_NAMES[rest]}"
        return f"Play {CARD_NAMES[move]}" if move in CARD_NAMES else "Call coup" if move == "coup" else move.title()

    def warning(self, move: str) -> str:
        first, _, card = move.partition(" ")
        if first == "discard" and card in SAFETIES:
            return f"{CARD_NAMES[card]} scores 100 and another turn if you play it. Discard again to lose it."
        return ""

    def with_names(self, reason: str, names: Sequence[str]) -> str:
        return words.with_names(reason, names)

    def picture(self, view: MilleBornesView, names: Sequence[str]) -> list[str]:
        return words.picture(view, names)

    def status(self, view: MilleBornesView, names: Sequence[str]) -> str:
        return words.status(view, names)

    def tell(self, event: MilleBornesEvent, names: Sequence[str]) -> str:
        return words.tell(event, names)

    def _reason(self, view: MilleBornesView, move: str) -> str:
        return reason(view, move)

    def _options_in(self, view: MilleBornesView) -> Options:
        trip = view["trip"] if view["extended_by"] is None else SHORT_TRIP
        return {"teams": len(view["cars"]) < view["players"], "trip": trip, "target": view["target"]}

    def _cards(self, players: int) -> Sequence[str]:
        return list(deck(players).elements())

    def _match(self, players: int, options: Options, dealer: Dealer) -> MilleBornesMatch:
        return MilleBornesMatch(self.name, players, options, dealer)

    def _bot(self, level: str, rng: random.Random) -> Bot[MilleBornesView]:
        return HardBot() if level == "hard" else NormalBot(rng)


GAME = MilleBornes()
