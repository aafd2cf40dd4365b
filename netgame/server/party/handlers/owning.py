"""What only the person who runs the server may ask."""

from netgame.protocol import requests
from netgame.protocol.codes import Kind, Title
from netgame.protocol.text import fold
from netgame.server.party.effects import Refused
from netgame.server.party.handlers.call import Call


def own(call: Call, request: requests.Own) -> None:
    call.parts.access.check_owner(call.session, request.key)
    call.session.owner = True
    text = "You run this server: you can start a new party and remove guests."
    call.parts.context.outbox.tell(call.player, Kind.OWNER, text)


def remove_guest(call: Call, request: requests.RemoveGuest) -> None:
    parts = call.parts
    guest = parts.players.get(fold(request.name)) or parts.players.find(request.name)
    if guest is call.player:
        raise Refused(Title.CANNOT_REMOVE, "That is you. Name a guest.")
    parts.sessions.expel(guest, call.session)
    parts.context.outbox.tell(call.player, Kind.INFO, f"{guest.name} has been removed.")


def new_party(call: Call, _: requests.NewParty) -> None:
    context, everyone = call.parts.context, list(call.parts.players.values())
    call.parts.roster.begin_party()
    context.results.clear(news_for=everyone)
    context.outbox.tell(everyone, Kind.PARTY, "A new party has begun, and the standings start from zero.")
