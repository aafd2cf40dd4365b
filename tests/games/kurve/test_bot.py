"""The hard bot's plans. How it fares against others is in benchmarks/bots_hard.py."""

import random

import pytest

from netgame import games
from netgame.games.arena.line import RATE
from netgame.games.arena.status import Pickup, Power
from netgame.games.kurve.powerups import PowerUps
from tests.games.arena.support import EAST, SOUTH, causes, driver, place, run, staged, steer


def hard():
    return games.load("kurve").bot("hard", 1)


def test_it_spirals_to_live_long_in_a_small_arena():
    assert causes(steer(staged((60, 30, EAST), size=260), hard(), 16 * RATE)) == {}


def test_it_leaves_a_strip_too_narrow_to_turn_in_through_a_gap():
    round = staged((40, 4, SOUTH), (80, 4, SOUTH), size=600)
    round.resize(driver(round, 0).line, 16, 7)
    driver(round, 1).gap_from, driver(round, 1).gap_until = 150, 168
    run(round, 170).resize(driver(round, 0).line, 32, 7)
    assert 0 not in causes(steer(round, hard(), 3 * RATE)) and place(round)[0] > 80


@pytest.mark.parametrize(("power", "y", "taken"), [(Power.THINNER, 560, True), (Power.FASTER, 500, False)])
def test_it_goes_out_of_its_way_for_a_good_power_up_and_round_a_bad_one(power, y, taken):
    round = staged((400, 500, EAST), twists=[PowerUps(random.Random(1))])
    round.note(pickups=(Pickup(power, 560, y, 0),))
    assert bool(steer(round, hard(), 2 * RATE).status.effects) == taken
