"""What a bot's author waits for: arenas with no server, and duels on several cores."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from netgame import games, testing

_STARTER = Path(__file__).parents[1] / "examples" / "arena_bot.py"


def _idle(arena: object, seat: int) -> None:
    """A bot that is handed the arena in every tick, and never steers."""


def _offline_rate(name: str, rounds: int) -> float:
    """Ticks a second."""
    began, ticks = time.perf_counter(), 0
    match = games.load(name).start(2, {"rounds": rounds}, seed=1)
    while not match.finished:
        match.step({seat: _idle(match.arena, seat) for seat in (0, 1)})
        ticks += 1
    return ticks / (time.perf_counter() - began)


def _served_rate(name: str, rounds: int) -> float:
    with testing.Server() as server:
        ann, bo = server.client("Ann"), server.client("Bo")
        ann.create(name, {"rounds": rounds})
        bo.join(name)
        ann.start()
        began, clock = time.perf_counter(), server._clock()
        while not ann.finished:
            for client in (ann, bo):
                client.poll()
                _idle(client.arena, client.seats[0])
        return (server._clock() - clock) * 60 / (time.perf_counter() - began)


def _duel_seconds(matches: int, jobs: int) -> float:
    """The whole command, with its start and its replays."""
    with tempfile.TemporaryDirectory() as folder:
        words = f"duel tron normal -o rounds=1 --matches {matches} --jobs {jobs} --data-dir".split()
        words.insert(2, str(_STARTER))
        began = time.perf_counter()
        subprocess.run([sys.executable, "-m", "netgame", *words, folder], check=True, capture_output=True)
        return time.perf_counter() - began


def rows(scale: float = 1) -> Iterator[tuple[str, str, str]]:
    for name in ("kurve", "tron"):
        rounds = max(round(5 * scale), 1)
        pairs = [(_offline_rate(name, rounds), _served_rate(name, rounds)) for _ in range(5)]
        offline, served = map(median, zip(*pairs, strict=True))
        ratio = median(own / other for own, other in pairs)
        what = f"Ticks a second of two idle {games.load(name).title} bots, beside `testing.Server`"
        yield what, f"{ratio:.1f}×: {offline:,.0f} against {served:,.0f}", "5×"
    matches = max(round(40 * scale), 2)
    gains = sorted(_duel_seconds(matches, 1) / _duel_seconds(matches, 2) for _ in range(3))
    yield "`netgame duel --jobs 2` beside one job", "{1:.2f}× ({0:.2f} to {2:.2f})".format(*gains), "1.7×"
