"""Several bot clients, each with its own sockets, run by one loop."""

import random
import re
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from netgame import games
from netgame.client.bots.autopilot import Autopilot
from netgame.client.bots.file_pilot import FilePilot
from netgame.client.guest import Guest, scores_of
from netgame.client.link import Link, is_arena, wait_for
from netgame.duel.bot_process import BotFault, BotProcess
from netgame.games.contract import Game
from netgame.games.options import Value
from netgame.protocol import VERSION, changes, requests, updates
from netgame.protocol.codes import Phase, Title
from netgame.protocol.text import fold

_NAME = re.compile(r"bot-[a-z]{3}-[0-9]+")
"""What the clients of every group are called."""


class BotGroupError(Exception):
    """One line with the cause and the cure."""


class _Stopped(Exception):
    pass


class _Unseated(Exception):
    pass


class _CupIsOn(Exception):
    pass


@dataclass(frozen=True)
class Orders:
    host: str
    port: int
    game: Game
    count: int
    options: dict[str, Value] = field(default_factory=dict)
    room: str = ""
    level: str = "normal"
    seconds: float | None = None
    password: str = ""
    names: Sequence[str] = ()
    """One for each client, or none for names by lot."""
    files: Sequence[BotProcess] = ()
    """One for each client, to play `game` in place of the built-in bot; or none."""
    on_fault: Callable[[str], None] = print
    """Is told of a file's fault, unless that ends the group's run."""


def percentile(values: list[float], share: float) -> float | None:
    return sorted(values)[min(int(len(values) * share), len(values) - 1)] if values else None


def _has_readers(room: updates.Room, ours: list[Guest]) -> bool:
    """Among themselves, bot clients need no time to read."""
    present = {*room.watchers, *room.queue, *(seat.owner for seat in room.seats if seat.owner)}
    return not all(map(_NAME.fullmatch, present - {guest.name for guest in ours}))


def _is_on(cup: updates.Cup) -> bool:
    return cup.phase not in ("", Phase.CEREMONY)


class BotGroup:
    def __init__(self, orders: Orders) -> None:
        self._orders = orders
        self._pilots: list[Autopilot] = []
        self._refusals: list[updates.Refusal] = []
        self._deadline = float("inf")
        self._finals: dict[Guest, updates.Scoreboard] = {}
        self._played: dict[Guest, int] = {}
        self._room = ""
        """The folded name of the room that we are to play in."""
        self._entered: dict[Guest, int] = {}
        """That room's id, for each who has been in it."""
        self._started = False
        self._cup: updates.Cup | None = None
        """The cup that we are in, as it stood last. Its server seats us, so we ask for nothing."""
        self._cup_over = False
        self._told_part: set[tuple[Guest, int]] = set()
        """Who has told which cup whether they sit it out."""
        self._faulty: dict[Guest, int] = {}
        """The match that each has last lost by a fault."""
        self.stopping = threading.Event()

    @property
    def _guests(self) -> list[Guest]:
        return [pilot.guest for pilot in self._pilots]

    @property
    def _server_run(self) -> set[int]:
        return {guest.welcome.run for guest in self._guests if guest.welcome}

    def run(self) -> dict[str, Any]:
        """Play one match, or a cup to its end, and report on it."""
        try:
            with suppress(_Stopped):
                self._connect()
                if self._orders.seconds is not None:
                    self._deadline = time.perf_counter() + self._orders.seconds
                if not self._cup:  # To open a room would be to walk out of its briefing.
                    with suppress(_CupIsOn):
                        self._play()
                if self._cup:
                    self._until(lambda: self._cup_over, in_cup=True)
        finally:
            for guest in self._guests:
                guest.link.close()
        return self._report()

    def _play(self) -> None:
        game, count = self._orders.game, self._orders.count
        if count > game.max_players:
            raise BotGroupError(
                f"{game.title} seats {game.max_players}, not {count}. More bots can come only to a cup."
            )
        while True:
            run = self._server_run
            try:
                self._take_seats()
                self._until(self._is_over)
                return
            except _Unseated:
                # A restarted server knows only those who had a seat. Nobody has removed the others.
                if self._played or (self._server_run == run and self._room_exists()):
                    raise BotGroupError(
                        "The room was closed, or the bots were removed, before the match ended."
                    ) from None
                # The room ended while we waited for our turn in it, so we join it again or make it anew.
                self._started, self._room = False, ""
                self._entered = {g: g.room.id for g in self._guests if g.room and self._is_ours(g.room)}

    def _room_exists(self) -> bool:
        first = self._guests[0]
        before, ids = first.rooms, set(self._entered.values())
        first.link.send(requests.Show("rooms"))
        self._until(lambda: first.rooms is not before, Title.NO_SUCH_ROOM)
        self._refusals.clear()
        return any(room.id in ids for room in first.rooms)

    def _connect(self) -> None:
        orders, tag = self._orders, "".join(random.choices("abcdefghkmnprstuvwxyz", k=3))
        for number in range(1, orders.count + 1):
            name = orders.names[number - 1] if orders.names else f"bot-{tag}-{number}"
            login = requests.Login(VERSION, name, password=orders.password, program=True, changes=changes.KINDS)
            guest = Guest(Link(orders.host, orders.port, login, kept=()))
            file = orders.files[number - 1] if orders.files else None
            self._pilots.append(FilePilot(guest, orders.level, file) if file else Autopilot(guest, orders.level))
            # The first goes alone, so that a wrong password is one wrong try.
            if number in (1, orders.count):
                self._until(lambda: all(guest.settled for guest in self._guests), in_cup=True)

    def _take_seats(self) -> None:
        orders, first = self._orders, self._guests[0]
        name = orders.room
        if not name and first.room and first.room.game == orders.game.name:
            name = first.room.name  # The server has seated us in its `--game` room.
        found = next((room for room in first.rooms if fold(name) in (fold(room.name), str(room.id))), None)
        if found is None:
            before, reconnects = first.room.id if first.room else 0, first.link.reconnects
            first.link.send(requests.Create(orders.game.name, orders.options, name))
            # Another command may make the room between our look at the list and our request.
            self._until(
                lambda: (
                    self._refusals
                    or (first.room and first.room.id != before)
                    or (first.settled and first.link.reconnects != reconnects)
                ),
                Title.ROOM_EXISTS,
            )
            if not (self._refusals or first.room):
                raise _Unseated
            name = first.room.name if first.room and not self._refusals else name
            self._refusals.clear()
        elif found.game != orders.game.name:
            raise BotGroupError(f"Room {found.name} plays {found.game}. Pass that as --game, or name another --room.")
        else:
            name = found.name
        self._room = fold(name)
        asked: set[tuple[Guest, int]] = set()

        def all_are_in() -> bool:
            if self._refusals:
                raise _Unseated
            outside = [guest for guest in self._guests if guest not in self._entered]
            for guest in outside:
                # Once per connection, since a request is lost with its connection.
                if (guest, guest.link.reconnects) not in asked and guest.link.send(requests.Join(name)):
                    asked.add((guest, guest.link.reconnects))
            return not outside

        self._until(all_are_in, Title.NO_SUCH_ROOM)

    def _is_ours(self, room: updates.Room | None) -> bool:
        """Say whether the bots have come for this room.

        A `--game` server seats everyone in its own room first, whatever they have come for.
        """
        if room is None or self._cup:
            return room is not None and room.game in games.NAMES
        if room.game != self._orders.game.name:
            return False
        wanted = self._room or fold(self._orders.room)
        return not wanted or wanted in (fold(room.name), str(room.id))

    def _start(self, host: Guest, room: updates.Room) -> None:
        self._started = True
        seated, game = max(len(room.seats), self._orders.count), self._orders.game
        # Someone who tries out a bot wants to see it against a rival.
        for _ in range(game.enough_players(max(seated, 2) if self._orders.files else seated, room.options) - seated):
            host.link.send(requests.AddBot(self._orders.level))
        host.link.send(requests.Start())

    def _is_over(self) -> bool:
        playing = [guest for guest in self._guests if guest not in self._finals and guest not in self._faulty]
        if self._finals and not any(guest in self._played for guest in playing):
            return True
        for guest in playing:
            room = guest.room
            # One of us has made the room, or has been left as its host.
            if (
                room
                and guest.is_host
                and room.state != "playing"
                and not (room.wanted or self._started or self._played)
            ):
                self._start(guest, room)
        # While some of us play, it does not matter that one who only waited for a seat is out.
        needed = [guest for guest in playing if guest in self._played] or playing
        if any(guest.settled and guest.link.online and guest.room is None for guest in needed):
            raise _Unseated
        return False

    def _until(
        self, condition: Callable[[], object], expected_refusal: Title | None = None, in_cup: bool = False
    ) -> None:
        """Serve the bots until the condition is true.

        Unless `in_cup`, a cup puts an end to what is being waited for.
        """
        links = [guest.link for guest in self._guests]
        while True:
            for pilot in self._pilots:
                self._serve(pilot, expected_refusal)
            if self._cup and not in_cup:
                raise _CupIsOn
            if condition():
                return
            now = time.perf_counter()
            if now >= self._deadline or self.stopping.is_set():
                raise _Stopped
            due = min((pilot.due for pilot in self._pilots if pilot.due is not None), default=now + 0.05)
            wait_for(links, min(max(due - now, 0.0), 0.05))

    def _serve(self, pilot: Autopilot, expected_refusal: Title | None) -> None:
        guest = pilot.guest
        guest.link.pump()
        for update in guest.take_news():
            if isinstance(update, updates.Room) and self._is_ours(update):
                self._entered[guest] = update.id
                if update.state == "playing" and any(seat.owner == guest.name for seat in update.seats):
                    self._played[guest] = update.match
            elif isinstance(update, updates.Scoreboard) and update.final and self._played.get(guest) == update.match:
                self._finals.setdefault(guest, update)
            elif isinstance(update, updates.Refusal) and update.origin in ("create", "join", "start") and not self._cup:
                if update.title != expected_refusal:
                    raise BotGroupError(f"{update.title}. {update.message}")
                self._refusals.append(update)
            elif isinstance(update, updates.Refusal) and update.title == Title.ILLEGAL_MOVE and self._orders.files:
                self._give_up(guest, f"made an illegal move: {update.message.removesuffix('.')}")
        if guest.settled:
            self._follow_cup(guest, guest.cup or updates.Cup())
        done = self._cup_over if self._cup else guest in self._finals
        if guest.link.ended and not done:
            raise BotGroupError(guest.link.ended.message)
        if not guest.room or done or not self._is_ours(guest.room) or self._faulty.get(guest) == guest.room.match:
            pilot.due = None
        else:
            try:
                pilot.step(jitter=True, paced=_has_readers(guest.room, self._guests))
            except BotFault as fault:
                self._give_up(guest, str(fault))

    def _give_up(self, guest: Guest, fault: str) -> None:
        """Lose the match by leaving it. The others play on, and a cup seats this bot again at its next event."""
        self._faulty[guest] = guest.room.match if guest.room else -1
        if not self._cup and len(self._faulty) == len(self._pilots):
            raise BotGroupError(f"{guest.name} {fault}.")
        self._orders.on_fault(f"{guest.name} loses this match. It {fault}.")
        guest.link.send(requests.Leave())

    def _follow_cup(self, guest: Guest, cup: updates.Cup) -> None:
        if _is_on(cup) and (guest, cup.id) not in self._told_part:
            # The cup remembers who sat out under this name, for instance to practise in a room.
            self._told_part.add((guest, cup.id))
            guest.link.send(requests.SitOut(bool(self._orders.room)))
        if self._orders.room:
            return
        if self._cup is None:
            self._cup = cup if _is_on(cup) else None
        elif guest is self._guests[0]:
            self._cup_over = not _is_on(cup) or cup.id != self._cup.id
            if cup.phase and cup.id == self._cup.id:
                self._cup = cup

    def _report(self) -> dict[str, Any]:
        first = self._guests[0]
        board = next(iter(self._finals.values()), first.scoreboard)
        report: dict[str, Any] = {
            "finished": bool(self._finals),
            "scores": scores_of(board, first.table),
            "reconnects": sum(guest.link.reconnects for guest in self._guests),
        }
        if self._cup and self._cup.titled:
            scores = {row.name: row.points for row in self._cup.standings}
            report |= {"finished": self._cup_over, "scores": scores, "champion": self._cup.champion}
        if is_arena(self._orders.game.name):
            receivers = [guest.link.receiver for guest in self._guests]
            latencies = [round(seconds * 1000, 2) for pilot in self._pilots for seconds in pilot.latencies]
            report["transport"] = "udp" if all(r.transport == "udp" for r in receivers) else "tcp"
            report["current_frames"] = min((r.whole / r.sent for r in receivers if r.sent), default=None)
            report["key_to_snapshot_ms"] = {"p50": percentile(latencies, 0.5), "p99": percentile(latencies, 0.99)}
        return report
