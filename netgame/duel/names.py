"""What bots are called in reports and rooms."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

from netgame.protocol import NAME_LENGTH
from netgame.protocol.text import clean, fold, numbered


def short_names(sources: Sequence[str | Path]) -> list[str]:
    """A name of its own for each level or file, fit for a seat.

    A file has its name without the ending. Files of one name are named by the nearest folders in which they differ.
    """
    trails = [(each,) if isinstance(each, str) else (each.stem, *each.resolve().parent.parts[::-1]) for each in sources]
    return distinct(["-".join(clean(_telling_part(each, trails)).split())[:NAME_LENGTH] or "bot" for each in trails])


def distinct(wishes: Sequence[str]) -> list[str]:
    """The same names, with a number on each that repeats an earlier one."""
    names: dict[str, str] = {}
    for wish in wishes:
        name = next(name for number in count(1) if fold(name := numbered(wish, number)) not in names)
        names[fold(name)] = name
    return list(names.values())


def _telling_part(trail: tuple[str, ...], trails: list[tuple[str, ...]]) -> str:
    """The first part at which a trail, from a file up through its folders, has left all the others."""
    others = [other for other in trails if other != trail]
    for depth, part in enumerate(trail):
        others = [other for other in others if depth < len(other) and fold(other[depth]) == fold(part)]
        if not others:
            return part
    return trail[0]
