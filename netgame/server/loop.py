"""The tick loop. It selects on plain sockets, which behaves the same on Linux, macOS and Windows."""

import logging
import secrets
import selectors
import time
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from pathlib import Path

from netgame import games
from netgame.games.arena.game import ArenaGame
from netgame.games.arena.line import RATE
from netgame.protocol import DISCOVERY_PORT
from netgame.server import peers, ports
from netgame.server.addresses import AddressWatch
from netgame.server.connections import Connections
from netgame.server.discovery import Responder
from netgame.server.game_port import GamePort
from netgame.server.party.effects import Broadcast, Close, Fault, Job, Send
from netgame.server.party.party import Party, Preset, Setup
from netgame.server.party.setup import CupPreset
from netgame.server.party_key import PartyKey
from netgame.server.telnet import Telnet
from netgame.server.udp import Sender
from netgame.server.web.site import Site
from netgame.server.workers import Workers
from netgame.store import desk_file, files
from netgame.store.database import Store
from netgame.system import process

STEP = 1 / RATE
CATCH_UP = 4 * STEP
"""After a longer stall the game goes on from where it was: nobody could steer through a burst of ticks."""
LONGEST_GAP = 1.0
"""The most that one stall counts on the party's clocks, so that a host's closed lid costs nobody a turn or a seat."""

_ROOM = attrgetter("room")

log = logging.getLogger("netgame.server")


@dataclass(frozen=True)
class Config:
    """The defaults make a private server."""

    name: str = "netgame"
    bind: str = "127.0.0.1"
    port: int = 0
    telnet_port: int | None = None
    discovery: bool = False
    web: bool = False
    max_mbit: float = 30
    data_dir: Path | None = None
    password: str = ""
    preset: Preset | None = None
    cup: CupPreset | None = None
    seed: int | None = None
    heir: bool = False
    """For a party that is being handed over."""


def _import_games() -> None:
    """Import the games and their arena bots.

    An import during a tick would stall every room. Table bots think elsewhere.
    """
    for game in map(games.load, games.NAMES):
        if isinstance(game, ArenaGame):
            game.bot()


class Server:
    def __init__(self, config: Config, clock: Callable[[], float] | None = None) -> None:
        """With a `clock`, the caller drives `poll` and `tick`, and jobs run on the spot."""
        self._clock = clock or time.perf_counter
        self._stopping = False
        self._on_standby = config.heir
        """Until the old server sends someone here it may yet carry on, so we keep hidden and no time passes."""
        self.on_addresses: Callable[[], None] = lambda: None
        """Called when `addresses` has changed."""
        self.on_owner_key: Callable[[], None] = lambda: None
        """Called when the owner key has been spent, and there is a new one."""
        self._config = config
        self._jobs: deque[Job] = deque()
        self._looked = self._now = self._clock()
        _import_games()
        with ExitStack() as stack:
            self._open(config, stack, inline=clock is not None)
            self._opened = stack.pop_all()
        self._settle()

    def _open(self, config: Config, stack: ExitStack, inline: bool) -> None:
        self._selector = stack.enter_context(selectors.DefaultSelector())
        watch = partial(self._selector.register, events=selectors.EVENT_READ)
        listener, datagrams = map(stack.enter_context, ports.open_game_port(config.bind, config.port))
        telnet = None
        if config.telnet_port is not None:
            telnet = stack.enter_context(ports.open_telnet_port(config.bind, config.telnet_port))
        self.host, self.port = listener.getsockname()[:2]
        self.telnet_port: int | None = telnet.getsockname()[1] if telnet else None
        self._watch = stack.enter_context(closing(AddressWatch(self.host, self.port)))
        self.addresses = self._watch.current

        if config.data_dir and not config.heir:
            files.check_confirmed(config.data_dir)
        self._store = store = Store(config.data_dir)
        stack.callback(store.close)
        key = PartyKey(store)
        self.ticket = key.ticket(config.password)
        run = secrets.randbits(32)
        setup = Setup(
            config.name,
            run,
            config.password,
            self.addresses,
            config.preset,
            config.seed,
            cup=config.cup,
            identity=store.identity,
            fingerprint=key.fingerprint,
            ticket=self.ticket,
            web=config.web,
        )
        self.party = Party(setup, store.load(), self._now)
        self._publish_keys()
        self._workers = Workers(store, inline)
        stack.callback(self._workers.close)
        sender = partial(Sender, datagrams, run, config.max_mbit, self._admits)
        self._connections = connections = Connections(
            self.party, self._selector, lambda: self._now, self._deliver, sender, key.context, self._admits
        )
        stack.callback(connections.drop_all)

        site = Site(config.web)
        watch(
            listener,
            data=partial(connections.accept, listener, partial(GamePort, site, self._clock)),
        )
        watch(datagrams, data=connections.sender.read_hellos)
        watch(self._workers.bell, data=self._workers.hush)
        if telnet:
            watch(telnet, data=partial(connections.accept, telnet, partial(Telnet, self._clock)))
        if config.discovery:
            try:
                locked = bool(config.password)
                responder = Responder(
                    run, config.name, self.host, self.port, locked, store.identity, lambda: self.party.guests
                )
            except OSError as error:
                log.warning(
                    "UDP port %d cannot be opened (%s), so guests must type the address.", DISCOVERY_PORT, error
                )
            else:
                stack.callback(responder.close)
                watch(responder.socket, data=partial(self._answer, responder))

    def _answer(self, responder: Responder) -> None:
        hidden = self._on_standby or self.party.has_moved
        responder.answer(lambda host: not hidden and self._admits(host))

    def _admits(self, host: str) -> bool:
        """Say whether to serve an address at all. With no password, only the party's own network is served."""
        return bool(self._config.password) or peers.is_near(host, self._watch.subnets)

    def _publish_keys(self) -> None:
        """Leave the owner's keys in the data folder, for `netgame desk`."""
        self._published = keys = self.party.owner_keys
        card = desk_file.Card(keys[0], list(keys[1:]), self.addresses[0] if self._config.web else "", self.ticket)
        try:
            self._store.leave_card(card)
        except OSError as error:
            log.warning("The owner key cannot be stored (%s), so `netgame desk` cannot show it.", error.strerror)

    def run(self) -> None:
        """Serve until `stop` is called."""
        with process.fine_timers():
            self._run()

    def _run(self) -> None:
        deadline = self._clock()
        while not self._stopping and not self.party.is_forsaken:
            wait = deadline - self._clock()
            if wait > 0 and not self._connections.in_arenas:
                self.poll(wait)
                continue
            if wait > 0:
                # Keys count only at a tick, so waking for each would buy nothing. sleep() is also
                # the precise timer: select() rounds up to 1 ms, and to 15.6 ms on Windows.
                time.sleep(wait)
            self.tick()
            deadline = max(deadline, self._looked - CATCH_UP) + STEP

    @property
    def loss(self) -> str:
        """What could not be stored, if anything. It is known after `close`."""
        return self._store.loss

    def stop(self) -> None:
        """Safe from a signal handler or another thread."""
        self._stopping = True

    def poll(self, seconds: float) -> None:
        """Answer what arrives between ticks."""
        if self._read(seconds):
            self._settle()

    def tick(self) -> None:
        self._read(0)
        self._connections.handshakes.next_tick(arenas_run=bool(self._connections.in_arenas))
        self._connections.in_arenas.clear()
        self._connections.sender.next_tick(self.party.room_ids)
        if self.addresses != self._watch.current:
            self.addresses = self._watch.current
            self.party.show_addresses(self.addresses)
            self._publish_keys()
            self.on_addresses()
        if (before := self._published) != self.party.owner_keys:
            self._publish_keys()
            if before[0] != self.party.owner_key:
                self.on_owner_key()
        self.party.tick(self._now)
        self._settle()

    def _read(self, seconds: float) -> bool:
        ready = self._selector.select(seconds)
        before, self._looked = self._looked, self._clock()
        self._on_standby = self._on_standby and not self.party.guests
        if not self._on_standby:
            self._now += min(self._looked - before, LONGEST_GAP)
        for key, _ in ready:
            key.data()
        return bool(ready)

    def _settle(self) -> None:
        """Carry out all that is due. TLS handshakes come last, so that no snapshot waits for one."""
        self._carry_out()
        if self._connections.shake_hands():
            self._carry_out()

    def _carry_out(self) -> None:
        """Snapshots go first: a worker's thread, once woken, competes for the interpreter at every system call."""
        self._deliver()
        while self._jobs or self._workers.finished or self._connections.resume():
            if self._workers.finished:
                self.party.done(*self._workers.finished.popleft(), self._now)
            else:
                self._submit()
            self._deliver()
        self._connections.flush()

    def _submit(self) -> None:
        while self._jobs:
            self._workers.submit(self._jobs.popleft())

    def _deliver(self) -> None:
        while self.party.has_effects:
            snapshots = []
            for effect in self.party.take():
                if isinstance(effect, Broadcast):
                    snapshots.append(effect)
                elif isinstance(effect, Send):
                    self._connections.send(effect.to, effect.update)
                elif isinstance(effect, Close):
                    self._connections.close(effect.connection)
                elif isinstance(effect, Fault):
                    log.error("%s", effect.text, exc_info=effect.error)
                else:
                    self._jobs.append(effect)
            if snapshots:
                snapshots.sort(key=_ROOM)  # The same order each tick keeps each room's snapshots evenly spaced.
                for snapshot in snapshots:
                    self._connections.sender.send(snapshot)
                    self._connections.in_arenas.update(snapshot.to)

    def close(self, quietly: bool = False) -> None:
        """Tell the players, unless `quietly`, and store what is left. Running matches resume at the next start."""
        with self._opened:
            self._submit()
            self._workers.finish_writing()
            if not quietly:
                self.party.farewell()
                self._deliver()
                self._connections.flush()
