"""A seeded model of a poor wireless link, for tests and benchmarks. Bytes and time go in; no sockets, no clock."""

import math
import random
from collections import deque
from dataclasses import dataclass
from functools import lru_cache

_TIMER_SECONDS = 0.2
"""How long TCP waits before it repeats a segment that nothing has followed."""


@dataclass(frozen=True)
class Conditions:
    """How a link treats packets, each way. Times are in seconds."""

    delay: float = 0.0
    jitter: float = 0.0
    """The mean of a further delay, which is exponential."""
    loss: float = 0.0
    """The share of packets."""
    stall: float = 0.0
    """For how long nothing gets through in either direction, after every 0.5 to 1.5 s."""

    def times(self, factor: float) -> "Conditions":
        return Conditions(self.delay * factor, self.jitter * factor, self.loss * factor, self.stall * factor)


PARTY_WIFI = Conditions(delay=0.010, jitter=0.005, loss=0.02, stall=0.080)
"""An assumption, not a recording."""


@lru_cache(maxsize=64)
def _stall_begins(seed: int, period: int) -> float:
    return random.Random(f"{seed} {period}").uniform(0.25, 0.75)


class PoorLink:
    def __init__(self, conditions: Conditions, seed: int = 1) -> None:
        self.conditions = conditions
        self._seed = seed
        self._random = random.Random(seed)

    def loses(self) -> bool:
        return self._random.random() < self.conditions.loss

    def arrival(self, sent: float) -> float:
        conditions = self.conditions
        period, into = divmod(sent, 1 + conditions.stall)
        stalled = into - _stall_begins(self._seed, int(period))
        if 0 <= stalled < conditions.stall:
            sent += conditions.stall - stalled
        return sent + conditions.delay + conditions.jitter * self._random.expovariate(1)


@dataclass(slots=True)
class _Packet:
    data: bytes
    arrives: float
    missed: bool = False


class Lane:
    """Packets in one direction. They keep their order, and some never arrive."""

    def __init__(self, link: PoorLink) -> None:
        self._link = link
        self._packets: deque[_Packet] = deque()

    @property
    def due(self) -> float:
        return self._packets[0].arrives if self._packets else math.inf

    def put(self, data: bytes, now: float) -> None:
        if not self._link.loses():
            self._packets.append(_Packet(data, self._link.arrival(now)))

    def take(self, now: float) -> list[bytes]:
        arrived = []
        while self.due <= now + 1e-9:  # A supplied clock adds up its ticks with rounding errors.
            arrived.append(self._packets.popleft().data)
        return arrived


class Stream(Lane):
    """One way of a TCP connection. A lost segment holds up the rest, until a later one or a timer shows the loss."""

    def put(self, data: bytes, now: float) -> None:
        link = self._link
        if link.loses():
            self._packets.append(_Packet(data, self._repeat(now + _TIMER_SECONDS), missed=True))
            return
        arrives = link.arrival(now)
        for packet in self._packets:
            if packet.missed:
                packet.arrives, packet.missed = min(packet.arrives, self._repeat(link.arrival(arrives))), False
        self._packets.append(_Packet(data, arrives))

    def _repeat(self, at: float) -> float:
        while self._link.loses():
            at += _TIMER_SECONDS
        return self._link.arrival(at)
