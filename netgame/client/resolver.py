"""Chooses the address to dial for a party: where it last was, and wherever discovery says that it is now."""

from collections import deque
from collections.abc import Callable
from ipaddress import ip_address

from netgame.client.discovery import Finder
from netgame.protocol.text import parse_address

Place = tuple[str, int]

_MOST_SIGHTINGS = 8


def numeric_place(address: str) -> Place | None:
    """Return the host and port of an address in numbers, or None for anything else."""
    try:
        host, port = parse_address(address)
        return str(ip_address(host)), port
    except ValueError:
        return None


class Resolver:
    """Anyone can claim a party in discovery, so each sighting is only a place to try. TLS shows who is there."""

    def __init__(self, home: Place, clock: Callable[[], float]) -> None:
        self.home = home
        """What the user gave, or where the party has since welcomed or sent us."""
        self.dialled = home
        self._clock = clock
        self._peer = home
        """`home` in numbers, as discovery would give it."""
        self._finder: Finder | None = None
        self._sightings: dict[Place, None] = {}
        self._round: deque[Place] = deque()

    def next(self) -> Place:
        """Return the next place to dial. Each has its turn, so no false claim keeps us from the party."""
        if not self._round:
            others = [place for place in self._sightings if place != self._peer]
            self._round = deque([*others, self.home] if self.has_moved else [self.home, *others])
            self._sightings.clear()
        self.dialled = self._round.popleft()
        return self.dialled

    @property
    def has_moved(self) -> bool:
        """Whether the party's identity is claimed elsewhere, and no longer at home."""
        return bool(self._sightings) and self._peer not in self._sightings

    def search(self, party: str) -> None:
        """Ask the network for the party with this identity, and note where it is claimed."""
        if self._finder is None:
            self._finder = Finder(self._clock, lan=not ip_address(self._peer[0]).is_loopback)
        self._finder.poll()
        for reply in self._finder.replies:
            if reply.party == party and len(self._sightings) < _MOST_SIGHTINGS:
                self._sightings[reply.address, reply.port] = None

    def stop_searching(self) -> None:
        if self._finder:
            self._finder.close()
            self._finder = None
            self._sightings.clear()
        self._round.clear()

    def settle(self, home: Place, peer: Place) -> None:
        """Take this as the party's address from now on."""
        self.stop_searching()
        self.home, self._peer = home, peer
