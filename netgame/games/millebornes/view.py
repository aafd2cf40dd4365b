"""The shape of a view. docs/games/millebornes.md describes every key."""

from typing import Literal, TypedDict

from netgame.games.table import CommonView, Event

Phase = Literal["turn", "coup", "extension", "over"]


class CarView(TypedDict):
    seats: list[int]
    """Lowest first. A car's place in `cars` is its lowest seat."""
    km: int
    distance: list[str]
    moving: bool
    hazard: str | None
    """What stops the car, if anything does. Never `limit`."""
    limited: bool
    battle_top: str | None
    """The last card on the battle pile, or the safety that overrules it."""
    limit_top: str | None
    safeties: list[str]
    coups: list[str]
    """Those of the safeties that were played as a coup fourré."""


class Pending(TypedDict):
    """The hazard that a coup fourré may still answer. It already lies on the car."""

    hazard: str
    attacker: int
    car: int


class SheetRow(TypedDict):
    seats: list[int]
    points: dict[str, int]
    """Every item of `scoring.ITEM_NAMES`, zeros too."""
    total: int


class Sheet(TypedDict):
    deal: int
    trip: int
    finisher: int | None
    extended_by: int | None
    cars: list[SheetRow]


class Position(TypedDict):
    """All that decides which moves a seat has."""

    phase: Phase
    hand: list[str]
    car: int | None
    cars: list[CarView]
    trip: int
    pending: Pending | None


class Dealt(Event):
    """A deal has begun, and `seat` starts."""

    kind: Literal["deal"]
    deal: int
    seat: int


class Drove(Event):
    kind: Literal["distance"]
    seat: int
    card: str
    km: int


class Played(Event):
    kind: Literal["remedy", "safety", "discard"]
    seat: int
    card: str


class Hit(Event):
    kind: Literal["hazard"]
    seat: int
    card: str
    victims: list[int]


class Coup(Event):
    kind: Literal["coup"]
    seat: int
    card: str
    hazard: str
    attacker: int


class Extended(Event):
    kind: Literal["extend"]
    seat: int


class Scored(Event):
    """A deal has been scored. `seat` has completed the trip, if anyone has."""

    kind: Literal["score"]
    deal: int
    seat: int | None
    points: list[int]


class Over(Event):
    kind: Literal["over"]
    winners: list[int]


MilleBornesEvent = Dealt | Drove | Played | Hit | Coup | Extended | Scored | Over


class MilleBornesView(CommonView[MilleBornesEvent], Position):
    deal: int
    target: int
    extended_by: int | None
    drawn: list[str]
    hand_sizes: list[int]
    draw_pile: int
    discard_top: str | None
    seen: dict[str, int]
    last_deal: Sheet | None
