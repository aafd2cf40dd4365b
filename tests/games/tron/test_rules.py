import math
from itertools import combinations, product

import pytest

from netgame import games
from netgame.games.arena import keys
from netgame.games.arena.keys import LEFT, RIGHT
from netgame.games.arena.line import CIRCLE, QUARTER, RATE
from netgame.games.arena.round import COUNTDOWN
from netgame.games.arena.status import WALL
from netgame.games.tron.rules import FADE
from tests.games.arena.support import EAST, NORTH, SOUTH, WEST, begun, causes, cold, line, place, press, run, staged

SPEEDS = [60, 120, 170, 240]


def riding(speed=120):
    return run(staged((300, 500, EAST), square=True, speed=speed), 150 * RATE // speed)


def test_there_are_no_gaps_and_no_power_ups_that_change_a_width():
    arena = run(begun("tron", 1, speed=60).round, COUNTDOWN + 5 * RATE)
    assert (len(line(arena).xs), arena.status.pickups) == (arena.status.ended or arena.tick, ())
    with pytest.raises(ValueError, match="powers must be"):
        games.load("tron").configure({"powers": "thinner"})


@pytest.mark.parametrize("players", range(1, 33))
def test_starts_are_evenly_spaced_on_a_ring_and_never_head_on(players):
    arena = begun("tron", players, speed=240).round
    centre, starts = (arena.plan.width / 2,) * 2, arena.plan.starts
    radii = [math.dist(start[:2], centre) for start in starts]
    spaces = [math.dist(starts[index - 1][:2], start[:2]) for index, start in enumerate(starts)]
    assert max(radii) - min(radii) < 2 and max(spaces) - min(spaces) < 3
    for (x1, y1, first), (x2, y2, second) in combinations(starts, 2):
        assert math.dist((x1, y1), (x2, y2)) > 90
        if (first - second) % CIRCLE == 2 * QUARTER:
            offset = complex(x2 - x1, y2 - y1) / 1j ** (first // QUARTER)
            assert offset.real < 0 or abs(offset.imag) > 90
    assert WALL not in causes(run(arena, COUNTDOWN + 3 * RATE // 2)).values()


@pytest.mark.parametrize(
    ("pressed", "heading"),
    [
        ((LEFT,), NORTH),
        ((RIGHT, 0), SOUTH),
        ((LEFT | RIGHT,), EAST),
        ((LEFT, LEFT | RIGHT), EAST),
        ((keys.NORTH,), NORTH),
        ((keys.SOUTH,), SOUTH),
        ((keys.EAST,), EAST),
        ((keys.WEST,), EAST),
        ((keys.NORTH, keys.NORTH | keys.WEST), WEST),
        ((keys.NORTH, keys.SOUTH), NORTH),
    ],
)
def test_a_press_turns_one_right_angle_by_side_or_by_compass(pressed, heading):
    arena = riding()
    press(arena, *pressed)
    assert (line(run(arena, 40)).heading, causes(arena)) == (heading, {})


def test_presses_in_the_countdown_turn_nobody():
    arena = begun("tron", 1).round
    heading = line(arena).heading
    press(arena, LEFT)
    assert line(run(arena, COUNTDOWN + 20)).heading == heading


@pytest.mark.parametrize("speed", SPEEDS)
def test_a_quick_u_turn_comes_back_a_cell_apart(speed):
    arena = riding(speed)
    press(arena, RIGHT, 0, RIGHT, 0)
    assert (line(run(arena, 100 * RATE // speed)).heading, causes(arena)) == (WEST, {})
    assert 10 <= place(arena)[1] - 500 <= 12


def test_three_quick_turns_wait_behind_the_first_and_more_are_dropped():
    arena, headings = riding(60), []
    press(arena, LEFT, RIGHT, LEFT, RIGHT, LEFT, LEFT)
    for _ in range(6):
        headings.append(line(run(arena, 10)).heading)
    assert headings == [NORTH, EAST, NORTH, EAST, EAST, EAST]


@pytest.mark.parametrize("speed", SPEEDS)
def test_no_four_quick_presses_turn_into_the_line_just_laid(speed):
    for pressed in product((LEFT, RIGHT), repeat=4):
        arena = run(staged((300, 500, EAST), square=True, speed=speed), 60 * RATE // speed)
        press(arena, *pressed)
        assert causes(run(arena, 60 * RATE // speed)) == {}, pressed


@pytest.mark.parametrize("every", [1, 2, 3, 5])
def test_hammering_one_key_makes_a_u_turn_and_no_crash(every):
    arena = riding()
    for _ in range(40 // every):
        press(arena, LEFT)
        run(arena, every)
    assert (line(arena).heading, causes(arena)) == (WEST, {})


def test_a_third_turn_is_taken_once_it_clears_the_line_alongside():
    arena = riding()
    press(arena, RIGHT, RIGHT)
    press(run(arena, 90), RIGHT)
    assert (line(run(arena, 20)).heading, causes(arena)) == (NORTH, {})


@pytest.mark.parametrize(("distance", "cause"), [(380, 1), (400, None)])
def test_a_crashed_players_line_fades_after_three_seconds(distance, cause):
    arena = staged((500 - distance, 20, EAST), (500, 24, NORTH), square=True, fade=begun("tron", 2).round.plan.fade)
    (crash,) = run(arena, 20).status.crashes
    assert cold(run(arena, crash.tick + FADE - 1 - arena.tick).pages).discs(1)
    assert (cold(run(arena, 1).pages).discs(1), FADE) == ([], 3 * RATE)
    assert causes(run(arena, 40)).get(0) == cause


@pytest.mark.parametrize("speed", [60, 240])
@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_a_few_riders_start_elsewhere_each_round_and_always_have_a_free_run(players, speed):
    rounds = [begun("tron", players, seed, speed=speed).round for seed in range(12)]
    assert len({tuple(arena.plan.starts) for arena in rounds}) == 12
    for arena in rounds:
        assert WALL not in causes(run(arena, COUNTDOWN + 3 * RATE // 2)).values()


def test_the_starts_of_a_duel_mirror_each_other_through_the_centre():
    for seed in range(50):
        plan = begun("tron", 2, seed).round.plan
        (x1, y1, first), (x2, y2, second) = plan.starts
        assert (x1 + x2, y1 + y2, (first - second) % CIRCLE) == (plan.width, plan.height, 2 * QUARTER)
