"""Closed networks for tests, made of Linux network namespaces. Nothing sent in them can leave.

with Lan() as lan:
    server, guest = lan.host("10.1.0.1/24"), lan.host("10.1.0.2/24")
    guest.lose_udp(20)
    server.start(*NETGAME, "server")
    print(guest.run(*NETGAME, "find"))
"""

import secrets
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

NETGAME = (sys.executable, "-m", "netgame")
_ROOT = Path(__file__).parents[1]


def _run(*command, input=None, timeout=60):
    done = subprocess.run(command, input=input, capture_output=True, text=True, timeout=timeout, cwd=_ROOT)
    if done.returncode:
        raise RuntimeError(f"{' '.join(map(str, command))[:200]} ended with {done.returncode}: {done.stderr.strip()}")
    return done.stdout


def _end(process):
    with process:
        process.kill()


class Host:
    def __init__(self, namespace, cleanup):
        self.namespace = namespace
        self._cleanup = cleanup
        self._prefix = ("ip", "netns", "exec", namespace)

    def ip(self, *lines):
        """Each line is an iproute2 command, such as "link set eth0 down"."""
        _run("ip", "-n", self.namespace, "-batch", "-", input="\n".join(lines) + "\n")

    def run(self, *command, timeout=60):
        """Its output. Raises if it fails."""
        return _run(*self._prefix, *command, timeout=timeout)

    def start(self, *command, **popen):
        """A Popen with text pipes to stdin and stdout, which is killed when the LAN closes."""
        popen = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "cwd": _ROOT} | popen
        process = subprocess.Popen((*self._prefix, *command), **popen)
        self._cleanup.callback(_end, process)
        return process

    def lose_udp(self, percent):
        """Drop that share of the UDP that arrives from other hosts. 100 is a firewall, and 0 mends it."""
        chance = "" if percent >= 100 else f"numgen random mod 100 < {percent}"
        self._drop("loss", f"meta l4proto udp {chance}" if percent else "")

    def refuse_connections(self, refuse):
        """As a laptop's firewall does, until it is told to let a program in."""
        self._drop("firewall", "tcp flags == syn" if refuse else "")

    def _drop(self, table, packets):
        rules = [f"add table inet {table}", f"flush table inet {table}"]
        rules += [f"add chain inet {table} arriving {{ type filter hook input priority 0; }}"]
        if packets:
            rules.append(f'add rule inet {table} arriving iifname != "lo" {packets} drop')
        try:
            _run(*self._prefix, "nft", f"add table inet {table}")
        except RuntimeError as error:
            pytest.skip(f"Losing packets needs nftables: {error}")
        _run(*self._prefix, "nft", "-f", "-", input="\n".join(rules) + "\n")


class Lan:
    """Skips the test where namespaces cannot be made. No host has a gateway unless it is given one."""

    def __enter__(self):
        if sys.platform != "linux" or not shutil.which("ip"):
            pytest.skip("Network namespaces need Linux and iproute2.")
        self._name = f"netgame-{secrets.token_hex(4)}"
        self._count = 0
        self._switches = set()
        self._cleanup = ExitStack()
        with ExitStack() as unless_ready:
            unless_ready.push(self)
            try:
                self._cabinet = self.host()
                self._cabinet.ip("link add trial type bridge", "link add trial0 type veth peer name trial1")
            except RuntimeError as error:
                pytest.skip(f"Network namespaces need root, bridges and veth: {error}")
            unless_ready.pop_all()
        return self

    def __exit__(self, *failure):
        self._cleanup.close()

    def host(self, address=None):
        """With loopback, and with eth0 on the main switch if given an address such as "10.1.0.1/24"."""
        namespace = f"{self._name}-{self._number()}"
        _run("ip", "netns", "add", namespace)
        self._cleanup.callback(_run, "ip", "netns", "delete", namespace)
        host = Host(namespace, self._cleanup)
        host.ip("link set lo up")
        if address:
            self.plug(host, "eth0", address)
        return host

    def plug(self, host, adapter, address, switch="main"):
        port = f"port{self._number()}"
        self._cabinet.ip(
            *[f"link add {switch} up type bridge"] * (switch not in self._switches),
            f"link add {port} type veth peer name {adapter} netns {host.namespace}",
            f"link set {port} master {switch} up",
        )
        self._switches.add(switch)
        host.ip(f"address add {address} broadcast + dev {adapter}", f"link set {adapter} up")

    def _number(self):
        self._count += 1
        return self._count
