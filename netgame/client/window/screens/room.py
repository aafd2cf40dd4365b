"""A room between matches: its seats, its options, and the start."""

import math

from netgame import games
from netgame.client.window.cup.scene import length
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, BODY, MUTED, SMALL
from netgame.client.window.input.keynames import set_name
from netgame.client.window.rules import RulesPages
from netgame.client.window.screens import sharing
from netgame.client.window.screens.base import Window
from netgame.client.window.screens.party_screen import PartyScreen, room_title
from netgame.client.window.ui import Ui, chrome, dialogs, signal, widgets
from netgame.client.window.ui.checklist import Checklist
from netgame.client.window.visit import Visit
from netgame.games.arena.game import ArenaGame
from netgame.games.contract import LEVELS, Game
from netgame.games.options import Option
from netgame.games.table import join_names
from netgame.protocol import COLOURS, requests
from netgame.protocol.updates import Room, SeatInfo

_LEAST_CHAT = 168
"""Its field and three lines."""


def what_is_awaited(ui: Ui, room: Room, age: float, is_host: bool) -> str:
    """`age` is that of the room message."""
    game: Game = games.load(room.game)
    seated = len(room.seats)
    if not room.host and room.state == "over":
        return "This match is over, and the evening goes on by itself"
    if room.starts_in is not None:
        left = max(room.starts_in - age, 0)
        ui.again(left % 1 + 0.01)
        return f"Starts in {math.ceil(left)} s" + (f", or when {room.wanted} sit" if room.wanted else "")
    if room.wanted:
        return f"Starts when {room.wanted} sit"
    if missing := game.enough_players(seated, room.options) - seated:
        return f"Needs {missing} more: add a bot, or wait for a friend" if is_host else f"Needs {missing} more"
    return "Start when everyone is here" if is_host else f"Waiting for {room.host} to start"


class RoomScreen(PartyScreen):
    def __init__(self, window: Window, visit: Visit) -> None:
        super().__init__(window, visit)
        assert self.guest.room
        self._name = self.guest.room.name
        self._game: Game = games.load(self.guest.room.game)
        self._arena = self._game if isinstance(self._game, ArenaGame) else None

    def fits(self, room: Room | None) -> bool:
        return room is not None and (room.name, room.game) == (self._name, self._game.name) and room.state != "playing"

    def draw(self, ui: Ui) -> None:
        room, visit = self.guest.room, self.visit
        if room is None:
            return
        strip, box = chrome.head(ui, room_title(room), visit.address).cut_bottom(widgets.ROW + 6, 12)
        side, box = box.cut_right(400, 12)
        options, chat = side.cut_top(min(52 + 36 * max(len(self._game.options), 1), side.h - _LEAST_CHAT), 12)
        visit.chat.draw(ui, widgets.section(ui, "Chat", chat))
        ui.hint("←↑↓→", "move")
        ui.hint("enter", "choose")
        self._draw_buttons(ui, strip, room)
        self._draw_seats(ui, box, room)
        asides = ["" if self.guest.is_host else "the host sets them", room.minutes and f"about {length(room.minutes)}"]
        aside = " · ".join(part for part in asides if part)
        self._draw_options(ui, widgets.section(ui, "Options", options, aside), room)
        ui.hint("t", "chat")
        if ui.shortcut("f1", "rules"):
            self.window.ask(RulesPages(self._game, room.options))
        if ui.shortcut("escape", "leave"):
            self.leave_room()

    def _draw_buttons(self, ui: Ui, strip: Box, room: Room) -> None:
        guest, visit, seats = self.guest, self.visit, self.guest.seats
        first, bot, person, *keys, leave = strip.columns(5 if self._arena else 4, 12)
        free = len(room.seats) < self._game.max_players
        if guest.is_host:
            if widgets.button(ui, "Start", first, id="go", primary=True):
                visit.send(requests.Start())
        elif seats:
            ready = any(seat.ready for seat in room.seats if seat.seat in seats)
            if widgets.button(ui, "Not ready" if ready else "I'm ready", first, id="go", primary=True):
                visit.send(requests.Ready(not ready))
        elif widgets.button(ui, "Take a seat", first, id="go", primary=True, enabled=guest.name not in room.queue):
            visit.send(requests.Join(room.name))
        if widgets.button(ui, "Add a bot…", bot, enabled=guest.is_host and free):
            choices = [self.choice(level.capitalize(), requests.AddBot(level)) for level in LEVELS]
            self.window.ask(dialogs.Dialog("How good a bot?", [], [*choices, ("Cancel", None)], width=420, default=1))
        if guest.is_host and free and ui.shortcut("b", "add a bot"):
            visit.send(requests.AddBot())
        if self._arena:
            if widgets.button(ui, "Share keyboard…", person, enabled=len(seats) > 1 or (free and bool(seats))):
                self.window.ask(sharing.menu(self.window, visit, self._arena))
            if widgets.button(ui, "Keys…", keys[0]):
                self.window.go.party_settings(visit)
        elif widgets.button(ui, "Invite…", person, enabled=free and bool(seats) and not visit.plan.private):
            self._ask_whom_to_invite(room)
        if widgets.button(ui, "Leave", leave):
            self.leave_room()
        if guest.is_host and room.starts_in is not None and not room.wanted and ui.shortcut("p", "not yet"):
            visit.send(requests.Pause())

    def _keys(self, place: int) -> str:
        return set_name(self.window.settings.keys[place], bool(self._arena and self._arena.compass))

    def _ask_whom_to_invite(self, room: Room) -> None:
        def invite(names: list[str]) -> None:
            self.visit.send(*(requests.Invite(name, room.game) for name in names))

        if free := [player.name for player in self.guest.players if player.free and player.room != room.name]:
            self.window.ask(Checklist("Invite whom?", free, "Invite", invite))
        else:
            self.window.ask(dialogs.Dialog("Invite whom?", ["Nobody else is free just now."], width=520))

    def _draw_seats(self, ui: Ui, box: Box, room: Room) -> None:
        inner = widgets.section(ui, "Players", box, f"{len(room.seats)} of {self._game.max_players}")
        status, inner = inner.cut_bottom(30)
        ui.text(what_is_awaited(ui, room, self.guest.age(Room), self.guest.is_host), status, BODY, ACCENT, "centre")
        others = [f"Waiting for a seat: {join_names(room.queue)}"] * bool(room.queue)
        others += [f"Watching: {join_names(room.watchers)}"] * bool(room.watchers)
        if self.invited:
            others.append(f"Invited: {join_names(self.invited)}")
            if ui.shortcut("w", "withdraw"):
                self.visit.send(requests.Withdraw())
        if others:
            line, inner = inner.cut_bottom(22)
            ui.text(" · ".join(others), line, SMALL, MUTED, "centre")
        count = len(room.seats)
        shown = max(count, min(self._game.max_players, 6))
        columns = 1 if shown <= 6 else 2 if shown <= 16 else 4
        rows = inner.rows(math.ceil(shown / columns), 6, 60)
        places = [place for row in rows for place in row.columns(columns, 6)]
        for seat, place in zip(room.seats, places, strict=False):
            self._draw_seat(ui, place, room, seat)
        for place in places[count:shown]:
            ui.outline(place, theme.RAISED, 1.5, 10)
            ui.text("free seat", place, SMALL, theme.mix(theme.EDGE, MUTED, 0.4), "centre")

    def _draw_seat(self, ui: Ui, box: Box, room: Room, seat: SeatInfo) -> None:
        mine = self.guest.seats
        focused = (seat.seat in mine or self.guest.is_host) and ui.focusable(("seat", seat.name), box)
        widgets.plate(ui, box, focused)
        notes = [f"team {theme.TEAMS[seat.team]}"] * bool(seat.team) + ["host"] * (seat.name == room.host)
        notes += [seat.bot] * bool(seat.bot) + ["offline"] * bool(seat.away) + ["ready"] * seat.ready
        if seat.seat in mine:
            notes.append(self._keys(mine.index(seat.seat)) if self._arena else "you")
        elif seat.owner not in ("", seat.name) and box.w >= 600:
            notes.insert(0, f"at {seat.owner}'s keyboard")
        note, inner, colour = " · ".join(notes), box.inset(12, 2), theme.GOOD if seat.ready else MUTED
        inner = signal.warn(ui, inner, seat.link)
        if box.w < 300:
            name, below = inner.inset(-4, 0).rows(2, 0)
            widgets.seat_name(ui, seat, name, SMALL, bold=True)
            ui.text(note, below, SMALL * 0.87, colour)
        else:
            aside, name = inner.cut_right(ui.measure(note, SMALL))
            widgets.seat_name(ui, seat, name, BODY, bold=True)
            ui.text(note, aside, SMALL, colour, "right")
        what = "symbol" if seat.team else "colour"
        if focused and seat.seat in mine and ui.shortcut("c", f"next {what}"):
            self._next_colour(room, seat)
        elif (seat.seat in mine or self.guest.is_host) and widgets.activated(ui, box, focused):
            choices: list[dialogs.Choice] = [(f"Next {what}", lambda: self._next_colour(room, seat))] * (
                seat.seat in mine
            )
            if seat.team and room.host:  # In a game for everyone the teams are dealt.
                team = seat.team % int(room.options["teams"]) + 1
                choices.insert(0, self.choice(f"Move to team {theme.TEAMS[team]}", requests.SetTeam(seat.seat, team)))
            if seat.name != self.guest.name:
                choices.append(self.choice("Remove from the room", requests.Remove(seat.name)))
            self.window.ask(dialogs.Dialog(seat.name, [], [*choices, ("Cancel", None)]))

    def _next_colour(self, room: Room, seat: SeatInfo) -> None:
        taken = {other.colour for other in room.seats if not other.bot and other is not seat}
        colour = next(
            c % COLOURS for c in range(seat.colour + 1, seat.colour + COLOURS + 1) if c % COLOURS not in taken
        )
        self.visit.send(requests.SetColour(seat.seat, colour))
        if seat.name == self.guest.name:
            self.window.settings.colour = colour
            self.window.save_settings()

    def _draw_options(self, ui: Ui, box: Box, room: Room) -> None:
        options = self._game.options
        if not options:
            widgets.empty(ui, "This game has none.", box)
        for option, row in zip(options, box.rows(len(options), 4, 32), strict=True):
            value = room.options.get(option.key, option.default)
            if (
                option.members
                and self.guest.is_host
                and ui.focus.id == option.label
                and ui.shortcut("enter", "pick them")
            ):
                self._pick_members(option, str(value))
            if step := widgets.stepper(ui, option.label, option.show(value), row, enabled=self.guest.is_host):
                self.visit.send(requests.SetOptions({option.key: option.stepped(value, step)}))

    def _pick_members(self, option: Option, value: str) -> None:
        def choose(picked: list[str]) -> None:
            self.visit.send(requests.SetOptions({option.key: "+".join(picked)}))

        self.window.ask(Checklist(option.label, option.members, "Use", choose, value.split("+")))
