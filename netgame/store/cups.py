"""A cup as it is stored, and the standings that follow from that. docs/cups.md gives the rules."""

from typing import NamedTuple

from msgspec import Struct, json

from netgame.games.options import Value
from netgame.protocol.codes import EventState, Phase
from netgame.protocol.text import fold

STAKE = 10
MEAN = STAKE // 2
"""What an event gives on average, and so to whoever has no rival in it or cannot play it."""


class Placing(Struct):
    name: str
    points: int
    place: int = 0
    """Among all at the table, from 1; 0 without a result."""
    score: int = 0


class SavedTable(Struct):
    room: str
    names: list[str]
    bots: int = 0
    match: int = 0
    placings: list[Placing] | None = None
    """None until it is over."""

    @property
    def winners(self) -> list[str]:
        return [placing.name for placing in self.placings or () if placing.place == 1]


class SavedEvent(Struct):
    game: str
    options: dict[str, Value]
    final: bool = False
    state: EventState = EventState.COMING
    tables: list[SavedTable] = []
    excused: list[str] = []

    @property
    def placings(self) -> list[Placing]:
        return [placing for table in self.tables for placing in table.placings or ()]

    @property
    def winners(self) -> list[str]:
        return [name for table in self.tables for name in table.winners]

    @property
    def points(self) -> dict[str, int]:
        """By name. A final gives places instead."""
        if self.final or self.state != EventState.PLAYED:
            return {}
        return dict.fromkeys(self.excused, MEAN) | {placing.name: placing.points for placing in self.placings}


class Entrant(Struct):
    name: str
    first: int
    """The index of the first event that began after they came."""
    keyboard: str = ""
    out: bool = False


class SavedCup(Struct):
    id: int
    titled: bool
    events: list[SavedEvent]
    phase: Phase | None = Phase.GATHERING
    """None once it has been put away."""
    entrants: list[Entrant] = []
    decided: bool = False
    flags: str = ""
    """What `--cup` and `--final` said, if they made it."""
    party: int = 0
    """The store fills this in."""

    def body(self) -> str:
        """As it is now, for a write that happens later."""
        return json.encode(self).decode()

    def respell(self, name: str) -> None:
        """Write someone's name this way throughout, so that the cup's names can be compared as they stand."""
        key = fold(name)

        def spelt(other: str) -> str:
            return name if fold(other) == key else other

        for entrant in self.entrants:
            entrant.name = spelt(entrant.name)
        for event in self.events:
            event.excused = list(map(spelt, event.excused))
            for table in event.tables:
                table.names = list(map(spelt, table.names))
            for placing in event.placings:
                placing.name = spelt(placing.name)

    @property
    def played(self) -> list[SavedEvent]:
        return [event for event in self.events if event.state == EventState.PLAYED]


class Row(NamedTuple):
    name: str
    place: int
    points: int


def _totals(cup: SavedCup, events: int) -> dict[str, int]:
    """By folded name, over the first so many events. A late arrival starts level with the last of those in play."""
    totals: dict[str, int] = {}
    level = 0
    for index, event in enumerate(cup.events[:events]):
        # One who came during an event has points already if it was begun again.
        totals = {fold(entrant.name): level for entrant in cup.entrants if entrant.first == index} | totals
        if gains := {fold(name): points for name, points in event.points.items()}:
            totals |= {key: totals.get(key, level) + points for key, points in gains.items()}
            level = min(totals[key] for key in gains)
    return {(key := fold(entrant.name)): totals.get(key, level) for entrant in cup.entrants}


def _places(merits: dict[str, tuple[int, ...]]) -> dict[str, int]:
    """From 1 for the lowest value. Equal values share a place."""
    firsts: dict[tuple[int, ...], int] = {}
    for place, merit in enumerate(sorted(merits.values()), 1):
        firsts.setdefault(merit, place)
    return {key: firsts[merit] for key, merit in merits.items()}


def cup_standings(cup: SavedCup, events: int | None = None) -> list[Row]:
    """Best first, after the first so many events or after all."""
    events = len(cup.events) if events is None else events
    totals = _totals(cup, events)
    places = _places({key: (-points,) for key, points in totals.items()})
    for final in cup.events[:events]:
        if final.final and final.state == EventState.PLAYED:
            results = {fold(placing.name): placing.place for placing in final.placings if placing.place}
            top = _places({key: (place, places[key]) for key, place in results.items()})
            top |= {key: places[key] for key in map(fold, final.excused)}
            places = _places({key: (0, top[key]) if key in top else (1, place) for key, place in places.items()})
    rows = [Row(entrant.name, places[key := fold(entrant.name)], totals[key]) for entrant in cup.entrants]
    return sorted(rows, key=lambda row: (row.place, fold(row.name)))


def champion(cup: SavedCup) -> list[str]:
    return [row.name for row in cup_standings(cup) if row.place == 1] if cup.decided else []
