"""The telnet port: typed lines become the party's requests, and its updates become text. It holds no rules."""

from collections.abc import Callable, Iterator

from netgame.protocol.requests import Request
from netgame.protocol.updates import Update
from netgame.server.telnet.commands import Commands
from netgame.server.telnet.layout import encode
from netgame.server.telnet.lines import LINE_BYTES, TIMING_MARK_ANSWER, LineReader, Signal
from netgame.server.telnet.screen import Screen

__all__ = ["Telnet"]

_GREETING = encode(["Welcome to netgame!", "Type #name NAME to log in, or #help to see the commands."])
_ANSWERS = {
    Signal.TOO_LONG: encode([f"That line is too long, and was dropped: the limit is {LINE_BYTES} bytes."]),
    Signal.UNREADABLE: encode(
        [
            "That line was dropped, because it is not UTF-8. Set your terminal to UTF-8, or keep to the letters "
            "A to Z. Windows' telnet cannot send UTF-8; PuTTY can."
        ]
    ),
    Signal.TIMING_MARK: TIMING_MARK_ANSWER + encode(["", "Type #quit to log out."]),
    Signal.BUSY: b"",
}


class Telnet:
    """The `Dialect` of one connection."""

    login_seconds = 300.0
    silence_seconds: float | None = None
    least_bytes = 1

    def __init__(self, clock: Callable[[], float]) -> None:
        self._reader = LineReader()
        self._screen = Screen(clock)
        self._commands = Commands(self._screen)

    def greeting(self) -> bytes:
        return _GREETING

    def read(self, data: bytes) -> Iterator[Request | bytes]:
        for item in self._reader.feed(data):
            if isinstance(item, Signal):
                yield _ANSWERS[item]
            elif isinstance(result := self._commands.run(item), Request):
                self._screen.sent(result)
                self._screen.is_asking = True
                yield result
                self._screen.is_asking = False
                if lines := self.conclude():
                    yield lines
            else:
                yield encode(result)

    def write(self, update: Update, frame: bytes) -> bytes:
        return encode(self._screen.show(update))

    def conclude(self) -> bytes:
        return encode(self._screen.conclude())
