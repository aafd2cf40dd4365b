"""One round: everyone moves, then everyone is tested, so that no seat comes first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

from netgame.games.arena import corners
from netgame.games.arena.collision import Grid
from netgame.games.arena.copying import twin
from netgame.games.arena.driver import RETURN_GHOST, Driver
from netgame.games.arena.field import Field
from netgame.games.arena.keys import Keys
from netgame.games.arena.line import FINE, RATE, Line
from netgame.games.arena.live_status import LiveStatus
from netgame.games.arena.pages import Book, LifeBook
from netgame.games.arena.places import Start, bounce
from netgame.games.arena.shields import SHIELD_GHOST, far_behind
from netgame.games.arena.status import CLASSIC, USUAL_CLOSING, WALL, Block, Crash, Effect, Gain, Power, Return, Status

COUNTDOWN = 3 * RATE
CLOSING = 30 * RATE
"""How long the walls take to meet."""
HURRIED_CLOSING = 5 * RATE
RUSH = 15 * RATE
"""For how long before a round's limit points count double."""
_REVISION_TICKS = 30
"""Where the crashed come back points change all the time, so they are told at most that often."""
_MOST_GAINS = 12


class Twist(Protocol):
    """An addition to the round, such as gaps or power-ups. It acts after each move, and is copied by `twin`."""

    def act(self, round: "Round") -> None: ...


class Scoring(Twist, Protocol):
    """A mode in which the crashed come back. modes/base.py describes it."""

    def begin(self, round: "Round") -> None: ...

    def crashed(self, round: "Round", crash: Crash, trapper: int | None) -> None: ...


@dataclass(frozen=True)
class Plan:
    """What a game and its options decide about a round."""

    width: int
    height: int
    starts: Sequence[Start]
    """One for each player, in their order."""
    speed: int
    closes: int
    """The tick at which the walls begin to close in."""
    square: bool = False
    fade: int = 0
    twists: Sequence[Twist] = ()
    blocks: tuple[Block, ...] = ()
    boost: bool = False
    shields: bool = False
    mode: str = CLASSIC
    scoring: Scoring | None = None
    limit: int = 0
    """With `scoring`, the round's last tick."""


class Round:
    def __init__(
        self,
        plan: Plan,
        keys: Mapping[int, Keys],
        sides: Mapping[int, int],
        play_out: bool,
        number: int = 1,
        banked: Mapping[int, int] | None = None,
    ) -> None:
        """`keys` has the players' seats in the order of the plan's starts, and `sides` has their teams.

        `banked` has each side's points before the round, which decide the shields.
        """
        self.plan = plan
        self._twists, self._scoring = list(plan.twists), plan.scoring
        self._hurried: int | None = None
        self.sides = {seat: sides[seat] for seat in keys}
        self._banked = dict(banked or {})
        self.earned = dict.fromkeys(keys, 0)
        """Points by seat, where the crashed come back."""
        self.traps: dict[tuple[int, int], int] = {}
        """How often the first seat's line has caught the second, a rival."""
        self.revision = 0
        """It grows whenever a new scoreboard is due."""
        self._unrevised = False
        self.tick = -COUNTDOWN
        self.drivers = [
            Driver(Line(seat, x * FINE, y * FINE, heading, plan.speed), held, plan.square, plan.boost)
            for (seat, held), (x, y, heading) in zip(keys.items(), plan.starts, strict=True)
        ]
        self.status = self._first_status(number)
        self._count_living()
        self._live_status = LiveStatus()
        for held in keys.values():
            held.start_over()
        self._last_standing = 0 if play_out or len(set(self.sides.values())) == 1 else 1
        self._field = Field(self.status)
        self.book = (LifeBook if plan.limit else Book)(0, self._lines)
        self._wrapped: list[int] = []
        self._bounced: list[int] = []
        self._resized: dict[int, tuple[int, int]] = {}
        if self._scoring:
            self._scoring.begin(self)
        self._write_live_page()

    def _first_status(self, number: int) -> Status:
        plan, teams = self.plan, dict.fromkeys(sorted(self.sides.values()), 0)
        for seat, side in self.sides.items():
            teams[side] |= 1 << seat
        return Status(
            plan.width,
            plan.height,
            fade=plan.fade,
            round=number,
            square=plan.square,
            speed=plan.speed,
            mode=plan.mode,
            limit=plan.limit,
            rush=plan.limit and max(plan.limit - RUSH, 1),
            closes=0 if plan.limit or plan.closes == USUAL_CLOSING[plan.square] else plan.closes,
            boost=plan.boost,
            shields=self._shielded(),
            teams=tuple(teams.values()) if plan.limit and len(teams) < len(self.sides) else (),
            blocks=plan.blocks,
        )

    def copy(self) -> "Round":
        """Return a round with the same future, and keys of its own."""
        other, alive = twin(self), set(self.alive)
        other.drivers = [driver.copy(moving=driver in alive) for driver in self.drivers]
        other._count_living()
        other._twists = [twin(twist) for twist in self._twists]
        other._scoring, other._live_status = self._scoring and twin(self._scoring), twin(self._live_status)
        other._field, other.book = self._field.copy([driver.line for driver in self.drivers]), twin(self.book)
        return other

    def take_over(self, status: Status, tick: int, drivers: Sequence[Driver], laid: Grid) -> None:
        """Go on from a moment of another round. The pages begin here, so they lack what these lines have laid."""
        self.status, self.tick, self.drivers = status, tick, list(drivers)
        self._count_living()
        self._field = Field(status, laid)
        if status.wall and tick <= status.closing:
            self._hurried = tick - status.wall * 2 * HURRIED_CLOSING // min(status.width, status.height)
        self.book = type(self.book)(max(tick, 0), [driver.line for driver in drivers] if status.limit else self._lines)
        for driver in self.alive:
            self._empower(driver)
            if not status.holds(driver.line) and Power.WRAP in status.powers(driver.line.seat):
                self._wrapped.append(driver.line.seat)
            elif not status.is_open(driver.line.x, driver.line.y, driver.line.width):
                self._bounced.append(driver.line.seat)
        self._write_live_page()

    def _count_living(self) -> None:
        out = {crash.seat for crash in self.status.crashes}
        self._seats = dict(sorted([(driver.line.seat, driver) for driver in self.drivers]))
        self.alive = [driver for seat, driver in self._seats.items() if seat not in out]
        self._lines = [driver.line for driver in self.alive]
        self._steering = list(self._seats.values()) if self.status.limit else self.alive
        """The drivers whose keys matter: those who will come back too."""

    @property
    def epoch(self) -> int:
        return self.book.epoch

    @property
    def sealed(self) -> list[bytes]:
        return self.book.sealed

    @property
    def pages(self) -> tuple[bytes, ...]:
        return (*self.book.sealed, self.live)

    def step(self) -> None:
        self.tick += 1
        if self.tick > 0 and self.status.ended is None:
            self._move()
        else:
            for driver in self.drivers:
                if driver.keys.coming or driver.keys.waiting:
                    driver.keys.settle(self.tick)
        self._write_live_page()

    def _write_live_page(self) -> None:
        status = self._live_status.pack(self.status, self._steering, self.tick)
        if len(status) > self.book.most_status(self._lines):
            status = self._live_status.without_notice()
        self.live = self.book.live(self.tick, status, self._lines)

    # What twists and modes may do

    def note(self, **changes: Any) -> None:
        self.status = replace(self.status, **changes)

    def resize(self, line: Line, speed: int, width: int) -> None:
        """Change a line from the next move on."""
        self._resized[line.seat] = speed, width

    def hurry(self) -> None:
        """Close the walls fast, unless the crashed come back. Nobody who is watching has a head left."""
        if not self.plan.limit:
            self._hurried = self._hurried or self.tick

    def clear(self) -> None:
        """Wipe every line."""
        for driver in self.drivers:
            if driver not in self.alive:
                driver.line = driver.line.pen()  # Copies of the round share the line that has crashed.
            driver.line.wipe()
            driver.line.born = self.tick
        self._field = Field(self.status)
        self.book.clear(self.tick, [driver.line for driver in self._steering])

    @property
    def stake(self) -> int:
        """The factor by which points that are made now are multiplied."""
        return 2 if 0 < self.status.rush < self.tick else 1

    def score(self, seat: int, points: int) -> None:
        """Give a seat points, or take some of those that it has earned in this round."""
        if points := max(points, -self.earned[seat]):
            self.earned[seat] += points
            self._unrevised = True
            gains = [gain for gain in self.status.gains if gain.seat != seat]
            self.note(gains=(*gains[1 - _MOST_GAINS :], Gain(seat, self.tick, points)))

    def is_clear(self, x: int, y: int) -> bool:
        """Whether no wall, obstacle or line is within about a line's width of a fine place."""
        return self.status.is_open(x, y, 16) and not self._field.has_traffic(x, y, self.drivers)

    def has_line(self, line: Line, x: int, y: int, width: int) -> bool:
        """Whether a disc of that width, at a fine place, touches a deadly line other than this one."""
        return self._field.has_line(line, x, y, width, self.drivers)

    def revive(self, back: Return) -> None:
        """Begin a crashed seat's next line."""
        seat, status, driver = back.seat, self.status, self._seats[back.seat]
        self.note(
            crashes=tuple(crash for crash in status.crashes if crash.seat != seat),
            returns=tuple(other for other in status.returns if other.seat != seat),
            effects=(*status.effects, Effect(Power.GHOST, 1 << seat, self.tick, self.tick + RETURN_GHOST)),
            shields=status.shields | self._shielded() & 1 << seat,
        )
        self._field.forget(seat)
        line = driver.line = Line(seat, back.x * FINE, back.y * FINE, back.heading, self.plan.speed)
        line.born, line.gap = self.tick, True
        line.speed, line.width = driver.empower(self.status.powers(seat), self.plan.speed, self.tick)
        assert isinstance(self.book, LifeBook)
        self.book.begin(line)
        self._count_living()

    @property
    def gained(self) -> dict[int, int]:
        """What each side has `earned`."""
        gained = dict.fromkeys(self.sides.values(), 0)
        for seat, points in self.earned.items():
            gained[self.sides[seat]] += points
        return gained

    def _shielded(self) -> int:
        """Return a bit for each seat that would get a shield if it started now."""
        if not self.plan.shields:
            return 0
        sides = far_behind({side: self._banked.get(side, 0) + gained for side, gained in self.gained.items()})
        return sum(1 << seat for seat, side in self.sides.items() if side in sides)

    # A move

    def _move(self) -> None:
        tick, plan, effects = self.tick, self.plan, self.status.effects
        if tick > plan.closes or self._hurried is not None:
            self._close_in()
        if plan.fade and len(self._field.gone) < len(self.status.crashes):
            self._field.gone = self.status.faded(tick)
        if self._resized or self._wrapped or self._bounced:
            self._reset_pens()
        for driver in self.alive:
            for kind in driver.decide(tick):
                corners.bend(driver.line, kind, tick - 1)
                self._corner(driver.line, kind)
        if causes := self._crashes():
            self._bury(causes)
        if self.status.ended is not None:
            return
        if effects and any(effect.until <= tick for effect in effects):
            self.note(effects=tuple(effect for effect in self.status.effects if effect.until > tick))
        for twist in self._twists:
            twist.act(self)
        if self._scoring:
            self._keep_score(self._scoring)
        if self.status.effects is not effects:
            changed = set(effects).symmetric_difference(self.status.effects)
            for driver in self.alive:
                if any(effect.seats >> driver.line.seat & 1 for effect in changed):
                    self._empower(driver)

    def _empower(self, driver: Driver) -> None:
        self.resize(driver.line, *driver.empower(self.status.powers(driver.line.seat), self.plan.speed, self.tick))

    def _close_in(self) -> None:
        across = min(self.plan.width, self.plan.height)
        wall = (self.tick - self.plan.closes) * across // (2 * CLOSING)
        if self._hurried is not None:
            wall = max(wall, (self.tick - self._hurried) * across // (2 * HURRIED_CLOSING))
        if wall != self.status.wall:
            self.note(wall=wall)

    def _keep_score(self, scoring: Scoring) -> None:
        tick = self.tick
        for crash in self.status.crashes:
            self._seats[crash.seat].keys.settle(tick)
        scoring.act(self)
        if tick >= self.plan.limit:
            self.note(ended=tick, returns=())
            self.revision += 1
        elif tick % _REVISION_TICKS == 0:
            self.revision, self._unrevised = self.revision + self._unrevised, False
            gains = tuple(gain for gain in self.status.gains if gain.tick + _REVISION_TICKS > tick)
            if gains != self.status.gains:
                self.note(gains=gains)

    def _corner(self, line: Line, kind: int) -> None:
        """Record a corner.

        Every corner is taken just before a move, so that a snapshot's heads are the ones that were tested.
        """
        self.book.corner(self.tick - 1, line, kind, self._lines)
        if kind >= corners.QUARTER_LEFT:
            self._field.kink(line)

    def _reset_pens(self) -> None:
        for seat in self._bounced:
            bounce(self.status, self._seats[seat].line)
            self._corner(self._seats[seat].line, corners.RESET)
        for seat, size in self._resized.items():
            if size != ((line := self._seats[seat].line).speed, line.width):
                line.speed, line.width = size
                self._corner(line, corners.RESET)
        for seat in self._wrapped:
            self.status.wrap(self._seats[seat].line)
            self._corner(self._seats[seat].line, corners.RESET)
        self._resized, self._wrapped, self._bounced = {}, [], []

    def _crashes(self) -> dict[int, int]:
        """Move every head. Returns the cause of each crash, by seat."""
        causes, status = self._field.move(self._lines, self.drivers), self.status
        wall, width, height = status.wall * FINE, status.width * FINE, status.height * FINE
        for line in self._lines:
            low = wall + line.width * (FINE // 2)
            if not (low <= line.x <= width - low and low <= line.y <= height - low) and line.seat not in causes:
                # Walls that have met leave no room to come back into.
                if Power.WRAP in status.powers(line.seat) and 2 * low < min(width, height):
                    self._wrapped.append(line.seat)
                else:
                    causes[line.seat] = WALL
        if causes and status.shields:
            return {seat: cause for seat, cause in causes.items() if not self._shield(self._seats[seat].line)}
        return causes

    def _shield(self, line: Line) -> bool:
        """Let a shield take the crash, if the head has one and a way to go on."""
        status, bit = self.status, 1 << line.seat
        if not status.shields & bit:
            return False
        if not status.is_open(line.x, line.y, line.width):
            if not bounce(status, line.pen()):
                return False
            self._bounced.append(line.seat)
        ghost = Effect(Power.GHOST, bit, self.tick, self.tick + SHIELD_GHOST)
        self.note(shields=status.shields ^ bit, effects=(*status.effects, ghost))
        return True

    def _bury(self, causes: dict[int, int]) -> None:
        crashes = []
        for seat, cause in sorted(causes.items()):
            line = self._seats[seat].line
            self._seats[seat].stop()
            crashes.append(Crash(seat, self.tick, (line.x + FINE // 2) // FINE, (line.y + FINE // 2) // FINE, cause))
        self.note(crashes=(*self.status.crashes, *crashes), shields=self.status.shields & ~sum(1 << s for s in causes))
        self._count_living()
        for crash in crashes:
            seat, cause = crash.seat, crash.cause
            trapped = cause != WALL and self.sides[cause] != self.sides[seat] and causes.get(cause) != seat
            if trapped:
                self.traps[cause, seat] = self.traps.get((cause, seat), 0) + 1
                self._unrevised = True
            if self._scoring:
                self._scoring.crashed(self, crash, cause if trapped else None)
        if not self._scoring:
            self.revision += 1
            if len({self.sides[line.seat] for line in self._lines}) <= self._last_standing:
                self.note(ended=self.tick)
