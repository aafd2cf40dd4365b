"""A duel's matches, played in this process."""

import sys
from pathlib import Path

import pytest

from netgame import games
from netgame.client.window.match.playback import Playback
from netgame.duel.bot_files import BotFault, BotFile
from netgame.duel.match import DuelMatch
from netgame.duel.records import Duel, Entrant, Job
from netgame.duel.tally import win_interval
from netgame.protocol import replay

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path[:])

    def write(answer, before="", name="bot.py"):
        source = f"{before}\nclass Bot:\n    def choose(self, *seen):\n        return {answer}\n"
        (tmp_path / name).write_text(source, encoding="utf-8")
        return tmp_path / name

    return write


def play(name, *sources, seed=1, **options):
    game = games.load(name)
    entrants = [Entrant(f"bot{n}", f"bot{n}", source) for n, source in enumerate(sources)]
    files = {n: BotFile(source, game) for n, source in enumerate(sources) if isinstance(source, Path)}
    duel = Duel(name, game.configure({**game.demo_options, **options}), entrants)
    return DuelMatch(duel, files, Job(seed, 1), lambda entrant: None).play()


def outcomes(played):
    return [showing.outcome for showing in played.showings]


def last_state(played):
    playback = Playback(replay.seal([played.replay]))
    return playback.state(playback.length)


@pytest.mark.parametrize("name", games.NAMES)
def test_every_game_is_played_to_a_result_that_its_replay_ends_with(name):
    played = play(name, *["easy"] * min(games.load(name).max_players, 2), seed=2)
    final = last_state(played).scoreboard
    assert final.final and all(showing.moves and not showing.fault for showing in played.showings)
    assert {row.name: row.points for row in final.rows} == {f"bot{n}": s.score for n, s in enumerate(played.showings)}
    assert set(final.winners) == {f"bot{n}" for n, outcome in enumerate(outcomes(played)) if outcome != "lost"}


def test_a_seed_gives_the_match_that_start_gives_and_the_replay_has_its_lines(write):
    played = play("kurve", write("'left'"), write("None", name="idle.py"), seed=5, rounds=2, powerups=True)
    game = games.load("kurve")
    match = game.start(2, {**game.demo_options, "rounds": 2, "powerups": True}, seed=5)
    while not match.finished:
        match.step({0: "left"})
    shown = last_state(played).arena
    assert [showing.score for showing in played.showings] == match.scores
    assert [shown.discs(seat) for seat in (0, 1)] == [match.arena.discs(seat) for seat in (0, 1)]


def test_each_bot_has_each_seat_equally_often():
    duel = Duel("plump", {}, [None] * 3)
    assert sorted(duel.order(seed) for seed in (7, 8, 9)) == [[0, 1, 2], [1, 2, 0], [2, 0, 1]]


def test_a_result_follows_its_bot_from_seat_to_seat(write):
    first_free = write("seen[0]['legal'][0]")
    assert [outcomes(play("tictactoe", first_free, first_free, seed=seed)) for seed in (1, 2)] == [
        ["won", "lost"],
        ["lost", "won"],
    ]
    assert outcomes(play("tictactoe", "hard", "hard")) == ["drawn", "drawn"]


def test_partners_win_together():
    assert outcomes(play("millebornes", "normal", "easy", "normal", "easy", teams=True)) == ["won", "lost"] * 2


@pytest.mark.parametrize("draw", ["random.choice", "numpy.random.choice"])
def test_a_seed_repeats_a_bot_that_plays_at_random(write, draw):
    bot = write(f"{draw}(seen[0]['legal'])", "import random, numpy")
    assert play("plump", bot, bot).replay == play("plump", bot, bot).replay != play("plump", bot, bot, seed=3).replay


@pytest.mark.parametrize(
    ("name", "answer", "fault"),
    [
        ("tron", "1 / 0", "raised ZeroDivisionError: division by zero (bot.py, line 4)"),
        ("tron", "exit(3)", "raised SystemExit: 3 (bot.py, line 4)"),
        ("tron", "['up']", "answered ['up'], which is not straight, left, right, east, south, west, north or None"),
        ("kurve", "'north'", "answered 'north', which is not straight, left, right or None"),
        ("tictactoe", "None", "answered None, which is not a move such as '1'"),
        ("tictactoe", "5", "answered 5, which is not a move such as '1'"),
        ("tictactoe", "'10'", "answered '10', which is illegal: That is out of range: the squares are 1 to 9"),
    ],
)
def test_a_fault_loses_the_match_and_is_named(write, name, answer, fault):
    played = play(name, write(answer), "easy")
    assert outcomes(played) == ["lost", "won"] and played.showings[0].fault == fault
    assert last_state(played).scoreboard.winners == ["bot1"]


@pytest.mark.parametrize("name", ["tron", "plump"])
def test_the_others_play_on_after_a_fault(write, name):
    played = play(name, write("1 / 0"), "easy", "easy")
    assert outcomes(played)[0] == "lost" and sorted(outcomes(played)[1:]) == ["lost", "won"]
    assert played.showings[1].moves > 5


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def (", r"cannot be loaded: SyntaxError.*bot.py, line 1"),
        ("\nimport no_such_module", r"No module named 'no_such_module' \(bot.py, line 2\)"),
        ("class Robot: pass", r"needs a class Bot with choose\(self, arena, seat\) to play Tron"),
        ("class Bot:\n    def choose(self, view): pass", r"choose\(self, arena, seat\)"),
    ],
)
def test_a_file_that_cannot_play_says_why(write, source, cause):
    (path := write("")).write_text(source)
    with pytest.raises(BotFault, match=cause):
        BotFile(path, games.load("tron"))


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_file_in_another_encoding_says_so(write, encoding):
    (path := write("")).write_text("\n\nAUTHOR = 'Jörg'", encoding=encoding)
    with pytest.raises(BotFault, match="not saved as UTF-8"):
        BotFile(path, games.load("tron"))


def test_a_file_as_notepad_saves_it_works_with_a_dataclass_and_a_module_beside_it(write, tmp_path):
    (tmp_path / "corner_of_my_own.py").write_text("SQUARE = '9'")
    source = "from __future__ import annotations\nimport dataclasses, corner_of_my_own\n@dataclasses.dataclass\n"
    source += "class Bot:\n    åtta: int = 8\n    def choose(self, view): return corner_of_my_own.SQUARE\n"
    (path := tmp_path / "min bot.py.txt").write_text(source, encoding="utf-8-sig", newline="\r\n")
    assert BotFile(path, games.load("tictactoe")).bot().choose({"legal": ["9"]}) == "9"


@pytest.mark.parametrize(
    ("name", "file", "options"),
    [
        ("kurve", "arena_bot.py", {"rounds": 1}),
        ("tron", "arena_bot.py", {"rounds": 1}),
        ("plump", "table_bot.py", {"cards": 10}),
    ],
)
def test_the_starter_bots_outscore_a_bot_that_does_not_try(write, name, file, options):
    rival = "easy" if name == "plump" else write("None")
    matches = [play(name, EXAMPLES / file, rival, seed=seed, **options).showings for seed in range(6)]
    assert sum(own.score - other.score for own, other in matches) > 0
    assert not any(own.fault for own, _ in matches)


def test_the_interval_is_wilsons():
    assert win_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert win_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
