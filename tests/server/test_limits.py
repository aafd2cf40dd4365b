"""The limits on connections, and that nobody who meets one disturbs anyone else."""

import random
import socket

import pytest

from netgame.protocol import VERSION, frames, requests, updates
from netgame.server import tcp
from netgame.server.loop import STEP
from netgame.server.party import limits
from netgame.server.party.allowances import CHAT
from netgame.system import process


def padded(size):
    """A ping of that many bytes, with a field that no release knows."""
    body = b"\x82\xa4type\xa4ping\xa1x\xc5" + (size - 16).to_bytes(2) + bytes(size - 16)
    assert len(body) == size
    return size.to_bytes(4) + body


def test_a_message_over_4_kib_gets_an_error_and_is_closed(rig):
    ann = rig.raw("Ann")
    ann.send(padded(4096))
    rig.until(lambda: ann.all(updates.Pong), 0.1)
    ann.send(padded(4097))
    rig.until(lambda: ann.closed, 0.1)
    assert "4096" in ann.goodbye.message


@pytest.mark.parametrize("body", [b"", b"\xc1", b"\x01", b"\x81\xa4type\xa4keys", b"\x91" * 4000])
def test_a_malformed_message_closes_only_its_own_connection(rig, body):
    ann, bad = rig.client("Ann"), rig.raw("Bo")
    bad.send(len(body).to_bytes(4) + body)
    rig.until(lambda: bad.closed, 0.1)
    assert bad.goodbye.reason == "malformed"
    ann.say("still here")
    assert ann.reconnects == 0


def test_a_telnet_line_over_512_bytes_is_dropped_and_the_connection_lives(rig):
    ann = rig.raw("Ann", telnet=True)
    ann.send(b"#say " + b"x" * 508 + b"\r\n#who\r\n")
    rig.until(lambda: b"Ann (0/0/0)" in ann.received, 0.1)
    assert b"512 bytes" in ann.received


def test_200_messages_a_second_pass_and_more_are_refused_then_closed(rig):
    ann = rig.raw("Ann")
    for _ in range(30):
        ann.send(*[requests.Ping()] * 20)
        rig.run(0.1)
    assert len(ann.all(updates.Pong)) == 600
    ann.send(*[requests.Ping()] * 250)
    rig.run(0.1)
    assert "200" in ann.all(updates.Refusal)[0].message
    assert not ann.closed
    ann.send(*[requests.Ping()] * 400)
    rig.until(lambda: ann.closed, 0.2)
    assert ann.goodbye.reason == "flood"


def test_there_are_ten_seconds_to_log_in_and_five_minutes_over_telnet(rig):
    raw, spare, terminal = rig.raw(), rig.raw(), rig.raw(telnet=True)
    raw.send(requests.Ping())
    assert rig.until(lambda: raw.closed) == pytest.approx(10, abs=0.2)
    assert raw.goodbye.reason == "no-login"
    assert (spare.closed, spare.received) == (True, b"")  # It may be a browser's, which must be sent no frame.
    assert rig.until(lambda: terminal.closed, 300) == pytest.approx(290, abs=0.4)


def test_five_silent_seconds_count_as_a_drop_and_the_seat_is_kept(rig):
    (host,) = rig.room("plump", names=["Bo"], start=False)
    ann, terminal = rig.raw("Ann"), rig.raw("Cy", telnet=True)
    ann.send(requests.Join("plump"))
    assert rig.until(lambda: ann.closed) == pytest.approx(5, abs=0.2)
    host.poll(0)
    assert [(seat.name, seat.away) for seat in host.room.seats] == [("Bo", ""), ("Ann", "dropped")]
    assert not terminal.closed


def test_connections_have_no_delay_and_terminals_have_keepalive(rig):
    rig.raw("Ann"), rig.raw("Bo", telnet=True)
    game, terminal = (connection.socket for connection in rig._server._connections._connections.values())
    assert all(sock.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY) for sock in (game, terminal))
    assert terminal.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)


def test_a_connection_past_the_limit_is_told_that_the_server_is_full(rig):
    process.allow_connections(limits.CONNECTIONS)
    crowd = []
    while len(crowd) < limits.CONNECTIONS:
        crowd += [rig.raw(reads=False) for _ in range(50)]
        rig.step()
    late = [rig.raw() for _ in range(40)]
    for raw in late:
        raw.send(requests.Login(VERSION, "Late"))
    rig.step()
    assert all(f"full: it has {limits.CONNECTIONS}" in raw.goodbye.message for raw in late)
    assert len(rig._server._selector.get_map()) + 1 <= limits.CONNECTIONS + 12, "more than Windows could select on"
    crowd[0].socket.close()
    rig.step()
    assert rig.client("Ann").connected


def _deaf_client(rig):
    deaf = rig.raw("Deaf", reads=False)
    deaf.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 16)
    return deaf


def test_a_client_that_never_reads_is_dropped_at_1_mib(rig):
    for number in range(30):
        rig.client(f"a-rather-long-name{number}")
    deaf = _deaf_client(rig)
    connection = list(rig._server._connections._connections.values())[-1]
    most = 0
    while connection.socket.fileno() >= 0:
        most = max(most, len(connection.unsent))
        assert most <= tcp.UNSENT_BYTES == 1 << 20
        deaf.send(*[requests.Show("players")] * 3)
        rig.step()
    assert most > 1_000_000


def _play_kurve(rig, meanwhile=lambda: None):
    clients = rig.room("kurve", {"target": 3, "speed": 240}, ["Ann", "Bo", "Cy"])
    seen, whim = [], random.Random(1)

    def is_over():
        meanwhile()
        for client in clients:
            client.poll(0)
            if whim.random() < 0.05:
                client.steer(whim.choice(["left", "right", "straight", "straight"]))
        seen.append(clients[0].history[-1].pages if clients[0].history else None)
        return all(client.finished for client in clients)

    rig.until(is_over, 600)
    assert not any(client.reconnects for client in clients)
    return seen, clients[0].scores


def test_a_match_is_the_same_beside_idlers_a_deaf_client_a_chat_flood_and_random_bytes(make_rig):
    calm = _play_kurve(make_rig())

    rig, noise = make_rig(), random.Random(1)
    datagrams, ticks = rig.udp(), iter(range(100_000))
    deaf = _deaf_client(rig)
    for number in range(100):
        rig.raw(telnet=number % 2, reads=False)
    for number in range(20):
        rig.raw(f"a-rather-long-name{number}", telnet=True, reads=False)
    chatter = rig.raw("Chatter")

    def trouble():
        tick = next(ticks)
        if tick == 0:
            chatter.send(requests.Join("kurve", watch=True))
        chatter.send(*[requests.Say("spam " * 50)] * 2)
        deaf.send(*[requests.Show("players")] * 3)
        datagrams.send(noise.randbytes(noise.choice([0, 1, 19, 64, 1400])))
        if tick % 20 == 0 and tick < 2000:
            length = noise.randrange(1, 5000)
            rig.raw(telnet=tick % 40, reads=False).send(length.to_bytes(4) * (tick % 3 > 0) + noise.randbytes(length))

    assert _play_kurve(rig, trouble) == calm
    seconds = next(ticks) * STEP
    assert seconds < len(chatter.all(updates.Said)) <= CHAT.burst + CHAT.a_second * seconds
    assert "Deaf" not in [player.name for player in chatter.all(updates.Players)[-1].players]


def test_a_fault_in_one_connections_dialect_ends_only_that_connection(make_rig, monkeypatch, caplog):
    rig = make_rig()
    ann, bo = rig.client("Ann"), rig.raw("Bo", telnet=True)
    monkeypatch.setattr("netgame.server.telnet.Telnet.write", lambda *_: 1 / 0)
    ann.say("hello")
    rig.until(lambda: bo.closed, 0.1)
    ann.wait(lambda: [player.name for player in ann.players] == ["Ann"])
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


def test_a_request_that_comes_a_byte_at_a_time_is_answered(rig):
    ann = rig.raw()
    for byte in frames.encode(requests.Login(VERSION, "Ann")):
        ann.send(bytes([byte]))
        rig.step()
    assert ann.all(updates.Welcome)[0].name == "Ann"


def test_a_connection_that_has_no_address_by_the_time_it_is_accepted_is_let_go(rig, monkeypatch):
    """As on macOS, after a reset."""
    accept = socket.socket.accept
    with monkeypatch.context() as patch:
        patch.setattr(socket.socket, "accept", lambda listener: (accept(listener)[0], None))
        gone = rig.raw()
        rig.until(lambda: gone.closed)
    assert rig.client("Ann").name == "Ann"
