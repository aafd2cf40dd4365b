import sys

from netgame.client import Client


def play(client):
    client.create("plump", {"cards": 3})
    client.add_bot("normal")
    client.start()
    while not client.finished:
        client.poll()
        if client.my_turn:
            view = client.view
            aces = sum(card.startswith("A") for card in view["hand"])
            wish = f"bid {aces}"
            client.play(wish if wish in view["legal"] else view["legal"][0])
    return client.scores


if __name__ == "__main__":
    with Client(sys.argv[1], "Acer") as client:
        print(play(client))
