"""This machine's addresses and subnets."""

import re
from ipaddress import IPv4Interface, IPv4Network, IPv6Network, ip_network
from typing import NamedTuple

import ifaddr

LOOPBACK = IPv4Interface("127.0.0.1/8")

# Device names on Linux and macOS, then words from Windows's descriptions. A wrong guess only changes the order.
_VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|ham|nordlynx|docker|podman|br-|virbr|lx[cd]br|cni|veth|vboxnet|vmnet|vnic|feth)"
    r"|^bridge1\d\d|vpn|virtual|vmware|hyper-v|tunnel|wintun|wireguard|tailscale|zerotier|hamachi|anyconnect|bluetooth",
    re.IGNORECASE,
)
_CARRIER_GRADE = IPv4Network("100.64.0.0/10")  # Where mesh VPNs live.


class Adapter(NamedTuple):
    interface: IPv4Interface
    virtual: bool

    @property
    def broadcasts(self) -> bool:
        return self.interface.network.prefixlen < 31


def adapters() -> list[Adapter]:
    """All but loopback, with the likeliest to be the party's LAN first."""
    try:
        devices = list(ifaddr.get_adapters())
    except (OSError, UnicodeError):
        return []
    found: dict[IPv4Interface, Adapter] = {}
    for device in devices:
        for address in device.ips:
            if not isinstance(address.ip, str) or not 0 < address.network_prefix <= 32:
                continue
            interface = IPv4Interface((address.ip, address.network_prefix))
            if not (interface.ip.is_loopback or interface.ip.is_unspecified):
                named = any(_VIRTUAL.search(name or "") for name in (device.nice_name, address.nice_name))
                virtual = named or interface.ip in _CARRIER_GRADE or address.network_prefix > 30
                found[interface] = Adapter(interface, virtual)
    # Windows gives a link-local address even to an adapter with no cable in it.
    return sorted(found.values(), key=lambda adapter: (adapter.virtual, adapter.interface.ip.is_link_local))


def subnets() -> list[IPv4Network | IPv6Network]:
    """Return the networks that this machine is on, in IPv4 and IPv6."""
    try:
        addresses = [address for device in ifaddr.get_adapters() for address in device.ips]
    except (OSError, UnicodeError):
        return []
    return [
        ip_network((address.ip if isinstance(address.ip, str) else address.ip[0], address.network_prefix), strict=False)
        for address in addresses
        if 0 < address.network_prefix <= (32 if address.is_IPv4 else 128)
    ]
