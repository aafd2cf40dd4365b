"""A cup as its guests see it."""

from netgame.protocol import updates
from netgame.protocol.codes import EventState, Part
from netgame.protocol.text import fold
from netgame.server.party.cup.awards import awards
from netgame.server.party.cup.cup import Cup, event_of
from netgame.store.cups import Row, champion, cup_standings


def describe(cup: Cup, now: float) -> updates.Cup:
    saved, heads = cup.saved, cup.entrants.heads
    numbers = {event.state: number for number, event in enumerate(saved.events, 1)}
    return updates.Cup(
        id=saved.id,
        phase=saved.phase or "",
        titled=saved.titled,
        events=[
            updates.EventInfo(e.game, e.options, e.state, e.final, event_of(e).minutes(heads, e.final), e.winners)
            for e in saved.events
        ],
        number=numbers.get(EventState.ON) or numbers.get(EventState.PLAYED, 0),
        seconds=None if cup.deadline is None else max(cup.deadline - now, 0.0),
        wanted=cup.wanted,
        tables=[
            updates.TableInfo(
                *(table.saved.room, table.saved.names, table.saved.bots),
                progress=table.room.progress if table.room else "",
                done=table.saved.placings is not None,
                winners=table.saved.winners,
            )
            for table in (cup.tables.all if cup.tables else ())
        ],
        standings=_rows(cup, numbers.get(EventState.PLAYED, 0)),
        champion=champion(saved),
        awards=awards(saved) if saved.decided else [],
    )


def _rows(cup: Cup, last_played: int) -> list[updates.CupRow]:
    saved, parts = cup.saved, _parts(cup)
    gains = saved.events[last_played - 1].points if last_played else {}
    before = {row.name: row.place for row in cup_standings(saved, last_played - 1)} if len(saved.played) > 1 else {}

    def show(row: Row) -> updates.CupRow:
        entrant = cup.entrants.get(row.name)
        part = Part.OUT if entrant and entrant.out else Part.AWAY
        return updates.CupRow(
            *row,
            gained=gains.get(row.name, 0),
            was=before.get(row.name, 0),
            part=parts.get(fold(row.name), part),
            keyboard=entrant.keyboard if entrant else "",
        )

    return [show(row) for row in cup_standings(saved)]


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
