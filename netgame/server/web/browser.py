"""One browser connection: requests for files, or a WebSocket that carries the party's messages. It holds no rules.

text     one message as JSON, either way. An empty one says nothing
binary   from the server: a snapshot's datagrams end to end, less the sealed pages that it has sent before
"""

from collections.abc import Iterator
from http import HTTPStatus

import msgspec
from websockets import http11
from websockets.frames import DATA_OPCODES, Frame
from websockets.protocol import State
from websockets.server import ServerProtocol

from netgame.protocol import ProtocolError, frames
from netgame.protocol.requests import Request
from netgame.protocol.updates import Goodbye, Pages, Update
from netgame.server.web import words
from netgame.server.web.site import SOCKET_PATH, Site, plain

HEAD_BYTES = 8192
"""Of an HTTP request."""

_Items = Iterator[Request | frames.Unknown | bytes]


class Browser:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._expect_request()
        self._message = bytearray()
        self._wants_snapshots = True
        self._sealed: list[bytes] = []

    def _expect_request(self) -> None:
        self._wire = ServerProtocol(max_size=frames.REQUEST_BYTES)
        self._head_bytes = 0

    def _unsent(self) -> bytes:
        return b"".join(self._wire.data_to_send())

    def read(self, data: bytes) -> _Items:
        if self._wire.state is State.CONNECTING:
            self._head_bytes += len(data)
            if self._head_bytes > HEAD_BYTES:
                text = f"A request may have {HEAD_BYTES} bytes. Clear this address's cookies."
                yield from _refuse(plain(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, text))
        wire = self._wire
        wire.receive_data(data)
        for event in wire.events_received():
            if isinstance(event, http11.Request):
                yield from self._answer(event)
            elif isinstance(event, Frame) and self._wire.state is not State.CONNECTING:
                yield self._take(event)
        if wire.handshake_exc:
            yield from _refuse(plain(HTTPStatus.BAD_REQUEST, "That is not a request that this server understands."))
        if wire.parser_exc or wire.close_rcvd:
            yield self._unsent()
            raise ProtocolError("The WebSocket is closed.")

    def _answer(self, request: http11.Request) -> _Items:
        if refusal := self._site.refusal(request):
            yield from _refuse(refusal)
        elif request.path != SOCKET_PATH:
            self._expect_request()
            yield self._site.fetch(request).serialize()
        elif (response := self._wire.accept(request)).status_code == HTTPStatus.SWITCHING_PROTOCOLS:
            self._wire.send_response(response)
            yield self._unsent()

    def _take(self, frame: Frame) -> Request | frames.Unknown | bytes:
        """Every frame gives an item, so that every frame counts against the limit on messages."""
        if frame.opcode in DATA_OPCODES:
            self._message += frame.data
            if frame.fin and self._message:
                text, self._message = self._message, bytearray()
                return self._understand(text)
        return self._unsent()

    def _understand(self, text: bytearray) -> Request | frames.Unknown | bytes:
        try:
            message = msgspec.json.decode(text)
        except (ValueError, RecursionError):
            raise ProtocolError("This is not JSON.") from None
        match message:
            case {"type": "snapshots", "wanted": bool(wanted)}:
                self._wants_snapshots, self._sealed = wanted, []
                return b""
        return frames.convert(message, frames.REQUESTS)

    def write(self, update: Update, frame: bytes) -> bytes:
        if self._wire.state is not State.OPEN:
            return b""
        if not isinstance(update, Pages):
            self._wire.send_text(words.encode(update, frame))
            if isinstance(update, Goodbye):
                self._wire.send_close(1000)
        elif self._wants_snapshots:
            *sealed, live = update.datagrams
            known = len(self._sealed) if sealed[: len(self._sealed)] == self._sealed else 0
            self._sealed = sealed
            self._wire.send_binary(b"".join([*sealed[known:], live]))
        return self._unsent()

    def conclude(self) -> bytes:
        return b""


def _refuse(response: http11.Response) -> Iterator[bytes]:
    response.headers["Connection"] = "close"
    yield response.serialize()
    raise ProtocolError(response.reason_phrase)
