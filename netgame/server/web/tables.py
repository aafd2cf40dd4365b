"""A table's view with whatever the window would ask its game for, so that the page's boards need no rules."""

from collections.abc import Callable, Sequence
from typing import Any

from netgame import games
from netgame.games.millebornes import advice, moves
from netgame.games.millebornes.cards import CARD_NAMES, HAZARDS, SAFETY_FOR
from netgame.games.millebornes.scoring import ITEM_NAMES
from netgame.games.plump import refusal
from netgame.games.table import TableGame
from netgame.protocol.updates import Table
from netgame.server.web.messages import TableSight, Told

_Advice = dict[str, Any]


def table_sight(table: Table, at: float) -> TableSight:
    view, names = table.view, table.names
    game = games.load(view["game"])
    assert isinstance(game, TableGame)
    log = [Told(event["n"], game.tell(event, names)) for event in view["events"]]
    adviser = _ADVISERS.get(game.name)
    return TableSight(table, at, log, adviser(view, names) if adviser else {"picture": game.picture(view, names)})


def _plump(view: Any, names: Sequence[str]) -> _Advice:
    bids = [f"bid {bid}" for bid in range(len(view["hand"]) + 1)]
    return {"refusals": {move: refusal(view, move) for move in (*view["hand"], *bids)}}


def _millebornes(view: Any, names: Sequence[str]) -> _Advice:
    game, hit = games.load("millebornes"), advice.standing_hit(view)
    cards = {
        card: {
            "effect": advice.effect(card),
            "obstacle": game.with_names(advice.obstacle(view, card) or "", names),
            "warning": game.warning(f"discard {card}"),
            "targets": advice.targets(view, card) if card in HAZARDS else None,
        }
        for card in view["hand"]
    }
    return {
        "cards": cards,
        "needs": [moves.needs(view, car) for car in range(len(view["cars"]))],
        "safety": SAFETY_FOR[view["pending"]["hazard"]] if view["pending"] else None,
        "hit": hit and {**hit, "outlook": advice.outlook(view, hit["card"])},
        "titles": CARD_NAMES,
        "items": ITEM_NAMES,
    }


_ADVISERS: dict[str, Callable[[Any, Sequence[str]], _Advice]] = {"plump": _plump, "millebornes": _millebornes}
"""For the games whose own page explains each card. Any other is playable from its `picture` and legal moves."""
