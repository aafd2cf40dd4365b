"""One round: everyone moves, then everyone is tested, so that no seat comes first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_
from typing import Any, Protocol

from msgspec.msgpack import encode

from netgame.games.arena import corners
from netgame.games.arena.collision import Grid, neck, touch
from netgame.games.arena.driver import Driver
from netgame.games.arena.keys import Keys
from netgame.games.arena.line import FINE, RATE, Line
from netgame.games.arena.pages import Book
from netgame.games.arena.status import WALL, Crash, Power, Status
from netgame.games.arena.traffic import Places, Traffic
from netgame.games.arena.upcoming import REFRESH, Share, write_share, write_upcoming

COUNTDOWN = 3 * RATE
CLOSING = 30 * RATE
"""How long the walls take to meet."""
HURRIED_CLOSING = 5 * RATE


class Twist(Protocol):
    """A game's own addition to the round, such as gaps or power-ups. It acts after each move."""

    def act(self, round: "Round") -> None: ...


@dataclass(frozen=True)
class Plan:
    """What a game decides about a round."""

    width: int
    height: int
    starts: Sequence[tuple[int, int, int]]
    """x and y in units, and the heading: one for each player, in their order."""
    speed: int
    closes: int
    """The tick at which the walls begin to close in."""
    square: bool = False
    fade: int = 0
    twists: Sequence[Twist] = ()


class Round:
    def __init__(
        self,
        plan: Plan,
        keys: Mapping[int, Keys],
        sides: Mapping[int, int],
        play_out: bool,
        number: int = 1,
    ) -> None:
        """`keys` has the players' seats in the order of the plan's starts; `sides` has their teams."""
        self.plan = plan
        self._hurried: int | None = None
        self.sides = {seat: sides[seat] for seat in keys}
        self.tick = -COUNTDOWN
        self.epoch = 0
        self.drivers = [
            Driver(Line(seat, x * FINE, y * FINE, heading, plan.speed), held, plan.square)
            for (seat, held), (x, y, heading) in zip(keys.items(), plan.starts, strict=True)
        ]
        self.alive = sorted(self.drivers, key=lambda driver: driver.line.seat)
        self.status = Status(
            plan.width, plan.height, fade=plan.fade, round=number, square=plan.square, speed=plan.speed
        )
        self._status_items = self.status.items
        self._shares: dict[Driver, Share] = {}
        self._told: bytes | None = None
        """The status with its upcoming, unless the status has changed since."""
        self._keys = list(keys.values())
        for held in self._keys:
            held.start_over()
        self._last_standing = 0 if play_out or len(set(self.sides.values())) == 1 else 1
        self._lines = [driver.line for driver in self.alive]
        self._grid, self._traffic = Grid(), Traffic(plan.width, plan.height, plan.square)
        self._book = Book(0, self._lines)
        self._gone: frozenset[int] = frozenset()
        self._wrapped: list[Line] = []
        self._resized: dict[Line, tuple[int, int]] = {}
        self.sealed = self._book.sealed
        self._write_live_page()

    @property
    def pages(self) -> tuple[bytes, ...]:
        return (*self.sealed, self.live)

    def step(self) -> None:
        self.tick += 1
        if self.tick > 0 and self.status.ended is None:
            self._move()
        else:
            for held in self._keys:
                if held.coming or held.waiting:
                    held.settle(self.tick)
        self._write_live_page()

    def _write_live_page(self) -> None:
        tick = self.tick
        if self._told is None or tick % REFRESH == 0:
            self._shares, self._told = {driver: write_share(driver, tick) for driver in self.alive}, None
        for driver in self.alive:
            if driver.keys.changed:
                self._shares[driver], self._told = write_share(driver, tick), None
        if self._told is None:
            self._told = encode(self._status_items + write_upcoming(self._shares.values()))
        self.live = self._book.live(tick, self._told, self._lines)

    def note(self, **changes: Any) -> None:
        self.status = replace(self.status, **changes)
        self._status_items, self._told = self.status.items, None

    def resize(self, line: Line, speed: int, width: int) -> None:
        """For a twist: change a line from the next move on."""
        self._resized[line] = speed, width

    def hurry(self) -> None:
        """Nobody who is watching has a head left, so the walls close in fast."""
        self._hurried = self._hurried or self.tick

    def clear(self) -> None:
        """For a twist: wipe every line, which starts an epoch."""
        for driver in self.drivers:
            driver.line.wipe()
        self.epoch += 1
        self._grid, self._traffic = Grid(), Traffic(self.plan.width, self.plan.height, self.plan.square)
        self._book = Book(self.tick, self._lines)
        self.sealed = self._book.sealed

    def _move(self) -> None:
        tick, plan = self.tick, self.plan
        if tick > plan.closes or self._hurried is not None:
            across = min(plan.width, plan.height)
            wall = (tick - plan.closes) * across // (2 * CLOSING)
            if self._hurried is not None:
                wall = max(wall, (tick - self._hurried) * across // (2 * HURRIED_CLOSING))
            if wall != self.status.wall:
                self.note(wall=wall)
        if plan.fade and len(self._gone) < len(self.status.crashes):
            self._gone = self.status.faded(tick)
        if self._resized or self._wrapped:
            self._reset_pens()
        for driver in self.alive:
            for kind in driver.decide(tick):
                corners.bend(driver.line, kind, tick - 1)
                self._corner(driver.line, kind)
        if crashes := self._crashes([(line, line.step()) for line in self._lines]):
            self._bury(crashes)
        if self.status.ended is None:
            for twist in plan.twists:
                twist.act(self)

    def _corner(self, line: Line, kind: int) -> None:
        """Every corner is taken just before a move, so that a snapshot's heads are the ones that were tested."""
        self._book.corner(self.tick - 1, line, kind, self._lines)
        if kind >= corners.QUARTER_LEFT:
            self._traffic.kink(line)

    def _reset_pens(self) -> None:
        for line, size in self._resized.items():
            if size != (line.speed, line.width):
                line.speed, line.width = size
                self._corner(line, corners.RESET)
        for line in self._wrapped:
            self.status.wrap(line)
            self._corner(line, corners.RESET)
        self._resized, self._wrapped = {}, []

    def _crashes(self, moves: list[tuple[Line, Places]]) -> list[Crash]:
        close = self._traffic.close_calls(moves)
        causes = self._line_hits(close, moves) if close else {}
        status = self.status
        wall, width, height = status.wall * FINE, status.width * FINE, status.height * FINE
        for line in self._lines:
            low = wall + line.width * (FINE // 2)
            if not (low <= line.x <= width - low and low <= line.y <= height - low) and line not in causes:
                # Walls that have met leave no room to come back into.
                if Power.WRAP in status.powers(line.seat) and 2 * low < min(width, height):
                    self._wrapped.append(line)
                else:
                    causes[line] = WALL
        if not causes:
            return []
        return sorted(
            Crash(line.seat, self.tick, (line.x + FINE // 2) // FINE, (line.y + FINE // 2) // FINE, cause)
            for line, cause in causes.items()
        )

    def _line_hits(self, close: dict[Line, int], moves: list[tuple[Line, Places]]) -> dict[Line, int]:
        ghosts = [driver.line for driver in self.alive if driver.ghost]
        # A head in a gap lays no disc, but it is drawn, so it is deadly.
        bare = [move for move in moves if move[0].gap and move[0] not in ghosts]
        suspects = reduce(or_, close.values())
        for driver in self.drivers:
            if suspects >> driver.line.seat & 1:
                self._grid.file(driver.line)
        return {
            line: cause
            for line, places in moves
            if line in close and line not in ghosts and (cause := self._line_hit(line, places, bare)) is not None
        }

    def _line_hit(self, line: Line, places: Places, bare: list[tuple[Line, Places]]) -> int | None:
        later = len(places)
        for x, y in places:
            later -= 1
            own = neck(line, x, y, 0 if line.gap else later)
            if (cause := self._grid.hit(line, x, y, own, self._gone)) is not None:
                return cause
            for other, passed in bare:
                if other is not line and abs(other.x - x) < 32 * FINE:
                    for place in passed:
                        if touch(x, y, line.width, *place, other.width):
                            return other.seat
        return None

    def _bury(self, crashes: list[Crash]) -> None:
        dead = {crash.seat for crash in crashes}
        self.alive = [driver for driver in self.alive if driver.line.seat not in dead]
        self._lines = [driver.line for driver in self.alive]
        over = len({self.sides[line.seat] for line in self._lines}) <= self._last_standing
        self.note(crashes=(*self.status.crashes, *crashes), ended=self.tick if over else None)
