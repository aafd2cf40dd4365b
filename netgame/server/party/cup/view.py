"""A cup as its guests see it."""

from msgspec.structs import replace

from netgame.protocol import updates
from netgame.protocol.codes import EventState, Part
from netgame.protocol.text import fold
from netgame.server.party.cup.awards import awards
from netgame.server.party.cup.cup import Cup, event_of
from netgame.server.party.cup.tables import Table
from netgame.store.cups import champion, cup_standings


class View:
    """Events and standings are worked out only when they may have changed, since this runs in the tick."""

    def __init__(self) -> None:
        self._basis: object = None
        self._settled = updates.Cup()

    def describe(self, cup: Cup, now: float) -> updates.Cup:
        basis = (cup, cup.revision, cup.entrants.heads, [entrant.name for entrant in cup.saved.entrants])
        if basis != self._basis:
            self._basis, self._settled = basis, _settled(cup)
        parts = _parts(cup)

        def show(row: updates.CupRow) -> updates.CupRow:
            entrant = cup.entrants.get(row.name)
            absent = Part.OUT if entrant and entrant.out else Part.AWAY
            return replace(row, part=parts.get(fold(row.name), absent), keyboard=entrant.keyboard if entrant else "")

        return replace(
            self._settled,
            seconds=None if cup.deadline is None else max(cup.deadline - now, 0.0),
            tables=[_table(table) for table in cup.tables.all] if cup.tables else [],
            standings=[show(row) for row in self._settled.standings],
        )


def _settled(cup: Cup) -> updates.Cup:
    saved, heads = cup.saved, cup.entrants.heads
    numbers = {event.state: number for number, event in enumerate(saved.events, 1)}
    last = numbers.get(EventState.PLAYED, 0)
    gains = saved.events[last - 1].points if last else {}
    before = {row.name: row.place for row in cup_standings(saved, last - 1)} if len(saved.played) > 1 else {}
    return updates.Cup(
        id=saved.id,
        phase=saved.phase or "",
        titled=saved.titled,
        events=[
            updates.EventInfo(e.game, e.options, e.state, e.final, event_of(e).minutes(heads, e.final), e.winners)
            for e in saved.events
        ],
        number=numbers.get(EventState.ON, last),
        wanted=cup.wanted,
        standings=[
            updates.CupRow(*row, gains.get(row.name, 0), before.get(row.name, 0)) for row in cup_standings(saved)
        ],
        champion=champion(saved),
        awards=awards(saved) if saved.decided else [],
    )


def _table(table: Table) -> updates.TableInfo:
    saved, progress = table.saved, table.room.progress if table.room else ""
    return updates.TableInfo(saved.room, saved.names, saved.bots, progress, saved.placings is not None, saved.winners)


def _parts(cup: Cup) -> dict[str, str]:
    """By folded name, for those who are here and do not sit out."""
    entrants, tables, event = cup.entrants, cup.tables, cup.current
    here = [player for player in entrants.present if player.online]
    idle = Part.WATCHING if tables else ""
    parts: dict[str, str] = {
        fold(name): Part.OUT if entrants.is_out(player) else idle for player in here for name in player.names
    }
    if tables and event:
        parts |= dict.fromkeys(map(fold, event.excused or tables.lineup.excused), Part.EXCUSED)
        for room in (table.room for table in tables.all if table.room):
            parts |= {
                seat.key: Part.READY if seat.ready else Part.SEATED for seat in room.seating.seats if seat.present
            }
    return parts
