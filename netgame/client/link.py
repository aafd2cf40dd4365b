"""A login that outlasts its connections: it pings, notices silence and rejoins by itself.

    CONNECTING ──welcome──> ONLINE <──welcome── REJOINING, WAITING_FOR_RESTART
                              └──a lost connection, or the server's shutdown──^

Every state but ONLINE dials the server, and every state can lead to ENDED: CONNECTING at its first failure, and the
two that rejoin when their patience runs out.
"""

import math
import selectors
import socket
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import Any, NamedTuple

from netgame import games
from netgame.client.credentials import Credentials, Kept
from netgame.client.pings import Pings
from netgame.client.receiver import Receiver
from netgame.client.resolver import Place, Resolver, numeric_place
from netgame.client.sockets import Sockets, explain, ready
from netgame.games.arena.game import ArenaGame
from netgame.protocol import SILENCE_SECONDS, ProtocolError, changes, datagrams, requests, updates
from netgame.protocol.codes import Reason, Title
from netgame.protocol.snapshots import Snapshot
from netgame.protocol.text import format_address
from netgame.protocol.tls import fingerprint

REJOIN_SECONDS = 300.0
RESTART_SECONDS = 1800.0
_CONNECT_SECONDS = 4.0
_RETRY_SECONDS = 0.5
_RETRY_CONNECT_SECONDS = 1.5
_RETRIED_GOODBYES = {Reason.SILENT, Reason.NO_LOGIN, Reason.FAULT, Reason.FULL}
_RETRIED_REFUSALS = {Title.TOO_MANY_TRIES, Title.MOVING, Title.STILL_CONNECTED}
_DOUBT_SECONDS = 3.0
"""How long the party is looked for elsewhere before another server at its address is joined as a new one."""


class State(Enum):
    CONNECTING = auto()
    """No server has welcomed us yet."""
    ONLINE = auto()
    REJOINING = auto()
    WAITING_FOR_RESTART = auto()
    """The server was stopped on purpose, so it is waited for much longer."""
    ENDED = auto()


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
    """A client's connection to a party. `pump` does all the work, from `start`'s thread or the caller's own loop."""

    def __init__(
        self,
        host: str,
        port: int,
        login: requests.Login,
        kept: Sequence[Kept] | None = None,
        clock: Callable[[], float] = time.perf_counter,
    ) -> None:
        """With `kept`, the rejoin codes of earlier visits, a taken name is numbered until one is free."""
        self.clock = clock
        self.state = State.CONNECTING
        self.ended: Ended | None = None
        """Why the state is ENDED."""
        self.updates: deque[tuple[float, updates.Update]] = deque(maxlen=10_000)
        self.snapshots: deque[Snapshot] = deque(maxlen=128)
        self.receiver = Receiver()
        self.reconnects = 0
        self.pings = Pings(clock())
        self.stall = 0.0
        """Seconds by which snapshots keep being held up, as whoever reads them has found."""
        self.on_news: Callable[[], None] = lambda: None
        self.awaits_restart = False
        """Whether a server's shutdown leads to WAITING_FOR_RESTART, and not to the end."""
        self._resolver = Resolver((host, port), clock)
        self._credentials = Credentials(login, kept)
        self._changes = changes.Receiver()
        self._welcome: updates.Welcome | None = None
        self._lock = threading.RLock()
        self._bell: tuple[socket.socket, ...] = ()
        """A socket pair, by which a key wakes the link's own thread in time for its chasers."""
        # The present try: its connection, the host name's other addresses, and the logins left to send.
        self._sockets: Sockets | None = None
        self._candidates: list[Any] = []
        self._logins: Iterator[requests.Login] = iter(())
        self._retry_at = self._lost_at = self._deadline = clock()
        self._patience = 0.0
        """Seconds left in which to rejoin."""
        self._doubted_since = math.inf
        """When another key first answered at the party's address."""

    @property
    def online(self) -> bool:
        return self.state is State.ONLINE

    @property
    def key(self) -> str:
        """The fingerprint of the party that last welcomed us."""
        return self.held.server

    @property
    def held(self) -> Kept:
        """Our rejoin code with the key that it is for. A queued welcome may be older, and from another party."""
        return self._credentials.held

    @property
    def place(self) -> Place:
        """Where the party is, as far as we know."""
        return self._resolver.home

    @property
    def address(self) -> str:
        return format_address(*self.place)

    def start(self) -> None:
        """Pump in a thread of its own until the link has ended."""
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
    def delay(self) -> int:
        """Milliseconds there and back, with the stalls. Away from an arena only the pings can tell of those."""
        return round(max((self.pings.usual or 0.0) + self.stall, self.pings.slow) * 1000)

    @property
    def due(self) -> float:
        """When the link next has something to send of its own accord."""
        sockets = self._sockets
        return min(self.pings.due, sockets.chasers.due) if self.online and sockets else math.inf

    def send(self, request: requests.Request) -> bool:
        """Send a request, or drop it and return False if the link is not online."""
        with self._lock:
            if self.online and self._sockets:
                self._sockets.send(request, self.clock())
                if self._bell and isinstance(request, requests.Keys):
                    with suppress(OSError):
                        self._bell[1].send(b"!")
            return self.online

    def close(self, log_out: bool = True) -> None:
        """End the link. Without `log_out` the server counts us as dropped, and keeps our seat."""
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
        """Do whatever is due: dial, log in, read, ping. Only the look-up of a host name can block."""
        before = self.state
        if self._sockets is None and not self._candidates and not self.ended and self.clock() >= self._retry_at:
            self._look_up()
        with self._lock:
            try:
                if not self.ended:
                    self._step(self.clock())
            except (OSError, ProtocolError) as error:
                if isinstance(error, ProtocolError) and self.state is State.CONNECTING:
                    self._candidates = []
                self._lost(explain(error, self.address))
        if self.updates or self.snapshots or self.state is not before:
            self.on_news()

    def _look_up(self) -> None:
        with self._lock:
            place = self._resolver.next()
        try:  # Outside the lock, since it can take seconds.
            found = socket.getaddrinfo(*place, type=socket.SOCK_STREAM)
            # A server listens on IPv4 unless told otherwise, and each silent address costs seconds.
            self._candidates = sorted(found, key=lambda entry: entry[0] != socket.AF_INET)
        except (OSError, UnicodeError) as error:
            with self._lock:
                self._lost(explain(error, self.address))

    def _step(self, now: float) -> None:
        if self._welcome:
            self._search(self._welcome.party, now)
        if self._sockets is None:
            if not self._candidates:
                return
            family, *_, address = self._candidates.pop(0)
            self._sockets = Sockets(family, address)
            self._deadline = now + (_CONNECT_SECONDS if self.state is State.CONNECTING else _RETRY_CONNECT_SECONDS)
        sockets = self._sockets
        was_connected, was_open = sockets.is_connected, sockets.is_open
        messages = sockets.advance()
        if sockets.is_connected and not was_connected:
            self._candidates = []
            self._deadline = now + (SILENCE_SECONDS if self._resolver.dialled == self.place else _RETRY_CONNECT_SECONDS)
        if sockets.is_open and not was_open:
            self._secured(sockets, now)
        while self._sockets is sockets and (message := next(messages, None)) is not None:
            if isinstance(message, updates.Update):
                self._deadline = now + SILENCE_SECONDS
                self._take(sockets, self._changes.whole(message), now)
        if self.online:
            self._keep_up(sockets, now)
        if now >= self._deadline and self._sockets:
            raise TimeoutError

    def _search(self, party: str, now: float) -> None:
        """Look for the party elsewhere, from half way to giving a connection up, to be back before a bot stands in."""
        if self.online and now < self._deadline - SILENCE_SECONDS / 2:
            self._resolver.stop_searching()
            return
        self._resolver.search(party)
        if self.online and self._resolver.has_moved:
            self._lost("The server has another address now.")

    def _secured(self, sockets: Sockets, now: float) -> None:
        """Log in, now that the server has shown its key, unless we are looking for a party that has another."""
        dialled = self._resolver.dialled
        if self.key and fingerprint(sockets.certificate) != self.key:
            if dialled == self.place:  # A new party on the same machine, or a stranger who has its old address.
                self._doubted_since = min(self._doubted_since, now)
            if dialled != self.place or now < self._doubted_since + _DOUBT_SECONDS:
                self._lost(f"The server at {self.address} is not the party that you were at.")
                return
        self._logins = self._credentials.logins(sockets.certificate, format_address(*dialled), sockets.device)
        self._log_in(sockets, now)

    def _log_in(self, sockets: Sockets, now: float) -> bool:
        """Send the next login, or return False if there is no name left to try."""
        if login := next(self._logins, None):
            self._deadline = now + SILENCE_SECONDS
            sockets.send(login, now)
        return login is not None

    def _take(self, sockets: Sockets, update: updates.Update, now: float) -> None:
        match update:
            case updates.Pages():
                for data in update.datagrams:
                    self._take_datagram(data, False, now)
                return
            case updates.Pong() if update.stamp % 2 == 0:  # Odd stamps are a `Client`'s own.
                self.pings.answered(update.stamp, now)
                return
            case updates.Refusal() if not self.online:
                self._refused(sockets, update, now)
                return
            case updates.Welcome():
                self._welcomed(sockets, update, now)
            case updates.Goodbye():
                self._dismissed(update, now)
            case updates.Room() if self._welcome:
                source = (self._welcome.run, update.id) if is_arena(update.game) else None
                self.receiver.watch(source, update.state == "playing", now)
            case updates.Left():
                self.receiver.watch(None, False, now)
        self.updates.append((now, update))

    def _welcomed(self, sockets: Sockets, welcome: updates.Welcome, now: float) -> None:
        self.reconnects += self._welcome is not None
        self._resolver.settle(self._resolver.dialled, sockets.tcp.getpeername()[:2])
        self._credentials.welcomed(welcome, sockets.certificate)
        self._welcome, self._doubted_since, self.pings = welcome, math.inf, Pings(now)
        self.receiver.reconnected()
        self.receiver.watch(None, False, now)
        self.state = State.ONLINE

    def _refused(self, sockets: Sockets, refusal: updates.Refusal, now: float) -> None:
        if refusal.title == Title.NAME_TAKEN and self._log_in(sockets, now):
            return
        if refusal.title in _RETRIED_REFUSALS and self.state is not State.CONNECTING:
            self._lost(refusal.message)
        else:
            self._end(Ended(refusal.message, title=refusal.title))

    def _dismissed(self, goodbye: updates.Goodbye, now: float) -> None:
        has_been_in = self.state is not State.CONNECTING
        if goodbye.reason == Reason.MOVED and (place := numeric_place(goodbye.address)):
            self._resolver.settle(place, place)
            self._patience = max(self._patience, _CONNECT_SECONDS)
            self._lost(goodbye.message)
            self._retry_at = now
        elif goodbye.reason in _RETRIED_GOODBYES and has_been_in:
            self._lost(goodbye.message)
        elif goodbye.reason == Reason.SHUTDOWN and has_been_in and self.awaits_restart:
            self._hang_up(now)
            self.state, self._patience = State.WAITING_FOR_RESTART, RESTART_SECONDS
        else:
            self._end(Ended(goodbye.message, reason=goodbye.reason))

    def _keep_up(self, sockets: Sockets, now: float) -> None:
        for data in sockets.datagrams():
            self._take_datagram(data, True, now)
        if ping := self.pings.take(now):
            self.send(ping)
        if self._welcome and self.receiver.wants_hello(now):
            sockets.send_datagram(datagrams.write_hello(self._welcome.token))
        if route := self.receiver.route(now, self.delay):
            self.send(route)
        sockets.send_chaser(now)

    def _take_datagram(self, data: bytes, by_udp: bool, now: float) -> None:
        with suppress(ProtocolError):  # Anyone on the network can send us anything.
            datagram = datagrams.read_datagram(data)
            if isinstance(datagram, datagrams.Cookie):
                self.receiver.cookie(datagram, now)
            elif snapshot := self.receiver.page(datagram, by_udp, now):
                self.snapshots.append(snapshot._replace(arrived=now))

    def _hang_up(self, now: float) -> None:
        """Abandon the connection, and pause before the next try."""
        if self._sockets:
            self._sockets.abandon()
            self._sockets.close()
        self._sockets, self._lost_at, self._retry_at = None, now, now + _RETRY_SECONDS

    def _lost(self, why: str) -> None:
        """Give the present try up, and with it the link if no patience and no address is left."""
        now = self.clock()
        if self.online:
            self.state, self._patience = State.REJOINING, REJOIN_SECONDS
        else:  # Time in which this machine slept was not spent trying.
            self._patience -= min(now - self._lost_at, 2 * SILENCE_SECONDS)
        self._hang_up(now)
        if not self._candidates and self._patience <= 0:
            self._end(Ended(why))

    def _end(self, why: Ended) -> None:
        if self._sockets:
            self._sockets.close()
        self._resolver.stop_searching()
        self._sockets, self.ended, self.state = None, self.ended or why, State.ENDED


def wait_for(links: list[Link], seconds: float) -> None:
    """Wait until one of the links has something to read or to send."""
    seconds = max(min([seconds, *(link.due - link.clock() for link in links)]), 0)
    sockets = [sock for link in links for sock in link.sockets]
    if not sockets:
        time.sleep(min(seconds, 0.005))
        return
    with suppress(OSError, ValueError, KeyError):  # Another thread may close a socket under us.
        ready(sockets, selectors.EVENT_READ, seconds)
