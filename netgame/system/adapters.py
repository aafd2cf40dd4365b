"""This machine's addresses and subnets."""

import re
import socket
from ipaddress import IPv4Interface, IPv4Network, IPv6Interface, IPv6Network, ip_address, ip_interface
from typing import NamedTuple

LOOPBACK = IPv4Interface("127.0.0.1/8")

# Device names on Linux and macOS, then words from the names that Windows shows. A wrong guess only changes the order.
_VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|ham|nordlynx|docker|podman|br-|virbr|lx[cd]br|cni|veth|vboxnet|vmnet|vnic|feth)"
    r"|^bridge1\d\d|vpn|virtual|vmware|hyper-v|tunnel|wintun|wireguard|tailscale|zerotier|hamachi|anyconnect|bluetooth",
    re.IGNORECASE,
)
_CARRIER_GRADE = IPv4Network("100.64.0.0/10")  # Where mesh VPNs live.
_VIRTUALBOX = IPv4Network("192.168.56.0/24")  # Windows calls that adapter just "Ethernet 2".


class Adapter(NamedTuple):
    interface: IPv4Interface
    virtual: bool

    @property
    def broadcasts(self) -> bool:
        return self.interface.network.prefixlen < 31


def _addresses() -> list[tuple[str, IPv4Interface | IPv6Interface]]:
    """List the addresses of the adapters that are up, each with its adapter's name."""
    import psutil  # The window's launch should not wait for it.

    try:
        states, devices = psutil.net_if_stats(), psutil.net_if_addrs()
    except OSError:
        return []
    found = []
    for name, addresses in devices.items():
        state = states.get(name) or states.get(name.partition(":")[0])  # An alias on Linux is called eth0:1.
        for each in addresses if state and state.isup else ():
            if each.family in (socket.AF_INET, socket.AF_INET6):
                # Windows gives no mask for IPv6, where a LAN's is 64 bits, and a point-to-point link may have none.
                bits = int(ip_address(each.netmask)).bit_count() if each.netmask else 64 if ":" in each.address else 32
                if bits:
                    found.append((name, ip_interface((each.address.partition("%")[0], bits))))
    return found


def adapters() -> list[Adapter]:
    """List the IPv4 adapters that are up, without loopback, and with the likeliest to be the party's LAN first."""
    found: dict[IPv4Interface, Adapter] = {}
    for name, interface in _addresses():
        if isinstance(interface, IPv4Interface) and not (interface.ip.is_loopback or interface.ip.is_unspecified):
            named = bool(_VIRTUAL.search(name)) or interface.ip in _VIRTUALBOX
            virtual = named or interface.ip in _CARRIER_GRADE or interface.network.prefixlen > 30
            found[interface] = Adapter(interface, virtual)
    # A link-local address means that no router has answered there.
    return sorted(found.values(), key=lambda adapter: (adapter.virtual, adapter.interface.ip.is_link_local))


def subnets() -> list[IPv4Network | IPv6Network]:
    """Return the networks that this machine is on, in IPv4 and IPv6."""
    return [interface.network for _, interface in _addresses()]
