"""The score sheet: narrow beside the felt, and wide with every bid."""

from netgame.client.window.boards.plump import marks
from netgame.client.window.boards.plump.moment import Moment
from netgame.client.window.boards.state import TableState
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, BODY, GOLD, MUTED, PANEL, RAISED, SMALL, TEXT, mix
from netgame.client.window.ui import Ui, widgets
from netgame.games.plump.view import PlumpView, SheetRow

_UNPLAYED = mix(PANEL, MUTED, 0.55)


def draw_sheet(ui: Ui, box: Box, table: TableState[PlumpView], moment: Moment, wide: bool = False) -> None:
    """A row for each deal, headed by its hand size, and a column for each seat."""
    sizes, players = moment.view["deal_sizes"], moment.view["players"]

    def cells(row: Box) -> tuple[Box, list[Box]]:
        label, rest = row.cut_left(52 if wide else 24, 2)
        return label, rest.columns(players, 0)

    head, rest = box.cut_top(30, 2)
    rows = rest.cut_bottom(32, 4)[1].rows(len(sizes), 0, 34)
    foot = Box(box.x, rows[-1].bottom + 4, box.w, 32)
    label, columns = cells(head)
    if wide:
        ui.text("Cards", label, SMALL, MUTED, "centre")
    for seat, cell in enumerate(columns):
        if seat == moment.view["seat"]:
            ui.panel(cell._replace(h=foot.bottom - cell.y), mix(PANEL, RAISED, 0.7), 8)
        _heading(ui, cell, table, seat)
    for deal, row in enumerate(rows):
        current = deal == moment.deal and moment.phase != "over"
        if current:
            ui.panel(row, mix(PANEL, ACCENT, 0.2), 6)
        else:
            ui.fill(Box(row.x + 2, row.y, row.w - 4, 1 / ui.scale), mix(PANEL, theme.EDGE, 0.5))
        label, columns = cells(row)
        colour = ACCENT if current else MUTED if deal < len(moment.sheet) else _UNPLAYED
        ui.text(str(sizes[deal]), label, SMALL, colour, "centre")
        for seat, cell in enumerate(columns):
            if deal < len(moment.sheet):
                _entry(ui, cell, moment.sheet[deal], seat, wide)
            elif current and (bid := moment.bids[seat]) is not None:
                ui.text(f"bid {bid}" if wide else str(bid), cell, SMALL, ACCENT, "centre")
    _totals(ui, foot, *cells(foot), moment.scores, wide)


def _heading(ui: Ui, cell: Box, table: TableState[PlumpView], seat: int) -> None:
    info = table.seat(seat)
    needed = ui.measure(info.name, SMALL) + SMALL * 1.45
    if needed <= cell.w - 4 or cell.w > 90:
        widgets.seat_name(ui, info, cell.middle(min(needed, cell.w - 4), cell.h), SMALL)
    else:
        ui.glyph(theme.SYMBOLS[info.colour], cell.centre, BODY, theme.PLAYERS[info.colour])


def _entry(ui: Ui, cell: Box, row: SheetRow, seat: int, wide: bool) -> None:
    bid, taken, points = row["bids"][seat], row["taken"][seat], row["points"][seat]
    if wide:
        cell, words = cell.middle(100, cell.h).cut_right(30, 0)
        ui.text(f"{taken} of {bid}", words, SMALL, MUTED, "centre")
    if bid == taken:
        ui.text(str(points), cell, SMALL, theme.GOOD if wide else TEXT, "centre", True)
    elif points:
        ui.text(str(points), cell, SMALL, theme.BAD, "centre", True)
        marks.blot(ui, (cell.centre[0] - ui.measure(str(points), SMALL, True) / 2 - 4, cell.centre[1]), 4)
    else:
        marks.blot(ui, cell.centre, 7.5)


def _totals(ui: Ui, row: Box, label: Box, cells: list[Box], scores: list[int], wide: bool) -> None:
    ui.fill(Box(row.x + 2, row.y - 2, row.w - 4, 2), theme.EDGE)
    ui.text("Total" if wide else "Σ", label, SMALL, MUTED, "centre")
    size = BODY if ui.measure("000", BODY, True) <= cells[0].w else SMALL
    # Five totals of three bold digits would run together.
    bold = ui.measure(str(max(scores)), size, True) + 2 <= cells[0].w
    for score, cell in zip(scores, cells, strict=True):
        ui.text(str(score), cell, size, GOLD if 0 < score == max(scores) else TEXT, "centre", bold)
