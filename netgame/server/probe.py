"""Finding out whether another server can be reached from here."""

import socket
import time
from contextlib import suppress

from netgame.protocol import ProtocolError, frames, requests, updates

_SECONDS = 2.0


def probe(host: str, port: int) -> str | None:
    """The identity that it gives, if it answers. This waits, so it is not for the tick."""
    reader, deadline = frames.update_reader(), time.monotonic() + _SECONDS
    with suppress(OSError, ProtocolError), socket.create_connection((host, port), _SECONDS) as door:
        door.sendall(frames.encode(requests.Identify()))
        while time.monotonic() < deadline and (data := door.recv(4096)):
            for answer in reader.feed(data):
                return answer.party if isinstance(answer, updates.Identity) else None
    return None
