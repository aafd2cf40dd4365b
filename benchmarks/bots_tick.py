"""How late a real server's tick is with 31 hard bots in a room, beside as many easy ones. Linux only."""

import socket
import struct
import time
from collections.abc import Iterator

from benchmarks.figures import percentile
from benchmarks.server_crowd import SO_TIMESTAMPNS, Player, behind_grid
from benchmarks.server_load import running_server
from netgame.games.arena.line import RATE
from netgame.protocol import datagrams, requests, updates

SECONDS = 14
BOTS = 31


def lateness(level: str, game: str, seconds: float) -> list[float]:
    """In milliseconds, of each tick after the first countdown. The one player never steers."""
    with running_server() as server:
        player = Player(server.ports[0], "Watcher")
        with player.tcp, player.udp:
            player.udp.send(datagrams.write_hello(player.expect(updates.Welcome).token))
            cookie = datagrams.read_datagram(player.udp.recv(64))
            assert isinstance(cookie, datagrams.Cookie)
            player.udp.setsockopt(socket.SOL_SOCKET, SO_TIMESTAMPNS, 1)
            for request in (requests.Route(cookie.cookie), requests.Create(game), *[requests.AddBot(level)] * BOTS):
                player.send(request)
                time.sleep(0.02)
            player.send(requests.Start())
            offsets: dict[int, float] = {}
            while len(offsets) < (seconds + 3) * RATE:
                data, ((*_, stamp),), *_ = player.udp.recvmsg(2048, 64)
                page = datagrams.read_datagram(data)
                if isinstance(page, datagrams.PageDatagram) and page.serial not in offsets:
                    whole, nanoseconds = struct.unpack("qq", stamp)
                    offsets[page.serial] = whole + nanoseconds / 1e9 - page.serial / RATE
                    if len(offsets) % RATE == 0:
                        player.send(requests.Ping())
    return behind_grid(list(offsets.values()), 4 * RATE)[3 * RATE :]


def rows(scale: float = 1) -> Iterator[tuple[str, str, str]]:
    for game in ("kurve", "tron"):
        easy, hard = (percentile(lateness(level, game, SECONDS * scale), 0.99) for level in ("easy", "hard"))
        yield (
            f"Tick lateness with {BOTS} hard bots in {game.title()}, beside as many easy ones",
            f"p99 {hard:.1f} ms against {easy:.1f} ms",
            "p99 under one tick, 16.7 ms",
        )
