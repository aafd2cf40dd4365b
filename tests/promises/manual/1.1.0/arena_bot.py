import sys

from netgame.client import Client

TURNS = {"straight": 0, "left": -45, "right": 45}


def play(client):
    client.create("kurve", {"speed": 160})
    client.start()
    while not client.finished:
        client.poll()
        arena = client.arena
        if arena and client.seats:  # Whoever joins during a round has no seat until the next.
            seat = client.seats[0]
            client.steer(max(TURNS, key=lambda way: arena.clearance(seat, TURNS[way], limit=120)))
    return client.scores


if __name__ == "__main__":
    with Client(sys.argv[1], "Dodger") as client:
        print(play(client))
