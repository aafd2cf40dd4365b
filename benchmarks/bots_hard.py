"""The hard Kurve and Tron bots in duels with no server, against the baselines and against a normal bot at its best."""

import math
import random
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from importlib import import_module
from typing import Any

from benchmarks.figures import share_won
from netgame import games
from netgame.games.arena.bots.pilot import Pilot

ROUNDS = 200
FIRST_SEED = 1000
"""The bots were tuned on lower seeds."""
GOALS = {"tron": "80%", "kurve": "70%"}


def baseline(name: str, seed: int) -> Any:
    return import_module(f"benchmarks.baselines.{name}").Bot()


def tireless_normal(name: str, seed: int) -> Any:
    skill = import_module(f"netgame.games.{name}.bot").SKILLS["normal"]
    return Pilot(replace(skill, nerve=math.inf), random.Random(seed), square=name == "tron")


def play(name: str, make_rival: Callable[[str, int], Any], seed: int) -> tuple[bool, int, float]:
    """One round. Whether hard has won it, its ticks, and hard's CPU seconds."""
    game, seat = games.load(name), seed % 2
    match, hard, rival = game.start(2, {"rounds": 1}, seed), game.bot("hard", seed), make_rival(name, seed)
    seconds = 0.0
    while not (arena := match.arena).crashes:
        started = time.process_time()
        word = hard.choose(arena, seat)
        seconds += time.process_time() - started
        match.step({seat: word, 1 - seat: rival.choose(arena, 1 - seat)})
    return seat not in arena.crashes, arena.tick, seconds


def duels(name: str, make_rival: Callable[[str, int], Any], count: int) -> str:
    """A draw counts as lost."""
    rounds = [play(name, make_rival, FIRST_SEED + number) for number in range(count)]
    wins, ticks, seconds = map(sum, zip(*rounds, strict=True))
    return f"{share_won(wins, count)} of {count} rounds, at {seconds / ticks * 1000:.2f} ms a tick"


def rows(scale: float = 1) -> Iterator[tuple[str, str, str]]:
    count = max(round(ROUNDS * scale), 2)
    for name, goal in GOALS.items():
        yield f"{name.title()}: hard beats the baseline", duels(name, baseline, count), f"{goal}, at 0.4 ms a tick"
        yield f"{name.title()}: hard beats a normal that never slows", duels(name, tireless_normal, count), "80%"
