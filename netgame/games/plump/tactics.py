"""Rules of thumb for bidding and play. The normal bot follows them; the hard bot looks ahead with them."""

import numpy as np

from netgame.games.plump.bits import (
    EVERY_CARD,
    SUIT_AT,
    Flags,
    Floats,
    Ints,
    either,
    highest,
    lowest,
    pack,
    whole_suit,
)
from netgame.games.plump.cards import DECK, suit_of
from netgame.games.plump.view import PlumpView

_PLACES = np.arange(52, dtype=np.int64)
_KINGS_AND_ACES = pack(card for card in DECK if card[0] in "KA")

_PLENTY = 1.5
"""A hand worth this many tricks more than it needs stops trying to take them."""
_ENOUGH = 0.2
"""With this many to spare, it gets rid of its high cards first."""


class Tactics:
    """The rules of thumb for one deal. Every array holds an entry for each of many imagined tables."""

    def __init__(self, view: PlumpView) -> None:
        self.size = view["deal_sizes"][view["deal"]]
        self._trumps = whole_suit(suit_of(view["trump_card"]))
        self._owed_trumps = self._trumps if view["rules"]["must_trump"] else 0
        is_trump = np.equal(SUIT_AT, self._trumps)
        higher = SUIT_AT & -(2 << _PLACES)
        self.beaten_by: Ints = higher | self._trumps * ~is_trump
        """By place: the cards that would take over a trick which this card is winning."""
        self.worth = _worth(is_trump, view["players"], self.size)
        """By place: the tricks that the card can be expected to take."""
        # A byte at a time is far quicker than a card at a time.
        bits = np.arange(256)[:, None] >> np.arange(8) & 1
        self._byte_worth = (np.pad(self.worth, (0, 4)).reshape(7, 1, 8) * bits).sum(axis=2)

    def strength(self, hands: Ints) -> Floats:
        """The tricks that each hand can be expected to take."""
        total = np.zeros(hands.shape)
        for byte, worth in enumerate(self._byte_worth):
            total += worth[hands >> 8 * byte & 255]
        return total

    def playable(self, hands: Ints, led: Ints | None) -> Ints:
        """Return the cards that may be played. `led` is the whole suit led, or None for the leader."""
        return hands if led is None else either(hands & led, either(hands & self._owed_trumps, hands))

    def lead(self, hands: Ints, need: Ints, strength: Floats, tricks: int) -> Ints:
        """Return the place of the card to lead: cash a high card while tricks are needed, else get out low.

        Whoever needs all the `tricks` that are left draws trumps first, so that no side winner is trumped.
        """
        take = _wants_trick(need, strength)
        honours = hands & (_KINGS_AND_ACES & ~self._trumps)
        return self._pick(either(honours * (take & (need != tricks)), hands), take)

    def follow(self, playable: Ints, best: Ints, need: Ints, strength: Floats, last: bool) -> Ints:
        """The place of the card to play to a trick that the card at `best` is winning."""
        take = _wants_trick(need, strength)
        beats = self.beaten_by[best]
        pool = either(playable & (beats ^ EVERY_CARD * ~take), playable)
        winning = pool & beats != 0
        can_spare = strength - need > _ENOUGH
        if last:
            return self._pick(pool, ~take | can_spare)
        ruffing = pool & SUIT_AT[best] == 0
        return self._pick(pool, np.where(winning, take & (can_spare | ~ruffing), ~take | can_spare))

    def _pick(self, pool: Ints, strongest: Flags) -> Ints:
        """The strongest or else the weakest card of each pool, trumps being stronger than the rest."""
        weak = lowest(either(pool & ~self._trumps, pool))
        return highest(either(either(pool & self._trumps, pool) * strongest, weak))


def _wants_trick(need: Ints, strength: Floats) -> Flags:
    # Whoever is over their bid has nothing to lose, and takes the tricks that others need.
    wants: Flags = (need < 0) | (need > 0) & (strength - need < _PLENTY)
    return wants


def _worth(is_trump: Flags, players: int, size: int) -> Floats:
    """Rate each card by its chance of beating one of each opponent's, scaled so that all hands share the tricks.

    With a single card any trump beats a side ace. In a full hand most can follow suit, and the ace gains.
    The numbers were tuned for exact bids in self-play, with two to five players.
    """
    rank, fullness, share = (_PLACES // 4 + 0.5) / 13, (size - 1) / 9, 1 / players
    side_ace, low_trump = 0.65 + 0.15 * fullness, 0.7 - 0.15 * fullness
    beats_one = np.where(is_trump, low_trump + (1 - low_trump) * rank, side_ace * rank**2)
    chance = beats_one ** (players - 1)
    # Cards count for more than their own tricks: a high one wins the lead, and a low one gives it away.
    stretched = share + 1.3 * share * (chance / chance.mean() - 1)
    worth: Floats = np.minimum(stretched, 1) + 0.3 * (is_trump & (rank == rank.max()))
    return worth
