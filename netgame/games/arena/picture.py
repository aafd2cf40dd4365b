"""A plain picture of an arena, a pixel to a unit, for people who debug a bot with no window, and for keepsakes."""

import colorsys
import struct
import zlib
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from netgame.games.arena.line import FINE, Line
from netgame.games.arena.occupancy import Occupancy
from netgame.games.arena.status import GEM_RADIUS, PICKUP_RADIUS, Power, Status

Pixels = NDArray[np.uint8]
Colour = tuple[int, ...]

_GROUND, _WALL, _WHITE = (12, 16, 28), (70, 78, 100), (255, 255, 255)
_PICKUPS = {"taker": (60, 200, 110), "others": (230, 70, 70), "all": (70, 130, 240)}
_GOLD = (250, 210, 70)
_CRASH_RADIUS = 14


def _colour(seat: int) -> Colour:
    """Orange for seat 0 and blue for seat 1. Each further pair is turned a little."""
    return tuple(round(255 * part) for part in colorsys.hsv_to_rgb((0.1 + 0.5 * seat + 0.19 * (seat // 2)) % 1, 0.7, 1))


def _ring(pixels: Pixels, x: float, y: float, outer: float, inner: float, colour: Colour) -> None:
    top, left = max(int(y - outer), 0), max(int(x - outer), 0)
    patch = pixels[top : max(int(y + outer) + 1, 0), left : max(int(x + outer) + 1, 0)]
    rows, columns = np.indices(patch.shape[:2])
    distance = np.hypot(columns + left + 0.5 - x, rows + top + 0.5 - y)
    patch[(inner <= distance) & (distance <= outer)] = colour


def paint(status: Status, lines: Iterable[Line], colour: Callable[[int], Colour] = _colour) -> Pixels:
    """Rows of RGB pixels. `colour` gives a seat's."""
    pixels = np.full((status.height, status.width, 3), _WALL, np.uint8)
    pixels[status.wall : status.height - status.wall, status.wall : status.width - status.wall] = _GROUND
    for left, top, right, bottom in status.obstacles:
        pixels[max(top, 0) : bottom, max(left, 0) : right] = _WALL
    for number, hill in enumerate(status.hills):
        _ring(pixels, hill.x, hill.y, hill.radius, hill.radius - (1 if number else 4), _GOLD)
    for gem in status.gems:
        _ring(pixels, gem.x, gem.y, GEM_RADIUS, 0, _GOLD)
    occupancy, crashed = Occupancy(1, status), {crash.seat for crash in status.crashes}
    for line in lines:
        pixels[occupancy.lines([line])] = colour(line.seat)
        if line.seat not in crashed:
            _ring(pixels, line.x / FINE, line.y / FINE, line.width, 0, colour(line.seat))
            _ring(pixels, line.x / FINE, line.y / FINE, line.width / 2, 0, _WHITE)
    for pickup in status.pickups:
        _ring(pixels, pickup.x, pickup.y, PICKUP_RADIUS, PICKUP_RADIUS - 5, _PICKUPS[Power(pickup.power).target])
    for crash in status.crashes:
        _ring(pixels, crash.x, crash.y, _CRASH_RADIUS, _CRASH_RADIUS - 2, _WHITE)
    return pixels


def png(pixels: Pixels) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    height, width, _ = pixels.shape
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    rows = zlib.compress(b"".join(b"\0" + row.tobytes() for row in pixels))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")
