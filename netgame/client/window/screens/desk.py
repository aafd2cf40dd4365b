"""The owner's desk: cups, one game for everyone, and a hand on every match and guest."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import structs

from netgame.client.hosting import ChildProjector
from netgame.client.window.cup import GO_ON, cells, festive, programme
from netgame.client.window.cup.scene import headline, length, present, table_of, title_of
from netgame.client.window.cup.seating import table_name
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, BODY, GOLD, MUTED, SMALL, TEXT
from netgame.client.window.screens import hand_over
from netgame.client.window.screens.base import Window
from netgame.client.window.screens.party_screen import PartyScreen, room_title
from netgame.client.window.screens.planning import OwnCup, Page, PickEvent
from netgame.client.window.ui import Ui, chrome, dialogs, signal, widgets
from netgame.client.window.visit import Visit
from netgame.games.events import READY_MADE, Event, Programme
from netgame.games.table import counted
from netgame.protocol import CHAT_LENGTH, requests, updates
from netgame.protocol.codes import EventState, Phase, Title

_Order = requests.NextGame | requests.StartCup | requests.SkipEvent | requests.ReplayEvent | requests.EndCup
"""What can cost a running match."""


class Action(NamedTuple):
    key: str
    label: str
    act: Callable[[], object]
    hint: str = ""
    """For the foot of the screen, where the label's last word would not do."""


class DeskScreen(PartyScreen):
    """A page or a question holds it through a cup's phases, but not when the owner's own match begins."""

    def __init__(self, window: Window, visit: Visit) -> None:
        super().__init__(window, visit)
        self._match = self._own_match(self.guest.room)
        self._own_focus = self.focus
        self._pages: list[Page] = []
        self._key = widgets.TextField(limit=40)
        self._order: _Order | None = None
        self._cup = self.guest.cup.id if self.guest.cup else None
        self._ready_made = [(made.title, made.programme) for made in READY_MADE]
        visit.listener = self._hear

    def close(self) -> None:
        if self.visit.listener == self._hear:
            self.visit.listener = None

    def _own_match(self, room: updates.Room | None) -> int:
        return room.match if room and room.state == "playing" and self.guest.seats else 0

    def fits(self, room: updates.Room | None) -> bool:
        cup = self.guest.cup
        begun = cup is not None and cup.id != self._cup
        return not (begun or self.visit.hosting.relieved_by) and self._own_match(room) in (0, self._match)

    @property
    def follows_cup(self) -> bool:
        return not (self._pages or self.window.dialog)

    def offer_desk(self, ui: Ui) -> None:
        if ui.pressed("f2"):
            self.move_on()

    # For its pages

    @property
    def people(self) -> int:
        cup = self.guest.cup
        return max(len(present(cup)) if cup and cup.phase != Phase.CEREMONY else len(self.guest.players), 1)

    def open(self, page: Page) -> None:
        self._pages.append(page)
        self.focus = page.focus

    def back(self) -> None:
        self._pages.pop()
        self.focus = self._pages[-1].focus if self._pages else self._own_focus

    def start_cup(self, cup: Programme) -> None:
        def wired(event: Event) -> requests.Event:
            return requests.Event(event.game.name, dict(event.options))

        self._give(requests.StartCup([wired(event) for event in cup.events], cup.final and wired(cup.final)))

    # Orders

    def _give(self, order: _Order) -> None:
        self._order = order
        self.visit.send(order)

    def _hear(self, update: updates.Update) -> None:
        if isinstance(update, updates.Refusal) and update.title == Title.MATCHES_ON and (order := self._order):
            self._confirm("Matches are on", update.message, "Go ahead", structs.replace(order, confirm=True))

    def _confirm(self, title: str, text: str, yes: str, request: requests.Request) -> None:
        self.window.ask(dialogs.confirm(title, text, yes, lambda: self.visit.send(request)))

    def _actions(self) -> list[Action]:
        """The buttons along the bottom."""
        visit, on_break, projector = self.visit, self.guest.desk.on_break, self.visit.evening.projector
        return [
            Action("a", "Announce…", self._announce),
            Action(
                "b",
                "End the break" if on_break else "Take a break",
                lambda: visit.send(requests.TakeBreak(not on_break)),
            ),
            Action(
                "p", "Close projector" if projector and projector.is_open else "Open projector", self._switch_projector
            ),
            Action("h", "Change the host…", lambda: hand_over.ask_whom(self.window, visit)),
        ]

    def _announce(self) -> None:
        def announce(text: str) -> None:
            if text.strip():
                self.visit.send(requests.Announce(text))

        entry = widgets.TextField(limit=CHAT_LENGTH)
        self.window.ask(dialogs.prompt("Announce", "It shows on every screen.", entry, "Announce", announce))

    def _switch_projector(self) -> None:
        evening = self.visit.evening
        if evening.projector and evening.projector.is_open:
            evening.projector.close()
        else:
            evening.projector = ChildProjector(self.guest.link.address, self.visit.plan.password)
            self.window.toast("The projector opens in a window of its own.")

    def _next_game(self) -> None:
        def order(event: Event) -> None:
            self._give(requests.NextGame(event.game.name, dict(event.options)))

        self.open(PickEvent(self, "Next game for everyone", "Take everyone there", order))

    def _add_event(self) -> None:
        def add(event: Event) -> None:
            self.visit.send(requests.AddEvent(event.game.name, dict(event.options)))

        self.open(PickEvent(self, "Add to the cup", "Add", add))

    # Drawing

    def draw(self, ui: Ui) -> None:
        if not self.visit.is_owner:
            self._draw_lock(ui)
        elif self._pages:
            self._pages[-1].draw(ui)
        else:
            self._draw_desk(ui)
        if ui.shortcut("escape", "back"):
            self.back() if self._pages and self.visit.is_owner else self.move_on()

    def _draw_lock(self, ui: Ui) -> None:
        box = chrome.head(ui, "The host's desk").middle(620, 170)
        ui.panel(box)
        line, words = box.inset(24).cut_bottom(widgets.ROW)
        ui.paragraph("Whoever runs the server runs the evening. Type the owner key that the server printed.", words)
        if widgets.field(ui, self._key, line, "Owner key", ui.focusable("key", line)):
            self.visit.evening.own(self._key.text)
            self._key.selected = True

    def _draw_desk(self, ui: Ui) -> None:
        strip, box = chrome.head(ui, "The host's desk", self.visit.address).cut_bottom(widgets.ROW + 6, 12)
        left, box = box.cut_left(540, 12)
        people, matches = box.cut_right(300, 12)
        ui.hint("enter", "choose")
        cup = self.guest.cup
        if cup and cup.titled and cup.phase != Phase.CEREMONY:
            self._draw_cup(ui, left, cup)
        else:
            self._draw_offers(ui, left, cup)
        self._draw_matches(ui, matches)
        self._draw_people(ui, people)
        back = "Back to your match" if self._own_match(self.guest.room) else "Back"
        self._draw_actions(ui, strip, [*self._actions(), Action("", back, self.move_on)])

    def _draw_actions(self, ui: Ui, strip: Box, actions: list[Action]) -> None:
        for (key, label, act, hint), place in zip(actions, strip.columns(len(actions), 12), strict=True):
            size = BODY if ui.measure(label) <= place.w - 16 else SMALL
            pressed = key and ui.shortcut(key, hint or label.rstrip("…").split()[-1].lower())
            if widgets.button(ui, label, place, id=key or "back", size=size) or pressed:
                act()

    def _draw_offers(self, ui: Ui, box: Box, cup: updates.Cup | None) -> None:
        inner = widgets.section(ui, "Start a cup", box, f"for {counted(self.people, 'person', 'people')}")
        actions = [Action("c", "Your own cup…", lambda: self.open(OwnCup(self)), "own cup")]
        if cup and cup.phase == Phase.CEREMONY:
            actions.append(Action("g", "End the ceremony", lambda: self.visit.send(requests.GoOn()), "go on"))
        elif cup:
            actions = [Action("x", "Call it off", lambda: self._give(requests.EndCup()), "call off"), *actions]
            if cup.phase == Phase.BRIEFING:
                actions.insert(0, Action("g", "Start now", lambda: self.visit.send(requests.GoOn()), "go on"))
        last, inner = inner.cut_bottom(widgets.ROW + 6)
        strip, inner = inner.cut_bottom(widgets.ROW + 6)
        for number, ((title, made), place) in enumerate(
            zip(self._ready_made, inner.rows(len(READY_MADE)), strict=True)
        ):
            focused = ui.focusable(title, place, default=number == 0)
            widgets.plate(ui, place, focused)
            self._draw_offer(ui, place.inset(12), title, made, number, focused)
            if widgets.activated(ui, place, focused):
                self.start_cup(made)
            elif focused and ui.shortcut("e", "edit first"):
                self.visit.evening.draft = made._replace(events=list(made.events))
                self.open(OwnCup(self))
        self._draw_actions(ui, strip, actions)
        self._draw_actions(ui, last, [Action("n", "Take everyone to one game…", self._next_game, "one game")])

    def _draw_offer(self, ui: Ui, box: Box, title: str, cup: Programme, size: int, focused: bool) -> None:
        art, box = box.cut_left(96, 14)
        ui.panel(art, theme.FIELD, 8)
        festive.trophy(ui, art.inset(26 - 9 * size))
        head, words = box.cut_top(32, 2)
        minutes, head = head.cut_right(130)
        ui.text(title, head, BODY * 1.2, ACCENT if focused else TEXT, bold=True)
        ui.text(length(cup.minutes(self.people)), minutes, BODY, GOLD, "right", True)
        titles = ", ".join(dict.fromkeys(event.game.title for event in cup.events))
        final = f", and a final in {cup.final.game.title}" if cup.final else ""
        ui.paragraph(f"{counted(len(cup.events), 'event')}: {titles}{final}.", words, SMALL, MUTED)

    def _draw_cup(self, ui: Ui, box: Box, cup: updates.Cup) -> None:
        inner = widgets.section(ui, headline(cup), box, f"about {length(programme.minutes_left(cup))} to go")
        strip, inner = inner.cut_bottom(widgets.ROW + 6)
        ending = "The standings as they are decide it, and the ceremony follows."
        end = dialogs.confirm("End the cup now?", ending, "End the cup", lambda: self._give(requests.EndCup()))
        actions = [
            Action("e", "Add an event…", self._add_event, "add"),
            Action("x", "End the cup…", lambda: self.window.ask(end)),
        ]
        if cup.phase in GO_ON:
            actions.insert(0, Action("g", GO_ON[cup.phase], lambda: self.visit.send(requests.GoOn()), "go on"))
        for number, row, picked in widgets.rows(ui, "events", range(len(cup.events)), inner, 44):
            programme.event_row(ui, row, cup.events[number])
            if picked:
                self._offer_event(cup.events[number], number + 1)
        self._draw_actions(ui, strip, actions)

    def _offer_event(self, event: updates.EventInfo, number: int) -> None:
        choices: list[dialogs.Choice] = []
        if event.state != EventState.COMING:
            choices.append(("Play it again", lambda: self._give(requests.ReplayEvent(number))))
        if event.state in (EventState.COMING, EventState.ON):
            choices.append(("Skip it", lambda: self._give(requests.SkipEvent(number))))
        text = ["Playing it again replaces its points."] if event.state == EventState.PLAYED else []
        self.window.ask(dialogs.Dialog(title_of(event.game), text, [*choices, ("Cancel", None)], width=520, default=-1))

    def _draw_matches(self, ui: Ui, box: Box) -> None:
        cup, rooms = self.guest.cup, [room for room in self.guest.rooms if room.state == "playing"]
        inner = widgets.section(ui, "Matches", box, "pick one to end or show it" if rooms else "")
        if not rooms:
            widgets.empty(ui, "No match is on.", inner)
        for room, row, picked in widgets.rows(ui, "matches", rooms, inner, 56, [room.id for room in rooms]):
            table = table_of(cup, room.name)
            title = f"{title_of(room.game)} · {table_name(cup, table)}" if cup and table else room_title(room)
            top, below = row.inset(0, 4).cut_top(27, 0)
            ui.text(title, top, BODY, bold=True)
            if room.name == self.guest.desk.spotlight:
                lit, below = below.cut_right(ui.measure("on show", SMALL))
                ui.text("on show", lit, SMALL, GOLD)
            detail = " · ".join(filter(None, [counted(room.people, "person", "people"), room.progress]))
            cells.aside(ui, detail, below, align="left")
            if picked:
                self._offer_match(room, title)

    def _offer_match(self, room: updates.RoomInfo, title: str) -> None:
        lit = room.name == self.guest.desk.spotlight
        void = requests.StopMatch(room.name, void=True)
        choices: list[dialogs.Choice] = [
            self.choice(
                "Let the projector choose" if lit else "Show it on the projector",
                requests.Spotlight("" if lit else room.name),
            ),
            self.choice("End it as it stands", requests.StopMatch(room.name)),
            ("Void it…", lambda: self._confirm("Void this match?", "It ends with no result.", "Void it", void)),
        ]
        self.window.ask(dialogs.Dialog(title, [], [*choices, ("Cancel", None)]))

    def _draw_people(self, ui: Ui, box: Box) -> None:
        removed, links = self.guest.desk.removed, {player.name: player.link for player in self.guest.players}
        names = [*removed, *(player.name for player in self.guest.players if player.name != self.guest.name)]
        inner = widgets.section(ui, "Guests", box, f"{len(names) - len(removed)} online")
        if not names:
            widgets.empty(ui, "Nobody else is here yet.", inner)
        for number, row, picked in widgets.rows(ui, "guests", range(len(names)), inner, 36, names):
            name, gone = names[number], number < len(removed)
            if gone:
                note, row = row.cut_right(ui.measure("removed", SMALL))
                ui.text("removed", note, SMALL, theme.BAD)
            ui.text(name, signal.warn(ui, row, links.get(name, "")), BODY, MUTED if gone else TEXT)
            if picked and gone:
                choices = [self.choice("Let them back in", requests.Readmit(name)), ("Cancel", None)]
                self.window.ask(dialogs.Dialog(name, ["They were removed from the party."], choices))
            elif picked:
                self.ask_to_remove(name)
