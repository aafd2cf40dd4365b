"""Who sits where, who is ready, and how far each table has come."""

import math
from collections.abc import Collection, Sequence

from netgame.client.window.cup import cells
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, BODY, GOLD, MUTED, SMALL, TEXT, mix
from netgame.client.window.ui import Ui, widgets
from netgame.games.table import counted
from netgame.present.model import Cup, Group, Row

_HEAD, _GAP = 30, 8
_LEAST_WIDTH = 160


def draw_seating(ui: Ui, box: Box, cup: Cup, mine: Collection[str]) -> None:
    summary, groups = cup.seating, cup.groups
    inner = widgets.section(ui, summary.title, box, summary.aside)
    for apart in summary.rows:
        line, inner = inner.cut_bottom(22, 2)
        ui.text(f"{apart.name}: {apart.note}", line.inset(4, 0), SMALL, MUTED)
    if not groups:
        widgets.empty(ui, summary.note, inner)
        return
    if summary.note:
        line, inner = inner.cut_bottom(36, 2)
        ui.text(summary.note, line, BODY, GOLD, "centre")
    if places := _places(inner, groups):
        for group, place in zip(groups, places, strict=False):
            _draw_card(ui, place, group, mine)
    else:
        rows, bots = [row for group in groups for row in group.rows], groups[0].bots if len(groups) == 1 else ""
        _draw_people(ui, inner, rows, bots, mine, 120 if summary.note else 64)


def _places(box: Box, cards: Sequence[Group]) -> list[Box]:
    """The grid that gives names the most room. Empty if a plain list is better."""
    rows = max((len(card.rows) + bool(card.bots) for card in cards), default=0)
    if len(cards) < 2 or rows < 2:
        return []

    def room(columns: int) -> float:
        card = box.rows(math.ceil(len(cards) / columns), _GAP)[0].columns(columns, _GAP)[0]
        row = (card.h - _HEAD - 6) / rows
        return min(row / 34, card.w / 260) if row >= cells.LEAST_ROW and card.w >= _LEAST_WIDTH else 0

    columns = max(range(1, len(cards) + 1), key=room)
    if not room(columns):
        return []
    lines = box.rows(math.ceil(len(cards) / columns), _GAP, _HEAD + 14 + rows * 52)
    return [place for line in lines for place in line.columns(columns, _GAP)]


def _draw_card(ui: Ui, box: Box, card: Group, own: Collection[str]) -> None:
    mine, colour = any(row.name in own for row in card.rows), theme.TEAM_COLOURS[card.team] if card.team else None
    ground = mix(theme.PANEL, colour, 0.2) if colour else theme.FELT
    ui.panel(box, mix(theme.PANEL, ground, 0.75 if mine else 0.4), 10)
    if mine:
        ui.outline(box, colour or ACCENT, 2, 10)
    head, inner = box.inset(8, 3).cut_top(_HEAD - 3, 0)
    size = BODY if colour else SMALL
    label, aside = head.inset(4, 0).cut_left(ui.measure(card.title, size, True), 4)
    ui.text(card.title, label, size, colour or (ACCENT if mine else MUTED), bold=True)
    cells.aside(ui, "your team" if mine and card.team else card.aside, aside)
    _draw_people(ui, inner, card.rows, card.bots, own, 52)


def _draw_people(ui: Ui, box: Box, rows: list[Row], bots: str, mine: Collection[str], height: float) -> None:
    first, places = cells.cells(ui, box, len(rows) + bool(bots), 210, height, 44 if box.w > 440 else 0)
    for row, place in zip([*rows, Row("")][first:], places, strict=False):
        size = cells.size_for(place.h)
        if row.points is not None and place.h >= 44:
            ui.panel(place.inset(0, 4), theme.RAISED)
            ui.outline(place.inset(0, 4), GOLD)
            place = place.inset(16, 0)
        mark, words = place.inset(4, 0).cut_left(size * 0.9, size * 0.4)
        if not row.name:
            ui.text(bots, words, min(size, BODY), MUTED)
            continue
        if row.state == "won":
            ui.glyph("♛", mark.centre, size, GOLD)
        elif row.state == "waiting":
            ui.ring(mark.centre, size * 0.42, 2, mix(theme.EDGE, MUTED, 0.5))
        elif row.state == "ready":
            ui.disc(mark.centre, size * 0.48, theme.GOOD)
            ui.glyph("✔", mark.centre, size * 0.62, theme.GROUND)
        else:
            ui.disc(mark.centre, size * 0.2, MUTED)
        words = widgets.face(ui, row, words, size)
        if row.points is not None and place.w > 400:
            aside, words = words.cut_right(110)
            ui.text(counted(row.points, "point"), aside, BODY, GOLD, "right")
        colour = ACCENT if row.name in mine else mix(TEXT, MUTED, 0.6) if row.state == "waiting" else TEXT
        cells.name(ui, row.name, words, size, colour, bold=row.name in mine)
