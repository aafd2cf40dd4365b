"""Describes a cup for its guests, and for the owner's desk."""

from msgspec.structs import replace

from netgame import games
from netgame.games.arena.game import ArenaGame
from netgame.protocol import updates
from netgame.protocol.codes import Delay, EventState, Part, Phase
from netgame.protocol.rows import Awaited, CupRow, EventInfo, TableInfo
from netgame.protocol.text import fold
from netgame.server.party.cup.awards import awards
from netgame.server.party.cup.chronicle import best_of
from netgame.server.party.cup.cup import Cup, event_of
from netgame.server.party.cup.tables import Table
from netgame.store.cups import champion, cup_standings, event_points

_LAPSES = {"idle": Part.IDLE, "removed": Part.REMOVED}


class View:
    """Makes the `cup` update. This runs in the tick, so standings are worked out only when they may have changed."""

    def __init__(self) -> None:
        self._basis: object = None
        self._settled = updates.Cup()

    def describe(self, cup: Cup, now: float) -> updates.Cup:
        basis = (cup, cup.revision, cup.entrants.heads)
        if basis != self._basis:
            self._basis, self._settled = basis, _settled(cup)
        parts = _parts(cup)

        def show(row: CupRow) -> CupRow:
            colour = cup.context.faces.of(row.name)
            if (entrant := cup.entrants.get(row.name)) is None:
                return replace(row, part=Part.AWAY, colour=colour)
            part = parts.get(fold(row.name), Part.OUT if entrant.out else Part.AWAY)
            if part in (Part.OUT, Part.AWAY) and not entrant.out:
                part = _LAPSES.get(entrant.lapse, part)
            return replace(row, part=part, keyboard=entrant.keyboard, colour=colour)

        return replace(
            self._settled,
            seconds=None if cup.deadline is None else max(cup.deadline - now, 0.0),
            tables=[_table(table) for table in cup.tables.all] if cup.tables else [],
            standings=[show(row) for row in self._settled.standings],
            missing=cup.outage.missing,
        )


def _settled(cup: Cup) -> updates.Cup:
    saved, heads = cup.saved, cup.entrants.heads
    numbers = {event.state: number for number, event in enumerate(saved.events, 1)}
    last = numbers.get(EventState.PLAYED, 0)
    gains = event_points(saved, last)[-1] if last else {}
    before = {row.name: row.place for row in cup_standings(saved, last - 1)} if len(saved.played) > 1 else {}
    events = [
        EventInfo(
            game=event.game,
            options=event.options,
            state=event.state,
            final=event.final,
            minutes=event_of(event).minutes(heads, event.final),
            winners=event.winners,
            play_off=event.final and any(each.final and each.state == EventState.PLAYED for each in saved.events[:n]),
        )
        for n, event in enumerate(saved.events)
    ]
    return updates.Cup(
        id=saved.id,
        phase=saved.phase or "",
        titled=saved.titled,
        events=events,
        number=numbers.get(EventState.ON, last),
        wanted=cup.wanted,
        standings=[CupRow(*row, gains.get(row.name, 0), before.get(row.name, 0)) for row in cup_standings(saved)],
        champion=champion(saved),
        awards=awards(saved) if saved.decided else [],
        highlights=best_of(saved) if saved.decided else [],
    )


def _table(table: Table) -> TableInfo:
    saved, progress = table.saved, table.room.progress if table.room else ""
    return TableInfo(saved.room, saved.names, saved.bots, progress, saved.placings is not None, saved.winners)


def _parts(cup: Cup) -> dict[str, Part | str]:
    """Say by folded name what each of those who are online does in the event that is on."""
    entrants, tables, event = cup.entrants, cup.tables, cup.current
    here = [name for player in entrants.present if player.online for name in player.names]
    unseated = Part.WATCHING if tables else ""
    parts: dict[str, Part | str] = {fold(name): unseated if entrants.plays(name) else Part.OUT for name in here}
    if tables and event:
        for name in event.excused or tables.lineup.unable:
            is_excused = not event.final and (name in event.excused or entrants.is_excused(name, tables.event.game))
            parts[fold(name)] = Part.EXCUSED if is_excused else Part.WATCHING
        for room in tables.open_rooms:
            seats = [
                seat for seat in room.seating.seats if seat.present and (room.playing or entrants.plays(seat.name))
            ]
            parts |= {seat.key: Part.READY if seat.ready else Part.SEATED for seat in seats}
    return parts


def awaited(cup: Cup) -> list[Awaited]:
    """List those whom the party is waiting for just now."""
    if cup.outage.missing:
        return [Awaited(name, Delay.DROPPED) for name in cup.outage.missing]
    if cup.tables is None or cup.context.on_break:
        return []
    if cup.saved.phase == Phase.BRIEFING:
        return [Awaited(player.names[0], Delay.NOT_READY) for player in cup.tables.not_ready if player.names]
    return [
        Awaited(seat.name, Delay.SLOW if seat.present else Delay.DROPPED)
        for room in cup.tables.open_rooms
        for seat in room.awaited_seats
    ]


def without_device(cup: Cup) -> list[str]:
    """List the guests who could not play the final with the device that they have now."""
    final = next((e for e in cup.saved.events if e.final and e.state in (EventState.COMING, EventState.ON)), None)
    if final is None or final.tables:
        return []
    game, entrants = games.load(final.game), cup.entrants
    names = final.contenders or [name for name in entrants.active if entrants.devices(name)]
    if isinstance(game, ArenaGame):
        return [name for name in names if all(player.terminal for player in entrants.devices(name))]
    return [name for name in names if fold(name) not in cup.players]
