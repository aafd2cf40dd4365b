"""The server's finished matches, and watching one."""

from netgame.client.window.draw import theme
from netgame.client.window.draw.theme import ACCENT, BODY, MUTED, SMALL
from netgame.client.window.match.playback import Playback
from netgame.client.window.screens.base import Window
from netgame.client.window.screens.party_screen import PartyScreen
from netgame.client.window.screens.replay import ReplayScreen
from netgame.client.window.ui import Ui, chrome, widgets
from netgame.client.window.visit import Visit
from netgame.present.words import title_of
from netgame.protocol import ProtocolError, requests, updates
from netgame.protocol.rows import MatchInfo
from netgame.store.records import local_time

_MOST_BYTES = 64 << 20


class Replays(PartyScreen):
    def __init__(self, window: Window, visit: Visit) -> None:
        super().__init__(window, visit)
        self._matches: list[MatchInfo] | None = None
        self._wanted = 0
        self._data = b""
        self._watching: ReplayScreen | None = None
        visit.listener = self._hear
        visit.send(requests.Show("matches"))

    def close(self) -> None:
        self.visit.listener = None

    def _hear(self, update: updates.Update) -> None:
        if isinstance(update, updates.Matches):
            self._matches = update.matches
        elif isinstance(update, updates.Refusal | updates.Welcome):
            self._wanted = 0
        elif isinstance(update, updates.ReplayPart) and (update.id, update.offset) == (self._wanted, len(self._data)):
            self._data += update.data
            if update.data and len(self._data) < min(update.size, _MOST_BYTES):
                self.visit.send(requests.GetReplay(update.id, len(self._data)))
                return
            self._wanted = 0
            try:
                self._watching = ReplayScreen(self.window, Playback(self._data), self._stop_watching)
            except ProtocolError as error:
                self.window.toast(str(error), theme.BAD)

    def _stop_watching(self) -> None:
        self._watching = None

    def draw(self, ui: Ui) -> None:
        if self._watching:
            focused = self.focus.id
            self._watching.draw(ui)
            ui.focusable(focused, ui.whole.cut_top(0)[0])  # Keeps our place in the list.
            return
        box = widgets.section(ui, "Finished matches", chrome.head(ui, "Replays", self.visit.address))
        matches = self._matches or []
        if not matches:
            widgets.empty(ui, "Asking the server…" if self._matches is None else "No match has been finished yet.", box)
        for match, row, picked in widgets.rows(ui, "matches", matches, box, 46, [match.id for match in matches]):
            number, row = row.cut_left(64)
            when, row = row.cut_left(120)
            game, row = row.cut_left(150)
            event, row = row.cut_left(110)
            action, row = row.cut_right(110)
            ui.text(f"#{match.id}", number, SMALL, MUTED)
            ui.text(local_time(match.finished, "%d %b %H:%M"), when, SMALL, MUTED)
            ui.text(title_of(match.game), game, BODY, bold=True)
            ui.text(
                f"♛ {match.event}" if match.final else match.event, event, SMALL, theme.GOLD if match.final else MUTED
            )
            scores = (f"{'♛ ' * (name in match.winners)}{name} {score}" for name, score in match.scores.items())
            ui.text("  ·  ".join(scores), row, SMALL)
            label = "Loading…" if match.id == self._wanted else "Watch" if match.replay else "No replay"
            ui.text(label, action, BODY, ACCENT if match.replay else MUTED, "right")
            if picked and match.replay and not self._wanted:
                self._wanted, self._data = match.id, b""
                self.visit.send(requests.GetReplay(match.id))
        ui.hint("↑↓", "move")
        ui.hint("enter", "watch")
        if ui.shortcut("escape", "back"):
            self.move_on()
