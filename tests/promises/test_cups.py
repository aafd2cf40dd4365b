"""A release's clients know nothing of cups, and are taken through one all the same."""

import subprocess
import sys

import pytest

from netgame.protocol import requests
from netgame.testing import Server

GUEST = """
import sys
from netgame.client import Client

with Client(sys.argv[1], "Old") as client:
    played = []
    while True:
        for update in client.poll():
            if "title" in getattr(update, "text", "") or "champion" in getattr(update, "text", ""):
                sys.exit(print(played))
        if client.my_turn:
            client.play(client.view["legal"][0])
        elif client.arena and client.seats and not client.finished:
            client.steer("left")
        if client.finished and client.room and client.room.game not in played and client.name in client.scores:
            played.append(client.room.game)
"""


@pytest.mark.slow
def test_an_old_client_is_taken_to_every_event_with_no_request_of_its_own(release):
    with Server(realtime=True) as server:
        owner = server.client("Owner")
        owner._ask(requests.Own(server._server.party.owner_key))
        command = [sys.executable, "-c", GUEST, server.address]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **release.popen) as old:
            try:
                owner.wait(lambda: len(owner.players) == 2)
                events = [requests.Event("plump", {"cards": 2, "deals": "down", "pace": 0})]
                owner._ask(requests.StartCup(events, requests.Event("kurve", {"rounds": 1})))
                while old.poll() is None:
                    owner.poll(0.1)
                    if owner.room and owner.room.state == "waiting":
                        owner._ask(requests.GoOn())
                    if owner.my_turn:
                        owner.play(owner.view["legal"][0])
            finally:
                old.kill()
            assert old.stdout.read().strip() == "['plump', 'kurve']"
