"""A room between matches: its seats, its options, and the start."""

import math
from collections.abc import Callable
from functools import partial

from netgame import games
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, BODY, MUTED, SMALL
from netgame.client.window.screens import sharing
from netgame.client.window.screens import ways as way_tiles
from netgame.client.window.screens.base import Window
from netgame.client.window.screens.party_screen import PartyScreen, offered
from netgame.client.window.ui import Ui, chrome, signal, widgets
from netgame.client.window.ui.checklist import Checklist
from netgame.client.window.visit import Visit
from netgame.games.arena.game import ArenaGame
from netgame.present.model import Action, Room, Row, Setting
from netgame.present.ways import Way, ways
from netgame.present.words import dotted
from netgame.protocol import requests

_LEAST_CHAT = 168
"""Its field and three lines."""
_OPTION, _WAY = 28, 84


class RoomScreen(PartyScreen):
    shows_cards_codes = True

    def __init__(self, window: Window, visit: Visit) -> None:
        super().__init__(window, visit)
        assert visit.sight.stage
        game = games.load(visit.sight.stage.game)
        self._arena = game if isinstance(game, ArenaGame) else None

    def draw(self, ui: Ui) -> None:
        visit = self.visit
        if not isinstance(room := visit.sight.screen, Room):
            return
        strip, box = chrome.head(ui, room.heading, visit.address).cut_bottom(widgets.ROW + 6, 12)
        side, box = box.cut_right(400, 12)
        options, chat = side.cut_top(
            min(52 + 36 * max(len(room.settings), 1) + _WAY * len(room.options.rows), side.h - _LEAST_CHAT), 12
        )
        visit.chat.draw(ui, widgets.section(ui, "Chat", chat))
        ui.hint("←↑↓→", "move")
        ui.hint("enter", "choose")
        self._draw_buttons(ui, strip, room)
        self._draw_seats(ui, box, room)
        self._draw_options(ui, widgets.section(ui, room.options.title, options, room.options.aside), room)
        ui.hint("t", "chat")
        self.shortcut(ui, "f1", offered(room.actions, "rules"))
        self.shortcut(ui, "escape", offered(room.actions, "leave"))

    def _draw_buttons(self, ui: Ui, strip: Box, room: Room) -> None:
        window, visit = self.window, self.visit
        keyed = ("rules", "not yet", "invite") if visit.plan.private else ("rules", "not yet")
        *buttons, leave = [(one.id, one.label, self._deed(one)) for one in room.actions if one.id not in keyed]
        if (arena := self._arena) and self.guest.seats:
            buttons.append(("share", "Share keyboard…", lambda: window.ask(sharing.menu(window, visit, arena))))
            buttons.append(("keys", "Keys…", partial(window.go.party_settings, visit)))
        buttons.append(leave)
        places = widgets.shares(ui, strip, [label for _, label, _ in buttons])
        for (id, label, act), place in zip(buttons, places, strict=True):
            if widgets.button(ui, label, place, id=id, primary=id == "go"):
                act()
        if (bot := offered(room.actions, "bot")) and bot.question:
            self.shortcut(ui, "b", offered(bot.question.actions, "normal"), "add a bot")
        self.shortcut(ui, "p", offered(room.actions, "not yet"))

    def _deed(self, action: Action) -> Callable[[], None]:
        return partial(self.perform, action)

    def _draw_seats(self, ui: Ui, box: Box, room: Room) -> None:
        seats, invitation = room.main, self.visit.sight.invitation
        status, inner = widgets.section(ui, seats.title, box, seats.aside).cut_bottom(30)
        text = widgets.ticking(ui, room.status)
        ui.text(text, status, BODY if ui.measure(text) <= status.w else SMALL, ACCENT, "centre")
        sent = invitation.question if invitation and invitation.sent else None
        if sent:
            self.shortcut(ui, "w", sent.actions[0])
        if others := dotted(seats.note, sent and sent.text):
            line, inner = inner.cut_bottom(22)
            ui.text(others, line, SMALL, MUTED, "centre")
        shown = max(len(seats.rows), min(room.size, 6))
        columns = 1 if shown <= 6 else 2 if shown <= 16 else 4
        rows = inner.rows(math.ceil(shown / columns), 6, 60)
        places = [place for row in rows for place in row.columns(columns, 6)]
        for seat, place in zip(seats.rows, places, strict=False):
            self._draw_seat(ui, place, seat)
        for place in places[len(seats.rows) : shown]:
            ui.outline(place, theme.RAISED, 1.5, 10)
            ui.text("free seat", place, SMALL, theme.mix(theme.EDGE, MUTED, 0.4), "centre")

    def _keys_of(self, name: str) -> str:
        return " ".join(self.window.controllers.names_of(name, self._arena.compass)) if self._arena else ""

    def _draw_seat(self, ui: Ui, box: Box, seat: Row) -> None:
        focused = seat.action is not None and ui.focusable(("seat", seat.name), box)
        widgets.plate(ui, box, focused)
        keys = self._keys_of(seat.name)
        about = seat.note.removeprefix("you").removeprefix(" · ") if keys else seat.note
        note = dotted(seat.team and f"team {theme.TEAMS[seat.team]}", about, seat.state, keys)
        inner, colour = signal.warn(ui, box.inset(12, 2), seat.link), theme.GOOD if seat.state else MUTED
        if box.w < 300 or ui.measure(note, SMALL) > inner.w / 2:
            name, below = inner.inset(-4, 0).rows(2, 0)
            widgets.row_name(ui, seat, name, SMALL, bold=True)
            ui.text(note, below, SMALL * 0.87, colour)
        else:
            aside, name = inner.cut_right(ui.measure(note, SMALL))
            widgets.row_name(ui, seat, name, BODY, bold=True)
            ui.text(note, aside, SMALL, colour, "right")
        if seat.action and seat.action.question:
            if focused:
                self.shortcut(ui, "c", offered(seat.action.question.actions, "colour"))
            if widgets.activated(ui, box, focused):
                self.perform(seat.action)

    def _draw_options(self, ui: Ui, box: Box, room: Room) -> None:
        settings = room.settings
        if not settings:
            widgets.empty(ui, room.options.note, box)
            return
        for chosen in room.options.rows:
            card, box = box.cut_top(_WAY, 4)
            way = next(way for way in ways(chosen.game) if way.key == chosen.state)
            if way_tiles.card(ui, card, chosen.game, way, room.may_set):
                self.window.ask(way_tiles.PickWay(chosen.game, way, self._set_way))
        by_label, most = {setting.label: setting for setting in settings}, int((box.h + 4) / (_OPTION + 4))
        for label, row in widgets.grid(ui, "options", list(by_label), box, 1, most, settings[0].label, gap=4):
            setting = by_label[label]
            if setting.members and room.may_set and ui.focus.id == label and ui.shortcut("enter", "pick them"):
                self._pick_members(setting)
            if step := widgets.stepper(ui, label, setting.shown, row, enabled=room.may_set):
                self.visit.send(requests.SetOptions({setting.key: setting.up if step > 0 else setting.down}))
            if not room.may_set and len(settings) > most and ui.focusable(label, row):  # So that keys can scroll.
                ui.outline(row, MUTED, 1.5, 10)

    def _set_way(self, way: Way) -> None:
        self.visit.send(requests.SetOptions(dict(way.options)))

    def _pick_members(self, setting: Setting) -> None:
        def choose(picked: list[str]) -> None:
            self.visit.send(requests.SetOptions({setting.key: "+".join(picked)}))

        ticked = [name for name, is_in in setting.members.items() if is_in]
        self.window.ask(Checklist(setting.label, list(setting.members), "Use", choose, ticked))
