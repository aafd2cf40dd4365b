"""The board that Kurve and Tron share. A frame follows from one snapshot, the clock and our unconfirmed keys."""

import math
from abc import ABC

from netgame.client.forecast import forecast
from netgame.client.tick_clock import Moment
from netgame.client.window.boards.arena.layer import TrailLayer
from netgame.client.window.boards.arena.markers import MARGIN, Markers, draw_border
from netgame.client.window.boards.base import Board
from netgame.client.window.boards.state import MatchState
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import BODY, HUGE, LARGE, MUTED, TEXT
from netgame.client.window.ui import Ui
from netgame.games.arena.line import RATE
from netgame.games.arena.view import Arena
from netgame.protocol.rows import SeatInfo

_VERDICT_TICKS = 20
"""The last crash is seen before the round's winner covers it."""


def banner(ui: Ui, ground: Box, title: str, colour: theme.Colour, below: str) -> None:
    size = HUGE if ui.measure(title, HUGE, True) < ground.w - 80 else LARGE
    width = min(max(ui.measure(title, size, True), ui.measure(below)) + 64, ground.w)
    box = ground.middle(width, size * 1.3 + 66)
    ui.cover(box, theme.GROUND)
    under, over = box.inset(16).cut_bottom(30, 0)
    ui.text(title, over, size, colour, "centre", True)
    ui.text(below, under, BODY, MUTED, "centre")


def caption(ui: Ui, ground: Box, text: str, colour: theme.Colour, low: bool = False) -> None:
    """A line at the top of the field, or at its foot."""
    box = Box.around(ground.at(0.5, 0.94 if low else 0.06), min(ui.measure(text, BODY, True) + 32, ground.w), 38)
    ui.cover(box, theme.GROUND)
    ui.text(text, box, BODY, colour, "centre", True)


class ArenaBoard(Board, ABC):
    def __init__(self) -> None:
        self._layer = TrailLayer()

    def draw(self, ui: Ui, box: Box, state: MatchState, banners: bool = True) -> None:
        arena = state.arena
        if arena is None:
            ui.panel(box, theme.FIELD)
            if state.room.state == "playing":
                ui.text("Waiting for the first picture from the server…", box, BODY, MUTED, "centre")
            return
        ground = box.inset(MARGIN if state.mine and state.room.options.get("powerups") else 2, 2).fit(
            arena.status.width / arena.status.height
        )
        seats = state.seats
        # A snapshot can be ahead of the room message that names its seats.
        for number in {*arena.lines, *[crash.seat for crash in arena.status.crashes]}.difference(seats):
            seats[number] = SeatInfo(number, "", "", number)
        colours = {number: theme.colour_of(seats[number]) for number in arena.lines}
        rect, layer = ui.rect(ground), self._layer
        changed = layer.update(arena, rect.size, colours)
        ui.lay_trails(layer.surface, rect, changed)
        inside = layer.open.move(rect.topleft)
        draw_border(ui, inside, arena.status)
        moment = state.moment or Moment(arena.tick)
        tips = forecast(arena, moment, state.sent)
        shown = rect.clip(ui.surface.get_rect())
        ui.underlay.mark_dirty(
            *[part.move(shown.topleft) for part in layer.draw_tips(ui.surface.subsurface(shown), tips)]
        )
        if moment.tick < 0:
            ui.glyph(str(math.ceil(-moment.tick / RATE)), ground.centre, HUGE * 3, theme.EDGE, bold=True)
        Markers(ui, rect, arena, moment, seats).draw(tips, state.mine, inside)
        if not banners:
            return
        if state.halt:
            banner(ui, ground, state.halt.title, TEXT, state.halt.text)
        elif state.silent and arena.status.ended is None:
            caption(ui, ground, "No signal from the server. Is the Wi-Fi out?", theme.BAD)
        else:
            self._verdict(ui, ground, state, arena)

    def _verdict(self, ui: Ui, ground: Box, state: MatchState, arena: Arena) -> None:
        verdict, ended = state.verdict, arena.status.ended
        if verdict is None or ended is None or arena.tick < ended + _VERDICT_TICKS:
            return
        title, colour = verdict.title, theme.TEAM_COLOURS[verdict.team] if verdict.team else theme.GOLD
        if verdict.colour is not None and not verdict.team:
            title, colour = f"{theme.SYMBOLS[verdict.colour]} {title}", theme.PLAYERS[verdict.colour]
        banner(ui, ground, title, colour, verdict.text)
