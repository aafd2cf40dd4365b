"""The hard bot's plans. How it fares against others is in benchmarks/bots_hard.py."""

import random

import numpy as np
import pytest

from netgame import games, testing
from netgame.games.arena.line import FINE, RATE
from netgame.games.arena.powerups import PowerUps
from netgame.games.arena.status import Pickup, Power
from netgame.games.arena.view import Arena
from netgame.games.kurve.beam import Beam
from netgame.games.kurve.clearance import HALO, UNIT, Clearance
from netgame.games.kurve.costs import Costs
from tests.games.arena.support import EAST, NORTH, SOUTH, causes, cold, driver, line, place, run, staged, steer


def hard():
    return games.load("kurve").bot("hard", 1)


def test_it_spirals_to_live_long_in_a_small_arena():
    assert causes(steer(staged((60, 30, EAST), size=260), hard(), 26 * RATE)) == {}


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


def test_it_fences_off_a_corner_away_from_its_rival_and_goes_round_in_it():
    round = staged((40, 440, EAST), (750, 800, EAST))
    round.resize(line(round, 1), 2, 7)
    ours = line(steer(round, hard(), 17 * RATE))
    assert causes(round) == {}
    assert max(*ours.xs, *ours.ys) < 560 * FINE
    assert min(ours.xs) < 10 * FINE and min(ours.ys) < 10 * FINE


def test_it_keeps_out_of_the_way_of_a_rival_that_would_cross_first():
    round = staged((400, 60, EAST), (500, 150, NORTH))
    assert 0 not in causes(steer(round, hard(), 3 * RATE))


@pytest.mark.parametrize(("room", "trapped"), [(-0.3, False), (-2, True)])
def test_a_head_that_has_drifted_too_near_a_wall_still_has_a_way_to_steer(room, trapped):
    arena = cold(run(staged((100, 20, EAST), size=400), 1).pages)
    head, known = arena.lines[0], [2, 2, 0]
    head.y = round((head.width / 2 + room) * FINE)
    arena.memo(Clearance).update(arena)
    beam = Beam(arena, head, [], known, 0, False)
    list(beam.search(8))
    assert beam.trapped == trapped
    assert beam.best == known if trapped else len(beam.best) == 8


def test_the_clearance_is_true_to_a_unit_and_a_half_at_the_end_of_a_line_too():
    round = staged((100, 100, EAST), size=300)
    driver(round).gap_from, driver(round).gap_until = 21, 36
    arena, clearance = cold(run(round, 50).pages), Clearance()
    assert clearance.update(arena)
    places = [complex(x, y) for x in range(105, 185) for y in (93.5, 100, 108.2)]
    discs = [complex(x, y) for x, y, _ in arena.discs(0)]
    true = [min(max(min(abs(place - disc) for disc in discs) - 3.5, 0), HALO) for place in places]
    assert clearance.at(np.array(places, np.complex64)) / UNIT == pytest.approx(true, abs=1.5)
    assert clearance.at(np.array([-20 + 50j, 320 + 50j, 50 - 20j, 50 + 320j], np.complex64)).max() < UNIT


def test_a_bot_that_arrives_late_catches_up_with_the_lines_before_it_plans():
    round, bot = run(staged(*[(20, y, EAST) for y in (200, 400, 600, 800)]), 200), hard()
    arena, planning = Arena(), []
    for _ in range(10):
        arena.show(0, run(round, 1).pages)
        bot.keys(arena, 0)
        planning.append(bot._planner is not None)
    assert planning == [False] * 6 + [True] * 4


def test_a_path_that_shuts_the_rival_in_is_worth_more_than_one_that_leaves_it_a_way_out():
    arena = cold(run(staged((200, 40, SOUTH), (60, 100, SOUTH), size=400), 1).pages)
    arena.memo(Clearance).update(arena)
    costs = Costs(arena, arena.lines[0], 200 + 40j, 0, 0, False)
    list(costs.survey())

    def ending(length):
        with pytest.raises(StopIteration) as done:
            thought = costs.of_ending(np.array([150 + y * 1j for y in range(0, length, 6)], np.complex64), 250 + 200j)
            while True:
                next(thought)
        return done.value.value

    assert ending(400) < ending(250) - 1


def test_hard_plays_the_same_rounds_on_a_server_as_without_one():
    """Without a server one bot plays all the rounds, and must not carry a held key into the next."""

    def circle(arena):
        return None if arena.crashes or arena.tick < 0 else "left" if arena.tick > 40 else "straight"

    game, offline, served = games.load("kurve"), {}, {}
    match, hard = game.start(2, {"rounds": 3}, seed=3), game.bot("hard", 1)
    while not match.finished:
        offline[match.arena.round] = match.arena.heads
        match.step({0: circle(match.arena), 1: hard.choose(match.arena, 1)})
    with testing.Server(seed=3) as server:
        ann = server.client("Ann")
        ann.create("kurve", {"rounds": 3})
        ann.add_bot("hard")
        ann.start()
        while not ann.finished:
            served[ann.arena.round] = ann.arena.heads
            if word := circle(ann.arena):
                ann.steer(word)
            ann.poll()
    assert len(offline) == 3 and served == offline
