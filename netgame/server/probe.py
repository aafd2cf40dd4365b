"""Finds out whether another server can be reached from here, and which party it is."""

import socket
from contextlib import suppress

from netgame.protocol import tls

_SECONDS = 2.0


def probe(host: str, port: int) -> str | None:
    """Return the fingerprint of the server's key, or None if it does not answer. This waits, so no tick may call it."""
    with (
        suppress(OSError),
        socket.create_connection((host, port), _SECONDS) as plain,
        tls.client_context().wrap_socket(plain) as secured,
    ):
        return tls.fingerprint(secured.getpeercert(binary_form=True) or b"")
    return None
