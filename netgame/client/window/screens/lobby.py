"""The lobby: rooms, people, the standings and chat."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from netgame.client.window.cup import cells, draw_phones
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, BODY, MUTED, SMALL
from netgame.client.window.screens.party_screen import PartyScreen, offered
from netgame.client.window.screens.ranking import standings_table
from netgame.client.window.ui import Ui, chrome, signal, widgets
from netgame.present import model
from netgame.present.lobby import with_others
from netgame.present.model import Action, Section
from netgame.protocol import requests

_NOTE = 70


class Lobby(PartyScreen):
    def draw(self, ui: Ui) -> None:
        window, visit, sight = self.window, self.visit, self.visit.sight
        if not isinstance(lobby := sight.screen, model.Lobby):
            return
        side, box = chrome.head(ui, lobby.heading, visit.address).cut_right(340, 12)
        standings, chat = side.cut_top(222, 12)
        visit.chat.draw(ui, widgets.section(ui, "Chat", chat))
        strip, box = box.cut_top(widgets.ROW + 6, 12)
        buttons: dict[str, Callable[[], None]] = {
            action.label: partial(self.perform, action) for action in (*lobby.actions, *sight.menu)
        }
        buttons |= {"Replays": partial(window.go.replays, visit), "Settings": partial(window.go.party_settings, visit)}
        ui.hint("←↑↓→", "move")
        ui.hint("enter", "choose")
        for (label, act), place in zip(buttons.items(), widgets.shares(ui, strip, list(buttons)), strict=True):
            if widgets.button(ui, label, place, primary=label == lobby.actions[0].label):
                act()
        people, rooms = box.cut_right(320, 12)
        if lobby.cup and lobby.cup.action:
            rooms = self._draw_note(ui, rooms, lobby.cup.name, lobby.cup.note, lobby.cup.action)
            self.shortcut(ui, "c", lobby.cup.action, "the cup")
        if (invitation := sight.invitation) and invitation.sent:
            sent = invitation.question
            rooms = self._draw_note(ui, rooms, sent.text, widgets.ticking(ui, invitation.status), sent.actions[0])
        if self.guest.is_owner and visit.phones and rooms.h > 380:
            card, rooms = rooms.cut_bottom(214, 12)
            draw_phones(ui, card, visit.phones)
        self._draw_rooms(ui, rooms, lobby.main)
        self._draw_people(ui, people, lobby.people)
        standings_table(ui, widgets.section(ui, lobby.ranking.title, standings), lobby.ranking, self.guest.name)
        self.shortcut(ui, "n", offered(lobby.actions, "create"))
        ui.hint("t", "chat")
        if ui.shortcut("escape", "leave"):
            self.leave_server(window.go.title)

    def _draw_note(self, ui: Ui, box: Box, title: str, detail: str, action: Action) -> Box:
        """Two lines and a button. Returns the room below."""
        note, box = box.cut_top(_NOTE, 12)
        ui.panel(note)
        ui.outline(note, theme.mix(theme.PANEL, theme.GOLD, 0.6), 1.5)
        button, words = note.inset(12).cut_right(140)
        top, below = words.inset(4, -2).cut_top(27, 0)
        cells.name(ui, title, top, BODY, theme.GOLD, bold=True)
        ui.text(detail, below, SMALL, MUTED)
        if widgets.button(ui, action.label, button):
            self.perform(action)
        return box

    def _draw_rooms(self, ui: Ui, box: Box, rooms: Section) -> None:
        box = widgets.section(ui, rooms.title, box)
        if not rooms.rows:
            widgets.empty(ui, rooms.note, box)
        for room, row, picked in widgets.rows(ui, "rooms", rooms.rows, box, 60, [room.name for room in rooms.rows]):
            assert room.action
            # The two ways into a table that plays each have a key here, and need no question.
            way, *others = room.action.question.actions if room.action.question else [room.action]
            state, row = row.cut_right(170)
            title, detail = row.inset(0, 6).cut_top(27, 0)
            ui.text(room.name, title, BODY, bold=True)
            ui.text(room.note, detail, SMALL, MUTED)
            label, when = state.inset(0, 6).cut_top(27, 0)
            ui.text(way.label, label, BODY, ACCENT if room.state else theme.GOLD, "right")
            cells.aside(ui, room.aside, when)
            if picked:
                self.perform(way)
            elif ui.focus.id == ("rooms", room.name):
                self.shortcut(ui, "j", offered(others, "join"), "play its next match")
                if isinstance(way.request, requests.Join) and not way.request.watch:
                    self.shortcut(ui, "w", replace(way, request=replace(way.request, watch=True)), "just watch")

    def _draw_people(self, ui: Ui, box: Box, people: Section) -> None:
        box, rows = widgets.section(ui, people.title, box, people.aside), people.rows
        for person, row, picked in widgets.rows(ui, "people", rows, box, 48, [person.name for person in rows]):
            is_me = person.name == self.guest.name
            dot, row = row.cut_left(12)
            ui.disc(dot.centre, 5, theme.GOOD if person.state == "free" else theme.GOLD)
            name, detail = row.inset(0, 2).cut_top(25, 0)
            name = widgets.face(ui, person, signal.warn(ui, name, person.link), BODY)
            ui.text(person.name, name, BODY, ACCENT if is_me else theme.TEXT)
            record, state = detail.cut_right(ui.measure(person.aside, SMALL))
            ui.text(person.aside, record, SMALL, MUTED, "right")
            ui.text("you" if is_me else person.note, state, SMALL, MUTED)
            if picked and not is_me and person.action and person.action.question:
                self.ask(with_others(self.guest, person.action.question))
