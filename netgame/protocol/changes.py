"""How one of the lobby's lists becomes the next: rows go from their old places, and others come at their new ones."""

from collections.abc import Hashable, Sequence
from typing import TypeVar

Row = TypeVar("Row", bound=Hashable)


def compare(old: Sequence[Row], new: Sequence[Row]) -> tuple[list[int], list[int]]:
    """The places to drop from `old`, and the places in `new` of the rows to add."""
    places = {row: place for place, row in enumerate(old)}
    kept, at, last = set(), [], -1
    for place, row in enumerate(new):
        was = places.get(row, -1)
        if was > last:
            kept.add(last := was)
        else:
            at.append(place)
    return [place for place in range(len(old)) if place not in kept], at


def apply(old: Sequence[Row], drop: Sequence[int], at: Sequence[int], rows: Sequence[Row]) -> list[Row]:
    dropped = set(drop)
    new = [row for place, row in enumerate(old) if place not in dropped]
    for place, row in zip(at, rows, strict=False):
        new.insert(place, row)
    return new
