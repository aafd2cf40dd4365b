"""Where a server can be reached."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address

from netgame.adapters import LOOPBACK, adapters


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
