"""The score sheet of the last deal, item by item, and at the end the winner."""

from netgame.client.window.boards.millebornes import faces, scenery
from netgame.client.window.boards.millebornes.road import car_colour
from netgame.client.window.boards.state import TableState
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import BODY, EDGE, GOLD, LARGE, MUTED, PANEL, RAISED, SMALL, TEXT, mix
from netgame.client.window.ui import Ui, widgets
from netgame.games.millebornes.scoring import ITEM_NAMES
from netgame.games.millebornes.view import MilleBornesView, Sheet, SheetRow
from netgame.games.table import join_names

_LABELS, _ROW, _HEIGHT = 186, 29, 596


def draw_sheet(ui: Ui, box: Box, table: TableState[MilleBornesView], sheet: Sheet) -> bool:
    """Returns whether its button was clicked."""
    view = table.view
    over, rows = view["phase"] == "over", sheet["cars"]
    ui.shade(box)
    paper = box.middle(min(max(_LABELS + 40 + 230 * len(rows), 760), box.w - 12, 1200), _HEIGHT)
    ui.cover(paper)
    head, inner = paper.cut_top(92, 0)
    _head(ui, head, table, sheet)
    foot, inner = inner.inset(20, 12).cut_bottom(38, 10)
    totals, inner = inner.cut_bottom(76, 4)
    items, names = inner.cut_bottom(_ROW * len(ITEM_NAMES), 4)
    lines = [*items.rows(len(ITEM_NAMES), 0), *totals.rows(2, 2)]
    for index, (label, line) in enumerate(zip([*ITEM_NAMES.values(), "This deal", "Match"], lines, strict=True)):
        total = index >= len(ITEM_NAMES)
        if total or index % 2 == 0:
            ui.panel(line, RAISED if total else mix(PANEL, RAISED, 0.45), 6)
        ui.text(label, Box(line.x + 10, line.y, _LABELS - 10, line.h), BODY, TEXT, bold=total)
    columns = Box(names.x + _LABELS, names.y, names.w - _LABELS, totals.bottom - names.y).columns(len(rows), 2)
    for row, column in zip(rows, columns, strict=True):
        _column(ui, column, names.h, lines, table, row)
        if set(row["seats"]) & set(table.winners):
            ui.outline(column.inset(0, -3), GOLD, 2.5, 10)
    button, note = foot.cut_right(200)
    goal = f"The match ends once someone has {view['target']} points."
    ui.text("" if over else goal, note.inset(10, 0), SMALL, MUTED)
    return widgets.button(ui, "See the table" if over else "Continue", button, primary=not over, focusable=False)


def _head(ui: Ui, box: Box, table: TableState[MilleBornesView], sheet: Sheet) -> None:
    ui.panel(box.inset(2), RAISED, 10)
    for flag in (box.inset(14).cut_left(32)[0], box.inset(14).cut_right(32)[0]):
        scenery.chequers(ui, flag)
    finisher, winners = sheet["finisher"], table.winners
    story = (
        "Nobody could drive any further"
        if finisher is None
        else f"{table.names[finisher]} completed {sheet['trip']} km"
    )
    title = f"Score sheet of deal {sheet['deal']}"
    if winners:
        title = f"{join_names([table.names[seat] for seat in winners])} win{'s' * (len(winners) == 1)}!"
        story = f"Deal {sheet['deal']}: {story}"
    first, second = box.inset(58, 10).cut_top(44, 0)
    size = LARGE if ui.measure(title, LARGE, True) <= first.w else BODY
    ui.text(title, first, size, GOLD if winners else TEXT, "centre", True)
    ui.text(story, second, BODY, mix(MUTED, TEXT, 0.5), "centre")


def _column(
    ui: Ui, column: Box, head: float, lines: list[Box], table: TableState[MilleBornesView], row: SheetRow
) -> None:
    seats, scores = row["seats"], table.view["scores"]
    names, car = column.cut_top(head)[0].inset(5, 0).cut_bottom(20 * len(seats), 0)
    ui.image(faces.car(car_colour(table, seats), ui.px(min(car.h * 2 - 6, 84))), car.centre)
    for seat, line in zip(seats, names.rows(len(seats), 0), strict=True):
        colour = table.seat(seat).colour
        ui.text(f"{theme.SYMBOLS[colour]} {table.names[seat]}", line, SMALL, theme.PLAYERS[colour], "centre", True)
    *cells, deal, match = (Box(column.centre[0] - 56, line.y, 88, line.h) for line in lines)
    for item, cell in zip(ITEM_NAMES, cells, strict=True):
        points = row["points"][item]
        ui.text(str(points or "–"), cell, BODY, TEXT if points else EDGE, "right")
    ui.text(f"+{row['total']}", deal, BODY, TEXT, "right", True)
    ui.text(str(scores[seats[0]]), match, BODY, GOLD if scores[seats[0]] == max(scores) else TEXT, "right", True)
