"""A table with its status line, for players, the projector and replays alike."""

from netgame.client.window import theme
from netgame.client.window.boards.base import TableBoard
from netgame.client.window.box import Box
from netgame.client.window.stage import Sitting, Stage
from netgame.client.window.theme import BODY, SMALL, UNIT
from netgame.client.window.ui import Ui
from netgame.games.table import TableGame, join_names

_SHEET_PACES = 2
"""A longer hold than this shows a score sheet, while the view is at the next deal already."""


def sitting_of(stage: Stage) -> Sitting | None:
    game = stage.game
    return Sitting(stage, stage.table, game) if stage.table and isinstance(game, TableGame) else None


def _status(sitting: Sitting) -> tuple[str, theme.Colour]:
    stage, view = sitting.stage, sitting.view
    if stage.scoreboard and stage.scoreboard.final and view["to_move"]:
        winners = join_names(stage.scoreboard.winners)
        return f"The match has ended early.{f' It goes to {winners}.' * bool(winners)}", theme.GOLD
    if stage.room.paused:
        return "The match is paused.", theme.GOLD
    if view["to_move"] and view["seat"] is not None and sitting.seat(view["seat"]).away == "idle":
        return "A bot is playing for you. Press any key to take your seat back.", theme.GOLD
    colour = theme.ACCENT if stage.my_turn else theme.PANEL if view["to_move"] else theme.GOLD
    sheet = sitting.hold and sitting.table.hold > _SHEET_PACES * float(stage.room.options.get("pace", 0))
    return "Next deal · " * bool(sheet and view["to_move"]) + sitting.game.status(view, sitting.names), colour


def draw_table(ui: Ui, box: Box, board: TableBoard, sitting: Sitting) -> None:
    line, felt = box.cut_top(46)
    text, colour = _status(sitting)
    ui.panel(line, colour)
    line, lit = line.inset(2 * UNIT, 0), colour != theme.PANEL
    size = BODY if ui.measure(text, BODY, lit) <= line.w else SMALL
    ui.text(text, line, size, theme.GROUND if lit else theme.TEXT, "centre", lit)
    if sitting.hold and not sitting.stage.room.paused:
        ui.again(sitting.hold)
    board.draw(ui, felt, sitting)
