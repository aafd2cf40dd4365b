"""Guesses at the hidden hands that agree with everything that a seat has seen."""

import random
from typing import NamedTuple

import numpy as np

from netgame.games.plump.bits import PLACE, Flags, Floats, Ints, pack
from netgame.games.plump.cards import DECK, SUITS, in_order, suit_of
from netgame.games.plump.tactics import Tactics
from netgame.games.plump.view import Play, PlumpView

# Each row is one of the 16 sets of suits.
_SUIT_SETS = np.arange(16)[:, None] >> np.arange(4) & 1
_BID_SPREAD = 0.8
"""How far, in tricks, a careful player's bid strays from the strength of their hand."""
_MISS_SPREAD = 1.1
"""How far the tricks that a careful player takes stray from their bid."""


class Guesses(NamedTuple):
    """Guesses at the hidden hands. Both parts are indexed by seat, then by guess."""

    hands: Ints
    careless: Flags
    """Whether the seat is taken to bid and play at random."""


def guess(view: PlumpView, tactics: Tactics, count: int, rng: np.random.Generator) -> Guesses:
    """Deal the unseen cards, then favour the deals that explain the bids."""
    hands = deal_unseen(view, count, rng)
    careless = np.zeros(hands.shape, np.bool_)
    weights = np.ones(count)
    plays = [play for trick in _tricks(view) for play in trick]
    for seat, bid in enumerate(view["bids"]):
        if seat == view["seat"]:
            continue
        doubt = _doubt(view, seat)
        by_chance, by_care = doubt / (tactics.size + 1), np.full(count, (1 - doubt) / (tactics.size + 1))
        if bid is not None:
            dealt = hands[seat] | pack(play["card"] for play in plays if play["seat"] == seat)
            by_care = (1 - doubt) * _bell(bid - tactics.strength(dealt), _BID_SPREAD)
        weights *= by_chance + by_care
        careless[seat] = rng.random(count) * (by_chance + by_care) < by_chance
    # Evenly spaced draws keep more distinct deals than independent ones would.
    running = weights.cumsum()
    kept = running.searchsorted((np.arange(count) + 0.5) / count * running[-1])
    return Guesses(hands[:, kept], careless[:, kept])


def voids(view: PlumpView) -> list[set[str]]:
    """List for each seat the suits that it has shown to be out of."""
    trump = suit_of(view["trump_card"])
    lacks: list[set[str]] = [set() for _ in range(view["players"])]
    for trick in _tricks(view):
        for play in trick[1:]:
            led, suit = trick[0]["card"][1], play["card"][1]
            if suit != led:
                lacks[play["seat"]].add(led)
                if trump and suit != trump and view["rules"]["must_trump"]:
                    lacks[play["seat"]].add(trump)
    return lacks


def unseen(view: PlumpView) -> list[str]:
    seen = {view["trump_card"], *view["hand"], *(play["card"] for trick in _tricks(view) for play in trick)}
    return [card for card in DECK if card not in seen]


def draw_hands(view: PlumpView, rng: random.Random) -> list[list[str]]:
    """One guess at all hands, without regard to the bids.

    Each seat draws from the suits that it may hold, the choosiest first. Where that leaves a later seat short, the
    slower `deal_unseen` does the job.
    """
    out, lacks, hands = unseen(view), voids(view), [view["hand"]] * view["players"]
    for seat in sorted(range(view["players"]), key=lambda seat: -len(lacks[seat])):
        if seat != view["seat"]:
            allowed = [card for card in out if card[1] not in lacks[seat]]
            if len(allowed) < view["hand_sizes"][seat]:
                sets = deal_unseen(view, 1, np.random.default_rng(rng.getrandbits(64)))[:, 0].tolist()
                return [[card for card in DECK if cards >> PLACE[card] & 1] for cards in sets]
            hands[seat] = in_order(rng.sample(allowed, view["hand_sizes"][seat]))
            for card in hands[seat]:
                out.remove(card)
    return hands


def deal_unseen(view: PlumpView, count: int, rng: np.random.Generator) -> Ints:
    """Hands by seat, then by guess. Nobody gets a suit that they have shown to be out of.

    No deal runs into a dead end, because each keeps its slack for every set of suits: the room in
    the hands that may hold one of them, less their cards still to deal. None may fall below zero.
    """
    out = unseen(view)
    by_suit = [[card for card in out if card[1] == suit] for suit in SUITS]
    sizes = [0 if seat == view["seat"] else size for seat, size in enumerate(view["hand_sizes"])]
    # The undealt cards are one more holder, after the seats.
    sizes.append(sum(map(len, by_suit)) - sum(sizes))
    lacking = [*voids(view), set()]
    may_hold = np.array([[suit not in lacks for lacks in lacking] for suit in SUITS])
    reaches = _SUIT_SETS @ may_hold > 0
    room = np.repeat(np.array(sizes, np.float32)[:, None], count, axis=1)
    slack = (reaches @ room - (_SUIT_SETS @ [len(cards) for cards in by_suit])[:, None]).astype(np.float32)
    holders = np.arange(len(sizes))[:, None]
    hands = np.zeros(room.shape, np.int64)
    for suit in np.argsort(may_hold.sum(axis=1), kind="stable"):
        cost = (reaches & (_SUIT_SETS[:, [suit]] == 0)).astype(np.float32)
        cards = np.array([1 << PLACE[card] for card in by_suit[suit]], np.int64)
        for card in rng.permuted(np.tile(cards, (count, 1)), axis=1).T:
            allowed = may_hold[suit][:, None] & (cost.T @ (slack == 0) == 0)
            running = (room * allowed).cumsum(axis=0)
            gets = holders == (running <= rng.random(count) * running[-1]).sum(axis=0)
            hands |= card * gets
            room -= gets
            slack -= cost @ gets
    if view["seat"] is not None:
        hands[view["seat"]] = pack(view["hand"])
    return hands[:-1]


def _tricks(view: PlumpView) -> list[list[Play]]:
    return [*(trick["plays"] for trick in view["tricks"]), view["trick"]]


def _doubt(view: PlumpView, seat: int) -> float:
    """The chance, judged by the score sheet, that the seat bids at random."""
    odds = 0.5
    for row in view["sheet"]:
        if row["size"] > 3:
            miss = np.array(row["bids"][seat] - row["taken"][seat], np.float64)
            odds /= (row["size"] + 1) * float(_bell(miss, _MISS_SPREAD))
    # Never certain: a bot may take over a seat, and a person may gamble.
    return min(max(odds / (1 + odds), 0.03), 0.95)


def _bell(error: Floats, spread: float) -> Floats:
    density: Floats = np.exp(-0.5 * (error / spread) ** 2) / (spread * np.sqrt(2 * np.pi))
    return density
