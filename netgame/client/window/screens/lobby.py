"""The lobby: rooms, people, the standings and chat."""

from collections.abc import Callable

from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, BODY, MUTED, SMALL
from netgame.client.window.screens.party_screen import PartyScreen, room_title
from netgame.client.window.screens.ranking import standings_table
from netgame.client.window.ui import Ui, chrome, dialogs, widgets
from netgame.protocol import requests
from netgame.protocol.updates import PlayerInfo, RoomInfo


class Lobby(PartyScreen):
    def draw(self, ui: Ui) -> None:
        window, visit, welcome = self.window, self.visit, self.guest.welcome
        box = chrome.head(ui, welcome.server if welcome else "", visit.address)
        side, box = box.cut_right(340, 12)
        standings, chat = side.cut_top(222, 12)
        visit.chat.draw(ui, widgets.section(ui, "Chat", chat))
        strip, box = box.cut_top(widgets.ROW + 6, 12)
        actions: dict[str, Callable[[], None]] = {
            "New game": lambda: window.go.pick_game(visit, "New game", lambda game: requests.Create(game.name)),
            "Ranking": lambda: window.go.ranking(visit),
            "Replays": lambda: window.go.replays(visit),
            "Settings": lambda: window.go.party_settings(visit),
        }
        ui.hint("←↑↓→", "move")
        ui.hint("enter", "choose")
        for (label, action), place in zip(actions.items(), strip.columns(len(actions), 12), strict=True):
            if widgets.button(ui, label, place, primary=label == "New game"):
                action()
        people, rooms = box.cut_right(320, 12)
        self._draw_rooms(ui, widgets.section(ui, "Rooms", rooms))
        self._draw_people(ui, widgets.section(ui, "People", people, f"{len(self.guest.players)} online"))
        standings_table(ui, widgets.section(ui, "Party ranking", standings), self.guest.standings, self.guest.name)
        if ui.shortcut("n", "new game"):
            actions["New game"]()
        ui.hint("t", "chat")
        if ui.shortcut("escape", "leave"):
            self.leave_server(window.go.title)

    def _draw_rooms(self, ui: Ui, box: Box) -> None:
        rooms = self.guest.rooms
        if not rooms:
            widgets.empty(ui, "No rooms yet. Choose New game to open one, or pick someone to invite them.", box)
        for room, row, picked in widgets.rows(ui, "rooms", rooms, box, 60, [room.id for room in rooms]):
            state, row = row.cut_right(130)
            title, detail = row.inset(0, 6).cut_top(27, 0)
            ui.text(room_title(room), title, BODY, bold=True)
            ui.text(self._detail(room), detail, SMALL, MUTED)
            action, when = state.inset(0, 6).cut_top(27, 0)
            ui.text("Join" if room.open else "Watch only", action, BODY, ACCENT if room.open else theme.GOLD, "right")
            ui.text("playing" if room.state == "playing" else "open", when, SMALL, MUTED, "right")
            if picked:
                self.visit.send(requests.Join(room.name))
            elif ui.focus.id == ("rooms", room.id) and ui.shortcut("w", "just watch"):
                self.visit.send(requests.Join(room.name, watch=True))

    def _detail(self, room: RoomInfo) -> str:
        parts = [f"{room.people} {'person' if room.people == 1 else 'people'}"]
        parts += [f"{room.bots} bot{'s' * (room.bots > 1)}"] * bool(room.bots)
        return " · ".join(parts + [f"host {room.host}"] * bool(room.host))

    def _draw_people(self, ui: Ui, box: Box) -> None:
        people = self.guest.players
        for player, row, picked in widgets.rows(ui, "people", people, box, 48, [player.name for player in people]):
            is_me = player.name == self.guest.name
            dot, row = row.cut_left(12)
            ui.disc(dot.centre, 5, theme.GOOD if player.free else theme.GOLD)
            name, detail = row.inset(0, 2).cut_top(25, 0)
            ui.text(player.name, name, BODY, ACCENT if is_me else theme.TEXT)
            record, state = detail.cut_right(ui.measure(tally := f"{player.won}/{player.drawn}/{player.lost}", SMALL))
            ui.text(tally, record, SMALL, MUTED, "right")
            ui.text("you" if is_me else "free to invite" if player.free else "busy", state, SMALL, MUTED)
            if picked and not is_me:
                self._offer(player)

    def _offer(self, player: PlayerInfo) -> None:
        window, visit, name = self.window, self.visit, player.name

        def invite() -> None:
            window.go.pick_game(visit, f"Invite {name} to…", lambda game: requests.Invite(name, game.name))

        def remove() -> None:
            text = f"{name} is disconnected, and cannot come back for ten minutes."
            window.ask(
                dialogs.confirm("Remove this guest?", text, "Remove", lambda: visit.send(requests.RemoveGuest(name)))
            )

        choices: list[dialogs.Choice] = [("Invite to a game", invite)]
        if player.room:
            choices.append(self.choice("Watch their room", requests.Join(player.room, watch=True)))
        if visit.is_owner:
            choices.append(("Remove from the party", remove))
        record = f"Won {player.won}, drawn {player.drawn} and lost {player.lost} at this party."
        window.ask(dialogs.Dialog(name, [record], [*choices, ("Cancel", None)]))
