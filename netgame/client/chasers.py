"""Sends tiny segments after each key, so that TCP repeats a lost key at once instead of after its 200 ms timer.

Every TLS record begins with the same three bytes. Those of the next record are sent ahead, one at a time, so they are
no message and add nothing to the stream.
"""

import math

from netgame.protocol import tls

_APART_SECONDS = 0.005


class Chasers:
    """One connection's chasers. All that is sent on it must pass through `before`."""

    def __init__(self, start: bytes = tls.RECORD_START) -> None:
        """`start` is how every piece that is sent begins."""
        self.due = math.inf
        self._start = start
        self._ahead = 0

    def before(self, record: bytes) -> bytes:
        """Return what is left to send of a record, whose first bytes may have gone ahead."""
        ahead, self._ahead = self._ahead, 0
        return record[ahead:]

    def chase(self, now: float) -> None:
        """Schedule the chasers of a key that has just been sent."""
        self.due = now + _APART_SECONDS

    def take(self, now: float) -> bytes:
        """Return what to send now, in a segment of its own."""
        if now < self.due:
            return b""
        self._ahead += 1
        self.due = now + _APART_SECONDS if self._ahead < len(self._start) else math.inf
        return self._start[self._ahead - 1 : self._ahead]
