"""A release's clients on today's server, and today's on the release's, each in a match with the other."""

import re

import pytest

from tests.commands.programs import report

MATCHES = {
    "plump": "-o cards=2 -o pace=0",
    "millebornes": "-o target=0 -o trip=700 -o pace=0",
    "tron": "-o target=1 -o speed=240",
}
IDLER = """
import sys
from netgame.client import Client

with Client(sys.argv[1], "Idler") as client:
    seen = 0
    while not client.finished:
        client.poll()
        if client.my_turn:
            client.play(client.view["legal"][0])
            seen += 1
        elif client.arena and client.seats[0] in client.arena.heads:
            client.steer("left" if client.arena.tick > 30 else "straight")
            seen += bool(client.arena.discs(client.seats[0]))
    print(seen, sorted(client.scores.items()))
"""


@pytest.mark.parametrize(
    ("game", "host", "bot"),
    [
        ("plump", "the release", "a new bot"),
        ("plump", "today", "an old bot"),
        ("millebornes", "the release", "an old bot"),
        ("millebornes", "today", "a new bot"),
        pytest.param("tron", "the release", "a new bot", marks=pytest.mark.slow),
        pytest.param("tron", "today", "an old bot", marks=pytest.mark.slow),
    ],
)
def test_old_and_new_finish_a_match_together(release, today, programs, game, host, bot):
    ours = today if host == "today" else release
    server = programs.server("--game", game, "--players", "2", *MATCHES[game].split(), **ours.popen)
    # The bot outlives the idler at once, so an arena takes two short rounds.
    bots, idler = (release, today) if bot == "an old bot" else (today, release)
    playing = programs.bots(server.address, f"--game {game} --count 1", **bots.popen)
    seen, scores = idler.run("-c", IDLER, server.address).split(maxsplit=1)
    result = report(playing)
    assert int(seen) > 0
    assert result["finished"] and result["reconnects"] == 0 and result.get("transport", "udp") == "udp"
    assert len(result["scores"]) == 2 and scores.strip() == str(sorted(result["scores"].items()))


def test_the_python_in_a_releases_manual_runs_today(release, today):
    manual = (release.folder / "docs" / "python.md").read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    assert len(examples) >= 4
    for example in examples:
        if "def play(client)" in example:
            example = example.split("if __name__")[0] + (
                "from netgame.testing import Server\nwith Server() as server:\n    assert play(server.client('Ann'))"
            )
        today.run("-c", example)


LISTS = """
import sys
from netgame.client import Client

with Client(sys.argv[1], "Old") as old, Client(sys.argv[1], "Ann") as ann, Client(sys.argv[1], "Bo") as bo:
    ann.create("tictactoe", {"pace": 0}, "den")
    old.wait(lambda: [room.name for room in old.rooms] == ["den"])
    bo.join("den")
    ann.start()
    bo.leave()
    old.wait(lambda: not old.rooms and len(old.standings) == 2 and sum(player.won for player in old.players))
    print(*(f"{player.name}:{player.won}" for player in old.players))
"""


@pytest.mark.parametrize("host", ["the release", "today"])
def test_the_lobbys_lists_keep_coming_between_old_and_new(release, today, programs, host):
    server, clients = (today, release) if host == "today" else (release, today)
    assert clients.run("-c", LISTS, programs.server(**server.popen).address).split() == ["Old:0", "Ann:1", "Bo:0"]
