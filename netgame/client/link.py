"""A login that outlasts its connections: it pings, notices silence and rejoins by itself."""

import math
import selectors
import socket
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from netgame import games
from netgame.client.chasers import Chasers
from netgame.client.handshake import Handshake, Kept
from netgame.client.pings import Pings
from netgame.client.receiver import Receiver
from netgame.client.resolver import Place, Resolver, numeric_place
from netgame.client.sockets import Sockets, explain, ready
from netgame.games.arena.game import ArenaGame
from netgame.protocol import SILENCE_SECONDS, ProtocolError, changes, datagrams, frames, requests, updates
from netgame.protocol.codes import Reason, Title
from netgame.protocol.identity import endpoint
from netgame.protocol.snapshots import Snapshot
from netgame.protocol.text import format_address

REJOIN_SECONDS = 300.0
RESTART_SECONDS = 1800.0
_CONNECT_SECONDS = 4.0
_RETRY_SECONDS = 0.5
_RETRY_CONNECT_SECONDS = 1.5
_RETRIED_GOODBYES = {Reason.SILENT, Reason.NO_LOGIN, Reason.FAULT, Reason.FULL}
_DOUBT_SECONDS = 3.0
"""How long the party is looked for elsewhere before a server at its address is joined as a new one."""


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
        kept: Sequence[Kept] | None = None,
        clock: Callable[[], float] = time.perf_counter,
    ) -> None:
        """With `kept`, the rejoin codes of earlier visits, a taken name is numbered until one is free."""
        self.clock = clock
        self.updates: deque[tuple[float, updates.Update]] = deque(maxlen=10_000)
        self.snapshots: deque[Snapshot] = deque(maxlen=128)
        self.receiver = Receiver()
        self.online = False
        self.ended: Ended | None = None
        self.reconnects = 0
        self.pings = Pings(clock())
        self.stall = 0.0
        """Seconds by which snapshots keep being held up, as whoever reads them has found."""
        self.on_news: Callable[[], None] = lambda: None
        self.awaits_restart = False
        """Whether a server that is stopped on purpose is waited for."""
        self.stopped = False
        """Whether that is what we are doing."""
        self._resolver = Resolver((host, port), clock)
        self._handshake = Handshake(login, kept)
        self._logging_in = False
        self._doubted_since = math.inf
        self._lock = threading.RLock()
        self._sockets: Sockets | None = None
        self._candidates: list[Any] = []
        self._welcome: updates.Welcome | None = None
        self._asked = False
        self._chasers = Chasers()
        self._changes = changes.Receiver()
        self._bell: tuple[socket.socket, ...] = ()
        """A pair, by which a key wakes the link's own thread in time for its chasers."""
        self._retry_at = self._lost_at = self._deadline = clock()
        self._patience = 0.0
        """Seconds left in which to rejoin."""

    @property
    def place(self) -> Place:
        """Where the party is, as far as we know."""
        return self._resolver.home

    @property
    def address(self) -> str:
        return format_address(*self.place)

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
    def delay(self) -> int:
        """Milliseconds there and back, with the stalls. Away from an arena only the pings can tell of those."""
        return round(max((self.pings.usual or 0.0) + self.stall, self.pings.slow) * 1000)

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
            with self._lock:
                place = self._resolver.next()
            try:  # Outside the lock, since looking up a name can take seconds.
                found = socket.getaddrinfo(*place, type=socket.SOCK_STREAM)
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
                why = f"What answers at {self.address} is not a netgame server. Check the port."
                if self._welcome and not self._logging_in:  # Our party may be elsewhere.
                    self._lost(why)
                else:
                    self._end(Ended(why))
            except OSError as error:
                self._lost(explain(error, self.address))
        if self.updates or self.snapshots or before != (self.online, self.ended):
            self.on_news()

    def _step(self, now: float) -> None:
        if self._welcome and self._welcome.party:
            self._search(self._welcome.party, now)
        if self._sockets is None:
            if not self._candidates:
                return
            family, *_, address = self._candidates.pop(0)
            self._sockets, self._asked = Sockets(family, address), False
            self._deadline = now + (_RETRY_CONNECT_SECONDS if self._welcome else _CONNECT_SECONDS)
        sockets = self._sockets
        if sockets.is_connected():
            if not self._asked:
                away = self._resolver.dialled != self.place
                self._deadline = now + (_RETRY_CONNECT_SECONDS if away else SILENCE_SECONDS)
                self._asked, self._candidates = True, []
                self._greet(sockets)
            for update in sockets.updates():
                if self._sockets is not sockets:
                    break
                if not self._logging_in:
                    self._take_answer(sockets, update, now)
                elif isinstance(update, updates.Update):
                    self._deadline = now + SILENCE_SECONDS
                    self._take(sockets, self._changes.whole(update), now)
            if self.online:
                self._keep_up(sockets, now)
        if now >= self._deadline and self._sockets:
            raise TimeoutError

    def _search(self, party: str, now: float) -> None:
        """It begins before the connection is given up, so that we can be back before a bot stands in."""
        if self.online and now < self._deadline - SILENCE_SECONDS / 2:
            self._resolver.stop_searching()
            return
        self._resolver.search(party)
        if self.online and self._resolver.has_moved:
            self._lost("The server has another address now.")

    def _greet(self, sockets: Sockets) -> None:
        if question := self._handshake.question():
            sockets.send(frames.encode(question))
        else:
            self._log_in(sockets)

    def _take_answer(self, sockets: Sockets, update: updates.Update | frames.Unknown, now: float) -> None:
        """Until we have logged in, nothing else that a server says is heeded."""
        match update:
            case updates.Identity():
                self._identified(sockets, update, now)
            case updates.Refusal():
                self._identified(sockets, None, now)
            case updates.Goodbye() if self._welcome:
                self._lost(update.message)
            case updates.Goodbye():
                self._end(Ended(update.message, reason=update.reason))

    def _identified(self, sockets: Sockets, identity: updates.Identity | None, now: float) -> None:
        dialled = self._resolver.dialled
        proved = self._handshake.answered(identity, format_address(*dialled), endpoint(sockets.tcp.getpeername()))
        if proved or not self._welcome:
            self._log_in(sockets)
            return
        if dialled == self._resolver.home:
            # A server that has forgotten us, or another that has been given our party's old address.
            self._doubted_since = min(self._doubted_since, now)
            if now >= self._doubted_since + _DOUBT_SECONDS:
                self._log_in(sockets)
                return
        self._lost(f"The server at {self.address} is not the party that you were at.")

    def _log_in(self, sockets: Sockets) -> bool:
        """False if there is no name left to try."""
        login = self._handshake.next_login()
        self._logging_in = login is not None
        if login:
            self._deadline = self.clock() + SILENCE_SECONDS
            sockets.send(frames.encode(login))
        return self._logging_in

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
                self._resolver.settle(self._resolver.dialled, sockets.tcp.getpeername()[:2])
                self._handshake.welcomed(update, self.address)
                self.stopped, self._doubted_since = False, math.inf
                self._welcome, self.online = update, True
                self.pings, self._chasers = Pings(now), Chasers()
                self.receiver.reconnected()
                self.receiver.watch(None, False, now)
            case updates.Refusal() if not self.online:
                self._refused(sockets, update)
                return
            case updates.Goodbye() if update.reason in _RETRIED_GOODBYES and self._welcome:
                self._lost(update.message)
            case updates.Goodbye(reason=Reason.MOVED) if place := numeric_place(update.address):
                self._resolver.settle(place, place)
                self._candidates, self._patience = [], max(self._patience, _CONNECT_SECONDS)
                self._lost(update.message)
                self._retry_at = now
            case updates.Goodbye(reason=Reason.SHUTDOWN) if self.awaits_restart and self._welcome:
                self._lost(update.message)
                self.stopped, self._patience = True, RESTART_SECONDS
            case updates.Goodbye():
                self._end(Ended(update.message, reason=update.reason))
            case updates.Room() if self._welcome:
                source = (self._welcome.run, update.id) if is_arena(update.game) else None
                self.receiver.watch(source, update.state == "playing", now)
            case updates.Left():
                self.receiver.watch(None, False, now)
        self.updates.append((now, update))

    def _refused(self, sockets: Sockets, refusal: updates.Refusal) -> None:
        if refusal.title == Title.NAME_TAKEN and self._log_in(sockets):
            return
        if refusal.title in (Title.TOO_MANY_TRIES, Title.MOVING) and self._welcome:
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
        if route := self.receiver.route(now, self.delay):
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
        self._sockets, self.online, self._logging_in = None, False, False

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
        self._resolver.stop_searching()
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
