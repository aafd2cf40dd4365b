"""Choosing a game and a way to play it: for quick play, for a new room, or for an invitation."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from netgame import games
from netgame.client.hosting import PRIVATE
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import BODY, MUTED, SMALL
from netgame.client.window.input.keynames import controls_of
from netgame.client.window.rules import RulesPages
from netgame.client.window.screens import ways as way_tiles
from netgame.client.window.screens.base import Screen, Window
from netgame.client.window.screens.party_screen import PartyScreen
from netgame.client.window.ui import Ui, chrome, widgets
from netgame.client.window.visit import Plan, Visit
from netgame.games.arena.game import ArenaGame
from netgame.games.contract import LEVELS, Game
from netgame.games.options import Value
from netgame.games.table import counted
from netgame.present.rules import rules_for
from netgame.present.ways import HEADING, ways
from netgame.protocol import SEATS_PER_CONNECTION, requests

_LIST, _MOST_ROWS = 480, 6
_SHOWN = "shown game"
"""The key under which a focus keeps the number of the game whose ways show."""


def _players(game: Game) -> str:
    low, high = game.min_players, game.max_players
    return f"{low}–{high} players" if low < high else counted(low, "player")


class Pick(NamedTuple):
    game: Game
    options: Mapping[str, Value]
    """Those of the way to play, if the game has such."""


def pointed_at(ui: Ui, default: str) -> Pick:
    """Return the game that has the focus or last had it, with the way to play that has the focus."""
    focus = ui.focus
    name, key = focus.id if isinstance(focus.id, tuple) else (focus.id, "")
    if name in games.NAMES:
        focus.scroll[_SHOWN] = games.NAMES.index(name)
    name = games.NAMES[focus.scroll[_SHOWN]] if _SHOWN in focus.scroll else default
    return Pick(games.load(name), next((way.options for way in ways(name) if way.key == key), {}))


def tiles(ui: Ui, box: Box, default: str, window: Window, with_ways: bool = True) -> Pick | None:
    """Draw every game's tile in a column, and beside it the ways to play one of them. Returns what was picked."""
    default = default if default in games.NAMES else games.NAMES[0]
    picked, (shown, options), focus = None, pointed_at(ui, default), ui.focus
    left, right = box.cut_left(_LIST, 14)
    own = ways(shown.name) if with_ways else ()
    ui.hint("←↑↓→", "move")
    ui.hint("enter", "choose")
    if own and focus.id == shown.name and ui.pressed("right"):
        focus.id = shown.name, own[0].key
    elif focus.id in [(shown.name, way.key) for way in own[:: way_tiles.COLUMNS]] and ui.pressed("left"):
        focus.id = shown.name
    for name, place in widgets.grid(ui, "games", list(games.NAMES), left, 1, _MOST_ROWS, default, 8):
        game: Game = games.load(name)
        focused = ui.focusable(name, place, default=name == default)
        _draw_tile(ui, place, game, focused, name == shown.name)
        # A first click on a game that has ways to play shows them.
        if widgets.activated(ui, place, focused) and (name == shown.name or not (with_ways and ways(name))):
            picked = Pick(game, {})
    if own:
        inner = widgets.section(ui, f"{HEADING} {shown.title}", right, _players(shown))
        if way := way_tiles.tiles(ui, inner, shown.name, own[0] if focus.id == shown.name else None):
            picked = Pick(shown, way.options)
    else:
        _draw_large(ui, right, shown)
    if ui.shortcut("f1", "rules"):
        controls = controls_of(window.settings.keys[0])
        window.ask(RulesPages(shown, controls, rules_for(shown.name, options, controls)))
    return picked


def _draw_tile(ui: Ui, box: Box, game: Game, focused: bool, shown: bool) -> None:
    widgets.plate(ui, box, focused, theme.RAISED if shown else theme.PANEL)
    art, words = box.inset(8, 6).cut_left(116, 12)
    way_tiles.picture(ui, art, game.name, None)
    title, blurb = words.middle(words.w, min(27 + ui.height_of(game.blurb, words.w, SMALL), words.h)).cut_top(26, 0)
    size = BODY if ui.measure(game.title, BODY, True) <= title.w else SMALL
    ui.text(game.title, title, size, theme.ACCENT if shown else theme.TEXT, bold=True)
    ui.paragraph(game.blurb, blurb, SMALL, MUTED)


def _draw_large(ui: Ui, box: Box, game: Game) -> None:
    ui.panel(box)
    words, art = box.inset(16).cut_bottom(84, 12)
    way_tiles.picture(ui, art, game.name, None)
    title, blurb = words.inset(4, 0).cut_top(46, 0)
    count, title = title.cut_right(160)
    ui.text(game.title, title, theme.LARGE, bold=True)
    ui.text(_players(game), count, BODY, MUTED, "right")
    ui.text(game.blurb, blurb, BODY, MUTED)


def private_plan(
    game: Game, options: Mapping[str, Value], bots: int, level: str = "normal", people: int = 1, start: bool = True
) -> Plan:
    opening: list[requests.Request] = [requests.Create(game.name, dict(options))]
    opening += [requests.AddSeat()] * (people - 1) + [requests.AddBot(level)] * bots
    if start and game.max_players > 1:  # A game for one starts by itself.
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
        # An invitation carries no options.
        opens = isinstance(self._ask(games.load(games.NAMES[0]))[0], requests.Create)
        if pick := tiles(ui, chrome.head(ui, self._heading), games.NAMES[0], self.window, opens):
            asked = self._ask(pick.game)
            self.visit.send(*[replace(one, options=dict(pick.options)) if opens else one for one in asked])
        if pick or ui.shortcut("escape", "back"):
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
        pick = tiles(ui, box, window.settings.game, window)
        people, bots, level = strip.columns(3, 14)
        step = widgets.stepper(ui, "People at this keyboard (Kurve, Tron)", str(self._people), people)
        self._people = (self._people - 1 + step) % SEATS_PER_CONNECTION + 1
        counts = [None, *range(32)]
        step = widgets.stepper(ui, "Bots", "as usual" if self._bots is None else str(self._bots), bots)
        self._bots = counts[(counts.index(self._bots) + step) % len(counts)]
        step = widgets.stepper(ui, "Bot level", LEVELS[self._level], level)
        self._level = (self._level + step) % len(LEVELS)
        if pick:
            self._play(pick)
        elif ui.shortcut("o", "options first"):
            self._play(pointed_at(ui, games.NAMES[0]), start=False)
        elif ui.shortcut("escape", "back"):
            window.go.title()

    def _play(self, pick: Pick, start: bool = True) -> None:
        """Play the picked game. Without `start` it stops in the room, which has the options."""
        game, options = pick
        window, people = self.window, self._people if isinstance(game, ArenaGame) else 1
        players = game.usual_players if self._bots is None else people + self._bots
        players = min(max(players, game.min_players, people), game.max_players)
        window.settings.game = game.name
        window.save_settings()
        window.go.connect(private_plan(game, options, players - people, LEVELS[self._level], people, start))
