"""Text in columns, for a terminal."""

from collections.abc import Sequence
from decimal import Decimal

from netgame.protocol.terminal import width
from netgame.protocol.text import clean


def columns(heads: Sequence[str], rows: Sequence[Sequence[str | int | Decimal]]) -> str:
    """Numbers go to the right, and text to the left. A dash stands for a missing number."""
    cells = [[clean(str(value)) for value in row] for row in (heads, *rows)]
    for index in range(len(heads)):
        widest = max(width(row[index]) for row in cells)
        numbers = all(isinstance(row[index], int | Decimal) or row[index] == "-" for row in rows)
        for row in cells:
            gap = " " * (widest - width(row[index]))
            row[index] = gap + row[index] if numbers else row[index] + gap
    return "\n".join("  ".join(row).rstrip() for row in cells)
