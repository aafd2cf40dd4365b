"""A finished match's places."""

import math
from collections.abc import Callable

from netgame.client.window.boards.state import MatchState
from netgame.client.window.cup.scene import table_of
from netgame.client.window.cup.standings import place_colour
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import BODY, LARGE, SMALL
from netgame.client.window.ui import Ui, widgets
from netgame.games.table import counted
from netgame.protocol.updates import Cup, Scoreboard, SeatInfo
from netgame.store.records import places

ROW = 34
_PER_COLUMN = 11


def _winning_team(state: MatchState, final: Scoreboard) -> int:
    teams = {seat.team for seat in state.room.seats if seat.name in final.winners}
    return teams.pop() if len(teams) == 1 else 0


def headline(state: MatchState, final: Scoreboard, shorten: Callable[[str], str]) -> str:
    if len(final.rows) == 1:
        return f"{counted(final.rows[0].points, 'second')} survived" if final.round else "Well done!"
    if len(final.winners) == 1:
        return f"{shorten(final.winners[0])} wins!"
    if team := _winning_team(state, final):
        return f"Team {theme.TEAMS[team]} wins!"
    return "A draw" if len(final.winners) in (0, len(final.rows)) else "A shared win!"


def columns(final: Scoreboard) -> int:
    return max(math.ceil(len(final.rows) / _PER_COLUMN), 1)


def height(final: Scoreboard) -> float:
    """Of the headline and the places."""
    return 52 + ROW * math.ceil(len(final.rows) / columns(final))


def draw_results(ui: Ui, box: Box, state: MatchState, final: Scoreboard, cup: Cup | None = None) -> None:
    # Party points would be taken for the cup's.
    awards = {} if cup and cup.titled and table_of(cup, state.room.name) else final.awards
    top, box = box.cut_top(44)
    text = headline(state, final, lambda name: ui.shorten(name, top.w - 80, BODY, True))
    size = next((size for size in (LARGE * 1.2, LARGE, BODY) if ui.measure(text, size, True) <= top.w), SMALL)
    team = _winning_team(state, final)
    ui.text(text, top, size, theme.TEAM_COLOURS[team] if team else theme.GOLD, "centre", True)
    seats, count = {seat.name: seat for seat in state.room.seats}, columns(final)
    lines = [line for part in box.columns(count, 32) for line in part.rows(math.ceil(len(final.rows) / count), 0)]
    sign = -1 if state.game.lowest_wins else 1
    # A team takes one place, and stands together.
    side_of = {row.name: seats[row.name].team if row.name in seats else 0 for row in final.rows}
    merit = {row.name: sign * row.points + 10**6 * (row.name in final.winners) for row in final.rows}
    sides = {side_of[name] or name: own for name, own in merit.items()}
    ranks = dict(zip(sides, places(list(sides.values())), strict=True))
    rows = sorted(final.rows, key=lambda row: (ranks[side_of[row.name] or row.name], side_of[row.name]))
    for row, line in zip(rows, lines, strict=False):
        place = ranks[side_of[row.name] or row.name]
        size = BODY if line.w > 400 else SMALL
        number, line = line.cut_left(size * 1.5)
        ui.text(str(place), number, size, place_colour(place), "right", True)
        points, line = line.cut_right(ui.measure(str(max(r.points for r in final.rows)), size, True) + 4)
        ui.text(str(row.points), points, size, align="right", bold=True)
        if award := awards.get(row.name):
            note = f"+{counted(award, 'party point')}" if size == BODY else f"+{award}"
            aside, line = line.cut_right(ui.measure(note, SMALL) + 6)
            ui.text(note, aside, SMALL, theme.ACCENT)
        widgets.seat_name(ui, seats.get(row.name) or SeatInfo(row.seat, row.name, "", row.seat), line, size)
