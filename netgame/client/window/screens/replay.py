"""Watching a replay: pause, seek, step and speed."""

from collections.abc import Callable

from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, MUTED, SMALL
from netgame.client.window.match import make_presenter
from netgame.client.window.match.playback import Playback
from netgame.client.window.match.presenter import split
from netgame.client.window.match.table import table_of
from netgame.client.window.rules import RulesPages
from netgame.client.window.screens.base import Screen, Window
from netgame.client.window.ui import Ui, chrome, widgets
from netgame.games.arena.line import RATE
from netgame.present.model import Controls
from netgame.present.rules import rules_for

_SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
_SEEK_TICKS = 5 * RATE
_CONTROLS = 50


def _minutes(ticks: float) -> str:
    return "{}:{:02}".format(*divmod(int(ticks / RATE), 60))


class ReplayScreen(Screen):
    def __init__(self, window: Window, playback: Playback, back: Callable[[], None], at: float = 0.0) -> None:
        super().__init__(window)
        self._playback = playback
        self._back = back
        self._presenter = make_presenter(playback.game)
        self.at = at
        self.paused = False
        self._speed = _SPEEDS.index(1.0)
        self._drawn = window.clock()

    def draw(self, ui: Ui) -> None:
        playback = self._playback
        if not self.paused:
            self.at += (ui.now - self._drawn) * RATE * _SPEEDS[self._speed]
        self._drawn = ui.now
        side, box = split(chrome.body(ui))
        controls, side = side.cut_bottom(_CONTROLS)
        self._take_input(ui, controls)
        state = playback.state(self.at)
        rest = self._presenter.draw_side(ui, side, state)
        if table := table_of(state):
            events = reversed(table.view["events"])
            lines = (chrome.Line(table.game.tell(event, table.names)) for event in events)
            chrome.log(ui, lines, widgets.section(ui, "Log", rest))
        self._presenter.draw(ui, box, state)
        if self.paused:
            ui.next_frame = float("inf")
        else:
            ui.again(0.1 if playback.tables else 0)
        self._draw_controls(ui, controls)
        if ui.shortcut("f1", "rules"):
            self.window.ask(
                RulesPages(state.game, Controls(), rules_for(state.room.game, state.room.options, Controls()))
            )

    def _take_input(self, ui: Ui, controls: Box) -> None:
        playback = self._playback
        if ui.shortcut("space", "play" if self.paused else "pause") or ui.pressed("enter"):
            self.paused = not self.paused
            self.at = 0.0 if self.at >= playback.length else self.at
        ui.hint("←→", "step" if self.paused else "seek")
        ui.hint("↑↓", "speed")
        if direction := ui.pressed("right") - ui.pressed("left"):
            self.at = playback.stepped(self.at, direction) if self.paused else self.at + direction * _SEEK_TICKS
        ui.hint("0–9", "jump")
        if digit := ui.take("key", *"0123456789"):
            self.at = playback.length * int(digit) / 10
        if ui.pressed("end"):
            self.at = playback.length
        bar = controls.inset(14, 0)
        if ui.clicked(controls):
            self.at = (ui.mouse[0] - bar.x) / bar.w * playback.length
        self._speed = max(0, min(self._speed + ui.pressed("up") - ui.pressed("down"), len(_SPEEDS) - 1))
        self.at = max(0.0, min(self.at, playback.length))
        self.paused |= self.at >= playback.length
        if ui.shortcut("escape", "back"):
            self._back()

    def _draw_controls(self, ui: Ui, box: Box) -> None:
        ui.panel(box)
        words, bar = box.inset(14, 6).cut_top(22, 5)
        state, time = words.cut_left(140)
        ui.text(f"{'❚❚' if self.paused else '▶'} Replay {_SPEEDS[self._speed]:g}×", state, SMALL, ACCENT, bold=True)
        ui.text(f"{_minutes(self.at)} / {_minutes(self._playback.length)}", time, SMALL, MUTED, "right")
        bar = bar.cut_top(6)[0]
        ui.panel(bar, theme.EDGE, 3)
        ui.panel(bar.cut_left(bar.w * self.at / max(self._playback.length, 1))[0], ACCENT, 3)
