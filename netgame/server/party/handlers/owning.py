"""What only the person who runs the server may ask."""

from netgame.games.table import join_names
from netgame.protocol import requests, updates
from netgame.protocol.codes import Kind, Title
from netgame.protocol.text import clean, fold
from netgame.server.party.cup import orders
from netgame.server.party.effects import Refused
from netgame.server.party.handlers import connection
from netgame.server.party.handlers.call import Call, Parts
from netgame.server.party.handlers.lobby import check_line
from netgame.server.party.handlers.people import drop_companion
from netgame.server.party.players import Session


def own(parts: Parts, session: Session, request: requests.Own) -> None:
    parts.access.check_owner(session, request.key)
    if session.player:
        Call(parts, session, session.player).make_owner()


def remove_guest(call: Call, request: requests.RemoveGuest) -> None:
    parts = call.parts
    key = fold(request.name)
    for keyboard in [player for player in parts.players.values() if key in map(fold, player.companions)]:
        drop_companion(parts, keyboard, request.name)
        if key not in parts.players:  # They have no device to keep out.
            call.tell(Kind.INFO, f"{clean(request.name)} no longer plays at {keyboard.name}'s screen.")
            return
    guest = parts.players.get(key) or parts.players.find(request.name)
    if guest is call.player:
        raise Refused(Title.CANNOT_REMOVE, "That is you. Name a guest.")
    names = parts.access.removals.add(guest, call.session)
    for name in names:
        parts.cups.remove(name)
        parts.sessions.expel(name, call.player)
    text = f"{guest.name} has been removed."
    if twins := names[1:]:
        text += f" The same device was also here as {join_names(twins)}."
    if parts.access.removals.at_address(guest.machine) and (
        others := [player.name for player in parts.players.values() if player.machine == guest.machine]
    ):
        text += f" Still here from the same address: {join_names(others[:10])}."
    call.tell(Kind.INFO, text)
    parts.desk.publish()


def readmit(call: Call, request: requests.Readmit) -> None:
    names = call.parts.access.removals.lift(request.name)
    for name in names:
        call.parts.cups.remove(name, removed=False)
    call.tell(Kind.INFO, f"{join_names(names)} can come back.")
    call.parts.desk.publish()


def admit(call: Call, request: requests.Admit) -> None:
    parts = call.parts
    applicant = parts.access.applicants.admit(request.number)
    if applicant.session.id in parts.sessions and applicant.session.player is None:
        connection.log_in(parts, applicant.session, applicant.login)
    call.tell(Kind.INFO, f"{applicant.name} has been let in.")
    parts.desk.publish()


def announce(call: Call, request: requests.Announce) -> None:
    notice = updates.Notice(Kind.PARTY, check_line(call, request.text), by=call.player.name)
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
            if cup:
                orders.check_void(orders.Order(cup, call.player), room)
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
