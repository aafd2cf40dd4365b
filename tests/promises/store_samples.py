"""Stores the samples of one release: python store_samples.py stored/VERSION, with that release on PYTHONPATH.

It writes a data folder and a settings file. Beside them, `expected.json` has what the release itself read back.
"""

import hashlib
import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from netgame import __version__, games
from netgame.client.window.settings import Settings
from netgame.protocol import requests
from netgame.store.database import Reader
from netgame.testing import Server

FINISHED = {
    "kurve": {"target": 2, "speed": 240, "powerups": True},
    "tron": {"target": 2, "speed": 240},
    "plump": {"cards": 2, "pace": 0},
    "millebornes": {"target": 0, "trip": 700, "pace": 0},
    "tictactoe": {"pace": 0},
    "guess": {"pace": 0},
}
RUNNING = {"plump": 13, "millebornes": 30, "tictactoe": 3, "guess": 2, "kurve": 0, "tron": 0}
"""The moves to make."""


def begin(server, game, options, tag):
    names = [f"{name}-{tag}" for name in (["Ann"] if game == "guess" else ["Ann", "Jörg"])]
    host, *others = clients = [server.client(name) for name in names]
    host.create(game, options)
    for other in others:
        other.join(host.room.name)
    if others:
        host.start()
    return clients


def move(server, game, clients):
    """Returns whether anyone had one to make."""
    for client in clients:
        client.poll(0)
        if client.my_turn:
            client.play(games.load(game).bot("easy" if game == "guess" else "normal", 1).choose(client.view))
            return True
        if client.arena and client is clients[0]:
            client.steer("left" if client.arena.tick > 0 else "straight")
    server.advance(0.1)
    return False


def play_a_cup(server):
    """One event and a final, to the ceremony."""
    owner, *_ = clients = [server.client(name) for name in ("Owner", "Zoë")]
    owner.own(server.owner_key)
    plump = requests.Event("plump", {"cards": 2, "deals": "down", "pace": 0})
    owner._ask(requests.StartCup([plump], plump))
    for _ in range(3000):
        if not move(server, "plump", clients):
            for client in clients:
                if client.room and client.room.state == "waiting" and not client.finished:
                    client.ready()
    for client in clients:
        client.close()


def play_an_evening(folder):
    """Finish a match of each game, and leave one of each running. Returns what each player had when it stopped."""
    running = []
    with Server(data_dir=folder) as server:
        if hasattr(requests, "StartCup"):
            play_a_cup(server)
        for game, options in FINISHED.items():
            clients = begin(server, game, options, "over")
            while not clients[0].finished:
                if game == "guess" and clients[0].my_turn:
                    clients[0].play(str(clients[0].view["low"]))
                else:
                    move(server, game, clients)
            for client in clients:
                client.close()
            server.advance(0.1)
        for game, moves in RUNNING.items():
            clients = begin(server, game, {"pace": 0, "turn_seconds": 0} if moves else {"speed": 240}, game[:5])
            if moves:
                while moves:
                    moves -= move(server, game, clients)
            else:
                while not (any(clients[0].scores.values()) and clients[0].arena.tick < 0):
                    move(server, game, clients)
            server.advance(0.1)
            for client in clients:
                client.poll(0)
                running.append({"name": client.name, "code": client.code, "view": client.view, "scores": client.scores})
            for client in clients:
                server.drop(client, 1e6)  # With nobody there, the match stands still.
    return running


def copy_database(folder, target):
    """Copy it as one file, with whatever is still in its write-ahead log."""
    target.mkdir(parents=True)
    with closing(sqlite3.connect(Path(folder, "netgame.db"))) as db:
        db.execute("VACUUM INTO ?", (str(target / "netgame.db"),))


def seat_namesakes(target):
    """Seat names that 1.0.0 told apart, and later releases count as one. Returns each code with its hand."""
    with TemporaryDirectory() as folder, Server(data_dir=folder) as server:
        tables = [list(map(server.client, names)) for names in (["abc", "abc\ufe0f", "abc2"], ["Pop", "\u0430bc"])]
        for host, *others in tables:
            host.create("plump", {"cards": 3})
            for other in others:
                other.join(host.room.name)
            host.start()
        server.advance(1)
        clients = [client for table in tables for client in table]
        for client in clients:
            client.poll(0)
        copy_database(folder, target)
        return [(client.code, client.view["hand"]) for client in clients]


def save_settings(path):
    settings = Settings.load(path)
    settings.name, settings.colour, settings.volume, settings.muted, settings.fullscreen = "Jörg", 7, 35, True, True
    settings.address, settings.game, settings.keys[2] = "10.1.0.1:3000", "plump", {"left": 30, "right": 31}
    settings.remember("10.1.0.1:3000", "Jörg", "abcdefghjkmn")
    assert not settings.save()
    path.with_suffix(".json.lock").unlink()


def main(target):
    assert __version__ == target.name, f"This is netgame {__version__}."
    with TemporaryDirectory() as folder:
        expected = {"running": play_an_evening(folder)}
        history = [sys.executable, "-P", "-m", "netgame", "history", "--json", "--data-dir", folder]
        expected["history"] = json.loads(subprocess.check_output(history))
        with closing(Reader(Path(folder))) as reader:
            expected["replays"] = {r.id: hashlib.sha256(reader.replay(r.id)).hexdigest() for r in reader.results()}
        copy_database(folder, target / "evening")
    if target.name == "1.0.0":
        expected["namesakes"] = seat_namesakes(target / "namesakes")
    save_settings(target / "settings.json")
    (target / "expected.json").write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
