"""Where a server can be reached."""

import socket
import threading
from ipaddress import IPv4Address, IPv6Address, ip_address

from netgame.protocol.text import format_address
from netgame.system.adapters import LOOPBACK, adapters, subnets

_LOOK_SECONDS = 1.0


def only_address(bind: str) -> IPv4Address | IPv6Address | None:
    """The one address that `bind` stands for, or None for all. An unknown host name raises OSError."""
    try:
        address = ip_address(bind.partition("%")[0] or "0.0.0.0")
    except ValueError:
        address = ip_address(socket.gethostbyname(bind))
    return None if address.is_unspecified else address


def guest_addresses(bind: str) -> list[str]:
    """What guests can type, likeliest first."""
    try:
        if only_address(bind) is not None:
            return [bind]
    except OSError:
        return [bind]
    return list(dict.fromkeys(str(adapter.interface.ip) for adapter in adapters())) or [str(LOOPBACK.ip)]


class AddressWatch:
    """Keeps `current` and `subnets` up to date from a thread, since asking the system can take longer than a tick."""

    def __init__(self, bind: str, port: int) -> None:
        self._bind, self._port = bind, port
        self._closed = threading.Event()
        self.current, self.subnets = self._look(), subnets()
        if only_address(bind) is None:
            threading.Thread(target=self._watch, name="addresses", daemon=True).start()

    def _look(self) -> list[str]:
        return [format_address(host, self._port, short=True) for host in guest_addresses(self._bind)]

    def _watch(self) -> None:
        while not self._closed.wait(_LOOK_SECONDS):
            self.current, self.subnets = self._look(), subnets()

    def close(self) -> None:
        self._closed.set()
