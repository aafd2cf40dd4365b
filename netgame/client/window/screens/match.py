"""What arenas and tables share, for someone who plays in a match or watches it: chat, menu and result."""

import math
from abc import ABC, abstractmethod

from netgame.client.window.cup.scene import coming, event_name, table_of
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import MUTED, SMALL
from netgame.client.window.match.live import LiveMatch
from netgame.client.window.match.presenter import split
from netgame.client.window.rules import RulesPages
from netgame.client.window.screens import results
from netgame.client.window.screens.base import Window
from netgame.client.window.screens.party_screen import PartyScreen
from netgame.client.window.ui import Ui, chrome, dialogs, widgets
from netgame.client.window.visit import Visit
from netgame.games.table import join_names
from netgame.protocol import requests
from netgame.protocol.updates import Room, Scoreboard

_CHAT = 56
"""The least room for chat beside a full scoreboard."""


class MatchScreen(PartyScreen, ABC):
    def __init__(self, window: Window, visit: Visit, room: Room) -> None:
        super().__init__(window, visit)
        self._live = LiveMatch(visit, room, window.sounds.play)
        state = self._live.state
        state.play, state.refuse = self.guest.send_move, lambda reason: window.toast(reason, theme.BAD)
        self._game = state.game
        self._leaving = False
        self._for_everyone = table_of(self.guest.cup, room.name) is not None
        if self._for_everyone and self.guest.seats:
            visit.chat.open = False  # Its text is kept.
        visit.shown_match = room.match
        self._paused_for_dialog = False

    def fits(self, room: Room | None) -> bool:
        if self._live.is_of(room):
            return True
        # A result stays until it has been read, unless we are on our way elsewhere.
        final = self._live.refresh(self.window.clock()).scoreboard
        stays = room is None or (room.name == self._live.state.room.name and room.state != "playing")
        return bool(final and final.final) and stays and not self._leaving

    def close(self) -> None:
        self.visit.chat.drop_fleeting()

    @property
    def stage(self) -> object:
        return self._live.ended_at, self._live.looking_again

    @property
    def _playing(self) -> bool:
        room = self.guest.room
        return room is not None and room.state == "playing" and self._live.is_of(room)

    @property
    def frozen_by_break(self) -> bool:
        return self._playing

    def toast_area(self, ui: Ui) -> Box:
        return self._live.presenter.toast_area(ui)

    def update(self) -> bool:
        # Nobody else waits for a private game, so it stands still under a dialog.
        hold = self.visit.plan.private and self.window.dialog is not None and self._playing
        if hold != self._paused_for_dialog and not (hold and self._live.state.room.paused):
            self._paused_for_dialog = hold
            self.visit.send(requests.Pause(hold))
        return super().update()

    def draw(self, ui: Ui) -> None:
        live = self._live
        state = live.refresh(ui.now)
        side, box = split(chrome.body(ui))
        side = live.presenter.draw_side(ui, side, state, keep=_CHAT - 8)
        final = state.scoreboard if state.scoreboard and state.scoreboard.final else None
        self._draw_match(ui, box, side, final)
        if not final and ui.shortcut("escape", "menu"):
            self.window.ask(self._menu(state.room))
        ui.hint("t", "chat")
        if ui.shortcut("f1", "rules"):
            self.window.ask(RulesPages(self._game, state.room.options))

    @abstractmethod
    def _draw_match(self, ui: Ui, box: Box, side: Box, final: Scoreboard | None) -> None:
        """The board in `box`, the chat in `side`, and the result once there is one."""

    def _draw_chat(self, ui: Ui, box: Box) -> None:
        if box.h < 120:
            self.visit.chat.draw(ui, box, theme.GROUND)
            return
        watching = "you are watching" * (self._playing and not self.guest.seats)
        watching = "you play next" if self.guest.name in self._live.state.room.queue else watching
        title, cup = "Chat" if watching else "Log and chat", self.guest.cup
        if cup and cup.titled and self._for_everyone:
            title, watching = event_name(cup), "watching" if watching else ""
        self.visit.chat.draw(ui, chrome.log_section(ui, title, box, watching))

    def _menu(self, room: Room) -> dialogs.Dialog:
        guest, choices = self.guest, []
        if guest.is_host:
            if room.paused or not self.visit.plan.private:
                choices.append(
                    self.choice("Resume" if room.paused else "Pause for everyone", requests.Pause(not room.paused))
                )
            choices += [
                self._cut_short("Restart the match", requests.Start(), room.free_restart),
                self._cut_short("Back to the options", requests.EndMatch(void=True), room.free_restart),
                self._cut_short("End it as it stands", requests.EndMatch(), free=False),
            ]
        if guest.seats and room.options.get("turn_seconds"):
            choices.append(self.choice("Ask for two more minutes", requests.MoreTime()))
        if guest.is_host and (others := [s.name for s in room.seats if s.owner and s.name != guest.name]):
            removals = [self.choice(name, requests.Remove(name)) for name in others]
            remove = dialogs.Dialog(
                "Remove whom?", ["You will finish behind them."], [*removals, ("Cancel", None)], width=520
            )
            choices.append(("Remove a player…", lambda: self.window.ask(remove)))
        costs = bool(guest.seats) and self._game.ranked and not self.visit.plan.private
        choices += [
            ("Leave, and lose the match" if costs else "Leave the match", self._leave),
            ("Back to the game", None),
        ]
        return dialogs.Dialog(self._game.title, [], choices, width=480, default=-1)

    def _cut_short(self, label: str, request: requests.Request, free: bool) -> dialogs.Choice:
        """Asks first, if it would cost the host their place."""

        def send() -> None:
            self._paused_for_dialog = False  # There will be no match to resume.
            self.visit.send(request)

        rivals = any(seat.owner not in ("", self.guest.name) for seat in self._live.state.room.seats)
        if free or not (rivals and self.guest.seats):
            return label, send
        text = "The match counts as it stands, except that you finish last and get no points."
        return label, lambda: self.window.ask(dialogs.confirm(f"{label}?", text, label, send))

    def _leave(self) -> None:
        self._leaving = True
        self.leave_room()

    def _draw_what_follows(self, ui: Ui, first: Box, last: Box) -> None:
        """At a cup's table nobody needs a key."""
        cup, box = self.guest.cup, Box(first.x, first.y, last.right - first.x, last.bottom - first.y)
        if ui.shortcut("escape", "leave"):
            self._leave()
        if cup is None:
            if widgets.button(ui, "To the lobby", box.middle(min(box.w, 280), widgets.ROW), primary=True):
                self._leave()
            return
        text = "That was it. The host picks what is next."
        if not all(table.done for table in cup.tables):
            text = "In a moment you watch a table that still plays."
        elif cup.titled:
            text = "The standings follow in a moment." if coming(cup) else "The ceremony follows in a moment."
        ui.paragraph(text, box.middle(box.w, ui.height_of(text, box.w)), theme.BODY, theme.ACCENT, "centre")

    def _draw_results(self, ui: Ui, box: Box, buttons: list[Box], final: Scoreboard) -> None:
        guest, visit, room = self.guest, self.visit, self.guest.room
        note, box = box.cut_bottom(24, 4)
        results.draw_results(ui, box, self._live.state, final, guest.cup)
        if self._for_everyone:
            self._draw_what_follows(ui, buttons[0], buttons[-1])
            return
        again, setup, leave = buttons
        ready = [seat.name for seat in room.seats if seat.ready] if room else []
        waits = guest.name in ready and not guest.is_host
        label = "Not ready" if waits else "Play again"
        ui.hint("enter", "choose")
        if widgets.button(ui, label, again, id="again", primary=True, enabled=bool(guest.seats)):
            visit.send(requests.Start() if guest.is_host else requests.Ready(not waits))
        if widgets.button(ui, "Seats and options", setup, enabled=room is not None, size=theme.BODY * 0.9) and room:
            self.window.go.room(visit)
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
