import math
from itertools import combinations, groupby

import pytest

from netgame.games.arena.keys import RIGHT
from netgame.games.arena.line import FINE, RATE
from netgame.games.arena.round import COUNTDOWN
from netgame.games.arena.status import WALL
from tests.games.arena.support import EAST, begun, causes, line, place, press, run, staged


def test_the_arena_has_a_million_square_units_for_eight_and_grows_with_the_players():
    areas = [plan.width * plan.height for plan in (begun("kurve", n).round.plan for n in (1, 8, 9, 32))]
    assert areas == sorted(set(areas))
    assert areas[1] == pytest.approx(1_000_000, rel=0.01)


@pytest.mark.parametrize("speed", [60, 120, 240])
def test_a_head_moves_at_the_rooms_speed_and_is_seven_wide(speed):
    arena = run(begun("kurve", 1, speed=speed).round, COUNTDOWN)
    start = place(arena)
    assert math.dist(start, place(run(arena, RATE))) == pytest.approx(speed, rel=0.01)
    assert set(line(arena).widths) == {7}


@pytest.mark.parametrize("speed", [60, 120, 240])
def test_the_turn_radius_is_45_at_any_speed(speed):
    arena = staged((500, 500, EAST), speed=speed)
    press(arena, RIGHT)
    assert max(line(run(arena, 180 * RATE // speed)).ys) / FINE - 500 == pytest.approx(90, abs=3.5)


@pytest.mark.parametrize(("players", "speed"), [(1, 240), (2, 120), (8, 60), (8, 240), (32, 120), (32, 240)])
def test_nobody_starts_near_another_or_facing_a_near_wall(players, speed):
    for seed in range(1 + 16 // players):
        arena = begun("kurve", players, seed, speed=speed, play_out=True).round
        assert all(math.dist(a[:2], b[:2]) > 90 for a, b in combinations(arena.plan.starts, 2))
        for each in arena.drivers:
            each.ghost = True
        assert WALL not in causes(run(arena, COUNTDOWN + 3 * RATE // 2)).values()


def gaps(**options):
    """Whether the head is in a gap, and for how many ticks, over a long ride."""
    arena, states = run(begun("kurve", 1, **options).round, COUNTDOWN), []
    for tick in range(40 * RATE):
        if tick % RATE == 0:
            arena.clear()
            line(arena).x = line(arena).y = 300 * FINE
        states.append(line(run(arena, 1)).gap)
    assert not causes(arena)
    return [(gap, len(list(same))) for gap, same in groupby(states)]


def test_a_gap_of_a_quarter_second_comes_every_one_and_a_half_to_four_seconds():
    runs = gaps()[:-1]
    assert {ticks for gap, ticks in runs if gap} == {RATE // 4}
    between = {ticks for gap, ticks in runs if not gap}
    assert len(between) > 5
    assert all(1.5 * RATE <= ticks <= 4 * RATE for ticks in between)


def test_a_slow_lines_gap_is_still_wide_enough_for_a_head():
    assert {ticks for gap, ticks in gaps(speed=60)[:-1] if gap} == {21}


def test_gaps_can_be_switched_off():
    assert gaps(gaps=False) == [(False, 40 * RATE)]
