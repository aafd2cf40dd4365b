"""All of a round that is not a line. It travels in the live page.

status   msgpack [width, height, wall, fade, ended, crashes, pickups, effects, round, square, speed]
         crashes, pickups and effects are bins; the first release sent nothing after them
         four bins on the coming ticks may follow (upcoming.py), then the extras, then a fifth such bin
extras   [mode, limit, rush, closes, boost, shields, teams, blocks, hills, gems, returns, gains]
         the last five are bins; a classic round that needs none of this sends no extras
crash    seat u8, tick u16, x i16, y i16, cause u8                     (big-endian, whole units)
pickup   power u8, x u16, y u16, since u16
effect   power u8, seats u32 (a bit each), since u16, until u16
block    near x u16, near y u16, far x u16, far y u16
hill     x u16, y u16, radius u16, since u16, until u16
gem      x u16, y u16, worth u8
return   seat u8, tick u16, x u16, y u16, heading u16
gain     seat u8, tick u16, points i8
"""

import struct
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

import msgpack
import msgspec

from netgame.games.arena.corners import SEATS, BadPage
from netgame.games.arena.line import CIRCLE, FINE, MAX_SPEED, RATE, Line

WALL = 255
"""The cause of a crash that hit no line."""
PICKUP_RADIUS = 20
GEM_RADIUS = 14
MAX_TICK = 32400
CLASSIC = "classic"
USUAL_CLOSING = {False: 90 * RATE, True: 45 * RATE}
"""The tick at which the walls begin to close unless a room says otherwise, by whether all turns are right angles."""


class Power(IntEnum):
    FASTER = 0
    SLOWER = 1
    THINNER = 2
    GHOST = 3
    OTHERS_FASTER = 4
    OTHERS_SLOWER = 5
    OTHERS_THICKER = 6
    OTHERS_REVERSED = 7
    OTHERS_SQUARE = 8
    WRAP = 9
    CLEAR = 10

    @property
    def target(self) -> str:
        return "taker" if self <= Power.GHOST else "others" if self <= Power.OTHERS_SQUARE else "all"


class Crash(NamedTuple):
    seat: int
    tick: int
    x: int
    y: int
    cause: int


class Pickup(NamedTuple):
    power: int
    x: int
    y: int
    since: int


class Effect(NamedTuple):
    power: int
    seats: int
    since: int
    until: int


class Block(NamedTuple):
    """Four obstacles that mirror each other, by the distances of their edges from the arena's centre."""

    near_x: int
    near_y: int
    far_x: int
    far_y: int


class Hill(NamedTuple):
    """A circle that earns points in the moves after tick `since`, up to tick `until`."""

    x: int
    y: int
    radius: int
    since: int
    until: int


class Gem(NamedTuple):
    x: int
    y: int
    worth: int


class Return(NamedTuple):
    """Where a crashed player's next line will stand at `tick`. Its first move is the one after."""

    seat: int
    tick: int
    x: int
    y: int
    heading: int


class Gain(NamedTuple):
    """Points that a seat has just won or lost, for showing beside its head."""

    seat: int
    tick: int
    points: int


Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in units."""

_RECORDS: dict[Any, struct.Struct] = {
    Crash: struct.Struct(">BHhhB"),
    Pickup: struct.Struct(">BHHH"),
    Effect: struct.Struct(">BIHH"),
    Block: struct.Struct(">4H"),
    Hill: struct.Struct(">5H"),
    Gem: struct.Struct(">HHB"),
    Return: struct.Struct(">B4H"),
    Gain: struct.Struct(">BHb"),
}
_Size = Annotated[int, msgspec.Meta(ge=100, le=4000)]
_Count = Annotated[int, msgspec.Meta(ge=0, le=MAX_TICK)]
_Round = Annotated[int, msgspec.Meta(ge=0)]
_Speed = Annotated[int, msgspec.Meta(ge=0, le=MAX_SPEED)]
_Seats = Annotated[int, msgspec.Meta(ge=0, lt=1 << SEATS)]
_Layout = tuple[_Size, _Size, _Count, _Count, _Count | None, bytes, bytes, bytes, _Round, bool, _Speed]
_Extras = tuple[str, _Count, _Count, _Count, bool, _Seats, tuple[_Seats, ...], bytes, bytes, bytes, bytes, bytes]
_NO_EXTRAS = (CLASSIC, 0, 0, 0, False, 0, (), b"", b"", b"", b"", b"")
NO_NOTICE = (b"",) * 4
ITEMS = 11
EXTRAS = ITEMS + len(NO_NOTICE)
"""Their index among the items."""


@lru_cache(maxsize=64)
def _read(kind: Any, data: bytes) -> tuple[Any, ...]:
    """Read a bin of records. They change far less often than the bytes round them, and one tuple compares quickly."""
    return tuple(map(kind._make, _RECORDS[kind].iter_unpack(data)))


def _write(kind: Any, records: Iterable[tuple[int, ...]]) -> bytes:
    return b"".join([_RECORDS[kind].pack(*record) for record in records]) if records else b""


def seats_in(bits: int) -> tuple[int, ...]:
    return tuple(seat for seat in range(bits.bit_length()) if bits >> seat & 1)


@lru_cache(maxsize=8)
def _mirrored(blocks: tuple[Block, ...], x: int, y: int) -> tuple[Box, ...]:
    def spans(middle: int, near: int, far: int) -> list[tuple[int, int]]:
        return (
            [(middle - far, middle - near), (middle + near, middle + far)] if near else [(middle - far, middle + far)]
        )

    return tuple(
        (left, top, right, bottom)
        for block in blocks
        for left, right in spans(x, block.near_x, block.far_x)
        for top, bottom in spans(y, block.near_y, block.far_y)
    )


@dataclass(frozen=True, slots=True)
class Status:
    width: int
    height: int
    wall: int = 0
    """How far the walls have closed in."""
    fade: int = 0
    """Ticks after a crash at which that line is gone; 0 for never."""
    ended: int | None = None
    """The tick at which the round was decided. Nothing moves after it."""
    crashes: tuple[Crash, ...] = ()
    """Of those who are out. A seat's crash is taken off when it comes back."""
    pickups: tuple[Pickup, ...] = ()
    effects: tuple[Effect, ...] = ()
    round: int = 0
    """Its number in the match, from 1."""
    square: bool = False
    """Whether every turn is a right angle."""
    speed: int = 0
    """The speed of a line without power-ups. It is 0 in a replay of the first release, which did not store it."""
    mode: str = CLASSIC
    limit: int = 0
    """The last tick of a round in which the crashed come back; 0 in any other."""
    rush: int = 0
    """The tick after which points count double; 0 for never."""
    closes: int = 0
    """The tick at which the walls begin to close; 0 for the usual one."""
    boost: bool = False
    shields: int = 0
    """A bit for each seat that has one."""
    teams: tuple[int, ...] = ()
    """The seats of each team, a bit each. They are told only where the crashed come back."""
    blocks: tuple[Block, ...] = ()
    hills: tuple[Hill, ...] = ()
    """The one that counts, and the next once it shows."""
    gems: tuple[Gem, ...] = ()
    returns: tuple[Return, ...] = ()
    gains: tuple[Gain, ...] = ()

    @property
    def closing(self) -> int:
        """The tick at which the walls begin to close."""
        return MAX_TICK if self.limit else self.closes or USUAL_CLOSING[self.square]

    @property
    def obstacles(self) -> tuple[Box, ...]:
        return _mirrored(self.blocks, self.width // 2, self.height // 2) if self.blocks else ()

    def blocked(self, x: int, y: int, width: int) -> bool:
        """Whether a disc of that many units across, at a fine place, touches an obstacle."""
        x, y, radius = abs(x - self.width // 2 * FINE), abs(y - self.height // 2 * FINE), width * (FINE // 2)
        for near_x, near_y, far_x, far_y in self.blocks:
            if (
                near_x * FINE - radius < x < far_x * FINE + radius
                and near_y * FINE - radius < y < far_y * FINE + radius
            ):
                dx, dy = max(near_x * FINE - x, x - far_x * FINE, 0), max(near_y * FINE - y, y - far_y * FINE, 0)
                if dx * dx + dy * dy < radius * radius:
                    return True
        return False

    def is_open(self, x: int, y: int, width: int) -> bool:
        """Whether such a disc is clear of the walls and the obstacles."""
        low = self.wall * FINE + width * (FINE // 2)
        inside = low <= x <= self.width * FINE - low and low <= y <= self.height * FINE - low
        return inside and not (self.blocks and self.blocked(x, y, width))

    def room(self, line: Line) -> tuple[int, int, int]:
        """The least x or y, the greatest x and the greatest y at which the head is clear of the walls."""
        low = self.wall * FINE + line.width * (FINE // 2)
        return low, self.width * FINE - low, self.height * FINE - low

    def holds(self, line: Line) -> bool:
        low, right, bottom = self.room(line)
        return low <= line.x <= right and low <= line.y <= bottom

    def wrap(self, line: Line) -> None:
        """Bring a head that has crossed a wall in at the opposite one."""
        low, right, bottom = self.room(line)
        line.x = right if line.x < low else low if line.x > right else line.x
        line.y = bottom if line.y < low else low if line.y > bottom else line.y

    def faded(self, tick: int) -> frozenset[int]:
        """Return the seats whose lines are neither drawn nor deadly any more."""
        return frozenset(c.seat for c in self.crashes if self.fade and tick >= c.tick + self.fade)

    def powers(self, seat: int) -> list[int]:
        return [effect.power for effect in self.effects if effect.seats >> seat & 1]

    def until(self, power: Power, seat: int) -> int:
        """The tick at which that power lets go of the seat, or 0 if it has no hold on it."""
        return max((e.until for e in self.effects if e.power == power and e.seats >> seat & 1), default=0)

    def friends(self, seat: int) -> int:
        """The seat and its team-mates, a bit each."""
        return next((team for team in self.teams if team >> seat & 1), 1 << seat)

    @property
    def items(self) -> tuple[object, ...]:
        """What is packed, ahead of the upcoming keys."""
        rows = _write(Crash, self.crashes), _write(Pickup, self.pickups), _write(Effect, self.effects)
        walls = self.width, self.height, self.wall
        return *walls, self.fade, self.ended, *rows, self.round, self.square, self.speed

    @property
    def extras(self) -> tuple[object, ...] | None:
        """What is packed after the upcoming keys, if anything."""
        extras = (
            *(self.mode, self.limit, self.rush, self.closes, self.boost, self.shields, self.teams),
            *(_write(Block, self.blocks), _write(Hill, self.hills), _write(Gem, self.gems)),
            *(_write(Return, self.returns), _write(Gain, self.gains)),
        )
        return None if extras == _NO_EXTRAS else extras

    def pack(self) -> bytes:
        extras = self.extras
        return msgspec.msgpack.encode((*self.items, *NO_NOTICE, extras) if extras else self.items)

    @classmethod
    def unpack(cls, data: bytes) -> "Status":
        try:
            items = msgpack.unpackb(data)
            first = items[:ITEMS]
            if len(first) == 8:
                first += [0, bool(items[3]), 0]  # In the first release only Tron's lines faded.
            width, height, wall, fade, ended, crashes, pickups, effects, round, square, speed = msgspec.convert(
                first, _Layout
            )
            extras = msgspec.convert(items[EXTRAS][: len(_NO_EXTRAS)], _Extras) if items[EXTRAS:] else _NO_EXTRAS
            mode, limit, rush, closes, boost, shields, teams, blocks, hills, gems, returns, gains = extras
            status = cls(
                *(width, height, wall, fade, ended),
                crashes=_read(Crash, crashes),
                pickups=_read(Pickup, pickups),
                effects=_read(Effect, effects),
                round=round,
                square=square,
                speed=speed,
                mode=mode,
                limit=limit,
                rush=rush,
                closes=closes,
                boost=boost,
                shields=shields,
                teams=teams,
                blocks=_read(Block, blocks),
                hills=_read(Hill, hills),
                gems=_read(Gem, gems),
                returns=_read(Return, returns),
                gains=_read(Gain, gains),
            )
        except (ValueError, TypeError, KeyError, struct.error) as error:
            raise BadPage(f"A round's status cannot be read: {error}") from None
        status._check()
        return status

    def _check(self) -> None:
        if (
            any(record[0] >= SEATS for record in (*self.crashes, *self.returns, *self.gains))
            or any(pickup.power > Power.CLEAR for pickup in self.pickups)
            or any(effect.power > Power.CLEAR or effect.until <= effect.since for effect in self.effects)
        ):
            raise BadPage("A round's status names an unknown seat or power-up.")
        if (
            any(back.heading >= CIRCLE or not self.speed for back in self.returns)
            or any(hill.until <= hill.since or hill.radius > self.width for hill in self.hills)
            or any(not (b.near_x < b.far_x <= self.width and b.near_y < b.far_y <= self.height) for b in self.blocks)
        ):
            raise BadPage("A round's status has a return, a hill or an obstacle that cannot be.")
