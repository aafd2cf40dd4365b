"""A match on screen: its board, and the side panel's scoreboard."""

from netgame.client.window.boards.arena import ArenaBoard
from netgame.client.window.boards.arena.scoreboard import draw_scoreboard, wanted_height
from netgame.client.window.boards.base import Board, TableBoard
from netgame.client.window.boards.state import MatchState
from netgame.client.window.draw.box import Box
from netgame.client.window.match.table import draw_table, table_of
from netgame.client.window.ui import Ui, chrome, overlays, widgets

SIDE = 290
_TOAST = 240


def split(box: Box) -> tuple[Box, Box]:
    """The side panel, and the room for the board."""
    return box.cut_right(SIDE, 12)


def toast_area(ui: Ui, board: Board) -> Box:
    """Over an arena, a message would hide someone's head."""
    side, box = split(chrome.body(ui))
    return side.cut_bottom(_TOAST)[0] if isinstance(board, ArenaBoard) else overlays.under_head(box)


def draw_side(ui: Ui, side: Box, board: Board, state: MatchState, keep: float = 0) -> Box:
    """Draws an arena's scoreboard. Returns the room left below it, which is at least `keep` high."""
    if not isinstance(board, ArenaBoard):
        return side
    scores, rest = side.cut_top(min(wanted_height(state), side.h - keep - 8))
    draw_scoreboard(ui, scores, state)
    return rest


def draw_board(ui: Ui, box: Box, board: Board, state: MatchState, banners: bool = True) -> None:
    if isinstance(board, ArenaBoard):
        board.draw(ui, box, state, banners)
    elif isinstance(board, TableBoard) and (table := table_of(state)):
        draw_table(ui, box, board, table)
    else:
        widgets.empty(ui, "Waiting for the table…", box)
