"""A dialog in which several names are ticked."""

from collections.abc import Callable, Sequence

from netgame.client.window.draw import theme
from netgame.client.window.draw.theme import BODY, LARGE
from netgame.client.window.ui import Ui, widgets
from netgame.client.window.ui.dialogs import Choice, Dialog

_ROW, _MOST_ROWS = 40, 9


class Checklist(Dialog):
    def __init__(
        self,
        title: str,
        names: Sequence[str],
        yes: str,
        action: Callable[[list[str]], object],
        ticked: Sequence[str] = (),
    ) -> None:
        super().__init__(title, choices=[(yes, lambda: action(self._picked)), ("Cancel", None)], width=520)
        self._names = names
        self._ticked = set(ticked)

    @property
    def _picked(self) -> list[str]:
        return [name for name in self._names if name in self._ticked]

    def draw(self, ui: Ui) -> Choice | None:
        ui.shade(ui.whole)
        ui.hide(ui.whole)
        box = ui.whole.moved(0, -14).middle(self.width, min(len(self._names), _MOST_ROWS) * (_ROW + 4) + 166)
        ui.cover(box)
        title, rest = box.inset(28).cut_top(40, 12)
        strip, rest = rest.cut_bottom(widgets.ROW, 16)
        ui.text(self.title, title, LARGE, bold=True)
        for name, row, picked in widgets.rows(ui, "names", self._names, rest, _ROW):
            if picked:
                self._ticked ^= {name}
            mark, words = row.cut_left(22, 12)
            ui.panel(mark.middle(22, 22), theme.ACCENT if name in self._ticked else theme.GROUND, 5)
            if name in self._ticked:
                ui.glyph("✔", mark.centre, theme.SMALL, theme.GROUND)
            ui.text(name, words, BODY)
        yes, no = self.choices
        left, right = strip.columns(2, 12)
        ui.hint("enter", "tick")
        if widgets.button(ui, f"{yes[0]} {len(self._picked)}", left, id="yes", enabled=bool(self._picked)):
            return yes
        if self._picked and ui.shortcut(yes[0][0].lower(), yes[0].lower()):
            return yes
        return no if widgets.button(ui, no[0], right) or ui.shortcut("escape", "cancel") else None
