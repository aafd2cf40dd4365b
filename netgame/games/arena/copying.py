"""Cheap copies of a round's parts, for bots that search: a copy shares whatever neither side has changed."""

import random
from array import array
from collections import deque
from typing import TypeVar

T = TypeVar("T")


class Lot:
    """A source of chance. Copying a generator is slow, so copies share one until they draw."""

    def __init__(self, rng: random.Random) -> None:
        self._random, self._shared = rng, False

    def draw(self) -> random.Random:
        """Return the generator to draw from now. Do not keep it."""
        if self._shared:
            state, self._random, self._shared = self._random.getstate(), random.Random(0), False
            self._random.setstate(state)
        return self._random

    def __copy__(self) -> "Lot":
        other = Lot(self._random)
        self._shared = other._shared = True
        return other


_COPIERS = {
    dict: dict.copy,
    list: list.copy,
    set: set.copy,
    deque: deque.copy,
    array: array.__copy__,
    Lot: Lot.__copy__,
}


def twin(thing: T) -> T:
    """Return a copy that has its own containers and lots. What they hold, and all else, is shared."""
    other = object.__new__(type(thing))
    state = other.__dict__ = thing.__dict__.copy()
    for name, value in state.items():
        if type(value) in _COPIERS:
            state[name] = _COPIERS[type(value)](value)  # type: ignore[operator]
    return other
