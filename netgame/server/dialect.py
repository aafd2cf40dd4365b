"""How a connection's bytes become the party's messages, and back. The telnet port has its own dialect."""

from collections.abc import Iterator
from typing import Protocol

from netgame.protocol import SILENCE_SECONDS, changes, frames
from netgame.protocol.codes import Kind
from netgame.protocol.requests import Login, Request, Show
from netgame.protocol.updates import Notice, Update


class Dialect(Protocol):
    login_seconds: float
    silence_seconds: float | None
    """None where the client sends no pings, and TCP keepalive finds the dead."""

    @property
    def least_bytes(self) -> int:
        """Fewer than these are not worth a read."""

    def greeting(self) -> bytes: ...

    def read(self, data: bytes) -> Iterator[Request | frames.Unknown | bytes]:
        """Requests for the party, and bytes to send straight back. A ProtocolError closes the connection.

        Each item counts against the limit on messages. The party's immediate answers to a request pass
        through `write` before the next item is asked for.
        """

    def write(self, update: Update, frame: bytes) -> bytes:
        """What to send for an update, whose frame has been encoded once for everyone."""

    def conclude(self) -> bytes:
        """What to send once a batch of updates has been written, such as the screen that they add up to."""


class Frames:
    """The game port: msgpack frames."""

    login_seconds = 10.0
    silence_seconds: float | None = SILENCE_SECONDS
    least_bytes = 1

    def __init__(self) -> None:
        self._reader = frames.request_reader()
        self._changes = changes.Sender()

    def greeting(self) -> bytes:
        return b""

    def read(self, data: bytes) -> Iterator[Request | frames.Unknown | bytes]:
        for request in self._reader.feed(data):
            if isinstance(request, Login):
                self._changes = changes.Sender(request.changes)
            elif isinstance(request, Show):
                self._changes.start_afresh()
            yield request
        # The chasers that follow a key are only the start of the next frame's length.
        self.least_bytes = frames.LENGTH_BYTES if self._reader.pending < frames.LENGTH_BYTES else 1

    def write(self, update: Update, frame: bytes) -> bytes:
        if isinstance(update, Notice) and update.kind == Kind.OWNER:
            self._reader.limit = frames.OWNER_REQUEST_BYTES
        shorter = self._changes.shorten(update)
        return frame if shorter is update else frames.encode(shorter)

    def conclude(self) -> bytes:
        return b""
