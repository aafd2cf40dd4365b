"""Who sits where in a cup's event, who is ready, and how far each table has come."""

from netgame.games.table import counted
from netgame.present.model import Group, Row, Section
from netgame.present.sharing import shared
from netgame.present.words import few, team_name
from netgame.protocol import updates
from netgame.protocol.codes import Part, Phase
from netgame.protocol.rows import TableInfo
from netgame.protocol.text import fold

_APART = {
    Part.EXCUSED: "Cannot join this game",
    Part.OUT: "Sitting out",
    Part.IDLE: "Sat out",
    Part.AWAY: "Away",
}


def table_name(cup: updates.Cup, room: str) -> str:
    """Name a cup's table, such as "Table 2", or return nothing if the room is none of the cup's."""
    return next((f"Table {number}" for number, table in enumerate(cup.tables, 1) if table.room == room), "")


@shared
def summary(cup: updates.Cup, is_final: bool) -> Section:
    seated = [row for row in cup.standings if row.part in (Part.SEATED, Part.READY)]
    ready = sum(row.part == Part.READY for row in seated)
    leads = _APART | {Part.SEATED: "Not ready"} if cup.phase == Phase.BRIEFING and ready else _APART
    apart = {part: [row.name for row in cup.standings if row.part == part] for part in leads}
    return Section(
        "The finalists" if is_final else "Who sits where" if len(cup.tables) > 1 else "Who plays",
        f"{ready} of {len(seated)} ready" if cup.phase == Phase.BRIEFING else "",
        [Row(leads[part], few(names), state=part) for part, names in apart.items() if names],
        "Nobody has a seat yet." if not cup.tables else "The final decides the cup's top places." if is_final else "",
    )


def groups(cup: updates.Cup, room: updates.Room | None) -> list[Group]:
    """The tables, or the teams of the guest's own arena. Only their own room tells who has which colour."""
    tables = _tables(cup)
    if room is None:
        return tables
    seats = {seat.name: seat for seat in room.seats}
    own = next(group for group in tables if group.room == room.name)
    rows = [
        Row(row.name, points=row.points, state=row.state, colour=seat.colour, team=seat.team)
        if (seat := seats.get(row.name))
        else row
        for row in own.rows
    ]
    if teams := sorted({seat.team for seat in room.seats} - {0}):
        bots = {team: sum(seat.team == team for seat in room.seats if seat.bot) for team in teams}
        return [
            Group(team_name(team), "", [row for row in rows if row.team == team], _bots(bots[team]), team, room.name)
            for team in teams
        ]
    return [Group(own.title, own.aside, rows, own.bots, room=room.name) if group is own else group for group in tables]


def _bots(count: int) -> str:
    return f"and {counted(count, 'bot')}" if count else ""


@shared
def _tables(cup: updates.Cup) -> list[Group]:
    known = {row.name: row for row in cup.standings}
    is_final = 0 < cup.number <= len(cup.events) and cup.events[cup.number - 1].final

    def person(name: str, table: TableInfo) -> Row:
        row = known.get(name)
        state = "won" if name in table.winners else ""
        if cup.phase == Phase.BRIEFING:
            state = "ready" if row and row.part == Part.READY else "waiting"
        return Row(
            name, points=row.points if row and is_final else None, state=state, colour=row.colour if row else None
        )

    def order(name: str) -> tuple[int, str]:
        return known[name].place if is_final and name in known else 0, fold(name)

    return [
        Group(
            f"Table {number}",
            "done" if table.done else table.progress,
            [person(name, table) for name in sorted(table.names, key=order)],
            _bots(table.bots),
            room=table.room,
        )
        for number, table in enumerate(cup.tables, 1)
    ]
