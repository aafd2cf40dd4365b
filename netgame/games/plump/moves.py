"""Which bids and cards are allowed, and why not. The match and the window ask the same code."""

import re
from functools import cache

from netgame.games.plump.cards import SUIT_NAMES, card_name, read_card, suit_of
from netgame.games.plump.view import HouseRules, PlumpView, Position
from netgame.games.table import counted

_BID = re.compile(r"bid (-?[0-9]{1,9})")


def read_bid(move: str) -> int | None:
    found = _BID.fullmatch(move)
    return int(found[1]) if found else None


@cache
def legal_bids(size: int, forbidden: int | None) -> list[str]:
    """List the bids that may be made. The caller must not change the list."""
    return [f"bid {bid}" for bid in range(size + 1) if bid != forbidden]


def legal_cards(hand: list[str], led: str, owed_trump: str | None) -> list[str]:
    """Follow suit, or else play a trump where that is a duty, or else any card."""
    return [card for card in hand if card[1] == led] or [card for card in hand if card[1] == owed_trump] or hand


def trump_owed(rules: HouseRules, trump_card: str | None) -> str | None:
    return suit_of(trump_card) if rules["must_trump"] else None


def objection(position: Position, move: str) -> str | None:
    """Why the seat to move may not make this move (lower case, single spaces), or None if it may."""
    if position["phase"] == "bidding":
        return _against_bid(position, move)
    return _against_card(position, move)


def refusal(view: PlumpView, move: str) -> str | None:
    """The reason that `play` would give for refusing this move from the view's seat, or None."""
    if not view["to_move"]:
        return "The match is over."
    if view["seat"] not in view["to_move"]:
        return "It is not your turn."
    return objection(view, " ".join(move.lower().split()))


def _against_bid(position: Position, move: str) -> str | None:
    bid, size = read_bid(move), len(position["hand"])
    if bid is None:
        if read_card(move):
            return f"No card is played until all have bid. Bid from 0 to {size}."
        return f"That is not a bid. Write bid and a number from 0 to {size}."
    if bid < 0:
        return "The lowest bid is 0."
    if bid > size:
        return f"You hold {counted(size, 'card')}, so you cannot bid more than {size}."
    if bid == position["forbidden_bid"]:
        return f"The last bidder may not bid {bid}: the bids would add up to the {counted(size, 'trick')}."
    return None


def _against_card(position: Position, move: str) -> str | None:
    card = read_card(move)
    if card is None:
        if move.startswith("bid"):
            return "The bidding is over. Play a card."
        return "That is not a card. Write rank then suit: 2 to 9, T, J, Q, K or A, then C, D, H or S."
    if card not in position["hand"]:
        return f"You do not hold {card_name(card)}."
    if not position["trick"]:
        return None
    led = position["trick"][0]["card"][1]
    legal = legal_cards(position["hand"], led, trump_owed(position["rules"], position["trump_card"]))
    if card in legal:
        return None
    owed = legal[0][1]
    if owed == led:
        return f"You must follow suit: {SUIT_NAMES[led]} were led."
    return f"You have no {SUIT_NAMES[led]}, so you must play a trump ({SUIT_NAMES[owed]})."
