import random
from itertools import pairwise

import pytest

from netgame.games.arena.keys import LEFT, RIGHT
from netgame.games.arena.line import RATE
from netgame.games.arena.status import WALL, Pickup, Power
from netgame.games.kurve.powerups import MOST_PICKUPS, PowerUps
from tests.games.arena.support import (
    EAST,
    NORTH,
    SOUTH,
    WEST,
    begun,
    causes,
    cold,
    driver,
    finish,
    line,
    offer,
    place,
    press,
    run,
    staged,
)

APART = ((100, 100, EAST), (100, 200, EAST), (100, 300, EAST))


def taken(*powers, starts=APART, size=4000, **plan):
    """A round in which seat 0 has just taken these, and they have begun to act."""
    arena = staged(*starts, size=size, twists=[PowerUps(random.Random(1))], **plan)
    for power in powers:
        offer(arena, power)
    return run(arena, 2)


def sizes(arena):
    """Speed and width by seat, as a spectator who arrives now sees them."""
    return [(head.speed, head.width) for head in cold(arena.pages).heads.values()]


def test_there_are_none_unless_they_are_on():
    def appeared(**options):
        arena = begun("kurve", 1, **options).round
        driver(arena).ghost, line(arena).speed = True, 1
        return bool(run(arena, 10 * RATE).status.pickups)

    assert (appeared(), appeared(powerups=True)) == (False, True)


def test_one_appears_every_three_to_six_seconds_and_the_oldest_makes_room():
    arena, since = taken(starts=[(20, 20, EAST)], speed=60), {0}
    for _ in range(50):
        since.update(pickup.since for pickup in run(arena, RATE).status.pickups)
    ticks = sorted(since)
    assert all(3 * RATE <= b - a <= 6 * RATE for a, b in pairwise(ticks))
    assert [pickup.since for pickup in cold(arena.pages).status.pickups] == ticks[-MOST_PICKUPS:]


@pytest.mark.parametrize(
    ("power", "taker", "others"),
    [
        (Power.FASTER, (180, 7), (120, 7)),
        (Power.SLOWER, (78.75, 7), (120, 7)),
        (Power.THINNER, (120, 4), (120, 7)),
        (Power.OTHERS_FASTER, (120, 7), (180, 7)),
        (Power.OTHERS_SLOWER, (120, 7), (78.75, 7)),
        (Power.OTHERS_THICKER, (120, 7), (120, 14)),
    ],
)
def test_speed_and_width_change_for_five_to_seven_seconds(power, taker, others):
    arena = taken(power)
    (effect,) = cold(arena.pages).status.effects
    assert 5 * RATE <= effect.until - effect.since <= 7 * RATE
    assert (sizes(arena), arena.status.pickups) == ([taker, others, others], ())
    assert sizes(run(arena, effect.until - arena.tick)) == [taker, others, others]
    assert (sizes(run(arena, 1)), arena.status.effects) == ([(120, 7)] * 3, ())


@pytest.mark.parametrize(
    ("power", "seat", "stacked"),
    [
        (Power.FASTER, 0, (270, 7)),
        (Power.SLOWER, 0, (52.5, 7)),
        (Power.THINNER, 0, (120, 3)),
        (Power.OTHERS_THICKER, 1, (120, 22)),
    ],
)
def test_they_stack_up_to_two(power, seat, stacked):
    assert sizes(taken(power, power))[seat] == sizes(taken(power, power, power))[seat] == stacked


def test_opposites_cancel():
    arena = taken(Power.FASTER, Power.SLOWER, Power.OTHERS_THICKER)
    offer(arena, Power.THINNER, seat=1)
    assert sizes(run(arena, 2)) == [(120, 7), (120, 7), (120, 14)]


@pytest.mark.parametrize(("reversals", "steer"), [(1, 1), (2, -1), (3, 1)])
def test_reversed_keys_swap_left_and_right_and_two_reversals_cancel(reversals, steer):
    arena = taken(*[Power.OTHERS_REVERSED] * reversals)
    press(arena, LEFT, seat=0)
    press(arena, LEFT, seat=1)
    assert (line(run(arena, 1), 0).steer, line(arena, 1).steer) == (-1, steer)


@pytest.mark.parametrize(("powers", "heading"), [((), SOUTH), ((Power.OTHERS_REVERSED,), NORTH)])
def test_right_angles_turn_once_for_each_press(powers, heading):
    arena = taken(Power.OTHERS_SQUARE, *powers)
    press(arena, RIGHT, seat=1)
    assert line(run(arena, 20), 1).heading == heading


def test_a_key_that_is_held_when_right_angles_end_steers_again():
    arena = taken(Power.OTHERS_SQUARE, starts=APART[:2])
    press(arena, RIGHT, seat=1)
    assert line(run(arena, 4 * RATE), 1).steer == 0
    assert line(run(arena, arena.status.effects[0].until + 1 - arena.tick), 1).steer == 1


def test_a_ghost_lays_no_line_and_passes_through_lines_but_not_walls():
    arena = taken(Power.GHOST, starts=[(100, 100, EAST), (200, 80, SOUTH)], size=400)
    assert (causes(finish(arena)), len(line(arena).xs)) == ({0: WALL, 1: WALL}, 1)


def test_a_ghosts_head_harms_nobody():
    assert causes(run(taken(Power.GHOST, starts=[(100, 100, EAST), (200, 100, WEST)]), 35)) == {}


@pytest.mark.parametrize(
    ("heading", "after"), [(EAST, (28, 150)), (WEST, (272, 150)), (SOUTH, (150, 28)), (NORTH, (150, 272))]
)
def test_walls_wrap_for_everyone_until_it_ends(heading, after):
    arena = taken(Power.WRAP, starts=[(50, 50, NORTH), (150, 150, heading)], size=300)
    assert place(run(arena, 84), 1) == pytest.approx(after, abs=1)
    assert causes(arena) == {}


def test_clearing_wipes_every_line_and_starts_an_epoch():
    arena = run(taken(starts=[(100, 100, EAST), (200, 80, SOUTH), (10, 500, WEST)]), 30)
    offer(arena, Power.CLEAR)
    scene = cold(run(arena, 1).pages)
    assert (arena.epoch, [scene.discs(seat) for seat in range(3)]) == (1, [[], [], []])
    assert causes(run(arena, 60)) == {2: WALL}


def test_a_red_one_spares_the_takers_team():
    assert sizes(taken(Power.OTHERS_THICKER, sides={0: 0, 1: 1, 2: 0})) == [(120, 7), (120, 14), (120, 7)]


def test_heads_that_reach_one_on_the_same_tick_both_take_it():
    arena = taken(starts=[(100, 100, EAST), (100, 140, EAST), (100, 144 + 20, EAST)])
    arena.note(pickups=(Pickup(Power.THINNER, 150, 120, 0),))
    assert [width for _, width in sizes(run(arena, 30))] == [4, 4, 7]
