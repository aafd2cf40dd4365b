"""Rooms of eight Kurve clients that cost far less than the server, yet steer well enough for rounds of a usual length.

Each client has its own TCP connection and UDP socket. One per room reads the snapshots, ten times a second, for all.
Their keys name ticks and are chased, as a window's are on Wi-Fi.
"""

import math
import random
import socket
import statistics
import struct
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Self, TypeVar

from benchmarks.plain import FRAME_START, PlainChannel
from netgame.client.chasers import Chasers
from netgame.games.arena.keys import LEFT, RIGHT
from netgame.games.arena.line import CIRCLE, FINE, RATE, TURN_RADIUS, Line
from netgame.games.arena.view import Arena
from netgame.protocol import VERSION, datagrams, frames, requests, tls, updates
from netgame.protocol.snapshots import Assembler

PLAYERS = 8
_LOOK_SECONDS = 0.1
_LEAD_TICKS = 6
SO_TIMESTAMPNS = 35
_CELL = 14 * FINE
_STEPS = range(2, 12)
U = TypeVar("U", bound=updates.Update)


def _path(side: int) -> list[complex]:
    """Places a cell apart, for a head at 0 that faces east, turns a quarter circle to that side and goes straight."""
    place, facing, places = 0j, 1 + 0j, []
    for step in range(_STEPS.stop):
        facing *= math.e ** (1j * side * _CELL / FINE / TURN_RADIUS * (0 < step < 6))
        places.append(place := place + facing * _CELL)
    return places[_STEPS.start - 1 :]


_PATHS = {0: _path(0), LEFT: _path(-1), RIGHT: _path(1)}


def _waiting(sock: socket.socket) -> Iterator[bytes]:
    with suppress(BlockingIOError):
        while data := sock.recv(1 << 16):
            yield data
        raise ConnectionError("The server has closed a connection.")


def behind_grid(offsets: list[float], batch: int) -> list[float]:
    """In milliseconds. After a long stall the server keeps to a later grid, so each batch is held to its own."""
    late = []
    for start in range(0, len(offsets), batch):
        best = min(offsets[start : start + batch])
        late += [(offset - best) * 1000 for offset in offsets[start : start + batch]]
    return late


class Player:
    def __init__(self, port: int, name: str, encrypted: bool = True) -> None:
        self.tcp, self.udp = socket.create_connection(("127.0.0.1", port), 10), socket.socket(type=socket.SOCK_DGRAM)
        self.tcp.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.udp.connect(("127.0.0.1", port))
        self.udp.settimeout(10)
        self._reader = frames.update_reader()
        self._channel = channel = tls.Channel() if encrypted else PlainChannel()
        self._chasers = Chasers(tls.RECORD_START if encrypted else FRAME_START)
        self.tcp.sendall(channel.take())
        while not channel.is_open:
            channel.receive(self.tcp.recv(1 << 16))
            self.tcp.sendall(channel.take())
        self.held = 0
        self.send(requests.Login(VERSION, name, program=True, lists=False))

    def send(self, request: requests.Request) -> None:
        self.tcp.sendall(self._chasers.before(self._channel.seal(frames.encode(request))))
        if isinstance(request, requests.Keys) and request.at is not None:
            self._chasers.chase(0)

    def chase(self) -> None:
        """All the chasers of the last key. They cost the server one more read, as they do when 5 ms apart."""
        while self._chasers.due < math.inf:
            self.tcp.sendall(self._chasers.take(self._chasers.due))

    def expect(self, kind: type[U]) -> U:
        while data := self.tcp.recv(1 << 16):
            for update in list(self._reader.feed(self._channel.receive(data))):
                assert not isinstance(update, updates.Refusal), update
                if isinstance(update, kind):
                    return update
        raise ConnectionError("The server has closed a connection.")


class BusyRoom:
    def __init__(self, port: int, number: int, encrypted: bool) -> None:
        self._players = players = [Player(port, f"p{number}-{seat}", encrypted) for seat in range(PLAYERS)]
        self._random = random.Random(number)
        for player in players:
            welcome = player.expect(updates.Welcome)
            player.udp.send(datagrams.write_hello(welcome.token))
        for player in players:
            cookie = datagrams.read_datagram(player.udp.recv(64))
            assert isinstance(cookie, datagrams.Cookie)
            player.send(requests.Route(cookie.cookie))
        players[0].send(requests.Create("kurve", {"target": 1000}))
        room = players[0].expect(updates.Room)
        for player in players[1:]:
            player.send(requests.Join(room.name))
        self._seats = {seat.name: seat.seat for seat in room.seats}
        while len(self._seats) < PLAYERS:
            players[0].send(requests.Show("room"))
            self._seats = {seat.name: seat.seat for seat in players[0].expect(updates.Room).seats}
        self._by_seat = {self._seats[f"p{number}-{index}"]: player for index, player in enumerate(players)}
        players[0].udp.setsockopt(socket.SOL_SOCKET, SO_TIMESTAMPNS, 1)
        players[0].send(requests.Start())
        for player in players:
            player.tcp.setblocking(False)
            player.udp.setblocking(False)
        self._assembler, self._arena = Assembler(welcome.run, room.id), Arena()
        self._cells: set[tuple[int, int]] = set()
        self._filed: dict[int, int] = {}
        self._ping_at = [time.perf_counter() + index / PLAYERS for index in range(PLAYERS)]
        self.offsets: list[float] = []
        """Each snapshot's arrival, less its number of ticks."""
        self.sizes: list[int] = []
        self.snapshots = self.keys = self.driven = 0
        self.rounds: dict[object, int] = {}
        """The ticks of each finished round."""

    def look(self) -> None:
        now = time.perf_counter()
        snapshot = None
        with suppress(BlockingIOError):
            while True:
                data, ((*_, stamp),), *_ = self._players[0].udp.recvmsg(2048, 64)
                page = datagrams.read_datagram(data)
                assert isinstance(page, datagrams.PageDatagram)
                self.sizes.append(len(data))
                if whole := self._assembler.add(page):
                    seconds, nanoseconds = struct.unpack("qq", stamp)
                    self.offsets.append(seconds + nanoseconds / 1e9 - whole.serial / RATE)
                    snapshot, self.snapshots = whole, self.snapshots + 1
        for index, player in enumerate(self._players):
            if index:
                sum(map(len, _waiting(player.udp)))
            if now >= self._ping_at[index]:
                self._ping_at[index] += 1
                sum(map(len, _waiting(player.tcp)))
                player.send(requests.Ping())
        if snapshot:
            if snapshot.key != self._arena.key:
                self._cells, self._filed = set(), {}
            self._arena.show(snapshot.key, snapshot.pages)
            if self._arena.status.ended is not None:
                self.rounds[snapshot.key] = self._arena.status.ended
            elif self._arena.tick > 0:
                self._steer_all()

    def _steer_all(self) -> None:
        for line in self._arena.alive:
            first, self._filed[line.seat] = self._filed.get(line.seat, 0), len(line.xs)
            self._cells.update((x // _CELL, y // _CELL) for x, y in zip(line.xs[first:], line.ys[first:], strict=True))
        for line in map(Line.pen, self._arena.alive):
            line.run(_LEAD_TICKS)  # Like a window, or its rounds would be shorter.
            player = self._by_seat[line.seat]
            wish = self._random.choice(list(_PATHS)) if self._random.random() < 0.4 else player.held
            if self._room_for(line, wish) < len(_PATHS[0]):
                wish = max(_PATHS, key=lambda keys: self._room_for(line, keys))
            self.driven += 1
            if wish != player.held:
                player.held, self.keys = wish, self.keys + 1
                player.send(requests.Keys(line.seat, wish, self._arena.tick + _LEAD_TICKS))

    def chase(self) -> None:
        for player in self._players:
            player.chase()

    def _room_for(self, line: Line, keys: int) -> int:
        head, facing = complex(line.x, line.y), math.e ** (1j * math.tau * line.heading / CIRCLE)
        left, top, right, bottom = (edge * FINE for edge in self._arena.bounds)
        for free, step in enumerate(_PATHS[keys]):
            place = head + step * facing
            x, y = int(place.real), int(place.imag)
            if not (left < x < right and top < y < bottom) or (x // _CELL, y // _CELL) in self._cells:
                return free
        return len(_PATHS[keys])

    def close(self) -> None:
        for player in self._players:
            player.tcp.close()
            player.udp.close()


class Crowd:
    def __init__(self, port: int) -> None:
        self._port = port
        self._arenas: list[BusyRoom] = []
        self.sinks: list[socket.socket] = []
        """Other sockets to empty as often as the clients'."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for arena in self._arenas:
            arena.close()

    def grow_to(self, rooms: int) -> None:
        while len(self._arenas) < rooms:
            self.add_room(self._port, encrypted=True)

    def add_room(self, port: int, encrypted: bool) -> None:
        self._arenas.append(BusyRoom(port, len(self._arenas), encrypted))
        self.play(_LOOK_SECONDS)

    def play(self, seconds: float, between: Callable[[], None] = lambda: None) -> None:
        due = time.perf_counter()
        end = due + seconds
        while time.perf_counter() < end:
            for arena in self._arenas:
                arena.look()
                due += _LOOK_SECONDS / len(self._arenas)
                time.sleep(max(due - time.perf_counter(), 0))
                arena.chase()
            for sink in self.sinks:
                sum(map(len, _waiting(sink)))
            between()

    def lateness(self) -> list[float]:
        """In milliseconds, of every snapshot since the last call."""
        late = []
        for arena in self._arenas:
            offsets, arena.offsets = arena.offsets, []
            late += behind_grid(offsets, 2 * RATE)
        return late

    def traffic(self) -> tuple[int, int]:
        """Datagrams a tick, and their mean size, since the last call."""
        count = sum(PLAYERS * len(arena.sizes) / arena.snapshots for arena in self._arenas)
        size = statistics.fmean(size for arena in self._arenas for size in arena.sizes)
        for arena in self._arenas:
            arena.sizes, arena.snapshots = [], 0
        return round(count), round(size)

    def describe(self) -> str:
        rounds = [ticks / RATE for arena in self._arenas for ticks in arena.rounds.values()]
        keys = sum(arena.keys for arena in self._arenas) / max(sum(arena.driven for arena in self._arenas), 1)
        length = f"rounds of {statistics.fmean(rounds):.0f} s" if rounds else "no round finished"
        return f"{length}, {keys / _LOOK_SECONDS:.1f} key changes a second"
