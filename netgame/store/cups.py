"""A cup as it is stored, and the standings that follow from that. docs/cups.md gives the rules."""

from typing import Literal, NamedTuple

from msgspec import Struct, json

from netgame.games.options import Value
from netgame.protocol.codes import EventState, Phase
from netgame.protocol.rows import Highlight
from netgame.protocol.text import fold

STAKE = 10
"""The points for beating every rival in an event."""
MEAN = STAKE // 2
"""What an event gives on average, and so to someone who plays it without a rival."""
EDITION = 2
"""Raised whenever the same stored events would give other standings."""

Lapse = Literal["", "idle", "gone", "removed"]


def rounded(total: int, count: int) -> int:
    """Divide and round to the nearest whole number, with halves going up as people expect."""
    return (2 * total + count) // (2 * count)


class Placing(Struct):
    """One person's result in an event."""

    name: str
    points: int
    place: int = 0
    """Among all at the table, from 1. It is 0 for someone who has no result by their own play."""
    score: int = 0


class SavedTable(Struct):
    room: str
    names: list[str]
    bots: int = 0
    match: int = 0
    placings: list[Placing] | None = None
    """None until the match is over."""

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
    """Those who were there, but had had no device for this game at any time in the cup."""
    caps: dict[str, int] = {}
    """The most points that owners can get after they have ended or undone their own match. In a final it is none."""
    contenders: list[str] = []
    """For a final: those who play off a tie, or those who would have played if it had not been called off."""
    ends_in: float | None = None
    """The seconds until all tables end, once the last call has been given."""
    granted: dict[str, int] = {}
    """Points that release 1.1.0 gave to people who did not play."""

    @property
    def placings(self) -> list[Placing]:
        return [placing for table in self.tables for placing in table.placings or ()]

    @property
    def winners(self) -> list[str]:
        return [name for table in self.tables for name in table.winners]


class Entrant(Struct):
    name: str
    keyboard: str = ""
    """Whose keyboard they share."""
    out: bool = False
    """Whether they sit out by their own wish."""
    lapse: Lapse = ""
    """Why the cup goes on without them, if it does."""
    had_arena: bool = False
    """Whether they have been there with a device for arenas."""
    had_table: bool = False
    head_start: int = 0
    """Points that release 1.1.0 gave to a late arrival."""
    deeds: dict[str, int] = {}
    """For the awards: how many winners they have picked, and how many highlights of each kind are theirs."""


class SavedCup(Struct):
    id: int
    titled: bool
    events: list[SavedEvent]
    phase: Phase | None = Phase.GATHERING
    """None once it has been put away."""
    entrants: list[Entrant] = []
    decided: bool = False
    places: dict[str, int] = {}
    """Everyone's place once it is decided, so that no later release's rules can change that."""
    champions: list[str] = []
    flags: str = ""
    """What `--cup` and `--final` said, if they made it."""
    lot: int = 0
    """The seed of its draws, so that a restart draws the same tables."""
    edition: int = 1
    highlights: list[Highlight] = []
    """The best of its matches, weightiest first."""
    party: int = 0
    """The store fills this in."""

    def body(self) -> str:
        """Encode the cup as it is now, for a write that happens later."""
        return json.encode(self).decode()

    def respell(self, name: str) -> None:
        """Write someone's name this way throughout, so that the cup's names can be compared as they stand."""
        key = fold(name)

        def spelt(other: str) -> str:
            return name if fold(other) == key else other

        for entrant in self.entrants:
            entrant.name = spelt(entrant.name)
        for event in self.events:
            event.excused, event.contenders = list(map(spelt, event.excused)), list(map(spelt, event.contenders))
            event.caps = {spelt(other): points for other, points in event.caps.items()}
            event.granted = {spelt(other): points for other, points in event.granted.items()}
            for table in event.tables:
                table.names = list(map(spelt, table.names))
            for placing in event.placings:
                placing.name = spelt(placing.name)

    @property
    def played(self) -> list[SavedEvent]:
        return [event for event in self.events if event.state == EventState.PLAYED]

    @property
    def removed(self) -> set[str]:
        return {entrant.name for entrant in self.entrants if entrant.lapse == "removed"}

    @property
    def players(self) -> set[str]:
        """The names of those who have a result by their own play."""
        return {placing.name for event in self.played for placing in event.placings if placing.place}

    def decide(self) -> None:
        """Fix the places and the title. The title needs play, and where a final was played, play in that."""
        self.reopen()
        rows, finals = cup_standings(self), [event for event in self.played if event.final]
        able = {placing.name for placing in finals[0].placings if placing.place} if finals else self.players
        able -= {entrant.name for entrant in self.entrants if entrant.lapse == "removed"}
        self.champions = [row.name for row in rows if row.place == 1 and row.name in able]
        self.places, self.decided = {row.name: row.place for row in rows}, True

    def reopen(self) -> None:
        self.decided, self.places, self.champions = False, {}, []


class Row(NamedTuple):
    name: str
    place: int
    points: int


def event_points(cup: SavedCup, events: int | None = None) -> list[dict[str, int]]:
    """Return the points by name for each of the first so many events. A final gives places instead.

    Someone who was excused gets the mean of their other events. One that they missed counts as 0 in that, or it would
    pay to win once and then sit out.
    """
    listed = cup.events[:events]
    counting = [event.state == EventState.PLAYED and not event.final for event in listed]
    earned = [
        event.granted | {placing.name: placing.points for placing in event.placings} if counts else {}
        for event, counts in zip(listed, counting, strict=True)
    ]
    excused = [set(event.excused) if counts else set() for event, counts in zip(listed, counting, strict=True)]
    for name in set().union(*excused):
        own = [earned[n].get(name, 0) for n, counts in enumerate(counting) if counts and name not in excused[n]]
        for points in (earned[n] for n, names in enumerate(excused) if name in names):
            points[name] = rounded(sum(own), len(own)) if own else 0
    return earned


def places_by(merits: dict[str, tuple[int, ...]]) -> dict[str, int]:
    """Number the names from 1 for the lowest value. Equal values share a place."""
    firsts: dict[tuple[int, ...], int] = {}
    for place, merit in enumerate(sorted(merits.values()), 1):
        firsts.setdefault(merit, place)
    return {name: firsts[merit] for name, merit in merits.items()}


def _final_ranks(final: SavedEvent) -> dict[str, int]:
    """Rank the finalists by name, from 1. Whoever has conceded is the last of them."""
    ranks = {}
    if final.state == EventState.PLAYED:
        ranks = {placing.name: placing.place for placing in final.placings if placing.place}
    elif final.state == EventState.SKIPPED and final.caps:
        ranks = dict.fromkeys(final.contenders, 1)
    return ranks | dict.fromkeys(final.caps, max(ranks.values()) + 1) if ranks else {}


def cup_standings(cup: SavedCup, events: int | None = None) -> list[Row]:
    """Return the standings, best first, after the first so many events or after all.

    Removed guests come last. Before them come the finalists in the order of the final and its play-offs, and then the
    rest by points. Points break a tie in the final, unless it is for the title.
    """
    earned = event_points(cup, events)
    totals = {one.name: one.head_start + sum(points.get(one.name, 0) for points in earned) for one in cup.entrants}
    places = cup.places
    if events is not None or not cup.decided:
        finals = [event for event in cup.events[:events] if event.final]
        ranks, behind = [ranked for event in finals if (ranked := _final_ranks(event))], len(cup.entrants) + 100
        merits = {
            one.name: (int(one.lapse == "removed"), *(ranked.get(one.name, behind) for ranked in ranks))
            for one in cup.entrants
        }
        was_played = any(event.state == EventState.PLAYED and _final_ranks(event) for event in finals)
        best, players = min(merits.values(), default=()) if was_played else None, cup.players
        places = places_by(
            {
                name: merit if merit == best else (*merit, -totals[name], name not in players)
                for name, merit in merits.items()
            }
        )
    rows = [Row(name, places.get(name, len(totals)), points) for name, points in totals.items()]
    return sorted(rows, key=lambda row: (row.place, fold(row.name)))


def champion(cup: SavedCup) -> list[str]:
    return cup.champions
