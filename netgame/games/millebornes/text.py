"""Mille Bornes in words: the telnet picture, the status line, the log, and names for seats."""

import re
import textwrap
import unicodedata
from collections.abc import Sequence

from netgame.games.millebornes.cards import CARD_NAMES, HAZARDS, LONG_TRIP, REMEDY_FOR, SAFETY_FOR
from netgame.games.millebornes.moves import needs, opponents
from netgame.games.millebornes.scoring import ITEM_NAMES
from netgame.games.millebornes.view import CarView, MilleBornesEvent, MilleBornesView, Sheet
from netgame.games.table import join_names

WIDTH = 80
_NAME, _ROAD, _STATE = 20, 14, 22


def read_move(text: str, view: MilleBornesView, names: Sequence[str]) -> str:
    """Read `flat Ann` as `flat 1`. A name goes before a seat's number, and a lone opponent need not be named."""
    words = text.split()
    if not 1 <= len(words) <= 2 or (hazard := words[0].lower()) not in HAZARDS:
        return text
    if len(words) == 1:
        others = opponents(view)
        return f"{hazard} {others[0]['seats'][0]}" if len(others) == 1 else text
    cars = {seat: car["seats"][0] for car in view["cars"] for seat in car["seats"]}
    known = {str(seat): car for seat, car in cars.items()}
    known |= {_fold(names[seat]): car for seat, car in cars.items()}
    target = known.get(_fold(words[1]))
    return text if target is None else f"{hazard} {target}"


def _fold(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def with_names(reason: str, names: Sequence[str]) -> str:
    by_seat = {f"seat {seat}": name for seat, name in enumerate(names)}
    return re.sub(r"\bseat \d+", lambda found: by_seat.get(found[0], found[0]), reason)


def _team(seats: Sequence[int], names: Sequence[str]) -> str:
    return join_names([names[seat] for seat in seats])


def _won(winners: Sequence[int], names: Sequence[str]) -> str:
    return f"{_team(winners, names)} {'wins' if len(winners) == 1 else 'win'} the match"


def status(view: MilleBornesView, names: Sequence[str]) -> str:
    if view["phase"] == "over":
        return f"{_won(view['winners'], names)} with {max(view['scores'])} points."
    mine, waiting = view["seat"] in view["to_move"], _team(view["to_move"], names)
    if pending := view["pending"]:
        hit = f"{CARD_NAMES[pending['hazard']]} from {names[pending['attacker']]}"
        if "coup" in view["legal"]:
            return f"{hit}: call coup now, with your {CARD_NAMES[SAFETY_FOR[pending['hazard']]]}!"
        return f"{hit}: you have no safety against it, so pass." if mine else f"{hit}: {waiting} may answer."
    if view["phase"] == "extension":
        if mine:
            return f"You have reached {view['trip']} km: finish, or extend the trip to {LONG_TRIP}."
        return f"{waiting} has reached {view['trip']} km, and may finish or extend."
    return "Your turn: play or discard a card." if mine else f"{waiting} is to play."


def tell(event: MilleBornesEvent, names: Sequence[str]) -> str:
    if event["kind"] == "over":
        return f"{_won(event['winners'], names)}."
    if event["kind"] == "score":
        end = "Nobody can drive any further" if event["seat"] is None else f"{names[event['seat']]} completes the trip"
        points = ", ".join(f"{names[seat]} +{gain}" for seat, gain in enumerate(event["points"]))
        return f"{end}: {points}."
    who = names[event["seat"]]
    if event["kind"] == "deal":
        return f"Deal {event['deal']}: {who} starts."
    if event["kind"] == "extend":
        return f"{who} extends the trip to {LONG_TRIP} km."
    card = CARD_NAMES[event["card"]]
    if event["kind"] == "distance":
        return f"{who} drives {card}, to {event['km']}."
    if event["kind"] == "hazard":
        return f"{who} hits {_team(event['victims'], names)} with {card}."
    if event["kind"] == "coup":
        return f"{who} answers {CARD_NAMES[event['hazard']]} with {card}: coup fourré!"
    if event["kind"] == "safety":
        return f"{who} plays the safety {card}."
    return f"{who} {'discards' if event['kind'] == 'discard' else 'plays'} {card}."


def picture(view: MilleBornesView, names: Sequence[str]) -> list[str]:
    """Cards go by the words that one types."""
    lines = []
    sheet = view["last_deal"]
    # The next deal has already begun, so the sheet stays up until everyone has had a turn.
    if sheet and (view["phase"] == "over" or sum(view["seen"].values()) < view["players"]):
        lines += [*_sheet(sheet, names), ""]
    trip = f"{view['trip']} km"
    if view["extended_by"] is not None:
        trip += f" (extended by {names[view['extended_by']]})"
    goal = f"match to {view['target']}" if view["target"] else "one deal only"
    lines += _wrap(f"Deal {view['deal']}: {trip}, {goal}.")
    lines.append(f"Draw pile {view['draw_pile']}, last discard {view['discard_top'] or 'none'}.")
    lines.append(f"  {'Driver':{_NAME}} {'km':>4} {'':{_ROAD + 3}} {'Car':{_STATE}} Cards {'Score':>5}")
    for car in view["cars"]:
        lines += _car(view, car, names)
    if view["seat"] is not None and view["phase"] != "over":
        lines += ["", *_hand(view, names)]
    return lines


def _wrap(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(text, WIDTH, initial_indent=indent, subsequent_indent=indent + "  ", break_on_hyphens=False)


def _sheet(sheet: Sheet, names: Sequence[str]) -> list[str]:
    lines = [f"Score sheet of deal {sheet['deal']}"]
    for row in sheet["cars"]:
        items = [f"{ITEM_NAMES[item].lower()} {points}" for item, points in row["points"].items() if points]
        detail = f" = {' + '.join(items)}" if items else ""
        lines += _wrap(f"{_team(row['seats'], names)}: {row['total']}{detail}", "  ")
    return lines


def _car(view: MilleBornesView, car: CarView, names: Sequence[str]) -> list[str]:
    road = f"|{'=' * (_ROAD * car['km'] // view['trip']) + '>':{_ROAD + 1}}|"
    lines = []
    for seat in car["seats"]:
        first = seat == car["seats"][0]
        race = f"{car['km']:4} {road} {_state(car):{_STATE}}" if first else "     (same car)"
        mark = ">" if seat in view["to_move"] else " "
        tally = f"{view['hand_sizes'][seat]:4} {view['scores'][seat]:6}"
        lines.append(f"{mark} {names[seat][:_NAME]:{_NAME}} {race:{_ROAD + _STATE + 9}} {tally}")
    notes = ["limit 50"] if car["limited"] else []
    notes += [safety + " (coup)" * (safety in car["coups"]) for safety in car["safeties"]]
    if played := car["distance"].count("200"):
        notes.append("one 200 played" if played == 1 else "both 200s played")
    return lines + _wrap(", ".join(notes), " " * 4)


def _state(car: CarView) -> str:
    if hazard := car["hazard"]:
        return f"{hazard.upper()} needs {REMEDY_FOR[hazard]}"
    return "moving" if car["moving"] else "needs go"


def _hand(view: MilleBornesView, names: Sequence[str]) -> list[str]:
    drawn = f" (you drew {join_names(view['drawn'])})" if view["drawn"] else ""
    lines = [*_wrap(f"Your hand: {', '.join(view['hand']) or 'no cards'}{drawn}"), needs(view)]
    choices = []
    for move in view["legal"]:
        card, _, target = move.partition(" ")
        if card != "discard":
            choices.append(f"{card} {names[int(target)]}" if target else card)
    if view["legal"] and view["phase"] == "turn":
        choices.append("discard CARD")
    if choices:
        # A line never breaks between a hazard and its name.
        glued = " | ".join(choice.replace(" ", "\0") for choice in choices)
        lines += [line.replace("\0", " ") for line in _wrap(f"Type: {glued}")]
    return lines
