"""Scoring, and what else the rounds of both games share."""

import pytest

from netgame import games
from netgame.games.arena.keys import RIGHT, Keys
from netgame.games.arena.line import RATE, speed_of
from netgame.games.arena.match import INTERVAL, LAST_INTERVAL, ArenaMatch
from netgame.games.arena.round import CLOSING, COUNTDOWN, Plan
from netgame.games.arena.status import MAX_TICK, WALL
from netgame.games.tron import Tron
from tests.games.arena.support import EAST, WEST, begun, causes, cold, driver, finish, place, press, run, staged


class Lanes(Tron):
    """Everyone rides west along a lane of their own."""

    def plan(self, players, options, rng):
        return Plan(1000, 1000, [(900, 50 + 20 * lane, WEST) for lane in range(players)], speed_of(120), 5400)


def lanes(**options):
    return ArenaMatch(Lanes(), Lanes().configure(options), seed=1)


def play(match, lives, sides=None):
    """A round in which each seat would reach the wall on the tick that `lives` names."""
    lives = dict(enumerate(lives)) if isinstance(lives, list) else lives
    match.begin_round({seat: Keys() for seat in lives}, sides or {seat: seat for seat in lives})
    for seat, ticks in lives.items():
        driver(match.round, seat).line.x = (2 + 2 * ticks) * 4096
    while match.round.status.ended is None:
        assert (match.winners, match.round_winner) == ((), None)
        match.step()
    return match


def test_a_point_for_each_player_outlived_and_the_round_ends_when_one_is_left():
    match = play(lanes(), [20, 5, 90, 10])
    assert (match.points, match.round_winner, match.round.tick) == ({0: 2, 1: 0, 2: 3, 3: 1}, 2, 20)


def test_those_who_crash_on_the_same_tick_score_alike():
    match = play(lanes(), [5, 9, 9, 5, 2])
    assert (match.points, match.round_winner) == ({0: 1, 1: 3, 2: 3, 3: 1, 4: 0}, None)


def test_with_play_out_the_round_ends_when_all_have_crashed():
    match = play(lanes(play_out=True), [5, 30])
    assert (match.points, match.round_winner, match.round.tick) == ({0: 0, 1: 1}, 1, 30)


def test_alone_the_score_is_the_seconds_survived_in_one_round():
    match = play(lanes(), [3 * RATE + 30])
    assert (match.points, match.winners, match.target) == ({0: 3}, (0,), 0)
    run(match, 2 * RATE)
    assert match.points == {0: 3}


@pytest.mark.parametrize(("players", "option", "target"), [(2, 0, 10), (8, 0, 70), (8, 15, 15)])
def test_the_target_is_ten_for_each_rival_unless_it_is_set(players, option, target):
    assert begun("kurve", players, target=option).target == target


def test_the_match_needs_the_target_and_a_lead_of_two():
    match = lanes(target=3)
    winners = [play(match, [9, 5] if first else [5, 9]).winners for first in (1, 1, 0, 0, 1, 0, 0, 0)]
    assert (winners, match.points) == ([()] * 7 + [(1,)], {0: 3, 1: 5})


def test_teams_share_points_and_the_round_ends_when_one_team_is_left():
    match = play(lanes(teams=3), [2, 50, 60, 10, 20, 5], sides={0: 0, 1: 0, 2: 0, 3: 1, 4: 1, 5: 2})
    assert (match.points, match.round_winner, match.round.tick) == ({0: 2, 1: 1, 2: 0}, 0, 20)
    assert match.target == 20


def test_more_teams_than_players_are_refused_with_the_range():
    game = games.load("tron")
    with pytest.raises(ValueError, match="3 to 32 players"):
        game.check_players(2, game.configure({"teams": 3}))


def test_someone_who_joins_mid_match_begins_at_zero_and_the_others_keep_their_points():
    match = play(lanes(), [9, 5])
    assert play(match, {0: 9, 1: 5, 7: 2}).points == {0: 3, 1: 1, 7: 0}


@pytest.mark.parametrize(("target", "interval"), [(10, INTERVAL), (1, LAST_INTERVAL)])
def test_a_decided_round_stands_still_on_show(target, interval):
    match = play(lanes(target=target), [9, 5], sides={0: 0, 1: 1})
    play(match, [90, 5])
    stood = place(match.round)
    assert not run(match, interval - 1).shown
    assert run(match, 1).shown
    assert place(match.round) == stood


@pytest.mark.parametrize("name", ["kurve", "tron"])
def test_the_countdown_shows_each_head_and_its_direction_and_nobody_moves(name):
    match = begun(name, 5)
    first, last = cold(match.round.pages), cold(run(match, COUNTDOWN).round.pages)
    assert (first.tick, last.tick, len(first.heads)) == (-3 * RATE, 0, 5)
    assert first.heads == last.heads != cold(run(match, 1).round.pages).heads


def test_each_round_has_new_starts_that_the_seed_decides():
    def starts(seed):
        match = begun("kurve", 3, seed)
        first = match.round.pages
        match.begin_round({seat: Keys() for seat in range(3)}, {seat: seat for seat in range(3)})
        return first, match.round.pages

    assert starts(1) == starts(1)
    assert len({*starts(1), *starts(2)}) == 4


def test_the_walls_close_in_so_that_even_a_ghost_cannot_go_on_for_ever():
    arena = staged((500, 455, EAST), closes=100)
    driver(arena).ghost = True
    press(arena, RIGHT)
    assert cold(run(arena, 100).pages).bounds == (0, 0, 1000, 1000)
    assert cold(run(arena, CLOSING // 2).pages).bounds == (250, 250, 750, 750)
    assert causes(finish(arena)) == {0: WALL}


@pytest.mark.parametrize(("name", "seconds"), [("kurve", 90), ("tron", 45)])
def test_the_walls_begin_to_close_in_time_for_the_longest_round(name, seconds):
    closes = begun(name, 2).round.plan.closes
    assert closes == seconds * RATE
    assert closes + CLOSING + INTERVAL <= MAX_TICK


def test_rounds_end_the_match_whatever_the_points_and_a_tie_for_first_is_shared():
    match = lanes(rounds=24)
    winners = [play(match, [9, 5, 2] if number < 12 else [5, 9, 2]).winners for number in range(24)]
    assert (winners, match.target) == ([()] * 23 + [(0, 1)], 0)


def test_a_target_that_is_set_ends_the_match_before_its_rounds():
    match = lanes(rounds=5, target=2)
    assert [play(match, [9, 5]).winners for _ in range(2)] == [(), (0,)]


def test_minutes_end_the_match_with_the_round_that_is_on():
    match = play(lanes(minutes=0.1), [90, 20])
    assert (match.winners, match.time_up) == ((), 6 * RATE - COUNTDOWN)
    assert (play(match, [400, 300]).winners, match.round.tick) == ((0,), 300)
    assert match.time_up == 6 * RATE - 2 * COUNTDOWN - 21


def test_no_round_begins_once_the_time_has_run_out_in_the_rest_before_it():
    match = play(lanes(minutes=0.1), [200, 100])
    assert not match.winners
    assert run(match, 80).winners == (0,) and match.shown


def test_alone_the_seconds_of_several_rounds_add_up():
    match = lanes(rounds=2)
    assert ([play(match, [2 * RATE]).winners for _ in range(2)], match.points) == ([(), (0,)], {0: 4})


def test_a_tie_for_first_is_played_off_by_those_who_are_tied():
    match = play(lanes(rounds=1, sudden_death=True), [9, 9, 5])
    assert (match.points, match.winners) == ({0: 1, 1: 1, 2: 0}, ())
    match.begin_round({seat: Keys() for seat in range(3)}, {seat: seat for seat in range(3)})
    assert (match.round.status.mode, set(match.round.sides)) == ("sudden-death", {0, 1})
    driver(match.round, 0).line.x = 40 * 4096
    finish(match.round)
    assert (match.points, match.winners) == ({0: 1, 1: 2, 2: 0}, (1,))


def test_a_tie_stands_after_three_rounds_of_sudden_death_with_no_winner():
    match = lanes(rounds=1, sudden_death=True)
    assert [play(match, [9, 9]).winners for _ in range(4)] == [(), (), (), (0, 1)]
