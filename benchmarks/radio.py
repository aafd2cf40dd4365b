"""Two network namespaces whose IP packets cross a poor link, so that the system's own TCP meets it too. Needs root."""

import fcntl
import multiprocessing
import os
import select
import struct
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from netgame.testing.poor_link import Conditions, Lane, PoorLink
from tests.lan import Host, Lan

HOST_ADDRESS, _GUEST_ADDRESS = "10.27.9.1", "10.27.9.2"
_TUNSETIFF, _BARE_IP_PACKETS = 0x400454CA, 0x1001


def _adapter(host: Host, address: str, stack: ExitStack) -> int:
    """Gives the host an adapter, and returns the descriptor at the other end of it."""
    descriptor = os.open("/dev/net/tun", os.O_RDWR)
    stack.callback(os.close, descriptor)
    named = fcntl.ioctl(descriptor, _TUNSETIFF, struct.pack("16sH22x", b"netgame%d", _BARE_IP_PACKETS))
    name = named[:16].rstrip(b"\0").decode()
    subprocess.run(["ip", "link", "set", name, "netns", host.namespace], check=True)
    host.ip(f"address add {address}/24 dev {name}", f"link set {name} up")
    return descriptor


def _carry(one: int, other: int, conditions: Conditions) -> None:
    os.nice(-10)  # Or the programs on the link would add delays of their own to it.
    link = PoorLink(conditions)
    lanes = {one: Lane(link), other: Lane(link)}
    while True:
        wait = min(lanes[one].due, lanes[other].due) - time.perf_counter()
        for end in select.select(lanes, [], [], min(max(wait, 0), 1))[0]:
            lanes[end].put(os.read(end, 1 << 16), time.perf_counter())
        for start, end in ((one, other), (other, one)):
            for packet in lanes[start].take(time.perf_counter()):
                os.write(end, packet)


@contextmanager
def radio(conditions: Conditions) -> Iterator[tuple[Host, Host]]:
    """The host, which has HOST_ADDRESS, and the guest."""
    with Lan() as lan, ExitStack() as stack:
        host, guest = lan.host(), lan.host()
        ends = _adapter(host, HOST_ADDRESS, stack), _adapter(guest, _GUEST_ADDRESS, stack)
        carrier = multiprocessing.get_context("fork").Process(target=_carry, args=(*ends, conditions), daemon=True)
        carrier.start()
        stack.callback(carrier.join)
        stack.callback(carrier.terminate)
        yield host, guest
