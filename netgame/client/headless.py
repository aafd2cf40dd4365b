"""The client for programs: each request waits for the server's answer."""

import threading
from collections.abc import Callable, Mapping
from numbers import Integral
from typing import Any, NamedTuple, Self, TypeVar

from netgame import games
from netgame.client.guest import Guest, scores_of
from netgame.client.link import Link
from netgame.games.arena.game import ArenaGame
from netgame.games.arena.keys import BY_NAME, REACH
from netgame.games.arena.status import MAX_TICK
from netgame.games.arena.view import Arena
from netgame.games.arena.words import check_word, meant
from netgame.games.options import Value, spell
from netgame.protocol import VERSION, ProtocolError, changes, frames, requests, updates
from netgame.protocol.codes import Title
from netgame.protocol.text import parse_address

_REQUEST_SECONDS = 0.0125
"""A request is two messages, and the server takes 200 a second."""
_BURST = 40

R = TypeVar("R", bound=requests.Request)


class Refused(Exception):
    """The server refused a request, and nothing changed."""

    def __init__(self, origin: str, title: str, message: str) -> None:
        super().__init__(f"{title}: {message}")
        self.origin, self.title, self.message = origin, title, message


class _Steered(NamedTuple):
    """A seat's change of keys that counts last, and the connection and epoch in which it was sent."""

    stretch: object
    direction: str
    counts: int


def _checked(request: R) -> R:
    """The server would close the connection on a request that is past the protocol's bounds."""
    try:
        next(frames.request_reader().feed(frames.encode(request)))
    except (ProtocolError, UnicodeError) as error:
        raise Refused(frames.tag(type(request)), "Cannot send that", str(error)) from None
    return request


def _spelt(options: Mapping[str, Value]) -> dict[str, Value]:
    return {key: spell(value) for key, value in options.items()}


class Client:
    """A player without a window. Its attributes change only during its own methods.

    Whatever has no underscore here is in docs/python.md, and must work in every later release.
    """

    def __init__(self, address: str, name: str, *, password: str = "", code: str = "", watch: bool = False) -> None:
        """Connect and log in. Raises ValueError for a bad address, ConnectionError, or Refused."""
        login = _checked(requests.Login(VERSION, name, code, password, watch=watch, changes=changes.KINDS))
        self._link = self._make_link(*parse_address(address), login)
        self._guest = Guest(self._link)
        self._steered: dict[int, _Steered] = {}
        self._arrived = threading.Event()
        self._news: list[updates.Update] = []
        self._stamp = 1
        self._free_at = 0.0
        self._start()
        try:
            self.wait(lambda: self._guest.settled)
        except BaseException:
            ended = self._link.ended
            self._link.close()
            if ended and ended.title:
                raise Refused("login", ended.title, ended.message) from None
            raise

    def _make_link(self, host: str, port: int, login: requests.Login) -> Link:
        return Link(host, port, login)

    def _start(self) -> None:
        self._link.on_news = self._arrived.set
        self._link.start()

    def _pass_time(self, seconds: float) -> None:
        """Return when something may have arrived."""
        self._arrived.wait(seconds)
        self._arrived.clear()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Log out. That gives up our seats."""
        self._link.close()

    # What it knows

    @property
    def name(self) -> str:
        return self._guest.name

    @property
    def code(self) -> str:
        return self._guest.welcome.code if self._guest.welcome else ""

    @property
    def connected(self) -> bool:
        return self._link.online

    @property
    def reconnects(self) -> int:
        return self._link.reconnects

    @property
    def scores(self) -> dict[str, int]:
        return scores_of(self._guest.scoreboard, self._guest.table)

    @property
    def finished(self) -> bool:
        return self._guest.finished or self._guest.called_off

    @property
    def winners(self) -> list[str]:
        board = self._guest.scoreboard
        return list(board.winners) if board and board.final else []

    @property
    def view(self) -> Any:
        """A dict, or None. Which keys it has depends on the room's game."""
        return self._guest.table.view if self._guest.table else None

    @property
    def arena(self) -> Arena | None:
        return self._guest.arena

    @property
    def seats(self) -> list[int]:
        return self._guest.seats

    @property
    def my_turn(self) -> bool:
        return self._guest.my_turn

    @property
    def room(self) -> updates.Room | None:
        return self._guest.room

    @property
    def rooms(self) -> list[updates.RoomInfo]:
        return self._guest.rooms

    @property
    def players(self) -> list[updates.PlayerInfo]:
        return self._guest.players

    @property
    def standings(self) -> list[updates.Standing]:
        return self._guest.standings

    @property
    def invitation(self) -> updates.Invitation | None:
        """The one that `answer` answers."""
        invitation = self._guest.invitation
        return invitation if invitation and invitation.invited == self.name else None

    # Waiting

    def _catch_up(self) -> list[updates.Update]:
        news = self._guest.take_news(one_match=True)
        self._news += [update for update in news if not isinstance(update, updates.Pong)]
        del self._news[:-10_000]
        return news

    def _check_link(self) -> None:
        if self._link.ended and not self._link.updates:
            raise ConnectionError(self._link.ended.message)

    def poll(self, timeout: float = 1.0) -> list[updates.Update]:
        """Wait for a message or a snapshot. Returns the messages since the last poll."""
        deadline, link = self._link.clock() + timeout, self._link
        while not (self._news or link.updates or link.snapshots):
            self._check_link()
            if (left := deadline - link.clock()) <= 0:
                break
            self._pass_time(left)
        self._catch_up()
        news, self._news = self._news, []
        return news

    def wait(self, condition: Callable[[], object], timeout: float = 30.0) -> None:
        """Until the condition is true; TimeoutError after `timeout` seconds."""
        deadline = self._link.clock() + timeout
        while True:
            self._catch_up()
            if condition():
                return
            self._check_link()
            if (left := deadline - self._link.clock()) <= 0:
                raise TimeoutError(f"What {self.name or 'the client'} waited for did not happen in {timeout:g} s.")
            self._pass_time(min(left, 0.05))

    def _ask(self, request: requests.Request) -> None:
        _checked(request)
        self._exchange(frames.tag(type(request)), lambda: self._link.send(request))

    def _exchange(self, origin: str, send: Callable[[], object]) -> None:
        """The server answers in order, so a ping's answer shows that any refusal would have come by now."""
        link = self._link
        self.wait(lambda: link.online and self._guest.settled and link.clock() >= self._free_at, timeout=float("inf"))
        self._free_at = max(self._free_at, link.clock() - _BURST * _REQUEST_SECONDS) + _REQUEST_SECONDS
        self._stamp = (self._stamp + 2) % 2**30
        reconnects, refusal = link.reconnects, None
        send()
        link.send(requests.Ping(self._stamp))
        while True:
            news = self._catch_up()
            refusal = next((u for u in news if isinstance(u, updates.Refusal) and u.origin == origin), refusal)
            if updates.Pong(self._stamp) in news:
                break
            self._check_link()
            if link.reconnects != reconnects:
                self.wait(lambda: self._guest.settled)  # The state as it is now shows whether the request got there.
                break
            self._pass_time(0.05)
        if refusal:
            raise Refused(origin, refusal.title, refusal.message)

    # Requests

    def create(self, game: str, options: Mapping[str, Value] | None = None, name: str = "") -> None:
        """Open a room and be its host. Unless we only watch, we sit down in it."""
        self._ask(requests.Create(game, _spelt(options or {}), name))

    def join(self, room: str, *, watch: bool = False) -> None:
        self._ask(requests.Join(str(room), watch))

    def leave(self) -> None:
        try:
            self._ask(requests.Leave())
        except Refused as refusal:
            if refusal.title != Title.NOT_IN_ROOM:  # A room can close at any moment.
                raise
        self._guest.look_away()

    def add_bot(self, level: str = "normal") -> None:
        self._ask(requests.AddBot(level))

    def add_seat(self, name: str = "") -> None:
        """Another arena seat for this connection."""
        self._ask(requests.AddSeat(name))

    def start(self) -> None:
        self._ask(requests.Start())

    def pause(self, paused: bool = True) -> None:
        self._ask(requests.Pause(paused))

    def end_match(self, void: bool = False) -> None:
        self._ask(requests.EndMatch(void))

    def set_options(self, options: Mapping[str, Value]) -> None:
        self._ask(requests.SetOptions(_spelt(options)))

    def set_team(self, seat: int, team: int) -> None:
        self._ask(requests.SetTeam(seat, team))

    def remove(self, name: str) -> None:
        self._ask(requests.Remove(name))

    def ready(self) -> None:
        """Agree to the next match, or take our seat back from a bot."""
        self._ask(requests.Ready())

    def say(self, text: str) -> None:
        self._ask(requests.Say(text))

    def invite(self, name: str, game: str = "tictactoe") -> None:
        self._ask(requests.Invite(name, game))

    def answer(self, accept: bool) -> None:
        self._ask(requests.Answer(accept))

    def withdraw(self) -> None:
        self._ask(requests.Withdraw())

    def more_time(self) -> None:
        self._ask(requests.MoreTime())

    def play(self, move: str) -> None:
        """Make a move at a table, and wait until the server has stored it and shown it."""
        _checked(requests.Move(0, move))
        self._exchange("move", lambda: self._guest.send_move(move))
        self.wait(lambda: not self._guest.awaits_move, timeout=float("inf"))

    def steer(self, direction: str, seat: int | None = None, at: int | None = None) -> None:
        """In Kurve the direction holds until the next call; in Tron each call is one turn. It does not wait.

        `at` is the tick at which it is to count.
        """
        check_word(direction)
        if at is not None and (isinstance(at, bool) or not isinstance(at, Integral)):
            raise ValueError(f"at must be a whole number of ticks, such as client.arena.tick + 6, not {at!r:.60}.")
        game = games.load(self.room.game) if self.room and self.room.game in games.NAMES else None
        if not isinstance(game, ArenaGame):
            raise ValueError(f"{self.name} is not in an arena.")
        if not self.seats or (seat is not None and seat not in self.seats):
            raise ValueError(f"{self.name} has no such seat. Its seats are {self.seats}.")
        seat, direction = self.seats[0] if seat is None else seat, meant(direction, game.compass)
        at = None if at is None else max(-MAX_TICK, min(int(at), MAX_TICK))
        now = self.arena.tick if self.arena else -MAX_TICK
        counts = at if at is not None and now < at <= now + REACH else now + 1
        # The server merges keys beyond 20 a second, so repeating a held one would delay the next real change.
        stretch = (self._link.reconnects, self._guest.history[-1].key if self._guest.history else None)
        last = self._steered.get(seat)
        if last and last.stretch == stretch and last.counts > counts:
            self._guest.send_keys(seat, BY_NAME[direction], at)  # It comes before one that was sent earlier.
        elif (
            last
            and (last.stretch, last.direction) == (stretch, direction)
            and not (game.compass and BY_NAME[direction])
        ):
            return
        elif self._guest.send_keys(seat, BY_NAME[direction], at):
            self._steered[seat] = _Steered(stretch, direction, counts)
