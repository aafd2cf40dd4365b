"""A login that outlasts its connections: it pings, notices silence and rejoins by itself."""

import math
import selectors
import socket
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.structs import replace

from netgame import games
from netgame.client.chasers import Chasers
from netgame.client.pings import Pings
from netgame.client.receiver import Receiver
from netgame.client.sockets import Sockets, explain, ready
from netgame.games.arena.game import ArenaGame
from netgame.protocol import SILENCE_SECONDS, ProtocolError, datagrams, frames, requests, updates
from netgame.protocol.codes import Reason, Title
from netgame.protocol.snapshots import Snapshot
from netgame.protocol.text import format_address, numbered

REJOIN_SECONDS = 300.0
_CONNECT_SECONDS = 4.0
_RETRY_SECONDS = 0.5
_RETRY_CONNECT_SECONDS = 1.5
_RETRIED_GOODBYES = {Reason.SILENT, Reason.NO_LOGIN, Reason.FAULT, Reason.FULL}
_MOST_NAMES = 99


class Ended(NamedTuple):
    """Why a link is closed for good."""

    message: str
    title: str = ""
    """The refusal's, if the login was refused."""
    reason: str = ""
    """The goodbye's, if the server said one."""


def is_arena(game: str) -> bool:
    return game in games.NAMES and isinstance(games.load(game), ArenaGame)


class Link:
    """`pump` does all the work, from the thread that `start` makes or from the owner's loop."""

    def __init__(
        self,
        host: str,
        port: int,
        login: requests.Login,
        codes: Callable[[str], str] | None = None,
        clock: Callable[[], float] = time.perf_counter,
    ) -> None:
        """With `codes`, which gives the stored rejoin code for a name, a taken name is numbered until one is free."""
        self.address = format_address(host, port)
        self.clock = clock
        self.updates: deque[tuple[float, updates.Update]] = deque(maxlen=10_000)
        self.snapshots: deque[Snapshot] = deque(maxlen=128)
        self.receiver = Receiver()
        self.online = False
        self.ended: Ended | None = None
        self.reconnects = 0
        self.pings = Pings(clock())
        self.on_news: Callable[[], None] = lambda: None
        self._where = (host, port)
        self._login = login
        self._codes = codes
        self._name_number = 1
        self._lock = threading.RLock()
        self._sockets: Sockets | None = None
        self._candidates: list[Any] = []
        self._welcome: updates.Welcome | None = None
        self._asked = False
        self._chasers = Chasers()
        self._bell: tuple[socket.socket, ...] = ()
        """A pair, by which a key wakes the link's own thread in time for its chasers."""
        self._retry_at = self._lost_at = self._deadline = clock()
        self._patience = 0.0
        """Seconds left in which to rejoin."""

    def start(self) -> None:
        threading.Thread(target=self._run, name="netgame link", daemon=True).start()

    def _run(self) -> None:
        heard, rung = socket.socketpair()
        with heard, rung:
            heard.setblocking(False)
            rung.setblocking(False)
            self._bell = heard, rung
            while not self.ended:
                self.pump()
                wait_for([self], 0.05)
                with suppress(OSError):
                    heard.recv(1024)

    @property
    def sockets(self) -> list[socket.socket]:
        sockets = self._sockets
        return [sockets.tcp, sockets.udp, *self._bell[:1]] if sockets and sockets.udp else []

    @property
    def due(self) -> float:
        """When it next has something to send of its own accord."""
        return min(self.pings.due, self._chasers.due) if self.online else math.inf

    def send(self, request: requests.Request) -> bool:
        """False if it was dropped, because the link is down."""
        with self._lock:
            if self.online and self._sockets:
                self._sockets.send(self._chasers.before(frames.encode(request)))
                if isinstance(request, requests.Keys):
                    self._chasers.chase(self.clock())
                    if self._bell:
                        with suppress(OSError):
                            self._bell[1].send(b"!")
            return self.online

    def close(self, log_out: bool = True) -> None:
        """Without `log_out` the server counts us as dropped, and keeps our seat."""
        with self._lock:
            if log_out:
                self.send(requests.Logout())
            self._end(Ended("The client has been closed."))

    def cut(self, seconds: float = _RETRY_SECONDS) -> None:
        """Lose the connection, and stay away for so long."""
        with self._lock:
            self._lost("The connection was cut.")
            self._candidates, self._retry_at = [], self.clock() + seconds

    def pump(self) -> None:
        before = (self.online, self.ended)
        if self._sockets is None and not self._candidates and not self.ended and self.clock() >= self._retry_at:
            try:  # Outside the lock, since looking up a name can take seconds.
                found = socket.getaddrinfo(*self._where, type=socket.SOCK_STREAM)
                # A server listens on IPv4 unless told otherwise, and each silent address costs seconds.
                self._candidates = sorted(found, key=lambda entry: entry[0] != socket.AF_INET)
            except (OSError, UnicodeError) as error:
                with self._lock:
                    self._lost(explain(error, self.address))
        with self._lock:
            try:
                if not self.ended:
                    self._step(self.clock())
            except ProtocolError:
                self._end(Ended(f"What answers at {self.address} is not a netgame server. Check the port."))
            except OSError as error:
                self._lost(explain(error, self.address))
        if self.updates or self.snapshots or before != (self.online, self.ended):
            self.on_news()

    def _step(self, now: float) -> None:
        if self._sockets is None:
            if not self._candidates:
                return
            family, *_, address = self._candidates.pop(0)
            self._sockets, self._asked = Sockets(family, address), False
            self._deadline = now + (_RETRY_CONNECT_SECONDS if self._welcome else _CONNECT_SECONDS)
        sockets = self._sockets
        if sockets.is_connected():
            if not self._asked:
                self._asked, self._candidates, self._deadline = True, [], now + SILENCE_SECONDS
                self._log_in(sockets)
            for update in sockets.updates():
                self._deadline = now + SILENCE_SECONDS
                if isinstance(update, updates.Update) and self._sockets is sockets:
                    self._take(sockets, update, now)
            if self.online:
                self._keep_up(sockets, now)
        if now >= self._deadline and self._sockets:
            raise TimeoutError

    def _log_in(self, sockets: Sockets) -> None:
        login = self._login
        if self._welcome:
            login = replace(login, name=self._welcome.name, code=self._welcome.code, take_over=True)
        elif self._codes:
            # A second window on this machine has the same codes, and must not unseat the first.
            name = numbered(login.name, self._name_number)
            login = replace(login, name=name, code=self._codes(name), take_over=False)
        sockets.send(frames.encode(login))

    def _take(self, sockets: Sockets, update: updates.Update, now: float) -> None:
        match update:
            case updates.Pages():
                for data in update.datagrams:
                    self._take_datagram(data, False, now)
                return
            case updates.Pong() if update.stamp % 2 == 0:  # Odd stamps are left to the link's owner.
                self.pings.answered(update.stamp, now)
                return
            case updates.Welcome():
                self.reconnects += self._welcome is not None
                self._welcome, self.online = update, True
                self.pings, self._chasers = Pings(now), Chasers()
                self.receiver.reconnected()
                self.receiver.watch(None, False, now)
            case updates.Refusal() if not self.online:
                self._refused(sockets, update)
                return
            case updates.Goodbye() if update.reason in _RETRIED_GOODBYES and self._welcome:
                self._lost(update.message)
            case updates.Goodbye():
                self._end(Ended(update.message, reason=update.reason))
            case updates.Room() if self._welcome:
                source = (self._welcome.run, update.id) if is_arena(update.game) else None
                self.receiver.watch(source, update.state == "playing", now)
            case updates.Left():
                self.receiver.watch(None, False, now)
        self.updates.append((now, update))

    def _refused(self, sockets: Sockets, refusal: updates.Refusal) -> None:
        if refusal.title == Title.NAME_TAKEN and self._codes and self._name_number < _MOST_NAMES:
            self._name_number += 1
            self._welcome = None
            self._log_in(sockets)
        elif refusal.title == Title.TOO_MANY_TRIES and self._welcome:
            self._lost(refusal.message)
        else:
            self._end(Ended(refusal.message, title=refusal.title))

    def _keep_up(self, sockets: Sockets, now: float) -> None:
        for data in sockets.datagrams():
            self._take_datagram(data, True, now)
        if ping := self.pings.take(now):
            self.send(ping)
        if self._welcome and self.receiver.wants_hello(now):
            sockets.send_datagram(datagrams.write_hello(self._welcome.token))
        if route := self.receiver.route(now):
            self.send(route)
        sockets.send(self._chasers.take(now))

    def _take_datagram(self, data: bytes, by_udp: bool, now: float) -> None:
        with suppress(ProtocolError):  # Anyone on the network can send us anything.
            datagram = datagrams.read_datagram(data)
            if isinstance(datagram, datagrams.Cookie):
                self.receiver.cookie(datagram, now)
            elif snapshot := self.receiver.page(datagram, by_udp, now):
                self.snapshots.append(snapshot._replace(arrived=now))

    def _hang_up(self) -> None:
        if self._sockets:
            self._sockets.close()
        self._sockets, self.online = None, False

    def _lost(self, why: str) -> None:
        now = self.clock()
        # Time in which this machine slept was not spent trying.
        spent = min(now - self._lost_at, 2 * SILENCE_SECONDS)
        self._patience = REJOIN_SECONDS if self.online else self._patience - spent
        if self._sockets:
            self._sockets.abandon()
        self._hang_up()
        self._lost_at, self._retry_at = now, now + _RETRY_SECONDS
        if not self._candidates and self._patience <= 0:
            self._end(Ended(why))

    def _end(self, why: Ended) -> None:
        self._hang_up()
        self.ended = self.ended or why


def wait_for(links: list[Link], seconds: float) -> None:
    """Until one of the links has something to read or to send."""
    seconds = max(min([seconds, *(link.due - link.clock() for link in links)]), 0)
    sockets = [sock for link in links for sock in link.sockets]
    if not sockets:
        time.sleep(min(seconds, 0.005))
        return
    with suppress(OSError, ValueError, KeyError):  # Another thread may close a socket under us.
        ready(sockets, selectors.EVENT_READ, seconds)
