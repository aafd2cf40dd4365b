"""The 52 cards, written rank then suit."""

from collections.abc import Iterable

RANKS = "23456789TJQKA"
SUITS = "CDSH"
"""In the order of a sorted hand, black and red in turn."""
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)

SUIT_NAMES = {"C": "clubs", "D": "diamonds", "S": "spades", "H": "hearts"}
_RANK_NAMES = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_PLACE = {card: place for place, card in enumerate(DECK)}


def read_card(text: str) -> str | None:
    """Read `10h` as `TH`, or return None if the text is no card."""
    card = text.strip().upper().replace("10", "T")
    return card if card in _PLACE else None


def beats(card: str, best: str, trump: str | None) -> bool:
    """Whether the card takes over a trick that `best` is winning."""
    return _PLACE[card] > _PLACE[best] if card[1] == best[1] else card[1] == trump


def in_order(cards: Iterable[str]) -> list[str]:
    return sorted(cards, key=_PLACE.__getitem__)


def suit_of(card: str | None) -> str | None:
    return card[1] if card else None


def card_name(card: str) -> str:
    """Name a card as in a sentence: the queen of spades."""
    return f"the {_RANK_NAMES.get(card[0], card[0])} of {SUIT_NAMES[card[1]]}"
