"""A line: a pen that moves in integers, and the discs that it has laid.

The server collides with these discs and the window draws them, both from this one class.
x grows to the east and y to the south; headings turn clockwise from east.
"""

import math
from array import array
from typing import NamedTuple

RATE = 60
"""Ticks a second."""
FINE = 4096
"""Positions count 1/4096 of a unit: a 256th from the heading table times a 16th from the speed."""
CIRCLE = 4096
QUARTER = CIRCLE // 4
TURN_RADIUS = 45
WIDTH = 7
MIN_WIDTH, MAX_WIDTH = 3, 22
MAX_SPEED = 160
"""Speeds count sixteenths of a unit per tick."""

# Three laps, so that a slice from the middle one covers a turn to either side.
COS = [round(256 * math.cos(math.tau * h / CIRCLE)) for h in range(CIRCLE)] * 3
SIN = [round(256 * math.sin(math.tau * h / CIRCLE)) for h in range(CIRCLE)] * 3


def speed_of(units_a_second: float) -> int:
    return round(units_a_second * 16 / RATE)


def turn_of(speed: int) -> int:
    """The change of heading per tick that keeps the turn radius at this speed."""
    return (speed * 29 + 16) // 32


_TURNS = [turn_of(speed) for speed in range(MAX_SPEED + 1)]


def discs_per_step(speed: int, width: int) -> int:
    """Enough that discs are never more than half a width apart."""
    return -(-speed // (8 * width))


class Bend(NamedTuple):
    """A change of course, after that tick and at that place."""

    tick: int
    x: int
    y: int
    before: tuple[int, int]
    """The heading and the steering."""
    after: tuple[int, int]


class Line:
    __slots__ = ("bend", "born", "gap", "heading", "seat", "speed", "steer", "width", "widths", "x", "xs", "y", "ys")

    def __init__(self, seat: int, x: int, y: int, heading: int, speed: int, width: int = WIDTH) -> None:
        self.seat = seat
        self.x, self.y, self.heading = x, y, heading
        self.speed, self.width = speed, width
        self.steer = 0
        """-1 left, 0 straight, 1 right."""
        self.gap = False
        self.bend: Bend | None = None
        """The last one."""
        self.born = 0
        """The tick after which it began. Where the crashed come back, it tells a seat's line from its last."""
        self.wipe()

    def pen(self) -> "Line":
        """A copy that has laid nothing."""
        pen = Line(self.seat, self.x, self.y, self.heading, self.speed, self.width)
        pen.steer, pen.gap, pen.born = self.steer, self.gap, self.born
        return pen

    def copy(self) -> "Line":
        other = self.pen()
        other.bend, other.xs, other.ys, other.widths = self.bend, self.xs[:], self.ys[:], self.widths[:]
        return other

    def wipe(self) -> None:
        self.xs, self.ys, self.widths = array("i"), array("i"), array("B")

    def step(self) -> list[tuple[int, int]]:
        """Move one tick. Returns the places that the head passed, which are laid unless in a gap."""
        speed, width, heading = self.speed, self.width, self.heading
        if self.steer:
            heading = self.heading = (heading + self.steer * _TURNS[speed]) % CIRCLE
        dx, dy = COS[heading] * speed, SIN[heading] * speed
        x = self.x = self.x + dx
        y = self.y = self.y + dy
        if speed <= 8 * width:
            if not self.gap:
                self.xs.append(x)
                self.ys.append(y)
                self.widths.append(width)
            return [(x, y)]
        parts, places = discs_per_step(speed, width), []
        for part in range(1, parts + 1):
            # int() rounds towards zero, so that mirror images stay exact.
            place = x - dx + int(dx * part / parts), y - dy + int(dy * part / parts)
            places.append(place)
            if not self.gap:
                self.xs.append(place[0])
                self.ys.append(place[1])
                self.widths.append(width)
        return places

    def creep(self, share: float) -> None:
        """Make that share of the next move, and lay nothing."""
        heading = self.heading = (self.heading + self.steer * _TURNS[self.speed]) % CIRCLE
        self.x += int(COS[heading] * self.speed * share)
        self.y += int(SIN[heading] * self.speed * share)

    def run(self, ticks: int) -> None:
        """The same as `step` that many times, but faster."""
        speed = self.speed
        if ticks < 3 or speed > 8 * self.width:
            while ticks:
                self.step()
                ticks -= 1
            return
        x, y, turn = self.x, self.y, self.steer * _TURNS[speed]
        while ticks:
            count = min(ticks, CIRCLE // abs(turn) - 1) if turn else ticks
            if turn:
                at = CIRCLE + self.heading + turn
                xs = [x := x + speed * cos for cos in COS[at : at + turn * count : turn]]
                ys = [y := y + speed * sin for sin in SIN[at : at + turn * count : turn]]
                self.heading = (self.heading + turn * count) % CIRCLE
            else:
                xs, ys = _strides(x, COS[self.heading] * speed, count), _strides(y, SIN[self.heading] * speed, count)
            self.x, self.y = xs[-1], ys[-1]
            if not self.gap:
                self.xs.fromlist(xs)
                self.ys.fromlist(ys)
                self.widths.frombytes(self.width.to_bytes() * count)
            ticks -= count


def _strides(start: int, stride: int, count: int) -> list[int]:
    return list(range(start + stride, start + stride * (count + 1), stride)) if stride else [start] * count
