"""A line's bytes within one page: where it starts, then its corners.

start    seat u8, pen u64, speed u8, width u8                          (big-endian)
pen      from the top bit: 0, x 24, y 24, heading 12, steer + 1 2, gap 1; x and y are raised by BIAS
corner   one byte: kind × 32 + the ticks moved since the last corner or the page's start
         WAIT counts 32 ticks for each, and changes nothing. RESET is followed by a new start
dash     the byte of a WAIT of 0, the ticks u8, and the new speed u8. Only a round with boost has these
"""

import struct

from netgame.games.arena.line import CIRCLE, FINE, MAX_SPEED, MAX_WIDTH, MIN_WIDTH, QUARTER, Bend, Line

LEFT, STRAIGHT, RIGHT, GAP, QUARTER_LEFT, QUARTER_RIGHT, WAIT, RESET, SPEED = range(9)
_DASH = WAIT << 5
BIAS = 64 * FINE
"""Lets a head that has just crossed the top or left wall be written down."""
START = struct.Struct(">BQBB")
SEATS = 32


class BadPage(ValueError):
    """Bytes that are not a page of a round."""


def write_start(line: Line) -> bytes:
    pen = (line.x + BIAS) << 39 | (line.y + BIAS) << 15 | line.heading << 3 | (line.steer + 1) << 1 | line.gap
    return START.pack(line.seat, pen, line.speed, line.width)


def read_start(line: Line, data: bytes, offset: int = 0) -> int:
    """Put the line's pen where the start says. Returns the offset after it."""
    if len(data) < offset + START.size:
        raise BadPage("A line's start is cut short.")
    _, pen, speed, width = START.unpack_from(data, offset)
    steer = (pen >> 1 & 3) - 1
    if not (0 < speed <= MAX_SPEED and MIN_WIDTH <= width <= MAX_WIDTH and steer <= 1):
        raise BadPage("A line's speed, width or steering is out of range.")
    line.x, line.y = (pen >> 39 & 0xFFFFFF) - BIAS, (pen >> 15 & 0xFFFFFF) - BIAS
    line.heading, line.steer, line.gap = pen >> 3 & 0xFFF, steer, bool(pen & 1)
    line.speed, line.width = speed, width
    return offset + START.size


def write_corner(kind: int, ticks: int, line: Line) -> bytes:
    """The corner that the line has just taken, `ticks` after its last one."""
    data = b""
    while ticks > 31:
        waits = min(ticks // 32, 31)
        data += bytes((WAIT << 5 | waits,))
        ticks -= waits * 32
    if kind == SPEED:
        return data + bytes((_DASH, ticks, line.speed))
    data += bytes((kind << 5 | ticks,))
    return data + write_start(line) if kind == RESET else data


def bend(line: Line, kind: int, tick: int) -> None:
    """Take a corner that needs no further bytes, after that tick."""
    if kind == GAP:
        line.gap = not line.gap
    elif kind < WAIT:
        before = line.heading, line.steer
        if kind <= RIGHT:
            line.steer = kind - STRAIGHT
        else:
            line.heading = (line.heading + (QUARTER if kind == QUARTER_RIGHT else -QUARTER)) % CIRCLE
        line.bend = Bend(tick, line.x, line.y, before, (line.heading, line.steer))


class Reader:
    """Moves a line along its bytes in one page, and goes on from there when they have grown."""

    __slots__ = ("_corner", "_offset", "data", "line", "tick")

    def __init__(self, line: Line, data: bytes, first: int, offset: int = 0) -> None:
        """The start is at `offset`, and holds after tick `first`."""
        self.line = line
        self.data = data
        self.tick = self._corner = first
        self._offset = read_start(line, data, offset)

    def copy(self, line: Line) -> "Reader":
        """Return one that goes on from here with a copy of the line."""
        other = object.__new__(Reader)
        other.line, other.data, other.tick = line, self.data, self.tick
        other._corner, other._offset = self._corner, self._offset
        return other

    def follow(self, until: int) -> None:
        line, data, offset = self.line, self.data, self._offset
        while offset < len(data):
            kind, ticks = data[offset] >> 5, data[offset] & 31
            if data[offset] == _DASH:
                if len(data) < offset + 3 or not 0 < data[offset + 2] <= MAX_SPEED:
                    raise BadPage("A line's dash is cut short, or its speed is out of range.")
                kind, ticks = SPEED, data[offset + 1]
            corner = self._corner + (ticks * 32 if kind == WAIT else ticks)
            if corner >= until:
                break
            if corner > self.tick:
                line.run(corner - self.tick)
                self.tick = corner
            self._corner = corner
            if kind == RESET:
                offset = read_start(line, data, offset + 1)
            elif kind == SPEED:
                line.speed = data[offset + 2]
                offset += 3
            else:
                bend(line, kind, corner)
                offset += 1
            self._offset = offset
        if until == self.tick + 1:
            line.step()
            self.tick = until
        elif until > self.tick:
            line.run(until - self.tick)
            self.tick = until
