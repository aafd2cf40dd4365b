"""A snapshot cut into pages that each fit a datagram.

page     msgpack [first, last, [line, …], status]

A page holds the moves after tick `first` up to tick `last`, for the lines that were alive at `first`
(see corners.py). A sealed page has an empty status and never changes. The last page is the live one:
its `last` is the snapshot's tick, negative during the countdown, and its lines end in the heads.

Where the crashed come back, a snapshot has only each seat's newest line, whole, and is cut by bytes:

life     LIFE + seat u8, born u16, the rest of a start, corners      replaces that seat's line
more     MORE + seat u8, further bytes of that seat's line

Only the live page's `last` means anything then. The pages are packed afresh, in a new epoch, once the live one is
full or the sealed ones hold much that has been replaced.
"""

from collections.abc import Iterable, Sequence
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
LIFE, MORE = 0x80, 0x40
LIFE_START = 2
"""The offset at which a life reads as a start. The byte in the seat's place is not looked at."""
_LONGEST = 1 << 15
"""The bytes of a line, which a replay has in one piece."""
_SLACK = 120
"""Bytes that packing leaves free in the live page."""


class Page(NamedTuple):
    first: int
    last: int
    lines: list[bytes]
    status: bytes


_Tick = Annotated[int, msgspec.Meta(ge=-MAX_TICK, le=MAX_TICK)]
_Bytes = Annotated[bytes, msgspec.Meta(min_length=2, max_length=_LONGEST)]
_Layout = tuple[_Tick, _Tick, Annotated[list[_Bytes], msgspec.Meta(max_length=SEATS)], bytes]
_decode = Decoder(_Layout).decode


def read_page(data: bytes) -> Page:
    try:
        page = Page(*_decode(data))
    except msgspec.DecodeError as error:
        raise BadPage(f"A page cannot be read: {error}") from None
    if len({line[0] for line in page.lines}) < len(page.lines):
        raise BadPage("A page names a seat twice.")
    return page


def born(life: bytes) -> int:
    return int.from_bytes(life[1:3])


def join(lives: dict[int, bytes], pieces: Iterable[bytes]) -> dict[int, bytes]:
    """Add a page's pieces to the lives, which are by seat, and return those."""
    for piece in pieces:
        seat = piece[0] % SEATS
        if piece[0] == LIFE + seat:
            lives[seat] = piece
        elif piece[0] == MORE + seat and seat in lives:
            lives[seat] += piece[1:]
        else:
            raise BadPage("A page goes on with a line that has not begun.")
    return lives


class Book:
    """Writes a round's pages as the corners happen."""

    def __init__(self, tick: int, lines: Iterable[Line]) -> None:
        self.epoch = 0
        self.sealed: list[bytes] = []
        self._open(tick, lines)

    def clear(self, tick: int, lines: Iterable[Line]) -> None:
        """Begin again with lines that have been wiped."""
        self.epoch, self.sealed = self.epoch + 1, []
        self._open(tick, lines)

    def most_status(self, lines: Sequence[Line]) -> int:
        """Return how long a status may be."""
        return PAGE_BYTES - _FRAME_BYTES - len(lines) * (START.size + _BIN_BYTES)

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


class LifeBook(Book):
    """Writes the pages of a round in which the crashed come back."""

    def __init__(self, tick: int, lines: Iterable[Line]) -> None:
        self.epoch, self.sealed = 0, []
        self._lives: dict[int, bytes] = {}
        """By seat, whole. `_lines` has the pieces that are in the live page."""
        self._past: tuple[bytes, ...] = ()
        self._lines, self._corners, self._size = {}, {}, _FRAME_BYTES
        self._waste = 0
        """The bytes of the sealed pages that belong to past lives."""
        for line in lines:
            self._begin(line, tick)

    def clear(self, tick: int, lines: Iterable[Line]) -> None:
        for line in lines:
            self.begin(line)

    def begin(self, line: Line) -> None:
        """Replace a seat's line by this one, which has laid nothing."""
        last = self._lives[line.seat]
        self._past += (last,)
        self._waste += len(last)
        if piece := self._lines.get(line.seat):
            self._size -= len(piece) + _BIN_BYTES
            self._waste -= len(piece)
        self._begin(line, line.born)

    def _begin(self, line: Line, tick: int) -> None:
        life = bytes((LIFE + line.seat,)) + tick.to_bytes(2) + write_start(line)[1:]
        self._lives[line.seat] = self._lines[line.seat] = life
        self._corners[line.seat] = tick
        self._size += len(life) + _BIN_BYTES

    def most_status(self, lines: Sequence[Line]) -> int:
        return PAGE_BYTES - _FRAME_BYTES

    def corner(self, tick: int, line: Line, kind: int, lines: Iterable[Line]) -> None:
        seat = line.seat
        data, self._corners[seat] = write_corner(kind, tick - self._corners[seat], line), tick
        if seat not in self._lines:
            self._lines[seat] = bytes((MORE + seat,))
            self._size += 1 + _BIN_BYTES
        self._lives[seat] += data
        self._lines[seat] += data
        self._size += len(data)

    def live(self, tick: int, status: bytes, lines: Iterable[Line]) -> bytes:
        if self._size + len(status) > PAGE_BYTES or self._waste > _SLACK * len(self.sealed):
            self._pack(PAGE_BYTES - len(status) - _SLACK)
        return encode((0, tick, tuple(self._lines.values()), status))

    def _pack(self, most: int) -> None:
        """Fill sealed pages with the oldest lines until at most that many bytes are left for the live one."""
        self.epoch, self.sealed, self._waste = self.epoch + 1, [], 0
        pieces = sorted(self._lives.values(), key=born, reverse=True)
        while pieces and _FRAME_BYTES + sum(map(len, pieces)) + _BIN_BYTES * len(pieces) > most:
            page, room = [], PAGE_BYTES - _FRAME_BYTES
            while pieces and (room := room - _BIN_BYTES) > START.size:
                piece = pieces.pop()
                if len(piece) > room:
                    pieces.append(bytes((MORE + piece[0] % SEATS,)) + piece[room:])
                page.append(piece[:room])
                room -= len(page[-1])
            self.sealed.append(encode((0, 0, page, b"")))
        self._lines = {piece[0] % SEATS: piece for piece in pieces}
        self._size = _FRAME_BYTES + sum(map(len, pieces)) + _BIN_BYTES * len(pieces)

    def history(self, tick: int) -> list[bytes]:
        """Return a page for every life so far, for a replay."""
        return [encode((0, tick, [life], b"")) for life in (*self._past, *self._lives.values())]
