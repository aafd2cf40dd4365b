"""Steers a real window by its keys and watches its pixels, beside the server's truth. It runs on the server's host.

python -m benchmarks.steering_probe GUEST_NAMESPACE GAME SECONDS WINDOW_MODULE, which prints JSON.
"""

import json
import math
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np

from benchmarks.radio import HOST_ADDRESS
from benchmarks.screen import Screen, screen_in
from netgame import games
from netgame.client.bots.autopilot import Autopilot
from netgame.client.forecast import Sent, arena_at
from netgame.client.guest import Guest
from netgame.client.link import Link, wait_for
from netgame.client.window.draw import theme
from netgame.games.arena.keys import LEFT, RIGHT
from netgame.games.arena.line import FINE, QUARTER, RATE
from netgame.games.arena.view import Arena
from netgame.protocol import VERSION, requests

_ARROWS = ("Right", "Down", "Left", "Up")
"""In the order of the headings."""
_REACH = 60
"""Pixels from a true head within which its drawn one is looked for."""
_SETTLED_TICKS = 50
"""Until then, names lie beside the heads."""


class Probe:
    """Times are the machine's, and places are in the arena's units, as complex numbers."""

    def __init__(self, screen: Screen, guest: Guest) -> None:
        self.screen, self.guest = screen, guest
        self.figures: defaultdict[str, list[float]] = defaultdict(list)
        self.random = random.Random(1)
        self.seat = -1
        """The window's."""
        self.track: defaultdict[int, list[complex]] = defaultdict(list)
        """By seat, the true head at each tick from `first`."""
        self.first = 0
        self.zero = math.inf
        """When the server was at tick 0."""
        self._corner, self._scale = 0j, 1.0
        self._colours: dict[int, theme.Colour] = {}
        self._named: dict[int, bool] = {}

    def look(self) -> Arena | None:
        """Waits a millisecond at most."""
        wait_for([self.guest.link], 0.001)
        self.guest.link.pump()
        self.guest.take_news()
        self.between()
        return self.guest.arena

    def between(self) -> None:
        pass

    def play(self, seconds: float) -> None:
        """Rounds, until that much of them has been watched."""
        give_up = time.perf_counter() + 60 + 5 * seconds
        while sum(self.figures["seconds"]) < seconds:
            assert time.perf_counter() < give_up, "The window does not play."
            if (arena := self.look()) and arena.tick >= _SETTLED_TICKS and arena.status.ended is None:
                self._round(arena, seconds - sum(self.figures["seconds"]))

    def _round(self, arena: Arena, seconds: float) -> None:
        assert self.guest.room
        seats = self.guest.room.seats
        self.seat = next(seat.seat for seat in seats if seat.name == "Window")
        self._colours = {seat.seat: theme.mix(theme.PLAYERS[seat.colour], theme.TEXT, 0.85) for seat in seats}
        field = self.screen.having(theme.FIELD, slice(None), slice(None))
        columns, rows = (np.flatnonzero(field.sum(axis) > 300) for axis in (0, 1))
        self._scale = (columns[-1] - columns[0] + 2) / arena.status.width  # The grid covers no edge but may lie by one.
        self._corner = complex(columns[0], rows[0])
        self.track.clear()
        self.first, self.zero, self._named = arena.tick, math.inf, {}
        self.begin(arena)
        while self.look() and arena.status.ended is None and arena.tick < self.first + seconds * RATE:
            now = time.perf_counter()
            self.zero = min(self.zero, now - arena.tick / RATE)
            for line in arena.alive:
                track, place = self.track[line.seat], complex(line.x, line.y) / FINE
                track += [place] * (arena.tick - self.first + 1 - len(track))
            if state := arena.upcoming.held.get(self.seat):
                self._named[state.named] = state.heard <= state.named
            self.watch(arena, now)
        self.figures["seconds"].append((arena.tick - self.first) / RATE)
        self.figures["on time"] += self._named.values()
        self.end()

    def drawn(self, seat: int) -> complex | None:
        near = self._corner + self.track[seat][-1] * self._scale
        found = self.screen.find(self._colours[seat], near, _REACH)
        return None if found is None else (found - self._corner) / self._scale

    def tick_of(self, place: complex, now: float) -> float | None:
        """At which the window's true head came nearest to a place where it was drawn, unless the round was over."""
        track, due = np.array(self.track[self.seat]), round((now - self.zero) * RATE) - self.first
        if not 10 <= due < len(track) - 30:
            return None
        ticks = np.arange(due - 10, due + 30, 0.1)
        return float(ticks[np.abs(np.interp(ticks, np.arange(len(track)), track) - place).argmin()]) + self.first

    def begin(self, arena: Arena) -> None:
        raise NotImplementedError

    def watch(self, arena: Arena, now: float) -> None:
        raise NotImplementedError

    def end(self) -> None:
        raise NotImplementedError


class Tron(Probe):
    """Alone, it taps a turn every 0.3 to 0.5 s, and times the head's first pixel in the new direction."""

    def begin(self, arena: Arena) -> None:
        self._facing = arena.lines[self.seat].heading // QUARTER
        self._turn_at = time.perf_counter() + 0.1
        self._pressed: tuple[float, complex] | None = None
        self._lift_at = math.inf
        self._moves: list[tuple[float, complex]] = []

    def watch(self, arena: Arena, now: float) -> None:
        place = self.drawn(self.seat)
        if place is not None and (not self._moves or abs(place - self._moves[-1][1]) > 0.5):
            self._moves.append((now, place))
            if self._pressed and ((place - self._pressed[1]) / 1j**self._facing).real > 0.5:
                self.figures["key to pixel"].append(now - self._pressed[0])
                self._pressed = None
        if now >= self._lift_at:
            self._lift()
        if now >= self._turn_at and self._moves and not self._pressed:
            self._turn(arena, self._moves[-1][1])

    def _turn(self, arena: Arena, place: complex) -> None:
        """It climbs stairs, and turns twice to one side where they would meet a wall or its line."""

        def room(facing: int) -> float:
            way = place + 1j**facing * np.arange(12, 200, 4)
            inside = np.maximum(abs(way.real - middle), abs(way.imag - middle)) < middle - 30
            clear = np.abs(way[:, None] - laid).min(axis=1) > 10
            return float(np.cumprod(inside & clear).sum()) + self.random.random()

        middle, laid = arena.status.width / 2, np.array(self.track[self.seat][::4])
        self._facing = max((self._facing + 1) % 4, (self._facing - 1) % 4, key=room)
        now = time.perf_counter()
        self.screen.key(_ARROWS[self._facing], True)
        self._pressed, self._lift_at, self._turn_at = (now, place), now + 0.09, now + self.random.uniform(0.3, 0.5)

    def _lift(self) -> None:
        self.screen.key(_ARROWS[self._facing], False)
        self._lift_at = math.inf

    def end(self) -> None:
        self._lift()
        # A head that waits for the verdict of its crash stands still on purpose.
        ticks = [(now, tick) for now, place in self._moves if (tick := self.tick_of(place, now)) is not None]
        self.figures["still"] += np.diff([now for now, _ in ticks]).tolist()
        leads = [tick / RATE - (now - self.zero) for now, tick in ticks]
        self.figures["lead"] += [float(np.median(leads[at : at + RATE])) for at in range(0, len(leads) - RATE, RATE)]


class Kurve(Probe):
    """A hard bot at the window's keys meets one on the server's host. The window's own head tells the tick shown."""

    def __init__(self, screen: Screen, guest: Guest) -> None:
        super().__init__(screen, guest)
        self._rival = Autopilot(guest, "hard", 1)

    def between(self) -> None:
        self._rival.step()

    def begin(self, arena: Arena) -> None:
        self._bot, self._tick, self._held = games.load("kurve").bot("hard", 2), 0, 0
        self._frames: list[tuple[float, complex, complex]] = []
        self._lead = 1

    def watch(self, arena: Arena, now: float) -> None:
        if arena.tick == self._tick:
            return
        self._tick = arena.tick
        own, rival = self.drawn(self.seat), self.drawn(self.guest.seats[0])
        if own is not None and rival is not None:
            self._frames.append((now, own, rival))
            self._lead = round(abs(own - self.track[self.seat][-1]) * 16 / arena.lines[self.seat].speed)
        ahead = arena_at(arena, arena.tick + self._lead, {self.seat: Sent(self._held)})
        if (held := self._bot.keys(ahead, self.seat)) is not None:
            self._hold(held)

    def _hold(self, held: int) -> None:
        for name, bit in (("Left", LEFT), ("Right", RIGHT)):
            if (held ^ self._held) & bit:
                self.screen.key(name, bool(held & bit))
        self._held = held

    def end(self) -> None:
        self._hold(0)
        track = np.array(self.track[self.guest.seats[0]])
        for now, own, rival in self._frames:
            if (tick := self.tick_of(own, now)) is not None:
                self.figures["rival"].append(abs(np.interp(tick - self.first, np.arange(len(track)), track) - rival))


@contextmanager
def _running(command: list[str], **popen: object) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **popen) as process:  # type: ignore[call-overload]
        try:
            yield process
        finally:
            process.terminate()


def main(namespace: str, game: str, seconds: str, window_module: str) -> None:
    netgame, alone = [sys.executable, "-m", "netgame"], game == "tron"
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory())
        screen = stack.enter_context(screen_in(Path(home)))
        flags = ["--port", "0", "--no-telnet", "--no-discovery", "--data-dir", home, "--game", game]
        flags += ["--players", "1" if alone else "2", "-o", "rounds=50"]
        server = stack.enter_context(_running([*netgame, "server", *flags]))
        assert server.stdout
        port = int(re.findall(r":(\d+)", server.stdout.readline())[0])
        env = {key: value for key, value in os.environ.items() if key != "SDL_VIDEODRIVER"}
        env |= {"DISPLAY": screen.display, "XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home, "SDL_AUDIODRIVER": "dummy"}
        join = ["ip", "netns", "exec", namespace, sys.executable, "-m", window_module]
        join += ["join", f"{HOST_ADDRESS}:{port}", "--name", "Window"]
        window = stack.enter_context(_running(join, env=env))
        focus = f"xdotool search --sync --onlyvisible --pid {window.pid} windowfocus".split()
        subprocess.run(focus, env=env, check=True, timeout=30, capture_output=True)
        guest = Guest(Link("127.0.0.1", port, requests.Login(VERSION, "Probe", watch=alone)))
        probe = (Tron if alone else Kurve)(screen, guest)
        while not guest.rooms:
            assert not guest.link.ended, guest.link.ended
            probe.look()
        if alone:
            guest.link.send(requests.Join(guest.rooms[0].name, watch=True))
        probe.play(float(seconds))
        print(json.dumps(probe.figures))


if __name__ == "__main__":
    main(*sys.argv[1:])
