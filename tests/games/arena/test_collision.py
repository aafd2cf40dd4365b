"""The faults that players of other arena games report, and the collision test against a plain one."""

import math

import numpy as np
import pytest

from netgame import games
from netgame.games.arena.collision import neck
from netgame.games.arena.keys import LEFT, RIGHT
from netgame.games.arena.line import FINE, MAX_SPEED, MAX_WIDTH, MIN_WIDTH, speed_of
from netgame.games.arena.status import WALL
from netgame.games.arena.traffic import Traffic
from tests.games.arena.support import (
    CASES,
    EAST,
    NORTH,
    SOUTH,
    WEST,
    Case,
    causes,
    cold,
    driver,
    finish,
    frames,
    line,
    place,
    press,
    random_round,
    run,
    staged,
)

SIZES = [(speed, width) for speed in (7, 32, 57, 144, MAX_SPEED) for width in (MIN_WIDTH, 7, MAX_WIDTH)]


@pytest.mark.parametrize("seats", [(0, 1), (1, 0), (31, 4)])
@pytest.mark.parametrize("speed", [60, 130, 240])
@pytest.mark.parametrize("in_gap", [False, True])
@pytest.mark.parametrize("starts", [((450, 500, EAST), (551, 500, WEST)), ((450, 500, EAST), (500, 450, SOUTH))])
def test_a_mirror_image_crash_kills_both_whatever_the_seats(seats, speed, in_gap, starts):
    round = staged(*starts, seats=seats, speed=speed, play_out=False)
    for each in round.drivers:
        each.gap_until = 1000 * in_gap
    assert causes(finish(round)) == {seats[0]: seats[1], seats[1]: seats[0]}


@pytest.mark.parametrize(("speed", "width"), SIZES)
def test_nobody_passes_through_the_thinnest_line_at_any_speed(speed, width):
    for offset in range(5):
        round = staged((100 + offset, 100 + offset, EAST), (140, 70, SOUTH), size=400)
        round.resize(line(round, 0), 1, width)
        round.resize(line(round, 1), MAX_SPEED, MIN_WIDTH)
        run(round, 10).resize(line(round, 0), speed, width)
        assert causes(finish(round))[0] == 1


@pytest.mark.parametrize(("speed", "width"), SIZES)
def test_nobody_dies_on_their_own_neck_but_a_full_circle_kills(speed, width):
    round = staged((500, 500, EAST))
    round.resize(line(round), speed, width)
    press(round, RIGHT)
    assert causes(finish(round)) == {0: 0}
    assert 2 * math.pi * 45 * 0.8 < round.tick * speed / 16 < 2 * math.pi * 45 * 1.1


@pytest.mark.parametrize("speed", [7, 32, 144])
def test_nobody_dies_on_their_own_neck_when_the_width_changes(speed):
    round = staged((100, 1000, EAST), size=3000)
    for turn, width in enumerate((22, 3, 22, 7, 14, 4, 22, 3)):
        round.resize(line(round), speed, width)
        press(round, (LEFT, RIGHT)[turn % 2])
        run(round, 5 + 400 // speed)
    assert causes(round) == {}


@pytest.mark.parametrize(("apart", "crashes"), [(6, True), (7, False)])
def test_what_kills_is_what_is_drawn(apart, crashes):
    round = run(staged((200, 500, EAST), (150, 500 + apart, EAST)), 100)
    assert causes(round) == ({1: 0} if crashes else {})


@pytest.mark.parametrize("heading", [EAST, SOUTH, WEST, NORTH])
def test_each_wall_kills_when_the_heads_edge_touches_it(heading):
    round = finish(staged((100, 100, heading), size=200))
    assert causes(round) == {0: WALL}
    assert math.dist(place(round), (100, 100)) == 98


def test_the_head_stays_visible_in_a_gap_and_can_crash_there():
    round = staged((100, 100, EAST), (200, 80, SOUTH))
    driver(round).gap_from, driver(round).gap_until = 11, 1000
    arena = cold(run(round, 30).pages)
    assert (arena.heads[0].x, arena.discs(0)[-1]) == (160, (120, 100, 7))
    assert causes(run(round, 30)) == {0: 1}


def test_a_head_slips_through_a_gap():
    round = staged((100, 100, EAST), (135, 20, SOUTH))
    driver(round).gap_from, driver(round).gap_until = 10, 25
    assert causes(run(round, 80)) == {}


@pytest.mark.parametrize("case", [*CASES[2:], *(Case("tron", 8, seed=n, presses=0.15) for n in range(4))], ids=str)
def test_sparing_heads_the_exact_test_changes_no_round(case, monkeypatch):
    spared = frames(case)[-1].pages
    monkeypatch.setattr(Traffic, "close_calls", lambda _, moves: {line: 2**32 - 1 for line, _ in moves})
    *_, round = random_round(case)
    assert round.pages == spared


@pytest.mark.parametrize("case", [Case("kurve", 16, seed=2), Case("tron", 12, presses=0.02)], ids=str)
def test_a_head_crashes_exactly_when_it_overlaps_a_rivals_drawn_disc(case):
    touches = 0
    for frame in frames(case)[3:-3]:
        faded, crashes = frame.status.faded(frame.tick), frame.status.crashes
        heads = {seat: head[:2] for seat, head in frame.heads.items()}
        discs = {
            seat: np.array(xs[:n]) + 1j * np.array(ys[:n])
            for seat, (xs, ys, _, n) in frame.discs.items()
            if seat not in faded
        }
        if heads:
            places = np.array([complex(*head) for head in heads.values()])
            for seat, laid in discs.items():
                rivals = places[[other != seat for other in heads]]
                assert not (np.abs(rivals[:, None] - laid) < 7 * FINE).any()
        for crash in crashes:
            if crash.tick == frame.tick and crash.cause not in (WALL, crash.seat):
                assert np.abs(discs[crash.cause] / FINE - complex(crash.x, crash.y)).min() < 7.8
                touches += 1
    assert touches


def test_clearance_is_the_way_to_the_next_line_or_wall():
    arena = cold(run(staged((100, 100, EAST), (200, 60, SOUTH)), 30).pages)
    assert arena.clearance(0) == pytest.approx(40 - 7, abs=3.5)
    assert arena.clearance(0, -90) == pytest.approx(100 - 3.5, abs=3.5)
    assert (arena.clearance(0, 90, limit=50), arena.clearance(9)) == (50, 0)
    assert arena.heads[0].speed == speed_of(120) * 60 / 16


@pytest.mark.parametrize("name", ["kurve", "tron"])
def test_clearance_skips_nothing_that_a_look_at_every_step_finds(name):
    game = games.load(name)
    match, bots = game.start(6, seed=1), [game.bot("normal", seat) for seat in range(6)]
    while match.arena.tick < 240:
        match.step({seat: bot.choose(match.arena, seat) for seat, bot in enumerate(bots)})
    arena, found = match.arena, set()
    (left, top, right, bottom), grid, gone = arena.bounds, arena.filed(), arena.status.faded(arena.tick)
    for seat, head in arena.heads.items():
        line, radius = arena.lines[seat], head.width / 2
        for turn in range(0, 360, 15):
            angle, expected = math.radians(head.heading + turn), 350
            for step in range(1, 101):
                x, y = head.x + math.cos(angle) * (step * radius), head.y + math.sin(angle) * (step * radius)
                inside = left + radius <= x <= right - radius and top + radius <= y <= bottom - radius
                place = round(x * FINE), round(y * FINE)
                if not inside or grid.hit(line, *place, neck(line, line.x, line.y), gone) is not None:
                    expected = (step - 1) * radius
                    break
            assert arena.clearance(seat, turn, limit=350) == expected
            found.add("nothing" if expected == 350 else "line" if inside else "wall")
    assert found == {"nothing", "line", "wall"}
