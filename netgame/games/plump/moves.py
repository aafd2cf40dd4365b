"""Which bids and cards are allowed, and why not. The match and the window ask the same code."""

import re

from netgame.games.plump.cards import SUIT_NAMES, card_name, read_card, suit_of
from netgame.games.plump.view import PlumpView, Position
from netgame.games.table import counted

_BID = re.compile(r"bid (-?[0-9]{1,9})")


def read_bid(move: str) -> int | None:
    found = _BID.fullmatch(move)
    return int(found[1]) if found else None


def legal_moves(position: Position) -> list[str]:
    hand = position["hand"]
    if position["phase"] == "bidding":
        return [f"bid {bid}" for bid in range(len(hand) + 1) if bid != position["forbidden_bid"]]
    owed = _suit_owed(position)
    return [card for card in hand if owed in (None, card[1])]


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
    owed = _suit_owed(position)
    if owed is None or owed == card[1]:
        return None
    led = position["trick"][0]["card"][1]
    if owed == led:
        return f"You must follow suit: {SUIT_NAMES[led]} were led."
    return f"You have no {SUIT_NAMES[led]}, so you must play a trump ({SUIT_NAMES[owed]})."


def _suit_owed(position: Position) -> str | None:
    """The suit that the seat has to play, or None if any card will do."""
    if not position["trick"]:
        return None
    held = {card[1] for card in position["hand"]}
    led, trump = position["trick"][0]["card"][1], suit_of(position["trump_card"])
    if led in held:
        return led
    return trump if position["rules"]["must_trump"] and trump in held else None
