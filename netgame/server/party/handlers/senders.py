"""Who may send a request. Each of these puts its check in front of a handler, and hands it what has been proved."""

from collections.abc import Callable
from typing import Any, TypeVar

from netgame.protocol.codes import Title
from netgame.protocol.requests import Request
from netgame.server.party.effects import Refused
from netgame.server.party.handlers.call import Call, Parts
from netgame.server.party.players import Player, Session
from netgame.server.party.room.room import Room

R = TypeVar("R", bound=Request)
Entry = tuple[type[Request], Callable[[Parts, Session, Any], None]]


def room_of(call: Call) -> Room:
    if room := call.parts.rooms.of(call.player):
        return room
    raise Refused(Title.NOT_IN_ROOM, "You are in the lobby. Join or open a room first.")


def need_host(room: Room, player: Player) -> None:
    if not room.policy.hosted:
        raise Refused(
            Title.ONLY_HOST, "This game is for everyone, and has no host. Say that you are ready, or ask the owner."
        )
    if room.host is not player:
        host = room.host.name if room.host else "whoever sits down first"
        raise Refused(Title.ONLY_HOST, f"Only the room's host can do that. Ask {host}.")


def anyone(kind: type[R], handle: Callable[[Parts, Session, R], None]) -> Entry:
    return kind, handle


def logged_in(kind: type[R], handle: Callable[[Call, R], None]) -> Entry:
    def run(parts: Parts, session: Session, request: R) -> None:
        if session.player is None:
            raise Refused(Title.NOT_LOGGED_IN, "Log in with a name first.")
        handle(Call(parts, session, session.player), request)

    return kind, run


def guest(kind: type[R], handle: Callable[[Call, R], None]) -> Entry:
    """Anyone logged in but a projector."""

    def run(call: Call, request: R) -> None:
        if call.player.projector:
            raise Refused(Title.YOU_ARE_WATCHING, "A projector takes no seat. Connect as a player for that.")
        handle(call, request)

    return logged_in(kind, run)


def owner(kind: type[R], handle: Callable[[Call, R], None]) -> Entry:
    def run(call: Call, request: R) -> None:
        if not call.session.owner:
            raise Refused(Title.ONLY_OWNER, "Give the owner key first. The server prints it when it starts.")
        handle(call, request)

    return logged_in(kind, run)


def member(kind: type[R], handle: Callable[[Call, Room, R], None]) -> Entry:
    """Someone in a room."""

    def run(call: Call, request: R) -> None:
        with call.parts.rooms.request(room_of(call)) as room:
            handle(call, room, request)

    return logged_in(kind, run)


def host(kind: type[R], handle: Callable[[Call, Room, R], None]) -> Entry:
    def run(call: Call, room: Room, request: R) -> None:
        need_host(room, call.player)
        handle(call, room, request)

    return member(kind, run)
