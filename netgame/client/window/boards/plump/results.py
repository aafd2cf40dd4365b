"""How a deal went, and how the match did."""

from netgame.client.window.boards import table_parts as parts
from netgame.client.window.boards.plump import marks
from netgame.client.window.boards.plump.moment import Moment
from netgame.client.window.boards.plump.sheet import draw_sheet
from netgame.client.window.boards.state import TableState
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import BAD, BODY, GOLD, GOOD, LARGE, MUTED, PANEL, RAISED, SMALL, TEXT, mix
from netgame.client.window.ui import Ui, widgets
from netgame.games.plump.view import PlumpView
from netgame.games.table import counted

_ROW = 50


def draw_deal_result(ui: Ui, over: Box, table: TableState[PlumpView], moment: Moment) -> None:
    row, players, sizes = moment.sheet[-1], moment.view["players"], moment.view["deal_sizes"]
    inner = marks.dialog(ui, over, 660, 116 + (_ROW + 4) * players)
    head, inner = inner.cut_top(48, 6)
    foot, inner = inner.cut_bottom(26, 8)
    ui.text(f"Deal {moment.deal + 1} of {len(sizes)}", head, LARGE, bold=True)
    ui.text("Total", head.inset(12, 0).moved(0, 12), SMALL, MUTED, "right")
    ui.text(f"Next: {counted(sizes[moment.deal + 1], 'card')}", foot, SMALL, MUTED, "centre")
    for seat, line in enumerate(inner.rows(players, 4)):
        bid, taken, points = row["bids"][seat], row["taken"][seat], row["points"][seat]
        ui.panel(line, mix(PANEL, GOOD if bid == taken else BAD, 0.11), 10)
        if seat == moment.view["seat"]:
            ui.outline(line, mix(PANEL, TEXT, 0.5), 1.5, 10)
        total, line = line.inset(12, 0).cut_right(56)
        earned, line = line.cut_right(150)
        tricks, name = line.cut_right(130)
        widgets.seat_name(ui, table.seat(seat), name, bold=True)
        ui.text(f"Bid {bid}, took {taken}", tricks, SMALL)
        if bid == taken:
            ui.text(f"+{points}", earned, LARGE, GOOD, "centre", True)
        else:
            mark, words = earned.cut_left(34, 4)
            marks.blot(ui, mark.centre, 13)
            ui.text(f"Plump +{points}" if points else "Plump!", words, BODY, BAD, bold=True)
        ui.text(str(moment.scores[seat]), total, BODY, TEXT, "right", True)


def draw_end(ui: Ui, box: Box, table: TableState[PlumpView], moment: Moment) -> None:
    felt, sheet = box.cut_left(max(320, box.w * 0.3))
    parts.felt(ui, felt)
    sheet = sheet.middle(sheet.w, min(sheet.h, 88 + 34 * len(moment.view["deal_sizes"])))
    ui.panel(sheet)
    draw_sheet(ui, sheet.inset(10), table, moment, wide=True)
    scores, winners = moment.scores, table.winners
    top, rest = felt.inset(26).middle(felt.w - 52, 210 + 64 * len(scores)).cut_top(196, 14)
    glow = top.at(0.5, 0.32)
    for radius, share in ((62, 0.08), (50, 0.16)):
        ui.disc(glow, radius, mix(theme.FELT, GOLD, share))
    marks.crown(ui, (glow[0], glow[1] - 2), 32)
    headline, below = top.cut_bottom(66)[0].cut_top(40, 0)
    words, ending = _verdict(table, winners, scores)
    ui.text(words, headline, LARGE if ui.measure(words, LARGE, True) <= headline.w else BODY, GOLD, "centre", True)
    ui.text(ending, below, BODY, marks.ON_FELT, "centre")
    for seat, line in zip(table.ranking, rest.rows(len(scores), 6), strict=True):
        ui.panel(line, mix(RAISED, GOLD, 0.12) if seat in winners else PANEL)
        if seat in winners:
            ui.outline(line, GOLD)
        total, line = line.inset(12, 6).cut_right(68, 4)
        name, record = line.cut_top(26, 0)
        plumps = sum(row["bids"][seat] != row["taken"][seat] for row in moment.sheet)
        widgets.seat_name(ui, table.seat(seat), name, bold=True)
        ui.text(f"{len(moment.sheet) - plumps} made, {counted(plumps, 'plump')}", record, SMALL, MUTED)
        ui.text(str(scores[seat]), total, LARGE, GOLD if seat in winners else TEXT, "right", True)


def _verdict(table: TableState[PlumpView], winners: list[int], scores: list[int]) -> tuple[str, str]:
    """Two lines. A name has the first to itself, since it may be shortened."""
    if not winners:
        return "No winner", "The match ended early"
    how = "at an early end" if table.view["to_move"] else f"with {counted(scores[winners[0]], 'point')}"
    if len(winners) > 1:
        return "A shared win", how
    return ("You win!", how) if winners[0] == table.view["seat"] else (table.names[winners[0]], f"wins {how}")
