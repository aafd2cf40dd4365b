"""A room of 32 scripted guests, all on WebSockets or all on the window's TCP and UDP, timed by the kernel."""

import json
import random
import selectors
import socket
import struct
import time

import msgpack
import msgspec
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from benchmarks.server_crowd import SO_TIMESTAMPNS, Player, behind_grid
from netgame.games.arena.keys import LEFT, RIGHT
from netgame.games.arena.line import RATE
from netgame.protocol import VERSION, datagrams, requests, updates

GUESTS = 32
_KEYS_A_SECOND = 2.7
_SERIAL = 5


def _receive(sock: socket.socket) -> tuple[bytes, float]:
    data, stamps, *_ = sock.recvmsg(1 << 16, 64)
    seconds, nanoseconds = struct.unpack("qq", stamps[0][2]) if stamps else (time.time(), 0)
    return data, seconds + nanoseconds / 1e9


class Window:
    def __init__(self, port: int, name: str) -> None:
        self._player = player = Player(port, name)
        player.udp.send(datagrams.write_hello(player.expect(updates.Welcome).token))
        player.send(requests.Route(msgpack.unpackb(player.udp.recv(64))[1]))
        self.sockets, self.send = (player.udp, player.tcp), player.send
        self.press = player.send

    def read(self, sock: socket.socket) -> list[tuple[int, float]]:
        """The serial and the arrival of each snapshot."""
        data, arrived = _receive(sock)
        serial = msgpack.unpackb(data)[_SERIAL] if sock is self._player.udp else 0
        return [(serial, arrived)] if serial else []


class Phone:
    def __init__(self, port: int, name: str) -> None:
        self.sockets = (sock := socket.create_connection(("127.0.0.1", port), 10),)
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._wire = ClientProtocol(parse_uri(f"ws://127.0.0.1:{port}/play"), origin=f"http://127.0.0.1:{port}")
        self._wire.send_request(self._wire.connect())
        sock.sendall(b"".join(self._wire.data_to_send()))
        self.read(sock)
        self.send(requests.Login(VERSION, name, program=True, lists=False))

    def _say(self, text: bytes) -> None:
        self._wire.send_text(text)
        self.sockets[0].sendall(b"".join(self._wire.data_to_send()))

    def send(self, request: requests.Request) -> None:
        self._say(json.dumps(msgspec.to_builtins(request)).encode())

    def press(self, keys: requests.Request) -> None:
        """With the page's three chasers."""
        self.send(keys)
        for _ in range(3):
            self._say(b"")

    def read(self, sock: socket.socket) -> list[tuple[int, float]]:
        data, arrived = _receive(sock)
        self._wire.receive_data(data)
        unpacker = msgpack.Unpacker()
        for event in self._wire.events_received():
            if isinstance(event, Frame) and event.opcode is Opcode.BINARY:
                unpacker.feed(event.data)
        return [(datagram[_SERIAL], arrived) for datagram in unpacker if datagram[_SERIAL]]


class FullRoom:
    def __init__(self, kind: type[Window | Phone], port: int) -> None:
        self._guests = host, *others = [kind(port, f"guest{seat}") for seat in range(GUESTS)]
        self._selector, self._random = selectors.DefaultSelector(), random.Random(1)
        for guest in self._guests:
            for sock in guest.sockets:
                sock.setsockopt(socket.SOL_SOCKET, SO_TIMESTAMPNS, 1)
                self._selector.register(sock, selectors.EVENT_READ, guest)
        host.send(requests.Create("kurve", {"target": 1000, "play_out": True}))
        for guest in others:
            time.sleep(0.02)  # So that their seats are in this order.
            guest.send(requests.Join("kurve"))
        time.sleep(0.1)
        host.send(requests.Start())

    def play(self, seconds: float) -> list[float]:
        """The lateness in milliseconds of every guest's every snapshot."""
        offsets, end, pinged = [], time.perf_counter() + seconds, 0.0
        pressed = time.perf_counter()
        while (now := time.perf_counter()) < end:
            for key, _ in self._selector.select(0.005):
                offsets += [arrived - serial / RATE for serial, arrived in key.data.read(key.fileobj)]
            if now > pinged + 1:
                pinged = now
                for guest in self._guests:
                    guest.send(requests.Ping())
            while pressed < now:
                pressed += self._random.expovariate(GUESTS * _KEYS_A_SECOND)
                seat = self._random.randrange(GUESTS)
                self._guests[seat].press(requests.Keys(seat, self._random.choice((0, LEFT, RIGHT))))
        return behind_grid(offsets, 2 * RATE * GUESTS)

    def close(self) -> None:
        for key in list(self._selector.get_map().values()):
            key.fileobj.close()
        self._selector.close()
