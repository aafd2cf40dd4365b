"""What the server already knows of the coming ticks. It follows the status in the live page, as four bins.
A fifth, of dashes, follows the extras.

held     seat u8, held u8, named t, heard t, rested t          of a seat that has lately named a tick (keys.py)
key      seat u8, at t, held u8                                a change that has arrived and not yet counted
turns    seat u8, 3 × tick i16, 2 × side i8, 3 × side i8       its last right angles, then those that wait (driver.py)
gap      seat u8, from t, length u8
dash     seat u8, from t, length u8, refill u8                 and the ticks after it until the meter is full

A `t` is the low byte of a tick within 127 of the snapshot's.
"""

import struct
from collections.abc import Iterable
from typing import NamedTuple

import msgpack

from netgame.games.arena.corners import BadPage
from netgame.games.arena.driver import DASH, QUEUE, REFILL, Driver
from netgame.games.arena.status import EXTRAS, ITEMS, NO_NOTICE

MEMORY = 30
"""The least ticks for which a seat's held keys stay listed. A client that has not seen its key by then gives up."""
REFRESH = 15
"""The most ticks between two writings of a seat's share."""
_GAP_WARNING = 30 + REFRESH
_MOST_BYTES = 192
"""Of keys and turns, so that a page of 32 lines has room for corners whatever is sent."""

_NO_SHARE = (b"",) * 5
_HELD, _KEY, _TURNS, _GAP, _DASH = map(struct.Struct, (">5B", ">3B", ">B3h5b", ">3B", ">4B"))


class HeldKeys(NamedTuple):
    held: int
    named: int
    heard: int
    rested: int


class Upcoming(NamedTuple):
    """What the server knows of each driver's next ticks. Each part is by seat."""

    held: dict[int, HeldKeys]
    keys: dict[int, list[tuple[int, int]]]
    """The tick and the keys held."""
    turns: dict[int, tuple[list[tuple[int, int]], list[int]]]
    """A driver's `last_turns` and `turns`."""
    gaps: dict[int, tuple[int, int]]
    """From which tick and until which."""
    dashes: dict[int, tuple[int, int, int]]
    """A driver's `dash_from`, `dash_until` and `charged`."""

    def meter(self, seat: int, tick: float) -> float:
        """Return how full a seat's meter is at that tick, from 0 to 1."""
        _, until, charged = self.dashes.get(seat, (0, 0, 0))
        if 0 < until > tick:
            return min((until - tick) / DASH, 1)
        return min(1 - (charged - max(tick, 0)) / (DASH * REFILL), 1)


Share = tuple[bytes, bytes, bytes, bytes, bytes]
"""One seat's part of each bin."""


def write_share(driver: Driver, tick: int) -> Share:
    seat, own = driver.line.seat, driver.keys
    state = keys = turns = gap = dash = b""
    own.changed = False
    if driver.gap_from - _GAP_WARNING <= max(tick, 0) < driver.gap_until:
        begins = max(driver.gap_from, tick)
        gap = _GAP.pack(seat, begins & 255, min(driver.gap_until - begins, 255))
    if driver.charged > max(tick, 0):
        begins, ends = max(driver.dash_from, tick), max(driver.dash_until, tick)
        dash = _DASH.pack(seat, begins & 255, ends - begins, driver.charged - ends)
    if own.named is None:
        return state, keys, turns, gap, dash
    if own.coming or own.waiting or tick <= own.named + MEMORY or tick <= own.heard + MEMORY:
        state = _HELD.pack(seat, own.held, own.named & 255, own.heard & 255, max(own.rested, tick) & 255)
        for held in own.waiting:
            keys += _KEY.pack(seat, tick & 255, held)
        for at, held in own.coming:
            keys += _KEY.pack(seat, at & 255, held)
    if driver.square and (driver.turns or tick <= driver.last_turns[-1][0] + MEMORY or driver.beside_leg(tick)):
        ticks, sides = zip(*driver.last_turns, strict=True)
        turns = _TURNS.pack(seat, *ticks, *sides[1:], *driver.turns, *[0] * (QUEUE - len(driver.turns)))
    return state, keys, turns, gap, dash


def write_upcoming(shares: Iterable[Share]) -> tuple[tuple[bytes, ...], bytes]:
    """Return the four bins, and the dashes."""
    states, keys, turns, gaps, dashes = map(b"".join, zip(_NO_SHARE, *shares, strict=True))
    keys = keys[:_MOST_BYTES]
    return (states, keys, turns[: (_MOST_BYTES - len(keys)) // _TURNS.size * _TURNS.size], gaps), dashes


def read_upcoming(status: bytes, tick: int) -> Upcoming:
    """Read what is upcoming from a live page's status. A replay has none."""

    def near(low: int) -> int:
        return tick + (low - tick + 128) % 256 - 128

    upcoming = Upcoming({}, {}, {}, {}, {})
    try:
        items = msgpack.unpackb(status)
        states, keys, turns, gaps = items[ITEMS:EXTRAS] or NO_NOTICE
        for seat, held, named, heard, rested in _HELD.iter_unpack(states):
            upcoming.held[seat] = HeldKeys(held, near(named), near(heard), near(rested))
        for seat, at, held in _KEY.iter_unpack(keys):
            upcoming.keys.setdefault(seat, []).append((near(at), held))
        for seat, leg_at, first_at, second_at, first, second, *queue in _TURNS.iter_unpack(turns):
            last = [(leg_at, 0), (first_at, first), (second_at, second)]
            upcoming.turns[seat] = last, [side for side in queue if side]
        for seat, start, length in _GAP.iter_unpack(gaps):
            upcoming.gaps[seat] = near(start), near(start) + length
        for seat, start, length, refill in _DASH.iter_unpack(b"".join(items[EXTRAS + 1 : EXTRAS + 2])):
            upcoming.dashes[seat] = near(start), near(start) + length, near(start) + length + refill
    except (ValueError, TypeError, struct.error) as error:
        raise BadPage(f"A snapshot's upcoming keys cannot be read: {error}") from None
    return upcoming
