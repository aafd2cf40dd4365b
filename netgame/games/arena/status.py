"""All of a round that is not a line. It travels in the live page.

status   msgpack [width, height, wall, fade, ended, crashes, pickups, effects, round, square, speed]
         crashes, pickups and effects are bins; the first release sent nothing after them
         what is known of the coming ticks may follow (upcoming.py)
crash    seat u8, tick u16, x i16, y i16, cause u8                     (big-endian, whole units)
pickup   power u8, x u16, y u16, since u16
effect   power u8, seats u32 (a bit each), since u16, until u16
"""

import struct
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import Annotated, NamedTuple

import msgpack
import msgspec

from netgame.games.arena.corners import SEATS, BadPage
from netgame.games.arena.line import FINE, MAX_SPEED, Line

WALL = 255
"""The cause of a crash that hit no line."""
PICKUP_RADIUS = 20
MAX_TICK = 9000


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


_CRASH, _PICKUP, _EFFECT = struct.Struct(">BHhhB"), struct.Struct(">BHHH"), struct.Struct(">BIHH")
_Size = Annotated[int, msgspec.Meta(ge=100, le=4000)]
_Count = Annotated[int, msgspec.Meta(ge=0, le=MAX_TICK)]
_Round = Annotated[int, msgspec.Meta(ge=0)]
_Speed = Annotated[int, msgspec.Meta(ge=0, le=MAX_SPEED)]
_Layout = tuple[_Size, _Size, _Count, _Count, _Count | None, bytes, bytes, bytes, _Round, bool, _Speed]
ITEMS = 11


@lru_cache(maxsize=16)
def _read_crashes(data: bytes) -> tuple[Crash, ...]:
    """They change far less often than the bytes round them, and the same tuple is quick to compare."""
    return tuple(map(Crash._make, _CRASH.iter_unpack(data)))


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
    pickups: tuple[Pickup, ...] = ()
    effects: tuple[Effect, ...] = ()
    round: int = 0
    """Its number in the match, from 1."""
    square: bool = False
    """Whether every turn is a right angle."""
    speed: int = 0
    """Of a line without power-ups. The first release does not say, and takes no tick with a key."""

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
        """The seats whose lines are neither drawn nor deadly any more."""
        return frozenset(c.seat for c in self.crashes if self.fade and tick >= c.tick + self.fade)

    @property
    def affected(self) -> set[int]:
        """The seats on which any power-up acts."""
        return {seat for effect in self.effects for seat in range(SEATS) if effect.seats >> seat & 1}

    def powers(self, seat: int) -> list[int]:
        return [effect.power for effect in self.effects if effect.seats >> seat & 1]

    def until(self, power: Power, seat: int) -> int:
        """The tick at which that power lets go of the seat, or 0 if it has no hold on it."""
        return max((e.until for e in self.effects if e.power == power and e.seats >> seat & 1), default=0)

    @property
    def items(self) -> tuple[object, ...]:
        """What is packed, ahead of the upcoming keys."""
        rows = [
            b"".join(_CRASH.pack(*crash) for crash in self.crashes),
            b"".join(_PICKUP.pack(*pickup) for pickup in self.pickups),
            b"".join(_EFFECT.pack(*effect) for effect in self.effects),
        ]
        walls = self.width, self.height, self.wall
        return *walls, self.fade, self.ended, *rows, self.round, self.square, self.speed

    def pack(self) -> bytes:
        return msgspec.msgpack.encode(self.items)

    @classmethod
    def unpack(cls, data: bytes) -> "Status":
        try:
            items = msgpack.unpackb(data)[:ITEMS]
            if len(items) == 8:
                items += [0, bool(items[3]), 0]  # In the first release only Tron's lines faded.
            width, height, wall, fade, ended, crashes, pickups, effects, round, square, speed = msgspec.convert(
                items, _Layout
            )
            status = cls(
                *(width, height, wall, fade, ended),
                crashes=_read_crashes(crashes),
                pickups=tuple(map(Pickup._make, _PICKUP.iter_unpack(pickups))),
                effects=tuple(map(Effect._make, _EFFECT.iter_unpack(effects))),
                round=round,
                square=square,
                speed=speed,
            )
        except (ValueError, TypeError, KeyError, struct.error) as error:
            raise BadPage(f"A round's status cannot be read: {error}") from None
        if (
            any(crash.seat >= SEATS for crash in status.crashes)
            or any(pickup.power > Power.CLEAR for pickup in status.pickups)
            or any(effect.power > Power.CLEAR or effect.until <= effect.since for effect in status.effects)
        ):
            raise BadPage("A round's status names an unknown seat or power-up.")
        return status
