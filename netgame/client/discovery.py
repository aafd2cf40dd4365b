"""Finds servers by broadcast, on each adapter's own subnet and on this machine."""

import errno
import socket
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from ipaddress import ip_address

from netgame.protocol import DISCOVERY_PORT, ProtocolError
from netgame.protocol.discovery import QUERY_BYTES, Reply, read_reply, write_query
from netgame.system.adapters import LOOPBACK, Adapter, adapters

NOTHING_FOUND = (
    "No server found. Check that one is running, that you are on the same network as its host (guest Wi-Fi often "
    f"keeps devices apart), and that the host's firewall lets in UDP port {DISCOVERY_PORT}. "
    "Or type the address that the host sees."
)
NO_NETWORK = "This computer is not on a network. Plug in a cable or join the Wi-Fi."
NO_PERMISSION = (
    "macOS is keeping netgame off the local network. "
    "Allow your terminal in System Settings > Privacy & Security > Local Network."
)

MOST_SERVERS = 64
# At 20% loss each way a query fails 36 times in 100, and ten in a row fail 4 times in 100,000.
# So ten go out in the first second on a new adapter, and ten must fail before a server is forgotten.
_EAGER_SECONDS = 1.0
_EAGER_INTERVAL = 0.08
_INTERVAL = 0.5
_FORGET_SECONDS = 5.5
_RESCAN_SECONDS = 2.0
_REPLIES_PER_POLL = 128
_THIS_MACHINE = Adapter(LOOPBACK, virtual=True)


@dataclass(frozen=True)
class Found:
    """A server that has answered."""

    name: str
    address: str
    port: int
    players: int
    locked: bool
    version: int
    """The protocol version that it speaks."""


@dataclass
class _Sighting:
    found: Found
    rank: int
    """The rank of the adapter that leads to its address; lower is better."""
    first: float
    last: float
    last_at_address: float


class _Probe:
    """Asks on one adapter. A socket bound to its address leaves by it, wherever the default route points."""

    def __init__(self, adapter: Adapter) -> None:
        self.adapter = adapter
        self._socket: socket.socket | None = None
        self._query = write_query()

    def ask(self) -> OSError | None:
        interface = self.adapter.interface
        try:
            if self._socket is None:
                self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
                try:
                    self._socket.setblocking(False)
                    self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
                    self._socket.bind((str(interface.ip), 0))
                except OSError:
                    self.close()
                    raise
            if self.adapter == _THIS_MACHINE:  # On macOS loopback has no broadcast.
                self._socket.sendto(self._query, (str(interface.ip), DISCOVERY_PORT))
            self._socket.sendto(self._query, (str(interface.network.broadcast_address), DISCOVERY_PORT))
        except OSError as error:
            return error
        return None

    def replies(self) -> list[Reply]:
        """Read the replies that have come, and give each the address at which to dial its server."""
        replies: list[Reply] = []
        if self._socket is None:
            return replies
        for _ in range(_REPLIES_PER_POLL):
            with suppress(OSError, ProtocolError):
                try:
                    data, (sender, _) = self._socket.recvfrom(QUERY_BYTES + 1)
                except BlockingIOError:
                    break
                reply = read_reply(data)
                address = reply.address or sender
                # Another machine may not send us off its own subnet.
                near = address == sender or ip_address(address) in self.adapter.interface.network
                if near or self.adapter == _THIS_MACHINE:
                    replies.append(reply._replace(address=address))
        return replies

    def close(self) -> None:
        if self._socket is not None:
            self._socket.close()
            self._socket = None


class Finder:
    """Keeps a list of the servers that answer. It never blocks, and sends only during `poll`."""

    def __init__(self, clock: Callable[[], float] = time.monotonic, lan: bool = True) -> None:
        """Without `lan` it looks on this machine alone."""
        self._lan = lan
        self.replies: list[Reply] = []
        """All that the last `poll` read."""
        self.problem = ""
        """Why the LAN cannot be searched, if that is known."""
        self._clock = clock
        self._probes: list[_Probe] = []
        self._seen: dict[int, _Sighting] = {}
        self._next_scan = self._next_query = self._eager_until = clock()

    def poll(self) -> list[Found]:
        """Return the servers that answer, in the order in which they were found."""
        now = self._clock()
        if now >= self._next_scan:
            self._scan(now)
        self.replies = []
        for rank, probe in enumerate(self._probes):
            for reply in probe.replies():
                self.replies.append(reply)
                self._note(reply, rank, now)
        self._seen = {run: seen for run, seen in self._seen.items() if now - seen.last < _FORGET_SECONDS}
        if now >= self._next_query:
            self._next_query = now + (_EAGER_INTERVAL if now < self._eager_until else _INTERVAL)
            self.problem = _problem({probe.adapter: probe.ask() for probe in self._probes})
        return [seen.found for seen in self._seen.values()]

    def close(self) -> None:
        for probe in self._probes:
            probe.close()

    def _scan(self, now: float) -> None:
        self._next_scan = now + _RESCAN_SECONDS
        old = {probe.adapter: probe for probe in self._probes}
        wanted = [*(adapter for adapter in (adapters() if self._lan else ()) if adapter.broadcasts), _THIS_MACHINE]
        if any(adapter not in old for adapter in wanted):
            self._next_query, self._eager_until = now, now + _EAGER_SECONDS
        self._probes = [old.pop(adapter) if adapter in old else _Probe(adapter) for adapter in wanted]
        for probe in old.values():
            probe.close()

    def _note(self, reply: Reply, rank: int, now: float) -> None:
        found = Found(reply.name, reply.address, reply.port, reply.players, reply.locked, reply.version)
        if reply.run not in self._seen:
            # A server that has restarted takes its old place in the list.
            place = (found.address, found.port)
            self._seen = {
                reply.run if (seen.found.address, seen.found.port) == place else run: seen
                for run, seen in self._seen.items()
            }
        seen = self._seen.get(reply.run)
        if seen is None:
            if len(self._seen) < MOST_SERVERS:
                self._seen[reply.run] = _Sighting(found, rank, now, now, now)
            return
        # The first reply may have come by the VPN because the LAN's was lost. After that the address stays put
        # for as long as it answers.
        better = rank < seen.rank and now - seen.first < _EAGER_SECONDS
        silent = now - seen.last_at_address >= _FORGET_SECONDS
        seen.last = now
        if better or silent or found.address == seen.found.address:
            seen.found, seen.rank, seen.last_at_address = found, rank, now
        else:
            seen.found = replace(found, address=seen.found.address)


def _problem(outcomes: dict[Adapter, OSError | None]) -> str:
    errors = {adapter: error for adapter, error in outcomes.items() if error}
    if sys.platform == "darwin" and any(e.errno == errno.EHOSTUNREACH for a, e in errors.items() if not a.virtual):
        return NO_PERMISSION
    if any(adapter not in errors for adapter in outcomes if adapter != _THIS_MACHINE):
        return ""
    for adapter, error in errors.items():
        if adapter != _THIS_MACHINE and error.errno not in (errno.ENETUNREACH, errno.ENETDOWN, errno.EADDRNOTAVAIL):
            return f"Cannot search the network ({error.strerror}). Check this computer's firewall and VPN."
    return NO_NETWORK


def search(seconds: float = 1.0) -> tuple[list[Found], str]:
    """Search for that long. Return the servers found, and why the LAN cannot be searched, if it cannot."""
    with closing(Finder()) as finder:
        deadline = time.monotonic() + seconds
        found = finder.poll()
        while time.monotonic() < deadline:
            time.sleep(0.01)
            found = finder.poll()
        return found, finder.problem


def find(seconds: float = 1.0) -> list[Found]:
    return search(seconds)[0]
