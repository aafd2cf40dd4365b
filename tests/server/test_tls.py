"""The game port under TLS: the manual's client, and handshakes that stall, are garbled or come in crowds."""

import random
import re
import socket
import ssl
from contextlib import closing
from pathlib import Path

import pytest

from netgame.protocol import VERSION, ProtocolError, frames, requests, tls, updates
from netgame.server import handshakes
from netgame.server.loop import STEP
from netgame.server.party import limits
from netgame.server.party_key import PartyKey
from netgame.store.database import Store
from netgame.store.records import StoreError
from netgame.testing import Server
from tests.server.rig import open_channels
from tests.store.samples import sql


def hello():
    return tls.Channel().take()


def secured(rig):
    raw, channel = rig.raw(), tls.Channel()
    raw.send(channel.take())
    rig.until(lambda: raw.received, 1)
    channel.receive(bytes(raw.received))
    raw.received.clear()
    raw.send(channel.take())
    return raw, channel


def with_tls_state(rig):
    return [one for one in rig._server._connections._connections.values() if one.tls and not one.tls.is_open]


def test_the_manuals_example_logs_in_and_sees_the_key_that_clients_keep():
    manual = (Path(__file__).parents[2] / "docs/protocol.md").read_text("utf-8")
    with Server(realtime=True) as server:
        names = {"host": "127.0.0.1", "port": server._server.port}
        exec(re.search(r"## TLS\n.*?```python\n(.*?)```", manual, re.DOTALL)[1], names)
        with names["connection"] as connection:
            connection.sendall(frames.encode(requests.Login(VERSION, "Ann")))
            assert isinstance(next(frames.update_reader().feed(connection.recv(1 << 16))), updates.Welcome)
            assert (connection.version(), names["fingerprint"]) == ("TLSv1.3", server.client("Bo")._link.key)


def test_an_older_tls_is_refused():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode, context.maximum_version = False, ssl.CERT_NONE, ssl.TLSVersion.TLSv1_2
    with (
        Server(realtime=True) as server,
        socket.create_connection(("127.0.0.1", server._server.port), 10) as plain,
        pytest.raises(ssl.SSLError, match="PROTOCOL_VERSION"),
    ):
        context.wrap_socket(plain)


@pytest.mark.parametrize("piece", [1, 7, 5000, 1 << 20])
def test_records_give_the_same_bytes_however_they_are_split(piece):
    (client, server), plain = open_channels(), random.Random(1).randbytes(40_000)
    sealed = server.seal(plain)
    assert b"".join(client.receive(sealed[at : at + piece]) for at in range(0, len(sealed), piece)) == plain


def test_a_record_that_was_changed_or_is_repeated_is_refused():
    for spoil in (lambda record: record[:-1] + bytes([record[-1] ^ 1]), lambda record: record * 2):
        client, server = open_channels()
        with pytest.raises(ProtocolError):
            server.receive(spoil(client.seal(b"hello")))


def test_the_key_and_the_ticket_last_as_long_as_the_party(tmp_path):
    def facts(password):
        with closing(Store(tmp_path)) as store:
            key = PartyKey(store)
            return key.fingerprint, key.ticket(password)

    first = facts("sesame")
    assert facts("sesame") == first and facts("other")[1] != first[1] and facts("") == (first[0], "")
    with closing(Store(tmp_path)) as store:
        store.give_away()
    assert not set(facts("sesame")) & set(first)
    sql(tmp_path, "UPDATE party_key SET key = substr(key, 1, 60)")
    with pytest.raises(StoreError, match="key cannot be read"):
        facts("")


GARBLED = {
    "noise": lambda: b"\x16" + random.Random(1).randbytes(600),
    "a hello of noise": lambda: b"\x16\x03\x01\x02\x00\x01\x00\x01\xfc" + random.Random(1).randbytes(508),
    "too long a record": lambda: b"\x16\x03\x01\xff\xff",
    "too long a hello": lambda: b"\x16\x03\x01\x30\x00\x01\x01\x00\x00" + bytes(0x3000 - 4) + b"\x16\x03\x01\x30\x00",
    "endless tiny records": lambda: b"\x16\x03\x01\x00\x04\x01\x00\x30\x00" + b"\x16\x03\x01\x00\x01\x00" * 100,
    "a plain login after the hello": lambda: hello() + frames.encode(requests.Login(VERSION, "Eve")),
}


@pytest.mark.parametrize("kind", GARBLED)
def test_a_garbled_handshake_is_closed_at_once(rig, kind):
    raw = rig.raw()
    raw.send(GARBLED[kind]())
    rig.until(lambda: raw.closed, 0.1)
    assert not rig._server._connections.handshakes and not rig._server.party._sessions


@pytest.mark.parametrize("share", [0.01, 0.5, 1])
def test_a_handshake_that_stalls_is_closed_after_five_seconds(rig, share):
    raw, whole = rig.raw(), hello()
    raw.send(whole[: round(len(whole) * share)])
    assert rig.until(lambda: raw.closed) == pytest.approx(handshakes.SECONDS, abs=0.1)


def test_hundreds_of_handshakes_take_turns_and_keep_nobody_out_and_no_snapshot_back(rig, monkeypatch):
    monkeypatch.setattr(handshakes, "UNFINISHED", 40)
    ann, _ = rig.room("kurve", {"target": 100})
    rig.run(0.5)
    whole, crowd = hello(), [rig.raw() for _ in range(200)]
    for raw in crowd:
        raw.send(whole)
    answered = most = 0
    for _ in range(round((handshakes.SECONDS + 0.2) / STEP)):
        ann.link.snapshots.clear()
        rig.step()
        before, answered = answered, sum(bool(raw.received) for raw in crowd)
        most = max(most, len(with_tls_state(rig)))
        assert answered - before <= handshakes.A_TICK_BESIDE_ARENAS and ann.link.snapshots
    assert most == 40 and answered > 150 and all(raw.closed for raw in crowd)
    assert rig.client("Cy").connected


def test_newcomers_are_accepted_after_the_ticks_snapshots(rig, monkeypatch):
    rig.room("kurve", {"target": 100})
    rig.run(0.5)
    party, calls = rig._server.party, []
    for name in ("tick", "connect"):
        real = getattr(party, name)
        monkeypatch.setattr(party, name, lambda *args, name=name, real=real: calls.append(name) or real(*args))
    rig.raw()
    rig._server.tick()
    assert calls == ["tick", "connect"]


def test_a_crowd_from_one_address_keeps_no_other_waiting(rig):
    whole = hello()
    for raw in [rig.raw() for _ in range(60)]:
        raw.send(whole)
    other = rig.raw()
    rig.step()
    list(rig._server._connections._connections.values())[-1].address = "10.0.0.2"
    other.send(whole)
    assert rig.until(lambda: other.received) <= 2 * STEP


def test_a_full_server_says_so_under_tls_too(rig, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 0)
    with pytest.raises(ConnectionError, match="The server is full"):
        rig.client("Ann")


def test_a_browser_that_tries_https_is_told_the_way(rig):
    raw, channel = secured(rig)
    raw.send(channel.seal(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"))
    rig.until(lambda: raw.closed, 0.2)
    assert re.match(rb"HTTP/1.1 403 .*with http://", channel.receive(bytes(raw.received)), re.DOTALL)
