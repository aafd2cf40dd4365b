import errno
import json
import sys
from ipaddress import IPv4Interface

import pytest

from netgame.client import discovery
from netgame.client.discovery import MOST_SERVERS, NO_NETWORK, NO_PERMISSION, NOTHING_FOUND, Finder
from netgame.protocol import VERSION
from netgame.protocol.discovery import Reply, write_reply
from netgame.system.adapters import Adapter
from tests.lan import NETGAME, Lan

SCRIPT = (sys.executable, "-m", "tests.client.discovery_hosts")


@pytest.fixture
def lan():
    with Lan() as lan:
        yield lan


def serve(host, *binds):
    """The addresses that the first server would tell its guests."""
    return json.loads(host.start(*SCRIPT, "serve", *binds).stdout.readline())


def output(process):
    return process.communicate(timeout=60)[0]


def places(servers):
    return sorted((server["address"], server["port"]) for server in servers)


def add_vpn(lan, host, address):
    lan.plug(host, "tun0", address, switch="vpn")
    host.ip("route add default via 10.8.0.254")


@pytest.mark.slow
@pytest.mark.racing
def test_found_ten_times_in_ten_with_no_gateway_a_vpn_or_loss_and_listed_once(lan):
    server = lan.host()
    add_vpn(lan, server, "10.8.0.1/24")
    lan.plug(server, "eth0", "10.1.0.1/24")
    guests = {"no gateway": lan.host("10.1.0.2/24"), "both adapters": lan.host(), "default route": lan.host()}
    add_vpn(lan, guests["both adapters"], "10.8.0.3/24")
    lan.plug(guests["both adapters"], "eth0", "10.1.0.3/24")
    lan.plug(guests["default route"], "eth1", "10.9.0.4/24", switch="office")
    lan.plug(guests["default route"], "eth0", "10.1.0.4/24")
    guests["default route"].ip("route add default via 10.9.0.254")
    assert serve(server, "0.0.0.0") == ["10.1.0.1", "10.8.0.1"]
    searches = {name: guest.start(*SCRIPT, "search", "10") for name, guest in guests.items()}
    for name, search in searches.items():
        assert [places(found) for found in json.loads(output(search))] == [[("10.1.0.1", 3000)]] * 10, name


@pytest.mark.slow
@pytest.mark.racing
def test_found_ten_times_in_ten_at_twenty_percent_loss_each_way(lan):
    server, guest = lan.host("10.1.0.1/24"), lan.host("10.1.0.2/24")
    server.lose_udp(20)
    guest.lose_udp(20)
    serve(server, "0.0.0.0")
    assert [places(found) for found in json.loads(guest.run(*SCRIPT, "search", "10"))] == [[("10.1.0.1", 3000)]] * 10


@pytest.mark.slow
@pytest.mark.racing
def test_servers_that_share_a_machine_are_listed_only_where_they_can_be_reached(lan):
    server, guest, blocked = (lan.host(f"10.1.0.{n}/24") for n in (1, 2, 3))
    lan.plug(server, "eth1", "10.2.0.1/24", switch="other")
    server.ip("address add 10.1.0.9/24 dev eth0")
    blocked.lose_udp(100)
    serve(server, "0.0.0.0", "10.1.0.9", "10.2.0.1", "127.0.0.1", "localhost")
    local, remote = (host.start(*NETGAME, "find", "--json") for host in (server, guest))
    text, nothing = (host.start(*NETGAME, "find") for host in (guest, blocked))
    found = json.loads(output(remote))
    assert places(found) == [("10.1.0.1", 3000), ("10.1.0.9", 3001)]
    assert found[1] == {
        "name": "on 10.1.0.9", "address": "10.1.0.9", "port": 3001, "players": 4, "locked": True, "version": VERSION
    }  # fmt: skip
    assert places(json.loads(output(local))) == [
        *places(found),
        ("10.2.0.1", 3002),
        ("127.0.0.1", 3003),
        ("127.0.0.1", 3004),
    ]
    assert output(text).splitlines()[2].split() == ["on", "10.1.0.9", "10.1.0.9:3001", "4", "needs", "a", "password"]
    assert (output(nothing), nothing.returncode) == (NOTHING_FOUND + "\n", 0)


def test_the_list_follows_a_cable_that_is_plugged_in_and_pulled(lan):
    server, guest = lan.host("10.1.0.1/24"), lan.host()
    serve(server, "0.0.0.0")
    watcher = guest.start(*SCRIPT, "watch")

    def after(seconds):
        print(seconds, file=watcher.stdin, flush=True)
        return json.loads(watcher.stdout.readline())

    assert after(1) == [[], NO_NETWORK]
    lan.plug(guest, "eth0", "10.1.0.2/24")
    assert any(after(5) == [["10.1.0.1"], ""] for _ in range(20))  # The new link takes real time to come up.
    guest.ip("link set eth0 down")
    assert after(7) == [[], NO_NETWORK]


class Network:
    """Stands in for the sockets and the clock of a machine with a LAN and a VPN."""

    def __init__(self, monkeypatch):
        self.now = 0.0
        self.error = None
        self.waiting = {"10.1.0.2": [], "10.8.0.2": [], "127.0.0.1": []}
        found = [Adapter(IPv4Interface("10.1.0.2/24"), False), Adapter(IPv4Interface("10.8.0.2/24"), True)]
        network = self

        class Socket:
            def __init__(self, *_):
                self.setblocking = self.setsockopt = self.close = lambda *_: None

            def bind(self, address):
                self.waiting = network.waiting[address[0]]

            def sendto(self, data, address):
                if network.error:
                    raise network.error

            def recvfrom(self, size):
                if not self.waiting:
                    raise BlockingIOError
                return self.waiting.pop(0)

        monkeypatch.setattr(discovery, "adapters", lambda: found)
        monkeypatch.setattr(discovery.socket, "socket", Socket)
        self.finder = Finder(lambda: self.now)
        self.finder.poll()

    def hear(self, sender, run=1, address="", data=None):
        data = data or write_reply(Reply(run, VERSION, f"run {run}", address, 2709, 0, False, ""))
        self.waiting[sender.rpartition(".")[0] + ".2"].append((data, (sender, 2710)))
        return [(found.name, found.address) for found in self.finder.poll()]


@pytest.fixture
def network(monkeypatch):
    return Network(monkeypatch)


def test_the_address_settles_on_the_lan_and_moves_only_when_it_falls_silent(network):
    network.hear("10.8.0.1")
    assert network.hear("10.1.0.1") == [("run 1", "10.1.0.1")]
    network.now = 4
    assert network.hear("10.8.0.1") == [("run 1", "10.1.0.1")]
    network.now = 8
    assert network.hear("10.8.0.1") == [("run 1", "10.8.0.1")]
    assert network.hear("10.1.0.1") == [("run 1", "10.8.0.1")]


def test_a_restarted_server_keeps_its_place_in_the_list(network):
    network.hear("10.1.0.7", run=1)
    network.hear("10.1.0.3", run=2)
    assert network.hear("10.1.0.7", run=3) == [("run 3", "10.1.0.7"), ("run 2", "10.1.0.3")]


def test_rubbish_and_addresses_off_the_subnet_are_ignored(network):
    assert network.hear("10.1.0.1", data=b"\xc1") == []
    assert network.hear("10.1.0.1", address="127.0.0.1") == []
    assert network.hear("10.1.0.1", address="10.8.0.1") == []


def test_the_list_is_bounded(network):
    assert max(len(network.hear(f"10.1.0.{run}", run)) for run in range(3, 100)) == MOST_SERVERS


def test_a_denied_permission_on_macos_is_named_until_it_is_granted(network, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    network.now, network.error = 1, OSError(errno.EHOSTUNREACH, "No route to host")
    network.finder.poll()
    assert network.finder.problem == NO_PERMISSION
    network.now, network.error = 2, None
    network.finder.poll()
    assert network.finder.problem == ""
