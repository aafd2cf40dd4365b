"""The live scoreboard beside an arena."""

import math
from collections import Counter
from collections.abc import Container, Sequence

from netgame.client.window.boards.state import MatchState
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import BODY, MUTED, SMALL, TEXT
from netgame.client.window.ui import Ui, signal, widgets
from netgame.games.arena.line import RATE
from netgame.games.arena.match import LEAD
from netgame.protocol.updates import Score, Scoreboard, SeatInfo

_ROW, _LEAST_ROW = 34, 17.5
_HEAD = 50
_TEAM, _MEMBER = 38, 21


def _abreast(players: int) -> int:
    return 1 if players <= 12 else 2


def wanted_height(state: MatchState) -> float:
    if teams := Counter(seat.team for seat in state.room.seats if seat.team):
        return _HEAD + sum(_TEAM + _MEMBER * math.ceil(size / _abreast(teams.total())) for size in teams.values())
    rows = len(state.room.seats)
    return _HEAD + max(min(rows * _ROW, 10 * _ROW), rows * _LEAST_ROW)


def draw_scoreboard(ui: Ui, box: Box, state: MatchState) -> None:
    crashes = state.arena and state.arena.status.crashes
    shown = (state.scoreboard, state.room.seats, list(state.mine), crashes, _goal(state))
    ui.keep("scoreboard", shown, box, lambda: _paint(ui, box, state))


def _title(board: Scoreboard | None) -> str:
    if not board:
        return "Scores"
    if board.final:
        return "Final scores"
    return f"Round {board.round} of {board.rounds}" if board.rounds else f"Round {board.round}"


def _goal(state: MatchState) -> str:
    board = state.scoreboard
    if board and board.time_up is not None and state.arena:
        seconds = math.ceil((board.time_up - state.arena.tick) / RATE)
        return f"{seconds // 60}:{seconds % 60:02} left" if seconds > 0 else "last round"
    if not board or not board.target:
        return ""
    reached = not board.final and any(row.points >= board.target for row in board.rows)
    return f"win by {LEAD}" if reached else f"first to {board.target}"


def _paint(ui: Ui, box: Box, state: MatchState) -> None:
    board = state.scoreboard
    inner = widgets.section(ui, _title(board), box, _goal(state))
    if not board:
        return
    seats = {seat.name: seat for seat in state.room.seats}
    crashed = {crash.seat for crash in state.arena.status.crashes} if state.arena and not board.final else set()
    rows = [(row, seats[row.name]) for row in board.rows if row.name in seats]
    rows.sort(key=lambda pair: (-pair[0].points, pair[1].team))
    if any(seat.team for _, seat in rows):
        _paint_teams(ui, inner, rows, crashed, state.mine)
        return
    for (row, seat), line in zip(rows, inner.rows(len(rows), 0, _ROW), strict=True):
        small = min(SMALL, line.h / 1.24)  # Or an accent would touch the name above.
        size = BODY if line.h >= 26 else small
        if seat.seat in state.mine:
            ui.panel(line.inset(-3, 0), theme.RAISED, 6)
        points, line = line.inset(4, 0).cut_right(size * 2.3, 2)
        gained, line = line.cut_right(34, 2)
        out, line = seat.seat in crashed, signal.warn(ui, line, seat.link)
        widgets.seat_name(ui, seat, line, size if ui.measure(seat.name, size) < line.w - 29 else small, faded=out)
        if seat.away:
            ui.text("off", gained, SMALL, theme.BAD, "right")
        elif row.gained:
            ui.text(f"+{row.gained}", gained, SMALL, MUTED, "right")
        ui.text(str(row.points), points, size, MUTED if out else TEXT, "right", True)


def _paint_teams(
    ui: Ui, box: Box, rows: Sequence[tuple[Score, SeatInfo]], crashed: Container[int], mine: Container[int]
) -> None:
    """A bar in each team's colour, with its members below."""
    abreast = _abreast(len(rows))
    for team in dict.fromkeys(seat.team for _, seat in rows):
        score = next(row for row, seat in rows if seat.team == team)
        members = [seat for _, seat in rows if seat.team == team]
        left = sum(seat.seat not in crashed for seat in members)
        bar, box = box.cut_top(_TEAM - 10, 4)
        ui.panel(bar, theme.mix(theme.TEAM_COLOURS[team], theme.PANEL, 0 if left else 0.3), 7)
        name, bar = bar.inset(8, 0).cut_left(90, 4)
        ui.text(f"Team {theme.TEAMS[team]}", name, BODY, theme.FIELD, bold=True)
        points, bar = bar.cut_right(ui.measure(str(score.points), BODY, True), 8)
        ui.text(str(score.points), points, BODY, theme.FIELD, "right", True)
        if score.gained:
            gained, bar = bar.cut_right(34, 2)
            ui.text(f"+{score.gained}", gained, SMALL, theme.FIELD, "right")
        if left < len(members):
            ui.text(f"{left} left" if left else "out", bar, SMALL, theme.FIELD)
        count = math.ceil(len(members) / abreast)
        block, box = box.cut_top(count * _MEMBER, 6)
        places = [place for line in block.rows(count, 0) for place in line.columns(abreast, 4)]
        for seat, place in zip(members, places, strict=False):
            if seat.seat in mine:
                ui.outline(place, TEXT, 1.5, 6)
            line = signal.warn(ui, place.inset(4, 0), seat.link)
            if seat.away:
                off, line = line.cut_right(24, 2)
                ui.text("off", off, SMALL, theme.BAD, "right")
            widgets.seat_name(ui, seat, line, SMALL, faded=seat.seat in crashed, bold=seat.seat in mine)
