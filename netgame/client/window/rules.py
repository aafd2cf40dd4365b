"""A game's rules on the screen: a first page in pictures, and the details behind it."""

from collections.abc import Sequence

from netgame.client.window.boards import has_board, make_board
from netgame.client.window.boards.base import Board
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, BODY, LARGE, MUTED, SMALL, TEXT
from netgame.client.window.ui import Ui, widgets
from netgame.client.window.ui.dialogs import Choice, Dialog
from netgame.games.arena.game import ArenaGame
from netgame.games.contract import Game, Rules, Step
from netgame.present.model import Controls
from netgame.present.rules import rules_for

_WORDS = theme.mix(TEXT, MUTED, 0.3)
_SIZES = (BODY, 18, SMALL)


def _illustrate(ui: Ui, box: Box, board: Board | None, step: Step, keys: Sequence[str]) -> None:
    ui.panel(box, theme.FIELD, 10)
    box = box.inset(8).fit(2)
    if board:
        board.illustrate(ui, box, step.picture)
    if step.picture == "steer" and keys:
        # Four keys lie as the arrows do, in an upturned T.
        spots = (
            ((0.74, 0.6), (0.59, 0.89), (0.74, 0.89), (0.89, 0.89)) if len(keys) > 2 else ((0.41, 0.86), (0.59, 0.86))
        )
        for key, spot in zip(keys, spots, strict=True):
            cap = Box.around(box.at(*spot), box.h * 0.27, box.h * 0.27)
            ui.panel(cap, theme.TEXT, cap.h / 5)
            ui.glyph(key[:5], cap.centre, cap.h * min(0.75, 1.3 / len(key[:5])), theme.GROUND, bold=True)


def _steering_keys(game: Game, controls: Controls) -> Sequence[str]:
    return controls.compass if isinstance(game, ArenaGame) and game.compass and controls.compass else controls.turns


def _board(game: Game) -> Board | None:
    return make_board(game.name) if has_board(game.name) else None


def _fitting(ui: Ui, texts: Sequence[str], width: float, height: float, largest: float = BODY) -> float:
    """The largest size at which each text fits."""
    return next(
        (size for size in (largest, *_SIZES) if all(ui.height_of(text, width, size) <= height for text in texts)), SMALL
    )


def draw_in_short(ui: Ui, box: Box, game: Game, rules: Rules, controls: Controls) -> None:
    """The first page as rows, for a narrow box. Where it is low too, without the pictures."""
    steps, board = rules.steps, _board(game)
    rows = box.rows(len(steps), 8, 110)
    if rows[0].h < 62:
        for step in steps:
            if ui.height_of(text := f"{step.title}: {step.text}", box.w, SMALL) <= box.h:
                box = box.cut_top(ui.paragraph(text, box, SMALL, _WORDS), 6)[1]
        return
    width = min(rows[0].h * 1.6, 150)
    texts = [step.text for step in steps]
    size = _fitting(ui, texts, box.w - width - 14, rows[0].h - ui.height_of("Title", box.w))
    line = ui.height_of("Title", box.w, size)
    for step, row in zip(steps, rows, strict=True):
        picture, words = row.cut_left(width, 14)
        _illustrate(ui, picture, board, step, _steering_keys(game, controls))
        height = min(line + ui.height_of(step.text, words.w, size), words.h)
        title, words = words.middle(words.w, height).cut_top(line, 0)
        ui.text(step.title, title, size, bold=True)
        ui.paragraph(step.text, words, size, _WORDS)


class RulesPages(Dialog):
    def __init__(self, game: Game, controls: Controls, rules: Rules | None = None) -> None:
        """Without `rules` it shows those of the game's default options."""
        super().__init__(f"How to play {game.title}", choices=[("Close", None)], width=1160, explains=game.name)
        self._rules, self._board = rules or rules_for(game.name, {}, controls), _board(game)
        self._keys = _steering_keys(game, controls)
        self._pages = {"In short": self._draw_steps, "Details": self._draw_details}
        if self._rules.chart:
            self._pages[self._rules.chart_title] = self._draw_chart
        self._page = 0

    def draw(self, ui: Ui) -> Choice | None:
        ui.shade(ui.whole)
        ui.hide(ui.whole)
        box = ui.whole.moved(0, -14).middle(self.width, 620)
        ui.cover(box)
        head, page = box.inset(28, 24).cut_top(42, 18)
        close, head = head.cut_right(110, 24)
        tabs, title = head.cut_right(150 * len(self._pages))
        ui.text(self.title, title, LARGE, bold=True)
        step = ui.pressed("right", "tab", "space") - ui.pressed("left")
        self._page = (self._page + step) % len(self._pages)
        for number, (name, tab) in enumerate(zip(self._pages, tabs.columns(len(self._pages), 6), strict=True)):
            if widgets.button(ui, name, tab, focusable=False, primary=number == self._page, size=17):
                self._page = number
                ui.again()
        list(self._pages.values())[self._page](ui, page)
        ui.hint("←→", "turn the page")
        closed = widgets.button(ui, "Close", close, focusable=False, size=17) or ui.pressed("enter", "f1")
        return self.choices[0] if closed or ui.shortcut("escape", "close") else None

    def _draw_steps(self, ui: Ui, box: Box) -> None:
        steps = self._rules.steps
        cards = box.middle(min(box.w, 400 * len(steps)), box.h).columns(len(steps), 14)
        size = _fitting(ui, [step.text for step in steps], cards[0].w - 28, box.h - 280, 24)
        for number, (step, card) in enumerate(zip(steps, cards, strict=True), 1):
            ui.panel(card, theme.RAISED)
            picture, rest = card.inset(14).cut_top(190, 14)
            _illustrate(ui, picture, self._board, step, self._keys)
            title, words = rest.cut_top(36, 10)
            mark, title = title.cut_left(32, 10)
            ui.disc(mark.centre, 16, ACCENT)
            ui.glyph(str(number), mark.centre, BODY, theme.GROUND, bold=True)
            ui.text(step.title, title, 22, bold=True)
            ui.paragraph(step.text, words, size, _WORDS)

    def _draw_details(self, ui: Ui, box: Box) -> None:
        details, box = self._rules.details, box.inset(12, 4)
        heights = {size: sum(ui.height_of(text, box.w - 24, size) + 14 for text in details) for size in _SIZES}
        size = next((size for size in _SIZES if heights[size] <= box.h), SMALL)
        for text in details:
            dot, words = box.cut_left(10, 14)
            ui.disc((dot.centre[0], dot.y + size * 0.7), 4, ACCENT)
            box = box.cut_top(ui.paragraph(text, words, size, _WORDS), 14)[1]

    def _draw_chart(self, ui: Ui, box: Box) -> None:
        rules = self._rules
        head, body = box.cut_top(28, 6)
        for heading, place in zip(rules.headings, head.columns(len(rules.headings), 12), strict=True):
            ui.text(heading, place.inset(14, 0), BODY, ACCENT, bold=True)
        for cells, row in zip(rules.chart, body.rows(len(rules.chart), 6, 96), strict=True):
            for cell, place in zip(cells, row.columns(len(cells), 12), strict=True):
                if cell.title:
                    ui.panel(place, theme.RAISED, 10)
                    picture, words = place.inset(10, 4).cut_left(76, 12)
                    if self._board:
                        self._board.illustrate(ui, picture, cell.picture)
                    ui.text(cell.title, words, BODY)
