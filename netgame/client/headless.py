"""The client for programs: each request waits for the server's answer."""

from collections.abc import Mapping
from contextlib import suppress
from numbers import Integral
from typing import Any, NamedTuple

from msgspec.structs import replace

from netgame import games
from netgame.client.blocking import BlockingClient, Refused, checked
from netgame.client.guest import scores_of
from netgame.client.replays import Entry, read_entries
from netgame.games.arena.game import ArenaGame
from netgame.games.arena.keys import BY_NAME, REACH
from netgame.games.arena.status import MAX_TICK
from netgame.games.arena.view import Arena
from netgame.games.arena.words import check_word, meant
from netgame.games.events import read_cup
from netgame.games.options import Value, spell
from netgame.present import desk
from netgame.protocol import requests, updates
from netgame.protocol.codes import Part, Title
from netgame.protocol.rows import MatchInfo, PlayerInfo, RoomInfo, Standing

_SHOWN_SECONDS = 3.0


class _Steered(NamedTuple):
    """A seat's change of keys that counts last, and the connection and epoch in which it was sent."""

    stretch: object
    direction: str
    counts: int


def _spelt(options: Mapping[str, Value]) -> dict[str, Value]:
    return {key: spell(value) for key, value in options.items()}


class Client(BlockingClient):
    """A player without a window. Its attributes change only during its own methods.

    Whatever has no underscore here is in docs/python.md, and must work in every later release.
    """

    def __init__(self, address: str, name: str, *, password: str = "", code: str = "", watch: bool = False) -> None:
        """Connect and log in. Raises ValueError for a bad address, ConnectionError, or Refused."""
        self._steered: dict[int, _Steered] = {}
        self._owner_key = ""
        super().__init__(address, name, password=password, code=code, watch=watch)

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
    def rooms(self) -> list[RoomInfo]:
        return self._guest.rooms

    @property
    def players(self) -> list[PlayerInfo]:
        return self._guest.players

    @property
    def standings(self) -> list[Standing]:
        return self._guest.standings

    @property
    def cup(self) -> updates.Cup | None:
        return self._guest.cup

    @property
    def invitation(self) -> updates.Invitation | None:
        """The one that `answer` answers."""
        invitation = self._guest.invitation
        return invitation if invitation and invitation.invited == self.name else None

    def _order(self, request: requests.Request) -> None:
        """Ask as the owner. The server knows the owner by the connection, so a new one must show the key again."""
        self._wait_to_send()
        if self._owner_key and not self._guest.is_owner:
            self.own(self._owner_key)
        self._ask(request)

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

    def hint(self) -> updates.Hint:
        """The normal bot's move for our turn, with its reason."""
        return self._fetch(requests.GetHint(), updates.Hint)

    def matches(self) -> list[MatchInfo]:
        """The newest finished matches, newest first."""
        return self._fetch(requests.Show("matches"), updates.Matches).matches

    def replay(self, id: int) -> list[Entry]:
        """Return all that a spectator was sent of a finished match, in order of time."""
        data = b""
        while True:
            part = self._fetch(requests.GetReplay(id, len(data)), updates.ReplayPart)
            data += part.data
            if len(data) >= part.size or not part.data:
                return read_entries(data)

    def own(self, key: str) -> None:
        """Become the party's owner, who may start a cup."""
        self._ask(requests.Own(key))
        self._owner_key = key

    def start_cup(self, text: str, *, confirm: bool = False) -> None:
        """Start a cup, written as for `#cup`. With `confirm` it may cost the matches that are on."""
        try:
            request = desk.start_cup(read_cup(text))
        except ValueError as error:
            raise Refused("start_cup", Title.CANNOT_CHANGE_CUP, str(error)) from None
        self._order(replace(request, confirm=confirm))

    def go_on(self) -> None:
        """End the cup's wait: for guests, in a briefing, over the standings or at the ceremony."""
        self._order(requests.GoOn())

    def sit_out(self, out: bool = True) -> None:
        """Stay out of the cup's events, or come back in. It returns once `cup` shows that."""

        def is_shown() -> bool:
            rows = self.cup.standings if self.cup else []
            return all((row.part == Part.OUT) == out for row in rows if row.name == self.name)

        self._ask(requests.SitOut(out))
        with suppress(TimeoutError):  # The request may have been lost with its connection.
            self.wait(is_shown, _SHOWN_SECONDS)

    def play(self, move: str) -> None:
        """Make a move at a table, and wait until the server has stored it and shown it."""
        checked(requests.Move(0, move))
        self._exchange("move", lambda: self._guest.send_move(move))
        self.wait(lambda: not self._guest.awaits_move, timeout=float("inf"))

    def steer(self, direction: str, seat: int | None = None, at: int | None = None) -> None:
        """Steer a seat.

        In Kurve the direction holds until the next call; in Tron each call is one turn. It does not wait.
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
