"""Where keys would take a head, worked out from a snapshot with the server's own driver."""

from collections.abc import Container, Iterable, Iterator

from netgame.games.arena import corners
from netgame.games.arena.collision import RECENT, Grid, neck
from netgame.games.arena.driver import RETURN_GHOST, Driver
from netgame.games.arena.keys import BOTH, LEFT, RIGHT, Keys
from netgame.games.arena.line import FINE, WIDTH, Line
from netgame.games.arena.places import bounce
from netgame.games.arena.status import MAX_TICK, Effect, Power, Return, Status, seats_in
from netgame.games.arena.upcoming import Upcoming
from netgame.games.arena.words import Steering


def going_on(lines: Iterable[Line], status: Status, upcoming: Upcoming, tick: int, until: float) -> set[int]:
    """The seats whose course nothing that the server knows of will change, so that they need no driver.

    That includes one who is a ghost from before `tick` to after `until`.
    """
    busy = {*upcoming.keys, *[seat for seat, (_, waiting) in upcoming.turns.items() if waiting]}
    for effect in status.effects:
        if not (effect.power == Power.GHOST and effect.since < tick and until <= effect.until):
            busy.update(seats_in(effect.seats))
    busy.update(upcoming.dashes)
    return {line.seat for line in lines if line.speed == status.speed and line.width == WIDTH} - busy


def next_life(back: Return, status: Status) -> Line:
    """Return the line with which a crashed seat will come back."""
    line = Line(back.seat, back.x * FINE, back.y * FINE, back.heading, status.speed)
    line.born, line.gap = back.tick, True
    return line


class Ahead:
    """A copy of a head that has laid nothing yet. Left alone, it goes on as the server knows that it will.

    That includes the keys that the server holds, the end of power-ups, gaps, dashes and open walls, but no
    pickup. A `next_life` waits until it is born.
    """

    def __init__(self, line: Line, status: Status, upcoming: Upcoming, tick: int, held: int | None = None) -> None:
        """`held` is what the seat holds down, if the caller knows better than to read it from the line."""
        self.tick = tick
        self.head = head = line.pen()
        self.keys = keys = Keys()
        self.driver = driver = Driver(head, keys, status.square, status.boost)
        driver.pace = status.speed
        self._status = status
        seat = line.seat
        self._effects = [effect for effect in status.effects if effect.seats >> seat & 1]
        if line.born > max(tick, 0):
            tick = line.born
            self._effects.append(Effect(Power.GHOST, 1 << seat, tick, tick + RETURN_GHOST))
        self._ends = [effect.until for effect in self._effects]
        self._wraps = False
        self._outside = not status.holds(head)
        saved = any(effect.power == Power.GHOST and effect.since == tick for effect in self._effects)
        self._bounces = saved and not status.is_open(head.x, head.y, head.width)
        """Whether a shield has just taken its crash into a wall."""
        if self._outside and Power.WRAP in status.powers(seat):
            self._bounces = False
        driver.dash_from, driver.dash_until, driver.charged = upcoming.dashes.get(seat, (0, 0, 0))
        if self._effects or (status.speed and (head.speed, head.width) != (status.speed, WIDTH)):
            self._ends.append(tick)  # What changed on this tick is not in the line yet.
        if state := upcoming.held.get(seat):
            keys.held, keys.rested, keys.coming = state.held, state.rested, list(upcoming.keys.get(seat, ()))
        elif held is not None:
            keys.held = held
        elif driver.dash_until > max(tick, 0) and not status.square:
            keys.held = BOTH
        elif line.steer:
            swaps = sum(effect.power == Power.OTHERS_REVERSED and effect.since < tick for effect in self._effects)
            keys.held = RIGHT if (line.steer > 0) == (swaps % 2 == 0) else LEFT
        if began := [effect.since + 1 for effect in self._effects if effect.power == Power.OTHERS_SQUARE]:
            driver.square, driver.last_turns = True, [(min(began), 0)] * 3
        if turns := upcoming.turns.get(seat):
            driver.last_turns = turns[0]
            driver.turns.extend(turns[1])
        if seat in upcoming.gaps:
            driver.gap_from, driver.gap_until = upcoming.gaps[seat]
        elif line.gap and not status.speed:
            driver.gap_until = MAX_TICK  # The first release does not say when a gap will end.

    def prepare(self) -> None:
        """Do all that comes before the next move."""
        head, status = self.head, self._status
        if self._bounces:
            bounce(status, head)
            self._bounces = self._outside = False
        if self.tick in self._ends:
            powers = [effect.power for effect in self._effects if effect.until > self.tick]
            size = self.driver.empower(powers, status.speed, self.tick)
            self._wraps = Power.WRAP in powers
            if status.speed:
                head.speed, head.width = size
        if self._outside:
            status.wrap(head)
        for kind in self.driver.decide(self.tick + 1):
            corners.bend(head, kind, self.tick)

    def step(self) -> list[tuple[int, int]]:
        """Move one tick. Returns the places that the head passed."""
        self.prepare()
        self.tick += 1
        places = self.head.step()
        self._outside = self._wraps and not self._status.holds(self.head)
        return places

    def count_down(self, until: int) -> None:
        """Pass the countdown. Nothing moves until the line is born, and presses mean nothing."""
        if self.tick < self.head.born:
            self.tick = min(until, self.head.born)
            self.keys.settle(self.tick)

    def hits_wall(self) -> bool:
        head, status = self.head, self._status
        if status.blocks and status.blocked(head.x, head.y, head.width):
            return True
        return not self._wraps and not status.holds(head)

    def hits(self, places: list[tuple[int, int]], discs: Grid, own: int, gone: Container[int]) -> bool:
        """Whether the last move touched a disc. Of the seat's own, those from index `own` on do not count."""
        return not self.driver.ghost and any(discs.hit(self.head, x, y, own, gone) is not None for x, y in places)


def until_crash(
    line: Line, status: Status, upcoming: Upcoming, now: int, discs: Grid, words: Iterable[str | None]
) -> Iterator[Line]:
    """Yield the head after each word's tick, while it is clear of the walls, of `discs` and of its own way."""
    ahead, steering, fresh = Ahead(line, status, upcoming, now), Steering(status.square), Grid()
    ahead.count_down(0)
    ahead.driver.gap_until = 0  # A path must not count on passing through a gap of its own.
    head = ahead.head
    # The copy takes over the newest discs, so that its neck is judged as the server judges it.
    head.xs, head.ys, head.widths = line.xs[-RECENT:], line.ys[-RECENT:], line.widths[-RECENT:]
    older = len(line.xs) - len(head.xs)
    for word in words:
        if (keys := steering.keys(word)) is not None:
            ahead.keys.press(keys, None, ahead.tick)
        places = ahead.step()
        if ahead.hits_wall() or ahead.hits(places, discs, older, status.faded(ahead.tick)):
            return
        fresh.file(head)
        for later, place in enumerate(reversed(places)):
            if ahead.hits([place], fresh, neck(head, *place, later), ()):
                return
        yield head
