"""One connection to a server: TLS over TCP, and a UDP socket beside it. Nothing here blocks."""

import errno
import os
import selectors
import socket
import struct
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from netgame.client.chasers import Chasers
from netgame.protocol import ProtocolError, frames, tls
from netgame.protocol.datagrams import DATAGRAM_BYTES
from netgame.protocol.identity import digest
from netgame.protocol.requests import Keys, Request
from netgame.protocol.updates import Update

_IN_PROGRESS = {0, errno.EINPROGRESS, errno.EWOULDBLOCK, getattr(errno, "WSAEWOULDBLOCK", 0)}
_DATAGRAMS_A_READ = 512


def explain(error: OSError | UnicodeError | ProtocolError, address: str) -> str:
    """Return the cause of a failed connection, and its cure, in the user's words."""
    if isinstance(error, ProtocolError):
        return (
            f"What answers at {address} is not a netgame server that can keep your connection private. Check the port. "
            f"If it is right, ask the host to upgrade netgame, or play in a browser at http://{address}/."
        )
    if isinstance(error, socket.gaierror | UnicodeError):
        return f"The name in {address} is not known on this network. Check it, or use the numbers that the host sees."
    if isinstance(error, ConnectionRefusedError):
        return f"No server is running at {address}. Check the address and the port, or ask the host to start it."
    if error.errno == errno.EHOSTUNREACH and sys.platform == "darwin":
        return (
            f"No route to {address}. Check the address, and that you are on the host's network. If you use another "
            "terminal than Apple's, allow it Local Network access under System Settings, Privacy & Security."
        )
    cause = "no answer" if isinstance(error, TimeoutError) else (error.strerror or str(error)).lower()
    if error.errno in (errno.EHOSTUNREACH, errno.ENETUNREACH):
        cause = "no route to it"  # Windows has no text for these numbers.
    return f"Cannot reach {address} ({cause}). Check the address, your network and the host's firewall."


def ready(sockets: Iterable[socket.socket], event: int, seconds: float) -> bool:
    """Wait for an event on any of the sockets. Only Windows gets select(), which fails with many open files."""
    with getattr(selectors, "PollSelector", selectors.SelectSelector)() as selector:
        for sock in sockets:
            selector.register(sock, event)
        return bool(selector.select(seconds))


class Sockets:
    """A connection is made, then secured, and then open. `advance` takes it through these steps."""

    def __init__(self, family: int, address: Any) -> None:
        self._address = address
        self._reader = frames.update_reader()
        self._tls = tls.Channel()
        self._unsent = bytearray()
        self.chasers = Chasers()
        self.tcp = socket.socket(family, socket.SOCK_STREAM)
        self.udp: socket.socket | None = None
        """Made once TCP has connected."""
        self.tcp.setblocking(False)
        self.tcp.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if (code := self.tcp.connect_ex(address)) not in _IN_PROGRESS:
            self.tcp.close()
            raise OSError(code, os.strerror(code))

    @property
    def is_connected(self) -> bool:
        return self.udp is not None

    @property
    def is_open(self) -> bool:
        """Whether the TLS handshake is complete, so that requests can be sent."""
        return self._tls.is_open

    @property
    def certificate(self) -> bytes:
        return self._tls.certificate

    @property
    def device(self) -> str:
        """A word that tells this machine from others behind the same router, or none on the server's own machine."""
        here, there = self.tcp.getsockname()[0], self.tcp.getpeername()[0]
        return "" if here == there else digest(f"{socket.gethostname()} {here}").hex()[:16]

    def advance(self) -> Iterator[Update | frames.Unknown]:
        """Send and read what can be, and return the messages that have come. Raises OSError or ProtocolError."""
        if not (self.is_connected or self._connect()):
            return iter(())
        try:
            data = self.tcp.recv(1 << 16)
        except BlockingIOError:
            self._write(b"")
            return iter(())
        if not data:
            raise ConnectionResetError(errno.ECONNRESET, "The connection was closed")
        if self.is_open:
            return self._reader.feed(self._tls.receive(data))
        plain = self._tls.receive(data)
        self._unsent += self._tls.take()  # It leaves with the login, in one segment.
        return self._reader.feed(plain)

    def _connect(self) -> bool:
        if not ready([self.tcp], selectors.EVENT_WRITE, 0):  # On Windows, getpeername() succeeds too early.
            return False
        if code := self.tcp.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
            raise OSError(code, os.strerror(code))
        # UDP is not connected, since a server with several addresses may answer from another.
        host, _, *scope = self.tcp.getsockname()
        self.udp = socket.socket(self.tcp.family, socket.SOCK_DGRAM)
        self.udp.setblocking(False)
        with suppress(OSError):
            self.udp.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 20)
        self.udp.bind((host, 0, *scope))
        self._write(self._tls.take())
        return True

    def send(self, request: Request, now: float) -> None:
        self._write(self.chasers.before(self._tls.seal(frames.encode(request))))
        if isinstance(request, Keys):
            self.chasers.chase(now)

    def send_chaser(self, now: float) -> None:
        self._write(self.chasers.take(now))

    def _write(self, data: bytes) -> None:
        self._unsent += data
        if self._unsent:
            with suppress(OSError):  # Reading finds out if the connection is gone.
                del self._unsent[: self.tcp.send(self._unsent)]

    def send_datagram(self, data: bytes) -> None:
        if self.udp:
            with suppress(OSError):
                self.udp.sendto(data, self._address)

    def datagrams(self) -> Iterator[bytes]:
        for _ in range(_DATAGRAMS_A_READ if self.udp else 0):
            assert self.udp
            try:
                data, sender = self.udp.recvfrom(DATAGRAM_BYTES + 1)
            except BlockingIOError:
                return
            except OSError:  # Windows reports an unreachable server here.
                continue
            if sender[1] == self._address[1]:
                yield data

    def abandon(self) -> None:
        """Make `close` discard what is unsent. An old login that got through later would unseat our newer one."""
        with suppress(OSError):
            linger = struct.pack("hh" if sys.platform == "win32" else "ii", 1, 0)
            self.tcp.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)

    def close(self) -> None:
        with suppress(OSError):
            self.tcp.recv(1 << 20)  # Unread bytes would turn the close into a reset, which can lose our last message.
        self.tcp.close()
        if self.udp:
            self.udp.close()
