"""The same work through each door, small and ten times as large. All times are CPU seconds. Not for Windows."""

import json
import resource
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from websockets.frames import Frame, Opcode

from benchmarks.lobby import fill
from netgame import games, rl, testing
from netgame.protocol import VERSION

_EXAMPLES = Path(__file__).parents[1] / "examples"
_CUP = "plump cards=3 turn_seconds=5, tictactoe turn_seconds=5"
_UPGRADE = (
    "GET /play HTTP/1.1\r\nHost: {0}\r\nOrigin: http://{0}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def _command(words: str, prepare: Callable[[Path], object] = Path.exists) -> float:
    """With its workers and its bots' processes."""
    with tempfile.TemporaryDirectory() as folder:
        prepare(Path(folder))
        command = [sys.executable, "-m", "netgame", *words.format(folder=folder).split(), "--data-dir", folder]
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run(command, check=True, capture_output=True, cwd=_EXAMPLES)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def _cup_of_clients(count: int) -> float:
    """The server and all its clients, who play every move of a cup."""
    began = time.process_time()
    with testing.Server() as server:
        guests = [server.client(f"Guest{number}") for number in range(count)]
        owner = guests[0]
        owner.own(server.owner_key)
        owner.start_cup("plump cards=3 pace=0 turn_seconds=0, tictactoe pace=0 turn_seconds=0")
        while owner.cup.phase != "ceremony":
            if owner.cup.phase != "playing":
                owner.go_on()
            server.advance(1 / 60)
            for guest in guests:
                guest.poll(0)
                if guest.my_turn:
                    guest.play(guest.view["legal"][0])
    return time.process_time() - began


class _WebServer(testing.Server):
    def _open(self) -> None:
        self._config = replace(self._config, web=True)
        super()._open()


def _message(**fields: object) -> bytes:
    return Frame(Opcode.TEXT, json.dumps(fields).encode()).serialize(mask=True)


def _minute_of_a_cup(count: int, phones: bool) -> float:
    """The server, while terminals or phones sit through a cup's first minute and their clocks make their moves."""
    with _WebServer() as server, ExitStack() as stack:
        owner, sockets = server.client("Owner", watch=True), []
        port = int(server.address.partition(":")[2]) if phones else server.telnet_port
        began = time.process_time()
        for number in range(count):
            sockets.append(sock := stack.enter_context(socket.create_connection(("127.0.0.1", port))))
            sock.setblocking(False)
            login = [
                _UPGRADE.format(server.address).encode(),
                _message(type="login", version=VERSION, name=f"G{number}"),
            ]
            for data in login if phones else [f"#name G{number}\r\n".encode()]:
                sock.send(data)
                server.advance(2 / 60)
        owner.own(server.owner_key)
        owner.start_cup(_CUP)
        owner.go_on()
        assert len(owner.cup.standings) == count
        for second in range(60):
            server.advance(1)
            for sock in sockets:
                if phones:
                    sock.send(_message(type="ping", stamp=second))
                with suppress(BlockingIOError):
                    sock.recv(1 << 20)
        return time.process_time() - began


def _history(flags: str) -> Callable[[int], float]:
    return lambda count: _command(f"history {flags}", lambda folder: fill(folder, count))


def _replay(rounds: int) -> float:
    """The window's code opens a stored match of eight, and draws its last frame."""

    def store(folder: Path) -> None:
        duel = f"duel kurve {'easy ' * 8} -o rounds={rounds} --matches 1 --data-dir"
        subprocess.run([sys.executable, "-m", "netgame", *duel.split(), folder], check=True, capture_output=True)

    return _command("replay 1 --screenshot {folder}/last.png", store)


def _imagining(ticks: int) -> float:
    """A bot that imagines a match in every tick of a round, and looks a step ahead in it."""
    game, spent = games.load("tron"), 0.0
    match, bots = game.start(2, seed=1), [game.bot("hard", seat) for seat in range(2)]
    while (arena := match.arena).tick < ticks:
        assert not arena.crashes
        began = time.process_time()
        if arena.tick >= 0:
            guess = game.imagine(arena, 1)
            guess.step({0: "left"})
            guess.arena.clearance(0)
        spent += time.process_time() - began
        match.step({seat: bot.choose(arena, seat) for seat, bot in enumerate(bots)})
    return spent


def _learning(players: int) -> float:
    """Two thousand observations and actions."""
    env = rl.env("kurve", players)
    env.reset(seed=1)
    began = time.process_time()
    for _ in range(2000):
        if not env.agents:
            env.reset()
        _, _, terminated, truncated, _ = env.last()
        env.step(None if terminated or truncated else 0)
    return time.process_time() - began


DOORS: dict[str, tuple[Callable[[int], float], int, str]] = {
    "`duel`, a file at a table": (lambda n: _command(f"duel plump table_bot.py easy --matches {n}"), 4, "matches"),
    "`duel`, a file in an arena": (
        lambda n: _command(f"duel tron arena_bot.py easy -o rounds=1 --matches {n}"),
        2,
        "matches",
    ),
    "`league` of files": (
        lambda pairs: _command("league plump -o cards=2 --matches 4" + " table_bot.py" * {1: 2, 10: 5}[pairs]),
        1,
        "pairs",
    ),
    "`history`": (_history(""), 500, "matches"),
    "`history --html`": (_history("--html {folder}/evening.html"), 500, "matches"),
    "`history --csv`": (_history("--csv {folder}/results.csv"), 500, "matches"),
    "`replay --screenshot`": (_replay, 2, "rounds"),
    "`imagine` and a step in each tick of Tron": (_imagining, 180, "ticks"),
    "2,000 steps of Kurve through `rl.env`": (_learning, 3, "players"),
    "A cup through `Client`": (_cup_of_clients, 4, "guests"),
    "A cup's first minute over telnet": (lambda n: _minute_of_a_cup(n, phones=False), 4, "guests"),
    "A cup's first minute on phones": (lambda n: _minute_of_a_cup(n, phones=True), 4, "guests"),
}


def rows(scale: float = 1) -> Iterator[tuple[str, str, str]]:
    _cup_of_clients(2)  # Imports
    for what, (door, size, unit) in DOORS.items():
        small, large = door(size), door(10 * size)
        yield f"{what}: {size} and {10 * size} {unit}", f"{small:.2f} s and {large:.2f} s: {large / small:.1f}×", "10×"
