"""One TCP connection's bytes, plain or under TLS. Nothing here ever waits for a client."""

import socket
from collections.abc import Iterator
from contextlib import suppress

from netgame.protocol.frames import LENGTH_BYTES, Unknown
from netgame.protocol.requests import Request
from netgame.protocol.tls import Channel
from netgame.protocol.updates import Goodbye
from netgame.server.dialect import Dialect

UNSENT_BYTES = 1 << 20
READ_BYTES = 8192
_KERNEL_BYTES, _KERNEL_UNSENT_BYTES = 1 << 16, 1 << 13
"""Left alone, the system would queue megabytes for a slow client: a minute of old snapshots."""
_KEEPALIVE = {"TCP_KEEPIDLE": 2, "TCP_KEEPALIVE": 2, "TCP_KEEPINTVL": 1, "TCP_KEEPCNT": 3, "TCP_USER_TIMEOUT": 5000}
"""About five seconds in all. Each system has some of these names."""


def listen(bind: str, port: int) -> socket.socket:
    family, *_, address = socket.getaddrinfo(bind, port, type=socket.SOCK_STREAM)[0]
    both = address[0] == "::" and socket.has_dualstack_ipv6()
    listener = socket.create_server(address, family=family, backlog=1024, dualstack_ipv6=both)
    listener.setblocking(False)
    return listener


class Connection:
    def __init__(self, id: int, sock: socket.socket, dialect: Dialect, address: str = "") -> None:
        self.id = id
        self.socket = sock
        self.dialect = dialect
        self.address = address
        self.outgoing = bytearray(dialect.greeting())
        """Plain bytes, which the next flush seals if there is TLS."""
        self.has_spoken = bool(self.outgoing)
        """Whether its dialect is known. On the game port the client's first bytes tell, and none are sent before."""
        self.parting: Goodbye | None = None
        """Why it is turned away, to be said once its dialect is known."""
        self.tls: Channel | None = None
        self.queued = b""
        """Bytes of its TLS handshake that wait for their turn."""
        self.unsent = bytearray()
        """Bytes that are ready for the wire, and that the system has not taken yet."""
        self.unread: Iterator[Request | Unknown | bytes] | None = None
        """What has been received but must wait for the store."""
        self.closes: float | None = None
        """Set once it has been told goodbye."""
        self.behind = False
        """Whether the last flush left something unsent."""
        self.events = 0
        self._least_bytes = 1
        sock.setblocking(False)
        self._set(socket.IPPROTO_TCP, TCP_NODELAY=1)
        limits_unsent = self._set(socket.IPPROTO_TCP, TCP_NOTSENT_LOWAT=_KERNEL_UNSENT_BYTES)
        # Windows has no such option. A buffer that small does the same, though it also limits what is in flight.
        self._set(socket.SOL_SOCKET, SO_SNDBUF=_KERNEL_BYTES if limits_unsent else _KERNEL_UNSENT_BYTES)
        if dialect.silence_seconds is None:
            self._set(socket.SOL_SOCKET, SO_KEEPALIVE=1)
            self._set(socket.IPPROTO_TCP, **_KEEPALIVE)

    def _set(self, level: int, **options: int) -> bool:
        """Returns whether the system took any of them."""
        taken = False
        for name, value in options.items():
            with suppress(AttributeError, OSError):
                self.socket.setsockopt(level, getattr(socket, name), value)
                taken = True
        return taken

    def await_more(self) -> None:
        """Have the system keep quiet about chasers, which are no message. Windows cannot, which only costs a read."""
        least = self.dialect.least_bytes
        if self.tls:
            least = LENGTH_BYTES if self.tls.is_between_records else 1
        if least != self._least_bytes:
            self._least_bytes = least
            self._set(socket.SOL_SOCKET, SO_RCVLOWAT=least)

    def read(self) -> bytes | None:
        """Return what has come, as it was on the wire, or None once the client is gone."""
        try:
            return self.socket.recv(READ_BYTES) or None
        except BlockingIOError:
            return b""
        except OSError:
            return None

    def flush(self) -> bool:
        """Send what the system will take. Returns False if the client is gone, or too far behind."""
        wire = self.unsent
        if self.outgoing:
            wire += self.tls.seal(self.outgoing) if self.tls else self.outgoing
            self.outgoing.clear()
        try:
            if wire:
                del wire[: self.socket.send(wire)]
            if self.closes is not None and not wire and not self.parting:
                self.socket.shutdown(socket.SHUT_WR)
        except BlockingIOError:
            pass
        except OSError:
            return False
        self.behind = bool(wire)
        return len(wire) <= UNSENT_BYTES

    def close(self) -> None:
        self.read()  # Closing with bytes unread would reset the connection, and the goodbye could be lost.
        self.socket.close()
