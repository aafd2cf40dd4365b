"""What a frame costs: the real match screen, with its scoreboard and log, fed by a real server.

The link is party Wi-Fi, so that every line is drawn ahead as far as it is there.
"""

import statistics
import time
from collections.abc import Callable, Iterator, Mapping

import numpy as np
import pygame

from benchmarks.figures import percentile
from netgame import testing
from netgame.client.bots.autopilot import Autopilot
from netgame.client.prediction import Prediction
from netgame.client.window.app import App
from netgame.client.window.boards.arena.brush import Brush
from netgame.client.window.boards.arena.layer import TrailLayer
from netgame.client.window.display import Display
from netgame.client.window.draw import stamps, theme
from netgame.client.window.screens.match import MatchScreen
from netgame.games.arena.line import FINE, RATE
from netgame.games.arena.view import Arena
from netgame.games.options import Value
from netgame.protocol import requests
from netgame.testing.poor_link import PARTY_WIFI
from tests.client.window.desk import Desk

Row = tuple[str, str, str]
SIZE = (1920, 1080)
LATE = 20 * RATE
"""Frames count from this tick of a round until its end."""
EARLY = range(RATE, 5 * RATE)
"""The ticks at which nearly every head is alive, and drawn ahead."""


class PlainLines(TrailLayer):
    """The baseline: each line of the same arena, redrawn every frame with `draw.lines`."""

    def update(self, arena: Arena, size: tuple[int, int], colours: Mapping[int, theme.Colour]) -> list[pygame.Rect]:
        if size != self.surface.get_size():
            self.surface = pygame.Surface(size, 0, 32)
            self.open, self._brush = self.surface.get_rect(), Brush(size[0], arena.status.width, colours)
        self.surface.fill(theme.FIELD)
        scale = size[0] / arena.status.width
        for seat, line in arena.lines.items():
            points = np.column_stack((line.xs, line.ys)) * (scale / FINE)
            gaps = np.flatnonzero(np.abs(np.diff(points, axis=0)).sum(axis=1) > line.width * scale) + 1
            for stroke in np.split(points, gaps):
                if len(stroke) > 1:
                    pygame.draw.lines(self.surface, colours[seat], False, stroke.tolist(), round(line.width * scale))
        return [self.surface.get_rect()]


class _Offscreen(Display):
    def __init__(self) -> None:
        self._own = pygame.Surface(SIZE, 0, 32)

    @property
    def surface(self) -> pygame.Surface:
        return self._own


def _timed(app: App, clock: Callable[[], float] = time.perf_counter) -> float:
    """From the snapshot's bytes to the finished frame, in ms."""
    began = clock()
    assert app.visit
    app.visit.read()
    app.draw()
    return (clock() - began) * 1000


def _start(server: testing.Server, game: str, players: int, level: str = "hard", **options: Value) -> App:
    """A window in the first countdown of a match between bots."""
    room = requests.Create(game, {"target": 1000, **options})
    opening = [room, *[requests.AddBot(level)] * (players - 1), requests.Start()]
    desk = Desk(server).join(opening=opening, port=server._port_behind(PARTY_WIFI))
    desk.resize(SIZE)
    desk.wait(lambda: desk.screen == "MatchScreen")
    app: App = desk.app
    app.ui.written = None
    return app


def _row(when: str, players: int, costs: list[float]) -> Row:
    measured = f"{statistics.fmean(costs):.2f} ms; p99 {percentile(costs, 0.99):.1f} ms"
    return f"Whole 1080p frame, {when}, {players} players", measured, "p99 4 ms"


def kurve(players: int, frames: int) -> Iterator[Row]:
    ours: list[float] = []
    early: list[float] = []
    every: list[float] = []
    plain: list[float] = []
    afresh: dict[str, list[float]] = {"resize": [], "late join": []}
    with testing.Server() as server:
        app = _start(server, "kurve", players)
        assert app.visit and isinstance(app.screen, MatchScreen)
        guest, board, baseline = app.visit.guest, app.screen._live.presenter.board, PlainLines()
        pilot = Autopilot(guest, "hard", 1)
        while len(ours) < frames:
            server.advance(1 / RATE)
            tick = guest._arena.tick
            late = tick >= LATE and guest._arena.status.ended is None
            if len(every) < 2 * frames or tick >= LATE - 2 or EARLY.start - 2 <= tick < EARLY.stop:
                cost = _timed(app)
                for costs, counts in ((ours, late), (early, tick in EARLY), (every, len(every) < 2 * frames)):
                    costs += [cost] * counts
            else:
                app.visit.read()
            pilot.step()
            if late and len(ours) % 10 == 0:
                layer, board._layer = board._layer, baseline
                plain.append(_timed(app))
                board._layer = layer
                app.draw()  # Or the next frame would pay for covering up the baseline's.
            if late and len(ours) % 100 == 0:
                for kind, costs in afresh.items():
                    board._layer = TrailLayer()
                    stamps.stamps.cache_clear()
                    if kind == "late join":
                        known, guest.prediction = guest.prediction, Prediction()
                        guest._arena, guest._shown = Arena(), None
                        guest._keep_time(guest.history[-1]._replace(arrived=guest.link.clock()))
                    costs.append(_timed(app))
                guest.prediction = known
                app.draw()  # Files the discs again, which a newcomer does in its first stall.
    mean, base = statistics.fmean(ours), statistics.fmean(plain)
    yield (
        f"Whole 1080p frame, late in a round, {players} players, beside `draw.lines`",
        f"{mean:.2f} ms against {base:.1f} ms: {base / mean:.1f}× faster; p99 {percentile(ours, 0.99):.1f} ms",
        "3× faster; p99 4 ms",
    )
    yield _row("early in a round", players, early)
    yield _row("from countdown to verdict", players, every)
    yield (
        f"Frame with every line drawn afresh, {players} players",
        "; ".join(
            f"{kind} {statistics.median(costs):.0f} ms (worst {max(costs):.0f})" for kind, costs in afresh.items()
        ),
        "40 ms",
    )


def tron(players: int, frames: int) -> Row:
    """Its heads ride close beside lines and its lines fade, which both cost more than in Kurve."""
    costs = []
    with testing.Server() as server:
        app = _start(server, "tron", players)
        assert app.visit
        pilot = Autopilot(app.visit.guest, "hard", 1)
        for _ in range(frames):
            server.advance(1 / RATE)
            costs.append(_timed(app))
            pilot.step()
    return _row("Tron from countdown to verdict", players, costs)


def projector(players: int, frames: int, **options: Value) -> Row:
    """A player's window and a projector draw the same frames in turn, while a guest cheers as often as they may."""
    costs: tuple[list[float], list[float]] = [], []
    with testing.Server() as server:
        app = _start(server, "kurve", players, **options)
        wall, fan = Desk(server).join(projector=True, port=server._port_behind(PARTY_WIFI)), server.client("Fan")
        wall.wait(lambda: wall.app.screen.live)
        wall.app.ui.written = None
        # SDL gives a process one window, and each app keeps the pixels of its last frame.
        app.display, wall.app.display = _Offscreen(), _Offscreen()
        pilot = Autopilot(app.visit.guest, "hard", 1)
        for frame in range(frames):
            server.advance(1 / RATE)
            for index in (0, 1) if frame % 2 else (1, 0):
                costs[index].append(_timed((app, wall.app)[index], time.process_time))
            if frame % (2 * RATE) == 0:
                fan._guest.take_news()
                fan._guest.link.send(requests.Cheer())
            pilot.step()
    player, shown = map(statistics.fmean, costs)
    return (
        f"A projector's 1080p frame beside a player's, {options.get('mode', 'classic')} Kurve, {players} players",
        f"{shown:.2f} ms against {player:.2f} ms of CPU: {shown / player:.2f}×",
        "1.3×",
    )


def rows(scale: float = 1) -> Iterator[Row]:
    frames = max(round(3000 * scale), 100)
    for players in (8, 32):
        yield from kurve(players, frames)
        yield tron(players, 2 * frames)
        yield projector(players, frames)
        yield projector(players, frames, mode="brawl")
