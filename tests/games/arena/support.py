"""Rounds set up by hand, and rounds played by random keys."""

import random
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from netgame import games
from netgame.games.arena import keys as key
from netgame.games.arena.keys import Keys
from netgame.games.arena.line import FINE, QUARTER, speed_of
from netgame.games.arena.match import ArenaMatch
from netgame.games.arena.powerups import PowerUps
from netgame.games.arena.round import COUNTDOWN, Plan, Round
from netgame.games.arena.status import Pickup, Power
from netgame.games.arena.view import Arena

EAST, SOUTH, WEST, NORTH = (QUARTER * quarter for quarter in range(4))


def staged(*starts, seats=None, sides=None, play_out=True, speed=120, size=1000, closes=5400, **plan):
    """A round at tick 0 from (x, y, heading) starts."""
    seats = seats or range(len(starts))
    plan = Plan(size, size, starts, speed_of(speed), closes, **plan)
    arena = Round(plan, {seat: Keys() for seat in seats}, sides or {seat: seat for seat in seats}, play_out)
    return run(arena, COUNTDOWN)


def run(arena, ticks):
    for _ in range(ticks):
        arena.step()
    return arena


def finish(arena):
    while arena.status.ended is None:
        arena.step()
    return arena


def driver(arena, seat=0):
    return next(driver for driver in arena.drivers if driver.line.seat == seat)


def line(arena, seat=0):
    return driver(arena, seat).line


def place(arena, seat=0):
    return line(arena, seat).x / FINE, line(arena, seat).y / FINE


def press(arena, *states, seat=0):
    driver(arena, seat).keys.waiting.extend(states)


def steer(round, bot, ticks, seat=0, every=1):
    arena = Arena()
    for _ in range(ticks):
        if round.tick % every == 0:
            arena.show(round.epoch, round.pages)
            if (keys := bot.keys(arena, seat)) is not None:
                press(round, keys, seat=seat)
        round.step()
    return round


def causes(arena):
    return {crash.seat: crash.cause for crash in arena.status.crashes}


def cold(pages):
    arena = Arena()
    arena.show("round", pages)
    return arena


def begun(name, players, seed=0, sides=None, **options):
    """A match whose first round is at the start of its countdown."""
    game = games.load(name)
    match = ArenaMatch(game, game.configure(options), seed)
    match.begin_round({seat: Keys() for seat in range(players)}, sides or {seat: seat for seat in range(players)})
    return match


def offer(arena, power, seat=0):
    """Put a power-up under a head."""
    x, y = place(arena, seat)
    arena.note(pickups=(*arena.status.pickups, Pickup(power, max(round(x), 0), max(round(y), 0), arena.tick)))


class Shower:
    """A twist that hands out every power-up in turn, far more often than the game does."""

    def __init__(self, rng, every):
        self._random, self._every = rng, every
        self._powers = rng.sample(list(Power), len(Power))

    def act(self, arena):
        if arena.tick % self._every == 0 and arena.tick <= self._every * len(Power):
            taker = self._random.choice([driver for driver in arena.drivers if driver in arena.alive])
            offer(arena, self._powers[arena.tick // self._every % len(Power)], taker.line.seat)


class Case(NamedTuple):
    name: str
    players: int
    speed: int = 120
    powers: bool = False
    seed: int = 0
    presses: float = 0.1
    """The chance that a player's keys change on a tick."""

    def __str__(self):
        return "-".join(map(str, self))


def random_round(case, seats=None):
    """Yields the round after each step from the countdown's end until just after it is decided."""
    game, rng, seats = games.load(case.name), random.Random(case.seed), seats or range(case.players)
    plan = game.plan(case.players, game.configure({"speed": case.speed}), rng)
    if case.powers:
        plan = replace(plan, twists=(*plan.twists, Shower(random.Random(case.seed), 20), PowerUps(rng)))
    arena = Round(plan, {seat: Keys() for seat in seats}, {seat: seat for seat in seats}, play_out=True)
    run(arena, COUNTDOWN - 3)
    hands = random.Random(case.seed)
    while arena.status.ended is None or arena.tick < arena.status.ended + 3:
        for each in arena.drivers:
            if hands.random() < case.presses:
                each.keys.waiting.append(hands.choice((0, key.LEFT, key.RIGHT)))
        arena.step()
        yield arena


def pen(line):
    """A head, and how many discs it has laid."""
    return line.x, line.y, line.heading, line.steer, line.gap, line.speed, line.width, len(line.xs)


class Frame(NamedTuple):
    """A snapshot, and what the server held when it sent it."""

    tick: int
    epoch: int
    pages: tuple
    status: object
    packed_status: bytes
    heads: dict
    discs: dict
    """By seat: the server's three arrays, and how long they were."""


@cache
def frames(case):
    return [
        Frame(
            *(arena.tick, arena.epoch, arena.pages, arena.status, arena.status.pack()),
            heads={each.line.seat: pen(each.line) for each in arena.alive},
            discs={d.line.seat: (d.line.xs, d.line.ys, d.line.widths, len(d.line.xs)) for d in arena.drivers},
        )
        for arena in random_round(case)
    ]


def assert_shows(arena, frame):
    assert (arena.tick, arena.status) == (frame.tick, frame.status)
    assert {line.seat: pen(line) for line in arena.alive} == frame.heads
    rebuilt = {seat: (line.xs, line.ys, line.widths) for seat, line in arena.lines.items() if line.xs}
    assert rebuilt == {seat: (xs[:n], ys[:n], widths[:n]) for seat, (xs, ys, widths, n) in frame.discs.items() if n}


CROWDS = (
    Case("kurve", 32, speed=60, presses=1),
    Case("kurve", 32, speed=60, powers=True, presses=1),
    Case("tron", 32, speed=60, presses=1),
)
CASES = (
    *CROWDS,
    Case("kurve", 8),
    Case("kurve", 3, speed=60, presses=0.004),
    Case("kurve", 8, speed=240, seed=1),
    Case("tron", 8, presses=0.03),
    Case("tron", 5, speed=240, presses=0.05),
    *(Case("kurve", 12, speed, powers=True, seed=seed) for seed, speed in enumerate((60, 120, 120, 240))),
)
