"""`testing.Server` with what the socket tests need besides: bots at the keys, raw connections, a bad link, a crash."""

import random
import socket
from contextlib import ExitStack, closing, suppress
from dataclasses import replace

import pytest

from netgame.client.bots.autopilot import Autopilot
from netgame.client.sockets import Sockets
from netgame.protocol import VERSION, frames, requests, tls, updates
from netgame.server.loop import STEP
from netgame.server.party_key import PartyKey
from netgame.store.database import Store
from netgame.testing import Server


class Opened:
    """Lets a test read what a client keeps to itself, such as its `link` and its `table`."""

    def __getattr__(self, name):
        return getattr(self._guest, name)


class Rig(Server):
    def __init__(self, data_dir=None, **config):
        self._changes = config
        self._sockets = ExitStack()
        self.pilots = []
        self.raws = []
        super().__init__(data_dir=data_dir)

    def _open(self):
        self._config = replace(self._config, **self._changes)
        super()._open()
        self._changes["port"] = self.port = self._server.port

    def client(self, name, **login):
        client = super().client(name, **login)
        client.__class__ = type("Client", (type(client), Opened), {})
        return client

    def close(self):
        super().close()
        self._sockets.close()

    def kill(self):
        """Nobody is told, and the clients go on without a server until `revive`."""
        self._stop(quietly=True)
        self._closed = True

    def revive(self):
        self._open()
        self._closed = False

    def room(self, game, options=None, names=("Ann", "Bo"), start=True):
        host, *others = clients = [self.client(name) for name in names]
        host.create(game, options)
        for other in others:
            other.join(host.room.name)
        if start:
            host.start()
        self.run(STEP)
        for client in clients:
            client.poll(0)
        return clients

    def automate(self, *clients, level="easy"):
        """A bot plays for each during `run` and `until`."""
        self.pilots += [Autopilot(client, level, seed) for seed, client in enumerate(clients)]

    def step(self):
        self._step()
        for pilot in self.pilots:
            pilot.guest.take_news()
            pilot.step()
        for raw in self.raws:
            raw.read()

    def run(self, seconds):
        for _ in range(round(seconds / STEP)):
            self.step()

    def until(self, condition, seconds=30):
        """Returns how long it took, by the server's clock."""
        for step in range(round(seconds / STEP) + 1):
            if condition():
                return step * STEP
            self.step()
        pytest.fail(f"It did not happen within {seconds} s.")

    def raw(self, name=None, code="", telnet=False, reads=True):
        raw = Raw(self._sockets.enter_context(socket.socket()), self.telnet_port if telnet else self.port)
        if reads:
            self.raws.append(raw)
        if name:
            raw.send(f"#name {name}\r\n".encode() if telnet else requests.Login(VERSION, name, code))
            self.run(2 * STEP)
        return raw

    def udp(self):
        sock = self._sockets.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        sock.connect(("127.0.0.1", self.port))
        sock.setblocking(False)
        return sock


class Raw:
    """A connection that does nothing by itself, not even ping."""

    def __init__(self, sock, port):
        self.socket, self.received, self.closed = sock, bytearray(), False
        self._updates, self._reader, self._parsed = [], frames.update_reader(), 0
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        sock.connect(("127.0.0.1", port))
        sock.setblocking(False)

    def send(self, *messages):
        with suppress(OSError):  # The server may have closed it.
            self.socket.send(b"".join(m if isinstance(m, bytes) else frames.encode(m) for m in messages))

    def read(self):
        try:
            while data := self.socket.recv(1 << 16):
                self.received += data
            self.closed = True
        except BlockingIOError:
            pass
        except OSError:
            self.closed = True

    def all(self, kind):
        self._updates += self._reader.feed(bytes(self.received[self._parsed :]))
        self._parsed = len(self.received)
        return [update for update in self._updates if isinstance(update, kind)]

    @property
    def goodbye(self):
        (goodbye,) = self.all(updates.Goodbye)
        return goodbye


def open_channels():
    """A client's and a server's end of TLS, after their handshake."""
    with closing(Store(None)) as store:
        client, server = tls.Channel(), tls.Channel(PartyKey(store).context)
    while not server.is_open:
        server.receive(client.take())
        client.receive(server.take())
    return client, server


def drain(sock):
    datagrams = []
    with suppress(BlockingIOError):
        while True:
            datagrams.append(sock.recv(2048))
    return datagrams


class Weather:
    """Loses a seeded share of every client's datagrams in both directions, and all that are over `largest`."""

    def __init__(self, monkeypatch):
        self.loss, self.largest = 0.0, 1200
        self.bytes = 0
        """What the server has sent by UDP, with the headers."""
        chance, receive, send = random.Random(1).random, Sockets.datagrams, Sockets.send_datagram

        def datagrams(sockets):
            for data in receive(sockets):
                self.bytes += len(data) + 28
                if chance() >= self.loss and len(data) <= self.largest:
                    yield data

        monkeypatch.setattr(Sockets, "datagrams", datagrams)
        monkeypatch.setattr(
            Sockets, "send_datagram", lambda sockets, data: chance() >= self.loss and send(sockets, data)
        )


@pytest.fixture
def make_rig(caplog):
    """The test fails if the server logs a fault."""
    with ExitStack() as stack:
        yield lambda **config: stack.enter_context(Rig(**config))
    assert not [record.getMessage() for record in caplog.get_records("call") if record.name == "netgame.server"]


@pytest.fixture
def rig(make_rig):
    return make_rig()


@pytest.fixture
def weather(monkeypatch):
    return Weather(monkeypatch)
