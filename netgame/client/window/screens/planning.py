"""The pages behind the owner's desk: picking a game for everyone, its options, and a cup of one's own."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Protocol

from netgame import games
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, BODY, GOLD, LARGE, MUTED, SMALL, TEXT
from netgame.client.window.screens import ways
from netgame.client.window.screens.base import Window
from netgame.client.window.screens.picker import pointed_at, tiles
from netgame.client.window.ui import Focus, Ui, chrome, dialogs, widgets
from netgame.client.window.visit import Visit
from netgame.games.events import FINALISTS, MOST_EVENTS, Event, Programme, party_event
from netgame.present import planner
from netgame.present.desk import save_cup
from netgame.present.model import Action
from netgame.present.planner import outlook
from netgame.present.ways import way_of


class Planner(Protocol):
    """The desk, as its pages see it."""

    window: Window
    visit: Visit

    @property
    def people(self) -> int: ...

    def open(self, page: "Page") -> None: ...

    def back(self) -> None: ...

    def start_cup(self, cup: Programme) -> None: ...

    def perform(self, action: Action) -> None: ...


class Page(ABC):
    def __init__(self, desk: Planner) -> None:
        self.desk = desk
        self.focus = Focus()

    @abstractmethod
    def draw(self, ui: Ui) -> None: ...


def settings_line(ui: Ui, event: Event, width: float) -> str:
    """Return as many of an event's options as fit, in one line."""
    settings = planner.changed_options(event)
    while ui.measure(" · ".join(settings), SMALL) > width and settings:
        settings.pop()
    return " · ".join(settings)


class PickEvent(Page):
    def __init__(self, desk: Planner, heading: str, verb: str, then: Callable[[Event], None]) -> None:
        super().__init__(desk)
        self._heading = heading
        self._verb = verb
        self._then = then

    def draw(self, ui: Ui) -> None:
        strip, box = chrome.head(ui, self._heading).cut_bottom(widgets.ROW, 12)
        ui.hint("enter", self._verb.lower())
        if pick := tiles(ui, box, games.NAMES[0], self.desk.window):
            self._picked(party_event(pick.game.name, pick.options))
        else:
            game, options = pointed_at(ui, games.NAMES[0])
            event = party_event(game.name, options)
            ui.panel(strip)
            text = f"{planner.title(event)} for {self.desk.people}: {outlook(event, self.desk.people)}"
            words, rest = strip.inset(16, 0).cut_left(ui.measure(text), 24)
            ui.text(text, words, BODY, ACCENT)
            ui.text(settings_line(ui, event, rest.w), rest, SMALL, MUTED, "right")
            if event.game.options and ui.shortcut("o", "options first"):
                self.desk.open(EventOptions(self.desk, event, self._verb, self._picked))

    def _picked(self, event: Event) -> None:
        self.desk.back()
        self._then(event)


class EventOptions(Page):
    def __init__(
        self, desk: Planner, event: Event, verb: str, then: Callable[[Event], None], final: bool = False
    ) -> None:
        super().__init__(desk)
        self._event = Event(event.game, dict(event.options))
        self._verb = verb
        self._then = then
        self._final = final

    def draw(self, ui: Ui) -> None:
        game, values = self._event
        left, right = chrome.head(ui, f"Options for {game.title}").cut_left(480, 12)
        button, left = left.cut_bottom(widgets.ROW + 6, 12)
        ui.panel(left)
        art, words = left.inset(16).cut_top(220, 16)
        ways.picture(ui, art, game.name, way := way_of(game.name, values))
        title, words = words.cut_top(44)
        ui.text(planner.title(self._event), title, LARGE, bold=True)
        words = words.cut_top(ui.paragraph(way.line if way else game.blurb, words, BODY, MUTED), 16)[1]
        ui.paragraph(outlook(self._event, self.desk.people, self._final), words, BODY, ACCENT)
        ui.hint("←↑↓→", "move")
        ui.hint("enter", "choose")
        if widgets.button(ui, self._verb, button, primary=True):
            self.desk.back()
            self._then(self._event)
        by_label, inner = {option.label: option for option in game.options}, widgets.section(ui, "Options", right)
        inner = inner.cut_top(min(inner.h, 58 * len(by_label)))[0]
        for label, row in widgets.grid(ui, "options", list(by_label), inner, 1, 12, game.options[0].label, 6):
            option = by_label[label]
            if step := widgets.stepper(ui, option.label, option.show(values[option.key]), row, size=BODY):
                values[option.key] = option.stepped(values[option.key], step)


class OwnCup(Page):
    """The page that puts a cup together. It works on the evening's draft, which outlasts it."""

    @property
    def _draft(self) -> Programme:
        return self.desk.visit.evening.draft

    def _set_final(self, final: Event | None) -> None:
        self.desk.visit.evening.draft = self._draft._replace(final=final)

    def draw(self, ui: Ui) -> None:
        desk, (events, final), people = self.desk, self._draft, self.desk.people
        strip, box = chrome.head(ui, planner.HEADING).cut_bottom(widgets.ROW + 6, 12)
        add, last, keep, start = strip.columns(4, 12)
        ui.hint("←↑↓→", "move")
        ui.hint("enter", "choose")
        room = len(events) < MOST_EVENTS
        if widgets.button(ui, "Add a game…", add, primary=True, enabled=room) or (room and ui.shortcut("a", "add")):
            desk.open(PickEvent(desk, "Add to the cup", "Add", events.append))
        if widgets.button(ui, "Another final…" if final else "Add a final…", last, id="final"):
            desk.open(PickEvent(desk, f"A final for the best {FINALISTS}", "Pick", self._set_final))
        if widgets.button(ui, (save := save_cup(self._draft)).label, keep, enabled=bool(events)):
            desk.perform(save)
        if widgets.button(ui, "Start the cup", start, enabled=bool(events)) or (events and ui.shortcut("s", "start")):
            desk.start_cup(self._draft)
        total = planner.total(self._draft, people)
        inner = widgets.section(ui, "Events", box, total if events else "")
        listed = [*events, final] if final else events
        if not listed:
            widgets.empty(ui, planner.NO_EVENTS, inner)
        for number, row, picked in widgets.rows(ui, "events", range(len(listed)), inner, 48):
            self._draw_event(ui, row, listed[number], number, number == len(events))
            if picked:
                self._offer(listed[number], number)
            elif ui.focus.id == ("events", number) and ui.shortcut("delete", "remove"):
                self._replace(number, None)

    def _draw_event(self, ui: Ui, box: Box, event: Event, number: int, final: bool) -> None:
        mark, box = box.cut_left(70)
        title, box = box.cut_left(220)
        expected, box = box.cut_right(360)
        ui.text("Final" if final else str(number + 1), mark, BODY, GOLD if final else MUTED, bold=True)
        ui.text(planner.title(event), title, BODY, TEXT, bold=True)
        ui.text(settings_line(ui, event, box.w), box, SMALL, MUTED)
        ui.text(outlook(event, self.desk.people, final), expected, SMALL, ACCENT, "right")

    def _replace(self, number: int, event: Event | None) -> None:
        events = self._draft.events
        if number == len(events):
            self._set_final(event)
        else:
            events[number : number + 1] = [event] if event else []

    def _offer(self, event: Event, number: int) -> None:
        desk, events = self.desk, self._draft.events

        def move(to: int) -> None:
            events.insert(to, events.pop(number))
            self.focus.id = ("events", to)

        choices: list[dialogs.Choice] = []
        if event.game.options:
            page = EventOptions(desk, event, "Done", lambda new: self._replace(number, new), number == len(events))
            choices.append(("Options…", lambda: desk.open(page)))
        if 0 < number < len(events):
            choices.append(("Play it earlier", lambda: move(number - 1)))
        if number < len(events) - 1:
            choices.append(("Play it later", lambda: move(number + 1)))
        choices += [("Remove", lambda: self._replace(number, None)), ("Cancel", None)]
        desk.window.ask(dialogs.Dialog(event.game.title, [], choices, width=480))
