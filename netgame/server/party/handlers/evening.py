"""Requests that run the evening: games for everyone, and cups."""

from netgame.games.events import Event, Programme, check_count, party_event
from netgame.protocol import requests
from netgame.protocol.codes import Kind, Title
from netgame.server.party.cup import orders
from netgame.server.party.effects import Refused, refusing
from netgame.server.party.handlers.call import Call
from netgame.server.party.room.rooms import load_game


def _event(asked: requests.Event | requests.NextGame | requests.AddEvent) -> Event:
    game = load_game(asked.game)
    with refusing(Title.WRONG_OPTION):
        return party_event(game.name, asked.options)


def _order(call: Call, confirmed: bool = False) -> orders.Order:
    return orders.Order(call.parts.cups.running, call.player, confirmed)


def next_game(call: Call, request: requests.NextGame) -> None:
    call.parts.cups.start(Programme([_event(request)]), False, request.confirm)
    call.parts.cups.review()


def start_cup(call: Call, request: requests.StartCup) -> None:
    with refusing(Title.CANNOT_CHANGE_CUP):
        events = check_count(map(_event, request.events))
    call.parts.cups.start(Programme(events, _event(request.final) if request.final else None), True, request.confirm)
    call.parts.cups.review()


def add_event(call: Call, request: requests.AddEvent) -> None:
    orders.add(call.parts.cups.running, _event(request))
    call.parts.cups.review()


def skip_event(call: Call, request: requests.SkipEvent) -> None:
    orders.skip(_order(call, request.confirm), request.number)
    call.parts.cups.review()


def replay_event(call: Call, request: requests.ReplayEvent) -> None:
    orders.replay(_order(call, request.confirm), request.number)
    call.parts.cups.review()


def go_on(call: Call, _: requests.GoOn) -> None:
    cup = call.parts.cups.running
    if call.parts.context.on_break:
        raise Refused(Title.ON_BREAK, "It is a break. Lift it first.")
    orders.go_on(cup)
    call.parts.cups.review()


def finish_event(call: Call, request: requests.FinishEvent) -> None:
    orders.finish(_order(call, request.confirm))
    call.parts.cups.review()


def sit_out_guest(call: Call, request: requests.SitOutGuest) -> None:
    name = orders.sit_out(_order(call), request.name)
    if call.parts.cups.running.entrants.plays(name):
        call.tell(Kind.INFO, f"{name} is your rival, and is sat out in a briefing unless they do something first.")
    else:
        call.tell(Kind.INFO, f"{name} sits out until they do something.")
    call.parts.cups.review()


def end_cup(call: Call, request: requests.EndCup) -> None:
    orders.end(_order(call, request.confirm))
    call.parts.cups.review()


def pick(call: Call, request: requests.Pick) -> None:
    call.parts.audience.pick(call.player, request.name)


def cheer(call: Call, _: requests.Cheer) -> None:
    call.parts.audience.cheer(call.player)


def sit_out(call: Call, request: requests.SitOut) -> None:
    """Sit a guest out, or let them back in.

    It shows at the cup's next look, so that a guest's requests cannot multiply what everyone is sent.
    """
    call.parts.cups.sit_out(call.player, request.out)
