"""Who scores for what in each mode, and what maps, boost, shields and walls do."""

import math
import random

import pytest

from netgame import games
from netgame.games.arena import keys as key
from netgame.games.arena.driver import DASH, REFILL
from netgame.games.arena.line import FINE, RATE
from netgame.games.arena.lives import FADE, Lives
from netgame.games.arena.maps import MAPS
from netgame.games.arena.modes import MODES
from netgame.games.arena.places import FREE_SECONDS
from netgame.games.arena.round import COUNTDOWN, RUSH
from netgame.games.arena.status import WALL, Block, Gem, Hill
from netgame.games.tron.riding import NOTICE, Riding
from tests.games.arena.support import EAST, NORTH, SOUTH, WEST, begun, causes, cold, line, place, press, run, staged

GAMES = pytest.mark.parametrize("name", ["kurve", "tron"])
CROSSING = (400, 500, EAST), (420, 440, SOUTH)
"""The second runs into the line of the first, on tick 27."""


def timed(mode, *starts, limit=60 * RATE, **plan):
    rng = random.Random(1)
    return staged(*starts, mode=mode, scoring=MODES[mode](rng), twists=[Lives(rng)], limit=limit, fade=FADE, **plan)


def test_in_a_brawl_a_trap_earns_more_than_a_crash_costs():
    round = timed("brawl", *CROSSING)
    round.earned[1] = 5
    run(round, 30)
    assert (round.earned, round.traps, causes(round)) == ({0: 3, 1: 4}, {(0, 1): 1}, {1: 0})
    assert {gain.seat: gain.points for gain in cold(round.pages).status.gains} == {0: 3, 1: -1}


def test_the_last_seconds_count_double_and_the_round_ends_at_its_limit():
    round = run(timed("brawl", *CROSSING, limit=RUSH + 10), RUSH + 20)
    assert (round.traps[0, 1], round.status.ended) == (1, RUSH + 10)
    assert run(timed("brawl", *CROSSING, limit=RUSH + 10), 30).earned[0] == 6


@pytest.mark.parametrize(
    ("starts", "sides"),
    [(CROSSING, {0: 1, 1: 1}), (((450, 500, EAST), (550, 500, WEST)), None)],
    ids=["mate", "head-on"],
)
def test_nobody_is_trapped_by_a_team_mate_or_head_on(starts, sides):
    round = run(timed("brawl", *starts, sides=sides), 30)
    assert (causes(round)[1], round.earned, round.traps) == (0, {0: 0, 1: 0}, {})


def test_a_classic_round_counts_traps_too():
    assert run(staged(*CROSSING), 30).traps == {(0, 1): 1}


def test_a_hill_gives_a_point_a_second_to_those_inside_and_shows_its_next_place():
    round = timed("hill", (350, 500, EAST), (100, 100, EAST))
    assert round.status.hills == (Hill(500, 500, 164, 0, 10 * RATE),)
    assert run(round, 2 * RATE + 10).earned == {0: 2, 1: 0}
    first, second = run(round, 5 * RATE).status.hills
    assert (second.since, second.until) == (first.until, 20 * RATE) and second[:2] != first[:2]
    assert run(round, 3 * RATE).status.hills == (second,)


def test_a_gem_is_taken_once_and_a_crash_spills_a_quarter():
    round = timed("gems", *CROSSING)
    round.note(gems=(Gem(420, 455, 12),))
    assert run(round, 10).earned == {0: 0, 1: 12}
    lying = set(round.status.gems)
    assert len(lying) == 4 and Gem(420, 455, 12) not in lying
    spilt = set(run(round, 17).status.gems) - lying
    assert (round.earned[1], round.earned[0] + sum(gem.worth for gem in spilt)) == (9, 3)


def test_a_gem_that_nobody_comes_for_moves_on():
    round = timed("gems", (100, 100, EAST), speed=60)
    round.note(gems=(Gem(900, 900, 1),))
    assert Gem(900, 900, 1) in run(round, 10 * RATE).status.gems
    assert Gem(900, 900, 1) not in run(round, RATE).status.gems and len(round.status.gems) == 3


@GAMES
def test_a_match_whose_crashed_come_back_has_three_rounds_of_a_minute(name):
    match = games.load(name).start(1, {"mode": "hill"}, seed=1)
    assert (match.rules.rounds, match.arena.limit, match.arena.mode) == (3, 60 * RATE, "hill")
    assert games.load(name).minutes(8, {"mode": "hill"}) == pytest.approx(3.3, abs=0.1)


def test_both_keys_dash_until_the_meter_is_empty_and_a_release_keeps_the_rest():
    round = staged((100, 500, EAST), boost=True, size=3000)
    press(round, key.BOTH)
    assert place(run(round, DASH + 10)) == (100 + 3 * DASH + 2 * 10, 500)
    press(round, 0)
    run(round, DASH * REFILL)
    assert cold(round.pages).meter(0) == 1
    press(round, key.BOTH)
    run(round, DASH // 2)
    press(round, 0)
    assert cold(run(round, 1).pages).meter(0) == pytest.approx(0.5, abs=0.01)
    assert line(round).speed == 32


def test_without_boost_both_keys_go_straight():
    round = staged((100, 500, EAST))
    press(round, key.BOTH)
    assert place(run(round, 50)) == (200, 500)


def test_riding_beside_a_line_overtakes_it_and_the_dash_is_announced():
    starts = (140, 500, EAST), (100, 514, EAST), (100, 560, EAST)
    round = staged(*starts, square=True, boost=True, twists=[Riding()], size=2000)
    while not (dashes := cold(round.pages).upcoming.dashes):
        round.step()
    assert dashes.keys() == {1} and dashes[1][0] == round.tick + NOTICE
    run(round, NOTICE + 55)
    assert place(round, 1)[0] > place(round, 0)[0] == place(round, 2)[0] + 40


def test_an_obstacle_is_a_wall_in_all_four_quarters():
    starts = [(500, 500 + side * 120, heading) for side in (-1, 1) for heading in (EAST, WEST)]
    starts = [(x + (20 if heading == EAST else -20), y, heading) for x, y, heading in starts]
    round = staged(*starts, blocks=(Block(100, 100, 150, 150),))
    arena = cold(round.pages)
    assert len(arena.obstacles) == 4 and arena.grid(10)[38, 62] and not arena.grid(10)[38, 58]
    assert 73 <= arena.clearance(0) <= 76.5 and len(arena.path(0, [None] * 60)) == 38
    assert causes(run(round, 38)) == {} and causes(run(round, 1)) == dict.fromkeys(range(4), WALL)


@GAMES
@pytest.mark.parametrize(("players", "mode"), [(1, "brawl"), (2, "brawl"), (4, "brawl"), (5, "classic"), (32, "brawl")])
def test_on_every_map_each_start_has_a_free_run(name, players, mode):
    for map_name in MAPS:
        round = begun(name, players, map=map_name, mode=mode, speed=240).round
        for each in round.drivers:
            head = each.line.pen()
            head.run(int(FREE_SECONDS * RATE))
            assert all(round.status.is_open(x, y, 7) for x, y in zip(head.xs, head.ys, strict=True))
        assert round.status.is_open(round.status.width // 2 * FINE, round.status.height // 2 * FINE, 90)


@GAMES
def test_a_brawl_of_two_has_little_room_so_that_they_meet(name):
    brawl, classic = (begun(name, 2, mode=mode).round.status for mode in ("brawl", "classic"))
    assert brawl.width * brawl.height < 0.55 * classic.width * classic.height


def test_nobody_starts_in_or_beside_the_first_hill():
    for name, map_name in ("kurve", "open"), ("tron", "cross"):
        round = begun(name, 32, map=map_name, mode="hill").round
        (hill,) = round.status.hills
        assert all(math.dist(place(round, seat), hill[:2]) > 1.5 * hill.radius for seat in range(32))


def test_nobody_starts_inside_the_fort():
    round = begun("tron", 32, map="fort").round
    middle = round.status.width / 2
    assert all(math.dist(place(round, seat), (middle, middle)) > 0.6 * middle for seat in range(32))


def test_a_random_map_is_another_each_round():
    match, seen = begun("kurve", 2, map="random"), []
    for _ in MAPS:
        seen.append(match.round.status.blocks)
        match.begin_round({0: key.Keys()}, {0: 0})
        match.begin_round({0: key.Keys(), 1: key.Keys()}, {0: 0, 1: 1})
    assert len(set(seen[:-1])) == len(MAPS) - 1 and all(seen)


@pytest.mark.parametrize(
    ("points", "shielded"), [([0, 0, 0, 0], []), ([2, 0, 0, 0], []), ([30, 14, 9, 2], [2, 3]), ([30, 29, 15, 14], [3])]
)
def test_those_far_behind_start_with_a_shield(points, shielded):
    match = begun("kurve", 4, shields=True)
    match.banked = dict(enumerate(points))
    match.begin_round({seat: key.Keys() for seat in range(4)}, {seat: seat for seat in range(4)})
    assert sorted(cold(match.round.pages).shields) == shielded


@pytest.mark.parametrize("square", [False, True])
@pytest.mark.parametrize("start", [(420, 440, SOUTH), (950, 300, EAST), (970, 40, NORTH), (560, 380, EAST)])
def test_a_shield_takes_one_crash_into_a_line_a_wall_or_an_obstacle(start, square):
    round = staged((400, 500, EAST), start, square=square, blocks=(Block(100, 100, 150, 150),))
    round.note(shields=2)
    run(round, 75)
    assert (causes(round), round.status.shields, round.traps) == ({}, 0, {})
    assert cold(round.pages).lines[1].xs == line(round, 1).xs
    assert 1 in causes(run(round, 600))


@GAMES
def test_the_walls_close_when_the_room_says(name):
    round = begun(name, 1, walls=5).round
    round.tick = 5 * RATE
    assert cold(run(round, 10).pages).status.closing == 5 * RATE and round.status.wall > 0
    late = run(begun(name, 1, walls=500).round, COUNTDOWN)
    late.tick = 400 * RATE
    assert cold(run(late, 1).pages).status.wall == 0


@GAMES
def test_each_way_to_play_is_valid_and_has_a_page_of_rules_of_its_own(name):
    game = games.load(name)
    pages = [game.rules(game.configure(way.options)) for way in game.ways]
    assert len({repr(page) for page in pages}) == len(game.ways) and all(len(page.steps) <= 4 for page in pages)
    assert game.rules({"speed": 120}) == pages[0]
