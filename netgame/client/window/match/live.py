"""One match as it happens, for players and the projector: its state, its sounds and its last crash again."""

from collections.abc import Callable
from dataclasses import replace

from msgspec import structs

from netgame.client.window.boards.arena import caption
from netgame.client.window.boards.state import MatchState
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.match import make_presenter
from netgame.client.window.ui import Ui
from netgame.client.window.ui.chrome import Line
from netgame.client.window.visit import Visit
from netgame.games.arena.corners import BadPage
from netgame.games.arena.line import RATE
from netgame.games.arena.status import Crash
from netgame.games.arena.view import Arena
from netgame.present.match import crash_text
from netgame.present.model import Match, Result, Sight
from netgame.protocol.snapshots import Snapshot
from netgame.protocol.updates import Room, Table

_SLOW = 0.4
_LOOK_BEFORE, _LOOK_AFTER = 70, 22
"""Ticks before and after the deciding crash."""


class _SecondLook:
    def __init__(self, snapshots: list[Snapshot], began: float) -> None:
        self.arena = Arena()
        self._began = began
        ticks = []
        for snapshot in snapshots:
            self.arena.show(snapshot.key, snapshot.pages)
            ticks.append((self.arena.tick, snapshot))
        status = self.arena.status
        ended = status.ended or 0
        self.is_high = bool(status.crashes) and status.crashes[-1].y < status.height / 2
        """Whether the crash is in the upper half of the field."""
        self._ticks = [entry for entry in ticks if ended - _LOOK_BEFORE <= entry[0] <= ended + _LOOK_AFTER]

    def at(self, now: float) -> Arena | None:
        """None once it is over."""
        tick = self._ticks[0][0] + (now - self._began) * RATE * _SLOW if self._ticks else 0
        snapshot = next((snapshot for its, snapshot in self._ticks if its >= tick), None)
        if snapshot is None:
            return None
        self.arena.show(snapshot.key, snapshot.pages)
        return self.arena


class LiveMatch:
    def __init__(self, visit: Visit, play_sound: Callable[[str], None]) -> None:
        """It is of the match that the visit's sight has on its stage."""
        room = visit.guest.played
        assert room
        self._play_sound = play_sound
        self._visit = visit
        self.presenter = make_presenter(room.game)
        self.state = MatchState(room)
        self.ended_at: float | None = None
        self._look: _SecondLook | None = None
        self._crashes: tuple[Crash, ...] = ()
        self._table_came = 0.0
        self._sight: Sight | None = None

    def is_of(self, room: Room | None) -> bool:
        return room is not None and (room.name, room.match) == (self.state.room.name, self.state.room.match)

    @property
    def is_on_stage(self) -> bool:
        played = self._visit.guest.played
        return isinstance(self._visit.sight.screen, Match | Result) and self.is_of(played)

    @property
    def looking_again(self) -> bool:
        return self._look is not None

    def skip(self) -> None:
        self._look = None

    def refresh(self, now: float) -> MatchState:
        """The state stays as it last was when the room has moved on, so that a result can be read."""
        guest, state = self._visit.guest, self.state
        if self._visit.sight is not self._sight and self.is_on_stage:
            self._follow(self._visit.sight)
        if self.is_of(guest.room):
            state.arena = guest.arena
        self._keep_time(now)
        state.age = now - self._visit.step_came
        state.elapsed = 0.0 if state.room.paused else max(now - self._table_came, 0.0)
        state.my_turn = guest.my_turn
        if state.scoreboard and state.scoreboard.final and self.ended_at is None:
            self.ended_at = now
            if state.arena and not state.arena.status.limit and guest.history:  # Or no crash has decided it.
                try:
                    self._look = _SecondLook([s for s in guest.history if s.key == guest.history[-1].key], now)
                except BadPage:
                    self._look = None
        for sound in self.presenter.sounds(state):
            self._play_sound(sound)
        if state.arena:
            self._tell_crashes(state.arena)
        return state

    def _follow(self, sight: Sight) -> None:
        guest, state, screen, self._sight = self._visit.guest, self.state, sight.screen, sight
        assert guest.played
        state.room, state.scoreboard = guest.played, guest.scoreboard
        if guest.table:
            state.table, self._table_came = guest.table, guest.received[Table]
        if isinstance(screen, Match):
            state.status, state.held_status, state.hint = screen.status.text, screen.held_status, screen.hint
            state.halt, state.verdict = screen.halt, screen.verdict
        else:
            state.room = structs.replace(state.room, state="over", paused=False, readers=[])
            state.describe()

    def _keep_time(self, now: float) -> None:
        guest, state = self._visit.guest, self.state
        if state.arena and self.is_of(guest.room) and state.room.state == "playing" and not guest.finished:
            clock = guest.prediction.clock
            state.moment, state.silent = clock.read(now), clock.is_silent(now)
            state.sent = guest.prediction.sent(guest.seats)
        else:
            state.moment, state.silent, state.sent = None, False, {}

    def _tell_crashes(self, arena: Arena) -> None:
        crashes = arena.status.crashes
        if crashes is self._crashes:
            return
        seats, known, self._crashes = self.state.seats, set(self._crashes), crashes
        for crash in crashes:
            # Where the crashed come back there are too many to read.
            is_news = not arena.status.limit or crash.seat in self.state.mine or crash.cause in self.state.mine
            if is_news and crash not in known and (seat := seats.get(crash.seat)):
                other = seats.get(crash.cause)
                colour = theme.mix(theme.colour_of(seat), theme.MUTED, 0.5)
                self._visit.chat.add(Line(crash_text(seat.name, other.name if other else None), colour, "match"))

    def draw(self, ui: Ui, box: Box, banners: bool = True) -> None:
        look = self._look
        arena = look.at(ui.now) if look else None
        if look is None or arena is None:
            if look:
                self._look = None
                ui.again()
            self.presenter.draw(ui, box, self.state, banners)
            if self.state.moment and not self.state.silent:
                ui.again()
            return
        self.presenter.draw(ui, box, replace(self.state, arena=arena), banners=False)
        caption(ui, box, "The deciding crash, slowly", theme.GOLD, low=look.is_high)
        ui.again()
