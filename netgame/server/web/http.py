"""HTTP/1.1 on one connection: requests for the page's files, up to one that asks for the WebSocket."""

from collections.abc import Iterator
from email.utils import formatdate
from http import HTTPStatus

from websockets.http11 import Request, Response
from websockets.server import ServerProtocol

from netgame.protocol import ProtocolError
from netgame.server.web.site import SOCKET_PATH, Site, plain

HEAD_BYTES = 8192
"""The most that a request may have."""
PIPELINED = 8
"""How many requests are answered from one read. The last one's answer closes the connection."""


def serialize(response: Response, close: bool, head_only: bool = False) -> bytes:
    """Return a response's bytes, with the headers that every one has."""
    response.headers["Date"] = formatdate(usegmt=True)
    if close:
        response.headers["Connection"] = "close"
    data = response.serialize()
    return data[: len(data) - len(response.body)] if head_only else data


def _wants_close(request: Request) -> bool:
    options = ",".join(request.headers.get_all("Connection")).lower().split(",")
    return request.protocol == "HTTP/1.0" or "close" in map(str.strip, options)


class Http:
    def __init__(self, site: Site) -> None:
        self._site = site
        self.upgrade = b""
        """A request for the WebSocket that the site allows, and all that has followed it."""
        self._expect_request()

    def _expect_request(self) -> None:
        self._parser, self._head = ServerProtocol(), bytearray()

    def read(self, data: bytes) -> Iterator[bytes]:
        """Yield the answer to each request that is complete. A ProtocolError follows the connection's last."""
        answered = 0
        while data:
            # A line at a time, since the parser would take the next request for WebSocket frames.
            line, newline, data = data.partition(b"\n")
            self._head += line + newline
            if len(self._head) > HEAD_BYTES:
                text = f"A request may have {HEAD_BYTES} bytes. Clear this address's cookies."
                yield from last_answer(plain(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, text))
            self._parser.receive_data(line + newline)
            if self._parser.handshake_exc:
                yield from last_answer(
                    plain(HTTPStatus.BAD_REQUEST, "That is not a request that this server understands.")
                )
            for request in self._parser.events_received():
                assert isinstance(request, Request)
                head_only, answered = request.method == "HEAD", answered + 1
                if refusal := self._site.refusal(request):
                    yield from last_answer(refusal, head_only)
                if request.path == SOCKET_PATH and not head_only:
                    self.upgrade = bytes(self._head) + data
                    return
                if _wants_close(request) or answered == PIPELINED:
                    yield from last_answer(self._site.fetch(request), head_only)
                self._expect_request()
                yield serialize(self._site.fetch(request), False, head_only)


def last_answer(response: Response, head_only: bool = False) -> Iterator[bytes]:
    """Yield a response, and then have the connection closed."""
    yield serialize(response, True, head_only)
    raise ProtocolError(response.reason_phrase)
