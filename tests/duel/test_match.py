"""A duel's matches, refereed in this process."""

import runpy
from pathlib import Path

import pytest

from netgame import games
from netgame.client.window.match.playback import Playback
from netgame.duel.records import Job
from netgame.duel.tally import win_interval
from netgame.protocol import replay
from tests.duel.support import outcomes, play, play_seeds
from tests.games.plump.helpers import dealt

EXAMPLES = Path(__file__).parents[2] / "examples"


def last_state(played):
    playback = Playback(replay.seal([played.replay]))
    return playback.state(playback.length)


@pytest.mark.parametrize("name", games.NAMES)
def test_every_game_is_played_to_a_result_that_its_replay_ends_with(name):
    played = play(name, *["easy"] * min(games.load(name).max_players, 2), seed=2)
    final = last_state(played).scoreboard
    assert final.final and all(showing.moves and not showing.fault for showing in played.showings.values())
    assert {row.name: row.points for row in final.rows} == {f"bot{n}": s.score for n, s in played.showings.items()}
    assert {row.name for row in final.rows if row.place == 1} == set(final.winners)
    assert set(final.winners) == {f"bot{n}" for n, outcome in enumerate(outcomes(played)) if outcome != "lost"}


def test_a_seed_gives_the_match_that_start_gives_and_the_replay_has_its_lines(write):
    played = play("kurve", write("'left'"), write("None", name="idle.py"), seed=5, rounds=2, powerups=True)
    game = games.load("kurve")
    match = game.start(2, {**game.demo_options, "rounds": 2, "powerups": True}, seed=5)
    while not match.finished:
        match.step({0: "left"})
    shown = last_state(played).arena
    assert [showing.score for showing in played.showings.values()] == match.scores
    assert [shown.discs(seat) for seat in (0, 1)] == [match.arena.discs(seat) for seat in (0, 1)]


def test_each_bot_has_each_seat_equally_often():
    assert sorted(Job(seed, 1, (0, 1, 2)).seating for seed in (7, 8, 9)) == [[0, 1, 2], [1, 2, 0], [2, 0, 1]]


def test_a_result_follows_its_bot_from_seat_to_seat(write):
    first_free = write("seen[0]['legal'][0]")
    assert list(map(outcomes, play_seeds("tictactoe", [first_free] * 2, (1, 2)))) == [
        ["won", "lost"],
        ["lost", "won"],
    ]
    assert outcomes(play("tictactoe", "hard", "hard")) == ["drawn", "drawn"]


def test_partners_win_together():
    assert outcomes(play("millebornes", "normal", "easy", "normal", "easy", teams=True)) == ["won", "lost"] * 2


@pytest.mark.parametrize(
    ("name", "answer", "fault"),
    [
        ("tron", "1 / 0", "raised ZeroDivisionError: division by zero (bot.py, line 4)"),
        ("tron", "exit(3)", "raised SystemExit: 3 (bot.py, line 4)"),
        (
            "tron",
            "['up']",
            "answered ['up'], which is not straight, left, right, east, south, west, north, boost or None",
        ),
        ("kurve", "'north'", "answered 'north', which is not straight, left, right, boost or None"),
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
    ("name", "file", "options"),
    [
        ("kurve", "arena_bot.py", {"rounds": 1}),
        ("tron", "arena_bot.py", {"rounds": 1}),
        ("plump", "table_bot.py", {"cards": 10}),
    ],
)
def test_the_starter_bots_outscore_a_bot_that_does_not_try(write, name, file, options):
    rival = "easy" if name == "plump" else write("None")
    matches = [each.showings.values() for each in play_seeds(name, [EXAMPLES / file, rival], range(6), **options)]
    assert sum(own.score - other.score for own, other in matches) > 0
    assert not any(own.fault for own, _ in matches)


def test_the_example_that_searches_finds_the_only_card_that_makes_its_bid():
    bot = runpy.run_path(EXAMPLES / "search_bot.py")["Bot"]()
    assert bot.choose(dealt(["KS 2C", "AS 2S"], "7H", "1 0 KS").view(1)) == "2S"
    assert bot.choose(dealt(["KS 2C", "AS 2S"], "7H", "2 1 KS").view(1)) == "AS"


def test_the_interval_is_wilsons():
    assert win_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert win_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
