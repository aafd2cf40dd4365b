"""Lines drawn ahead of a snapshot, beside what the server then makes of them."""

import math
import random
from dataclasses import replace
from itertools import pairwise

import pytest

from netgame import games
from netgame.client.forecast import MEND_TICKS, Sent, arena_at, forecast
from netgame.client.tick_clock import Moment
from netgame.games.arena import keys as key
from netgame.games.arena.keys import Keys
from netgame.games.arena.line import FINE, WIDTH
from netgame.games.arena.pages import PAGE_BYTES
from netgame.games.arena.powerups import PowerUps
from netgame.games.arena.round import Round
from netgame.games.arena.status import Power
from netgame.games.arena.view import Arena
from tests.games.arena.support import EAST, SOUTH, Shower, cold, driver, line, pen, run, staged

LEAD = 7


def play(name, seed, players=6, presses=0.2, powers=False):
    """Six seats name their keys LEAD ticks ahead, and each is in time. Yields the round and their unheard keys."""
    game, rng = games.load(name), random.Random(seed)
    plan = game.plan(players, game.configure({"speed": rng.choice((60, 120, 240))}), rng)
    if powers:
        plan = replace(plan, width=4000, height=1100, twists=(*plan.twists, Shower(rng, 25), PowerUps(rng)))
    seats = range(players)
    round = run(Round(plan, {seat: Keys() for seat in seats}, {seat: seat for seat in seats}, True), 160)
    states = (0, key.LEFT, key.RIGHT, key.LEFT | key.RIGHT, *(key.COMPASS if plan.square else ()))
    held, flying = dict.fromkeys(seats, 0), {seat: [] for seat in seats}
    while round.status.ended is None and round.tick < 750:
        for keys in flying.values():
            if rng.random() < presses:
                keys.append((round.tick + LEAD, rng.choice(states)))
        yield round, {seat: Sent(held[seat], list(keys)) for seat, keys in flying.items()}
        for seat, keys in flying.items():
            while keys and (keys[0][0] == round.tick + 1 or rng.random() < 0.3):
                at, held[seat] = keys.pop(0)
                driver(round, seat).keys.press(held[seat], at, round.tick)
        round.step()


def compare(rounds):
    """Returns how many lines were compared, and the powers that were on them."""
    arena, expected, compared, powers = Arena(), {}, 0, set()
    for round, sent in rounds:
        arena.show(round.epoch, round.pages)
        tips = forecast(arena, Moment(round.tick + LEAD, LEAD), sent)
        expected[round.tick + LEAD] = round.epoch, {tip.seat: (len(arena.lines[tip.seat].xs), tip) for tip in tips}
        epoch, drawn = expected.pop(round.tick, (None, {}))
        # Only the server knows of a pickup.
        if epoch == round.epoch and not any(round.tick - LEAD < e.since < round.tick for e in round.status.effects):
            for real in (each.line for each in round.alive):
                laid, tip = drawn[real.seat]
                assert pen(tip)[:-1] == pen(real)[:-1], (round.tick, real.seat)
                assert (tip.xs, tip.ys, tip.widths) == (real.xs[laid:], real.ys[laid:], real.widths[laid:])
                compared += 1
                powers.update(round.status.powers(real.seat))
    return compared, powers


@pytest.mark.parametrize(("name", "presses"), [("kurve", 0.1), ("kurve", 0.6), ("tron", 0.03), ("tron", 0.5)])
def test_a_line_drawn_ahead_equals_the_servers_when_its_keys_are_on_time(name, presses):
    assert sum(compare(play(name, seed, presses=presses))[0] for seed in range(2)) > 500


def test_it_does_so_with_every_power_up():
    seen = set().union(*(compare(play("kurve", seed, presses=0.1, powers=True))[1] for seed in range(3)))
    assert seen == set(Power) - {Power.CLEAR}


def test_a_rival_is_exact_as_far_as_the_server_holds_their_keys():
    for square in (False, True):
        round = staged((500, 500, EAST), square=square)
        for at, held in ((3, key.RIGHT), (5, 0), (6, key.RIGHT)):
            driver(round).keys.press(held, at, 0)
        (tip,) = forecast(cold(run(round, 1).pages), Moment(12), {})
        assert pen(tip)[:-1] == pen(line(run(round, 11)))[:-1] and tip.heading != EAST


@pytest.mark.parametrize("speed", [60, 120, 240])
def test_a_head_that_keeps_its_course_is_drawn_as_its_driver_would_through_gaps(speed):
    game, rng, gaps = games.load("kurve"), random.Random(speed), set()
    starts = [(100, y, EAST) for y in (500, 1000, 1500)]
    plan = replace(game.plan(3, game.configure({"speed": speed}), rng), width=4000, height=4000, starts=starts)
    held = {0: 0, 1: key.LEFT, 2: key.RIGHT}
    round = Round(plan, {seat: Keys(keys) for seat, keys in held.items()}, {seat: seat for seat in held}, True)
    arena = Arena()
    while round.status.ended is None and round.tick < 400:
        arena.show(round.epoch, run(round, 1).pages)
        moment = Moment(round.tick + rng.randint(0, 12) + rng.choice((0, 0.4)))
        rivals, ours = forecast(arena, moment, {}), forecast(arena, moment, {s: Sent(k) for s, k in held.items()})
        for rival, own in zip(rivals, ours, strict=True) if round.tick > 0 else ():
            assert (pen(rival), rival.xs, rival.ys, rival.widths) == (pen(own), own.xs, own.ys, own.widths)
            gaps.add((arena.lines[own.seat].gap, own.gap))
    assert {(False, True), (True, False)} < gaps


@pytest.mark.parametrize("name", ["kurve", "tron"])
def test_so_is_a_ghost_and_one_that_is_about_to_hit_a_line_or_an_obstacle(name):
    match = games.load(name).start(12, {"mode": "brawl", "map": "fort", "speed": 240, "shields": True}, 1)
    rng, kinds = random.Random(2), set()
    while (arena := match.arena).tick < 300:
        match.step()
        if arena.tick > 0 and arena.tick % 2:
            moment = Moment(match.arena.tick + rng.randint(2, 12) + rng.choice((0, 0.4)))
            rivals, ours = forecast(arena, moment, {}), forecast(arena, moment, dict.fromkeys(arena.lines, Sent()))
            for rival, own in zip(rivals, ours, strict=True):
                assert (pen(rival), rival.xs, rival.ys) == (pen(own), own.xs, own.ys)
                kinds.add((bool(arena.status.powers(own.seat)), arena.status.blocked(own.x, own.y, own.width)))
    assert len(kinds) >= 3


def test_between_ticks_the_head_is_part_of_the_way_and_shows_a_key_at_once():
    arena = cold(run(staged((500, 500, EAST), square=True), 10).pages)
    (straight,), (turned,) = (forecast(arena, Moment(12.25), {0: Sent(0, keys)}) for keys in ([], [(13, key.RIGHT)]))
    assert (straight.x / FINE, straight.y / FINE) == (524.5, 500)
    assert (turned.x / FINE, turned.y / FINE, turned.heading) == (524, 500.5, SOUTH)


@pytest.mark.parametrize("sent", [{}, {0: Sent()}])
@pytest.mark.parametrize("starts", [[(900, 500, EAST)], [(400, 500, EAST), (500, 470, SOUTH)]])
def test_a_head_waits_for_the_verdict_where_it_will_crash(starts, sent):
    round = run(staged(*starts), 38)
    arena = cold(round.pages)
    tips = [forecast(arena, Moment(tick), sent)[0] for tick in (55.5, 70)]
    run(round, 30)
    assert [crash.seat for crash in round.status.crashes] == [0] and not arena.status.crashes
    assert pen(tips[0])[:2] == pen(tips[1])[:2] == pen(line(round))[:2]


@pytest.mark.parametrize("x", [500, 950])
def test_a_rivals_turn_that_was_not_foreseen_is_eased_into(x):
    round, heads = staged((x, 500, EAST), square=True), []
    for tick in range(1, 23 + MEND_TICKS):
        if tick == 21:
            driver(round).keys.press(key.RIGHT, None, round.tick)
        (tip,) = forecast(cold(run(round, 1).pages), Moment(tick + LEAD, LEAD), {})
        heads.append((tip.x / FINE, tip.y / FINE))
    assert max(math.dist(*pair) for pair in pairwise(heads)) < WIDTH and max(heads)[0] < 1000
    assert pen(tip)[:2] == pen(line(run(round, LEAD)))[:2]


def test_after_the_round_the_winners_tip_goes_back_to_where_it_stopped():
    round = staged((200, 200, EAST), (950, 500, EAST), play_out=False)
    places = []
    for tick in range(1, 40):
        places.append(forecast(cold(run(round, 1).pages), Moment(tick + LEAD, LEAD), {})[0].x)
    assert places[-1] == line(round).x < max(places) and all(abs(b - a) <= 2 * FINE for a, b in pairwise(places))


def test_a_bot_is_shown_the_heads_ahead_and_the_snapshot_stays_as_it_was():
    arena = cold(run(staged((500, 500, EAST)), 10).pages)
    ahead = arena_at(arena, 20, {0: Sent()})
    assert (ahead.tick, ahead.heads[0].x, arena.tick, arena.heads[0].x) == (20, 540, 10, 520)
    assert ahead.clearance(0, limit=1000) == pytest.approx(arena.clearance(0, limit=1000) - 20, abs=4)


@pytest.mark.parametrize("name", ["kurve", "tron"])
def test_no_flood_of_named_keys_overfills_a_page(name):
    for round, _ in play(name, 3, players=32, presses=1):
        for each in round.drivers:
            each.keys.press(key.LEFT, round.tick + 50, round.tick)
        assert max(map(len, round.pages)) <= PAGE_BYTES
        if round.tick > 60:
            break
