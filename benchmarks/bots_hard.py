"""The hard Kurve and Tron bots in duels: against the baselines, a normal bot at its best, and rivals drawn by lot."""

import math
import random
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from importlib import import_module
from typing import Any

from benchmarks.baselines.kurve_rivals import Rival, style
from benchmarks.figures import share_won
from netgame import games, testing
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


def _served_rounds(rival: Any, seed: int, rounds: int) -> int:
    """The rounds that hard wins on a server, against a client with no delay."""
    with testing.Server(seed=seed) as server:
        client, seen = server.client("Rival"), None
        client.create("kurve", {"rounds": rounds})
        client.add_bot("hard")
        client.start()
        while not client.finished:
            client.poll()
            if (arena := client.arena) and seen != (arena.round, arena.tick):
                seen = arena.round, arena.tick
                if word := rival.choose(arena, 0):
                    client.steer(word)
        return sum(points for name, points in client.scores.items() if name != client.name)


def strangers(count: int) -> str:
    """Two rounds against each of that many rivals."""
    wins = sum(_served_rounds(Rival(style(seed)), seed, 2) for seed in range(FIRST_SEED, FIRST_SEED + count))
    return f"{share_won(wins, 2 * count)} of {2 * count} rounds"


def rows(scale: float = 1) -> Iterator[tuple[str, str, str]]:
    count = max(round(ROUNDS * scale), 2)
    for name, goal in GOALS.items():
        yield f"{name.title()}: hard beats the baseline", duels(name, baseline, count), f"{goal}, at 0.4 ms a tick"
        yield f"{name.title()}: hard beats a normal that never slows", duels(name, tireless_normal, count), "80%"
    yield "Kurve: hard beats rivals that it has not met, on a server", strangers(max(count // 4, 1)), "65%"
