"""A match at a table: the board takes the moves, and the result stands beside it."""

from netgame.client.window.draw.box import Box
from netgame.client.window.input.acts import Press
from netgame.client.window.screens import results
from netgame.client.window.screens.match import MatchScreen
from netgame.client.window.ui import Ui
from netgame.games.table import HINTS
from netgame.protocol import requests
from netgame.protocol.updates import Scoreboard

_SHEET_SECONDS = 2.5
"""A key meant for the last move must not skip a card table's last sheet."""
_BUTTONS = 3 * 46


class TableScreen(MatchScreen):
    def on_press(self, press: Press) -> bool:
        seats = self.guest.seats if self._playing else []
        if press.down and any(seat.away == "idle" for seat in self._live.state.room.seats if seat.seat in seats):
            self.visit.send(requests.Ready())
            return True
        return False

    def _draw_match(self, ui: Ui, box: Box, side: Box, final: Scoreboard | None) -> None:
        if final:
            panel, side = side.cut_top(results.height(final) + _BUTTONS + 56)
            self._draw_chat(ui, side)
            ui.panel(panel)
            strip, rest = panel.inset(12).cut_bottom(_BUTTONS - 6, 4)
            if not self._game.duel and ui.now < (self._live.ended_at or 0) + _SHEET_SECONDS:
                ui.take("key", "enter", "space", "left", "right", "up", "down")
            self._draw_results(ui, rest, strip.rows(3, 6), final)
        else:
            self._draw_chat(ui, side)
        state, hint = self._live.state, self.guest.hint
        state.hint = f"Hint: {hint.words}. {hint.reason}" if hint else ""
        if state.my_turn and state.room.options.get(HINTS.key) and ui.shortcut("h", "hint"):
            self.visit.send(requests.GetHint())
        self._live.draw(ui, box)
        timed = self._live.state.room.options.get("turn_seconds")
        if not final and self.guest.seats and timed and ui.shortcut("x", "extra time"):
            self.visit.send(requests.MoreTime())
