"""What a node of a search costs in an arena, early and late in a round."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import fmean, median

from netgame import games
from netgame.games.arena.offline import OfflineMatch

_EARLY, _RUNS = 60, 7
_AFTER = range(0, 100, 20)
"""A node costs more beside a line than in the open, so each figure is the mean over these ticks and two seats."""
_SETUPS = (("tron", 2, 1800), ("kurve", 2, 1800), ("tron", 32, 900), ("kurve", 32, 900))
"""The game, the players, and the tick that counts as late."""


def _moments(name: str, players: int, late: int) -> list[OfflineMatch]:
    """Early copies, then as many late ones, of the first round between bots that lasts so long."""
    game = games.load(name)
    for seed in range(100):
        match, moments = game.start(players, {"rounds": 1}, seed), []
        bots = [game.bot("hard" if players == 2 else "normal", seed * players + seat) for seat in range(players)]
        while len(match.arena.heads) > 1 or match.arena.tick < 0:
            if match.arena.tick - _EARLY in _AFTER or match.arena.tick - late in _AFTER:
                moments.append(match.copy())
            if len(moments) == 2 * len(_AFTER):
                return moments
            match.step({seat: bot.choose(match.arena, seat) for seat, bot in enumerate(bots)})
    raise AssertionError(f"No round lasted {late} ticks.")


def _node(match: OfflineMatch, seat: int) -> float:
    child = match.copy()
    child.step({seat: "left"})
    return child.arena.clearance(seat)


def _nodes(matches: list[OfflineMatch], calls: int) -> float:
    """The mean microseconds of a node."""
    nodes = [partial(_node, match, seat) for match in matches for seat in list(match.arena.heads)[:2]]
    return fmean(_microseconds(node, calls) for node in nodes)


def _microseconds(call: Callable[[], object], calls: int) -> float:
    began = time.process_time()
    for _ in range(calls):
        call()
    return (time.process_time() - began) / calls * 1e6


def _plain_tick(name: str, players: int) -> float:
    """The microseconds of a step in which nobody steers or looks."""
    match = games.load(name).start(players, seed=1)
    while match.rules.round.tick < 10:
        match.step()
    return _microseconds(match.step, 60)


def rows(scale: float = 1) -> Iterator[tuple[str, str, str]]:
    calls = max(round(20 * scale), 1)
    for name, players, tick in _SETUPS:
        moments = _moments(name, players, tick)
        early, late = moments[: len(_AFTER)], moments[len(_AFTER) :]
        runs = [(_plain_tick(name, players), _nodes(early, calls), _nodes(late, calls)) for _ in range(_RUNS)]
        plain, first, last = map(median, zip(*runs, strict=True))
        yield (
            f"A search node (`copy`, `step`, `clearance`) in {name.title()} for {players}, in plain ticks",
            f"{first / plain:.0f} at tick {_EARLY} ({first:.0f} µs), {last / plain:.0f} at tick {tick}: "
            f"{last / first:.2f}×",
            "late within 1.3×" + (", and at most 50" if (name, players) == ("tron", 2) else ""),
        )
