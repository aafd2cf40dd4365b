"""What TLS costs beside plain TCP in the same run, and what a flood of handshakes costs an arena. Linux, as root."""

import json
import random
import socket
import statistics
import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, nullcontext, suppress

from benchmarks import steering
from benchmarks.figures import percentile
from benchmarks.plain import without_tls
from benchmarks.radio import HOST_ADDRESS, radio
from benchmarks.server_crowd import Crowd
from benchmarks.server_load import Row, arena_server, core_shares, running_server
from netgame.client.link import Link, wait_for
from netgame.protocol import PORT, VERSION, requests, tls
from netgame.server.party.limits import CONNECTIONS
from netgame.system.process import allow_connections
from netgame.testing.poor_link import PARTY_WIFI, Conditions

_ROOMS = 4
_FLOOD_A_LOOK, _FLOOD_OPEN = 30, 900
"""New connections each tenth of a second, and how many stay open."""


def server_cpu(scale: float) -> Row:
    """Two servers run at once, each with rooms of its own."""
    ratios, shares = [], []
    for _ in range(5):  # With new servers each time, so that no luck of one process counts five times.
        with ExitStack() as stack:
            servers = [stack.enter_context(running_server()) for _ in range(2)]
            crowd = stack.enter_context(Crowd(servers[0].ports[0]))
            for _ in range(_ROOMS):
                crowd.add_room(servers[0].ports[0], encrypted=True)
                crowd.add_room(servers[1].ports[0], encrypted=False)
            crowd.play(4)
            encrypted, plain = core_shares(servers, lambda crowd=crowd: crowd.play(20 * scale))
        ratios.append(encrypted / plain)
        shares.append((encrypted, plain))
    encrypted, plain = (statistics.median(each) for each in zip(*shares, strict=True))
    return (
        f"Server CPU with {_ROOMS} Kurve rooms of 8, under TLS beside plain TCP",
        f"{statistics.median(ratios):.2f}× ({min(ratios):.2f} to {max(ratios):.2f}): "
        f"{encrypted:.1%} of a core against {plain:.1%}",
        "1.1×",
    )


def key_to_pixel(scale: float) -> Row:
    took: dict[bool, list[float]] = {True: [], False: []}
    on_time: dict[bool, list[float]] = {True: [], False: []}
    for encrypted in (True, False, False, True):
        figures = steering.measure(PARTY_WIFI, "tron", 30 * scale, encrypted)
        took[encrypted] += figures["key to pixel"]
        on_time[encrypted] += figures["on time"]
    return (
        "Key to pixel on party Wi-Fi: median, p95",
        "; ".join(
            f"{name} {statistics.median(took[way]) * 1000:.1f} ms, {percentile(took[way], 0.95) * 1000:.1f} ms "
            f"({len(took[way])} turns, {statistics.fmean(on_time[way]):.0%} on time)"
            for name, way in (("TLS", True), ("plain", False))
        ),
        "within 2 ms",
    )


def _time_rejoins(count: int) -> dict[str, list[float]]:
    """Cut one link again and again, and time each return, by turns with TLS and without. This runs on the guest."""
    links = {way: Link(HOST_ADDRESS, PORT, requests.Login(VERSION, way)) for way in ("TLS", "plain")}
    took: dict[str, list[float]] = {way: [] for way in links}
    for _ in range(count + 1):
        for way, link in links.items():
            began = time.perf_counter()
            with without_tls() if way == "plain" else nullcontext():
                if link.online:
                    link.cut(0)
                while link.pump() or not link.online:
                    assert not link.ended, link.ended
                    wait_for([link], 0.0002)
            took[way].append(time.perf_counter() - began)
    return {way: times[1:] for way, times in took.items()}


def rejoining(name: str, conditions: Conditions, scale: float) -> Row:
    with radio(conditions) as (host, guest):
        server = host.start(sys.executable, "-m", "netgame", "server", "--in-memory", "--no-discovery")
        server.stdout.readline()
        printed = guest.run(sys.executable, "-m", __name__, str(max(round(100 * scale), 5)), timeout=300)
    return (
        f"From a cut connection to the next welcome, on {name}: median, p95",
        "; ".join(
            f"{way} {statistics.median(took) * 1000:.1f} ms, {percentile(took, 0.95) * 1000:.1f} ms"
            for way, took in json.loads(printed).items()
        ),
        "",
    )


def flood(scale: float) -> Row:
    """Most of the flood's handshakes stall after a whole hello, which costs the most. The rest are cut or garbled."""
    hello, noise = tls.Channel().take(), b"\x16" + random.Random(1).randbytes(500)
    held: deque[socket.socket] = deque()
    late: dict[bool, list[float]] = {True: [], False: []}
    with arena_server(1) as (server, crowd):

        def open_more() -> None:
            nonlocal most
            for number in range(_FLOOD_A_LOOK):
                held.append(socket.create_connection(("127.0.0.1", server.ports[0])))
                with suppress(OSError):
                    held[-1].send((noise, hello[:100])[number] if number < 2 else hello)
            while len(held) > _FLOOD_OPEN:
                held.popleft().close()
            most = max(most, server.mebibytes())

        crowd.play(4)
        most = before = server.mebibytes()
        for flooded in (False, True) * 3:
            crowd.play(1)
            crowd.lateness()
            crowd.play(4 + 6 * scale, open_more if flooded else lambda: None)
            late[flooded] += crowd.lateness()
            while held:
                held.pop().close()
    beside, alone = (percentile(late[flooded], 0.99) for flooded in (True, False))
    return (
        f"An arena beside {_FLOOD_A_LOOK * 10} stalled or garbled handshakes a second, {_FLOOD_OPEN} open at once",
        f"p99 lateness {beside:.1f} ms against {alone:.1f} ms alone; {most - before:.0f} MiB more memory at most",
        "p99 under 5 ms; 32 MiB",
    )


def rows(scale: float = 1) -> Iterator[Row]:
    allow_connections(CONNECTIONS)
    yield server_cpu(scale)
    yield flood(scale)
    yield rejoining("a perfect link", Conditions(), scale)
    yield rejoining("party Wi-Fi", PARTY_WIFI, scale)
    yield key_to_pixel(scale)


if __name__ == "__main__":
    print(json.dumps(_time_rejoins(int(sys.argv[1]))))
