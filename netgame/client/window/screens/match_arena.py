"""A match in an arena: keys steer, and the result lies over the field."""

import math

from netgame.client.window.boards.arena import banner
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.input.acts import Press
from netgame.client.window.input.steering import Steering
from netgame.client.window.screens import results
from netgame.client.window.screens.base import Window
from netgame.client.window.screens.match import STATUS, MatchScreen
from netgame.client.window.screens.party_screen import offered
from netgame.client.window.ui import Ui, widgets
from netgame.client.window.visit import Visit
from netgame.games.arena.game import ArenaGame
from netgame.present.model import Match, Result


class ArenaScreen(MatchScreen):
    def __init__(self, window: Window, visit: Visit, game: ArenaGame) -> None:
        super().__init__(window, visit)
        self._compass = game.compass
        self._steering = Steering(window.controllers, self.guest, game.compass)
        if self.guest.seats:
            visit.chat.open = False  # Or the keys would not steer. What was typed is kept.

    @property
    def steering(self) -> bool:
        return self._playing and bool(self.guest.seats) and not self.visit.chat.open

    def on_press(self, press: Press) -> bool:
        return (self.steering or not press.down) and self._steering.take(press)

    def update(self) -> bool:
        self._steering.keep_up()
        return super().update()

    def draw(self, ui: Ui) -> None:
        if self._playing:
            self._live.state.mine = self._steering.labels
        super().draw(ui)

    def _draw_match(self, ui: Ui, box: Box, side: Box, shown: Match | Result) -> None:
        live, final = self._live, isinstance(shown, Result)
        self._draw_chat(ui, side)
        if final and live.looking_again and (ui.shortcut("enter", "skip") or ui.pressed("escape", "space")):
            live.skip()
        live.draw(ui, box, banners=not final and not self.window.dialog)
        if isinstance(shown, Match):
            self._during_play(ui, box, shown)
        elif not live.looking_again:
            panel = box.middle(max(700, 300 * results.columns(shown)), results.height(shown) + STATUS + 100)
            ui.shade(box, 0.5)
            ui.cover(panel)
            strip, rest = panel.inset(24, 20).cut_bottom(widgets.ROW, 4)
            self._draw_results(ui, rest, strip, shown)

    def _during_play(self, ui: Ui, box: Box, match: Match) -> None:
        for keys in self._live.state.mine.values():
            ui.hint(keys, "steer")
        if self._live.state.mine and self._live.state.room.options.get("boost") and not self._compass:
            ui.hint("both", "boost")
        if match.status.deadline and (left := match.status.deadline - ui.now) > 0:
            banner(ui, box, str(math.ceil(left)), theme.TEXT, "Get ready")
        pause = offered(self.visit.sight.menu, "pause")
        self.shortcut(ui, "space", pause, "resume" if self._live.state.room.paused else "pause")
