"""A round as a client knows it: rebuilt from snapshots and nothing else."""

import copy
import math
from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from netgame.games.arena import ahead
from netgame.games.arena.collision import Grid, neck
from netgame.games.arena.copying import twin
from netgame.games.arena.corners import SEATS, BadPage, Reader
from netgame.games.arena.line import CIRCLE, FINE, RATE, WIDTH, Line
from netgame.games.arena.pages import LIFE_START, Page, born, join, read_page
from netgame.games.arena.status import WALL, Box, Gem, Hill, Power, Status, seats_in
from netgame.games.arena.upcoming import Upcoming, read_upcoming

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

T = TypeVar("T")
MAX_CELL = 100
_STRETCH = 8
_FARTHEST = 10_000
"""More units than any arena has from corner to corner."""


class Head(NamedTuple):
    x: float
    y: float
    heading: float
    """Degrees clockwise from east."""
    speed: float
    """Units a second."""
    width: int


class Crashed(NamedTuple):
    tick: int
    x: int
    y: int
    cause: int | None
    """The seat whose line it hit, which may be its own, or None for a wall."""


class PowerUp(NamedTuple):
    power: str
    x: int
    y: int


class InForce(NamedTuple):
    power: str
    seats: tuple[int, ...]
    until: int


class Comeback(NamedTuple):
    tick: int
    x: int
    y: int
    heading: float


def _head(line: Line) -> Head:
    return Head(line.x / FINE, line.y / FINE, line.heading * 360 / CIRCLE, line.speed * RATE / 16, line.width)


def _setting(status: Status) -> tuple[object, ...]:
    """Return what stays the same throughout a round."""
    return status.round, status.width, status.height, status.limit, status.blocks


class Arena:
    """A round, as read from its snapshots.

    Each snapshot alone gives the whole arena. One that only adds to the last is read from there on.
    """

    def __init__(self) -> None:
        self.tick = 0
        self.status = Status(1000, 1000)
        self.upcoming = Upcoming({}, {}, {}, {}, {})
        self._packed_status = b""
        self._ends: dict[int, int] = {}
        """The tick of each crash, by seat."""
        self._forget()

    def _forget(self) -> None:
        self.key: Hashable = None
        self.lines: dict[int, Line] = {}
        """By seat. A line's discs only ever grow: an arena that starts over has a new dict.

        Where the crashed come back, a seat's line is replaced by one that was `born` later.
        """
        self._readers: dict[int, Reader] = {}
        self._index = 0
        self._first: int | None = None
        self._sealed: tuple[Sequence[bytes], dict[int, bytes]] = (), {}
        """Where the crashed come back: the sealed pages, and the lives in them."""
        self._memos: dict[Hashable, Any] = {}

    def copy(self) -> "Arena":
        """Return an arena that goes on from here by itself. It keeps only the memos that can be copied."""
        self.filed()  # Or every copy would file all the discs for itself.
        other = object.__new__(Arena)
        vars(other).update(vars(twin(self)))
        ends = self._ends  # A line that has crashed never changes.
        lines = other.lines = {seat: line if seat in ends else line.copy() for seat, line in self.lines.items()}
        other._readers = {seat: reader.copy(lines[seat]) for seat, reader in self._readers.items()}
        other._memos = {name: memo.copy() for name, memo in self._memos.items() if hasattr(memo, "copy")}
        return other

    def go_on_with(self, key: Hashable, pages: Sequence[bytes]) -> None:
        """Keep the discs, and read on from pages that begin at this tick: see `Round.take_over`."""
        self.key, self._index, self._first, self._readers = key, 0, None, {}
        if self.status.limit:
            for seat, life in self._lives(pages, read_page(pages[-1])).items():
                self._readers[seat] = Reader(self.lines[seat], life, born(life), LIFE_START)
        self.show(key, pages)

    def show(self, key: Hashable, pages: Sequence[bytes]) -> None:
        """Take a complete snapshot. `key` names the server run, room, round and epoch."""
        try:
            if not pages:
                raise BadPage("A snapshot has no pages.")
            live = read_page(pages[-1])
            before = self.status
            if live.status != self._packed_status or not live.status:
                self.status, self.upcoming = Status.unpack(live.status), read_upcoming(live.status, live.last)
                self._packed_status = live.status
                self._ends = {crash.seat: crash.tick for crash in self.status.crashes}
            if self.status.limit:
                # Its lines outlast an epoch, and their bytes show whether they are the same.
                read, same = self._read_lives, before is self.status or _setting(before) == _setting(self.status)
            else:
                read, same = self._read, key == self.key and len(pages) > self._index and not before.limit
            if not (same and live.last >= self.tick and read(pages, live)):
                self._forget()
                read(pages, live)
        except BadPage:
            self._forget()
            raise
        self.key, self.tick = key, live.last

    def _read(self, pages: Sequence[bytes], live: Page) -> bool:
        """Returns False if the pages do not continue the last ones."""
        stop = live.last if self.status.ended is None else min(live.last, self.status.ended)
        ends, last = self._ends, 0
        for index in range(self._index, len(pages)):
            page = live if index == len(pages) - 1 else read_page(pages[index])
            if index > self._index:
                self._index, self._readers = index, {}
            elif self._first is not None and (page.first != self._first or page.last < self.tick):
                return False
            if page.first < last or (page is not live and page.last < page.first):
                raise BadPage("The pages of a snapshot overlap.")
            self._first, last = page.first, page.last
            readers, until = self._readers, min(last, stop)
            for data in page.lines:
                seat = data[0]
                reader = readers.get(seat)
                if reader is None:
                    if seat >= SEATS:
                        raise BadPage("A page names a seat that does not exist.")
                    line = self.lines.setdefault(seat, Line(seat, 0, 0, 0, 1, WIDTH))
                    reader = readers[seat] = Reader(line, data, page.first)
                elif data != reader.data:
                    if not data.startswith(reader.data):
                        return False
                    reader.data = data
                if seat not in ends:
                    reader.follow(until)
                elif reader.tick < ends[seat]:
                    reader.follow(min(until, ends[seat]))
        return True

    def _lives(self, pages: Sequence[bytes], live: Page) -> dict[int, bytes]:
        if pages[:-1] != self._sealed[0]:
            self._sealed = pages[:-1], join({}, [piece for page in pages[:-1] for piece in read_page(page).lines])
        return join(self._sealed[1].copy(), live.lines)

    def _read_lives(self, pages: Sequence[bytes], live: Page) -> bool:
        """The same, for a round in which the crashed come back."""
        lives, readers, ends = self._lives(pages, live), self._readers, self._ends
        stop = live.last if self.status.ended is None else min(live.last, self.status.ended)
        for seat, life in lives.items():
            reader = readers.get(seat)
            if reader is None or not life.startswith(reader.data):
                if reader and born(life) <= reader.line.born:
                    return False
                line = self.lines[seat] = Line(seat, 0, 0, 0, 1, WIDTH)
                line.born = born(life)
                reader = readers[seat] = Reader(line, life, line.born, LIFE_START)
            reader.data = life
            reader.follow(min(stop, ends[seat]) if seat in ends else stop)
        return len(lives) == len(self.lines)

    def moved_on(self, tick: int, heads: Iterable[Line]) -> "Arena":
        """The same discs, with these heads at that tick. It is only for reading, until the next `show`."""
        later = copy.copy(self)
        later.tick, later.lines, later._memos = tick, dict(self.lines), self._memos
        later.upcoming = self.upcoming._replace(held={}, keys={}, turns={})
        for head in heads:
            if head.seat not in self._ends:
                line = self.lines[head.seat]
                head.xs, head.ys, head.widths = line.xs, line.ys, line.widths
                later.lines[head.seat] = head
        return later

    def memo(self, make: Callable[[], T]) -> T:
        """One object per maker that lives as long as these lines, for what several readers work out from them."""
        if make not in self._memos:
            self._memos[make] = make()
        found: T = self._memos[make]
        return found

    @property
    def alive(self) -> list[Line]:
        return [line for seat, line in self.lines.items() if seat not in self._ends]

    @property
    def bounds(self) -> tuple[int, int, int, int]:
        """Where the walls stand: left, top, right, bottom."""
        status = self.status
        return status.wall, status.wall, status.width - status.wall, status.height - status.wall

    @property
    def heads(self) -> dict[int, Head]:
        """The living, by seat."""
        return {line.seat: _head(line) for line in self.alive}

    @property
    def round(self) -> int:
        return self.status.round

    @property
    def gaps(self) -> set[int]:
        """The seats whose heads lay no line just now."""
        return {line.seat for line in self.alive if line.gap}

    @property
    def crashes(self) -> dict[int, Crashed]:
        return {c.seat: Crashed(c.tick, c.x, c.y, None if c.cause == WALL else c.cause) for c in self.status.crashes}

    @property
    def pickups(self) -> list[PowerUp]:
        return [PowerUp(Power(each.power).name.lower(), each.x, each.y) for each in self.status.pickups]

    @property
    def effects(self) -> list[InForce]:
        return [
            InForce(Power(power).name.lower(), seats_in(seats), until) for power, seats, _, until in self.status.effects
        ]

    @property
    def mode(self) -> str:
        return self.status.mode

    @property
    def limit(self) -> int | None:
        """The round's last tick, where the crashed come back."""
        return self.status.limit or None

    @property
    def obstacles(self) -> list[Box]:
        return list(self.status.obstacles)

    @property
    def hills(self) -> list[Hill]:
        return list(self.status.hills)

    @property
    def gems(self) -> list[Gem]:
        return list(self.status.gems)

    @property
    def returns(self) -> dict[int, Comeback]:
        return {r.seat: Comeback(r.tick, r.x, r.y, r.heading * 360 / CIRCLE) for r in self.status.returns}

    @property
    def shields(self) -> set[int]:
        return set(seats_in(self.status.shields))

    @property
    def teams(self) -> list[tuple[int, ...]]:
        return [seats_in(team) for team in self.status.teams]

    def meter(self, seat: int) -> float:
        """How much of a full dash the seat has left, from 0 to 1."""
        return self.upcoming.meter(seat, self.tick + 1) if self.status.boost and not self.status.square else 0.0

    @property
    def deadly(self) -> list[Line]:
        """The lines that have not faded."""
        gone = self.status.faded(self.tick)
        return [line for seat, line in self.lines.items() if seat not in gone]

    def discs(self, seat: int) -> list[tuple[float, float, int]]:
        """The x, y and width of every disc of a seat's line, oldest first."""
        line = self.lines.get(seat)
        if line is None or seat in self.status.faded(self.tick):
            return []
        return [(x / FINE, y / FINE, w) for x, y, w in zip(line.xs, line.ys, line.widths, strict=True)]

    def clearance(self, seat: int, turn: float = 0, limit: float = 200) -> float:
        """How many units a head could go straight on, after turning that many degrees right. 0 once crashed."""
        if seat not in self.lines or seat in self._ends:
            return 0.0
        grid, line, gone = self.filed(), self.lines[seat], self.status.faded(self.tick)
        head, blocked = _head(line), self.status.blocks and self.status.blocked
        own, (left, top, right, bottom) = neck(line, line.x, line.y), self.bounds
        angle, radius = math.radians(head.heading + turn), head.width / 2
        cos, sin, steps = math.cos(angle), math.sin(angle), math.ceil(min(limit, _FARTHEST) / radius)

        def place(step: int) -> tuple[int, int]:
            """Return where the head is after that many steps of its radius."""
            return round((head.x + cos * (step * radius)) * FINE), round((head.y + sin * (step * radius)) * FINE)

        def in_wall(step: int) -> bool:
            x, y = head.x + cos * (step * radius), head.y + sin * (step * radius)
            return not (left + radius <= x <= right - radius and top + radius <= y <= bottom - radius)

        free = steps
        if steps > 0 and (in_wall(1) or in_wall(steps)):
            free = 0 if in_wall(1) else bisect_left(range(1, steps), True, key=in_wall)
        for done in range(0, free, _STRETCH):
            stretch = range(done + 1, min(done + _STRETCH, free) + 1)
            share = 0 if blocked else grid.first_near(line, place(stretch[0]), place(stretch[-1]), own, gone)
            if share is None:
                continue  # Most stretches have nothing in the way, which one look shows.
            for step in stretch[int(share * (len(stretch) - 1)) :]:
                at = place(step)
                if (blocked and blocked(*at, head.width)) or grid.hit(line, *at, own, gone) is not None:
                    return (step - 1) * radius
        return free * radius if free < steps else float(limit)

    def filed(self) -> Grid:
        """Return all the discs, filed by place."""
        grid = self.memo(Grid)
        for line in self.lines.values():
            grid.file(line)
        return grid

    def path(self, seat: int, directions: Iterable[str | None]) -> list[Head]:
        """Return the head after each of these ticks, up to the last before it would hit what stands now or itself."""
        if isinstance(directions, str):
            raise ValueError(f"path takes a direction for each tick, such as [{directions!r}] * 30.")
        if seat not in self.lines or seat in self._ends:
            return []
        heads = ahead.until_crash(self.lines[seat], self.status, self.upcoming, self.tick, self.filed(), directions)
        return [_head(line) for line in heads]

    # These import numpy when they are called, which spares a server without bots its memory.

    def grid(self, cell: int = 10, seat: int | None = None) -> "NDArray[np.bool_]":
        """Say by row and column whether a line or a wall touches the cell, or with `seat` that seat's line."""
        from netgame.games.arena.occupancy import Occupancy

        if type(cell) is not int or not 1 <= cell <= MAX_CELL:
            raise ValueError(f"cell must be a whole number from 1 to {MAX_CELL}, not {cell!r}.")
        if (Occupancy, cell) not in self._memos:
            self._memos[Occupancy, cell] = Occupancy(cell, self.status)
        occupancy: Occupancy = self._memos[Occupancy, cell]
        cells = occupancy.lines([line for line in self.deadly if seat in (None, line.seat)])
        if seat is None:
            occupancy.add_walls(cells, self.status)
        return cells

    def png(self) -> bytes:
        from netgame.games.arena import picture

        return picture.png(picture.paint(self.status, self.deadly))

    def __getstate__(self) -> dict[str, Any]:
        """A copy works its memos out again if it needs them."""
        return self.__dict__ | {"_memos": {}}
