"""The view for a wall: the liveliest match, and between matches the ranking and the address."""

from collections.abc import Sequence

from netgame.client.link import is_arena
from netgame.client.window.boards import has_board
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, BODY, HUGE, LARGE, MUTED, SMALL
from netgame.client.window.match.live import LiveMatch
from netgame.client.window.match.presenter import split
from netgame.client.window.screens import results
from netgame.client.window.screens.base import Window
from netgame.client.window.screens.party_screen import PartyScreen
from netgame.client.window.screens.ranking import draw_ranking
from netgame.client.window.ui import Ui, chrome, widgets
from netgame.client.window.visit import Visit
from netgame.protocol import requests
from netgame.protocol.text import fold
from netgame.protocol.updates import Room, RoomInfo

RESULT_SECONDS = 12.0
_DWELL_SECONDS = 10.0
"""The least time on one running match."""
_ASK_SECONDS = 1.0


def liveliness(room: RoomInfo) -> tuple[int, int]:
    """People count most, and those in an arena twice, since there is more to see."""
    return room.people * (1 + is_arena(room.game)), room.bots


def liveliest(rooms: Sequence[RoomInfo], current: str) -> RoomInfo | None:
    playing = [room for room in rooms if room.state == "playing" and has_board(room.game)]
    return max(playing, key=lambda room: (liveliness(room), room.name == current), default=None)


class Projector(PartyScreen):
    def __init__(self, window: Window, visit: Visit) -> None:
        super().__init__(window, visit)
        self.live: LiveMatch | None = None
        self._begun: Room | None = None
        self._switched = self._asked = -1e6

    def fits(self, room: Room | None) -> bool:
        return True

    def toast_area(self, ui: Ui) -> Box:
        return self.live.presenter.toast_area(ui) if self.live else super().toast_area(ui)

    def update(self) -> bool:
        super().update()
        guest, now, before = self.guest, self.window.clock(), self.live
        room, only = guest.room, fold(self.visit.plan.room)
        begun = self.visit.begun
        if begun and begun is not self._begun and has_board(begun.game):
            self.live, self._begun, self._switched = LiveMatch(self.visit, begun, self.window.sounds.play), begun, now
        elif before and before.ended_at is None and not before.is_of(room):
            before.refresh(now)
            self.live = None if before.ended_at is None else before
        elif before and before.ended_at is not None and now >= before.ended_at + RESULT_SECONDS:
            self.live = None
        busy = self.live is not None and (self.live.ended_at is not None or now < self._switched + _DWELL_SECONDS)
        if not busy and now >= self._asked + _ASK_SECONDS:
            rooms = [info for info in guest.rooms if not only or only in (fold(info.name), str(info.id))]
            best = liveliest(rooms, room.name if room else "")
            if best and not (room and room.name == best.name):
                self._asked = now
                self.visit.send(requests.Join(best.name, watch=True))
        return self.live is not before

    def draw(self, ui: Ui) -> None:
        if self.live:
            self._draw_match(ui, self.live)
        else:
            self._draw_interval(ui)
        ui.hint("f11", "full screen")
        if ui.shortcut("escape", "leave"):
            self.window.go.title()

    def _draw_match(self, ui: Ui, live: LiveMatch) -> None:
        state = live.refresh(ui.now)
        side, box = split(chrome.body(ui))
        if address := self.visit.address:
            card, side = side.cut_bottom(44)
            ui.panel(card)
            label, card = card.inset(14, 0).cut_left(ui.measure("Join at", SMALL))
            ui.text("Join at", label, SMALL, MUTED)
            ui.text(address, card, BODY if ui.measure(address, BODY, True) < card.w else SMALL, ACCENT, "right", True)
        side = live.presenter.draw_side(ui, side, state)
        final = state.scoreboard if state.scoreboard and state.scoreboard.final else None
        if final and state.table:
            panel, side = side.cut_top(results.height(final) + 24)
            ui.panel(panel)
            results.draw_results(ui, panel.inset(12), state, final)
        if side.h > 90:
            chrome.log(ui, self.visit.chat.lines, widgets.section(ui, state.game.title, side).inset(4, 0))
        live.draw(ui, box)

    def _draw_interval(self, ui: Ui) -> None:
        guest, address = self.guest, self.visit.address
        top, box = chrome.body(ui).cut_top(150, 12)
        ui.panel(top)
        name, rest = top.inset(24, 10).cut_top(44, 0)
        online = f"{guest.welcome.server if guest.welcome else ''} · {len(guest.players)} online"
        ui.text(online, name, LARGE, MUTED, "centre")
        self._draw_address(ui, rest, f"Join at {address}" if address else "The match is about to begin")
        draw_ranking(ui, box, guest.standings)

    def _draw_address(self, ui: Ui, box: Box, text: str) -> None:
        ui.text(text, box, HUGE if ui.measure(text, HUGE, True) <= box.w else LARGE, ACCENT, "centre", True)
