"""Tiny segments after each key, so that TCP repeats a lost one at once instead of after its 200 ms timer.

A request is shorter than 65,536 bytes and nearly always shorter than 256, so the next frame will begin with three
zero bytes. Those are sent ahead, one at a time. They are no message, and a server of any release takes them.
"""

import math

from netgame.protocol import frames, requests

_COUNT = 3
_APART_SECONDS = 0.005
_FILLER = frames.encode(requests.Ping())


class Chasers:
    """One per connection. All that is sent on it passes through `before`."""

    def __init__(self) -> None:
        self.due = math.inf
        self._ahead = 0

    def before(self, frame: bytes) -> bytes:
        """What is left to send of a frame."""
        ahead, self._ahead = self._ahead, 0
        if any(frame[:ahead]):  # A long one. The zeros that have gone must become a short message first.
            frame = _FILLER + frame
        return frame[ahead:]

    def chase(self, now: float) -> None:
        """A key has just been sent."""
        self.due = now + _APART_SECONDS

    def take(self, now: float) -> bytes:
        """What to send now, in a segment of its own."""
        if now < self.due:
            return b""
        self._ahead += 1
        self.due = now + _APART_SECONDS if self._ahead < _COUNT else math.inf
        return b"\0"
