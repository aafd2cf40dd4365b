"""A table with its status line and its sounds."""

from netgame.client.window.boards.base import TableBoard
from netgame.client.window.boards.state import MatchState, TableState, waiting_for
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import BODY, SMALL, UNIT
from netgame.client.window.match.presenter import Presenter, split
from netgame.client.window.ui import Ui, chrome, overlays, widgets
from netgame.games.table import TableGame, join_names

_SHEET_PACES = 2
"""A longer hold than this shows a score sheet, while the view is at the next deal already."""


def table_of(state: MatchState) -> TableState | None:
    game = state.game
    return TableState(state, state.table, game) if state.table and isinstance(game, TableGame) else None


def _status(table: TableState) -> tuple[str, theme.Colour]:
    state, view = table.match, table.view
    if state.scoreboard and state.scoreboard.final and view["to_move"]:
        winners = join_names(state.scoreboard.winners)
        return f"The match has ended early.{f' It goes to {winners}.' * bool(winners)}", theme.GOLD
    if state.room.paused:
        return f"{waiting_for(state.room.readers)}." if state.room.readers else "The match is paused.", theme.GOLD
    if view["to_move"] and view["seat"] is not None and table.seat(view["seat"]).away == "idle":
        return "A bot is playing for you. Press any key to take your seat back.", theme.GOLD
    if state.hint and state.my_turn:
        return state.hint, theme.GOOD
    colour = theme.ACCENT if state.my_turn else theme.PANEL if view["to_move"] else theme.GOLD
    sheet = table.hold and table.update.hold > _SHEET_PACES * float(state.room.options.get("pace", 0))
    return "Next deal · " * bool(sheet and view["to_move"]) + table.game.status(view, table.names), colour


def draw_table(ui: Ui, box: Box, board: TableBoard, table: TableState) -> None:
    line, felt = box.cut_top(46)
    text, colour = _status(table)
    ui.panel(line, colour)
    line, lit = line.inset(2 * UNIT, 0), colour != theme.PANEL
    size = BODY if ui.measure(text, BODY, lit) <= line.w else SMALL
    ui.text(text, line, size, theme.GROUND if lit else theme.TEXT, "centre", lit)
    if table.hold and not table.match.room.paused:
        ui.again(table.hold)
    board.draw(ui, felt, table)


class TablePresenter(Presenter):
    def __init__(self, board: TableBoard) -> None:
        self.board = board
        self._heard: int | None = None

    def draw(self, ui: Ui, box: Box, state: MatchState, banners: bool = True) -> None:
        if table := table_of(state):
            draw_table(ui, box, self.board, table)
        else:
            widgets.empty(ui, "Waiting for the table…", box)

    def toast_area(self, ui: Ui) -> Box:
        return overlays.under_head(split(chrome.body(ui))[1])

    def sounds(self, state: MatchState) -> list[str]:
        table = table_of(state)
        if table is None:
            return []
        heard, self._heard = self._heard, table.update.step
        return [] if heard in (None, self._heard) else [self.board.sound(table)]
