"""What only a room's host may ask."""

import math

from netgame.games.contract import check_level
from netgame.protocol import requests
from netgame.protocol.codes import Title
from netgame.protocol.text import clean
from netgame.server.party.effects import Refused, refusing
from netgame.server.party.handlers import in_room
from netgame.server.party.handlers.call import Call
from netgame.server.party.match.arena import RunningArena
from netgame.server.party.room.room import Room


def add_bot(call: Call, room: Room, request: requests.AddBot) -> None:
    with refusing(Title.UNKNOWN_LEVEL):
        level = check_level(clean(request.level))
    if isinstance(room.match, RunningArena) and room.playing and room.match.concerns_others(call.player):
        raise Refused(Title.MATCH_ON, "A bot would change this match for the others. Add it before the next.")
    room.add_bot(level)


def set_options(call: Call, room: Room, request: requests.SetOptions) -> None:
    if room.playing:
        raise Refused(Title.MATCH_ON, "Options can be changed between matches.")
    with refusing(Title.WRONG_OPTION):
        options = room.game.configure(room.options | request.options)
    if options != room.options:
        _ask_again(room)
    room.set_options(options)


def _ask_again(room: Room) -> None:
    for seat in room.seating.seats:
        seat.ready = False


def start(call: Call, room: Room, _: requests.Start) -> None:
    if room.starter.unanimous and not room.playing and len(room.seating.people) > 1:
        in_room.ready(call, room, requests.Ready())
    else:
        room.start()


def end_match(call: Call, room: Room, request: requests.EndMatch) -> None:
    if not room.playing:
        raise Refused(Title.NO_MATCH, "No match is on in this room.")
    room.break_off(f"{call.player.name} has gone back to the options." if request.void else "")


def pause(call: Call, room: Room, request: requests.Pause) -> None:
    name = call.player.name
    if not room.playing:
        _ask_again(room)  # Between matches this is the host's "not yet" to those who are ready.
    elif request.paused and not room.paused and room.others_wait:
        room.powers.take_pause()
        room.pause(True, f"{name} paused the match. It goes on within {math.ceil(room.powers.pause_seconds)} s.")
    else:
        room.pause(request.paused, f"{name} {'paused' if request.paused else 'resumed'} the match.")
