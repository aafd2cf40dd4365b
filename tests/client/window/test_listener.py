"""What someone who records the network gets from a cup with a hand-over: nothing that is meant for one guest."""

import socket
import sqlite3
import ssl
import time
from contextlib import closing

import msgpack
import pytest

from netgame.client import link as links
from netgame.client.sockets import Sockets
from netgame.client.window import hosting
from netgame.protocol import VERSION, frames, requests, updates
from netgame.protocol.codes import Phase
from netgame.store import files
from netgame.testing import Server
from netgame.testing.poor_link import Conditions, Lane, PoorLink, Stream
from netgame.testing.relay import Relay

PASSWORD, LINE = "sesame-and-more", "meet me in the kitchen"


@pytest.fixture
def server():
    with Server(password=PASSWORD) as server:
        yield server


@pytest.fixture
def recording(server, monkeypatch, tmp_path):
    """All that is sent either way, by TCP and UDP. Every link dials through a relay, to whichever server."""
    monkeypatch.setattr(files, "default_folder", lambda: tmp_path / "data")
    monkeypatch.setattr(hosting, "server_arguments", lambda _: ["--port=0", "--telnet-port=0", "--no-discovery"])
    recording, relays = bytearray(), {}

    def through_a_relay(family, address):
        if address[1] not in relays:
            relays[address[1]] = Relay(address[1], PoorLink(Conditions()), server._clock)
            server._relays.append(relays[address[1]])
        return Sockets(family, ("127.0.0.1", relays[address[1]].port))

    def recorded(put):
        return lambda lane, data, now: recording.extend(data) or put(lane, data, now)

    monkeypatch.setattr(links, "Sockets", through_a_relay)
    for kind in (Lane, Stream):
        monkeypatch.setattr(kind, "put", recorded(kind.put))
    return recording


def test_a_recording_of_a_cup_with_a_hand_over_holds_no_secret(desk, server, recording, tmp_path):
    owner, old_key = server.client("Owner", password=PASSWORD), server.owner_key
    desk.join(password=PASSWORD)
    owner.own(old_key)
    owner.start_cup("plump cards=10 deals=down turn_seconds=0")
    desk.wait(lambda: desk.guest.cup and desk.guest.cup.phase == Phase.BRIEFING)
    owner.go_on()
    desk.wait(lambda: desk.guest.table and owner.poll(0) is not None and owner.view)
    owner.say(LINE)
    hand = desk.guest.table.view["hand"]
    owner._ask(requests.HandOver("Ann"))
    desk.wait(lambda: desk.app.dialog)
    desk.run(1)
    desk.click("Take over")
    heard = []

    def in_real_time(condition):
        desk.wait(lambda: heard.extend(owner.poll(0)) or condition() or time.sleep(0.05), seconds=60)

    in_real_time(lambda: desk.guest.is_owner and desk.guest.settled and owner.reconnects)
    desk.app.visit.send(requests.Say(LINE))
    in_real_time(lambda: updates.Said("Ann", LINE) in heard)
    assert desk.guest.table.view["hand"] == hand and len(hand) > 2

    (folder,) = (tmp_path / "data" / files.TAKEN_OVER).iterdir()
    with closing(sqlite3.connect(folder / files.DATABASE)) as db:
        ((party_key, certificate),) = db.execute("SELECT * FROM party_key")
    words = [PASSWORD, LINE, owner.code, desk.guest.welcome.code, desk.guest.welcome.ticket, old_key]
    words += [desk.app.visit.server.owner_key, party_key.splitlines()[1], "Owner", "plump"]
    secrets = [*(word.encode() for word in words), ssl.PEM_cert_to_DER_cert(certificate)[-20:]]
    # One card has three bytes, which random ones would match by chance, so it is looked for beside its neighbour.
    secrets += [
        msgpack.packb(cards[at : at + 2])[1:] for cards in (hand, owner.view["hand"]) for at in range(len(hand) - 1)
    ]
    assert len(recording) > 20_000 and all(secrets)
    assert not [secret for secret in secrets if secret in recording]

    # The same recorder does see what a client with no TLS sends.
    with socket.create_connection(("127.0.0.1", server._relays[0].port)) as plain:
        plain.sendall(frames.encode(requests.Login(VERSION, "Plain", password=PASSWORD)))
        desk.wait(lambda: PASSWORD.encode() in recording)
