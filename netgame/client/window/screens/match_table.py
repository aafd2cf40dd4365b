"""A match at a table: the board takes the moves, and the result stands beside it."""

from netgame.client.window.draw.box import Box
from netgame.client.window.input.acts import Press
from netgame.client.window.screens import results
from netgame.client.window.screens.match import STATUS, MatchScreen
from netgame.client.window.screens.party_screen import offered
from netgame.client.window.ui import Ui
from netgame.present.model import Match, Result

_SHEET_SECONDS = 2.5
"""A key meant for the last move must not skip a card table's last sheet."""


class TableScreen(MatchScreen):
    def on_press(self, press: Press) -> bool:
        if press.down and self._playing and (wake := offered(self.shown.actions, "wake")):
            self.perform(wake)
            return True
        return False

    def _draw_match(self, ui: Ui, box: Box, side: Box, shown: Match | Result) -> None:
        if isinstance(shown, Result):
            buttons = 46 * min(max(len(shown.actions), 1), 3)
            panel, side = side.cut_top(results.height(shown) + buttons + STATUS + 32)
            self._draw_chat(ui, side)
            ui.panel(panel)
            strip, rest = panel.inset(12).cut_bottom(buttons - 6, 4)
            if not self._game.duel and ui.now < (self._live.ended_at or 0) + _SHEET_SECONDS:
                ui.take("key", "enter", "space", "left", "right", "up", "down")
            self._draw_results(ui, rest, strip, shown)
        else:
            self._draw_chat(ui, side)
        self.shortcut(ui, "h", offered(shown.actions, "hint"))
        self._live.draw(ui, box)
        self.shortcut(ui, "x", offered(self.visit.sight.menu, "time"), "extra time")
