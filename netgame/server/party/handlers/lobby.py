"""What someone who is logged in asks of the party as a whole."""

import re
from functools import partial

from netgame.games.arena.game import ArenaGame
from netgame.protocol import CHAT_LENGTH, requests, updates
from netgame.protocol.codes import Title
from netgame.protocol.identity import digest
from netgame.protocol.text import clean
from netgame.server.party.allowances import CHAT, JOINS
from netgame.server.party.effects import Refused
from netgame.server.party.handlers import archive
from netgame.server.party.handlers.call import Call
from netgame.server.party.handlers.senders import room_of
from netgame.server.party.outbox import Listing
from netgame.server.party.room.rooms import load_game

_OWNER_COMMAND = re.compile(r"[#/] ?owner\b:?(.*)", re.IGNORECASE)
"""Telnet's command, which people also type into a window's or a page's chat."""


def show(call: Call, request: requests.Show) -> None:
    parts = call.parts
    if request.what == "matches":
        archive.list_matches(call)
    elif request.what == "room":
        room = room_of(call)
        parts.rooms.act(room, partial(room.show, call.player))
    else:
        parts.lists.show(call.session, Listing(request.what))


def _check_not_playing(call: Call) -> None:
    """Refuse a player who is in a match, so that nobody loses one by a slip."""
    room = call.parts.rooms.of(call.player)
    if room and room.playing and room.keeps_busy(call.player) and room.policy.binding:
        raise Refused(Title.YOU_ARE_PLAYING, "Finish or leave your match first. Whoever leaves loses it.")


def create(call: Call, request: requests.Create) -> None:
    rooms, game = call.parts.rooms, load_game(request.game, call.player)
    _check_not_playing(call)
    room, watch = rooms.open(game, request.options, request.name), call.player.projector
    room.host = call.player
    rooms.move([call.player], room, watch, start=game.max_players == 1 and not watch)


def join(call: Call, request: requests.Join) -> None:
    rooms, player = call.parts.rooms, call.player
    room, watch = rooms.find(request.room), request.watch or player.projector
    watch |= not (room.policy.hosted or room.seating.of(player))
    load_game(room.game.name, player)
    seated = bool(room.seating.of(player))
    if player.room == room.id and seated != watch:
        rooms.act(room, partial(room.show, player))
    elif seated:
        raise Refused(Title.YOU_HAVE_SEAT_HERE, "Leave the room first, then come back to watch.")
    else:
        _check_not_playing(call)
        if not room.bans.admit(player, call.now):
            raise Refused(Title.REMOVED_FROM_ROOM, "Its host removed you. Wait five minutes, or be invited back.")
        if not watch and isinstance(room.game, ArenaGame):
            room.need_space()
        if not call.allows(JOINS, str(room.id)):
            raise Refused(Title.TOO_OFTEN, "You have been in and out of this room too often. Wait five seconds.")
        rooms.move([player], room, watch)


def check_line(call: Call, text: str) -> str:
    """Return a chat line or an announcement as others may see it. Refuses one that would give a secret away."""
    text = clean(text)
    if key := call.parts.access.owner_keys.found_in(text):
        call.parts.access.owner_keys.present(key, call.session)  # Unless the connection is private, it is spent.
        raise Refused(Title.CANNOT_SAY_THAT, "That line holds the owner key, so nobody has been shown it.")
    if any(digest(word) == call.player.code_hash for word in text.lower().split()):
        raise Refused(Title.CANNOT_SAY_THAT, "That line holds your rejoin code, so nobody has been shown it.")
    if not 1 <= len(text) <= CHAT_LENGTH:
        raise Refused(Title.CANNOT_SAY_THAT, f"A chat line has 1 to {CHAT_LENGTH} characters.")
    return text


def say(call: Call, request: requests.Say) -> None:
    if command := _OWNER_COMMAND.match(clean(request.text)):  # Even a mistyped key is nearly the key.
        call.parts.access.check_owner(call.session, command[1])
        call.make_owner()
        return
    parts, player, text = call.parts, call.player, check_line(call, request.text)
    if not call.allows(CHAT):
        raise Refused(Title.TOO_MUCH_CHAT, f"Say at most {CHAT.a_second} lines a second.")
    room = parts.rooms.of(player)
    call.outbox.send(room.members if room else parts.players.in_lobby, updates.Said(player.name, text))


def invite(call: Call, request: requests.Invite) -> None:
    call.parts.invitations.invite(call.player, call.parts.players.find(request.name), request.game)


def answer(call: Call, request: requests.Answer) -> None:
    call.parts.invitations.answer(call.player, request.accept)


def withdraw(call: Call, _: requests.Withdraw) -> None:
    call.parts.invitations.withdraw(call.player)
