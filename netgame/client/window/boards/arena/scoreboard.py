"""The live scoreboard beside an arena."""

import math
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from netgame.client.window.boards.state import MatchState
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.keeping import Part
from netgame.client.window.draw.theme import BODY, MUTED, SMALL, TEXT
from netgame.client.window.ui import Ui, signal, widgets
from netgame.games.arena.line import RATE
from netgame.games.arena.match import LEAD
from netgame.games.arena.status import Crash
from netgame.present.match import round_name
from netgame.protocol.rows import Score, SeatInfo
from netgame.protocol.updates import Scoreboard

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
    shown = (state.scoreboard, state.room.seats, list(state.mine), _out(state), _goal(state))
    ui.keep_parts("scoreboard", shown, box, lambda: list(_parts(ui, box, state)))


def _out(state: MatchState) -> tuple[Crash, ...]:
    """Return the crashes of those who are out for the round."""
    return state.arena.status.crashes if state.arena and not state.arena.status.limit else ()


def _title(board: Scoreboard | None) -> str:
    if not board:
        return "Scores"
    if board.final:
        return "Final scores"
    return f"{round_name(board)} of {board.rounds}" if board.round <= board.rounds else round_name(board)


def _goal(state: MatchState) -> str:
    board = state.scoreboard
    if board and board.time_up is not None and state.arena:
        seconds = math.ceil((board.time_up - state.arena.tick) / RATE)
        return f"{seconds // 60}:{seconds % 60:02} left" if seconds > 0 else "last round"
    if not board or not board.target:
        return ""
    reached = not board.final and any(row.points >= board.target for row in board.rows)
    return f"win by {LEAD}" if reached else f"first to {board.target}"


def _parts(ui: Ui, box: Box, state: MatchState) -> Iterator[Part]:
    """Yield the scoreboard's parts.

    A crash changes a few names and the survivors' points, so each of those is a part of its own.
    """
    board, (head, inner) = state.scoreboard, widgets.cut_section(box)
    title, goal = _title(board), _goal(state)
    yield Part(box, theme.GROUND, None, partial(ui.panel, box))
    yield Part(head, theme.PANEL, (title, goal), partial(widgets.heading, ui, title, head, goal))
    if not board:
        return
    seats = {seat.name: seat for seat in state.room.seats}
    crashed = set() if board.final else {crash.seat for crash in _out(state)}
    rows = [(row, seats[row.name]) for row in board.rows if row.name in seats]
    rows.sort(key=lambda pair: (-pair[0].points, pair[1].team))
    if any(seat.team for _, seat in rows):
        yield from _team_parts(ui, inner, rows, crashed, state.mine)
        return
    for (row, seat), line in zip(rows, _lines(inner, len(rows)), strict=True):
        out, mine = seat.seat in crashed, seat.seat in state.mine
        yield Part(line.left, theme.PANEL, (seat, out, mine), partial(_paint_name, ui, line, seat, out, mine))
        score = row.points, row.gained, bool(seat.away), out, mine
        yield Part(line.right, theme.PANEL, score, partial(_paint_points, ui, line, *score))


class _Line(NamedTuple):
    whole: Box
    left: Box
    right: Box
    name: Box
    gained: Box
    points: Box
    size: float
    small: float


@lru_cache(maxsize=4)
def _lines(box: Box, count: int) -> list[_Line]:
    lines = []
    for line in box.rows(count, 0, _ROW):
        small = min(SMALL, line.h / 1.24)  # Or an accent would touch the name above.
        size = BODY if line.h >= 26 else small
        points, name = line.inset(4, 0).cut_right(size * 2.3, 2)
        gained, name = name.cut_right(34, 2)
        whole = line.inset(-3, 0)
        lines.append(_Line(whole, *whole.cut_left(gained.x - whole.x, 0), name, gained, points, size, small))
    return lines


def _paint_name(ui: Ui, line: _Line, seat: SeatInfo, out: bool, mine: bool) -> None:
    if mine:
        ui.panel(line.whole, theme.RAISED, 6)
    box = signal.warn(ui, line.name, seat.link)
    size = line.size if ui.measure(seat.name, line.size) < box.w - 29 else line.small
    widgets.seat_name(ui, seat, box, size, faded=out)


def _paint_points(ui: Ui, line: _Line, points: int, gained: int, away: bool, out: bool, mine: bool) -> None:
    if mine:
        ui.panel(line.whole, theme.RAISED, 6)
    if away:
        ui.text("off", line.gained, SMALL, theme.BAD, "right")
    elif gained:
        ui.text(f"+{gained}", line.gained, SMALL, MUTED, "right")
    ui.text(str(points), line.points, line.size, MUTED if out else TEXT, "right", True)


def _team_parts(
    ui: Ui, box: Box, rows: Sequence[tuple[Score, SeatInfo]], crashed: Container[int], mine: Container[int]
) -> Iterator[Part]:
    """A bar in each team's colour, with its members below."""
    abreast = _abreast(len(rows))
    for team in dict.fromkeys(seat.team for _, seat in rows):
        score = next(row for row, seat in rows if seat.team == team)
        members = [seat for _, seat in rows if seat.team == team]
        bar, box = box.cut_top(_TEAM - 10, 4)
        standing = team, score, sum(seat.seat not in crashed for seat in members), len(members)
        yield Part(bar, theme.PANEL, standing, partial(_paint_team, ui, bar, *standing))
        count = math.ceil(len(members) / abreast)
        block, box = box.cut_top(count * _MEMBER, 6)
        places = [place for line in block.rows(count, 0) for place in line.columns(abreast, 4)]
        for seat, place in zip(members, places, strict=False):
            member = seat, seat.seat in crashed, seat.seat in mine
            yield Part(place, theme.PANEL, member, partial(_paint_member, ui, place, *member))


def _paint_team(ui: Ui, bar: Box, team: int, score: Score, left: int, members: int) -> None:
    ui.panel(bar, theme.mix(theme.TEAM_COLOURS[team], theme.PANEL, 0 if left else 0.3), 7)
    name, bar = bar.inset(8, 0).cut_left(90, 4)
    ui.text(f"Team {theme.TEAMS[team]}", name, BODY, theme.FIELD, bold=True)
    points, bar = bar.cut_right(ui.measure(str(score.points), BODY, True), 8)
    ui.text(str(score.points), points, BODY, theme.FIELD, "right", True)
    if score.gained:
        gained, bar = bar.cut_right(34, 2)
        ui.text(f"+{score.gained}", gained, SMALL, theme.FIELD, "right")
    if left < members:
        ui.text(f"{left} left" if left else "out", bar, SMALL, theme.FIELD)


def _paint_member(ui: Ui, place: Box, seat: SeatInfo, out: bool, mine: bool) -> None:
    if mine:
        ui.outline(place, TEXT, 1.5, 6)
    line = signal.warn(ui, place.inset(4, 0), seat.link)
    if seat.away:
        off, line = line.cut_right(24, 2)
        ui.text("off", off, SMALL, theme.BAD, "right")
    widgets.seat_name(ui, seat, line, SMALL, faded=out, bold=mine)
