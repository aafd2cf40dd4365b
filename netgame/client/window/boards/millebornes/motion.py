"""What the last move set in motion. It is read off the view's events, so a replay shows the same."""

from typing import NamedTuple

from netgame.games.millebornes.view import MilleBornesView
from netgame.games.table import Event

SLIDE_SECONDS, ROLL_SECONDS, SHOW_SECONDS = 0.4, 0.7, 1.1


class Laid(NamedTuple):
    """A card that a seat has put down."""

    card: str
    seat: int
    pile: str
    car: int | None
    """None for the discard pile."""


def fresh_event(view: MilleBornesView) -> Event:
    """The event of the move just made. A pass makes none, and must not show the hazard a second time."""
    event = view["events"][-1]
    if event["kind"] == "hazard" and (view["phase"] != "coup" or view["to_move"] != event["victims"]):
        return {"kind": "pass"}
    return event


def laid(view: MilleBornesView, event: Event) -> Laid | None:
    if "card" not in event:
        return None
    kind, card, seat = event["kind"], event["card"], event["seat"]
    if kind == "discard":
        return Laid(card, seat, kind, None)
    car = event.get("victims", [seat])[0] % len(view["cars"])
    if kind in ("hazard", "remedy"):
        return Laid(card, seat, "limit" if card in ("limit", "end-limit") else "battle", car)
    return Laid(card, seat, kind if kind == "distance" else "safeties", car)


def beneath(view: MilleBornesView, top: Laid) -> str | None:
    """The card that the last one covers, if the recent events tell."""
    for event in reversed(view["events"][:-1]):
        if event["kind"] == "deal":
            break
        if event["kind"] == "coup":
            return str(event["hazard"]) if top.pile == "discard" else None
        earlier = laid(view, event)
        if earlier and (earlier.pile, earlier.car) == (top.pile, top.car):
            return earlier.card
    return None
