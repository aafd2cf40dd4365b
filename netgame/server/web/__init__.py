"""The browser's door. It shares the game port: a native frame starts with byte 0, and HTTP with a letter."""

import time
from collections.abc import Callable, Iterator

from netgame.protocol import frames
from netgame.protocol.requests import Request
from netgame.protocol.updates import Update
from netgame.server.dialect import Frames
from netgame.server.web.browser import Browser
from netgame.server.web.site import Site

__all__ = ["GamePort", "Site"]


class GamePort:
    """The `Dialect` of one connection to the game port."""

    login_seconds = Frames.login_seconds
    silence_seconds = Frames.silence_seconds

    def __init__(self, site: Site, clock: Callable[[], float] = time.monotonic) -> None:
        self._site = site
        self._clock = clock
        self._spoken: Frames | Browser | None = None

    @property
    def least_bytes(self) -> int:
        return self._spoken.least_bytes if isinstance(self._spoken, Frames) else 1

    def greeting(self) -> bytes:
        return b""

    def read(self, data: bytes) -> Iterator[Request | frames.Unknown | bytes]:
        if self._spoken is None:
            self._spoken = Browser(self._site, self._clock) if data[:1].isupper() else Frames()
        return self._spoken.read(data)

    def write(self, update: Update, frame: bytes) -> bytes:
        return self._spoken.write(update, frame) if self._spoken else frame

    def conclude(self) -> bytes:
        return self._spoken.conclude() if self._spoken else b""
