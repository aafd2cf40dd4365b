"""`netgame.testing`, and docs/python.md run as it stands."""

import re
from pathlib import Path

import pytest

from netgame import client, games, testing
from netgame.games.arena.view import Arena
from netgame.testing import Server

PAGE = "\n#".join((Path(__file__).parents[1] / "docs" / page).read_text("utf-8") for page in ("python.md", "arenas.md"))


def section(title):
    return re.split(r"\n##+ ", PAGE.partition(f"# {title}\n")[2])[0]


def example(title):
    names = {"__name__": "example"}
    exec(re.search(r"```python\n(.*?)```", section(title), re.S)[1], names)
    return names


def test_the_table_bot_plays_a_match_and_the_same_seed_gives_the_same_one():
    play, results = example("A table bot")["play"], []
    for _ in range(2):
        with Server(seed=5) as server:
            results.append(play(server.client("Acer")))
    assert results[0] == results[1]
    assert len(results[0]) == 2 and results[0]["Acer"] > 0


def test_the_arena_bot_outlives_any_straight_line():
    with Server() as server:
        assert example("An arena bot")["play"](server.client("Dodger"))["Dodger"] > 8


@pytest.mark.parametrize("title", ["A server in a test", "A whole cup", "Table games without a server"])
def test_the_other_examples_hold(title):
    example(title)


@pytest.mark.parametrize(
    ("title", "owner"),
    [("The headless client", client.Client), ("The arena", Arena), ("A server in a test", Server)],
)
def test_every_documented_member_exists(title, owner):
    cells = re.findall(r"^\| (`[a-z].*?) \|", section(title), re.M)
    names = {name for cell in cells for name in re.findall(r"`(\w+)[`(]", cell)}
    assert len(names) >= 5
    assert names - set(dir(owner)) <= {"tick"}  # Set on each instance.


def test_a_client_has_no_member_that_the_manual_does_not_name():
    with Server() as server:
        members = [name for name in dir(server.client("Ann")) if not name.startswith("_")]
    assert [name for name in members if not re.search(rf"`{name}[`(]", section("The headless client"))] == []


def test_the_arena_bot_can_join_in_the_middle_of_a_round():
    with Server() as server:
        ann, late = server.client("Ann"), server.client("Late")
        ann.create("kurve", {"target": 2}, "den")
        ann.add_bot("easy")
        ann.start()
        late.create = lambda *_: late.join("den")
        late.start = lambda: None
        assert example("An arena bot")["play"](late)["Late"] > 0


def test_nothing_else_is_exported():
    exported = [*client.__all__, *testing.__all__, *games.__all__]
    assert sorted(exported) == ["Client", "IllegalMove", "NAMES", "Refused", "Server", "load"]


def test_time_passes_only_when_asked():
    with Server() as server:
        ann = server.client("Ann")
        ann.create("kurve")
        ann.start()
        tick = ann.arena.tick
        server.advance(2)
        ann.poll(0)
        assert ann.arena.tick == tick + 120


def test_a_server_may_be_closed_twice_and_keeps_its_matches_in_a_folder(tmp_path):
    with Server(data_dir=tmp_path) as server:
        ann = server.client("Ann")
        ann.create("guess")
        ann.play("0")
        server.close()
    with Server(data_dir=str(tmp_path)) as server:
        assert server.client("Ann", code=ann.code).view == ann.view
