"""What members ask of their room, and who may ask it."""

from itertools import count

from netgame.games.arena.game import ArenaGame
from netgame.games.contract import check_level
from netgame.protocol import SEATS_PER_CONNECTION, requests
from netgame.protocol.text import check_name, clean, fold, numbered
from netgame.server.party.effects import Refused, refusing
from netgame.server.party.players import Player
from netgame.server.party.room import Room
from netgame.server.party.seats import Seat
from netgame.server.party.table_play import TablePlay


def press(room: Room, player: Player, keys: requests.Keys) -> None:
    _own_seat(room, player, keys.seat).keys.waiting.append(keys.held)


def handle(room: Room, player: Player, request: requests.Request) -> None:
    match request:
        case requests.Show():
            room.show(player)
            return
        case requests.Move():
            table, seat = _table(room, player)
            table.move(seat, request.turn, request.move)
            return
        case requests.MoreTime():
            table, seat = _table(room, player)
            table.more_time(seat)
        case requests.Leave():
            room.leave(player)
            return
        case requests.AddSeat():
            _add_seat(room, player, request.name)
        case requests.Remove():
            _remove(room, player, request.name)
        case requests.SetColour():
            _set_colour(room, _own_seat(room, player, request.seat), request.colour)
        case requests.SetTeam():
            _set_team(room, player, request)
        case requests.Ready():
            _ready(room, player, request.ready)
        case _:
            _as_host(room, player, request)
    room.changed()
    room.start_if_due()


def _as_host(room: Room, player: Player, request: requests.Request) -> None:
    _need_host(room, player)
    match request:
        case requests.AddBot():
            with refusing("Unknown level"):
                level = check_level(clean(request.level))
            room.add_bot(level)
        case requests.SetOptions():
            if room.playing:
                raise Refused("The match is on", "Options can be changed between matches.")
            with refusing("Wrong option"):
                room.set_options(room.game.configure(room.options | request.options))
        case requests.Start():
            if room.starter.unanimous and not room.playing and len(room.seating.people) > 1:
                _ready(room, player, True)
            else:
                room.start()
        case requests.Pause() if room.playing:
            room.pause(request.paused, f"{player.name} {'paused' if request.paused else 'resumed'} the match.")
        case requests.Pause():
            # Between matches this is the host's "not yet" to those who are ready.
            for seat in room.seating.seats:
                seat.ready = False


def _need_host(room: Room, player: Player) -> None:
    if room.host is not player:
        host = room.host.name if room.host else "whoever sits down first"
        raise Refused("Only the host", f"Only the room's host can do that. Ask {host}.")


def need_space(room: Room) -> None:
    """Bots do not count, since they give up their seats."""
    if room.seating.headcount >= room.seating.size:
        seats = f"{room.game.title} has {room.seating.size} seats."
        raise Refused("The room is full", f"{seats} Watch, or open another room.")


def _own_seat(room: Room, player: Player, number: int) -> Seat:
    for seat in room.seating.seats:
        if seat.number == number and seat.owner is player:
            return seat
    raise Refused("Not your seat", f"Seat {number} is not yours. The room message lists your seats.")


def _seated(room: Room, player: Player) -> list[Seat]:
    if seats := room.seating.seated(player):
        return seats
    raise Refused("You are watching", "You have no seat here. Join the room to play in its next match.")


def _table(room: Room, player: Player) -> tuple[TablePlay, Seat]:
    seat = _seated(room, player)[0]
    if not room.playing or not isinstance(room.play, TablePlay):
        raise Refused("No match", "No table match is on in this room. The host starts one.")
    if room.paused:
        raise Refused("Paused", "The host has paused the match. Wait until it goes on.")
    return room.play, seat


def _ready(room: Room, player: Player, ready: bool) -> None:
    seats = _seated(room, player)
    if room.playing:
        if isinstance(room.play, TablePlay):
            room.play.wake(seats[0])
        return
    if ready and not seats[0].ready:
        room.announce("ready", f"{player.name} is ready to play{' again' * bool(room.play)}.", but=player)
    for seat in seats:
        seat.ready = ready


def _add_seat(room: Room, player: Player, name: str) -> None:
    hall, own = room.hall, room.seating.of(player)
    if not isinstance(room.game, ArenaGame):
        raise Refused("One seat each", "At a table everyone needs a screen of their own.")
    if not own:
        raise Refused("You are watching", "Join the room before you add a seat.")
    if len(own) >= SEATS_PER_CONNECTION:
        raise Refused("The keyboard is full", f"One connection has at most {SEATS_PER_CONNECTION} seats.")
    need_space(room)

    def is_taken(name: str) -> bool:
        return fold(name) in hall.players or hall.is_taken(name)  # Someone who dropped may come back to theirs.

    if name:
        with refusing("Invalid name"):
            name = check_name(name)
        if is_taken(name):
            raise Refused("Name taken", f"The name {name} is taken. Choose another.")
    else:
        name = next(name for number in count(2) if not is_taken(name := numbered(player.name, number)))
    room.add_seat(Seat(name, player))
    room.announce("joined", f"{name} joined on {player.name}'s keyboard.")


def _remove(room: Room, player: Player, name: str) -> None:
    key = fold(name)
    seat = room.seating.named(key)
    member = next((member for member in room.members if fold(member.name) == key), None)
    if member is player:
        raise Refused("Cannot remove", "That is you. Leave the room instead.")
    if not (seat and seat.owner is player):
        _need_host(room, player)
    if member and not (seat and seat.owner is not member):
        room.expel(member, f"{player.name} removed you from the room.")
    elif seat is None:
        raise Refused("Nobody of that name", f"Nobody in this room is called {clean(name)[:40]!r}.")
    elif isinstance(room.play, TablePlay) and room.playing and seat in room.seating.seats:
        raise Refused("The match is on", "A bot at a table can be removed between matches.")
    else:
        room.vacate([seat], expelled=seat.owner is not player)


def _set_team(room: Room, player: Player, request: requests.SetTeam) -> None:
    theirs = (seat for seat in room.seating.seats if seat.number == request.seat and room.host is player)
    seat = next(theirs, None) or _own_seat(room, player, request.seat)
    if room.playing:
        raise Refused("The match is on", "Teams can be changed between matches.")
    if request.team > room.seating.teams:
        raise Refused("No such team", f"This room has {room.seating.teams or 'no'} teams. The host sets how many.")
    seat.team = request.team


def _set_colour(room: Room, seat: Seat, colour: int) -> None:
    if room.playing:
        raise Refused("The match is on", "Colours can be changed between matches.")
    for other in room.seating.seats:
        if other.colour == colour and other is not seat:
            if not other.bot:
                raise Refused("Colour taken", f"{other.name} has that colour. Pick another.")
            other.colour = seat.colour
    seat.colour = colour
    if seat.owner and seat.name == seat.owner.name:
        seat.owner.colour = colour
