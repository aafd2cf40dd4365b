"""The steps of a hand-over."""

from netgame.protocol import requests
from netgame.server.party.handlers.call import Call


def hand_over(call: Call, request: requests.HandOver) -> None:
    if request.name:
        call.parts.handover.ask(call.player, request.name)
    else:
        call.parts.handover.call_off(call.player)


def take_over(call: Call, request: requests.TakeOver) -> None:
    call.parts.handover.answer(call.session, request)


def get_party(call: Call, request: requests.GetParty) -> None:
    call.parts.handover.send_part(call.session, request.offset)


def serving(call: Call, request: requests.Serving) -> None:
    call.parts.handover.serving(call.session, request)
