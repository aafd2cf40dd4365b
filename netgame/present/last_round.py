"""A picture of how a match's last round or deal ended, from its replay."""

from typing import NamedTuple

from netgame import games
from netgame.games.arena.clip import Clip
from netgame.games.arena.corners import BadPage
from netgame.games.arena.view import Arena
from netgame.games.table import TableGame
from netgame.present.faces import PLAYERS, TEAM_COLOURS, Colour
from netgame.protocol import ProtocolError, replay
from netgame.protocol.updates import Room, Table


class Picture(NamedTuple):
    png: bytes
    colours: dict[str, Colour]
    """By name."""


def last_deal(name: str, data: bytes) -> list[str]:
    """Return the lines in which a terminal draws a table at its end. An arena or a damaged replay gives none."""
    try:
        tables = [message for _, message in replay.read(data) if isinstance(message, Table)]
    except ProtocolError:
        return []
    game = games.load(name)
    return game.picture(tables[-1].view, tables[-1].names) if tables and isinstance(game, TableGame) else []


def last_round(data: bytes) -> Picture | None:
    """Draw a replay's last round, or return None if the replay is of a table, is missing or is damaged."""
    from netgame.games.arena import picture  # It needs numpy, which no other screen waits for.

    arena = Arena()
    try:
        entries = [message for _, message in replay.read(data)]
        rooms = [message for message in entries if isinstance(message, Room)]
        clips = [message for message in entries if isinstance(message, replay.Clip)]
        if not (rooms and clips):
            return None
        clip = Clip(clips[-1].pages, clips[-1].statuses)
        arena.show("last", clip.pages_at(clip.last))
        # The lines of those who have crashed may fade after the round is decided.
        arena.show("decided", clip.pages_at(arena.status.ended or clip.last))
    except (ProtocolError, BadPage):
        return None
    seats = {seat.seat: TEAM_COLOURS[seat.team] if seat.team else PLAYERS[seat.colour] for seat in rooms[-1].seats}
    pixels = picture.paint(arena.status, arena.deadly, lambda seat: seats.get(seat, PLAYERS[seat]))
    return Picture(picture.png(pixels), {seat.name: seats[seat.seat] for seat in rooms[-1].seats})
