"""A finished match's headline and places."""

import math

from netgame.client.window.cup import cells
from netgame.client.window.cup.standings import place_colour
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import BODY, LARGE, SMALL
from netgame.client.window.ui import Ui, widgets
from netgame.present.model import Result

ROW = 34
_PER_COLUMN = 11
_WHY_LINE, _WHY_LETTERS = 22, 22
"""The height of a line of the reason for an early end, and how many letters are sure to fit it."""


def columns(result: Result) -> int:
    return max(math.ceil(len(result.main.rows) / _PER_COLUMN), 1)


def _why_height(result: Result) -> float:
    return _WHY_LINE * min(math.ceil(len(result.headline.text) / _WHY_LETTERS), 4)


def height(result: Result) -> float:
    """Return the height of the headline and the places."""
    return 52 + _why_height(result) + ROW * math.ceil(len(result.main.rows) / columns(result))


def draw_results(ui: Ui, box: Box, result: Result) -> None:
    headline, rows, count = result.headline, result.main.rows, columns(result)
    top, box = box.cut_top(44)
    colour = theme.TEAM_COLOURS[headline.team] if headline.team else theme.GOLD
    size = cells.fitting(ui, headline.title, top.w, (LARGE * 1.2, LARGE, BODY), True)
    if ui.measure(headline.title, size, True) <= top.w:
        ui.text(headline.title, top, size, colour, "centre", True)
    else:
        ui.paragraph(headline.title, top, SMALL, colour, "centre")
    if headline.text:
        why, box = box.cut_top(_why_height(result), 0)
        ui.paragraph(headline.text, why, SMALL if why.w < 600 else BODY, theme.MUTED, "centre")
    lines = [line for part in box.columns(count, 32) for line in part.rows(math.ceil(len(rows) / count), 0)]
    for row, line in zip(rows, lines, strict=False):
        size = BODY if line.w > 400 else SMALL
        number, line = line.cut_left(size * 1.5)
        ui.text(str(row.place or ""), number, size, place_colour(row.place), "right", True)
        points, line = line.cut_right(max(ui.measure(str(each.points), size, True) for each in rows) + 4)
        ui.text(str(row.points), points, size, align="right", bold=True)
        if row.gained:
            note = row.aside if size == BODY else f"+{row.gained}"
            aside, line = line.cut_right(ui.measure(note, SMALL) + 6)
            ui.text(note, aside, SMALL, theme.ACCENT)
        widgets.row_name(ui, row, line, size)
