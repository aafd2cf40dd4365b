"""A snapshot cut by time into pages that each fit a datagram.

page     msgpack [first, last, [line, …], status]

A page holds the moves after tick `first` up to tick `last`, for the lines that were alive at `first`
(see corners.py). A sealed page has an empty status and never changes. The last page is the live one:
its `last` is the snapshot's tick, negative during the countdown, and its lines end in the heads.
"""

from collections.abc import Iterable
from typing import Annotated, NamedTuple

import msgspec
from msgspec.msgpack import Decoder, encode

from netgame.games.arena.corners import SEATS, START, BadPage, write_corner, write_start
from netgame.games.arena.line import Line
from netgame.games.arena.status import MAX_TICK

PAGE_BYTES = 1160
"""Leaves room for a datagram's header within 1200 bytes."""
_FRAME_BYTES = 13
_BIN_BYTES = 3
_SEATS = frozenset(range(SEATS))


class Page(NamedTuple):
    first: int
    last: int
    lines: list[bytes]
    status: bytes


_Tick = Annotated[int, msgspec.Meta(ge=-MAX_TICK, le=MAX_TICK)]
_Bytes = Annotated[bytes, msgspec.Meta(min_length=START.size, max_length=PAGE_BYTES)]
_Layout = tuple[_Tick, _Tick, Annotated[list[_Bytes], msgspec.Meta(max_length=SEATS)], bytes]
_decode = Decoder(_Layout).decode


def read_page(data: bytes) -> Page:
    try:
        page = Page(*_decode(data))
    except msgspec.DecodeError as error:
        raise BadPage(f"A page cannot be read: {error}") from None
    seats = {line[0] for line in page.lines}
    if len(seats) < len(page.lines) or not seats <= _SEATS:
        raise BadPage("A page names a seat twice, or one that does not exist.")
    return page


class Book:
    """Writes the pages of one epoch as the corners happen."""

    def __init__(self, tick: int, lines: Iterable[Line]) -> None:
        self.sealed: list[bytes] = []
        self._open(tick, lines)

    def _open(self, tick: int, lines: Iterable[Line]) -> None:
        self._first = tick
        self._lines = {line.seat: write_start(line) for line in lines}
        self._corners = dict.fromkeys(self._lines, tick)
        self._size = _FRAME_BYTES + len(self._lines) * (START.size + _BIN_BYTES)

    def _seal(self, tick: int, lines: Iterable[Line]) -> None:
        self.sealed.append(encode((self._first, tick, tuple(self._lines.values()), b"")))
        self._open(tick, lines)

    def corner(self, tick: int, line: Line, kind: int, lines: Iterable[Line]) -> None:
        """Note the corner that a line has just taken, after `tick` and before the next move."""
        data = write_corner(kind, tick - self._corners[line.seat], line)
        if self._size + len(data) > PAGE_BYTES:
            self._seal(tick, lines)  # The new page starts from the pens as they are, this corner taken.
        else:
            self._lines[line.seat] += data
            self._corners[line.seat] = tick
            self._size += len(data)

    def live(self, tick: int, status: bytes, lines: Iterable[Line]) -> bytes:
        if self._size + len(status) > PAGE_BYTES:
            self._seal(tick, lines)
        return encode((self._first, tick, tuple(self._lines.values()), status))
