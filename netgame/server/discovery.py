"""Answering those who look for a server."""

import socket
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Address

from netgame.protocol import DISCOVERY_PORT, VERSION, ProtocolError
from netgame.protocol.datagrams import DATAGRAM_BYTES
from netgame.protocol.discovery import Reply, read_query, write_reply
from netgame.server.addresses import only_address
from netgame.system.adapters import LOOPBACK, adapters

QUERIES_PER_CALL = 32


def _listen(loopback: bool) -> socket.socket:
    """Open the discovery socket. Every socket that shares the port gets each broadcast."""
    udp = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    try:
        udp.setblocking(False)
        udp.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if hasattr(socket, "SO_REUSEPORT"):  # macOS shares a port only with this, and Windows has none.
            udp.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        if not loopback:
            udp.bind(("", DISCOVERY_PORT))  # Except on Windows, one address would get no broadcasts.
        else:
            try:
                udp.bind((str(LOOPBACK.network.broadcast_address), DISCOVERY_PORT))
            except OSError:  # Only Linux has that address.
                udp.bind((str(LOOPBACK.ip), DISCOVERY_PORT))
    except OSError:
        udp.close()
        raise
    return udp


class Responder:
    def __init__(
        self, run: int, name: str, bind: str, port: int, locked: bool, party: str, players: Callable[[], int]
    ) -> None:
        only = only_address(bind)
        self._reply = Reply(run, VERSION, name, "" if only is None else str(only), port, 0, locked, party)
        self._players = players
        # A server on one address is for that address's subnet, and for this machine.
        self._audience = [LOOPBACK.network, *(a.interface.network for a in adapters() if a.interface.ip == only)]
        self.socket = _listen(loopback=only is not None and only.is_loopback)

    def answer(self, admits: Callable[[str], bool]) -> None:
        """Reply to the queries that have come from addresses that `admits` accepts."""
        for _ in range(QUERIES_PER_CALL):
            # Windows reports an asker that has gone, and an oversized datagram, as errors of the next read.
            with suppress(OSError, ProtocolError):
                try:
                    query, asker = self.socket.recvfrom(DATAGRAM_BYTES + 1)
                except BlockingIOError:
                    return
                read_query(query)
                near = not self._reply.address or any(IPv4Address(asker[0]) in network for network in self._audience)
                if near and admits(asker[0]):
                    self.socket.sendto(write_reply(self._reply._replace(players=self._players())), asker)

    def close(self) -> None:
        self.socket.close()
