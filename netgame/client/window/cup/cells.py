"""Room for a list of any length, on a screen that nobody scrolls."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from netgame.client.window.draw.box import Box
from netgame.client.window.draw.canvas import Align
from netgame.client.window.draw.theme import BODY, LARGE, MUTED, SMALL, Colour
from netgame.client.window.ui import Ui

_PAGE_SECONDS = 6.0
_GAP = 12
LEAST_ROW = 19


class Cells(NamedTuple):
    """The places of the items from `first` on, column by column."""

    first: int
    boxes: list[Box]


def cells(ui: Ui, box: Box, count: int, width: float, height: float, comfortable: float = 0, since: float = 0) -> Cells:
    """Lay cells out in the fewest columns that leave each row `comfortable`.

    None is narrower than `width` or higher than `height`.
    What does not fit even then is shown in turn, a page at a time, beginning with the first at the time `since`.
    """
    most = max(int((box.w + _GAP) / (width + _GAP)), 1)
    first = 0
    if count > most * int(box.h / LEAST_ROW):
        note, box = box.cut_bottom(LEAST_ROW, 0)
        pages = math.ceil(count / (most * max(int(box.h / LEAST_ROW), 1)))
        size, page = math.ceil(count / pages), int((ui.now - since) / _PAGE_SECONDS) % pages
        first = page * size
        ui.text(f"{first + 1} to {min(first + size, count)} of {count}", note, SMALL, MUTED, "centre")
        ui.again(_PAGE_SECONDS - (ui.now - since) % _PAGE_SECONDS)
        count = min(size, count - first)
    columns = min(math.ceil(count / max(int(box.h / max(comfortable, LEAST_ROW)), 1)), most) or 1
    rows = math.ceil(count / columns)
    return Cells(
        first, [cell for column in box.columns(columns, _GAP) for cell in column.rows(rows, 0, height)][:count]
    )


def size_for(height: float) -> float:
    """The text size for a row."""
    return LARGE if height >= 42 else BODY if height >= 27 else SMALL


def fitting(ui: Ui, text: str, width: float, sizes: Sequence[float], bold: bool = False) -> float:
    """The first of the sizes at which the text is whole, or else the last."""
    return next((size for size in sizes if ui.measure(text, size, bold) <= width), sizes[-1])


def aside(ui: Ui, text: str, box: Box, colour: Colour = MUTED, align: Align = "right") -> None:
    """Write a text, dropping its last clauses to fit: "Deal 2, 850 of 5000 points" becomes "Deal 2"."""
    while ui.measure(text, SMALL) > box.w and ", " in text:
        text = text.rpartition(", ")[0]
    ui.text(text, box, SMALL, colour, align)


def name(ui: Ui, text: str, box: Box, size: float, colour: Colour, align: Align = "left", bold: bool = False) -> None:
    """Smaller sooner than shortened."""
    sizes = [size, *(smaller for smaller in (LARGE, BODY, SMALL) if smaller < size)]
    ui.text(text, box, fitting(ui, text, box.w, sizes, bold), colour, align, bold)
