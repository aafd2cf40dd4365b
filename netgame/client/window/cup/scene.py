"""All that a cup's pictures are drawn from, and the words that they share."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from netgame import games
from netgame.games.options import Value
from netgame.protocol.codes import EventState, Part, Phase
from netgame.protocol.updates import Cup, EventInfo, SeatInfo, TableInfo

_ABSENT = (Part.OUT, Part.AWAY)


def title_of(game: str) -> str:
    return games.load(game).title if game in games.NAMES else game


def length(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    if not hours:
        return f"{minutes} min"
    return f"{hours} h {rest} min" if rest else f"{hours} h"


def settings_of(game: str, options: Mapping[str, Value]) -> list[str]:
    """What differs from the game's defaults: "Rounds: 8"."""
    declared = games.load(game).options if game in games.NAMES else ()
    changed = [option for option in declared if options.get(option.key, option.default) != option.default]
    return [f"{option.label}: {option.show(options[option.key])}" for option in changed]


def current(cup: Cup) -> EventInfo | None:
    return cup.events[cup.number - 1] if 0 < cup.number <= len(cup.events) else None


def coming(cup: Cup) -> EventInfo | None:
    return next((event for event in cup.events if event.state == EventState.COMING), None)


def event_name(cup: Cup) -> str:
    """ "Event 2 of 3", which counts neither the final nor what was skipped."""
    event = current(cup)
    if not cup.titled:
        return "A game for everyone"
    if event and event.final:
        return "The final"
    counts = [event.state != EventState.SKIPPED and not event.final for event in cup.events]
    return f"Event {sum(counts[: cup.number])} of {sum(counts)}"


def headline(cup: Cup) -> str:
    event = current(cup)
    if cup.phase == Phase.GATHERING:
        return "The cup is about to begin"
    if cup.phase == Phase.CEREMONY:
        return "The cup is decided"
    if cup.phase == Phase.STANDINGS and event and event.state == EventState.PLAYED:
        return f"Standings after {title_of(event.game)}"
    if cup.phase == Phase.STANDINGS or not event:
        return "Standings"
    return f"{event_name(cup)}: {title_of(event.game)}"


def table_of(cup: Cup | None, room: str) -> TableInfo | None:
    return next((table for table in cup.tables if table.room == room), None) if cup else None


def present(cup: Cup) -> list[str]:
    return [row.name for row in cup.standings if row.part not in _ABSENT]


@dataclass(frozen=True)
class Scene:
    cup: Cup
    age: float = 1e6
    """Seconds since its phase was first seen here, for what moves."""
    left: float | None = None
    """Seconds until the next phase."""
    party: str = ""
    me: str = ""
    keys: Sequence[tuple[SeatInfo, list[str]]] = ()
    """The seats at this window in an arena, each with the names of its keys."""
    phones: str = ""
    """The address for a QR code, where there is to be one."""
    seats: Sequence[SeatInfo] = ()
    """Of the arena in which we wait for the start."""

    @property
    def mine(self) -> set[str]:
        return {row.name for row in self.cup.standings if self.me and self.me in (row.name, row.keyboard)}

    @property
    def seconds(self) -> int | None:
        return None if self.left is None else math.ceil(self.left)
