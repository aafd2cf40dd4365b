"""What a frame costs in each mode beside a classic one, on the match screen of drawing.py with normal bots.

It counts the CPU time of the frames in which heads move. The modes take turns, so that a busy spell slows them alike.
"""

import statistics
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack

from benchmarks.drawing import Row, _start
from netgame import games, testing
from netgame.client.bots.autopilot import Autopilot
from netgame.games.arena.game import ArenaGame
from netgame.games.arena.line import RATE
from netgame.games.arena.modes import MODES
from netgame.games.options import Value

_TURN = 2 * RATE
"""Frames."""


def _frames(
    server: testing.Server, game: str, players: int, options: Mapping[str, Value]
) -> Iterator[tuple[float, int]]:
    """Yield for ever each frame's ms, and how many heads it shows."""
    app = _start(server, game, players, "normal", **options)
    assert app.visit
    pilot = Autopilot(app.visit.guest, "normal", 1)
    while True:
        server.advance(1 / RATE)
        began = time.thread_time()
        app.visit.read()
        arena = app.visit.guest.arena
        if arena and arena.tick > -3 and arena.status.ended is None:
            app.draw()
            if arena.tick > 0:
                yield (time.thread_time() - began) * 1000, len(arena.alive)
        pilot.step()


def _row(game: ArenaGame, players: int, turns: int) -> Row:
    with ExitStack() as stack:
        ways = [way for way in game.ways if way is game.ways[0] or way.key in MODES]
        sources = [_frames(stack.enter_context(testing.Server()), game.name, players, way.options) for way in ways]
        frames: list[list[tuple[float, int]]] = [[] for _ in ways]
        for _ in range(turns):
            for source, found in zip(sources, frames, strict=True):
                found += [next(source) for _ in range(_TURN)]
    classic, *others = (statistics.fmean(ms for ms, _ in found) for found in frames)
    full = statistics.fmean(ms for ms, heads in frames[0] if 4 * heads >= 3 * players)
    ratios = ", ".join(f"{way.title} {ms / classic:.2f}×" for way, ms in zip(ways[1:], others, strict=True))
    return (
        f"A frame beside Classic's, {game.title}, {players} players",
        f"{ratios} of {classic:.2f} ms; at most {max(others) / full:.2f}× of Classic with three quarters alive",
        "1.3×",
    )


def rows(scale: float = 1) -> Iterator[Row]:
    for name in games.NAMES:
        if isinstance(game := games.load(name), ArenaGame):
            for players in (8, 32):
                yield _row(game, players, max(round(30 * scale), 1))
