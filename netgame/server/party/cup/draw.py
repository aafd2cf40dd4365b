"""Draws who sits at which table of an event."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

from netgame.protocol.text import fold
from netgame.store.cups import SavedEvent

Group = tuple[str, ...]
"""The folded names of those who share a keyboard, and so a room."""
_WORK = 20_000
"""Roughly how many pairs are weighed in all, which keeps a draw within a few milliseconds."""
_MOST_TRIES = 20


class Meetings:
    """How often each pair has sat together, and how often each has had a table to themselves."""

    def __init__(self, events: Iterable[SavedEvent]) -> None:
        self._counts: Counter[tuple[str, str]] = Counter()
        for event in events:
            for table in event.tables if len(event.tables) > 1 else ():
                keys = sorted(map(fold, table.names))
                self._counts.update(combinations(keys, 2) if len(keys) > 1 else [(keys[0], "")] if table.bots else [])

    def alone(self, key: str) -> int:
        return self._counts.get((key, ""), 0)

    def between(self, group: Group, table: Sequence[Group]) -> int:
        counts = self._counts
        return sum(counts.get((min(a, b), max(a, b)), 0) for other in table for a in group for b in other)


def _seats(table: Sequence[Group]) -> int:
    return sum(map(len, table))


def draw(
    groups: Sequence[Group],
    sizes: Sequence[int],
    most: int,
    meetings: Meetings,
    chance: random.Random,
    before: Sequence[Sequence[Group]] = (),
) -> list[list[Group]]:
    """Draw tables of these sizes, as nearly as groups allow and never over `most`, at which few have met before.

    Whoever sat at a table `before` stays there while it has space, so that one arrival does not move everyone.
    """
    wanted, tries = set(groups), min(max(_WORK // (len(groups) ** 2 + 1), 1), _MOST_TRIES)
    kept: list[list[Group]] = [[] for _ in sizes]
    for table, old, size in zip(kept, before, sizes, strict=False):
        for group in old if size > 1 or len(sizes) == len(groups) else ():
            if group in wanted and _seats(table) + len(group) <= size:
                table.append(group)
    seated = {group for table in kept for group in table}
    rest = [group for group in groups if group not in seated]
    draws = (_fill([table[:] for table in kept], rest, sizes, most, meetings, chance) for _ in range(tries))
    return min(draws, key=lambda drawn: drawn[0])[1]


def _fill(
    tables: list[list[Group]],
    rest: list[Group],
    sizes: Sequence[int],
    most: int,
    meetings: Meetings,
    chance: random.Random,
) -> tuple[int, list[list[Group]]]:
    """Seat the `rest` at the tables. Return how many meetings that repeats, and the tables."""
    rest = sorted(chance.sample(rest, len(rest)), key=len, reverse=True)
    free = [size - _seats(table) for size, table in zip(sizes, tables, strict=True)]
    if rest and sizes[-1] == free[-1] == 1:
        odd_one = min(reversed(rest), key=lambda group: meetings.alone(group[0]))
        rest.remove(odd_one)
        tables[-1].append(odd_one)
        free[-1] -= len(odd_one)
    repeats = 0
    for group in rest:
        fitting = [number for number, space in enumerate(free) if space >= len(group)]
        if len(group) > 1 or not fitting:
            number = free.index(max(free))
        else:
            number = min(fitting, key=lambda number: (meetings.between(group, tables[number]), -free[number]))
        if _seats(tables[number]) + len(group) > most:
            number = len(tables)
            tables.append([])
            free.append(0)
        repeats += meetings.between(group, tables[number])
        tables[number].append(group)
        free[number] -= len(group)
    return repeats, [table for table in tables if table]
