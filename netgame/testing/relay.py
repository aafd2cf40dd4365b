"""A port on loopback that leads to a server's game port over a poor link."""

import math
import selectors
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from netgame.server import ports
from netgame.testing.poor_link import Lane, PoorLink, Stream

_HOST = "127.0.0.1"
_BYTES = 1 << 16


class Relay:
    """Carries a client's traffic to a server over a poor link.

    `pump` does all the work, and takes the time from `clock`.
    """

    def __init__(self, server_port: int, link: PoorLink, clock: Callable[[], float]) -> None:
        self.link = link
        self._server = (_HOST, server_port)
        self._clock = clock
        self._selector = selectors.DefaultSelector()
        self._listener, self._udp = ports.open_game_port(_HOST, 0)
        self.port: int = self._listener.getsockname()[1]
        self._lanes: dict[Lane, Callable[[bytes], object]] = {}
        """Each with what takes its packets at the far end."""
        self._upward: dict[object, Lane] = {}
        """By the client's UDP address."""
        self._unsent: dict[socket.socket, bytearray] = {}
        self._sockets = {self._listener, self._udp}
        self._selector.register(self._listener, selectors.EVENT_READ, self._accept)
        self._selector.register(self._udp, selectors.EVENT_READ, self._read_clients)

    def pump(self, longest_wait: float = 0.0) -> None:
        due = min((lane.due for lane in self._lanes), default=math.inf) if longest_wait else 0.0
        for key, _ in self._selector.select(max(min(due - self._clock(), longest_wait), 0.0)):
            with suppress(OSError):  # Nothing more to read, or Windows reports a vanished client.
                key.data()
        now = self._clock()
        for lane, deliver in list(self._lanes.items()):
            for data in lane.take(now):
                with suppress(OSError):
                    deliver(data)
        for sock, unsent in self._unsent.items():
            if unsent:
                with suppress(OSError):
                    del unsent[: sock.send(unsent)]

    def _watch(self, sock: socket.socket, read: Callable[[], None]) -> None:
        sock.setblocking(False)
        self._sockets.add(sock)
        self._selector.register(sock, selectors.EVENT_READ, read)

    def _accept(self) -> None:
        client, _ = self._listener.accept()
        try:
            server = socket.create_connection(self._server)
        except OSError:
            client.close()
            return
        for source, sink in ((client, server), (server, client)):
            source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            stream, self._unsent[sink] = Stream(self.link), bytearray()
            self._lanes[stream] = partial(self._write_stream, stream, sink)
            self._watch(source, partial(self._read_stream, source, stream))

    def _read_stream(self, source: socket.socket, stream: Stream) -> None:
        data = b""
        with suppress(ConnectionError):
            data = source.recv(_BYTES)
        if not data:
            self._selector.unregister(source)
        stream.put(data, self._clock())

    def _write_stream(self, stream: Stream, sink: socket.socket, data: bytes) -> None:
        """Pass data on to a socket. Empty data stands for the end of the stream."""
        if data:
            self._unsent[sink] += data
            return
        del self._lanes[stream]
        sink.send(self._unsent.pop(sink))
        sink.shutdown(socket.SHUT_WR)

    def _read_clients(self) -> None:
        while True:
            data, client = self._udp.recvfrom(_BYTES)
            if client not in self._upward:
                sock, upward, downward = socket.socket(type=socket.SOCK_DGRAM), Lane(self.link), Lane(self.link)
                sock.connect(self._server)
                self._upward[client], self._lanes[upward] = upward, sock.send
                self._lanes[downward] = partial(self._write_client, client)
                self._watch(sock, partial(self._read_server, sock, downward))
            self._upward[client].put(data, self._clock())

    def _read_server(self, sock: socket.socket, lane: Lane) -> None:
        while True:
            lane.put(sock.recv(_BYTES), self._clock())

    def _write_client(self, client: tuple[str, int], data: bytes) -> None:
        self._udp.sendto(data, client)

    def close(self) -> None:
        self._selector.close()
        for sock in self._sockets:
            sock.close()
