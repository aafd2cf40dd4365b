"""TicTacToe's board."""

from netgame.client.window.boards import table_parts as parts
from netgame.client.window.boards.base import TableBoard
from netgame.client.window.boards.state import TableState
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.canvas import Canvas
from netgame.client.window.draw.theme import ACCENT, BODY, FELT, Colour, mix
from netgame.client.window.ui import Ui
from netgame.games.tictactoe.view import TicTacToeView

_LESSONS = {"mark": " O  X    ", "line": "XO OX  OX", "draw": "XOXXOOOXX"}
_STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def _squares(box: Box, gap: float) -> list[Box]:
    return [square for row in box.rows(3, gap) for square in row.columns(3, gap)]


def _mark(canvas: Canvas, square: Box, mark: str, colour: Colour) -> None:
    width, inner = square.w * 0.12, square.inset(square.w * 0.26)
    if mark == "O":
        canvas.ring(square.centre, square.w * 0.32, width, colour)
    else:
        canvas.path((inner.at(0, 0), inner.at(1, 1)), colour, width)
        canvas.path((inner.at(1, 0), inner.at(0, 1)), colour, width)


class Board(TableBoard[TicTacToeView]):
    def __init__(self) -> None:
        self._picked: int | None = None

    def picture(self, canvas: Canvas, box: Box) -> None:
        self.illustrate(canvas, box, "line")

    def illustrate(self, canvas: Canvas, box: Box, name: str) -> None:
        squares = _squares(box.inset(box.h * 0.06).fit(1), box.h * 0.03)
        for square, mark in zip(squares, _LESSONS[name], strict=True):
            canvas.panel(square, theme.RAISED, box.h * 0.04)
            if mark != " ":
                _mark(canvas, square, mark, theme.PLAYERS[mark == "O"])
        if name == "line":
            canvas.path((squares[0].at(0.2, 0.2), squares[8].at(0.8, 0.8)), theme.TEXT, box.h * 0.025)

    def sound(self, table: TableState[TicTacToeView]) -> str:
        return "move"

    def draw(self, ui: Ui, box: Box, table: TableState[TicTacToeView]) -> None:
        view = table.view
        parts.felt(ui, box)
        top, inner = box.inset(30).cut_top(56, 14)
        bottom, inner = inner.cut_bottom(56, 14)
        near = view["seat"] or 0
        for seat, row in ((1 - near, top), (near, bottom)):
            you = "You play" if seat == view["seat"] else "Plays"
            parts.seat_plate(ui, row.middle(340, 56), table, seat, f"{you} {'XO'[seat]}")
        squares = _squares(inner.fit(1), 10)
        if view["seat"] is not None and view["to_move"]:
            self._take_input(ui, table, squares, bottom.cut_right(190)[0].inset(0, 4))
        self.draw_squares(ui, inner.fit(1), table)

    def draw_squares(self, ui: Ui, box: Box, table: TableState[TicTacToeView]) -> None:
        view, squares = table.view, _squares(box, 10)
        for index, square in enumerate(squares):
            self._draw_square(ui, table, index, square)
        if view["line"]:
            start, end = squares[view["line"][0] - 1].centre, squares[view["line"][-1] - 1].centre
            start, end = parts.between(start, end, -0.14), parts.between(start, end, 1.14)
            ui.path((start, parts.between(start, end, round(parts.progress(ui, table, 0.4), 1))), theme.TEXT, 10)

    def _draw_square(self, ui: Ui, table: TableState[TicTacToeView], index: int, square: Box) -> None:
        view, ground = table.view, mix(FELT, theme.GROUND, 0.5)
        mark, picked = view["board"][index], index == self._picked and bool(view["to_move"])
        inviting = table.match.my_turn and not mark
        ui.panel(square, mix(ground, ACCENT, 0.1 * (inviting and ui.hovering(square))))
        if mark:
            _mark(ui, square, mark, theme.PLAYERS[table.seat("XO".index(mark)).colour])
        else:
            ui.glyph(
                str(index + 1), (square.x + 18, square.y + 20), BODY, mix(ground, theme.TEXT, 0.3 + 0.3 * inviting)
            )
        if picked and inviting and view["seat"] is not None:
            _mark(ui, square, "XO"[view["seat"]], mix(ground, theme.PLAYERS[table.seat(view["seat"]).colour], 0.4))
        if picked:
            ui.outline(square, ACCENT if inviting else theme.MUTED, 3)

    def _take_input(self, ui: Ui, table: TableState[TicTacToeView], squares: list[Box], button: Box) -> None:
        ui.hint("1–9", "or")
        ui.hint("←↑↓→", "pick a square")
        confirmed = False
        for index, square in enumerate(squares):
            if ui.clicked(square) or ui.pressed(str(index + 1)):
                confirmed, self._picked = self._picked == index, index
        if key := ui.take("key", *_STEPS):
            row, column = divmod(4 if self._picked is None else self._picked, 3)
            dx, dy = _STEPS[key] if self._picked is not None else (0, 0)
            self._picked = (row + dy) % 3 * 3 + (column + dx) % 3
        confirmed |= parts.end_turn(ui, button, table, enabled=self._picked is not None)
        if confirmed and self._picked is not None:
            table.match.play(str(self._picked + 1))
            self._picked = None
