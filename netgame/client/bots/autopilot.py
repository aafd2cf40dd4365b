"""A game's bot at the keys of a guest."""

import random

from netgame import games
from netgame.client.guest import Guest
from netgame.client.link import is_arena
from netgame.games.arena.game import ArenaBot, ArenaGame
from netgame.games.arena.keys import LEFT, RIGHT
from netgame.games.arena.line import RATE, Line
from netgame.games.arena.view import Arena
from netgame.protocol import updates

_MOVE_SECONDS = 0.008
"""Keeps a table with no pauses within the server's limit on messages."""
_GIVE_UP_SECONDS = 2.0


class Autopilot:
    def __init__(self, guest: Guest, level: str, seed: int | None = None) -> None:
        self.guest = guest
        self.latencies: list[float] = []
        """Seconds from a key to the first snapshot that showed it."""
        self.due: float | None = None
        """When it next has something to send."""
        self._level = level
        self._random = random.Random(seed)
        self._bot: ArenaBot | None = None
        self._bot_for: object = None
        self._seen: tuple[object, int] = (None, 0)
        self._keys = 0
        self._moved = 0.0
        self._pressed: tuple[float, int, int] | None = None

    def step(self, jitter: bool = False, paced: bool = False) -> None:
        """Steer or move, if it is time to.

        With `jitter` a key waits for a random part of a tick, as a person's would, which keeps `latencies` fair.
        With `paced` a move waits for the room's `pace`, so that the one before it can be read.
        """
        guest, room = self.guest, self.guest.room
        if not room or room.state != "playing" or not guest.seats or not guest.link.online:
            self.due = None
        elif is_arena(room.game):
            if arena := guest.arena:
                self._steer(room, arena, guest.seats[0], jitter)
        elif guest.my_turn and guest.table:
            table, pace = guest.table, float(room.options.get("pace", 0)) if paced else 0.0
            wait = max(table.hold, min([pace, *(clock.left / 2 for clock in table.clocks)]))
            ready = max(guest.received[updates.Table] + wait, self._moved + _MOVE_SECONDS)
            self.due = ready if guest.link.clock() < ready else None
            if self.due is None:
                self._move(room, table)
        else:
            self.due = None

    def _move(self, room: updates.Room, table: updates.Table) -> None:
        move = self._choose_move(room, table)
        self._moved = self.guest.link.clock()
        if move is None:
            self.due = self._moved + _MOVE_SECONDS
        else:
            self.guest.send_move(move)

    def _choose_move(self, room: updates.Room, table: updates.Table) -> str | None:
        """Return the bot's move, or None if it needs more time."""
        return str(games.load(room.game).bot(self._level, self._random.getrandbits(32)).choose(table.view))

    def _steer(self, room: updates.Room, arena: Arena, seat: int, jitter: bool) -> None:
        now = self.guest.link.clock()
        line = next((line for line in arena.alive if line.seat == seat), None)
        moving = line if arena.tick > 0 and arena.status.ended is None and not room.paused else None
        self._measure(moving, now)
        seen = (arena.key, self.guest.prediction.next_tick(seat, now))
        if seen != self._seen:
            self._seen = seen
            # A bot remembers the keys that it holds, and a stand-in has been at them while we were away.
            job = (room.game, room.match, seat, self.guest.link.reconnects)
            if self._bot is None or job != self._bot_for:
                self._bot, self._bot_for = games.load(room.game).bot(self._level, self._random.getrandbits(32)), job
            if (keys := self._bot.keys(self.guest.ahead(seat) or arena, seat)) is not None:
                if self.due is not None:
                    self._press(room, seat, None, now)
                self._keys, self.due = keys, now + jitter * self._random.random() / RATE
        if self.due is not None and now >= self.due:
            self._press(room, seat, moving if not arena.status.effects else None, now)

    def _press(self, room: updates.Room, seat: int, line: Line | None, now: float) -> None:
        self.guest.press(seat, self._keys)
        self.due = None
        if line and self._pressed is None:
            steer = bool(self._keys & RIGHT) - bool(self._keys & LEFT)
            game = games.load(room.game)
            if self._keys if isinstance(game, ArenaGame) and game.compass else steer != line.steer:
                self._pressed = (now, line.steer, line.heading)

    def _measure(self, line: Line | None, now: float) -> None:
        if self._pressed:
            at, steer, heading = self._pressed
            if line is None or now > at + _GIVE_UP_SECONDS:
                self._pressed = None
            elif line.steer != steer or (not steer and line.heading != heading):
                self.latencies.append(now - at)
                self._pressed = None
