"""Snapshots out: by UDP to addresses that have proved themselves, by TCP to everyone else."""

import secrets
import socket
from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from netgame.protocol import ProtocolError, datagrams
from netgame.protocol.requests import Route
from netgame.protocol.snapshots import Encoder
from netgame.protocol.updates import Pages
from netgame.server import budget
from netgame.server.party.effects import Broadcast

_HELLOS_A_POLL = 256
_HEADER_BYTES = 28
_PLAN_TICKS = 30


def bind_beside(listener: socket.socket) -> socket.socket:
    """A UDP socket on the listener's address and port."""
    sock = socket.socket(listener.family, socket.SOCK_DGRAM)
    try:
        if listener.family == socket.AF_INET6:
            only = listener.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY)
            sock.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, only)
        sock.bind(listener.getsockname())
    except OSError:
        sock.close()
        raise
    with suppress(OSError):
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1 << 21)
    sock.setblocking(False)
    return sock


def _repeats(loss: int) -> int:
    """How often the live page is sent again to a client that loses this many datagrams in a hundred."""
    return (loss > 0) + (loss > 1) + (loss > 14)


@dataclass
class _Claim:
    """An address that gave a connection's token. Anyone can forge that; only its owner learns the cookie."""

    address: Any = None
    cookie: bytes = b""


class Sender:
    def __init__(
        self,
        sock: socket.socket,
        run: int,
        max_mbit: float,
        admits: Callable[[str], bool],
        by_tcp: Callable[[Sequence[int], Pages], None],
    ) -> None:
        self._socket = sock
        self._run = run
        self._max_mbit = max_mbit
        self._admits = admits
        self._by_tcp = by_tcp
        self._claims: dict[bytes, _Claim] = {}
        self._tokens: dict[int, bytes] = {}
        self._routes: dict[int, tuple[Any, int]] = {}
        self._encoders: dict[int, Encoder] = {}
        self._costs: dict[int, int] = {}
        self._strides: dict[int, int] = {}
        self._tick = 0

    def expect(self, connection: int, token: bytes) -> None:
        self._tokens[connection], self._claims[token] = token, _Claim()

    def forget(self, connection: int) -> None:
        self._claims.pop(self._tokens.pop(connection, b""), None)
        self._routes.pop(connection, None)

    def route(self, connection: int, route: Route) -> None:
        claim = self._claims.get(self._tokens.get(connection, b""))
        if claim and claim.cookie and secrets.compare_digest(route.cookie, claim.cookie):
            self._routes[connection] = (claim.address, _repeats(route.loss))
        else:
            self._routes.pop(connection, None)

    def read_hellos(self) -> None:
        for _ in range(_HELLOS_A_POLL):
            try:
                data, address = self._socket.recvfrom(64)
                claim = self._claims.get(datagrams.read_hello(data))
                if claim and self._admits(address[0]):
                    if claim.address != address:
                        claim.address, claim.cookie = address, secrets.token_bytes(datagrams.COOKIE_BYTES)
                    self._socket.sendto(datagrams.write_cookie(self._run, claim.cookie), address)
            except BlockingIOError:
                return
            except (OSError, ProtocolError):  # Windows reports a vanished client here.
                continue

    def next_tick(self, rooms: Container[int]) -> None:
        """Begin a tick. `rooms` has those that still exist."""
        self._tick += 1
        if self._tick % _PLAN_TICKS == 0:
            self._strides, self._costs = budget.strides(self._costs, self._max_mbit), {}
            self._encoders = {room: encoder for room, encoder in self._encoders.items() if room in rooms}

    def send(self, snapshot: Broadcast) -> None:
        to, room, round, epoch, sealed, live = snapshot
        if (self._tick + room) % self._strides.get(room, 1):
            return
        encoder = self._encoders.get(room) or self._encoders.setdefault(room, Encoder())
        pages = encoder.next((self._run, room, round, epoch), sealed, live)
        sendto, routes, unproved, repeated = self._socket.sendto, self._routes, [], 0
        for connection in to:
            if connection not in routes:
                unproved.append(connection)
                continue
            address, repeats = routes[connection]
            try:
                for page in pages:
                    sendto(page, address)
                if repeats:
                    repeated += repeats
                    for copy in range(1, repeats + 1):
                        sendto(encoder.repeat(copy), address)
            except OSError:
                pass  # The next snapshot is complete as well.
        if unproved:
            self._by_tcp(unproved, Pages(pages))
        if self._tick % _PLAN_TICKS >= _PLAN_TICKS - budget.LONGEST_STRIDE:
            size = sum(map(len, pages)) + len(pages) * _HEADER_BYTES
            self._costs[room] = size * len(to) + repeated * (len(pages[-1]) + _HEADER_BYTES)
