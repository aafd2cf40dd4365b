"""The lobby's and the cup's lists as lines."""

from collections.abc import Sequence

from netgame import games
from netgame.games.events import READY_MADE, make_event
from netgame.games.table import TableGame, join_names
from netgame.present import cup as cups
from netgame.present import lobby, seating
from netgame.present.model import Row, Section
from netgame.protocol.rows import Plan, PlayerInfo, RoomInfo, Standing
from netgame.protocol.updates import Cup
from netgame.server.telnet.layout import centred, grid

_PODIUM_COLUMNS = 22


def players(listed: Sequence[PlayerInfo]) -> list[str]:
    return [f"{player.name} ({player.won}/{player.drawn}/{player.lost})" for player in listed]


def rooms(listed: Sequence[RoomInfo]) -> list[str]:
    if not listed:
        return ["There are no rooms. Type #new GAME to make one, or #ask NAME to invite someone."]
    rows = [
        (room.name, room.game, room.people, room.bots, _way_in(room), room.progress or f"about {room.minutes} min")
        for room in listed
    ]
    return [*grid([("Room", "Game", "People", "Bots", "", ""), *rows]), "Type #join ROOM or #watch ROOM."]


def _way_in(room: RoomInfo) -> str:
    if not isinstance(games.load(room.game), TableGame):
        return "needs the window"
    if room.open:
        return "open"
    if room.people >= games.load(room.game).max_players:
        return "full"
    return "playing, join its next" if room.host else "watch only"


def standings(listed: Sequence[Standing]) -> list[str]:
    ranking = lobby.ranking(listed)
    if not ranking.rows:
        return [ranking.note]
    rows = [(f"{row.place}.", row.name, row.points, row.aside) for row in ranking.rows]
    return [*podium([row for row in ranking.rows if row.points]), *grid([("", "Name", "Points", ranking.aside), *rows])]


def cup_points(standings: Section) -> list[str]:
    def moved(place: int, was: int) -> str:
        return "" if was in (0, place) else f"up {was - place}" if place < was else f"down {place - was}"

    if not any(row.place for row in standings.rows):
        return [f"{standings.title}: {standings.aside}."]
    rows = [
        (f"{row.place}.", row.name, row.points, f"+{row.gained}" if row.gained else "", moved(row.place, row.was))
        for row in standings.rows
    ]
    return [standings.title, *grid(rows)]


def events(cup: Cup) -> list[str]:
    """Numbered, and written as the owner would type them."""
    return grid(
        [
            (
                f"{number}.",
                f"{'final: ' if info.final else ''}{make_event(info.game, info.options)}",
                cups.event_row(info).note,
            )
            for number, info in enumerate(cup.events, 1)
        ]
    )


def overview(cup: Cup) -> list[str]:
    tables = [
        f"{table.room}: {join_names([row.name for row in table.rows])} {table.bots}".rstrip() + f". {table.aside}"
        for table in seating.groups(cup, None)
    ]
    return [*events(cup), *tables, *(cup_points(cups.standings(cup)) if cup.titled else [])]


def ready_made(people: int, saved: Sequence[Plan]) -> list[str]:
    lines = ["No cup is on. The owner can start one of these:"]
    for each in READY_MADE:
        minutes = each.programme.minutes(people)
        lines += [f"#cup {each.key}: about {minutes} min for {people}", f"  {each.events}, final {each.final}"]
    lines += [line for plan in saved for line in (f"#cup {plan.name}", f"  {plan.text}")]
    return [*lines, "Or their own, such as: #cup kurve rounds=8, plump cards=5, final tron rounds=5"]


def podium(rows: Sequence[Row]) -> list[str]:
    """The first three of the rows. The first stands in the middle, and equal places equally high."""
    ranked = [(row.place, row.name) for row in rows[:3]]
    steps, edge = [], f"+{'-' * (_PODIUM_COLUMNS - 2)}+"
    for place, name in [*ranked[1:2], *ranked[:1], *ranked[2:3]]:
        faces = [str(place), *[""] * (3 - place)]
        block = [edge, *(f"|{centred(face, _PODIUM_COLUMNS - 2)}|" for face in faces), edge]
        steps.append([*[""] * (place - 1), name, *block])
    lines = [" ".join(centred(cell, _PODIUM_COLUMNS) for cell in row) for row in zip(*steps, strict=True)]
    return [*lines, ""] if lines else []
