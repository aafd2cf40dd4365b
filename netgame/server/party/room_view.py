"""A room as its members see it, and as the lobby lists it."""

from typing import TYPE_CHECKING

from netgame.games.arena.game import ArenaGame
from netgame.protocol import updates

if TYPE_CHECKING:
    from netgame.server.party.room import Room


def _heading(room: "Room") -> tuple[int, str, str, updates.State, str]:
    return room.id, room.name, room.game.name, room.state, room.host.name if room.host else ""


def _watchers(room: "Room") -> list[str]:
    owners = {seat.owner for seat in room.seating.everyone}
    return [member.name for member in room.members if member.online and member not in owners]


def describe(room: "Room") -> updates.Room:
    seating, now = room.seating, room.hall.now
    deadline = room.resumes if room.playing else room.starter.deadline
    return updates.Room(
        *_heading(room),
        options=room.options,
        seats=[seat.info() for seat in seating.seats],
        queue=[seat.name for seat in seating.queue],
        watchers=_watchers(room),
        match=room.play.id if room.play else 0,
        paused=room.playing and (room.paused or not room.attended),
        starts_in=deadline - now if deadline is not None and deadline > now else None,
        wanted=room.starter.wanted,
    )


def summary(room: "Room") -> updates.RoomInfo:
    people = room.seating.headcount
    return updates.RoomInfo(
        *_heading(room),
        people=people,
        bots=len(room.seating.everyone) - people,
        watchers=len(_watchers(room)),
        open=people < room.seating.size and (not room.playing or isinstance(room.game, ArenaGame)),
    )
