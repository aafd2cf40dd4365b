"""A match, for someone who plays in it or watches from the lobby."""

import math
from typing import TYPE_CHECKING

from netgame.client.window.boards.arena import banner
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import MUTED, SMALL
from netgame.client.window.input.devices import Press
from netgame.client.window.input.keynames import set_name
from netgame.client.window.input.steering import Steering
from netgame.client.window.match import view
from netgame.client.window.match.live import LiveMatch
from netgame.client.window.screens import results
from netgame.client.window.screens.party_screen import PartyScreen
from netgame.client.window.screens.room import RoomScreen
from netgame.client.window.ui import Ui, chrome, dialogs, widgets
from netgame.client.window.visit import Visit
from netgame.games.arena.game import ArenaGame
from netgame.games.table import join_names
from netgame.protocol import requests
from netgame.protocol.updates import Room, Scoreboard

if TYPE_CHECKING:
    from netgame.client.window.app import App

_CHAT = 56
"""The least room for chat beside a full scoreboard."""
_SETTLE_SECONDS, _SHEET_SECONDS = 0.6, 2.5
"""A key meant for the last move must not also answer the result, nor skip a card table's last sheet."""


class MatchScreen(PartyScreen):
    def __init__(self, app: "App", visit: Visit, room: Room) -> None:
        super().__init__(app, visit)
        self._live = LiveMatch(app, visit, room)
        state = self._live.state
        state.play, state.refuse = self.guest.send_move, lambda reason: app.toast(reason, theme.BAD)
        self._game = game = state.game
        self._is_arena = isinstance(game, ArenaGame)
        self._compass = isinstance(game, ArenaGame) and game.compass
        self._steering = Steering(app.settings.keys, self._compass, self.guest.link.send)
        self._reconnects = self.guest.link.reconnects
        self._leaving = False
        self._result_came: float | None = None
        visit.shown_match = room.match
        self._paused_for_dialog = False

    def fits(self, room: Room | None) -> bool:
        if self._live.is_of(room):
            return True
        # A result stays until it has been read, unless we are on our way elsewhere.
        final = self._live.refresh(self.app.clock()).scoreboard
        stays = room is None or (room.name == self._live.state.room.name and room.state != "playing")
        return bool(final and final.final) and stays and not self._leaving

    def close(self) -> None:
        self.visit.chat.drop_fleeting()

    @property
    def _playing(self) -> bool:
        room = self.guest.room
        return room is not None and room.state == "playing" and self._live.is_of(room)

    @property
    def steering(self) -> bool:
        return self._is_arena and self._playing and bool(self.guest.seats) and not self.visit.chat.open

    def toast_area(self, ui: Ui) -> Box:
        return view.toast_area(ui, self._live.board)

    def on_press(self, press: Press) -> bool:
        seats = self.guest.seats if self._playing else []
        if self._is_arena:
            return (self.steering or not press.down) and self._steering.take(press, seats)
        if press.down and any(seat.away == "idle" for seat in self._live.state.room.seats if seat.seat in seats):
            self.visit.send(requests.Ready())
            return True
        return False

    def update(self) -> bool:
        guest = self.guest
        if guest.settled and guest.link.reconnects != self._reconnects:
            self._reconnects = guest.link.reconnects
            self._steering.resend(guest.seats if self._is_arena else [])
        # Nobody else waits for a private game, so it stands still under a dialog.
        hold = self.visit.plan.private and self.app.dialog is not None and self._playing
        if hold != self._paused_for_dialog and not (hold and self._live.state.room.paused):
            self._paused_for_dialog = hold
            self.visit.send(requests.Pause(hold))
        return super().update()

    def draw(self, ui: Ui) -> None:
        live, seats = self._live, self.guest.seats
        state = live.refresh(ui.now)
        if self._playing:
            key_sets = self.app.settings.keys
            state.mine = {seat: set_name(keys, self._compass) for seat, keys in zip(seats, key_sets, strict=False)}
        final = state.scoreboard if state.scoreboard and state.scoreboard.final else None
        side, box = view.split(chrome.body(ui))
        side = view.draw_side(ui, side, live.board, state, keep=_CHAT - 8)
        result = None
        if final and not self._is_arena:
            result, side = side.cut_top(results.height(final) + 3 * 46 + 56)
        self._draw_chat(ui, side, state.room)
        if final and live.looking_again and (ui.shortcut("enter", "skip") or ui.pressed("escape", "space")):
            live.skip()
        if result and final:
            ui.panel(result)
            self._draw_results(ui, result.inset(12), final)
        live.draw(ui, box, banners=not final and not self.app.dialog)
        if final and self._is_arena and not live.looking_again:
            panel = box.middle(max(660, 300 * results.columns(final)), results.height(final) + 132)
            ui.shade(box, 0.5)
            ui.cover(panel)
            self._draw_results(ui, panel.inset(24, 20), final)
        elif not final:
            self._during_play(ui, box, state.room)
        ui.hint("t", "chat")
        if ui.shortcut("f1", "rules"):
            self.app.ask(dialogs.rules(self._game))

    def _draw_chat(self, ui: Ui, box: Box, room: Room) -> None:
        if box.h < 120:
            self.visit.chat.draw(ui, box)
            return
        watching = "you are watching" * (self._playing and not self.guest.seats)
        watching = "you play next" if self.guest.name in room.queue else watching
        self.visit.chat.draw(ui, widgets.section(ui, "Log and chat" if not watching else "Chat", box, watching))

    def _during_play(self, ui: Ui, box: Box, room: Room) -> None:
        guest, visit = self.guest, self.visit
        if self._is_arena:
            for keys in self._live.state.mine.values():
                ui.hint(keys, "steer")
            if room.starts_in and (left := room.starts_in - guest.age(Room)) > 0:
                banner(ui, box, str(math.ceil(left)), theme.TEXT, "Get ready")
        elif guest.seats and room.options.get("turn_seconds") and ui.shortcut("x", "extra time"):
            visit.send(requests.MoreTime())
        if guest.is_host and self._is_arena and ui.shortcut("space", "resume" if room.paused else "pause"):
            visit.send(requests.Pause(not room.paused))
        if ui.shortcut("escape", "menu"):
            self.app.ask(self._menu(room))

    def _menu(self, room: Room) -> dialogs.Dialog:
        guest, choices = self.guest, []
        if guest.is_host:
            if room.paused or not self.visit.plan.private:
                choices.append(
                    self.choice("Resume" if room.paused else "Pause for everyone", requests.Pause(not room.paused))
                )
            choices.append(self.choice("Restart the match", requests.Start()))
        if guest.seats and room.options.get("turn_seconds"):
            choices.append(self.choice("Ask for two more minutes", requests.MoreTime()))
        if guest.is_host and (others := [s.name for s in room.seats if s.owner and s.name != guest.name]):
            removals = [self.choice(name, requests.Remove(name)) for name in others]
            remove = dialogs.Dialog("Remove whom?", [], [*removals, ("Cancel", None)], width=520)
            choices.append(("Remove a player…", lambda: self.app.ask(remove)))
        costs = bool(guest.seats) and self._game.ranked and not self.visit.plan.private
        choices += [
            ("Leave, and lose the match" if costs else "Leave the match", self._leave),
            ("Back to the game", None),
        ]
        return dialogs.Dialog(self._game.title, [], choices, width=480, default=-1)

    def _leave(self) -> None:
        self._leaving = True
        self.leave_room()

    def _draw_results(self, ui: Ui, box: Box, final: Scoreboard) -> None:
        guest, visit, room = self.guest, self.visit, self.guest.room
        strip, box = box.cut_bottom(widgets.ROW if self._is_arena else 3 * 46 - 6, 4)
        note, box = box.cut_bottom(24, 4)
        results.draw_results(ui, box, self._live.state, final)
        settle = _SETTLE_SECONDS if self._is_arena or self._game.duel else _SHEET_SECONDS
        if self._result_came is None:
            self._result_came = ui.now
        if ui.now < self._result_came + settle:
            ui.take("key", "enter", "space", "left", "right", "up", "down")
        again, setup, leave = strip.columns(3, 12) if self._is_arena else strip.rows(3, 6)
        ready = [seat.name for seat in room.seats if seat.ready] if room else []
        waits = guest.name in ready and not guest.is_host
        label = "Not ready" if waits else "Play again"
        ui.hint("enter", "choose")
        if widgets.button(ui, label, again, id="again", primary=True, enabled=bool(guest.seats)):
            visit.send(requests.Start() if guest.is_host else requests.Ready(not waits))
        if widgets.button(ui, "Seats and options", setup, enabled=room is not None, size=theme.BODY * 0.9) and room:
            self.app.show(RoomScreen(self.app, visit))
        if widgets.button(ui, "Leave", leave) or ui.shortcut("escape", "leave"):
            self._leave()
        if room and room.starts_in is not None:
            left = max(room.starts_in - guest.age(Room), 0)
            ui.again(left % 1 + 0.01)
            ui.text(f"The next match starts in {math.ceil(left)} s", note, SMALL, theme.ACCENT, "centre")
        elif ready:
            ui.text(f"Ready: {join_names(ready)}", note, SMALL, theme.GOOD, "centre")
        elif room is None:
            ui.text("The room has closed.", note, SMALL, MUTED, "centre")
