"""Requests about the connection itself, and those by which its machine takes the party over."""

from netgame.protocol import requests, signal, updates
from netgame.protocol.codes import Reason
from netgame.server.party.handlers.call import Call, Parts
from netgame.server.party.outbox import Listing
from netgame.server.party.players import Session


def log_in(parts: Parts, session: Session, request: requests.Login) -> None:
    parts.sessions.log_in(session, request, for_cup=parts.cups.needs_everyone)
    if player := session.player:
        parts.cups.show(player)
        parts.desk.show(player)
    if request.lists:
        # The last of these tells a client that it now knows whether it is in a room.
        for listing in (Listing.STANDINGS, Listing.PLAYERS, Listing.ROOMS):
            parts.lists.show(session, listing)


def log_out(parts: Parts, session: Session, _: requests.Logout) -> None:
    parts.sessions.log_out(session, Reason.LOGOUT, "Goodbye.")


def ping(parts: Parts, session: Session, request: requests.Ping) -> None:
    parts.outbox.send_to([session.id], updates.Pong(request.stamp))


def route(call: Call, request: requests.Route) -> None:
    """Show everyone how good a player's link is. The transport has already taken the route."""
    session = call.session
    grade = signal.grade(request.delay, request.loss, session.link)
    if grade != session.link and session.regrades.take(call.now):
        session.link = grade
        call.outbox.outdate(Listing.PLAYERS)
        if room := call.parts.rooms.of(call.player):
            call.parts.rooms.act(room, room.publish)


def take_over(call: Call, request: requests.TakeOver) -> None:
    call.parts.handover.answer(call.session, request)


def get_party(call: Call, request: requests.GetParty) -> None:
    call.parts.handover.send_part(call.session, request.offset)


def serving(call: Call, request: requests.Serving) -> None:
    call.parts.handover.serving(call.session, request)
