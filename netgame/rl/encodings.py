"""A table's view as numbers from 0 to 1, and its moves in a fixed order.

Seats and cars are counted from the viewer's own, so that one policy can play at any seat.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from netgame.games.millebornes import cards as road
from netgame.games.millebornes.view import MilleBornesView
from netgame.games.plump.cards import DECK
from netgame.games.plump.view import PlumpView
from netgame.games.tictactoe.rules import MARKS, MOVES
from netgame.games.tictactoe.view import TicTacToeView

_TRICKS = range(11)
_PLUMP_POINTS = 310
"""Every trick of every deal, bid and taken."""


class Encoding(NamedTuple):
    moves: Callable[[Any], list[str]]
    features: Callable[[Any], list[float] | NDArray[np.float32]]


@cache
def _places(kinds: Sequence[object]) -> dict[object, int]:
    return {kind: place for place, kind in enumerate(kinds)}


def _marks(kinds: Sequence[object], present: Iterable[object]) -> list[float]:
    """Mark each of the kinds with 1 if it is present, and else 0."""
    marks, places = [0.0] * len(kinds), _places(kinds)
    for kind in present:
        if kind in places:
            marks[places[kind]] = 1.0
    return marks


def _from(own: int | None, count: int) -> list[int]:
    return [((own or 0) + step) % count for step in range(count)]


def _plump_features(view: PlumpView) -> list[float]:
    earlier = [play for trick in view["tricks"] for play in trick["plays"]]
    led = [play["card"] for play in view["trick"][:1]]
    features = _marks(DECK, view["hand"]) + _marks(DECK, [view["trump_card"]]) + _marks(DECK, led)
    features += [float(view["phase"] == "bidding"), view["deal"] / len(view["deal_sizes"])]
    features += _marks(_TRICKS, [view["deal_sizes"][view["deal"]]])
    for seat in _from(view["seat"], view["players"]):
        for plays in (view["trick"], earlier):
            features += _marks(DECK, [play["card"] for play in plays if play["seat"] == seat])
        features += _marks(_TRICKS, [view["bids"][seat]]) + _marks(_TRICKS, [view["taken"][seat]])
        features += [float(seat == view["dealer"]), view["scores"][seat] / _PLUMP_POINTS]
    return features


def _millebornes_moves(view: MilleBornesView) -> list[str]:
    rivals = _from(view["car"], len(view["cars"]))[1:]
    return [
        *(card for card in road.CARDS if card not in road.HAZARDS),
        *(f"discard {card}" for card in road.CARDS),
        *("coup", "pass", "extend", "finish"),
        *(f"{hazard} {car}" for car in rivals for hazard in road.HAZARDS),
    ]


def _millebornes_features(view: MilleBornesView) -> list[float]:
    deck, pending = road.deck(view["players"]), view["pending"]
    features = [view["hand"].count(card) / (road.HAND_SIZE + 1) for card in road.CARDS]
    features += [view["seen"].get(card, 0) / deck[card] for card in road.CARDS]
    features += _marks(("turn", "coup", "extension"), [view["phase"]])
    features += _marks(road.HAZARDS, [pending and pending["hazard"]])
    features += [view["draw_pile"] / deck.total(), view["trip"] / road.LONG_TRIP]
    for number in _from(view["car"], len(view["cars"])):
        car = view["cars"][number]
        features += [car["km"] / road.LONG_TRIP, car["distance"].count("200") / road.MOST_200S]
        features += [float(car["moving"]), float(car["limited"])]
        features += _marks(road.HAZARDS, [car["hazard"]]) + _marks(road.SAFETIES, car["safeties"])
        features.append(min(view["scores"][number] / max(view["target"], 1), 1.0))
    return features


@cache
def _board_features(board: tuple[str, ...], seat: int) -> NDArray[np.float32]:
    return np.array([mark == MARKS[side] for side in _from(seat, 2) for mark in board], np.float32)


def _tictactoe_features(view: TicTacToeView) -> NDArray[np.float32]:
    return _board_features(tuple(view["board"]), view["seat"] or 0)


ENCODINGS = {
    "plump": Encoding(lambda view: [*DECK, *(f"bid {bid}" for bid in _TRICKS)], _plump_features),
    "millebornes": Encoding(_millebornes_moves, _millebornes_features),
    "tictactoe": Encoding(lambda view: list(MOVES), _tictactoe_features),
}
