import select
import socket
from contextlib import closing
from ipaddress import IPv4Network
from types import SimpleNamespace

import psutil
import pytest

from netgame.protocol import VERSION
from netgame.protocol.discovery import Reply, read_reply, write_query
from netgame.server import discovery
from netgame.server.addresses import guest_addresses
from netgame.server.discovery import QUERIES_PER_CALL, Responder


def test_rubbish_gets_no_reply_and_a_call_does_bounded_work(monkeypatch):
    monkeypatch.setattr(discovery, "DISCOVERY_PORT", 0)
    responder = Responder(7, "Den", "127.0.0.1", 2709, True, "0123456789abcdef", lambda: 3)
    with closing(responder), socket.socket(type=socket.SOCK_DGRAM) as asker:
        asker.bind(("127.0.0.1", 0))
        asker.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        rubbish = [b"", write_query()[:-1], bytes(2000), b"\xdd" * 256]
        for data in [*rubbish * (QUERIES_PER_CALL // 4), write_query()]:
            asker.sendto(data, responder.socket.getsockname())
        responder.answer(lambda _: True)
        assert select.select([responder.socket], [], [], 5)[0]
        assert not select.select([asker], [], [], 0)[0]
        responder.answer(lambda _: True)
        asker.settimeout(5)
        assert read_reply(asker.recv(2000)) == Reply(7, VERSION, "Den", "127.0.0.1", 2709, 3, True, "0123456789abcdef")
    responder.answer(lambda _: True)  # Not even a closed socket makes it raise.


def machine(monkeypatch, *adapters, down=()):
    def address(ip, prefix):
        family, mask = (socket.AF_INET6, None) if ":" in ip else (socket.AF_INET, str(IPv4Network((0, prefix)).netmask))
        return SimpleNamespace(family=family, address=ip, netmask=mask)

    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {name: [address(*rest)] for name, *rest in adapters})
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {a[0]: SimpleNamespace(isup=a[0] not in down) for a in adapters}
    )


def test_guests_are_told_the_real_lan_first(monkeypatch):
    machine(
        monkeypatch,
        ("lo", "127.0.0.1", 8),
        ("docker0", "172.17.0.1", 16),
        ("utun3", "10.8.0.2", 32),
        ("Ethernet", "192.168.0.5", 24),
        ("Ethernet 2", "192.168.56.1", 24),
        ("Ethernet 3", "169.254.3.4", 16),
        ("en0", "fe80::1%en0", 64),
        ("Wi-Fi", "192.168.1.20", 24),
        down=["Ethernet"],
    )
    assert guest_addresses("0.0.0.0") == ["192.168.1.20", "169.254.3.4", "172.17.0.1", "10.8.0.2", "192.168.56.1"]


@pytest.mark.parametrize(
    ("bind", "told"), [("", "127.0.0.1"), ("::", "127.0.0.1"), ("::1", "::1"), ("10.1.0.1", "10.1.0.1")]
)
def test_guests_are_told_the_bind_address_or_else_loopback_as_a_last_resort(monkeypatch, bind, told):
    machine(monkeypatch, ("lo", "127.0.0.1", 8))
    assert guest_addresses(bind) == [told]
