"""Reads a cup that release 1.1.0 stored. Its points, and its places if it was decided, stay as they were."""

from msgspec import Struct, json

from netgame.protocol.codes import EventState
from netgame.protocol.text import fold
from netgame.store.cups import EDITION, MEAN, SavedCup, event_points, places_by


class _Entrant(Struct):
    name: str
    first: int
    """The index of the first event that began after they came."""


class _Cup(Struct):
    entrants: list[_Entrant] = []


def read_cup(body: str) -> SavedCup:
    """Decode a stored cup of any release."""
    cup = json.decode(body, type=SavedCup)
    if cup.edition == 1:
        _upgrade(cup, json.decode(body, type=_Cup).entrants)
    return cup


def _upgrade(cup: SavedCup, arrivals: list[_Entrant]) -> None:
    for entrant in cup.entrants:
        cup.respell(entrant.name)
    excused = [event.excused for event in cup.events]
    for event in cup.events:
        if event.state == EventState.PLAYED:
            event.granted, event.excused = dict.fromkeys(event.excused, MEAN), []
    totals = _totals(cup, arrivals)
    earned = event_points(cup)
    for entrant in cup.entrants:
        entrant.head_start = totals[entrant.name] - sum(points.get(entrant.name, 0) for points in earned)
        entrant.had_table = not entrant.keyboard
        entrant.had_arena = bool(entrant.keyboard) or not any(entrant.name in names for names in excused)
    if cup.decided:
        cup.places = _places(cup, totals, excused)
        cup.champions = sorted((name for name, place in cup.places.items() if place == 1), key=fold)
    cup.edition = EDITION


def _totals(cup: SavedCup, arrivals: list[_Entrant]) -> dict[str, int]:
    """Add up everyone's points. A late arrival started level with the last of those who had played."""
    totals: dict[str, int] = {}
    level = 0
    for index, gains in enumerate(event_points(cup)):
        totals = {arrival.name: level for arrival in arrivals if arrival.first == index} | totals
        if gains:
            totals |= {name: totals.get(name, level) + points for name, points in gains.items()}
            level = min(totals[name] for name in gains)
    return {entrant.name: totals.get(entrant.name, level) for entrant in cup.entrants}


def _places(cup: SavedCup, totals: dict[str, int], excused: list[list[str]]) -> dict[str, int]:
    """Place everyone. Points broke a tie in the final, and a finalist who could not play it kept their place."""
    places = places_by({name: (-points,) for name, points in totals.items()})
    for final, absent in zip(cup.events, excused, strict=True):
        if final.final and final.state == EventState.PLAYED:
            top = places_by({one.name: (one.place, places[one.name]) for one in final.placings if one.place})
            top |= {name: places[name] for name in absent}
            places = places_by({name: (0, top[name]) if name in top else (1, place) for name, place in places.items()})
    return places
