"""A terminal's bytes as lines.

Telnet's own commands (RFC 854) may stand anywhere among the text:

IAC command                      two bytes
IAC WILL|WONT|DO|DONT option     three
IAC SB ... IAC SE                a subnegotiation
IAC IAC                          the byte 255

A client that sends each character also leaves the editing to us, and sends keys such as F1 as escape sequences.
"""

import re
from collections.abc import Callable, Iterator
from enum import Enum, auto

LINE_BYTES = 512

_IAC, _DO, _WILL, _SB, _ERASE_LINE, _ERASE, _INTERRUPT, _SE, _FIRST_COMMAND = (
    255,
    253,
    251,
    250,
    248,
    247,
    244,
    240,
    236,
)
_TIMING_MARK = 6
TIMING_MARK_ANSWER = bytes((_IAC, _WILL, _TIMING_MARK))

_CTRL_C, _CTRL_U, _CTRL_W, _ESCAPE = 3, 21, 23, 27
_PLAIN = re.compile(rb"[\t -~\x80-\xfe]+")
_UNFINISHED_KEY = re.compile(rb"\x1b(\[\[|[\[O][0-?]{0,16})")
"""The start of what xterm, PuTTY and Linux's console send for a key. The next printable byte ends it."""
_CONTROLS_PER_SIGNAL = 512


class Signal(Enum):
    TOO_LONG = auto()
    """The line has passed the limit, and is dropped up to its end."""
    UNREADABLE = auto()
    """The line is not UTF-8, and is dropped."""
    TIMING_MARK = auto()
    """After Ctrl-C, telnet shows nothing until this is answered. Other offers need no answer to stay off."""
    BUSY = auto()
    """Many control bytes have come. They make no lines, so a flood of them would not count against any limit."""


Item = str | Signal


class LineReader:
    """Gives the same items however the bytes are split. Blank lines give none, so CR LF needs no care."""

    def __init__(self) -> None:
        self._state: Callable[[int], Item | None] = self._text
        self._line = bytearray()
        self._escape = b""
        self._dropping = False
        self._verb = 0
        self._skipped = 0
        self._controls = 0

    def feed(self, data: bytes) -> Iterator[Item]:
        at = 0
        while at < len(data):
            if self._state == self._text and not self._escape and (plain := _PLAIN.match(data, at)):
                at, item = plain.end(), self._add(plain[0])
            else:
                at, item = at + 1, self._state(data[at])
                self._controls += 1
                if self._controls % _CONTROLS_PER_SIGNAL == 0:
                    yield Signal.BUSY
            if item:
                yield item

    def _text(self, byte: int) -> Item | None:
        if byte == _IAC:
            self._state = self._command
        elif self._is_part_of_a_key(byte):
            pass
        elif byte in b"\r\n":
            return self._finish()
        elif byte in b"\b\x7f":
            self._erase()
        elif byte == _CTRL_W:
            del self._line[self._line.rstrip().rfind(b" ") + 1 :]
        elif byte in (_CTRL_C, _CTRL_U):
            self._clear()
        elif _PLAIN.match(bytes((byte,))):
            return self._add(bytes((byte,)))
        return None

    def _is_part_of_a_key(self, byte: int) -> bool:
        """Say whether a byte belongs to a key that types nothing. After the Esc key alone, the next is text again."""
        begun, self._escape = self._escape, b""
        if byte == _ESCAPE:
            self._escape = bytes((byte,))
        elif _UNFINISHED_KEY.fullmatch(longer := begun + bytes((byte,))):
            self._escape = longer
        return bool(self._escape) or (len(begun) > 1 and ord(" ") < byte <= ord("~"))

    def _command(self, byte: int) -> Item | None:
        self._state = self._text
        if byte == _IAC:
            return self._add(b"\xff")
        if byte < _FIRST_COMMAND:
            return self._text(byte)
        if byte >= _WILL:
            self._state, self._verb = self._option, byte
        elif byte == _SB:
            self._state, self._skipped = self._subnegotiation, 0
        elif byte == _ERASE:
            self._erase()
        elif byte in (_ERASE_LINE, _INTERRUPT):
            self._clear()
        return None

    def _option(self, byte: int) -> Item | None:
        self._state = self._text
        return Signal.TIMING_MARK if (self._verb, byte) == (_DO, _TIMING_MARK) else None

    def _subnegotiation(self, byte: int) -> None:
        self._skipped += 1
        if self._skipped > LINE_BYTES:
            # One that never ends must not leave the connection deaf.
            self._state = self._text
        elif byte == _IAC:
            self._state = self._subnegotiation_command

    def _subnegotiation_command(self, byte: int) -> None:
        self._state = self._text if byte == _SE else self._subnegotiation

    def _add(self, text: bytes) -> Item | None:
        if self._dropping:
            return None
        if len(self._line) + len(text) > LINE_BYTES:
            self._line.clear()
            self._dropping = True
            return Signal.TOO_LONG
        self._line += text
        return None

    def _erase(self) -> None:
        """Take back one character, or one byte of what is not UTF-8."""
        self._line[:] = self._line.decode(errors="surrogateescape")[:-1].encode(errors="surrogateescape")

    def _clear(self) -> None:
        self._line.clear()
        self._dropping = False

    def _finish(self) -> Item:
        try:
            return self._line.decode().strip()
        except UnicodeDecodeError:
            return Signal.UNREADABLE
        finally:
            self._clear()
