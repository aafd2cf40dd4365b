from itertools import pairwise

import pytest

from netgame.games.arena.keys import CHANGES_A_SECOND, LEFT, RIGHT, Keys
from netgame.games.arena.line import CIRCLE, RATE, turn_of
from tests.games.arena.support import EAST, begun, line, press, run, staged


@pytest.mark.parametrize(("keys", "side"), [(LEFT, -1), (RIGHT, 1), (LEFT | RIGHT, 0), (0, 0)])
def test_a_held_key_steers_and_both_go_straight(keys, side):
    arena = staged((500, 500, EAST))
    press(arena, keys)
    assert line(run(arena, 10)).heading == side * 10 * turn_of(32) % CIRCLE


def test_a_tap_within_one_tick_steers_for_one_tick():
    arena = staged((500, 500, EAST))
    press(arena, RIGHT, 0)
    assert line(run(arena, 10)).heading == turn_of(32)


def test_a_key_held_since_the_countdown_steers_from_the_first_move():
    arena = begun("kurve", 1).round
    press(arena, LEFT, 0, RIGHT)
    assert line(run(arena, 1 - arena.tick)).steer == 1


def changes(keys, states, clock=0):
    held = [keys.held]
    for tick, state in enumerate(states, clock):
        if state is not None:
            keys.waiting.append(state)
        if keys.waiting:
            keys.take(tick)
        held.append(keys.held)
    return sum(before != after for before, after in pairwise(held))


def test_changes_at_the_limit_all_count():
    assert changes(Keys(), [LEFT, None, None, 0, None, None] * 100) == 10 * CHANGES_A_SECOND


def test_changes_beyond_the_limit_are_merged_and_the_last_one_stands():
    keys = Keys()
    counted = changes(keys, [LEFT, 0] * 5 * RATE + [RIGHT, None, None, None])
    assert 10 * CHANGES_A_SECOND - 5 <= counted <= 10 * CHANGES_A_SECOND + 12
    assert keys.held == RIGHT


def test_keys_that_are_kept_for_the_next_match_still_work():
    keys = Keys()
    changes(keys, [LEFT], clock=50_000)
    assert changes(keys, [RIGHT, 0]) == 2
