"""With no password, only the party's network is served. Public addresses are supplied as values, and never dialled."""

import socket
from ipaddress import ip_network
from types import SimpleNamespace

import psutil
import pytest

from netgame.protocol import datagrams, updates
from netgame.protocol.discovery import write_query
from netgame.server import connections, discovery, peers
from netgame.system import adapters
from tests.server.rig import drain
from tests.server.web.browsers import fetch

CAMPUS = [ip_network("198.51.100.0/25"), ip_network("2001:db8:1::/64"), ip_network("25.0.0.0/8")]
OUTSIDER = "203.0.113.9"


@pytest.mark.parametrize(
    "host",
    [
        *("192.168.1.20", "10.9.8.7", "172.31.0.1", "169.254.3.4", "127.0.0.1", "::1", "fe80::1%eth0", "fd00::5"),
        *("::ffff:192.168.1.20", "198.51.100.127", "::ffff:198.51.100.3", "2001:db8:1::9"),
        *("100.101.102.103", "fd7a:115c:a1e0::1", "25.1.2.3"),  # Mesh VPNs.
    ],
)
def test_private_addresses_and_our_own_subnets_are_near(host):
    assert peers.is_near(host, CAMPUS)


@pytest.mark.parametrize(
    "host",
    [
        "198.51.100.128",
        OUTSIDER,
        f"::ffff:{OUTSIDER}",
        "172.32.0.1",
        "100.128.0.1",
        "2001:db8:2::9",
        "2001::1",
        "2002::1",
    ],
)
def test_all_others_are_not(host):
    assert not peers.is_near(host, CAMPUS)


def test_subnets_of_both_families_are_found_and_an_adapter_without_a_mask_opens_nothing(monkeypatch):
    found = [("198.51.100.7", "255.255.255.128"), ("2001:db8:1::7", "ffff:ffff:ffff:ffff::"), (OUTSIDER, "0.0.0.0")]
    addresses = [
        SimpleNamespace(family=socket.AF_INET6 if ":" in ip else socket.AF_INET, address=ip, netmask=mask)
        for ip, mask in found
    ]
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {"eth0": addresses})
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {"eth0": SimpleNamespace(isup=True)})
    assert adapters.subnets() == CAMPUS[:2]


@pytest.fixture
def seem_outside(monkeypatch):
    """Has the server take whoever comes next over loopback for a public address."""

    def seem():
        for module in (connections, peers):
            monkeypatch.setattr(module, "plain_host", lambda _: OUTSIDER)

    return seem


@pytest.fixture
def discovery_port(monkeypatch):
    with socket.socket(type=socket.SOCK_DGRAM) as free:
        free.bind(("127.0.0.1", 0))
        monkeypatch.setattr(discovery, "DISCOVERY_PORT", free.getsockname()[1])
    return discovery.DISCOVERY_PORT


def answers_by_udp(rig, token):
    hello = rig.udp()
    hello.send(datagrams.write_hello(token))
    responder = next(key.fileobj for key in rig._server._selector.get_map().values() if "_answer" in repr(key.data))
    with socket.socket(type=socket.SOCK_DGRAM) as asker:
        asker.setblocking(False)
        asker.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        asker.sendto(write_query(), responder.getsockname())
        rig.run(0.1)
        return len(drain(hello)), len(drain(asker))


def test_an_outsider_is_refused_on_every_port_and_the_owner_hears_once_how_to_let_them_in(
    make_rig, seem_outside, discovery_port, caplog
):
    rig = make_rig(web=True, discovery=True)
    owner = rig.client("Owner")
    owner.own(rig.owner_key)
    assert answers_by_udp(rig, owner.welcome.token) == (1, 1)
    seem_outside()
    with pytest.raises(ConnectionError, match=f"{OUTSIDER}, is not on this party's network"):
        rig.client("Eve")
    assert rig.raw("Eve").goodbye.reason == "outside"
    terminal = rig.raw("Eve", telnet=True)
    assert terminal.closed and b"not on this party's network" in terminal.received
    status, _, body = fetch(rig)
    assert status == 403 and b"password" in body
    assert answers_by_udp(rig, owner.welcome.token) == (0, 0)
    told = [update.text for update in owner.poll(0) if isinstance(update, updates.Notice) and OUTSIDER in update.text]
    assert told == caplog.messages and len(told) == 1 and "--password" in told[0]
    caplog.clear()


def test_with_a_password_an_outsider_may_give_it(make_rig, seem_outside, discovery_port):
    rig = make_rig(web=True, discovery=True, password="sesame")
    seem_outside()
    assert answers_by_udp(rig, rig.client("Ann", password="sesame").welcome.token) == (1, 1) and fetch(rig)[0] == 200
