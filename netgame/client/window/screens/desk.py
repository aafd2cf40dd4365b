"""The owner's desk: cups, one game for everyone, and a hand on every match and guest."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from netgame.client.hosting import ChildProjector
from netgame.client.window.cup import cells, festive, programme
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, BODY, GOLD, MUTED, SMALL, TEXT
from netgame.client.window.screens.base import Window
from netgame.client.window.screens.party_screen import PartyScreen
from netgame.client.window.screens.planning import OwnCup, Page, PickEvent
from netgame.client.window.ui import Ui, chrome, signal, widgets
from netgame.client.window.visit import Visit
from netgame.games.events import READY_MADE, Event, Programme
from netgame.present import desk as desks
from netgame.present.model import Action, Cup, Desk, Row, Section
from netgame.protocol.codes import Phase

_KEYS = {
    "announce": ("a", "announce"),
    "break": ("b", "break"),
    "hand over": ("h", "hand over"),
    "projector": ("p", "projector"),
    "go on": ("g", "go on"),
    "own cup": ("c", "own cup"),
    "next game": ("n", "one game"),
    "add event": ("e", "add"),
    "finish": ("f", "finish"),
    "end cup": ("x", "end"),
}
"""The key for an action, and its hint."""
_WORKING_SECONDS = 15.0


class DeskScreen(PartyScreen):
    """The owner's desk.

    It stays through a cup's phases for as long as the owner works at it, but not when their own match begins.
    """

    takes_players = False

    def __init__(self, window: Window, visit: Visit) -> None:
        super().__init__(window, visit)
        self._match = self._own_match
        self._own_focus = self.focus
        self._pages: list[Page] = []
        self._key = widgets.TextField(limit=40, secret=True)
        self._cup = self.guest.cup.id if self.guest.cup else None
        self._phase = self._cups_screen
        self._used = -math.inf
        """When the owner last did something here."""

    @property
    def _own_match(self) -> int:
        stage = self.visit.sight.stage
        return stage.match if stage and stage.playing and stage.mine else 0

    @property
    def _cups_screen(self) -> str:
        """The key of the cup's screen, if that is what lies under the desk."""
        screen = self.visit.sight.screen
        return screen.key if isinstance(screen, Cup) else ""

    def fits(self) -> bool:
        begun = self.guest.cup is not None and self.guest.cup.id != self._cup
        is_decided = self.guest.cup is not None and self.guest.cup.phase == Phase.CEREMONY
        is_busy = self.window.clock() < self._used + _WORKING_SECONDS and not is_decided
        is_working = self._pages or self.window.dialog or is_busy
        called = self._cups_screen not in ("", self._phase) and not is_working
        return not (begun or called or self.visit.hosting.relieved_by) and self._own_match in (0, self._match)

    def offer_desk(self, ui: Ui) -> None:
        if ui.pressed("f2"):
            self.move_on()

    # For its pages

    @property
    def people(self) -> int:
        return desks.people(self.guest)

    def open(self, page: Page) -> None:
        self._pages.append(page)
        self.focus = page.focus

    def back(self) -> None:
        self._pages.pop()
        self.focus = self._pages[-1].focus if self._pages else self._own_focus

    def start_cup(self, cup: Programme) -> None:
        self.visit.send(desks.start_cup(cup))

    # Orders

    def perform(self, action: Action) -> None:
        self._used = -math.inf if action.id == "go on" else self.window.clock()
        if action.opens == "planner":
            self.open(OwnCup(self))
        super().perform(action)

    def pick_game(self, heading: str, actions: Sequence[Action]) -> None:
        """Let the owner pick a game, with its options for a party."""

        def order(event: Event) -> None:
            assert actions[0].request
            self.visit.send(replace(actions[0].request, game=event.game.name, options=dict(event.options)))

        self.open(PickEvent(self, heading, "Add" if actions[0].id == "add event" else "Take everyone there", order))

    def _switch_projector(self) -> None:
        evening = self.visit.evening
        if evening.projector and evening.projector.is_open:
            evening.projector.close()
        else:
            ticket = self.guest.welcome.ticket if self.guest.welcome else ""
            evening.projector = ChildProjector(self.guest.link.address, ticket)
            self.window.toast("The projector opens in a window of its own.")

    # Drawing

    def draw(self, ui: Ui) -> None:
        if not isinstance(desk := self.visit.sight.opened, Desk):
            return
        if ui.input:
            self._used = self.window.clock()
        if not self.guest.is_owner:
            self._draw_lock(ui, desk)
        elif self._pages:
            self._pages[-1].draw(ui)
        else:
            self._draw_desk(ui, desk)
        if ui.shortcut("escape", "back"):
            self.back() if self._pages and self.guest.is_owner else self.move_on()

    def _draw_lock(self, ui: Ui, desk: Desk) -> None:
        box, question = chrome.head(ui, desk.heading).middle(620, 170), desk.actions[0].question
        assert question
        ui.panel(box)
        line, words = box.inset(24).cut_bottom(widgets.ROW)
        ui.paragraph(question.text, words)
        if widgets.field(ui, self._key, line, question.title, ui.focusable("key", line)):
            self.fill(question, self._key.text)
            self._key.selected = True

    def _draw_desk(self, ui: Ui, desk: Desk) -> None:
        strip, box = chrome.head(ui, desk.heading, self.visit.address).cut_bottom(widgets.ROW + 6, 12)
        if desk.status.text or self.guest.cup:  # The line is kept through a cup, so that the lists do not jump.
            line, box = box.cut_top(26, 8)
            if desk.subheading:
                warning, line = line.cut_right(min(ui.measure(desk.subheading, SMALL), line.w * 0.6), 12)
                ui.text(desk.subheading, warning, SMALL, theme.BAD, "right")
            ui.text(desk.status.text, line.inset(4, 0), BODY, GOLD)
        left, box = box.cut_left(540, 12)
        people, matches = box.cut_right(300, 12)
        ui.hint("enter", "choose")
        self._draw_cups(ui, left, desk)
        self._draw_matches(ui, matches, desk.matches)
        self._draw_people(ui, people, desk.guests)
        projector = self.visit.evening.projector
        own = [
            Action("projector", "Close projector" if projector and projector.is_open else "Open projector"),
            Action("back", "Back to your match" if self._own_match else "Back"),
        ]
        self._draw_actions(ui, strip, [*desk.actions, *(own[1:] if self.visit.plan.tv else own)])

    def _draw_actions(self, ui: Ui, strip: Box, actions: Sequence[Action]) -> None:
        own: dict[str, Callable[[], None]] = {"projector": self._switch_projector, "back": self.move_on}
        for action, place in zip(actions, widgets.shares(ui, strip, [one.label for one in actions]), strict=True):
            size = BODY if ui.measure(action.label) <= place.w - 16 else SMALL
            pressed = action.id in _KEYS and ui.shortcut(*_KEYS[action.id])
            if widgets.button(ui, action.label, place, id=action.id, size=size) or pressed:
                own.get(action.id, partial(self.perform, action))()

    def _draw_cups(self, ui: Ui, box: Box, desk: Desk) -> None:
        inner, rows = widgets.section(ui, desk.main.title, box, desk.main.aside), desk.main.rows
        strips = []
        widest = sorted(ui.measure(order.label, SMALL) + 40 for order in desk.orders)[-3:]
        abreast = 3 if len(desk.orders) != 4 and sum(widest) <= inner.w else 2
        for start in reversed(range(0, len(desk.orders), abreast)):
            strip, inner = inner.cut_bottom(widgets.ROW + 6)
            strips.append((strip, desk.orders[start : start + abreast]))
        if rows and rows[0].game:
            for event, row, picked in widgets.rows(ui, "events", rows, inner, 44):
                programme.event_row(ui, row, event)
                self._take(event, picked)
        else:
            self._draw_offers(ui, inner, rows)
        for strip, orders in reversed(strips):
            self._draw_actions(ui, strip, orders)

    def _take(self, row: Row, picked: bool) -> None:
        if picked and row.action:
            self.perform(row.action)

    def _draw_offers(self, ui: Ui, box: Box, offers: list[Row]) -> None:
        for number, (offer, place) in enumerate(zip(offers, box.rows(len(offers)), strict=True)):
            focused = ui.focusable(offer.name, place, default=number == 0)
            widgets.plate(ui, place, focused)
            art, rest = place.inset(12).cut_left(96, 14)
            ui.panel(art, theme.FIELD, 8)
            festive.trophy(ui, art.inset(max(26 - 9 * number, 8)))
            head, words = rest.cut_top(32, 2)
            minutes, head = head.cut_right(130)
            ui.text(offer.name, head, BODY * 1.2, ACCENT if focused else TEXT, bold=True)
            ui.text(offer.aside, minutes, BODY, GOLD, "right", True)
            ui.paragraph(offer.note, words, SMALL, MUTED)
            self._take(offer, widgets.activated(ui, place, focused))
            if focused and number < len(READY_MADE) and ui.shortcut("e", "edit first"):
                made = READY_MADE[number].programme
                self.visit.evening.draft = made._replace(events=list(made.events))
                self.open(OwnCup(self))

    def _draw_matches(self, ui: Ui, box: Box, matches: Section) -> None:
        inner, rows = widgets.section(ui, matches.title, box, matches.aside), matches.rows
        if not rows:
            widgets.empty(ui, matches.note, inner)
        for match, row, picked in widgets.rows(ui, "matches", rows, inner, 56, [match.name for match in rows]):
            top, below = row.inset(0, 4).cut_top(27, 0)
            ui.text(match.name, top, BODY, bold=True)
            if match.aside:
                lit, below = below.cut_right(ui.measure(match.aside, SMALL))
                ui.text(match.aside, lit, SMALL, GOLD)
            cells.aside(ui, match.note, below, align="left")
            self._take(match, picked)

    def _draw_people(self, ui: Ui, box: Box, guests: Section) -> None:
        inner, rows = widgets.section(ui, guests.title, box, guests.aside), guests.rows
        if not rows:
            widgets.empty(ui, guests.note, inner)
        for guest, row, picked in widgets.rows(ui, "guests", rows, inner, 36, [guest.name for guest in rows]):
            if guest.aside:
                note, row = row.cut_right(ui.measure(guest.aside, SMALL))
                ui.text(guest.aside, note, SMALL, theme.BAD)
            row = widgets.face(ui, guest, signal.warn(ui, row, guest.link), BODY)
            ui.text(guest.name, row, BODY, MUTED if guest.state == "removed" else TEXT)
            self._take(guest, picked)
