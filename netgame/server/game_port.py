"""Tells the game port's dialects apart by their first byte: 0 begins a frame, and a capital letter HTTP."""

from collections.abc import Callable, Iterator
from http import HTTPStatus

from netgame.protocol import frames
from netgame.protocol.codes import Reason
from netgame.protocol.requests import Request
from netgame.protocol.updates import Goodbye, Update
from netgame.server.dialect import Frames
from netgame.server.web.browser import Browser
from netgame.server.web.http import Http, serialize
from netgame.server.web.site import Site, plain


def is_http(first_bytes: bytes) -> bool:
    return first_bytes[:1].isupper()


def turn_away(first_bytes: bytes, goodbye: Goodbye) -> bytes:
    """Return a goodbye in the dialect of a client that began with these bytes."""
    if not is_http(first_bytes):
        return frames.encode(goodbye)
    status = HTTPStatus.SERVICE_UNAVAILABLE if goodbye.reason == Reason.FULL else HTTPStatus.FORBIDDEN
    return serialize(plain(status, goodbye.message), True, first_bytes.startswith(b"HEAD "))


class GamePort:
    """The `Dialect` of one connection to the game port. It is sent nothing until it has spoken."""

    login_seconds = Frames.login_seconds
    silence_seconds = Frames.silence_seconds

    def __init__(self, site: Site, clock: Callable[[], float]) -> None:
        self._site = site
        self._clock = clock
        self._http: Http | None = None
        self._spoken: Frames | Browser | None = None

    @property
    def is_native(self) -> bool:
        return isinstance(self._spoken, Frames)

    @property
    def is_fetching(self) -> bool:
        """Whether it is a browser's connection for files, which never logs in."""
        return self._http is not None

    @property
    def least_bytes(self) -> int:
        return self._spoken.least_bytes if isinstance(self._spoken, Frames) else 1

    def greeting(self) -> bytes:
        return b""

    def read(self, data: bytes) -> Iterator[Request | frames.Unknown | bytes]:
        if self._spoken:
            return self._spoken.read(data)
        if self._http is None and not is_http(data):
            self._spoken = Frames()
            return self._spoken.read(data)
        self._http = self._http or Http(self._site)
        return self._fetch(self._http, data)

    def _fetch(self, http: Http, data: bytes) -> Iterator[Request | frames.Unknown | bytes]:
        yield from http.read(data)
        if http.upgrade:
            self._http, self._spoken = None, Browser(self._clock)
            yield from self._spoken.read(http.upgrade)

    def write(self, update: Update, frame: bytes) -> bytes:
        return self._spoken.write(update, frame) if self._spoken else b""

    def conclude(self) -> bytes:
        return self._spoken.conclude() if self._spoken else b""
