"""A link with no TLS, which exists only as the baseline of the benchmarks.

python -m benchmarks.plain ARGUMENTS runs `netgame` with it.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from unittest import mock

from netgame.client import sockets
from netgame.client.chasers import Chasers
from netgame.protocol import tls

FRAME_START = bytes(3)
"""How a plain frame of under 256 bytes begins."""


class PlainChannel:
    """Stands in for `tls.Channel`, and passes all bytes through."""

    is_open = False
    certificate = b""

    def take(self) -> bytes:
        self.is_open = True
        return b""

    def receive(self, data: bytes) -> bytes:
        return data

    seal = receive


@contextmanager
def without_tls() -> Iterator[None]:
    """Make the connections that links open meanwhile plain ones."""
    with (
        mock.patch.object(tls, "Channel", PlainChannel),
        mock.patch.object(sockets, "Chasers", partial(Chasers, FRAME_START)),
    ):
        yield


if __name__ == "__main__":
    from netgame.commands import main

    with without_tls():
        sys.exit(main())
