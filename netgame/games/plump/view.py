"""What a seat is shown. Lists with an entry per seat are in seat order."""

from typing import Literal, TypedDict

from netgame.games.table import CommonView, Event

Phase = Literal["bidding", "playing", "over"]


class HouseRules(TypedDict):
    cards: int
    lead: str
    must_trump: bool
    trump: str
    hook: bool
    scoring: str
    deals: str


class Play(TypedDict):
    seat: int
    card: str


class Trick(TypedDict):
    """A finished trick. It names its deal and trump because the last one outlives both."""

    plays: list[Play]
    winner: int
    deal: int
    trump_card: str | None


class SheetRow(TypedDict):
    """A finished deal. An entry where `bids` and `taken` differ is a plump."""

    size: int
    bids: list[int]
    taken: list[int]
    points: list[int]


class Position(TypedDict):
    """The part of a view that decides which moves are legal."""

    rules: HouseRules
    phase: Phase
    hand: list[str]
    trump_card: str | None
    forbidden_bid: int | None
    trick: list[Play]


class Dealt(Event):
    """A deal has begun, and `seat` is the dealer."""

    kind: Literal["deal"]
    deal: int
    size: int
    seat: int
    trump_card: str | None


class Bid(Event):
    kind: Literal["bid"]
    seat: int
    bid: int


class Played(Event):
    """A card has been played, or has taken the trick."""

    kind: Literal["card", "trick"]
    seat: int
    card: str


class Scored(Event):
    kind: Literal["score"]
    deal: int
    bids: list[int]
    taken: list[int]
    points: list[int]


class Ended(Event):
    kind: Literal["end"]
    winners: list[int]
    score: int


PlumpEvent = Dealt | Bid | Played | Scored | Ended


class PlumpView(CommonView[PlumpEvent], Position):
    deal: int
    deal_sizes: list[int]
    dealer: int
    hand_sizes: list[int]
    bids: list[int | None]
    taken: list[int]
    tricks: list[Trick]
    last_trick: Trick | None
    sheet: list[SheetRow]
