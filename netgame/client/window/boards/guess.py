"""Guess's board: a number line that narrows."""

from netgame.client.window.boards import table_parts as parts
from netgame.client.window.boards.base import TableBoard
from netgame.client.window.boards.state import TableState
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.canvas import Canvas
from netgame.client.window.draw.theme import ACCENT, BODY, FELT, GOLD, HUGE, LARGE, SMALL, TEXT, mix
from netgame.client.window.ui import Ui
from netgame.games.guess.view import GuessView

_TOP = 100
_STEPS = {"left": -1, "right": 1, "down": -10, "up": 10}
_ANSWERS = {"higher": ("▲", theme.PLAYERS[0]), "lower": ("▼", theme.PLAYERS[1]), "right": ("★", GOLD)}
_SHOWN_TRIES = 8


def _line(canvas: Canvas, bar: Box, low: int, high: int) -> None:
    canvas.panel(bar.inset(-bar.h / 2, 0), mix(FELT, theme.GROUND, 0.6), bar.h)
    span = Box(bar.x + bar.w * low / _TOP, bar.y, bar.w * (high - low) / _TOP, bar.h)
    canvas.panel(span.inset(-bar.h / 2, 0), ACCENT, bar.h)


class Board(TableBoard[GuessView]):
    def __init__(self) -> None:
        self._picked = _TOP // 2
        self._typing = False
        self._tries = 0

    def picture(self, canvas: Canvas, box: Box) -> None:
        canvas.glyph("?", box.at(0.5, 0.38), box.h * 0.6, GOLD, bold=True)
        canvas.glyph("25 ▲", box.at(0.22, 0.45), box.h * 0.17, _ANSWERS["higher"][1], bold=True)
        canvas.glyph("▼ 70", box.at(0.78, 0.45), box.h * 0.17, _ANSWERS["lower"][1], bold=True)
        _line(canvas, Box.around(box.at(0.5, 0.8), box.w * 0.8, box.h * 0.08), 26, 69)

    def illustrate(self, canvas: Canvas, box: Box, name: str) -> None:
        if name == "narrow":
            self.picture(canvas, box)
        else:
            canvas.glyph("?", box.at(0.5, 0.38), box.h * 0.6, GOLD, bold=True)
            _line(canvas, Box.around(box.at(0.5, 0.8), box.w * 0.8, box.h * 0.08), 0, _TOP)

    def sound(self, table: TableState[GuessView]) -> str:
        return "move"

    def draw(self, ui: Ui, box: Box, table: TableState[GuessView]) -> None:
        view = table.view
        parts.felt(ui, box)
        bottom, inner = box.inset(30).cut_bottom(56)
        parts.seat_plate(ui, bottom.middle(340, 56), table, 0, f"Tries: {view['tries']}")
        bar = Box.around(inner.at(0.5, 0.6), inner.w - 120, 18)
        guessing = view["seat"] is not None and view["secret"] is None
        if view["tries"] != self._tries:
            self._tries, self._picked = view["tries"], max(view["low"], min(self._picked, view["high"]))
        if guessing:
            self._take_input(ui, table, bar, bottom.cut_right(190)[0].inset(0, 4))
        card = Box.around(inner.at(0.5, 0.22), 240, 140)
        ui.panel(card, theme.GROUND, 24)
        ui.outline(card, ACCENT if view["secret"] is None else GOLD, 3, 24)
        shown = view["secret"] if view["secret"] is not None else self._picked if guessing else "?"
        ui.text(str(shown), card, HUGE * 1.4, TEXT if view["secret"] is None else GOLD, "centre", True)
        span = f"It is from {view['low']} to {view['high']}" if view["secret"] is None else "That is the number!"
        ui.text(span, Box.around(inner.at(0.5, 0.44), inner.w, 44), LARGE, TEXT, "centre")
        _line(ui, bar, view["low"], view["high"])
        for number in range(0, _TOP + 1, 10):
            ui.glyph(str(number), (bar.x + bar.w * number / _TOP, bar.bottom + 20), SMALL, mix(FELT, TEXT, 0.7))
        if guessing:
            ui.glyph("▼", (bar.x + bar.w * self._picked / _TOP, bar.y - 12), BODY, TEXT)
        tries = view["guesses"][-_SHOWN_TRIES:]
        row = Box.around(inner.at(0.5, 0.84), len(tries) * 106 - 8, 46)
        for chip, tried in zip(row.columns(len(tries)), tries, strict=True):
            sign, colour = _ANSWERS[tried["answer"]]
            ui.panel(chip)
            ui.text(f"{tried['number']} {sign}", chip, BODY, colour, "centre", True)

    def _take_input(self, ui: Ui, table: TableState[GuessView], bar: Box, button: Box) -> None:
        ui.hint("0–9", "or")
        ui.hint("←↑↓→", "pick a number")
        confirmed = False
        if digit := ui.take("key", *"0123456789"):
            longer = self._picked * 10 + int(digit)
            self._picked, self._typing = longer if self._typing and longer <= _TOP else int(digit), True
        elif ui.pressed("backspace"):
            self._picked, self._typing = self._picked // 10, True
        elif key := ui.take("key", *_STEPS):
            self._picked, self._typing = max(0, min(self._picked + _STEPS[key], _TOP)), False
        elif ui.clicked(bar.inset(-10, -30)):
            number = max(0, min(round((ui.mouse[0] - bar.x) / bar.w * _TOP), _TOP))
            confirmed, self._picked, self._typing = number == self._picked, number, False
        if parts.end_turn(ui, button, table) or confirmed:
            table.match.play(str(self._picked))
            self._typing = False
