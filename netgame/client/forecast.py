"""Forecasts the lines at a moment after the newest snapshot. Nothing here is remembered between frames."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache, reduce
from operator import or_
from typing import NamedTuple

from netgame.client.tick_clock import Moment
from netgame.games.arena.ahead import Ahead, going_on, next_life
from netgame.games.arena.collision import Grid, neck
from netgame.games.arena.line import FINE, WIDTH, Bend, Line, discs_per_step
from netgame.games.arena.status import Power
from netgame.games.arena.view import Arena

MEND_TICKS = 8
"""How long a rival's tip takes to swing from a wrong guess to the right one."""
_NECK_DISCS = 8
_BLIND_TICKS = 2
"""A forecast shorter than this tests no collisions: none could be seen, and a fast link is spared the work."""


class Sent(NamedTuple):
    """What one of our seats has pressed."""

    held: int = 0
    """The keys that were held before the changes in `keys`."""
    keys: Sequence[tuple[int, int]] = ()
    """The tick and the keys held, of each change that the snapshot does not know of."""


def forecast(arena: Arena, moment: Moment, sent: Mapping[int, Sent]) -> list[Line]:
    """Return each living seat's head, with only the discs that it lays after the snapshot.

    Those who will have come back by then follow the others.
    A head that runs into a line or a wall waits there, since only the server decides a crash.
    One with a shield goes on through a line.
    """
    until, ended = moment.tick, arena.status.ended
    if ended is not None:  # What was drawn past the end is taken back as fast as it was drawn.
        until = arena.tick + ended + moment.lead - (until - moment.lead)
    if until <= max(arena.tick, 0):
        return [line.pen() for line in arena.alive]
    scout, alive = _Scout(arena, until), arena.alive
    plain = going_on(alive, arena.status, arena.upcoming, arena.tick, until).difference(sent) if arena.tick > 0 else ()
    tips = [scout.run_on(line) if line.seat in plain else scout.drive(line, sent.get(line.seat)) for line in alive]
    if ended is None and moment.lead > 1:
        for tip, line in zip(tips, alive, strict=True):
            if (bend := tip.bend or line.bend) and line.seat not in sent:
                scout.mend(tip, line, bend, moment)
    for back in arena.status.returns:
        if back.tick <= until:
            tips.append(scout.drive(next_life(back, arena.status), sent.get(back.seat)))
    return tips


def arena_at(arena: Arena, tick: int, sent: Mapping[int, Sent]) -> Arena:
    """Return the snapshot's lines for a bot, with every head where it will be at that tick."""
    if tick <= arena.tick or arena.status.ended is not None:
        return arena
    return arena.moved_on(tick, forecast(arena, Moment(tick), sent))


class _Scout:
    def __init__(self, arena: Arena, until: float) -> None:
        self._arena = arena
        self._whole, self._part = math.floor(until), until % 1
        self._blind = self._whole - arena.tick < _BLIND_TICKS
        self._gone = arena.status.faded(self._whole)
        self._probe = Line(0, 0, 0, 0, 0)
        self._ghosts = reduce(or_, [each.seats for each in arena.status.effects if each.power == Power.GHOST], 0)

    @cached_property
    def _discs(self) -> Grid:
        return self._arena.filed()

    def run_on(self, line: Line) -> Line:
        """Forecast a head that keeps its course. Most have nothing in their way, which one look at all of it shows."""
        tick, last, part, head = self._arena.tick, self._whole, self._part, line.pen()
        per_tick, is_ghost = discs_per_step(line.speed, line.width), bool(self._ghosts >> line.seat & 1)
        head.gap = False
        head.run(last - tick)
        is_clear = self._blind or self._is_clear(line, head.xs, head.ys, is_ghost)
        if not is_clear and (stop := self._first_touch(line, head, is_ghost)) is not None:
            last, part, head = tick + stop // per_tick + 1, 0, line.pen()
            head.gap = False
            head.run(last - tick)
        if is_ghost:
            head.gap = True
            head.wipe()
        elif gap := self._arena.upcoming.gaps.get(line.seat):
            start, end = (max(edge - tick - 1, 0) * per_tick for edge in gap)
            del head.xs[start:end], head.ys[start:end], head.widths[start:end]
            head.gap = gap[0] <= last + (part > 0) < gap[1]
        if part:
            head.creep(part)
        return head

    def _first_touch(self, line: Line, way: Line, is_ghost: bool) -> int | None:
        """Return the index of the first disc of a way at which the head would be stopped."""
        status, own = self._arena.status, self._neck(line, way, way.xs[0], way.ys[0])
        passes = is_ghost or status.shields >> line.seat & 1
        for index, (x, y) in enumerate(zip(way.xs, way.ys, strict=True)):
            if not status.is_open(x, y, way.width):
                return index
            if not passes and self._discs.hit(way, x, y, own, self._gone) is not None:
                return index
        return None

    def drive(self, line: Line, sent: Sent | None) -> Line:
        """Forecast a head whose course or speed may change. One look at its whole way will mostly do here too."""
        status = self._arena.status
        if not self._blind and line.width == WIDTH and set(status.powers(line.seat)) <= {Power.GHOST}:
            ahead = self._start(line, sent)
            places = [place for _ in range(ahead.tick, self._whole) for place in ahead.step()]
            xs, ys = [x for x, _ in places], [y for _, y in places]
            has_turned = status.square and (ahead.head.heading != line.heading or len({*xs}) > 1 < len({*ys}))
            if not places or (not has_turned and self._is_clear(line, xs, ys, ahead.driver.ghost)):
                return self._last_move(ahead)
        return self._tick_by_tick(line, sent)

    def _tick_by_tick(self, line: Line, sent: Sent | None) -> Line:
        ahead = self._start(line, sent)
        while ahead.tick < self._whole:
            places = ahead.step()
            if not self._blind and self._is_stopped(ahead, line, places):
                return ahead.head
        return self._last_move(ahead)

    def _last_move(self, ahead: Ahead) -> Line:
        if self._part:
            ahead.prepare()
            ahead.head.creep(self._part)
        return ahead.head

    def _start(self, line: Line, sent: Sent | None) -> Ahead:
        arena = self._arena
        ahead = Ahead(line, arena.status, arena.upcoming, arena.tick, sent.held if sent else None)
        for at, held in sent.keys if sent else ():
            ahead.keys.press(held, at, arena.tick)
        ahead.count_down(self._whole)
        return ahead

    def _neck(self, line: Line, head: Line, x: int, y: int) -> int:
        probe = self._probe
        # A generous neck, since a power-up may have thickened the head.
        probe.xs, probe.ys, probe.widths, probe.width = line.xs, line.ys, line.widths, 2 * head.width
        return neck(probe, x, y)

    def _is_stopped(self, ahead: Ahead, line: Line, places: list[tuple[int, int]]) -> bool:
        if ahead.hits_wall():
            return True
        passes = ahead.driver.ghost or self._arena.status.shields >> line.seat & 1
        return not passes and ahead.hits(places, self._discs, self._neck(line, ahead.head, *places[0]), self._gone)

    def _is_clear(self, line: Line, xs: Sequence[int], ys: Sequence[int], is_ghost: bool = False) -> bool:
        """Say whether a way is free. It must have no right angle, so that it cannot meet the line's newest discs."""
        low, most_x, most_y = self._arena.status.room(line)
        bounds = left, top, right, bottom = min(xs), min(ys), max(xs), max(ys)
        if left < low or top < low or right > most_x or bottom > most_y:
            return False
        status = self._arena.status
        across = (right - left + bottom - top) // FINE + 2  # A disc of this diameter covers the whole way.
        if status.blocks and status.blocked((left + right) // 2, (top + bottom) // 2, line.width + across):
            return False
        own = max(len(line.xs) - _NECK_DISCS, 0)
        return is_ghost or not self._discs.may_hit(line, xs, ys, bounds, own, self._gone)

    def mend(self, tip: Line, line: Line, bend: Bend, moment: Moment) -> None:
        """Ease a head from the wrong guess into a corner that became known after it was due to be drawn."""
        state = self._arena.upcoming.held.get(line.seat)
        if state and state.heard > bend.tick + 1:
            return  # A later key has come, so the snapshot no longer tells when this one did.
        known = state.heard if state else bend.tick + 1
        since = moment.tick - moment.lead - known
        if since >= MEND_TICKS or (moves := round(known + moment.lead - bend.tick)) <= 0:
            return
        share = min(1 - since / MEND_TICKS, 1)
        # A right angle is often taken just short of a line, where the wrong guess had to wait.
        wrong_moves = moves if bend.before[0] == bend.after[0] else self._room(line, bend, moves)
        wrong, right = _way(*bend.before, line.speed, wrong_moves), _way(*bend.after, line.speed, moves)
        dx, dy, count = (wrong[0] - right[0]) * share, (wrong[1] - right[1]) * share, len(tip.xs)
        tip.x, tip.y = tip.x + int(dx), tip.y + int(dy)
        # Only what lies past the corner bends, and each disc the more the nearer it is to the head.
        bent = min(count, (self._whole - bend.tick) * discs_per_step(tip.speed, tip.width))
        for number, index in enumerate(range(count - bent, count), 1):
            tip.xs[index] += int(dx * number / bent)
            tip.ys[index] += int(dy * number / bent)

    def _room(self, line: Line, bend: Bend, moves: int) -> int:
        """Return how many of those moves the head could have made without the corner."""
        head = Line(line.seat, bend.x, bend.y, bend.before[0], line.speed, line.width)
        own = max(len(line.xs) - (MEND_TICKS + _NECK_DISCS) * discs_per_step(line.speed, line.width), 0)
        for made in range(1, moves):
            head.step()
            is_open = self._arena.status.is_open(head.x, head.y, head.width)
            if not is_open or self._discs.hit(head, head.x, head.y, own, self._gone) is not None:
                return made
        return moves


@lru_cache(maxsize=256)
def _way(heading: int, steer: int, speed: int, moves: int) -> tuple[int, int]:
    """Return how far a head gets in x and y."""
    head = Line(0, 0, 0, heading, speed)
    head.steer = steer
    head.run(moves)
    return head.x, head.y
