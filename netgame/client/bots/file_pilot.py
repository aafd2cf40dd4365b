"""Someone's bot file at the keys of a guest. It is asked once for every tick, as in a duel, but ahead of time."""

import math
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from typing import NamedTuple

from netgame.client.bots.autopilot import Autopilot
from netgame.client.bots.foreseen import Foreseen
from netgame.client.forecast import forecast
from netgame.client.guest import Guest
from netgame.client.tick_clock import Moment
from netgame.duel.bot_process import BotProcess
from netgame.games.arena.line import RATE
from netgame.games.arena.view import Arena
from netgame.games.arena.words import Steering
from netgame.protocol import updates

_CATCH_UP_SECONDS = 0.05
"""A bot that would need longer for the ticks that it has missed skips to the newest."""
_LOOK_SECONDS = 0.001
_MOST_MARGIN = 6
_FADING = 0.995
"""Per answer. One slow answer widens the margin for some seconds."""


class _Question(NamedTuple):
    match: int
    about: object
    """The turn at a table, or the stretch of an arena's round."""
    tick: int
    asked: float
    answer: Future[str | None]


class FilePilot(Autopilot):
    """Plays a seat with a bot file.

    In a cup's other games, the built-in bot plays. `step` raises BotFault for a fault of the file's.
    A thread waits for each answer, and `step` only for `patience` seconds. So the connection lives on, and the group's
    other bots play on, for however long this one thinks. On a supplied clock, None makes thinking take no time.
    """

    def __init__(self, guest: Guest, level: str, file: BotProcess, patience: float | None = _LOOK_SECONDS) -> None:
        super().__init__(guest, level)
        self._file, self._patience = file, patience
        self._match = 0
        """The match for which the file has made its `Bot()`."""
        self._question: _Question | None = None
        self._thread = ThreadPoolExecutor(1, "netgame bot")
        self._stretch: object = None
        self._steering = Steering(False)
        self._answered_tick = 0
        self._thinking = 0.0
        """Seconds that its slower answers have taken of late."""

    def _ask(self, match: int, about: object, tick: int, call: Callable[[], str | None]) -> None:
        is_first, self._match = match != self._match, match

        def think() -> str | None:
            if is_first:
                self._file.begin()
            return call()

        self._question = _Question(match, about, tick, self.guest.link.clock(), self._thread.submit(think))

    def _answered(self, room: updates.Room, about: object) -> _Question | None:
        """The open question, if it has its answer by now and is still of use."""
        question = self._question
        if question and question.match != room.match and not question.answer.done():
            self._file.kill()  # It has thought past the end of its match, and may never stop.
        if question is None or not wait([question.answer], self._patience).done:
            return None
        self._question = None
        if question.match == room.match:
            question.answer.result()  # A fault counts, however late.
        return question if (question.match, question.about) == (room.match, about) else None

    def _choose_move(self, room: updates.Room, table: updates.Table) -> str | None:
        if room.game != self._file.game.name:
            return super()._choose_move(room, table)
        if self._question is None:
            self._ask(room.match, table.turn, 0, partial(self._file.move, table.view))
        question = self._answered(room, table.turn)
        return question.answer.result() if question else None

    def _steer(self, room: updates.Room, arena: Arena, seat: int, jitter: bool) -> None:
        if room.game != self._file.game.name:
            super()._steer(room, arena, seat, jitter)
            return
        guest, now, self.due = self.guest, self.guest.link.clock(), None
        if seat not in arena.heads or arena.status.ended is not None or guest.prediction.clock.standing:
            return
        # A stand-in has been at the keys while we were away.
        if self._stretch != (stretch := (guest.history[-1].key._replace(epoch=0), guest.link.reconnects)):
            self._stretch, self._steering, self._answered_tick = stretch, Steering(self._file.square), arena.tick
        # The answer must be on its way by the time that a person's key for that tick would be.
        margin = min(self._thinking * RATE, _MOST_MARGIN)
        until = max(math.floor(guest.prediction.clock.read(now).tick + margin), arena.tick) + 1
        while self._question or self._answered_tick < until:
            if self._question is None:
                at = max(self._answered_tick, arena.tick) + 1
                self._ask_way(room, arena, seat, until if (until - at) * self._file.took > _CATCH_UP_SECONDS else at)
            if not (question := self._answered(room, stretch)):
                self.due = now + _LOOK_SECONDS
                return
            if (keys := self._steering.keys(question.answer.result())) is not None:
                guest.send_keys(seat, keys, question.tick)
            self._answered_tick = question.tick
            self._thinking = max(self._thinking * _FADING, guest.link.clock() - question.asked)

    def _ask_way(self, room: updates.Room, arena: Arena, seat: int, at: int) -> None:
        guest, ahead = self.guest, None
        if at > arena.tick + 1:
            ahead = partial(Foreseen, tick=at - 1, tips=forecast(arena, Moment(at - 1), guest.prediction.sent([seat])))
        snapshot = guest.history[-1]
        self._ask(room.match, self._stretch, at, partial(self._file.steer, seat, snapshot.key, snapshot.pages, ahead))
