"""The lobby's lists as lines."""

from collections.abc import Sequence

from netgame import games
from netgame.games.table import TableGame, counted
from netgame.protocol.updates import PlayerInfo, RoomInfo, Scoreboard, Standing
from netgame.server.telnet.layout import centred, grid
from netgame.store.records import placed

_PODIUM_COLUMNS = 22


def _counts(player: PlayerInfo | Standing) -> str:
    return f"{player.won}/{player.drawn}/{player.lost}"


def players(listed: Sequence[PlayerInfo]) -> list[str]:
    return [f"{player.name} ({_counts(player)})" for player in listed]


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


def result(board: Scoreboard) -> list[str]:
    awards = {name: f"+{counted(points, 'party point')}" for name, points in board.awards.items() if points}
    rows = [(f"  {row.name}", f"{row.points:5}", awards.get(row.name, "")) for row in board.rows]
    return ["Final scores:", *grid(rows)]


def standings(listed: Sequence[Standing]) -> list[str]:
    if not listed:
        return ["There are no standings yet: no match has been finished."]
    ranked = placed(listed)
    rows = [(f"{place}.", each.name, each.points, _counts(each)) for place, each in ranked]
    table = grid([("", "Name", "Points", "Won/drawn/lost"), *rows])
    return [*podium([(place, each.name) for place, each in ranked if each.points]), *table]


def podium(ranked: Sequence[tuple[int, str]]) -> list[str]:
    """Three of the places and names, best first. The first stands in the middle, and equal places equally high."""
    steps, edge = [], f"+{'-' * (_PODIUM_COLUMNS - 2)}+"
    for place, name in [*ranked[1:2], *ranked[:1], *ranked[2:3]]:
        faces = [str(place), *[""] * (3 - place)]
        block = [edge, *(f"|{centred(face, _PODIUM_COLUMNS - 2)}|" for face in faces), edge]
        steps.append([*[""] * (place - 1), name, *block])
    lines = [" ".join(centred(cell, _PODIUM_COLUMNS) for cell in row) for row in zip(*steps, strict=True)]
    return [*lines, ""] if lines else []
