"""What arenas and tables share, for someone who plays in a match or watches it: chat, menu and result."""

from abc import ABC, abstractmethod

from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, BODY, SMALL
from netgame.client.window.match.live import LiveMatch
from netgame.client.window.match.presenter import split
from netgame.client.window.screens import results
from netgame.client.window.screens.base import Window
from netgame.client.window.screens.party_screen import PartyScreen, offered
from netgame.client.window.ui import Ui, chrome, widgets
from netgame.client.window.visit import Visit
from netgame.present.cup import dismissing, event_name
from netgame.present.model import Action, Match, Question, Result
from netgame.present.room import RULES
from netgame.protocol import requests

_CHAT = 56
"""The least room for chat beside a full scoreboard."""
STATUS = 44
"""The room for a result's status."""


class MatchScreen(PartyScreen, ABC):
    def __init__(self, window: Window, visit: Visit) -> None:
        super().__init__(window, visit)
        self._live = LiveMatch(visit, window.sounds.play)
        state = self._live.state
        state.play, state.refuse = self.guest.send_move, lambda reason: window.toast(reason, theme.BAD)
        self._game = state.game
        if self.guest.played_in_cup and self.guest.seats:
            visit.chat.open = False  # Its text is kept.
        self._paused_for_dialog = False
        self._leaving = False
        assert isinstance(visit.sight.screen, Match | Result)
        self._shown: Match | Result = visit.sight.screen

    def fits(self) -> bool:
        return self._live.is_on_stage or (self._leaving and self.guest.room is not None and self.guest.finished)

    @property
    def shown(self) -> Match | Result:
        """The sight's screen, or what it last was while it was of our match."""
        if self._live.is_on_stage and isinstance(screen := self.visit.sight.screen, Match | Result):
            self._shown, self.key = screen, screen.key
        return self._shown

    @property
    def stage(self) -> object:
        return self._live.ended_at, self._live.looking_again

    @property
    def _playing(self) -> bool:
        return self._live.is_on_stage and isinstance(self.shown, Match)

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

    def perform(self, action: Action) -> None:
        if isinstance(action.request, requests.Start | requests.EndMatch):
            self._paused_for_dialog = False  # There will be no match to resume.
        self._leaving |= isinstance(action.request, requests.Leave)
        super().perform(action)

    def draw(self, ui: Ui) -> None:
        state, shown = self._live.refresh(ui.now), self.shown
        side, box = split(chrome.body(ui))
        side = self._live.presenter.draw_side(ui, side, state, keep=_CHAT - 8)
        buttons, height = None, 42 * len(self.visit.sight.audience) - 6
        if height > 0 and isinstance(shown, Match) and side.h > height + _CHAT:
            buttons, side = side.cut_top(height)
        self._draw_match(ui, box, side, shown)
        self.offer_audience(ui, buttons)
        if isinstance(shown, Match) and ui.shortcut("escape", "menu"):
            menu = self.dialog_of(self._menu())
            menu.default = -1
            self.window.ask(menu)
        self.shortcut(ui, "g", offered(shown.actions, "go on"))
        ui.hint("t", "chat")
        self.shortcut(ui, "f1", RULES)

    @abstractmethod
    def _draw_match(self, ui: Ui, box: Box, side: Box, shown: Match | Result) -> None:
        """Draw the board in `box`, the chat in `side`, and the result once there is one."""

    def _draw_chat(self, ui: Ui, box: Box) -> None:
        if box.h < 120:
            self.visit.chat.draw(ui, box, theme.GROUND)
            return
        # The last part of a subheading is the one that nothing else on the screen says.
        watching = self.shown.subheading.rpartition(" · ")[2] if self._playing and not self.guest.seats else ""
        title, cup = "Chat" if watching else "Log and chat", self.guest.cup
        if cup and cup.titled and self.guest.played_in_cup:
            title, watching = event_name(cup), "watching" if watching else ""
        self.visit.chat.draw(ui, chrome.log_section(ui, title, box, watching))

    def _menu(self) -> Question:
        left_out = ["rules", "standings", "desk"]  # They have keys or screens of their own.
        if self.visit.plan.private and not self._live.state.room.paused:
            left_out.append("pause")
        actions = [action for action in self.visit.sight.menu if action.id not in left_out]
        return Question(self._game.title, actions=actions, cancel="Back to the game")

    def _draw_results(self, ui: Ui, box: Box, strip: Box, result: Result) -> None:
        """The buttons go into `strip`, side by side if it is wide."""
        note, box = box.cut_bottom(STATUS, 4)
        results.draw_results(ui, box, result)
        actions = [action for action in result.actions if action.id != "not yet"]
        status = "" if self.visit.plan.private else widgets.ticking(ui, result.status)
        note, size = (note, SMALL) if actions else (note._replace(h=strip.bottom - note.y), BODY)
        spare = max(note.h - ui.height_of(status, note.w, size), 0)
        ui.paragraph(status, note.cut_top(spare / 2, 0)[1], size, ACCENT, "centre")
        if actions:
            ui.hint("enter", "choose")
        places = strip.columns(len(actions), 12) if strip.w > 400 else strip.rows(len(actions), 6, widgets.ROW)
        for action, place in zip(actions, places, strict=False):
            fitting = BODY if ui.measure(action.label, BODY, True) < place.w - 16 else BODY * 0.9
            if widgets.button(ui, action.label, place, id=action.id, primary=action is actions[0], size=fitting):
                self.perform(action)
        self.shortcut(ui, "p", offered(result.actions, "not yet"))
        away = Action("leave", "", requests.Leave(), look=dismissing(self.visit.look, result.key))
        self.shortcut(ui, "escape", offered(result.actions, "leave") or away, "leave")
