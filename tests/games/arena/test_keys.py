from itertools import pairwise

import pytest

from netgame.games.arena.keys import CHANGES_A_SECOND, LEFT, REACH, RIGHT, Keys
from netgame.games.arena.line import CIRCLE, RATE, turn_of
from tests.games.arena.support import EAST, begun, driver, line, press, run, staged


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
    changes(keys, [LEFT], clock=5000)
    keys.start_over()
    assert changes(keys, [RIGHT, 0]) == 2


def first_turn(at, arrives=10):
    """The tick on which a line first bends, for a key that arrives after tick `arrives`."""
    arena = run(staged((200, 500, EAST)), arrives)
    driver(arena).keys.press(RIGHT, at, arena.tick)
    while not line(arena).heading:
        arena.step()
    return arena.tick


@pytest.mark.parametrize("at", [11, 12, 17, 10 + REACH])
def test_a_key_counts_on_the_tick_that_it_names(at):
    assert first_turn(at) == at


@pytest.mark.parametrize("at", [None, 10, 3, -180, -(2**31), 11 + REACH, 2**31 - 1])
def test_a_key_whose_tick_is_past_or_too_far_off_counts_at_once(at):
    assert first_turn(at) == 11


def test_naming_ticks_buys_no_more_changes_than_the_limit():
    keys, counted = Keys(), 0
    for tick in range(10 * RATE):
        keys.press(LEFT if tick % 2 else 0, tick + 5, tick)
        before = keys.rested
        keys.take(tick + 1)
        counted += keys.rested != before
    assert 10 * CHANGES_A_SECOND <= counted <= 10 * CHANGES_A_SECOND + 10


def test_a_turn_named_in_the_countdown_counts_only_if_it_is_for_a_move():
    for at, turned in ((0, False), (1, True)):
        arena = run(begun("tron", 1).round, 175)
        heading = line(arena).heading
        driver(arena).keys.press(LEFT, at, arena.tick)
        assert (line(run(arena, 10)).heading != heading) == turned


def test_the_last_key_of_a_seat_that_has_crashed_is_the_one_held_in_the_next_round():
    keys = Keys()
    keys.press(LEFT, 105, 100)
    keys.press(0, 110, 120)
    keys.start_over()
    assert keys.held == 0


def test_letting_go_forgets_the_keys_to_come():
    keys = Keys(LEFT)
    keys.press(RIGHT, 5, 0)
    keys.let_go()
    keys.settle()
    assert keys.held == 0
