"""An epoch of a round, for replays.

Corners are only ever added, so the epoch's last snapshot holds the lines of every tick.
A clip is that snapshot and each status that the epoch had. Where the crashed come back it is the whole round,
with a page for each life.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

import msgpack

from netgame.games.arena.pages import born, join, read_page
from netgame.games.arena.status import Status


class Clip:
    def __init__(self, pages: Sequence[bytes], statuses: Sequence[tuple[int, bytes]]) -> None:
        """`statuses` has each with the tick from which it held, the first one at the clip's first tick."""
        self._pages = pages
        self._read = [read_page(page) for page in pages]
        self._statuses = statuses
        self.first, self.last = statuses[0][0], self._read[-1].last
        self._has_lives = bool(Status.unpack(statuses[0][1]).limit)

    def pages_at(self, tick: int) -> tuple[bytes, ...]:
        """A snapshot that shows what the one at that tick showed."""
        tick = min(max(tick, self.first), self.last)
        _, status = self._statuses[bisect_right(self._statuses, tick, key=lambda entry: entry[0]) - 1]
        if self._has_lives:
            lives = join({}, [life for page in self._read for life in page.lines if born(life) <= max(tick, 0)])
            return (msgpack.packb((0, tick, list(lives.values()), status)),)
        index = max(bisect_left(self._read, tick, key=lambda page: page.first) - 1, 0)
        page = self._read[index]
        return (*self._pages[:index], msgpack.packb((page.first, tick, page.lines, status)))
