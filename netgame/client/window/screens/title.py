"""The first screen: play, host, or pick a server."""

from netgame import __version__, games
from netgame.client.discovery import NOTHING_FOUND, Finder, Found
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, BODY, HUGE, MUTED, SMALL, TEXT
from netgame.client.window.screens.base import Screen, Window
from netgame.client.window.screens.connecting import host, tv_plan
from netgame.client.window.ui import Ui, chrome, dialogs, widgets
from netgame.client.window.visit import Plan, own_name
from netgame.protocol.text import format_address, parse_address

_POLL_SECONDS = 0.1
_PATIENCE_SECONDS = 2.0
_NUMBERS = ("No", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Eleven", "Twelve")


def _in_words(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def logo(ui: Ui, box: Box, size: float = HUGE * 1.6) -> None:
    first, second = ui.measure("net", size, True), ui.measure("game", size, True)
    left, right = box.middle(first + second, box.h).cut_left(first, 0)
    ui.text("net", left, size, TEXT, "right", True)
    ui.text("game", right, size, ACCENT, "left", True)


class Title(Screen):
    drifts = True

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._finder = Finder()
        self._found: list[Found] = []
        self._opened = self._polled = window.clock()
        self._searching = True

    def update(self) -> bool:
        now, before = self.window.clock(), (self._found, self._searching)
        if now >= self._polled + _POLL_SECONDS:
            self._polled, self._found = now, self._finder.poll()
            self._searching = now < self._opened + _PATIENCE_SECONDS
        return before != (self._found, self._searching)

    def close(self) -> None:
        self._finder.close()

    def draw(self, ui: Ui) -> None:
        window = self.window
        top, rest = chrome.body(ui).middle(900, 580).cut_top(130, 0)
        logo(ui, top)
        line, rest = rest.cut_top(36, 44)
        ui.text(f"{_in_words(len(games.NAMES))} games for one room full of people", line, BODY, MUTED, "centre")
        menu, servers = rest.cut_top(332)[0].cut_left(340, 24)
        actions = {
            "Quick play": window.go.quick_play,
            "Host a party": lambda: host(window),
            "Party on a TV": lambda: window.go.connect(tv_plan(window)),
            "Join by address": self._ask_address,
            "Settings": window.go.settings,
            "Quit": window.quit,
        }
        ui.hint("↑↓", "move")
        ui.hint("enter", "choose")
        for (label, action), box in zip(actions.items(), menu.rows(len(actions), 12), strict=True):
            if widgets.button(ui, label, box, primary=label == "Quick play"):
                action()
        self._draw_servers(ui, servers)
        ui.text(f"Playing as {own_name(window.settings)}", rest.cut_bottom(28)[0], SMALL, MUTED)
        ui.text(f"version {__version__}", rest.cut_bottom(28)[0], SMALL, MUTED, "right")
        if ui.shortcut("h", "host"):
            actions["Host a party"]()
        if ui.shortcut("t", "TV"):
            actions["Party on a TV"]()
        if ui.shortcut("j", "join by address"):
            self._ask_address()
        ui.hint("f11", "full screen")
        if ui.pressed("escape"):
            self.focus.id = "Quit"

    def _draw_servers(self, ui: Ui, box: Box) -> None:
        inner = widgets.section(
            ui, "Parties on your network", box, "searching…" * (self._searching and not self._found)
        )
        if not self._found and not self._searching:
            widgets.empty(ui, self._finder.problem or NOTHING_FOUND, inner)
        chosen = None
        keys = [(found.address, found.port) for found in self._found]
        for found, row, picked in widgets.rows(ui, "servers", self._found, inner, 58, keys):
            number, row = row.cut_left(28)
            place = self._found.index(found) + 1
            ui.text(str(place) if place < 10 else "", number, BODY, ACCENT, "centre", True)
            guests, row = row.cut_right(190)
            name, address = row.inset(0, 5).cut_top(27, 0)
            ui.text(found.name, name, bold=True)
            ui.text(format_address(found.address, found.port, short=True), address, SMALL, MUTED)
            ui.text(f"{'password · ' * found.locked}{found.players} online", guests, SMALL, MUTED, "right")
            chosen = found if picked else chosen
        for place, found in enumerate(self._found[:9], 1):
            chosen = found if ui.pressed(str(place)) else chosen
        if chosen:
            self.window.go.connect(Plan(chosen.address, chosen.port))
        if self._found:
            ui.hint("1–9", "join a party")

    def _ask_address(self, problem: str = "", typed: str = "") -> None:
        entry = widgets.TextField(typed or self.window.settings.address, 260, selected=not typed)
        text = problem or "Type the address that the host's screen shows."
        dialog = dialogs.prompt("Join by address", text, entry, "Join", self._join)
        dialog.placeholder = "host or host:port"
        self.window.ask(dialog)

    def _join(self, typed: str) -> None:
        try:
            host, port = parse_address(typed)
        except ValueError as error:
            self._ask_address(str(error), typed)
            self.window.sounds.play("refuse")
            return
        self.window.settings.address = typed.strip()
        self.window.save_settings()
        self.window.go.connect(Plan(host, port))
