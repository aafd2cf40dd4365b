"""Lines as bytes for a terminal. All output passes through `encode`, so none can carry a control code."""

from collections.abc import Iterable, Iterator, Sequence

from netgame.protocol import terminal
from netgame.protocol.text import clean

WIDTH = 80


def encode(lines: Iterable[str]) -> bytes:
    """UTF-8, in which telnet's IAC byte never occurs."""
    return "".join(f"{part}\r\n" for line in lines for part in _wrap(line)).encode()


def _wrap(line: str) -> Iterator[str]:
    """What is carried over is indented, so that chat cannot pass for a line of the server's."""
    indent = " " * min(len(line) - len(line.lstrip(" ")), WIDTH // 2)
    rest = (indent + (line.strip() if line.isprintable() else clean(line))).rstrip()
    while terminal.width(rest) > WIDTH:
        end = terminal.fitting(rest, WIDTH)
        space = rest.rfind(" ", WIDTH // 4 + len(indent), end + 1)
        end = end if space < 0 else space
        yield rest[:end].rstrip()
        rest = f"{indent}  {rest[end:].lstrip()}"
    yield rest


def grid(rows: Sequence[Sequence[object]]) -> list[str]:
    """Rows with their cells lined up."""
    cells = [list(map(str, row)) for row in rows]
    widths = [max(map(terminal.width, column)) for column in zip(*cells, strict=True)]
    return [
        "  ".join(cell + " " * (width - terminal.width(cell)) for cell, width in zip(row, widths, strict=True))
        for row in cells
    ]


def centred(text: str, width: int) -> str:
    text = text[: terminal.fitting(text, width)]
    spare = width - terminal.width(text)
    return " " * (spare // 2) + text + " " * (spare - spare // 2)
