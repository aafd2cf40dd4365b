"""Arenas with no server, through the public names alone."""

import random
import re
from pathlib import Path

import pytest

from netgame import games
from netgame.client.bots.foreseen import Foreseen
from netgame.client.forecast import forecast
from netgame.client.tick_clock import Moment
from netgame.testing import Server

GAMES = pytest.mark.parametrize(("name", "options"), [("kurve", {"powerups": True}), ("tron", {})])


def lines(arena):
    return arena.round, arena.tick, arena.heads, arena.crashes, arena.pickups, [arena.discs(seat) for seat in range(3)]


def play(match, ticks, seed=0):
    rng = random.Random(seed)
    for _ in range(ticks):
        match.step({seat: rng.choice(["left", "right", "straight", *[None] * 40]) for seat in match.arena.heads})
    return match


@GAMES
def test_the_same_seed_and_keys_give_the_same_lines_offline_and_on_the_server(name, options):
    options = {"rounds": 2, "speed": 200, **options}
    match, rng, compared = games.load(name).start(3, options, seed=7), random.Random(1), set()
    with Server(seed=7) as server:
        client = server.client("Ann")
        client.create(name, options)
        client.add_seat()
        client.add_seat()
        client.start()
        client.wait(lambda: client.arena)
        while not client.finished:
            arena = client.arena
            while (match.arena.round, match.arena.tick) < (arena.round, arena.tick):
                match.step()
            if arena.tick % 20 == 0:
                assert lines(arena) == lines(match.arena)
                compared.add((arena.round, len(arena.crashes)))
            words = {seat: rng.choice(["left", "right", "straight"]) for seat in range(3) if rng.random() < 0.05}
            for seat, word in words.items():
                client.steer(word, seat)
            match.step(words)
            server.advance(1 / 60)
            client.poll(0)
        assert match.finished
        assert sorted(client.scores.values()) == sorted(match.scores)
    assert {(1, 0), (2, 0)} < compared


@GAMES
def test_bots_play_a_match_to_its_winners(name, options):
    game = games.load(name)
    match = game.start(players=2, options={"rounds": 3, "speed": 240, **options}, seed=1)
    bots = [game.bot("easy", seed=1), game.bot("easy", seed=2)]
    while not match.finished:
        assert match.winners == ()
        match.step({seat: bot.choose(match.arena, seat) for seat, bot in enumerate(bots)})
    assert (match.arena.round, sum(match.scores)) == (3, 3)
    assert match.winners == (match.scores.index(max(match.scores)),)
    with pytest.raises(ValueError, match="over"):
        match.step()


def test_a_client_dashes_with_the_word_boost():
    with Server() as server:
        client = server.client("Ann")
        client.create("kurve", {"mode": "hill", "boost": True})
        client.start()
        client.wait(lambda: client.arena and client.arena.tick > 0)
        client.steer("boost")
        server.advance(0.2)
        client.poll(0)
        assert client.arena.heads[0].speed == 180 and client.arena.meter(0) < 1


def test_teams_share_their_points_and_their_win():
    match = games.load("kurve").start(4, {"teams": 2, "rounds": 1, "speed": 240}, seed=1)
    while not match.finished:
        match.step()
    assert (match.scores, match.winners) in [([1, 0, 1, 0], (0, 2)), ([0, 1, 0, 1], (1, 3))]


@GAMES
def test_a_copy_has_the_same_future_and_shares_nothing(name, options):
    match = play(games.load(name).start(3, options, seed=3), 260)
    before, twin, other = lines(match.arena), match.copy(), match.copy()
    play(other, 100, seed=5)
    assert lines(match.arena) == before == lines(twin.arena) != lines(other.arena)
    assert lines(play(twin, 900, seed=1).arena) == lines(play(match, 900, seed=1).arena)
    assert match.arena.round > 1


IMAGINED = [
    ("kurve", {"gaps": False, "map": "fort", "boost": True, "walls": 5, "speed": 60, "play_out": True}),
    ("tron", {"speed": 60, "map": "cross", "play_out": True}),
    ("tron", {"mode": "hill", "teams": 2}),
    ("kurve", {"mode": "gems", "gaps": False, "speed": 200}),
]


@pytest.mark.parametrize(("name", "options"), IMAGINED)
@pytest.mark.parametrize("ticks", [100, 260, 333])
def test_an_imagined_match_shows_the_same_arena_and_moves_as_the_real_one_until_chance_has_a_say(name, options, ticks):
    game = games.load(name)
    real = play(game.start(3, options, seed=4), ticks)
    before = lines(real.arena)
    imagined = game.imagine(real.arena, seed=1, options=options)
    assert (lines(imagined.arena), imagined.arena.status) == (before, real.arena.status)
    play(imagined.copy(), 30, seed=9)
    assert lines(real.arena) == before
    # Where someone comes back is chance, and that is a second after a crash.
    assert lines(play(imagined, 55, seed=2).arena) == lines(play(real, 55, seed=2).arena) != before


@pytest.mark.parametrize(
    ("name", "options"), [("kurve", {"powerups": True}), ("tron", {"mode": "brawl", "speed": 240})]
)
def test_an_imagined_match_ends_with_its_round_and_draws_its_chance_from_its_seed(name, options):
    game = games.load(name)
    known = play(game.start(3, options, seed=4), 215).arena
    arena, ends = Foreseen(known, known.tick + 5, forecast(known, Moment(known.tick + 5), {})), []
    for seed in (1, 1, 2):
        match = game.imagine(arena, seed)
        assert lines(match.arena) == lines(arena)
        ends.append((lines(play(match, 170).arena), match.arena.returns))
    assert ends[0] == ends[1] != ends[2]
    while not match.finished:
        match.step()
    assert match.arena.round == 1 and match.winners


def test_only_an_arena_of_the_game_can_be_imagined():
    for given in (games.load("kurve").start(2).arena, {"heads": {}}, None):
        with pytest.raises(ValueError, match="an arena of Tron"):
            games.load("tron").imagine(given)


def test_a_word_holds_in_kurve_and_turns_each_time_in_tron():
    turned = {}
    for name in ("kurve", "tron"):
        match = games.load(name).start(1, seed=1)
        while match.arena.tick < 0:
            match.step()
        heading = match.arena.heads[0].heading
        for tick in range(20):
            match.step({0: "right" if tick in (0, 10) else None})
        turned[name] = round(match.arena.heads[0].heading - heading) % 360
    assert turned == {"kurve": 51, "tron": 180}


@pytest.mark.parametrize(
    ("directions", "message"),
    [
        ({0: "left", 2: "left"}, "from 0 to 1, not 2"),
        ({0: "left", 1: "up"}, "one of straight, left"),
        ({0: "left", 1: ["left"]}, "one of straight, left"),
        (["left", "left"], "a dict of seat to direction"),
    ],
)
def test_a_bad_step_is_refused_and_changes_nothing(directions, message):
    match = games.load("kurve").start(2, seed=1)
    twin = match.copy()
    with pytest.raises(ValueError, match=message):
        match.step(directions)
    for _ in range(200):
        match.step()
        twin.step()
    assert lines(match.arena) == lines(twin.arena)


@pytest.mark.parametrize(("players", "options"), [(0, {}), (33, {}), (2, {"rounds": -1}), (2, {"teams": 3})])
def test_impossible_matches_are_refused(players, options):
    with pytest.raises(ValueError):
        games.load("tron").start(players, options)


def test_the_manuals_examples_run_as_they_stand(tmp_path, monkeypatch):
    page = (Path(__file__).parents[3] / "docs" / "arenas.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(example, {})
    assert (tmp_path / "crash.png").read_bytes().startswith(b"\x89PNG")
