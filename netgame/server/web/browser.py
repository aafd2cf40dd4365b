"""One browser's WebSocket, which carries the party's messages. It holds no rules.

text     from the page: a request as JSON, its `look`, or whether it draws the arena. An empty one says nothing
         from the server: one of `messages.py`, as JSON
binary   from the server: a snapshot's datagrams end to end, less the sealed pages that it has sent before
"""

from collections.abc import Callable, Iterator
from http import HTTPStatus

import msgspec
from websockets import http11
from websockets.frames import DATA_OPCODES, Frame
from websockets.protocol import State
from websockets.server import ServerProtocol

from netgame.protocol import ProtocolError, frames
from netgame.protocol.requests import Request
from netgame.protocol.updates import Goodbye, Pages, Pong, Update
from netgame.server.web.http import last_answer
from netgame.server.web.messages import PASSED_ON, Looking
from netgame.server.web.site import plain
from netgame.server.web.viewer import Viewer

CONTROLLER_EVERY = 8
"""One snapshot in so many goes to a phone that draws no arena, and only says what happens to its own line."""

_Items = Iterator[Request | frames.Unknown | bytes]


class Browser:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._viewer = Viewer(clock)
        self._wire = ServerProtocol(max_size=frames.REQUEST_BYTES)
        self._message = bytearray()
        self._is_controller = False
        self._snapshots = 0
        self._sealed: list[bytes] = []

    def _unsent(self) -> bytes:
        return b"".join(self._wire.data_to_send())

    def read(self, data: bytes) -> _Items:
        """Take the request for the WebSocket, which the site has allowed, and from then on its frames."""
        wire = self._wire
        wire.receive_data(data)
        for event in wire.events_received():
            if isinstance(event, http11.Request):
                yield from self._answer(event)
            elif isinstance(event, Frame) and self._wire.state is not State.CONNECTING:
                yield self._take(event)
        if wire.handshake_exc:
            yield from last_answer(plain(HTTPStatus.BAD_REQUEST, "That is not a request for a WebSocket."))
        if wire.parser_exc or wire.close_rcvd:
            yield self._unsent()
            raise ProtocolError("The WebSocket is closed.")

    def _answer(self, request: http11.Request) -> _Items:
        if (response := self._wire.accept(request)).status_code == HTTPStatus.SWITCHING_PROTOCOLS:
            self._wire.send_response(response)
            yield self._unsent()

    def _take(self, frame: Frame) -> Request | frames.Unknown | bytes:
        """Read a frame. Every frame gives an item, so that every frame counts against the limit on messages."""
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
            case {"type": "controller", "on": bool(on)}:
                self._is_controller = on
                return b""
            case {"type": "say", "text": str(line), "nonce": str(nonce)} if self._viewer.repeats(line, nonce):
                return b""
            case {"type": "look"}:
                try:
                    self._viewer.look(msgspec.convert(message, Looking))
                except msgspec.ValidationError as error:
                    raise ProtocolError(f"Bad 'look' message: {error}.") from None
                return b""
        request = frames.convert(message, frames.REQUESTS)
        if isinstance(request, Request):
            self._viewer.known.sent(request)
        return request

    def write(self, update: Update, frame: bytes) -> bytes:
        if self._wire.state is not State.OPEN:
            return b""
        if isinstance(update, Pages):
            self._send_snapshot(update.datagrams)
            return self._unsent()
        if isinstance(update, PASSED_ON):
            self._wire.send_text(msgspec.json.encode(update))
        if isinstance(update, Goodbye):
            self._wire.send_close(1000)
        elif not isinstance(update, Pong):
            self._viewer.take(update)
        return self._unsent()

    def _send_snapshot(self, datagrams: list[bytes]) -> None:
        self._show()  # The page forgets its round with its screen, so the screen must come first.
        self._snapshots += 1
        if self._is_controller and self._snapshots % CONTROLLER_EVERY:
            return
        *sealed, live = datagrams
        known = len(self._sealed) if sealed[: len(self._sealed)] == self._sealed else 0
        self._sealed = sealed
        self._wire.send_binary(b"".join([*sealed[known:], live]))

    def _show(self) -> None:
        key = self._viewer.screen_key
        if showing := self._viewer.showing():
            self._wire.send_text(msgspec.json.encode(showing))
            if key != self._viewer.screen_key:
                self._sealed = []

    def conclude(self) -> bytes:
        if self._wire.state is not State.OPEN:
            return b""
        self._show()
        return self._unsent()
