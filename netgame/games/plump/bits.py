"""Sets of cards as bits, many sets to an array, so that numpy plays thousands of deals at once.

A card's bit is 4 × rank + suit: the lowest bit of a set is its lowest rank.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from netgame.games.plump.cards import DECK, RANKS, SUITS

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

PLACE = {card: 4 * RANKS.index(card[0]) + SUITS.index(card[1]) for card in DECK}
CARD_AT = {place: card for card, place in PLACE.items()}
EVERY_CARD = (1 << len(DECK)) - 1


def pack(cards: Iterable[str]) -> int:
    return sum(1 << PLACE[card] for card in cards)


def whole_suit(suit: str | None) -> int:
    return pack(rank + suit for rank in RANKS) if suit else 0


SUIT_AT: Ints = np.array([whole_suit(CARD_AT[place][1]) for place in range(len(DECK))], np.int64)


def highest(sets: Ints) -> Ints:
    """The place of each set's highest card: 52 bits fit a float exactly, whose exponent is that place."""
    return (sets.astype(np.float64).view(np.int64) >> 52) - 1023


def lowest(sets: Ints) -> Ints:
    """Cut each set down to its lowest card."""
    return sets & -sets


def either(first: Ints, second: Ints) -> Ints:
    """The first set, or the second where the first is empty."""
    empty: Flags = first == 0
    return first | second * empty
