"""The bots of both games. How they compare over many rounds is in benchmarks/bots_arena.py."""

import random

import pytest

from benchmarks.bots_arena import LINKS, Record, play
from netgame import games
from netgame.games.arena.bots.distances import Distances
from netgame.games.arena.keys import CHANGES_A_SECOND
from netgame.games.arena.line import RATE
from netgame.games.arena.powerups import PowerUps
from netgame.games.arena.round import CLOSING
from netgame.games.arena.status import Block, Power
from netgame.games.arena.view import Arena
from netgame.games.contract import LEVELS
from tests.games.arena.support import (
    CASES,
    EAST,
    NORTH,
    SOUTH,
    begun,
    causes,
    cold,
    frames,
    offer,
    place,
    run,
    staged,
    steer,
)

both_games = pytest.mark.parametrize("name", ["kurve", "tron"])


@both_games
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("speed", "every"), [(60, 1), (120, 3), (240, 2)])
def test_every_level_turns_away_from_a_wall(name, level, speed, every):
    round = staged((850, 500, EAST), square=name == "tron", speed=speed)
    assert causes(steer(round, games.load(name).bot(level, 1), 300 * RATE // speed, every=every)) == {}


@both_games
def test_each_level_beats_the_one_below_within_the_limit_on_keys(name):
    record = Record()
    for levels in (("normal", "easy"), ("hard", "normal")):
        winners = [play(name, levels, seed, record, LINKS[seed % 4]).round_winner for seed in range(5)]
        assert winners.count(0) >= 3
    assert record.most_changes <= CHANGES_A_SECOND
    assert 0.5 < record.changes * RATE / record.ticks_alive < 5


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize("power", Power)
def test_bots_live_through_each_power_up(level, power):
    round = staged((850, 500, EAST), (100, 900, NORTH), twists=[PowerUps(random.Random(1))])
    offer(round, power, seat=int(power.target == "others"))
    assert 0 not in causes(steer(round, games.load("kurve").bot(level, 1), 8 * RATE, every=2))
    assert not round.status.pickups or round.status.pickups[0].since


@pytest.mark.parametrize(("name", "level"), [("kurve", "hard"), ("tron", "normal")])
def test_a_bot_keeps_clear_of_the_closing_walls(name, level):
    round = staged((900, 500, SOUTH), square=name == "tron", closes=0)
    assert causes(steer(round, games.load(name).bot(level, 1), CLOSING // 2)) == {}
    assert all(250 < coordinate < 750 for coordinate in place(round))


@both_games
@pytest.mark.parametrize("level", LEVELS)
def test_every_level_turns_away_from_an_obstacle(name, level):
    round = staged((500, 500, EAST), square=name == "tron", blocks=(Block(130, 0, 150, 300),))
    assert causes(steer(round, games.load(name).bot(level, 1), 2 * RATE)) == {}


@both_games
@pytest.mark.parametrize(("level", "mode"), [("easy", "gems"), ("normal", "hill"), ("hard", "gems")])
def test_every_level_scores_more_for_the_modes_goal_than_when_it_ignores_that(name, level, mode, monkeypatch):
    def points():
        round = run(begun(name, 1, seed=2, mode=mode).round, 180)
        return steer(round, games.load(name).bot(level, 1), 20 * RATE, every=3).earned[0]

    driven = points()
    monkeypatch.setattr("netgame.games.arena.bots.pilot.goal_of", lambda *_: None)
    assert driven > points()


def test_bots_forget_a_faded_line():
    round = staged((100, 900, EAST), (500, 100, NORTH), square=True, fade=60)
    arena, distances = Arena(), Distances()
    shut = []
    for _ in range(4):
        arena.show(0, run(round, 30).pages)
        distances.update(arena)
        shut.append(not distances.clear_tiles()[:20].all())
    assert shut == [True, True, True, False]


@both_games
def test_one_bot_plays_round_after_round_and_its_seed_decides_how(name):
    def rounds(seed):
        bot = games.load(name).bot("hard", seed)
        return [steer(begun(name, 1, number).round, bot, 8 * RATE) for number in range(2)]

    first, again = rounds(1), rounds(1)
    assert [round.pages for round in first] == [round.pages for round in again]
    assert not any(map(causes, first))


@pytest.mark.parametrize("case", CASES, ids=str)
def test_a_bot_takes_any_snapshot_for_any_seat_alive_or_not(case):
    bots = {seat: games.load(case.name).bot(LEVELS[seat % 3], seat) for seat in (0, 1, 2, 31)}
    answers = set()
    for frame in frames(case)[::29]:
        arena = cold(frame.pages)
        answers.update(bot.keys(arena, seat) for seat, bot in bots.items())
    assert {0} <= answers <= {None, 0, 1, 2}


def test_what_eight_bots_share_is_small():
    arena = cold(run(begun("kurve", 8).round, 200).pages)
    games.load("kurve").bot("hard").keys(arena, 0)
    assert 0 < arena.memo(Distances).cells.nbytes < 250_000


@both_games
def test_a_hard_bot_whose_keys_come_late_stops_steering_to_the_tick(name):
    round, bot, arena = (
        staged((150, 150, EAST), square=name == "tron", size=300),
        games.load(name).bot("hard", 1),
        Arena(),
    )
    for _ in range(5 * RATE):
        arena.show(0, round.pages)
        if (keys := bot.keys(arena, 0)) is not None:
            round.drivers[0].keys.press(keys, round.tick + 3, round.tick)
        round.step()
    assert causes(round) == {} and bot._planner is None
