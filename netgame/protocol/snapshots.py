"""Snapshots into datagrams, and back again over a link that drops, repeats and reorders them."""

from collections.abc import Sequence
from typing import NamedTuple

from netgame.protocol.datagrams import Key, PageDatagram, write_page

_EPOCHS_KEPT = 3


class Snapshot(NamedTuple):
    key: Key
    serial: int
    pages: tuple[bytes, ...]
    arrived: float = 0.0
    """By the clock of the client's link."""


class Encoder:
    """One per room. A sealed page is encoded once, and the live one once for everyone."""

    def __init__(self) -> None:
        self._key = Key(0, 0, 0, 0)
        self._sealed: list[bytes] = []
        self._live = b""
        self._serial = 0

    def next(self, key: tuple[int, int, int, int], sealed: Sequence[bytes], live: bytes) -> list[bytes]:
        if key != self._key:
            self._key, self._sealed = Key(*key), []
        while (index := len(self._sealed)) < len(sealed):
            self._sealed.append(write_page(self._key, index, sealed[index]))
        self._serial += 1
        self._live = live
        return [*self._sealed, self.repeat(0)]

    def repeat(self, copy: int) -> bytes:
        return write_page(self._key, len(self._sealed), self._live, self._serial, copy)


class Assembler:
    """One per room and server run. It gives only complete snapshots, each newer than the last."""

    def __init__(self, run: int, room: int) -> None:
        self.source = (run, room)
        self._sealed: dict[Key, dict[int, bytes]] = {}
        self._waiting: PageDatagram | None = None
        self.serial = 0
        self._key: Key | None = None
        """Of the newest live page. Its sealed pages stay, whatever else arrives."""

    def add(self, datagram: PageDatagram) -> Snapshot | None:
        if datagram[:2] != self.source:
            return None
        if not datagram.serial:
            self._sealed.setdefault(Key(*datagram[:4]), {})[datagram.page_index] = datagram.page
            if len(self._sealed) > _EPOCHS_KEPT:
                del self._sealed[next(key for key in self._sealed if key != self._key)]
        elif datagram.serial > self.serial:
            self._waiting, self.serial, self._key = datagram, datagram.serial, Key(*datagram[:4])
        return self._complete()

    def _complete(self) -> Snapshot | None:
        live = self._waiting
        if live is None:
            return None
        key = Key(*live[:4])
        sealed = self._sealed.get(key, {})
        try:
            pages = [sealed[index] for index in range(live.page_index)]
        except KeyError:
            return None
        self._waiting = None
        return Snapshot(key, live.serial, (*pages, live.page))
