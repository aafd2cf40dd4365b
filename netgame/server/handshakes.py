"""Rations the server's TLS handshakes, so that a crowd of them delays no tick and takes bounded memory.

Addresses take turns, so one machine that sends hundreds keeps no other waiting.
"""

import ssl
from collections import Counter, deque
from collections.abc import Iterator

from netgame.protocol import ProtocolError, tls
from netgame.server.tcp import Connection

SECONDS = 5.0
"""How long a handshake may take from its first byte."""
A_TICK, A_TICK_BESIDE_ARENAS = 8, 2
"""How many hellos are answered in one tick. Each takes a key exchange and a signature."""
UNFINISHED = 256
"""How many handshakes may hold TLS state at once."""
_GRACE_SECONDS = 1.0
"""How long an unfinished handshake is safe from being pushed out by a new one."""


class Handshakes:
    def __init__(self, context: ssl.SSLContext) -> None:
        self._context = context
        self._answers_left = A_TICK
        self._began: dict[Connection, float] = {}
        """Every connection whose handshake is not complete, oldest first."""
        self._queues: dict[str, deque[Connection]] = {}
        """Those with bytes that wait for their turn, by address. The first address is next."""
        self._unfinished: dict[Connection, float] = {}
        """Those that hold TLS state, and since when."""

    def __bool__(self) -> bool:
        return bool(self._began)

    def next_tick(self, arenas_run: bool) -> None:
        self._answers_left = A_TICK_BESIDE_ARENAS if arenas_run else A_TICK

    def add(self, connection: Connection, data: bytes, now: float) -> None:
        """Queue bytes of a handshake. The connection is not read again until `work` has got to them."""
        self._began.setdefault(connection, now)
        connection.queued = data
        if connection.tls:  # Finishing one is cheap, and frees its place.
            self._queues.setdefault(connection.address, deque()).appendleft(connection)
        else:
            self._queues.setdefault(connection.address, deque()).append(connection)

    def forget(self, connection: Connection) -> None:
        self._began.pop(connection, None)
        self._unfinished.pop(connection, None)
        if connection.queued:
            connection.queued = b""
            self._queues[connection.address].remove(connection)
            if not self._queues[connection.address]:
                del self._queues[connection.address]

    def work(self, now: float) -> Iterator[tuple[Connection, bytes | None]]:
        """Yield each connection that has had its turn, with the plain bytes that came, or None if it is to go."""
        while self._began and now >= next(iter(self._began.values())) + SECONDS:
            yield self._give_up(next(iter(self._began)))
        for address in self._turns():
            connection = self._queues[address][0]
            if connection.tls is None and len(self._unfinished) >= UNFINISHED:
                if (stalled := self._stalled(now)) is None:
                    continue
                yield self._give_up(stalled)
            yield self._step(connection, now)

    def _turns(self) -> Iterator[str]:
        """Go round the addresses that wait, until this tick's answers are used up or a whole round gets nowhere."""
        moved = True
        while moved:
            moved = False
            for address in list(self._queues):
                if self._answers_left <= 0:
                    return
                if queue := self._queues.get(address):
                    first = queue[0]
                    yield address
                    moved |= not first.queued

    def _stalled(self, now: float) -> Connection | None:
        """Return the oldest unfinished handshake of the address that has the most, if it has had its time."""
        if now < next(iter(self._unfinished.values())) + _GRACE_SECONDS:
            return None
        overdue = [connection for connection, since in self._unfinished.items() if now >= since + _GRACE_SECONDS]
        ((busiest, _),) = Counter(connection.address for connection in overdue).most_common(1)
        return next(connection for connection in overdue if connection.address == busiest)

    def _give_up(self, connection: Connection) -> tuple[Connection, None]:
        self.forget(connection)
        return connection, None

    def _step(self, connection: Connection, now: float) -> tuple[Connection, bytes | None]:
        queue = self._queues.pop(connection.address)
        queue.popleft()
        if queue:
            self._queues[connection.address] = queue
        data, connection.queued = connection.queued, b""
        channel = connection.tls = connection.tls or tls.Channel(self._context)
        self._unfinished.setdefault(connection, now)
        try:
            plain = channel.receive(data)
        except ProtocolError:
            plain = None
        answer = channel.take()
        connection.unsent += answer
        if answer or plain is None:
            self._answers_left -= 1
        if channel.is_open or plain is None:
            self.forget(connection)
        return connection, plain
