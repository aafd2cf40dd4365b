import os
import re
import select
import shutil
import socket
import subprocess

import pytest

from netgame.testing import Server


class Line:
    """A raw socket on the telnet port of a server whose clock the test moves."""

    def __init__(self, server):
        self.server = server
        self.socket = socket.create_connection(("127.0.0.1", server.telnet_port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.received = b""

    def send(self, data):
        self.socket.sendall(data)
        self.server.advance(0.02)
        return self

    def until(self, wanted):
        """All that comes up to and including `wanted`."""
        for _ in range(1000):
            if wanted in self.received:
                before, _, self.received = self.received.partition(wanted)
                return before + wanted
            self.server.advance(0.02)
            if select.select([self.socket], [], [], 0.002)[0]:
                self.received += self.socket.recv(1 << 16)
        raise AssertionError(f"{wanted} is not in {self.received[-500:]}")


@pytest.fixture
def server():
    with Server() as server:
        yield server


@pytest.fixture
def connect(server):
    lines = []
    yield lambda: lines.append(Line(server)) or lines[-1]
    for line in lines:
        line.socket.close()


def test_a_login_sent_a_byte_at_a_time_among_negotiation_gets_plain_text_back(connect):
    line = connect()
    line.until(b"#name NAME")
    for byte in b"\xff\xfb\x1f\xff\xfd\x01#nx\x7fame J\xc3\xb6rg\r\0#who\n":
        line.send(bytes([byte]))
    assert "Hello Jörg" in line.until("Jörg (0/0/0)\r\n".encode()).decode()
    line.send(b"#quit\r\n").until(b"Goodbye.\r\n")
    line.socket.settimeout(5)
    assert line.socket.recv(1) == b""


def test_lines_typed_ahead_are_answered_in_order(connect):
    script = b"#name Ann\n#allein\n" + b"0\n" * 3 + b"x" * 100_000 + b"\n#who\n"
    told = connect().send(script).until(b"Ann (0/0/0)")
    assert re.findall(rb"\d tr(?:y|ies)|too long", told) == [b"0 tries", b"1 try", b"2 tries", b"3 tries", b"too long"]


def test_a_flood_of_blank_lines_closes_only_that_connection(server, connect):
    ann, flood = connect().send(b"#name Ann\n"), connect()
    for _ in range(40):
        flood.send(b"\n" * 8000)
    flood.socket.settimeout(5)
    assert b"".join(iter(lambda: flood.socket.recv(1 << 16), b"")).endswith(b"messages a second.\r\n")
    assert b"Hello Ann" in ann.send(b"#who\n").until(b"Ann (0/0/0)")


def test_a_terminal_that_rejoins_into_an_arena_is_sent_no_snapshots(server, connect):
    ann = server.client("Ann")
    ann.create("kurve")
    ann.start()
    line = connect().send(f"#rejoin {ann.code}\n".encode())
    server.advance(1)
    told = line.send(b"#who\n").until(b"Ann (0/0/0)")
    assert b"needs the window" in told
    assert re.fullmatch(rb"[ -~\r\n]+", told)


class Program:
    """The system's telnet at a pseudo-terminal."""

    def __init__(self, port):
        self.terminal, far_end = os.openpty()
        command = ["telnet", "127.0.0.1", str(port)]
        self.process = subprocess.Popen(command, stdin=far_end, stdout=far_end, stderr=far_end, start_new_session=True)
        os.close(far_end)
        self.shown = ""

    def type(self, line):
        os.write(self.terminal, line.encode() + b"\r")

    def see(self, wanted):
        while wanted not in self.shown:
            assert select.select([self.terminal], [], [], 20)[0], f"{wanted!r} is not in {self.shown!r}"
            self.shown += os.read(self.terminal, 4096).decode().replace("\r", "")
        self.shown = self.shown.partition(wanted)[2]

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.terminal)


@pytest.mark.skipif(os.name != "posix" or not shutil.which("telnet"), reason="needs the telnet program and a pty")
def test_real_telnet_plays_a_client_through_an_invitation_two_rounds_and_who(request):
    def bo_plays(square):
        bo.wait(lambda: bo.my_turn)
        bo.play(square)

    def ann_plays(square):
        ann.see("Your turn")
        ann.type(f"#{square}")

    with Server(realtime=True) as server:
        bo, ann = server.client("Bo"), Program(server.telnet_port)
        request.addfinalizer(ann.close)
        ann.see("#name NAME")
        ann.type("#name Ann")
        ann.see("rejoin code")
        ann.type("#ask bo")
        bo.wait(lambda: bo.invitation)
        bo.answer(True)

        for play, square in zip([ann_plays, bo_plays] * 3, "14253", strict=False):
            play(square)
        ann.see("\nX X X\nO O -\n- - -\nAnn wins")
        ann.see("Another round?")
        ann.type("#yes")
        bo.ready()

        for play, square in zip([bo_plays, ann_plays] * 5, "123546879", strict=False):
            play(square)
        ann.see("\nX O X\nX O O\nO X X\nThe board is full: a draw.")
        ann.type("#who")
        ann.see("\nBo (0/1/1)\nAnn (1/1/0)\n")
        ann.type("#quit")
        ann.see("Goodbye.")
        bo.wait(lambda: bo.room is None)
