"""The maps. Each is the same when mirrored either way, and leaves the centre open for when the walls close in."""

from collections.abc import Callable

from netgame.games.arena.status import Block

OPEN, RANDOM = "open", "random"
CENTRE = 0.3
"""The share of a map with blocks, round its centre, in which no classic round has a start. It would be hemmed in."""
_HALF = 9
"""Half the thickness of a barrier. No head moves through that in a tick."""
_LARGE = 480
"""Half the shorter side, from which an arena has room for more obstacles."""


def _across(y: float, left: float, right: float) -> Block:
    return Block(round(left), max(round(y) - _HALF, 0), round(right), round(y) + _HALF)


def _down(x: float, top: float, bottom: float) -> Block:
    return Block(max(round(x) - _HALF, 0), round(top), round(x) + _HALF, round(bottom))


def _pillars(x: int, y: int) -> list[Block]:
    half = min(x, y) // 16 + 10
    columns, rows = ((0.24, 0.68) if side >= _LARGE else (0.46,) for side in (x, y))
    centres = [(round(column * x), round(row * y)) for column in columns for row in rows]
    return [Block(at_x - half, at_y - half, at_x + half, at_y + half) for at_x, at_y in centres]


def _cross(x: int, y: int) -> list[Block]:
    return [_across(0, 0.28 * x, 0.66 * x), _down(0, 0.28 * y, 0.62 * y)]


def _fort(x: int, y: int) -> list[Block]:
    return [_across(0.5 * y, 0.2 * x, 0.5 * x + _HALF), _down(0.5 * x, 0.22 * y, 0.5 * y)]


def _lanes(x: int, y: int) -> list[Block]:
    if y < _LARGE:
        return [_across(0.38 * y, 0.18 * x, 0.66 * x)]
    return [_across(0.22 * y, 0.2 * x, 0.72 * x), _across(0.6 * y, 0, 0.45 * x)]


def _bays(x: int, y: int) -> list[Block]:
    return [_across(0, 0.62 * x, x), _down(0.34 * x, 0.58 * y, y)]


MAPS: dict[str, Callable[[int, int], list[Block]]] = {
    OPEN: lambda x, y: [],
    "pillars": _pillars,
    "cross": _cross,
    "fort": _fort,
    "lanes": _lanes,
    "bays": _bays,
}
"""Each takes half the arena's width and height."""


def blocks_of(name: str, width: int, height: int) -> tuple[Block, ...]:
    return tuple(MAPS[name](width // 2, height // 2))
