"""A hard bot: a planner where it can steer to the tick and has time to think, and a pilot elsewhere.

The planners play for the last line left, so a round whose crashed come back is the pilot's too.
"""

import copy
from collections.abc import Callable, Iterator
from typing import Protocol

from netgame.games.arena.bots.pilot import Pilot
from netgame.games.arena.game import ArenaBot
from netgame.games.arena.line import RATE, Line
from netgame.games.arena.view import Arena

Thought = Iterator[float]
"""Work that can be put down and taken up again. It yields what each piece has cost.

Costs are about microseconds, but are counted and never timed, so that a seed plays alike on every machine.
"""

_ALONE, _TOGETHER = 900, 2000
"""What one bot may spend in a tick, and all that share a process."""
_SKIP_TICKS = RATE
"""Missing a snapshot more often than once in this many ticks is too often for a plan."""


class Planner(Protocol):
    def can_plan(self, arena: Arena, line: Line, allowance: float) -> bool: ...

    def keys(self, arena: Arena, line: Line, allowance: float) -> int | None:
        """The keys for the very next move."""


class Thinker:
    """Runs a thought for an allowance each tick. What it overspends comes off the next."""

    def __init__(self) -> None:
        self.thought: Thought = iter(())
        self._debt = 0.0

    def think(self, allowance: float) -> None:
        self._debt = max(self._debt, 0) - allowance
        while self._debt < 0 and (cost := next(self.thought, None)) is not None:
            self._debt += cost


class Expert(ArenaBot):
    def __init__(self, make_planner: Callable[[], Planner], pilot: Pilot) -> None:
        self._make_planner, self._pilot = make_planner, pilot
        self._seen = 0
        self._planner: Planner | None = None
        self._reset()

    def __getstate__(self) -> dict[str, object]:
        """Drop the plan from a pickle.

        A thought cannot be sent to another process, so a copy of the bot plans afresh.
        """
        twin = object.__new__(Expert)
        vars(twin).update(vars(self), _pilot=copy.copy(self._pilot), _expected=None)
        twin._drop_plan()
        return vars(twin)

    def _drop_plan(self) -> None:
        """The pilot must learn that the planner has been at the keys, or it would leave one held."""
        if self._planner:
            self._planner = None
            self._pilot.take_over()

    def _reset(self) -> None:
        self._drop_plan()
        self._late = False
        self._missed = 0
        self._expected: tuple[int, int] | None = None
        """The steering and heading that the last key should have changed by now."""

    def keys(self, arena: Arena, seat: int) -> int | None:
        tick, line = arena.tick, arena.lines.get(seat)
        if tick <= 0 or tick < self._seen:
            self._reset()
        elif tick == self._seen:
            return None
        elif self._seen > 0:
            self._missed = max(self._missed + (tick - self._seen - 1) * _SKIP_TICKS - 1, 0)
            self._missed = min(self._missed, 10 * _SKIP_TICKS)
        self._seen = tick
        alive = arena.alive
        if line not in alive or line is None or tick <= 0 or arena.status.ended is not None or arena.status.limit:
            return self._pilot.keys(arena, seat)
        if self._expected and _course(arena, line) == self._expected:
            self._late = True
        self._expected = None
        allowance = min(_ALONE, _TOGETHER / (self.company or len(alive)))
        planner = self._planner or self._make_planner()
        if self._late or self._missed > 2 * _SKIP_TICKS or not planner.can_plan(arena, line, allowance):
            self._drop_plan()
            return self._pilot.keys(arena, seat)
        fresh, self._planner = self._planner is None, planner
        keys = planner.keys(arena, line, allowance)
        if keys is not None and not fresh and not arena.status.effects:
            self._expected = _course(arena, line)
        return keys


def _course(arena: Arena, line: Line) -> tuple[int, int]:
    return line.steer, line.heading if arena.status.square else 0
