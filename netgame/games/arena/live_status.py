"""The status of the live page, with the notice of the coming ticks. Each part is packed again only when it changes."""

from collections.abc import Sequence

from msgspec.msgpack import encode

from netgame.games.arena.driver import Driver
from netgame.games.arena.status import NO_NOTICE, Status
from netgame.games.arena.upcoming import REFRESH, Share, write_share, write_upcoming


class LiveStatus:
    def __init__(self) -> None:
        self._status: Status | None = None
        self._items: tuple[object, ...] = ()
        self._extras: tuple[object, ...] | None = None
        self._shares: dict[int, Share] = {}
        self._packed = b""

    def pack(self, status: Status, drivers: Sequence[Driver], tick: int) -> bytes:
        stale = status is not self._status
        if stale:
            self._status, self._items, self._extras = status, status.items, status.extras
        if stale or tick % REFRESH == 0:
            self._shares, stale = {driver.line.seat: write_share(driver, tick) for driver in drivers}, True
        for driver in drivers:
            if driver.keys.changed:
                self._shares[driver.line.seat], stale = write_share(driver, tick), True
        if stale:
            notice, dashes = write_upcoming(self._shares.values())
            self._packed = self._encode(notice, dashes)
        return self._packed

    def without_notice(self) -> bytes:
        """Return the last status with an empty notice, for when all of it would not fit a page."""
        return self._encode(NO_NOTICE, b"")

    def _encode(self, notice: tuple[bytes, ...], dashes: bytes) -> bytes:
        return encode((*self._items, *notice, self._extras, dashes) if self._extras else self._items + notice)
