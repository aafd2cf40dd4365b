"""What only the person who runs the server may ask."""

from netgame.protocol import requests, updates
from netgame.protocol.codes import Kind, Title
from netgame.protocol.text import fold
from netgame.server.party.cup import orders
from netgame.server.party.effects import Refused
from netgame.server.party.handlers.call import Call
from netgame.server.party.handlers.lobby import check_line


def own(call: Call, request: requests.Own) -> None:
    call.parts.access.check_owner(call.session, request.key)
    call.session.owner = True
    text = "You run this server: you can start cups and games for everyone, call a break and remove guests."
    call.tell(Kind.OWNER, text)
    call.parts.desk.show(call.player)


def remove_guest(call: Call, request: requests.RemoveGuest) -> None:
    parts = call.parts
    guest = parts.players.get(fold(request.name)) or parts.players.find(request.name)
    if guest is call.player:
        raise Refused(Title.CANNOT_REMOVE, "That is you. Name a guest.")
    parts.cups.remove(guest.name)
    parts.sessions.expel(guest, call.session)
    call.tell(Kind.INFO, f"{guest.name} has been removed.")
    parts.desk.publish()


def readmit(call: Call, request: requests.Readmit) -> None:
    name = call.parts.access.readmit(request.name)
    call.parts.cups.remove(name, removed=False)
    call.tell(Kind.INFO, f"{name} can come back.")
    call.parts.desk.publish()


def announce(call: Call, request: requests.Announce) -> None:
    notice = updates.Notice(Kind.PARTY, check_line(request.text), by=call.player.name)
    call.outbox.send(call.parts.players.values(), notice)
    for player in call.parts.players.values():
        player.announced.append((call.now, notice))


def take_break(call: Call, request: requests.TakeBreak) -> None:
    call.parts.desk.set_break(request.on)
    call.parts.desk.publish()
    call.parts.cups.review()


def stop_match(call: Call, request: requests.StopMatch) -> None:
    with call.parts.rooms.request(call.parts.rooms.find(request.room)) as room:
        if not room.playing:
            raise Refused(Title.NO_MATCH, f"No match is on in that {room.game.title} room.")
        if (cup := call.parts.cups.current) and orders.stop_own_match(orders.Order(cup, call.player), room):
            return
        if request.void:
            room.void(f"{call.player.name} has voided the match: it has no result.")
        else:
            room.stop(f"{call.player.name} has ended the match as it stands.")
    if call.player.room != room.id:
        done = "has no result" if request.void else "has ended as it stood"
        call.tell(Kind.INFO, f"The {room.game.title} match {done}.")


def spotlight(call: Call, request: requests.Spotlight) -> None:
    call.parts.desk.spotlight = call.parts.rooms.find(request.room) if request.room.strip() else None
    call.parts.desk.publish()


def new_party(call: Call, _: requests.NewParty) -> None:
    everyone = list(call.parts.players.values())
    call.parts.roster.begin_party()
    call.parts.cups.put_away()
    call.parts.cups.review()
    call.parts.context.results.clear(news_for=everyone)
    call.outbox.tell(everyone, Kind.PARTY, "A new party has begun, and the standings start from zero.")


def hand_over(call: Call, request: requests.HandOver) -> None:
    if request.name:
        call.parts.handover.ask(call.player, request.name)
    else:
        call.parts.handover.call_off(call.player)
