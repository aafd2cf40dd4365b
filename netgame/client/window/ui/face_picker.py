"""A dialog whose choices are faces."""

import math
from collections.abc import Sequence

from netgame.client.window.draw import theme
from netgame.client.window.draw.theme import BODY, LARGE, MUTED, SMALL
from netgame.client.window.ui import Ui, widgets
from netgame.client.window.ui.dialogs import Choice, Dialog
from netgame.present.model import Question

_COLUMNS, _ROW = 4, 92


class FacePicker(Dialog):
    """It has one of the `choices` for each of the question's actions, and a last one that does nothing."""

    def __init__(self, question: Question, choices: Sequence[Choice]) -> None:
        super().__init__(question.title, [question.text], choices, width=760)
        self._actions = question.actions

    def draw(self, ui: Ui) -> Choice | None:
        ui.shade(ui.whole)
        ui.hide(ui.whole)
        rows = math.ceil(len(self._actions) / _COLUMNS)
        box = ui.whole.moved(0, -14).middle(self.width, rows * (_ROW + 8) + 188)
        ui.cover(box)
        title, rest = box.inset(28).cut_top(40, 0)
        text, rest = rest.cut_top(28, 12)
        strip, rest = rest.cut_bottom(widgets.ROW, 16)
        ui.text(self.title, title, LARGE, bold=True)
        ui.text(self.paragraphs[0], text, BODY, MUTED)
        chosen, cancel = None, self.choices[-1]
        places = [place for row in rest.rows(rows, 8) for place in row.columns(_COLUMNS, 8)]
        for action, choice, place in zip(self._actions, self.choices, places, strict=False):
            face, is_worn = action.colour or 0, action.tone == "on"
            focused = ui.focusable(action.label, place, default=is_worn)
            widgets.plate(ui, place, focused)
            name, symbol = place.inset(6).cut_bottom(22, 0)
            ui.glyph(theme.SYMBOLS[face], symbol.centre, 44, theme.PLAYERS[face])
            ui.text(action.label, name, SMALL, theme.ACCENT if is_worn else theme.TEXT, "centre", is_worn)
            chosen = choice if widgets.activated(ui, place, focused) else chosen
        ui.hint("←↑↓→", "move")
        ui.hint("enter", "choose")
        cancelled = widgets.button(ui, cancel[0], strip.cut_right(200)[0]) | ui.shortcut("escape", "cancel")
        return cancel if cancelled else chosen
