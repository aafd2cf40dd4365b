"""Lines as bytes for a terminal. All output passes through `encode`, so none can carry a control code."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from netgame.protocol.text import clean

WIDTH = 80


def columns(text: str) -> int:
    """An East Asian character takes two, and an accent that sits on a letter none."""
    return len(text) if text.isascii() else sum(map(_character_columns, text))


def _character_columns(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in ("W", "F") else 1


def encode(lines: Iterable[str]) -> bytes:
    """UTF-8, in which telnet's IAC byte never occurs."""
    return "".join(f"{part}\r\n" for line in lines for part in _wrap(line)).encode()


def _wrap(line: str) -> Iterator[str]:
    """What is carried over is indented, so that chat cannot pass for a line of the server's."""
    indent = " " * min(len(line) - len(line.lstrip(" ")), WIDTH // 2)
    rest = (indent + (line.strip() if line.isprintable() else clean(line))).rstrip()
    while columns(rest) > WIDTH:
        end = _fitting(rest, WIDTH)
        space = rest.rfind(" ", WIDTH // 4 + len(indent), end + 1)
        end = end if space < 0 else space
        yield rest[:end].rstrip()
        rest = f"{indent}  {rest[end:].lstrip()}"
    yield rest


def _fitting(text: str, width: int) -> int:
    """How many characters fit that many columns."""
    return bisect_right(list(accumulate(map(_character_columns, text))), width)


def grid(rows: Sequence[Sequence[object]]) -> list[str]:
    """Rows with their cells lined up."""
    cells = [list(map(str, row)) for row in rows]
    widths = [max(map(columns, column)) for column in zip(*cells, strict=True)]
    return [
        "  ".join(cell + " " * (width - columns(cell)) for cell, width in zip(row, widths, strict=True))
        for row in cells
    ]


def centred(text: str, width: int) -> str:
    text = text[: _fitting(text, width)]
    spare = width - columns(text)
    return " " * (spare // 2) + text + " " * (spare - spare // 2)
