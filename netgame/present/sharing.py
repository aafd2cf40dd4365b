"""Makes the long lists of a screen once for all guests, or a crowd of browsers would cost its square."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

S = TypeVar("S")
R = TypeVar("R")
P = ParamSpec("P")
_VARIANTS = 8


def shared(build: Callable[Concatenate[S, P], R]) -> Callable[Concatenate[S, P], R]:
    """Reuse the last result while the first argument is the same object, and the others are equal.

    The server hands one update to everyone, so its identity is the cheapest sign that nothing has changed.
    """
    latest: dict[Hashable, tuple[S, R]] = {}

    @wraps(build)
    def cached(source: S, /, *others: P.args, **named: P.kwargs) -> R:
        key = (others, *named.items())
        found = latest.get(key)
        if found is None or found[0] is not source:
            if len(latest) >= _VARIANTS:
                latest.clear()
            found = latest[key] = source, build(source, *others, **named)
        return found[1]

    return cached
