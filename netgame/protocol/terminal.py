"""How much room text takes in a terminal."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from wcwidth import wcwidth


def _widths(text: str) -> Iterator[int]:
    return (max(wcwidth(character), 0) for character in text)


def width(text: str) -> int:
    """Return a text's width in columns. An East Asian character takes two, and an accent on a letter none."""
    return len(text) if text.isascii() else sum(_widths(text))


def fitting(text: str, columns: int) -> int:
    """How many characters fit that many columns."""
    return bisect_right(list(accumulate(_widths(text))), columns)
