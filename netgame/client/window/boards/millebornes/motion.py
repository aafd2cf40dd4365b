"""What the last move set in motion. It is read off the view's events, so a replay shows the same."""

from copy import deepcopy
from typing import Literal, NamedTuple, TypedDict

from netgame.games.millebornes.view import MilleBornesEvent, MilleBornesView

SLIDE_SECONDS, ROLL_SECONDS, SHOW_SECONDS = 0.4, 0.7, 1.1


class Laid(NamedTuple):
    """A card that a seat has put down."""

    card: str
    seat: int
    pile: str
    car: int | None
    """None for the discard pile."""


class Passed(TypedDict):
    kind: Literal["pass"]


def fresh_event(view: MilleBornesView) -> MilleBornesEvent | Passed:
    """The event of the move just made. A pass makes none, and must not show the hazard a second time."""
    event = view["events"][-1]
    if event["kind"] == "hazard" and (view["phase"] != "coup" or view["to_move"] != event["victims"]):
        return {"kind": "pass"}
    return event


def laid(view: MilleBornesView, event: MilleBornesEvent | Passed) -> Laid | None:
    match event["kind"]:
        case "discard":
            return Laid(event["card"], event["seat"], "discard", None)
        case "distance":
            pile = "distance"
        case "safety" | "coup":
            pile = "safeties"
        case "hazard" | "remedy":
            pile = "limit" if event["card"] in ("limit", "end-limit") else "battle"
        case _:
            return None
    owner = event["victims"][0] if event["kind"] == "hazard" else event["seat"]
    return Laid(event["card"], event["seat"], pile, owner % len(view["cars"]))


def beneath(view: MilleBornesView, top: Laid) -> str | None:
    """The card that the last one covers, if the recent events tell."""
    for event in reversed(view["events"][:-1]):
        if event["kind"] == "deal":
            break
        if event["kind"] == "coup":
            return event["hazard"] if top.pile == "discard" else None
        earlier = laid(view, event)
        if earlier and (earlier.pile, earlier.car) == (top.pile, top.car):
            return earlier.card
    return None


def closing(before: MilleBornesView, after: MilleBornesView) -> MilleBornesView | None:
    """The table with a deal's last card on it, which no view shows: `after` is at the score already."""
    fresh = [event for event in after["events"] if event["n"] > before["events"][-1]["n"]]
    if len(fresh) < 2 or fresh[1]["kind"] != "score" or not (last := laid(before, fresh[0])):
        return None
    view = deepcopy(before)
    view["events"].append(fresh[0])
    view["phase"], view["to_move"], view["legal"] = "over", [], []
    if last.seat == view["seat"] and last.card in view["hand"]:
        view["hand"].remove(last.card)
    car = view["cars"][last.car or 0]
    if last.pile == "discard":
        view["discard_top"] = last.card
    elif last.pile == "distance":
        car["distance"].append(last.card)
        car["km"] += int(last.card)
    elif last.pile == "safeties":
        car["safeties"].append(last.card)
    else:
        car["limit_top" if last.pile == "limit" else "battle_top"] = last.card
    return view
