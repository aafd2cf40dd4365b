"""Which addresses count as the party's network. With no password, nobody else is served."""

from collections.abc import Iterable
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network

_PRIVATE = tuple(
    ip_network(network)
    for network in (
        *("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16", "127.0.0.0/8"),
        "100.64.0.0/10",  # Mesh VPNs such as Tailscale, whose adapters have a subnet of one address.
        *("fc00::/7", "fe80::/10", "::1/128"),
    )
)
"""Listed here because `ipaddress`'s `is_private` differs between Pythons, and takes in Teredo and 6to4."""


def plain_host(host: str) -> str:
    """Return an address as a socket gives it, less what an IPv6 socket puts before an IPv4 client's."""
    return host.removeprefix("::ffff:")


def is_near(host: str, own_subnets: Iterable[IPv4Network | IPv6Network]) -> bool:
    """Say whether an address is private, or on one of this machine's own subnets."""
    address = ip_address(plain_host(host))
    return any(address in network for network in (*_PRIVATE, *own_subnets))
