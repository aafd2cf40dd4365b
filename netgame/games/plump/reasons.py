"""Why a hint suggests its move. Each reason states only what the view shows."""

import numpy as np

from netgame.games.plump.bits import pack
from netgame.games.plump.cards import RANKS, SUIT_NAMES, suit_of
from netgame.games.plump.moves import read_bid
from netgame.games.plump.rules import winning_play
from netgame.games.plump.tactics import Tactics
from netgame.games.plump.view import Play, PlumpView
from netgame.games.table import counted


def reason(view: PlumpView, move: str) -> str:
    if (bid := read_bid(move)) is not None:
        return _for_bid(view, bid)
    if len(view["legal"]) == 1:
        return "It is the only card that you may play."
    return f"{_for_following(view, move) if view['trick'] else _for_leading(view, move)}, and {_need(view)}."


def _for_bid(view: PlumpView, bid: int) -> str:
    if len(view["legal"]) == 1:
        return "It is the only bid that you may make."
    size = len(view["hand"])
    worth = min(max(round(float(Tactics(view).strength(np.array([pack(view["hand"])], np.int64))[0])), 0), size)
    guess = f"Your cards are worth about {counted(worth, 'trick')}"
    if worth == view["forbidden_bid"]:
        return f"{guess}, but you may not bid that."
    return f"{guess}." if worth == bid else f"{guess}, and {bid} is close to that."


def _need(view: PlumpView) -> str:
    seat = view["to_move"][0]
    need = (view["bids"][seat] or 0) - view["taken"][seat]
    if need > 0:
        return f"you still need {counted(need, 'trick')}"
    return "you want no more tricks" if need == 0 else "your bid is lost already"


def _wins(view: PlumpView, card: str) -> bool:
    play = Play(seat=view["to_move"][0], card=card)
    return winning_play([*view["trick"], play], suit_of(view["trump_card"])) == play


def _for_following(view: PlumpView, card: str) -> str:
    if _wins(view, card):
        if all(_wins(view, other) for other in view["legal"]):
            return "Any card that you may play beats those on the table"
        return "It takes the trick" if len(view["trick"]) == view["players"] - 1 else "It beats the cards on the table"
    if any(_wins(view, other) for other in view["legal"]):
        return "It leaves this trick to the others"
    return "No card that you may play takes this trick"


def _for_leading(view: PlumpView, card: str) -> str:
    suit = "trumps" if card[1] == suit_of(view["trump_card"]) else SUIT_NAMES[card[1]]
    seat = view["to_move"][0]
    if suit == "trumps" and (view["bids"][seat] or 0) - view["taken"][seat] == len(view["hand"]):
        return "Trumps go first when no trick may be lost"
    ranks = sorted(RANKS.index(other[0]) for other in view["hand"] if other[1] == card[1])
    rank = RANKS.index(card[0])
    if len(ranks) == 1:
        return f"It is your last card in {suit}"
    which = "your highest" if rank == ranks[-1] else "your lowest" if rank == ranks[0] else "a middling"
    return f"It is {which} card in {suit}"
