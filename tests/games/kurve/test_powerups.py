import random
from itertools import pairwise

import pytest

from netgame import games
from netgame.games.arena.keys import LEFT, RIGHT
from netgame.games.arena.line import RATE
from netgame.games.arena.powerups import MOST_PICKUPS, PowerUps
from netgame.games.arena.status import WALL, Pickup, Power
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
    round = staged(*starts, size=size, twists=[PowerUps(random.Random(1))], **plan)
    for power in powers:
        offer(round, power)
    return run(round, 2)


def sizes(round):
    """Speed and width by seat, as a spectator who arrives now sees them."""
    return [(head.speed, head.width) for head in cold(round.pages).heads.values()]


def test_there_are_none_unless_they_are_on():
    def appeared(**options):
        round = begun("kurve", 1, **options).round
        driver(round).ghost, line(round).speed = True, 1
        return bool(run(round, 10 * RATE).status.pickups)

    assert (appeared(), appeared(powerups=True)) == (False, True)


def test_one_appears_every_three_to_six_seconds_and_the_oldest_makes_room():
    round, since = taken(starts=[(20, 20, EAST)], speed=60), {0}
    for _ in range(50):
        since.update(pickup.since for pickup in run(round, RATE).status.pickups)
    ticks = sorted(since)
    assert all(3 * RATE <= b - a <= 6 * RATE for a, b in pairwise(ticks))
    assert [pickup.since for pickup in cold(round.pages).status.pickups] == ticks[-MOST_PICKUPS:]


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
    round = taken(power)
    (effect,) = cold(round.pages).status.effects
    assert 5 * RATE <= effect.until - effect.since <= 7 * RATE
    assert (sizes(round), round.status.pickups) == ([taker, others, others], ())
    assert sizes(run(round, effect.until - round.tick)) == [taker, others, others]
    assert (sizes(run(round, 1)), round.status.effects) == ([(120, 7)] * 3, ())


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
    round = taken(Power.FASTER, Power.SLOWER, Power.OTHERS_THICKER)
    offer(round, Power.THINNER, seat=1)
    assert sizes(run(round, 2)) == [(120, 7), (120, 7), (120, 14)]


@pytest.mark.parametrize(("reversals", "steer"), [(1, 1), (2, -1), (3, 1)])
def test_reversed_keys_swap_left_and_right_and_two_reversals_cancel(reversals, steer):
    round = taken(*[Power.OTHERS_REVERSED] * reversals)
    press(round, LEFT, seat=0)
    press(round, LEFT, seat=1)
    assert (line(run(round, 1), 0).steer, line(round, 1).steer) == (-1, steer)


@pytest.mark.parametrize(("powers", "heading"), [((), SOUTH), ((Power.OTHERS_REVERSED,), NORTH)])
def test_right_angles_turn_once_for_each_press(powers, heading):
    round = taken(Power.OTHERS_SQUARE, *powers)
    press(round, RIGHT, seat=1)
    assert line(run(round, 20), 1).heading == heading


def test_a_key_that_is_held_when_right_angles_end_steers_again():
    round = taken(Power.OTHERS_SQUARE, starts=APART[:2])
    press(round, RIGHT, seat=1)
    assert line(run(round, 4 * RATE), 1).steer == 0
    assert line(run(round, round.status.effects[0].until + 1 - round.tick), 1).steer == 1


def test_a_ghost_lays_no_line_and_passes_through_lines_but_not_walls():
    round = taken(Power.GHOST, starts=[(100, 100, EAST), (200, 80, SOUTH)], size=400)
    assert (causes(finish(round)), len(line(round).xs)) == ({0: WALL, 1: WALL}, 1)


def test_a_ghosts_head_harms_nobody():
    assert causes(run(taken(Power.GHOST, starts=[(100, 100, EAST), (200, 100, WEST)]), 35)) == {}


@pytest.mark.parametrize(
    ("heading", "after"), [(EAST, (28, 150)), (WEST, (272, 150)), (SOUTH, (150, 28)), (NORTH, (150, 272))]
)
def test_walls_wrap_for_everyone_until_it_ends(heading, after):
    round = taken(Power.WRAP, starts=[(50, 50, NORTH), (150, 150, heading)], size=300)
    assert place(run(round, 84), 1) == pytest.approx(after, abs=1)
    assert causes(round) == {}


def test_clearing_wipes_every_line_and_starts_an_epoch():
    round = run(taken(starts=[(100, 100, EAST), (200, 80, SOUTH), (10, 500, WEST)]), 30)
    offer(round, Power.CLEAR)
    arena = cold(run(round, 1).pages)
    assert (round.epoch, [arena.discs(seat) for seat in range(3)]) == (1, [[], [], []])
    assert causes(run(round, 60)) == {2: WALL}


def test_one_that_a_wall_has_passed_is_gone():
    round = staged((2000, 2000, EAST), size=4000, closes=0, twists=[PowerUps(random.Random(1))])
    lying = tuple(
        Pickup(Power.FASTER, x, y, 0) for x, y in ((60, 900), (900, 60), (3940, 900), (900, 3940), (900, 900))
    )
    round.note(pickups=lying)
    while round.status.wall <= 60:
        assert round.status.pickups == lying
        round.step()
    assert round.status.pickups == lying[-1:]


def test_a_red_one_spares_the_takers_team():
    assert sizes(taken(Power.OTHERS_THICKER, sides={0: 0, 1: 1, 2: 0})) == [(120, 7), (120, 14), (120, 7)]


def test_heads_that_reach_one_on_the_same_tick_both_take_it():
    round = taken(starts=[(100, 100, EAST), (100, 140, EAST), (100, 144 + 20, EAST)])
    round.note(pickups=(Pickup(Power.THINNER, 150, 120, 0),))
    assert [width for _, width in sizes(run(round, 30))] == [4, 4, 7]


@pytest.mark.parametrize(
    ("powers", "wanted"),
    [
        ("Blue", {Power.WRAP, Power.CLEAR}),
        ("ghost, others-square + wrap", {Power.GHOST, Power.OTHERS_SQUARE, Power.WRAP}),
    ],
)
def test_only_the_chosen_ones_appear_and_as_often_as_asked(powers, wanted):
    match = games.load("kurve").start(1, {"powerups": True, "powers": powers, "power_seconds": 1, "rounds": 12}, seed=1)
    seen = set()
    while not match.finished:
        match.step({})
        seen |= {(match.arena.round, pickup.since, pickup.power) for pickup in match.arena.status.pickups}
    assert {power for *_, power in seen} == wanted
    assert all(40 <= min(since for each, since, _ in seen if each == round) <= 80 for round, *_ in seen)


def test_an_unknown_power_up_is_refused_with_the_list():
    with pytest.raises(ValueError, match="one or more of all, green, red, blue, faster"):
        games.load("kurve").configure({"powers": "ghost+laser"})
