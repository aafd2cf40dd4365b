"""What only a room's host may ask."""

from netgame.games.contract import check_level
from netgame.protocol import requests
from netgame.protocol.codes import Title
from netgame.protocol.text import clean
from netgame.server.party.effects import Refused, refusing
from netgame.server.party.handlers import in_room
from netgame.server.party.handlers.call import Call
from netgame.server.party.room.room import Room


def add_bot(call: Call, room: Room, request: requests.AddBot) -> None:
    with refusing(Title.UNKNOWN_LEVEL):
        level = check_level(clean(request.level))
    room.add_bot(level)


def set_options(call: Call, room: Room, request: requests.SetOptions) -> None:
    if room.playing:
        raise Refused(Title.MATCH_ON, "Options can be changed between matches.")
    with refusing(Title.WRONG_OPTION):
        room.set_options(room.game.configure(room.options | request.options))


def start(call: Call, room: Room, _: requests.Start) -> None:
    if room.starter.unanimous and not room.playing and len(room.seating.people) > 1:
        in_room.ready(call, room, requests.Ready())
    else:
        room.start()


def pause(call: Call, room: Room, request: requests.Pause) -> None:
    if room.playing:
        room.pause(request.paused, f"{call.player.name} {'paused' if request.paused else 'resumed'} the match.")
    else:
        # Between matches this is the host's "not yet" to those who are ready.
        for seat in room.seating.seats:
            seat.ready = False
