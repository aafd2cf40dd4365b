"""Carries messages between the TCP connections and the party."""

import selectors
import socket
import ssl
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count

from netgame.protocol import ProtocolError, frames, tls
from netgame.protocol.codes import Reason
from netgame.protocol.requests import Login, Own, Route
from netgame.protocol.text import clean
from netgame.protocol.updates import Goodbye, Update
from netgame.server.dialect import Dialect
from netgame.server.game_port import GamePort, is_http, turn_away
from netgame.server.handshakes import Handshakes
from netgame.server.party import limits
from netgame.server.party.party import Party
from netgame.server.peers import plain_host
from netgame.server.tcp import Connection
from netgame.server.udp import Sender

_ACCEPTS_A_POLL = 64
_LINGER_SECONDS = 1.0
_SPARE_CONNECTIONS = 6
"""For telling those past the limit. With the server's own five sockets, Windows can select on them all: 512."""


class Connections:
    def __init__(
        self,
        party: Party,
        selector: selectors.BaseSelector,
        clock: Callable[[], float],
        deliver: Callable[[], None],
        make_sender: Callable[[Callable[[Sequence[int], Update], None]], Sender],
        context: ssl.SSLContext,
        admits: Callable[[str], bool],
    ) -> None:
        """`deliver` carries out the party's effects, some of which come back here. `admits` judges an address."""
        self._party = party
        self._selector = selector
        self._clock = clock
        self._deliver = deliver
        self._admits = admits
        self.sender = make_sender(self._send_unless_behind)
        self.handshakes = Handshakes(context)
        self._ids = count(1)
        self._connections: dict[int, Connection] = {}
        self._dirty: set[Connection] = set()
        self._parked: set[Connection] = set()
        self._lingering: dict[Connection, None] = {}
        self._put_off: list[Callable[[], None]] = []
        self.in_arenas: set[int] = set()
        """While there are any, only these are read at once. Others and newcomers wait for the tick's snapshots."""

    def accept(self, listener: socket.socket, dialect: Callable[[], Dialect]) -> None:
        if self.in_arenas:
            self._put_off.append(partial(self._accept, listener, dialect))
        else:
            self._accept(listener, dialect)

    def _accept(self, listener: socket.socket, dialect: Callable[[], Dialect]) -> None:
        for _ in range(_ACCEPTS_A_POLL):
            try:
                sock, address = listener.accept()
            except OSError:
                return
            if not address:  # macOS gives none for a connection that has been reset meanwhile.
                sock.close()
                continue
            host = plain_host(address[0])
            connection = Connection(next(self._ids), sock, dialect(), host)
            self._connections[connection.id] = connection
            self._watch(connection)
            self._dirty.add(connection)
            timing = connection.dialect.login_seconds, connection.dialect.silence_seconds
            session = self._party.connect(connection.id, host, self._clock(), *timing)
            session.reached = plain_host(sock.getsockname()[0])
            self.sender.expect(connection.id, session.token)
            if not self._admits(host):
                self._party.turn_away(connection.id)
            self._deliver()
            # After a stall a client's old tries wait here too. Its newest login must be the last to count.
            self._ready(connection)

    def _watch(self, connection: Connection) -> None:
        events = selectors.EVENT_WRITE if connection.behind else 0
        if connection.unread is None and not connection.queued:
            events |= selectors.EVENT_READ
        if events != connection.events:
            if connection.events:
                self._selector.unregister(connection.socket)
            if events:
                self._selector.register(connection.socket, events, partial(self._ready, connection))
            connection.events = events

    def _ready(self, connection: Connection) -> None:
        if self.in_arenas and connection.id not in self.in_arenas:
            self._put_off.append(partial(self._serve, connection))
        else:
            self._serve(connection)

    def _serve(self, connection: Connection) -> None:
        if connection.id not in self._connections:
            return
        if connection.behind:
            self._dirty.add(connection)
        if connection.unread is not None or connection.queued:
            return
        data, channel = connection.read(), connection.tls
        if data is None:
            connection.flush()
            self._drop(connection)
        elif not data:
            self._keep_fetching(connection)  # It has taken some of a long answer.
        elif connection.closes is not None and not connection.parting:
            return
        elif channel and channel.is_open:
            try:
                plain = channel.receive(data)
            except ProtocolError:
                self._drop(connection)
            else:
                self._take(connection, plain)
        elif channel or (not connection.has_spoken and data[0] == tls.FIRST_BYTE):
            self.handshakes.add(connection, data, self._clock())
            self._watch(connection)
        else:
            self._take(connection, data)

    def _keep_fetching(self, connection: Connection) -> None:
        """Give a browser's connection for files more time, since it is busy."""
        dialect = connection.dialect
        if isinstance(dialect, GamePort) and dialect.is_fetching:
            self._party.extend_login(connection.id, dialect.login_seconds)
            if connection.closes is not None:
                del self._lingering[connection]
                self.close(connection.id)

    def shake_hands(self) -> bool:
        """Give waiting TLS handshakes their turns. Returns whether any had one."""
        worked = False
        for connection, plain in self.handshakes.work(self._clock()) if self.handshakes else ():
            worked = True
            if plain is None:
                connection.flush()
                self._drop(connection)
            else:
                self._dirty.add(connection)
                self._take(connection, plain)
        return worked

    def _take(self, connection: Connection, plain: bytes) -> None:
        if connection.tls and not connection.has_spoken and connection.closes is None and is_http(plain):
            connection.parting = Goodbye(Reason.MALFORMED, "Open this page with http://, not https://.")
            self._party.dismiss(connection.id, Reason.MALFORMED, connection.parting.message)
        if plain and connection.parting:
            connection.outgoing += turn_away(plain, connection.parting)
            connection.parting = None
            self._dirty.add(connection)
        elif plain and connection.closes is None:
            connection.has_spoken, connection.unread = True, connection.dialect.read(plain)
            self._work_through(connection)
        else:
            connection.await_more()

    def _work_through(self, connection: Connection) -> None:
        party, id, now, dialect = self._party, connection.id, self._clock(), connection.dialect
        typed = dialect.silence_seconds is None
        try:
            for item in connection.unread or ():
                if not isinstance(item, bytes):
                    if isinstance(item, Route):
                        self.sender.route(id, item)
                    elif isinstance(item, Login | Own):
                        party.describe(id, isinstance(dialect, GamePort) and dialect.is_native, bool(connection.tls))
                    party.receive(id, item, now)
                elif party.hear(id, now):
                    connection.outgoing += item
                    self._dirty.add(connection)
                    self._keep_fetching(connection)
                if party.has_effects:
                    self._deliver()
                if connection.closes is not None:
                    break
                if typed and party.is_storing_for(id):
                    # A line typed ahead answers the table as it will be, so it waits until that has been sent.
                    self._parked.add(connection)
                    self._watch(connection)
                    return
        except ProtocolError as error:
            party.dismiss(id, Reason.MALFORMED, clean(str(error))[:300])
        except Exception as error:
            party.fault(id, error)
        connection.unread = None
        connection.await_more()
        if typed:
            self._watch(connection)

    def resume(self) -> bool:
        """Go on with the connections that have waited for the snapshots or the store. False if there were none."""
        if self._put_off:
            put_off, self._put_off = self._put_off, []
            for serve in put_off:
                serve()
            return True
        ready = self._parked and [parked for parked in self._parked if not self._party.is_storing_for(parked.id)]
        for connection in ready:
            self._parked.remove(connection)
            self._work_through(connection)
        return bool(ready)

    def send(self, to: Sequence[int], update: Update) -> None:
        frame = b""
        for id in to:
            if (connection := self._connections.get(id)) and connection.closes is None:
                if not connection.has_spoken:
                    if isinstance(update, Goodbye) and update.reason in (Reason.FULL, Reason.OUTSIDE):
                        connection.parting = update
                    continue
                try:
                    frame = frame or frames.encode(update)
                    connection.outgoing += connection.dialect.write(update, frame)
                except Exception as error:
                    self.close(id)
                    self._party.fault(id, error)
                self._dirty.add(connection)

    def _send_unless_behind(self, to: Sequence[int], snapshot: Update) -> None:
        """A client that is behind skips snapshots until it has caught up."""
        self.send([id for id in to if (connection := self._connections.get(id)) and not connection.behind], snapshot)

    def close(self, id: int) -> None:
        if connection := self._connections.get(id):
            connection.closes = self._clock() + _LINGER_SECONDS
            self.sender.forget(id)
            self._lingering[connection] = None
            self._dirty.add(connection)

    def flush(self) -> None:
        while self._dirty:
            connection = self._dirty.pop()
            try:
                connection.outgoing += connection.dialect.conclude() if connection.closes is None else b""
            except Exception as error:
                self.close(connection.id)
                self._party.fault(connection.id, error)
            if connection.flush():
                self._watch(connection)
            else:
                self._drop(connection)
        while self._lingering:
            oldest = next(iter(self._lingering))
            crowded = len(self._connections) > limits.CONNECTIONS + _SPARE_CONNECTIONS
            if not crowded and self._clock() < (oldest.closes or 0):
                break
            self._drop(oldest)

    def _drop(self, connection: Connection) -> None:
        del self._connections[connection.id]
        self._dirty.discard(connection)
        self._parked.discard(connection)
        self._lingering.pop(connection, None)
        self.handshakes.forget(connection)
        if connection.events:
            self._selector.unregister(connection.socket)
        connection.close()
        self.sender.forget(connection.id)
        self._party.disconnect(connection.id, self._clock())
        self._deliver()

    def drop_all(self) -> None:
        for connection in self._connections.values():
            connection.close()
