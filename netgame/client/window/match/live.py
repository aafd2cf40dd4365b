"""One match as it happens, for players and the projector: its state, its sounds and each round's best crash again."""

from collections.abc import Callable

from msgspec import structs

from netgame.client.window.boards.state import MatchState
from netgame.client.window.close_up import SECONDS, CloseUp
from netgame.client.window.cup import cells
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.match import make_presenter
from netgame.client.window.match.impact import draw_impact
from netgame.client.window.reel import Reel
from netgame.client.window.ui import Ui
from netgame.client.window.ui.chrome import Line
from netgame.client.window.visit import Visit
from netgame.games.arena.status import Crash
from netgame.games.arena.view import Arena
from netgame.present.highlights import crash_text
from netgame.present.model import Banner, Match, Result, Sight
from netgame.protocol.updates import Room, Table

_CLOSE_UP_TICKS = 22
"""The last crash is seen and felt before the close-up begins."""
_HOLD_SECONDS = 1.0
"""How long the last round's close-up stands before the result."""
_HEAD = 84


class LiveMatch:
    def __init__(self, visit: Visit, play_sound: Callable[[str], None], reel: Reel | None = None) -> None:
        """Follow the match that the visit's sight has on its stage."""
        room = visit.guest.played
        assert room
        self._play_sound = play_sound
        self._visit = visit
        self.presenter = make_presenter(room.game)
        self.state = MatchState(room)
        self.ended_at: float | None = None
        self._reel = reel or Reel()
        self._looking: tuple[CloseUp, float] | None = None
        """The close-up of the round that is decided, and when it began."""
        self._verdict: Banner | None = None
        self._skipped = False
        self._now = 0.0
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
        """Whether the close-up is on. It lasts until the next round, and after the last one a moment longer."""
        if self._looking is None or self._skipped or self.state.halt:
            return False
        return self.ended_at is None or self._now < self._looking[1] + SECONDS + _HOLD_SECONDS

    def skip(self) -> None:
        self._skipped = True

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
        self._follow_reel(now)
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
            self._verdict = screen.verdict
        else:
            state.room = structs.replace(state.room, state="over", paused=False, readers=[])
            state.describe()

    def _follow_reel(self, now: float) -> None:
        guest, arena, self._now = self._visit.guest, self.state.arena, now
        if arena is None or not guest.history or not self.is_of(guest.room):
            return
        self._reel.follow(arena, guest.history, [each for _, each in guest.highlights], self.state.seats)
        close_up, ended = self._reel.close_up, arena.status.ended
        if close_up is None or ended is None:
            self._looking = None
        elif self._looking is None and arena.tick >= ended + _CLOSE_UP_TICKS:
            self._looking = close_up, now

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
        state = self.state
        if self._looking and self.looking_again:
            self._draw_close_up(ui, box, *self._looking)
            return
        is_coming = self._reel.close_up is not None and self._looking is None
        self.presenter.draw(ui, box, state, banners and not is_coming)
        if state.arena and ui.underlay.rect and not ui.less_motion and not state.silent:
            draw_impact(ui, ui.underlay.rect, state, is_shared=self._visit.plan.projector)
        if state.moment and not state.silent:
            ui.again()

    def _draw_close_up(self, ui: Ui, box: Box, close_up: CloseUp, began: float) -> None:
        """Draw it under the round's winner and the words for the crash."""
        head, film = box.cut_top(_HEAD, 0)
        close_up.draw(ui, film, ui.now - began)
        ui.again(0.05)
        verdict, (title, below) = self._verdict, head.inset(8, 2).cut_top(50, 0)

        def paint() -> None:
            if verdict:
                colour = theme.TEAM_COLOURS[verdict.team] if verdict.team else theme.GOLD
                if verdict.colour is not None and not verdict.team:
                    colour = theme.PLAYERS[verdict.colour]
                text = (
                    f"{verdict.title}: {verdict.text}" if verdict.colour is None else f"{verdict.title} {verdict.text}"
                )
                cells.name(ui, text, title, theme.LARGE * 1.2, colour, "centre", True)
            cells.name(ui, f"↺ {close_up.highlight.text}", below, theme.BODY, theme.TEXT, "centre")

        ui.keep("close-up", (verdict, close_up.highlight), head, theme.GROUND, paint)
