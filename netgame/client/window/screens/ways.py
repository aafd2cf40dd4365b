"""The tiles of a game's ways to play, and the dialog in which a room's host picks another."""

from collections.abc import Callable
from functools import partial

from netgame.client.window.boards import make_board
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, BODY, LARGE, MUTED, SMALL, TEXT
from netgame.client.window.ui import Ui, widgets
from netgame.client.window.ui.dialogs import Choice, Dialog
from netgame.present.ways import HEADING, Way, ways

COLUMNS = 3


def picture(ui: Ui, box: Box, game: str, way: Way | None) -> None:
    """Draw a way's picture on a panel, or without one the game's."""
    ui.panel(box, theme.FIELD, 8)
    art = box.middle(box.w * 0.92, min(box.h * 0.92, 240)).fit(2)
    if way:
        make_board(game).illustrate(ui, art, way.key)
    else:
        make_board(game).picture(ui, art)


def tiles(ui: Ui, box: Box, game: str, marked: Way | None = None, default: bool = False) -> Way | None:
    """Returns the way that was picked. A tile's focus id is the game and the way's key."""
    picked, by_id = None, {(game, way.key): way for way in ways(game)}
    for id, place in widgets.grid(ui, "ways", list(by_id), box, COLUMNS, 2, next(iter(by_id)), 10):
        way = by_id[id]
        focused = ui.focusable(id, place, default and way is marked)
        widgets.plate(ui, place, focused)
        words, art = place.inset(10).cut_bottom(72, 6)
        picture(ui, art, game, way)
        title, line = words.inset(4, 0).cut_top(30, 0)
        ui.text(way.title, title, BODY, ACCENT if focused or way is marked else TEXT, bold=True)
        ui.paragraph(way.line, line, SMALL, MUTED)
        if widgets.activated(ui, place, focused):
            picked = way
    return picked


def card(ui: Ui, box: Box, game: str, way: Way, enabled: bool) -> bool:
    """Draw the way that has been chosen. Returns whether another is asked for."""
    focused = enabled and ui.focusable(HEADING, box)
    widgets.plate(ui, box, focused, theme.RAISED if enabled else theme.mix(theme.PANEL, theme.RAISED, 0.5))
    art, words = box.inset(8).cut_left(1.8 * (box.h - 16), 10)
    picture(ui, art, game, way)
    title, line = words.cut_top(26, 0)
    if enabled:
        change, title = title.cut_right(ui.measure("change…", SMALL))
        ui.text("change…", change, SMALL, ACCENT, "right")
    ui.text(way.title, title, BODY, bold=True)
    ui.paragraph(way.line, line, SMALL, MUTED)
    return enabled and widgets.activated(ui, box, focused)


class PickWay(Dialog):
    def __init__(self, game: str, current: Way, then: Callable[[Way], object]) -> None:
        super().__init__(HEADING, choices=[("Cancel", None)], width=900)
        self._game, self._current, self._then = game, current, then

    def draw(self, ui: Ui) -> Choice | None:
        ui.shade(ui.whole)
        ui.hide(ui.whole)
        box = ui.whole.moved(0, -14).middle(self.width, 580)
        ui.cover(box)
        title, rest = box.inset(28).cut_top(40, 12)
        ui.text(self.title, title, LARGE, bold=True)
        ui.hint("←↑↓→", "move")
        ui.hint("enter", "choose")
        if way := tiles(ui, rest, self._game, self._current, default=True):
            return way.title, partial(self._then, way)
        return self.choices[0] if ui.shortcut("escape", "cancel") else None
