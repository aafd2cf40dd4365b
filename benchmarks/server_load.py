"""What a real `netgame server` costs. Linux only.

SCALE multiplies the time spent measuring. Snapshots are timed by the kernel as they arrive, so a busy benchmark
does not show as a late server. A snapshot is late by how far it lies behind the best 60 Hz grid through its room's.
"""

import math
import random
import re
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from benchmarks.figures import percentile
from benchmarks.server_crowd import Crowd
from netgame.client.bots.autopilot import Autopilot
from netgame.client.guest import Guest
from netgame.client.link import Link, wait_for
from netgame.games.arena.keys import LEFT, RIGHT
from netgame.protocol import VERSION, requests
from netgame.server.party.limits import CONNECTIONS
from netgame.system.process import allow_connections

Row = tuple[str, str, str]
BARE_LOOP = """
import asyncio, socket, sys, time
kind, size, *ports = sys.argv[1:]
sock, data, targets = socket.socket(type=socket.SOCK_DGRAM), bytes(int(size)), [("127.0.0.1", int(p)) for p in ports]
def ticks():
    start = time.perf_counter()
    print(flush=True)
    for tick in range(1, 60 * 600):
        for target in targets:
            sock.sendto(data, target)
        yield max(start + tick / 60 - time.perf_counter(), 0)
async def main():
    for wait in ticks():
        await asyncio.sleep(wait)
if kind == "asyncio":
    asyncio.run(main())
for wait in ticks():
    time.sleep(wait)
"""


class Process:
    def __init__(self, popen: "subprocess.Popen[str]") -> None:
        assert popen.stdout
        self.pid, self.first_line = popen.pid, popen.stdout.readline()

    @property
    def ports(self) -> list[int]:
        """A server's game port and telnet port."""
        found = re.fullmatch(r"Listening on \S+:(\d+), telnet on (\d+)\n", self.first_line)
        assert found, "The server did not start."
        return [int(port) for port in found.groups()]

    def cpu_seconds(self) -> float:
        return time.clock_gettime(~self.pid << 3 | 2)  # As clock_getcpuclockid() gives it.

    def status(self, key: str) -> int:
        return int(Path(f"/proc/{self.pid}/status").read_text().partition(f"\n{key}:")[2].split()[0])

    def mebibytes(self) -> float:
        return self.status("VmRSS") / 1024


@contextmanager
def running(*arguments: str) -> Iterator[Process]:
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE, text=True) as popen:
        try:
            yield Process(popen)
        finally:
            popen.terminate()


@contextmanager
def running_server() -> Iterator[Process]:
    flags = ["--bind", "127.0.0.1", "--port", "0", "--telnet-port", "0", "--no-discovery", "--max-mbit", "0"]
    with (
        tempfile.TemporaryDirectory() as folder,
        running("-m", "netgame", "server", *flags, "--data-dir", folder) as server,
    ):
        yield server


@contextmanager
def arena_server(rooms: int) -> Iterator[tuple[Process, Crowd]]:
    with running_server() as server, Crowd(server.ports[0]) as crowd:
        crowd.grow_to(rooms)
        yield server, crowd


def core_shares(processes: Sequence[Process], meanwhile: Callable[[], None]) -> list[float]:
    began, before = time.perf_counter(), [process.cpu_seconds() for process in processes]
    meanwhile()
    seconds = time.perf_counter() - began
    return [(process.cpu_seconds() - used) / seconds for process, used in zip(processes, before, strict=True)]


def _spread(ratios: Sequence[float]) -> str:
    return f"{statistics.median(ratios):.2f}× ({min(ratios):.2f} to {max(ratios):.2f})"


def _beside_bare_loops(server: Process, crowd: Crowd, seconds: float) -> list[float]:
    """The three run at the same time, and their datagrams are read in the same way."""
    count, size = crowd.traffic()
    with ExitStack() as stack:
        processes, crowd.sinks = [server], []
        for kind in ("asyncio", "sleep"):
            sinks = [stack.enter_context(socket.socket(type=socket.SOCK_DGRAM)) for _ in range(count)]
            for sink in sinks:
                sink.bind(("127.0.0.1", 0))
                sink.setblocking(False)
            ports = [str(sink.getsockname()[1]) for sink in sinks]
            processes.append(stack.enter_context(running("-c", BARE_LOOP, kind, str(size), *ports)))
            crowd.sinks += sinks
        shares = core_shares(processes, lambda: crowd.play(seconds))
        crowd.sinks = []
    return shares


def four_rooms(scale: float) -> Row:
    with arena_server(4) as (server, crowd):
        crowd.play(10 * scale)
        runs = [_beside_bare_loops(server, crowd, 8 * scale) for _ in range(5)]
        own, bare, _ = (statistics.median(shares) for shares in zip(*runs, strict=True))
        return (
            "Server CPU, 4 Kurve rooms of 8 network clients, beside a bare asyncio loop sending the same datagrams",
            f"{_spread([run[0] / run[1] for run in runs])}: {own:.1%} of a core against {bare:.1%}; "
            f"{_spread([run[0] / run[2] for run in runs])} beside a loop of time.sleep ({crowd.describe()})",
            "2×",
        )


def many_rooms(scale: float) -> Iterator[Row]:
    shares, late, held = {}, {}, 0
    with arena_server(1) as (server, crowd):
        crowd.play(5 * scale)
        memory = {1: server.mebibytes()}
        for rooms in (5, 10, 25, 50, 75, 100):
            crowd.grow_to(rooms)
            crowd.play(3 + 3 * scale)
            crowd.lateness()
            (shares[rooms],) = core_shares([server], lambda: crowd.play(12 * scale))
            late[rooms], memory[rooms] = percentile(crowd.lateness(), 0.99), server.mebibytes()
            if late[rooms] < 5:
                held = rooms
            elif rooms >= 50:
                break
    costs = {rooms: share / rooms for rooms, share in shares.items()}
    yield (
        "Rooms of 8 that one core holds at 60 Hz, with 99% of snapshots under 5 ms late",
        f"{held}; a room costs {costs[50] / costs[5]:.2f}× as much among 50 as among 5 ("
        + "; ".join(f"{rooms}: {shares[rooms]:.0%} of a core, p99 {late[rooms]:.1f} ms" for rooms in shares)
        + ")",
        "50, with cost per room no more than 1.2×",
    )
    most = max(memory)
    each = (memory[most] - memory[1]) / (most - 1)
    yield (
        "Server memory",
        f"{memory[1]:.1f} MiB with one room, {each:.2f} MiB more per room up to {most}",
        "60 MiB with one room, 1 MiB more per room",
    )


def log_in(port: int, name: str, code: str = "") -> Guest:
    return Guest(Link("127.0.0.1", port, requests.Login(VERSION, name, code, program=True)))


def _hosts(port: int, count: int, *opening: requests.Request) -> list[Guest]:
    guests = [log_in(port, f"host{number}") for number in range(count)]
    for guest in guests:
        while not guest.link.online:
            assert not guest.link.ended, guest.link.ended
            guest.link.pump()
            wait_for([guest.link], 0.01)
        for request in opening:
            guest.link.send(request)
    return guests


class Tapper:
    """Alone in an arena, presses and releases a key at once, and waits for its head to turn."""

    def __init__(self, guest: Guest, seed: int) -> None:
        self.guest, self._random = guest, random.Random(seed)
        self.latencies: list[float] = []
        self.lost = 0
        self.due = math.inf
        self._tap: tuple[float, int] | None = None

    def step(self) -> None:
        guest = self.guest
        guest.link.pump()
        guest.take_news()
        now, arena = time.perf_counter(), guest.arena
        if arena is None or arena.tick < 1 or not arena.alive:
            self._tap, self.due = None, math.inf
            if guest.finished:
                guest.scoreboard = None
                guest.link.send(requests.Start())
            return
        heading = arena.alive[0].heading
        if self._tap and heading != self._tap[1]:
            self.latencies.append((now - self._tap[0]) * 1000)
            self._tap = None
        elif self._tap and now > self._tap[0] + 0.5:
            self.lost, self._tap = self.lost + 1, None
        elif self._tap is None and self.due == math.inf:
            self.due = now + self._random.uniform(0.1, 0.2)
        elif now >= self.due:
            self._tap, self.due = (time.perf_counter(), heading), math.inf
            for held in (self._random.choice((LEFT, RIGHT)), 0):
                guest.link.send(requests.Keys(0, held))


def key_to_snapshot(scale: float) -> Row:
    with running_server() as server:
        guests = _hosts(server.ports[0], 6, requests.Create("kurve", {"speed": 60}), requests.Start())
        tappers = [Tapper(guest, seed) for seed, guest in enumerate(guests)]
        end = time.perf_counter() + 4 + 36 * scale
        while time.perf_counter() < end:
            for tapper in tappers:
                tapper.step()
            due = min(tapper.due for tapper in tappers) - time.perf_counter()
            if due < 0.001:  # Waiting on sockets rounds up to a millisecond, which would tie the taps to the ticks.
                time.sleep(max(due, 0))
            else:
                wait_for([guest.link for guest in guests], min(due - 0.001, 0.05))
        for guest in guests:
            guest.link.close()
    latencies = [latency for tapper in tappers for latency in tapper.latencies]
    lost = sum(tapper.lost for tapper in tappers)
    return (
        "Key to snapshot on loopback, beside the half-tick floor of 8.3 ms",
        f"p50 {percentile(latencies, 0.5):.1f} ms, p99 {percentile(latencies, 0.99):.1f} ms; "
        f"{lost} of {len(latencies) + lost} taps lost",
        "p50 10 ms, p99 20 ms; no tap lost",
    )


def beside_tables(scale: float) -> Row:
    """The tables are paused and resumed in turn, so that the machine's noise falls on both figures alike."""
    late: dict[bool, list[float]] = {True: [], False: []}
    moves = set()
    with arena_server(1) as (server, crowd):
        opening = [requests.Create("plump", {"pace": 0}), *[requests.AddBot("hard")] * 3, requests.Start()]
        pilots = [Autopilot(guest, "easy", 1) for guest in _hosts(server.ports[0], 10, *opening)]

        def serve() -> None:
            for pilot in pilots:
                guest = pilot.guest
                guest.link.pump()
                guest.take_news()
                pilot.step()
                if guest.table:
                    moves.add((guest.table.match, guest.table.step))
                if guest.finished:
                    guest.scoreboard = None
                    guest.link.send(requests.Start())

        for paused in (True, False) * 4:
            for pilot in pilots:
                pilot.guest.link.send(requests.Pause(paused))
            crowd.play(0.7, serve)
            crowd.lateness()
            crowd.play(5 * scale, serve)
            late[paused] += crowd.lateness()
        for pilot in pilots:
            pilot.guest.link.close()
    alone, beside = (percentile(late[paused], 0.99) for paused in (True, False))
    return (
        "Tick lateness in an arena while ten tables of hard bots think, beside the same arena alone",
        f"p99 {beside:.1f} ms against {alone:.1f} ms: {beside - alone:+.1f} ms ({len(moves)} moves)",
        "p99 no more than 2 ms worse",
    )


def rows(scale: float) -> Iterator[Row]:
    """What, measured, and what it must reach."""
    allow_connections(CONNECTIONS)
    yield four_rooms(scale)
    yield from many_rooms(scale)
    yield key_to_snapshot(scale)
    yield beside_tables(scale)
