"""Someone's bot at the keys of a guest. It is asked once for every tick, as in a duel, but ahead of time."""

import copy
import math
import threading
from concurrent.futures import Future, wait
from typing import Any

from netgame.client.bots.autopilot import Autopilot
from netgame.client.bots.foreseen import Foreseen
from netgame.client.forecast import forecast
from netgame.client.guest import Guest
from netgame.client.tick_clock import Moment
from netgame.duel.bot_files import BotFile
from netgame.games.arena.line import RATE
from netgame.games.arena.view import Arena
from netgame.games.arena.words import Steering
from netgame.protocol import updates

_CATCH_UP_SECONDS = 0.05
"""A bot that is still behind after so long is too slow for every tick, and skips to the newest."""
_QUICK_SECONDS = 0.01
_MOST_MARGIN = 6
_FADING = 0.995
"""Per answer. One slow answer widens the margin for some seconds."""


def _think(bot: Any, view: dict[str, Any], move: Future[str]) -> None:
    try:
        move.set_result(bot.choose(copy.deepcopy(view)))
    except BaseException as error:
        move.set_exception(error)


class FilePilot(Autopilot):
    """In a cup's other games, the built-in bot plays."""

    def __init__(self, guest: Guest, level: str, file: BotFile) -> None:
        super().__init__(guest, level)
        self._file = file
        self._own: tuple[int, Any] = (0, None)
        self._thought: tuple[tuple[int, int], Future[str]] | None = None
        """The match and the turn that the bot is thinking about at a table."""
        self._stretch: object = None
        self._steering = Steering(False)
        self._asked = 0
        """The last tick that the bot has answered for."""
        self._thinking = 0.0
        """Seconds that its slower answers have taken of late."""

    def _bot_of(self, room: updates.Room) -> Any:
        if self._own[0] != room.match:
            self._own = room.match, self._file.bot()
        return self._own[1]

    def _choose_move(self, room: updates.Room, table: updates.Table) -> str | None:
        if room.game != self._file.game.name:
            return super()._choose_move(room, table)
        # In a thread, so that the connection lives on for however long the bot thinks.
        if self._thought is None:
            self._thought = (table.match, table.turn), Future()
            arguments = (self._bot_of(room), table.view, self._thought[1])
            threading.Thread(target=_think, args=arguments, name="netgame bot", daemon=True).start()
        turn, move = self._thought
        if not wait([move], _QUICK_SECONDS).done:
            return None
        self._thought = None
        return move.result() if turn == (table.match, table.turn) else None

    def _steer(self, room: updates.Room, arena: Arena, seat: int, jitter: bool) -> None:
        if room.game != self._file.game.name:
            super()._steer(room, arena, seat, jitter)
            return
        guest, now, self.due = self.guest, self.guest.link.clock(), None
        if seat not in arena.heads or arena.status.ended is not None or guest.prediction.clock.standing:
            return
        # A stand-in has been at the keys while we were away.
        if self._stretch != (stretch := (guest.history[-1].key._replace(epoch=0), guest.link.reconnects)):
            self._stretch, self._steering, self._asked = stretch, Steering(self._file.square), arena.tick
        # The answer must be on its way by the time that a person's key for that tick would be.
        margin = min(self._thinking * RATE, _MOST_MARGIN)
        until = max(math.floor(guest.prediction.clock.read(now).tick + margin), arena.tick) + 1
        for at in range(max(self._asked, arena.tick) + 1, until + 1):
            if at == until or guest.link.clock() < now + _CATCH_UP_SECONDS:
                self._ask(room, arena, seat, at)

    def _ask(self, room: updates.Room, arena: Arena, seat: int, at: int) -> None:
        guest, began = self.guest, self.guest.link.clock()
        if at > arena.tick + 1:
            arena = Foreseen(arena, at - 1, forecast(arena, Moment(at - 1), guest.prediction.sent([seat])))
        if (keys := self._steering.keys(self._bot_of(room).choose(arena, seat))) is not None:
            guest.send_keys(seat, keys, at)
        self._asked = at
        self._thinking = max(self._thinking * _FADING, guest.link.clock() - began)
