"""A table with its status line and its sounds."""

from netgame.client.window.boards.base import TableBoard
from netgame.client.window.boards.state import MatchState, TableState
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import BODY, SMALL, UNIT
from netgame.client.window.match.presenter import Presenter, split
from netgame.client.window.ui import Ui, chrome, overlays, widgets
from netgame.games.table import TableGame


def table_of(state: MatchState) -> TableState | None:
    game = state.game
    return TableState(state, state.table, game) if state.table and isinstance(game, TableGame) else None


def _status(table: TableState) -> tuple[str, theme.Colour]:
    state, view = table.match, table.view
    text = state.held_status if table.hold else state.status
    is_over = not view["to_move"] or (state.scoreboard and state.scoreboard.final)
    if not is_over and view["seat"] is not None and table.seat(view["seat"]).away == "idle":
        return f"{text} Press any key to take your seat back.", theme.GOLD
    if state.hint and state.my_turn:
        return state.hint, theme.GOOD
    if is_over or state.room.paused:
        return text, theme.GOLD
    return text, theme.ACCENT if state.my_turn and not table.hold else theme.PANEL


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
