"""A real server and headless clients inside a test, on loopback."""

import threading
import time
from pathlib import Path
from typing import Self

from netgame.client import Client
from netgame.client.link import Link
from netgame.protocol import requests
from netgame.server import loop
from netgame.testing.poor_link import Conditions, PoorLink
from netgame.testing.relay import Relay

__all__ = ["Server"]

_MOST_LAG = 1
"""With much more, a client would take the server for silent."""


class Server:
    """A server for tests.

    Its clock moves only while a client waits or `advance` is called, so a match takes no real time.
    With `realtime` it runs in a thread by the real clock instead, for clients that are other programs.
    `lag` is the seconds of delay each way on its game port.
    """

    def __init__(
        self,
        *,
        seed: int | None = 1,
        password: str = "",
        data_dir: str | Path | None = None,
        realtime: bool = False,
        lag: float = 0,
    ) -> None:
        if not isinstance(lag, int | float) or not 0 <= lag <= _MOST_LAG:
            raise ValueError(f"lag must be from 0 to {_MOST_LAG} seconds, not {lag!r}.")
        self._now = 0.0
        self._realtime = realtime
        self._closed = False
        self._links: list[Link] = []
        folder = None if data_dir is None else Path(data_dir)
        self._config = loop.Config(telnet_port=0, data_dir=folder, password=password, seed=seed)
        self._relays: list[Relay] = []
        self._carriers: list[threading.Thread] = []
        self._open()
        self._lagging_port = self._port_behind(Conditions(delay=lag)) if lag else None

    def _port_behind(self, conditions: Conditions, seed: int = 1) -> int:
        """Another port, which leads to the game port over a seeded poor link."""
        clock = time.perf_counter if self._realtime else self._clock
        relay = Relay(self._server.port, PoorLink(conditions, seed), clock)
        self._relays.append(relay)
        if self._realtime:
            self._carriers.append(threading.Thread(target=self._carry, args=(relay,), name="netgame lag", daemon=True))
            self._carriers[-1].start()
        return relay.port

    def _carry(self, relay: Relay) -> None:
        while relay in self._relays:
            relay.pump(0.02)

    def _open(self) -> None:
        self._server = loop.Server(self._config, None if self._realtime else self._clock)
        self._thread = threading.Thread(target=self._server.run, name="netgame server", daemon=True)
        if self._realtime:
            self._thread.start()

    def _clock(self) -> float:
        return self._now

    @property
    def address(self) -> str:
        return f"127.0.0.1:{self._lagging_port or self._server.port}"

    @property
    def telnet_port(self) -> int:
        return self._server.telnet_port or 0

    @property
    def owner_key(self) -> str:
        """The key that `Client.own` takes."""
        return self._server.party.owner_key

    def client(self, name: str, *, password: str = "", code: str = "", watch: bool = False) -> Client:
        """A client that is logged in. It is closed with the server."""
        return self._client_at(self.address, name, password, code, watch)

    def _client_at(self, address: str, name: str, password: str = "", code: str = "", watch: bool = False) -> Client:
        if self._realtime:
            client = Client(address, name, password=password, code=code, watch=watch)
            self._links.append(client._link)
            return client
        server = self

        class Stepped(Client):
            def _make_link(self, host: str, port: int, login: requests.Login) -> Link:
                return Link(host, port, login, clock=server._clock)

            def _start(self) -> None:
                server._links.append(self._link)

            def _pass_time(self, seconds: float) -> None:
                server._step()

        return Stepped(address, name, password=password, code=code, watch=watch)

    def drop(self, client: Client, seconds: float = 0.5) -> None:
        """Cut a client's connection. It rejoins by itself after that long."""
        client._link.cut(seconds)

    def advance(self, seconds: float) -> None:
        """Let that much of the server's time pass."""
        if self._realtime:
            time.sleep(seconds)
            return
        for _ in range(round(seconds / loop.STEP)):
            self._step()

    def _step(self) -> None:
        self._pump_relays()
        self._now += loop.STEP
        self._pump_relays()
        if not self._closed:
            self._server.tick()
        self._pump_relays()
        for link in self._links:
            link.pump()

    def _pump_relays(self) -> None:
        for relay in self._relays:
            relay.pump()

    def _stop(self, quietly: bool) -> None:
        self._server.stop()
        if self._realtime:
            self._thread.join()
        self._server.close(quietly)

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._stop(quietly=False)
        for link in self._links:
            link.close(log_out=False)
        relays, self._relays = self._relays, []
        for carrier in self._carriers:
            carrier.join()
        for relay in relays:
            relay.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
