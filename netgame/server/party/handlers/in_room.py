"""What members ask of their room."""

from functools import partial
from itertools import count

from netgame.games.arena.game import ArenaGame
from netgame.protocol import requests
from netgame.protocol.codes import Kind, Stop, Title
from netgame.protocol.text import clean, fold, numbered
from netgame.server.party.allowances import SECOND_THOUGHTS
from netgame.server.party.effects import Refused
from netgame.server.party.handlers.call import Call
from netgame.server.party.handlers.people import add_companion, drop_companion, is_taken
from netgame.server.party.handlers.senders import need_host, room_of
from netgame.server.party.match.arena import RunningArena
from netgame.server.party.match.table import RunningTable
from netgame.server.party.players import Player
from netgame.server.party.room.room import Room
from netgame.server.party.seats import Seat

_WHY_NO_MOVE = {
    Stop.BREAK: "It is a break. Wait until the owner lifts it.",
    Stop.OUTAGE: "The cup waits for guests who have dropped. It goes on when they are back, or the owner says so.",
    Stop.PAUSE: "The host has paused the match. Wait until it goes on.",
}


def press(call: Call, keys: requests.Keys) -> None:
    """The commonest request. It changes nothing that the room would have to tell."""
    room = room_of(call)
    seat = _own_seat(room, call.player, keys.seat)
    if room.playing and isinstance(room.match, RunningArena):
        room.match.press(seat, keys.held, keys.at)
    else:
        seat.keys.waiting.append(keys.held)


def move(call: Call, room: Room, request: requests.Move) -> None:
    table, seat = _table(room, call.player)
    table.move(seat, request.turn, request.move)


def reading(call: Call, request: requests.Reading) -> None:
    call.session.reading = request.on


def hint(call: Call, room: Room, _: requests.GetHint) -> None:
    table, seat = _table(room, call.player)
    call.outbox.send(call.player, table.hint(seat))


def more_time(call: Call, room: Room, _: requests.MoreTime) -> None:
    table, seat = _table(room, call.player)
    table.more_time(seat)


def leave(call: Call, _: requests.Leave) -> None:
    room = room_of(call)
    call.parts.rooms.act(room, partial(room.leave, call.player))


def _own_seat(room: Room, player: Player, number: int) -> Seat:
    for seat in room.seating.seats:
        if seat.number == number and seat.owner is player:
            return seat
    raise Refused(Title.NOT_YOUR_SEAT, f"Seat {number} is not yours. The room message lists your seats.")


def _seated(room: Room, player: Player) -> list[Seat]:
    if seats := room.seating.seated(player):
        return seats
    raise Refused(Title.YOU_ARE_WATCHING, "You have no seat here. Join the room to play in its next match.")


def _table(room: Room, player: Player) -> tuple[RunningTable, Seat]:
    seat = _seated(room, player)[0]
    if not room.playing or not isinstance(room.match, RunningTable):
        cure = "The host starts one." if room.policy.hosted else "The next one comes by itself."
        raise Refused(Title.NO_MATCH, f"No table match is on in this room. {cure}")
    if room.stopped == Stop.READING:
        raise Refused(Title.PAUSED, f"{room.readers[0].name} is reading the rules. The match begins in a moment.")
    if room.stopped in _WHY_NO_MOVE:
        raise Refused(Title.PAUSED, _WHY_NO_MOVE[room.stopped])
    return room.match, seat


def ready(call: Call, room: Room, request: requests.Ready) -> None:
    player = call.player
    seats = _seated(room, player)
    if room.match and room.playing:
        room.match.wake(seats[0])
        return
    if seats[0].ready and not request.ready and not call.allows(SECOND_THOUGHTS):
        raise Refused(Title.TOO_OFTEN, "You have changed your mind too often. Wait five seconds, or leave the room.")
    if request.ready and not seats[0].ready and not player.projector:
        room.announce(Kind.READY, f"{player.name} is ready to play{' again' if room.match else ''}.", but=player)
    for seat in seats:
        seat.ready = request.ready


def add_seat(call: Call, room: Room, request: requests.AddSeat) -> None:
    parts, player, name = call.parts, call.player, request.name
    own = room.seating.of(player)
    if not isinstance(room.game, ArenaGame):
        raise Refused(Title.ONE_SEAT_EACH, "At a table everyone needs a screen of their own.")
    if not own:
        raise Refused(Title.YOU_ARE_WATCHING, "Join the room before you add a seat.")
    # A program that adds its seats in each room is given the ones that have followed it.
    for seat in own:
        if seat.followed and (seat.key == fold(name) or not name):
            seat.followed = False
            return
    room.need_space()
    if name and room.seating.named(fold(name)):
        raise Refused(Title.NAME_TAKEN, f"The name {clean(name)} is taken. Choose another.")
    name = name or next(each for number in count(2) if not is_taken(parts, each := numbered(player.name, number)))
    name = add_companion(parts, player, name)
    if not room.policy.hosted and room.match:
        call.tell(Kind.INFO, f"{name} plays from the next event.")
        return
    room.add_seat(Seat(name, player))
    room.announce(Kind.JOINED, f"{name} joined on {player.name}'s keyboard.", about=player)


def remove(call: Call, room: Room, request: requests.Remove) -> None:
    player, name = call.player, request.name
    key = fold(name)
    seat = room.seating.named(key)
    member = next((member for member in room.members if fold(member.name) == key), None)
    if member is player:
        raise Refused(Title.CANNOT_REMOVE, "That is you. Leave the room instead.")
    if key in map(fold, player.companions):
        is_ours = seat is None or seat.owner is player
        drop_companion(call.parts, player, name)
        if is_ours:
            return
    if not (seat and seat.owner is player):
        need_host(room, player)
    if member and not (seat and seat.owner is not member):
        room.bans.add(member, player, call.now)
        room.leave(member, f"{player.name} removed you from the room.", removed_by=player)
    elif seat is None:
        raise Refused(Title.NOBODY_OF_THAT_NAME, f"Nobody in this room is called {clean(name)[:40]!r}.")
    elif isinstance(room.match, RunningTable) and room.playing and seat in room.seating.seats:
        raise Refused(Title.MATCH_ON, "A bot at a table can be removed between matches.")
    else:
        room.vacate([seat], removed_by=None if seat.owner is player else player)


def set_team(call: Call, room: Room, request: requests.SetTeam) -> None:
    player = call.player
    theirs = (seat for seat in room.seating.seats if seat.number == request.seat and room.host is player)
    seat = next(theirs, None) or _own_seat(room, player, request.seat)
    if not room.policy.hosted:
        raise Refused(Title.ONLY_HOST, "In a game for everyone the teams are dealt, and nobody picks theirs.")
    if room.playing:
        raise Refused(Title.MATCH_ON, "Teams can be changed between matches.")
    if request.team > room.seating.teams:
        raise Refused(Title.NO_SUCH_TEAM, f"This room has {room.seating.teams or 'no'} teams. The host sets how many.")
    seat.team = request.team
