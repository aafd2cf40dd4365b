"""Where keys would take a head, worked out from a snapshot with the server's own driver."""

from collections.abc import Iterable, Iterator

from netgame.games.arena import corners
from netgame.games.arena.collision import RECENT, Grid, neck
from netgame.games.arena.driver import Driver
from netgame.games.arena.keys import LEFT, RIGHT, Keys
from netgame.games.arena.line import FINE, Line
from netgame.games.arena.status import MAX_TICK, Power, Status
from netgame.games.arena.words import Hand


def driver_of(line: Line, status: Status) -> Driver:
    """A driver for a copy of the head that has laid nothing yet. Left alone, it goes on as it last steered."""
    head = Line(line.seat, line.x, line.y, line.heading, line.speed, line.width)
    head.steer, head.gap = line.steer, line.gap
    powers = status.powers(line.seat)
    driver = Driver(head, Keys(), status.square or Power.OTHERS_SQUARE in powers)
    driver.reversed = powers.count(Power.OTHERS_REVERSED) % 2 == 1
    driver.keys.held = (0, RIGHT, LEFT)[-line.steer if driver.reversed else line.steer]
    driver.gap_until = MAX_TICK if line.gap else 0
    return driver


def move(driver: Driver, tick: int) -> list[tuple[int, int]]:
    """Make the move to `tick`. Returns the places that the head passed."""
    for kind in driver.decide(tick, tick):
        corners.bend(driver.line, kind)
    return driver.line.step()


def until_crash(line: Line, status: Status, now: int, discs: Grid, words: Iterable[str | None]) -> Iterator[Line]:
    """The head after each word's tick, while it is clear of the walls, of `discs` and of what it lays on the way."""
    driver, hand, fresh = driver_of(line, status), Hand(status.square), Grid()
    driver.gap_until = 0  # Nobody knows when a gap will end.
    head = driver.line
    # The copy takes over the newest discs, so that its neck is judged as the server judges it.
    head.xs, head.ys, head.widths = line.xs[-RECENT:], line.ys[-RECENT:], line.widths[-RECENT:]
    older = len(line.xs) - len(head.xs)
    low = status.wall * FINE + head.width * (FINE // 2)
    ghost_until = status.until(Power.GHOST, line.seat)
    for tick, word in enumerate(words, max(now, 0) + 1):
        if (keys := hand.keys(word)) is not None:
            driver.keys.waiting.append(keys)
        driver.ghost = tick <= ghost_until
        places = move(driver, tick)
        if not (low <= head.x <= status.width * FINE - low and low <= head.y <= status.height * FINE - low):
            return
        if not driver.ghost:
            fresh.file(head)
            gone = status.faded(tick)
            for later, (x, y) in enumerate(reversed(places)):
                own = neck(head, x, y, later)
                if discs.hit(head, x, y, older, gone) is not None or fresh.hit(head, x, y, own, ()) is not None:
                    return
        yield head
