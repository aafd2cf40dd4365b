"""Who plays at a connection, and with which face. These requests are good anywhere, in a room or outside."""

from functools import partial

from netgame.games.arena.game import ArenaGame
from netgame.protocol import SEATS_PER_CONNECTION, requests
from netgame.protocol.codes import Kind, Title
from netgame.protocol.text import check_name, fold
from netgame.server.party.allowances import JOINS
from netgame.server.party.effects import Refused, refusing
from netgame.server.party.handlers.call import Call, Parts
from netgame.server.party.outbox import Listing
from netgame.server.party.players import Player


def is_taken(parts: Parts, name: str) -> bool:
    return fold(name) in parts.players or parts.rooms.is_taken(name)  # Someone who dropped may come back to theirs.


def add_companion(parts: Parts, player: Player, name: str) -> str:
    """Put someone at a player's keyboard, unless they are there already. Returns their name as it is kept."""
    with refusing(Title.INVALID_NAME):
        name = check_name(name)
    if fold(name) not in map(fold, player.companions):
        if len(player.names) >= SEATS_PER_CONNECTION:
            raise Refused(Title.KEYBOARD_FULL, f"At most {SEATS_PER_CONNECTION} people play at one screen.")
        if is_taken(parts, name):
            raise Refused(Title.NAME_TAKEN, f"The name {name} is taken. Choose another.")
    player.companions = [*(other for other in player.companions if fold(other) != fold(name)), name]
    parts.context.faces.deal(name, parts.players)
    _save(parts, player)
    return name


def drop_companion(parts: Parts, player: Player, name: str) -> None:
    """Take someone off a player's keyboard, and out of the seat that they have by it."""
    player.companions = [other for other in player.companions if fold(other) != fold(name)]
    _save(parts, player)
    if (room := parts.rooms.of(player)) and (seat := room.seating.named(fold(name))) and seat.owner is player:
        parts.rooms.act(room, partial(room.vacate, [seat]))


def _save(parts: Parts, player: Player) -> None:
    parts.roster.save(player)
    parts.outbox.outdate(Listing.PLAYERS, Listing.STANDINGS)


def share(call: Call, request: requests.Share) -> None:
    parts, player = call.parts, call.player
    if request.on == (fold(request.name) in map(fold, player.companions)):
        return
    if not request.on:
        drop_companion(parts, player, request.name)
        return
    if not call.allows(JOINS, fold(request.name)[:40]):
        raise Refused(Title.TOO_OFTEN, "You have been in and out too often. Wait five seconds.")
    name, room = add_companion(parts, player, request.name), parts.rooms.of(player)
    if room and isinstance(room.game, ArenaGame):
        if room.policy.hosted and (player.projector or room.seating.of(player)):
            parts.rooms.act(room, partial(room.seat_companions, player))
        elif not room.policy.hosted and room.match:
            call.tell(Kind.INFO, f"{name} plays from the next event.")


def set_colour(call: Call, request: requests.SetColour) -> None:
    parts, player, face = call.parts, call.player, request.colour
    room = parts.rooms.of(player)
    seated = {seat.number: seat.name for seat in room.seating.seated(player)} if room else {}
    if seated and request.seat not in seated:
        raise Refused(Title.NOT_YOUR_SEAT, f"Seat {request.seat} is not yours. The room message lists your seats.")
    name = seated.get(request.seat, player.name)
    seats = [(room, seat) for room in parts.rooms.values() if (seat := room.seating.named(fold(name)))]
    if any(room.playing for room, _ in seats):
        raise Refused(Title.MATCH_ON, "Colours can be changed between matches.")
    if face != parts.context.faces.of(name) and (wearer := parts.context.faces.wearer(face, parts.players)):
        raise Refused(Title.COLOUR_TAKEN, f"{wearer} has that colour. Pick another.")
    parts.context.faces.put_on(name, face)
    for holder in [each for each in parts.players.values() if name in each.names]:
        _save(parts, holder)
    for room, seat in seats:
        parts.rooms.act(room, partial(room.seating.dress, seat, face))
