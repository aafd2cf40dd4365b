"""The lobby: rooms, people, the standings and chat."""

from collections.abc import Callable

from netgame.client.window.cup import cells, draw_phones
from netgame.client.window.cup.scene import headline, length, title_of
from netgame.client.window.cup.seating import few_names
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, BODY, MUTED, SMALL
from netgame.client.window.screens.party_screen import PartyScreen, room_title
from netgame.client.window.screens.ranking import standings_table
from netgame.client.window.ui import Ui, chrome, dialogs, signal, widgets
from netgame.client.window.ui.checklist import Checklist
from netgame.games.table import counted
from netgame.protocol import requests
from netgame.protocol.codes import Part, Phase
from netgame.protocol.updates import PlayerInfo, RoomInfo

_NOTE = 70


class Lobby(PartyScreen):
    def draw(self, ui: Ui) -> None:
        window, visit, welcome = self.window, self.visit, self.guest.welcome
        box = chrome.head(ui, welcome.server if welcome else "", visit.address)
        side, box = box.cut_right(340, 12)
        standings, chat = side.cut_top(222, 12)
        visit.chat.draw(ui, widgets.section(ui, "Chat", chat))
        strip, box = box.cut_top(widgets.ROW + 6, 12)
        actions: dict[str, Callable[[], None]] = {
            "New game": lambda: window.go.pick_game(visit, "New game", lambda game: [requests.Create(game.name)]),
            "Ranking": lambda: window.go.ranking(visit),
            "Replays": lambda: window.go.replays(visit),
            "Settings": lambda: window.go.party_settings(visit),
        }
        if visit.is_owner:
            actions["Host's desk"] = lambda: window.go.desk(visit)
        ui.hint("←↑↓→", "move")
        ui.hint("enter", "choose")
        for (label, action), place in zip(actions.items(), strip.columns(len(actions), 12), strict=True):
            if widgets.button(ui, label, place, primary=label == "New game"):
                action()
        people, rooms = box.cut_right(320, 12)
        rooms = self._draw_invited(ui, self._draw_cup(ui, rooms))
        if visit.is_owner and visit.phones and rooms.h > 380:
            card, rooms = rooms.cut_bottom(214, 12)
            draw_phones(ui, card, visit.phones)
        self._draw_rooms(ui, widgets.section(ui, "Rooms", rooms))
        self._draw_people(ui, widgets.section(ui, "People", people, f"{len(self.guest.players)} online"))
        standings_table(ui, widgets.section(ui, "Party ranking", standings), self.guest.standings, self.guest.name)
        if ui.shortcut("n", "new game"):
            actions["New game"]()
        ui.hint("t", "chat")
        if ui.shortcut("escape", "leave"):
            self.leave_server(window.go.title)

    def _draw_note(self, ui: Ui, box: Box, title: str, detail: str, label: str) -> bool:
        """Two lines and a button. Returns whether it was pressed."""
        ui.panel(box)
        ui.outline(box, theme.mix(theme.PANEL, theme.GOLD, 0.6), 1.5)
        button, words = box.inset(12).cut_right(140)
        top, below = words.inset(4, -2).cut_top(27, 0)
        cells.name(ui, title, top, BODY, theme.GOLD, bold=True)
        ui.text(detail, below, SMALL, MUTED)
        return widgets.button(ui, label, button)

    def _draw_cup(self, ui: Ui, box: Box) -> Box:
        cup, evening = self.guest.cup, self.visit.evening
        if cup is None:
            return box
        note, box = box.cut_top(_NOTE, 12)
        detail = "You are sitting out." if evening.part == Part.OUT else "Your screen follows by itself."
        if cup.phase == Phase.CEREMONY:
            detail = few_names(ui, "Champion", cup.champion, note.w - 180)
        if self._draw_note(ui, note, headline(cup), detail, "Show") or ui.shortcut("c", "the cup"):
            evening.recall()
        return box

    def _draw_invited(self, ui: Ui, box: Box) -> Box:
        if not (self.invited and self.guest.invitation):
            return box
        note, box = box.cut_top(_NOTE, 12)
        title = f"Your invitation to {title_of(self.guest.invitation.game)}"
        if self._draw_note(ui, note, title, few_names(ui, "Waiting for", self.invited, note.w - 180), "Withdraw"):
            self.visit.send(requests.Withdraw())
        return box

    def _draw_rooms(self, ui: Ui, box: Box) -> None:
        rooms = self.guest.rooms
        if not rooms:
            how = "Choose New game to open one, or pick someone to invite them."
            if self.visit.is_owner:
                how = "Press F2 to start a cup or take everyone to one game, or choose New game for a room of your own."
            widgets.empty(ui, f"No rooms yet. {how}", box)
        for room, row, picked in widgets.rows(ui, "rooms", rooms, box, 60, [room.id for room in rooms]):
            state, row = row.cut_right(170)
            title, detail = row.inset(0, 6).cut_top(27, 0)
            ui.text(room_title(room), title, BODY, bold=True)
            ui.text(self._detail(room), detail, SMALL, MUTED)
            action, when = state.inset(0, 6).cut_top(27, 0)
            ui.text("Join" if room.open else "Watch only", action, BODY, ACCENT if room.open else theme.GOLD, "right")
            cells.aside(ui, self._progress(room), when)
            if picked:
                self.visit.send(requests.Join(room.name, watch=not room.open))
            elif ui.focus.id == ("rooms", room.id):
                self._other_way_in(ui, room)

    def _other_way_in(self, ui: Ui, room: RoomInfo) -> None:
        if room.open:
            if ui.shortcut("w", "just watch"):
                self.visit.send(requests.Join(room.name, watch=True))
        elif room.state == "playing" and room.host and ui.shortcut("j", "play its next match"):
            self.visit.send(requests.Join(room.name))

    def _progress(self, room: RoomInfo) -> str:
        if room.state == "playing":
            return room.progress or "playing"
        return f"open · about {length(room.minutes)}" if room.minutes else "open"

    def _detail(self, room: RoomInfo) -> str:
        parts = [counted(room.people, "person", "people")]
        parts += [counted(room.bots, "bot")] * bool(room.bots)
        return " · ".join(parts + [f"host {room.host}"] * bool(room.host))

    def _draw_people(self, ui: Ui, box: Box) -> None:
        people = self.guest.players
        for player, row, picked in widgets.rows(ui, "people", people, box, 48, [player.name for player in people]):
            is_me = player.name == self.guest.name
            dot, row = row.cut_left(12)
            ui.disc(dot.centre, 5, theme.GOOD if player.free else theme.GOLD)
            name, detail = row.inset(0, 2).cut_top(25, 0)
            ui.text(player.name, signal.warn(ui, name, player.link), BODY, ACCENT if is_me else theme.TEXT)
            record, state = detail.cut_right(ui.measure(tally := f"{player.won}/{player.drawn}/{player.lost}", SMALL))
            ui.text(tally, record, SMALL, MUTED, "right")
            busy = "invited" if player.name in self.invited else "busy"
            ui.text("you" if is_me else "free to invite" if player.free else busy, state, SMALL, MUTED)
            if picked and not is_me:
                self._offer(player)

    def _offer(self, player: PlayerInfo) -> None:
        window, visit, name = self.window, self.visit, player.name

        def invite(names: list[str]) -> None:
            heading = f"Invite {names[0] if len(names) == 1 else counted(len(names), 'person', 'people')} to…"
            window.go.pick_game(visit, heading, lambda game: [requests.Invite(each, game.name) for each in names])

        choices: list[dialogs.Choice] = [("Invite to a game", lambda: invite([name]))]
        free = [other.name for other in self.guest.players if other.free and other.name != self.guest.name]
        if self.invited and (sent := self.guest.invitation):
            choices = [self.choice(f"Invite to {title_of(sent.game)} too", requests.Invite(name, sent.game))]
        elif name in free and len(free) > 1:
            several = Checklist("Invite whom?", free, "Invite", invite, [name])
            choices.append(("Invite with others…", lambda: window.ask(several)))
        if player.room:
            choices.append(self.choice("Watch their room", requests.Join(player.room, watch=True)))
        if visit.is_owner:
            choices.append(("Remove from the party", lambda: self.ask_to_remove(name)))
        record = f"Won {player.won}, drawn {player.drawn} and lost {player.lost} at this party."
        window.ask(dialogs.Dialog(name, [record], [*choices, ("Cancel", None)]))
