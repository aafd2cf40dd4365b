"""The normal and the hard bot. Each works from one view and remembers nothing."""

import random

import numpy as np

from netgame.games.plump.bits import CARD_AT, PLACE, pack
from netgame.games.plump.cards import suit_of
from netgame.games.plump.counting import Count
from netgame.games.plump.guesses import guess
from netgame.games.plump.moves import read_bid
from netgame.games.plump.playout import Playout
from netgame.games.plump.rules import points, winning_play
from netgame.games.plump.tactics import Tactics
from netgame.games.plump.view import PlumpView

_GUESSES = 400
_BIDS_TRIED = 5
_RIVALRY = 0.5
"""What a point for the average opponent costs, in own points."""


class NormalBot:
    """Bids what its cards are worth, and plays by rules of thumb among the cards that counting leaves."""

    def choose(self, view: PlumpView) -> str:
        tactics = Tactics(view)
        if view["phase"] == "bidding":
            return _likely_bids(view, tactics)[0]
        seat = view["to_move"][0]
        return by_rule_of_thumb(view, tactics, *Count(view).choices((view["bids"][seat] or 0) - view["taken"][seat]))


def by_rule_of_thumb(view: PlumpView, tactics: Tactics, cards: list[str], wanted: int) -> str:
    trick, need, playable = view["trick"], np.array([wanted], np.int64), np.array([pack(cards)], np.int64)
    strength = tactics.strength(np.array([pack(view["hand"])], np.int64))
    if not trick:
        return CARD_AT[tactics.lead(playable, need, strength, len(view["hand"]))[0]]
    best = np.array([PLACE[winning_play(trick, suit_of(view["trump_card"]))["card"]]], np.int64)
    return CARD_AT[tactics.follow(playable, best, need, strength, len(trick) == view["players"] - 1)[0]]


class HardBot:
    """Plays the deal out after each move, over many guesses at the hidden hands, and takes the best."""

    def __init__(self, rng: random.Random) -> None:
        self._random = np.random.default_rng(rng.getrandbits(64))

    def choose(self, view: PlumpView) -> str:
        tactics = Tactics(view)
        moves = _likely_bids(view, tactics)[:_BIDS_TRIED] if view["phase"] == "bidding" else view["legal"]
        if len(moves) == 1:
            return moves[0]
        guesses = guess(view, tactics, _GUESSES, self._random)
        bids, taken = Playout(view, tactics, guesses, moves, self._random).run()
        counts = range(tactics.size + 1)
        table = np.array([[points(bid, took, view["rules"]["scoring"]) for took in counts] for bid in counts])
        earned = table[bids, taken].reshape(view["players"], len(moves), -1).sum(axis=2)
        own = earned[view["to_move"][0]]
        rivals = (earned.sum(axis=0) - own) / (view["players"] - 1)
        return moves[int((own - _RIVALRY * rivals).argmax())]


def _likely_bids(view: PlumpView, tactics: Tactics) -> list[str]:
    """The legal bids, nearest to the hand's strength first. Zero is hopeless with the ace of trumps."""
    trump = suit_of(view["trump_card"])
    hopeless = "bid 0" if trump and f"A{trump}" in view["hand"] else None
    bids = [move for move in view["legal"] if move != hopeless] or view["legal"]
    strength = float(tactics.strength(np.array([pack(view["hand"])], np.int64))[0])
    return sorted(bids, key=lambda move: abs((read_bid(move) or 0) - strength))
