"""Updates as JSON, each with whatever the window would ask the game for, so that the page needs no rules."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

import msgspec

from netgame import games
from netgame.games.arena import powerups
from netgame.games.arena.game import ArenaGame
from netgame.games.millebornes import advice, moves
from netgame.games.millebornes.cards import CARD_NAMES, HAZARDS, SAFETY_FOR
from netgame.games.millebornes.scoring import ITEM_NAMES
from netgame.games.plump import refusal
from netgame.games.table import TableGame
from netgame.protocol.updates import Room, Table, Update

_Words = dict[str, Any]
_latest = (b"", b"")
"""An update's frame and its JSON: it is made once, however many phones get it."""


def catalogue(pictures: Collection[str]) -> bytes:
    return msgspec.json.encode(
        [
            {
                "name": game.name,
                "title": game.title,
                "blurb": game.blurb,
                "fewest": game.min_players,
                "most": game.max_players,
                "arena": isinstance(game, ArenaGame),
                "compass": isinstance(game, ArenaGame) and game.compass,
                "tile": game.name in pictures,
                "pictures": [name for name in pictures if name.startswith(f"{game.name}.")],
            }
            for game in map(games.load, games.NAMES)
        ]
    )


def encode(update: Update, frame: bytes) -> bytes:
    global _latest
    if frame != _latest[0]:
        words = _room(update) if isinstance(update, Room) else _table(update) if isinstance(update, Table) else {}
        _latest = frame, msgspec.json.encode(msgspec.to_builtins(update) | words)
    return _latest[1]


def _room(room: Room) -> _Words:
    game, seated = games.load(room.game), len(room.seats)
    settings: list[_Words] = []
    for option in game.options:
        value = room.options.get(option.key, option.default)
        steps = {"down": option.stepped(value, -1), "up": option.stepped(value, 1)}
        settings.append({"key": option.key, "label": option.label, "shown": option.show(value), **steps})
        if option.members:
            powers = powerups.chosen(str(value))
            settings[-1]["members"] = {name: powerups.NAMES[name] in powers for name in option.members}
    return {
        "settings": settings,
        "missing": game.enough_players(seated, room.options) - seated,
        "rules": game.rules(game.configure() | room.options)._asdict(),
    }


def _table(table: Table) -> _Words:
    view, names = table.view, table.names
    game = games.load(view["game"])
    assert isinstance(game, TableGame)
    words = {
        "status": game.status(view, names),
        "log": [{"n": event["n"], "text": game.tell(event, names)} for event in view["events"]],
    }
    if game.name in _ADVISERS:
        return words | {"advice": _ADVISERS[game.name](view, names)}
    return words | {"picture": game.picture(view, names)}


def _plump(view: Any, names: Sequence[str]) -> _Words:
    bids = [f"bid {bid}" for bid in range(len(view["hand"]) + 1)]
    return {"refusals": {move: refusal(view, move) for move in (*view["hand"], *bids)}}


def _millebornes(view: Any, names: Sequence[str]) -> _Words:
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


_ADVISERS: dict[str, Callable[[Any, Sequence[str]], _Words]] = {"plump": _plump, "millebornes": _millebornes}
"""For the games whose own page explains each card. Any other is playable from its `picture` and legal moves."""
