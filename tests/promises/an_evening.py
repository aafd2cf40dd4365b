"""Run by a release, on its public API: fills a data folder, and prints what each player had when the server stopped."""

import json
import sys

from netgame import games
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


def main(folder):
    running = []
    with Server(data_dir=folder) as server:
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
    print(json.dumps(running))


main(sys.argv[1])
