"""What a crowded lobby and a long evening cost the server."""

import gc
import random
import socket
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from benchmarks.figures import percentile
from benchmarks.server_load import Row, running_server
from netgame.protocol import VERSION, frames, requests, updates
from netgame.protocol.changes import KINDS, Receiver
from netgame.server.loop import Config, Server
from netgame.server.party.limits import CONNECTIONS
from netgame.store.database import Store
from netgame.store.records import Entry, Result
from netgame.system.process import allow_connections

GUESTS = 200
_HEADER_BYTES = 52
"""Of IP and TCP with timestamps, counted for every message as if none shared a packet."""


class Wire:
    """A guest with no window."""

    def __init__(self, stack: ExitStack, port: int, name: str) -> None:
        self._socket = stack.enter_context(socket.create_connection(("127.0.0.1", port), 10))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket.setblocking(False)
        self._reader, self._lists = frames.update_reader(), Receiver()
        self.bytes = 0
        self.send(requests.Login(VERSION, name, changes=KINDS))

    def send(self, *wishes: requests.Request) -> None:
        self._socket.sendall(b"".join(map(frames.encode, wishes)))

    def read(self) -> list[updates.Update]:
        news: list[updates.Update] = []
        with suppress(BlockingIOError):
            while True:
                data = self._socket.recv(1 << 16)
                assert data, "The server has closed a connection."
                messages = [each for each in self._reader.feed(data) if isinstance(each, updates.Update)]
                assert not any(isinstance(each, updates.Refusal) for each in messages), messages
                self.bytes += len(data) + _HEADER_BYTES * max(len(messages), len(data) // 1448)
                news += [self._lists.whole(each) for each in messages]
        return news


def _idle_crowd(seconds: float) -> str:
    """Twice a second one of ten others opens or leaves a room."""
    with running_server() as server, ExitStack() as stack:
        busy = [Wire(stack, server.ports[0], f"Host{number}") for number in range(10)]
        idle = [Wire(stack, server.ports[0], f"Guest{number}") for number in range(GUESTS)]
        warm_up, began = 10, time.perf_counter()
        came: dict[tuple[int, type], list[int]] = {}
        steps = round(2 * seconds)
        for step in range(-warm_up, steps):
            time.sleep(max(began + (step + warm_up) / 2 - time.perf_counter(), 0))
            busy[step % 10].send(requests.Leave() if (step + warm_up) // 10 % 2 else requests.Create("plump"))
            for number, wire in enumerate(idle + busy):
                if (number + step) % 2:
                    wire.send(requests.Ping())
                for update in wire.read():
                    if step >= 0:
                        came.setdefault((number, type(update)), []).append(step)
                if step < 0:
                    wire.bytes = 0
        mbit = sum(wire.bytes for wire in idle) * 8 / 1e6 / (steps / 2)
    slowest = range(GUESTS)
    pushes = [sum(len(came.get((n, kind), ())) for n in slowest) for kind in (updates.Rooms, updates.Players)]
    assert all(pushes), "A list never came."
    rooms, players = (seconds * len(slowest) / count for count in pushes)
    return f"{mbit:.2f} Mbit/s; each gets the rooms every {rooms:.1f} s and the players every {players:.1f} s"


def fill(folder: Path, matches: int) -> None:
    chance = random.Random(1)
    with closing(Store(folder)) as store:
        store._db.execute("PRAGMA synchronous = OFF")
        for id in range(1, matches + 1):
            names = [f"Guest{number}" for number in chance.sample(range(1000), 4)]
            places = zip(names, (10, 7, 3, 0), strict=True)
            entries = [Entry(name, points, "won" if points == 10 else "lost", points) for name, points in places]
            store.finish(Result(id, "plump", entries), b"")


class Stopwatch:
    """Drives a server by hand, and adds up the time that its own thread is busy."""

    def __init__(self, server: Server, wires: list[Wire]) -> None:
        self._server, self._wires = server, wires
        self.ticks: list[float] = []

    def until(self, wire: Wire, kind: type[updates.Update]) -> list[updates.Update]:
        for _ in range(600):
            time.sleep(1 / 60)
            began = time.perf_counter()
            self._server.tick()
            self.ticks.append(time.perf_counter() - began)
            news = {each: each.read() for each in self._wires}[wire]
            if found := [update for update in news if isinstance(update, kind)]:
                return list(found)
        raise TimeoutError(f"No {kind.__name__} came.")


def _finishes(stored: int, count: int) -> list[float]:
    """The longest tick from a match's last request until its standings are out, in ms. Twelve guests are online."""
    longest = []
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        fill(Path(folder), stored)
        server = stack.enter_context(closing(Server(Config(data_dir=Path(folder)))))
        gc.freeze()  # These two as in `netgame server`.
        stack.callback(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(0.001)
        ann, bo, *_ = wires = [Wire(stack, server.port, f"Guest{number}") for number in range(12)]
        watch = Stopwatch(server, wires)
        watch.until(ann, updates.Rooms)
        for _ in range(count):
            for wire in wires:
                wire.send(requests.Ping())
            ann.send(requests.Create("tictactoe", {"pace": 0}, "den"))
            watch.until(ann, updates.Room)
            bo.send(requests.Join("den"))
            watch.until(bo, updates.Room)
            ann.send(requests.Start())
            watch.until(bo, updates.Table)
            for step, square in enumerate("1425"):
                (ann, bo)[step % 2].send(requests.Move(1 + step // 2, square))
                watch.until(bo, updates.Table)
            watch.ticks = []
            ann.send(requests.Move(3, "3"))
            watch.until(bo, updates.Standings)
            longest.append(max(watch.ticks) * 1000)
            ann.send(requests.Leave())
            watch.until(bo, updates.Left)
    return longest


def rows(scale: float) -> Iterator[Row]:
    allow_connections(CONNECTIONS)
    yield f"{GUESTS} idle guests, with two room changes a second", _idle_crowd(max(20 * scale, 5)), "1 Mbit/s"
    for stored in (0, 5000):
        times = _finishes(stored, max(round(20 * scale), 5))
        measured = f"median {statistics.median(times):.1f} ms, worst {percentile(times, 1):.1f} ms"
        yield f"The longest tick of a finish with {stored:,} stored matches", measured, "3 ms"
