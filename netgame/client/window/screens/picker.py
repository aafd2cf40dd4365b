"""Choosing a game: for quick play, for a new room, or for an invitation."""

from collections.abc import Callable, Mapping

from netgame import games
from netgame.client.hosting import PRIVATE
from netgame.client.window.boards import make_board
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import BODY, MUTED, SMALL
from netgame.client.window.input.keynames import controls_of
from netgame.client.window.rules import RulesPages
from netgame.client.window.screens.base import Screen, Window
from netgame.client.window.screens.party_screen import PartyScreen
from netgame.client.window.ui import Ui, chrome, widgets
from netgame.client.window.visit import Plan, Visit
from netgame.games.arena.game import ArenaGame
from netgame.games.contract import LEVELS, Game
from netgame.games.options import Value
from netgame.games.table import counted
from netgame.protocol import SEATS_PER_CONNECTION, requests

_COLUMNS, _MOST_ROWS = 3, 3


def _players(game: Game) -> str:
    low, high = game.min_players, game.max_players
    return f"{low}–{high} players" if low < high else counted(low, "player")


def tiles(ui: Ui, box: Box, default: str, window: Window) -> Game | None:
    """Every game's tile, in rows that scroll once there are too many. Returns the game that was picked."""
    picked = None
    ui.hint("←↑↓→", "move")
    ui.hint("enter", "choose")
    for name, place in widgets.grid(ui, "games", list(games.NAMES), box, _COLUMNS, _MOST_ROWS, default):
        game: Game = games.load(name)
        focused = ui.focusable(name, place, default=name == default)
        _draw_tile(ui, place, game, focused)
        if focused and ui.shortcut("f1", "rules"):
            window.ask(RulesPages(game, controls_of(window.settings.keys[0])))
        if widgets.activated(ui, place, focused):
            picked = game
    return picked


def _draw_tile(ui: Ui, box: Box, game: Game, focused: bool) -> None:
    widgets.plate(ui, box, focused, theme.PANEL)
    words, art = box.inset(12).cut_bottom(56, 10)
    ui.panel(art, theme.FIELD, 8)
    make_board(game.name).picture(ui, art.middle(art.w - 16, min(art.h - 16, 170)).fit(2))
    title, blurb = words.inset(4, 0).cut_top(32, 0)
    count, title = title.cut_right(120)
    size = next((size for size in (BODY * 1.2, BODY) if ui.measure(game.title, size, True) <= title.w), SMALL)
    ui.text(game.title, title, size, theme.ACCENT if focused else theme.TEXT, bold=True)
    ui.text(_players(game), count, SMALL, MUTED, "right")
    ui.text(game.blurb, blurb, SMALL, MUTED)


def private_plan(game: Game, options: Mapping[str, Value], bots: int, level: str = "normal", people: int = 1) -> Plan:
    opening: list[requests.Request] = [requests.Create(game.name, dict(options))]
    opening += [requests.AddSeat()] * (people - 1) + [requests.AddBot(level)] * bots
    if game.max_players > 1:  # A game for one starts by itself.
        opening.append(requests.Start())
    return Plan(server=PRIVATE, private=True, opening=opening)


class PickGame(PartyScreen):
    def __init__(
        self, window: Window, visit: Visit, heading: str, ask: Callable[[Game], list[requests.Request]]
    ) -> None:
        super().__init__(window, visit)
        self._heading = heading
        self._ask = ask

    def draw(self, ui: Ui) -> None:
        game = tiles(ui, chrome.head(ui, self._heading), games.NAMES[0], self.window)
        if game:
            self.visit.send(*self._ask(game))
        if game or ui.shortcut("escape", "back"):
            self.move_on()


class QuickPlay(Screen):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._people = 1
        self._bots: int | None = None
        self._level = 1

    def draw(self, ui: Ui) -> None:
        window = self.window
        strip, box = chrome.head(ui, "Quick play").cut_bottom(widgets.ROW, 14)
        game = tiles(ui, box, window.settings.game or games.NAMES[0], window)
        people, bots, level = strip.columns(3, 14)
        step = widgets.stepper(ui, "People at this keyboard (Kurve, Tron)", str(self._people), people)
        self._people = (self._people - 1 + step) % SEATS_PER_CONNECTION + 1
        counts = [None, *range(32)]
        step = widgets.stepper(ui, "Bots", "as usual" if self._bots is None else str(self._bots), bots)
        self._bots = counts[(counts.index(self._bots) + step) % len(counts)]
        step = widgets.stepper(ui, "Bot level", LEVELS[self._level], level)
        self._level = (self._level + step) % len(LEVELS)
        if game:
            self._play(game)
        elif ui.shortcut("escape", "back"):
            window.go.title()

    def _play(self, game: Game) -> None:
        window, people = self.window, self._people if isinstance(game, ArenaGame) else 1
        players = game.usual_players if self._bots is None else people + self._bots
        players = min(max(players, game.min_players, people), game.max_players)
        window.settings.game = game.name
        window.save_settings()
        window.go.connect(private_plan(game, {}, players - people, LEVELS[self._level], people))
