"""What the arena's modes cost beside a classic match, tick for tick in the same run, and what a search node costs."""

import statistics
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from functools import partial

from benchmarks.arena_modes import FIELD, GAMES
from benchmarks.figures import percentile
from netgame import games, testing
from netgame.games.arena.game import ROUND
from netgame.games.arena.line import RATE
from netgame.games.arena.match import INTERVAL
from netgame.games.arena.modes import MODES
from netgame.games.arena.offline import OfflineMatch
from netgame.games.arena.round import COUNTDOWN
from netgame.games.options import Value

Row = tuple[str, str, str]
CROWDS = (8, 32)
TICKS = COUNTDOWN + ROUND + INTERVAL
"""A whole round of a mode, in which a classic match plays several."""


class Served:
    """A server with a room of network clients, steered by easy and normal bots that read the first one's arena."""

    def __init__(self, server: testing.Server, name: str, players: int, mode: str) -> None:
        self._server, game = server, games.load(name)
        self._clients = clients = [server.client(f"p{seat}") for seat in range(players)]
        clients[0].create(name, {"mode": mode, "rounds": 100})
        for client in clients[1:]:
            client.join(name)
        clients[0].start()
        for client in clients:
            client.wait(lambda: client.arena)  # noqa: B023
        self._bots = [game.bot(FIELD[seat * 4 % (len(FIELD) - 1)], seat) for seat in range(players)]
        self.seconds = 0.0
        self.sizes: list[int] = []
        self.moves = 0
        server._server.tick = partial(self._timed, server._server.tick)  # type: ignore[method-assign]

    def _timed(self, tick: Callable[[], None]) -> None:
        began = time.thread_time()
        tick()
        self.seconds += time.thread_time() - began

    def step(self) -> None:
        self._server.advance(1 / RATE)
        for client in self._clients:
            client.poll(0)
        arena = self._clients[0].arena
        assert arena
        self.sizes.append(sum(map(len, self._clients[0]._guest.history[-1].pages)))
        self.moves += len(arena.alive) if arena.tick > 0 and arena.status.ended is None else 0
        for client, bot in zip(self._clients, self._bots, strict=True):
            if word := bot.choose(arena, client.seats[0]):
                client.steer(word, at=arena.tick + 1)


def server(name: str, players: int, ticks: int) -> Iterator[Row]:
    with ExitStack() as stack:
        rooms = {m: Served(stack.enter_context(testing.Server()), name, players, m) for m in ("classic", *MODES)}
        for _ in range(0, ticks, RATE):
            for room in rooms.values():
                for _ in range(RATE):
                    room.step()
    classic = rooms.pop("classic")
    figures: dict[str, tuple[Callable[[Served], float], str]] = {
        "server CPU": (lambda room: room.seconds / len(room.sizes) * 1e6, "µs a tick"),
        "heads that move": (lambda room: room.moves / len(room.sizes), "a tick"),
        "mean snapshot": (lambda room: statistics.fmean(room.sizes), "B"),
        "p95 snapshot": (lambda room: percentile(room.sizes, 0.95), "B"),
    }
    for what, (figure, unit) in figures.items():
        ratios = ", ".join(f"{mode} {figure(room) / figure(classic):.2f}×" for mode, room in rooms.items())
        goal = "" if what == "heads that move" else "1.3×"
        yield f"{name.title()}, {players} clients: {what}", f"{ratios}; classic {figure(classic):.0f} {unit}", goal


def _moments(name: str, players: int, options: Mapping[str, Value]) -> list[OfflineMatch]:
    """Return a match a second into a round between good bots, and at the last second that half of them live to see."""
    game = games.load(name)
    match, moments = game.start(players, options, seed=1), []
    bots = [game.bot("hard" if players == 2 else "normal", seat) for seat in range(players)]
    while len((arena := match.arena).heads) > players // 2 and arena.status.ended is None:
        if arena.tick > 0 and arena.tick % RATE == 0:
            moments[1:] = [match.copy()]
        match.step({seat: bot.choose(arena, seat) for seat, bot in enumerate(bots)})
    return moments


def _least_seconds(works: list[Callable[[], object]], number: int) -> list[float]:
    """Return the CPU time of each piece of work: the least of several tries, taken in turns."""
    least = [float("inf")] * len(works)
    for _ in range(7):
        for index, work in enumerate(works):
            began = time.thread_time()
            for _ in range(number):
                work()
            least[index] = min(least[index], (time.thread_time() - began) / number)
    return least


def search_node(name: str, players: int) -> Row:
    early, late = _moments(name, players, {})

    def node(match: OfflineMatch) -> None:
        child, seat = match.copy(), next(iter(match.arena.heads))
        child.step({seat: "left"})
        child.arena.clearance(seat)

    plain = iter([early.copy() for _ in range(7 * 20)])

    def ticks() -> None:
        match = next(plain)
        for _ in range(20):
            match.step()

    first, last, twenty = _least_seconds([partial(node, early), partial(node, late), ticks], 20)
    growth = f"{last / first:.2f}× that after {late.arena.tick // RATE} s"
    return (
        f"{name.title()}, {players} players: a search node (`copy`, `step`, `clearance`), in plain ticks",
        f"{first / twenty * 20:.0f} after 1 s ({first * 1e6:.0f} µs), and {growth}",
        "50, and 1.3×",
    )


def rows(scale: float = 1) -> Iterator[Row]:
    ticks = max(round(TICKS * min(scale, 1)), COUNTDOWN + RATE)
    for name in GAMES:
        yield from (search_node(name, players) for players in (2, 32))
        for players in CROWDS:
            yield from server(name, players, ticks)
