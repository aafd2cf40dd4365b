"""Assembles a client's snapshots, chooses between UDP and TCP for them, and counts what is lost."""

import math

from netgame.protocol.datagrams import Cookie, PageDatagram
from netgame.protocol.requests import Route
from netgame.protocol.snapshots import Assembler, Snapshot

_HELLO_SECONDS = 0.2
_GIVE_UP_SECONDS = 0.6
"""How long a match may go without a datagram before we fall back to TCP."""
_GIVE_UP_WAITING_SECONDS = 2.0
"""The same between matches, when the only datagrams are the answers to our hellos."""
_SHUN_SECONDS = 5.0
_SETTLE_SECONDS = 1.0
_LOSS_WINDOW = 120
_LEAST_CHANGE = 15
"""Milliseconds of delay that are worth a report."""
_MOST_BEHIND = 600
"""Snapshots by which TCP can trail UDP. A connection that stalls for half as long is given up."""


class Receiver:
    """Holds the state of one link's snapshots. The link does the I/O, and passes the time in."""

    def __init__(self) -> None:
        self.transport = "tcp"
        self.sent = self.whole = 0
        """Of the snapshots since the transport settled: how many the server sent, and how many came whole."""
        self._counted_on = ""
        self._loss = 0.0
        self._assembler: Assembler | None = None
        self._playing = False
        self._hello_at = self._report_at = self._shun_until = 0.0
        self._alive_at = self._entered = 0.0
        self._delivered = False
        self._serial = self._counted = 0
        self.reconnected()

    def reconnected(self) -> None:
        self.transport, self._cookie, self._reported = "tcp", b"", Route()

    @property
    def loss(self) -> int:
        """Percent of datagrams, rounded up so that the first loss is reported at once."""
        return math.ceil(self._loss * 100 - 0.02)

    def watch(self, source: tuple[int, int] | None, playing: bool, now: float) -> None:
        """Accept pages from `source` alone: the server's run and the arena room that we are in, or None."""
        if source is None:
            self._assembler = None
        elif self._assembler is None or self._assembler.source != source:
            self._start_over(source)
            self._entered = self._alive_at = now
        if playing and not self._playing:
            self._alive_at = now
        self._playing = playing

    def _start_over(self, source: tuple[int, int]) -> None:
        self._assembler, self._serial, self._counted = Assembler(*source), 0, 0

    def cookie(self, cookie: Cookie, now: float) -> None:
        """Take the answer to a hello, which shows that UDP gets through."""
        if self._assembler is None or cookie.run != self._assembler.source[0] or now < self._shun_until:
            return
        if self.transport == "tcp" or not self._playing:
            self._alive_at = now
        if self.transport == "tcp":
            self._delivered = False
        self.transport, self._cookie = "udp", cookie.cookie

    def page(self, datagram: PageDatagram, by_udp: bool, now: float) -> Snapshot | None:
        """Take a page, and return the snapshot that it completes, if any."""
        if self._assembler is None or datagram[:2] != self._assembler.source:
            return None
        if not by_udp and 0 < datagram.serial < self._assembler.serial - _MOST_BEHIND:
            # What comes by TCP is the server's, so the newer page was not. It would block all that follow.
            self._start_over(self._assembler.source)
        if datagram.serial > self._serial and not datagram.copy:
            if by_udp and self._serial and self._delivered:
                kept = (1 - 1 / _LOSS_WINDOW) ** min(datagram.serial - self._serial - 1, 1000)
                self._loss = (1 - (1 - self._loss) * kept) * (1 - 1 / _LOSS_WINDOW)
            self._serial = datagram.serial
        snapshot = self._assembler.add(datagram)
        if snapshot:
            if by_udp:
                self._alive_at, self._delivered = now, True
            if by_udp or (self.transport == "tcp" and now >= self._entered + _SETTLE_SECONDS):
                self._count(snapshot.serial, "udp" if by_udp else "tcp")
        return snapshot

    def _count(self, serial: int, transport: str) -> None:
        if transport != self._counted_on:
            self._counted_on, self.sent, self.whole, self._counted = transport, 0, 0, 0
        self.sent += serial - self._counted if self._counted else 1
        self.whole += 1
        self._counted = serial

    def wants_hello(self, now: float) -> bool:
        """Say whether to send a hello now. They go while no datagrams come, to open the way for them."""
        quiet = self.transport == "tcp" or now >= self._alive_at + _HELLO_SECONDS
        if self._assembler is None or not quiet or now < self._hello_at:
            return False
        self._hello_at = now + _HELLO_SECONDS / 2
        return True

    def route(self, now: float, delay: int = 0) -> Route | None:
        """Return a report for the server if the transport or the link's quality has changed. `delay` is in ms."""
        patience = _GIVE_UP_SECONDS if self._playing else _GIVE_UP_WAITING_SECONDS
        if self._assembler and self.transport == "udp" and now >= self._alive_at + patience:
            if self._playing and not self._delivered:
                self._shun_until = now + _SHUN_SECONDS  # Small datagrams get through, but pages do not.
            self.transport, self._cookie, self._loss = "tcp", b"", 0.0
        reported = self._reported
        steady = self.loss == reported.loss and abs(delay - reported.delay) <= max(reported.delay / 10, _LEAST_CHANGE)
        if self._cookie == reported.cookie and (steady or now < self._report_at):
            return None
        self._reported, self._report_at = Route(self._cookie, self.loss, delay), now + 0.1
        return self._reported
