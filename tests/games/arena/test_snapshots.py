"""What a client rebuilds is exactly what the server collides with."""

import random
from itertools import groupby, pairwise

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from netgame.games.arena.clip import Clip
from netgame.games.arena.line import CIRCLE, MAX_SPEED, MAX_WIDTH, MIN_WIDTH, Line
from netgame.games.arena.pages import PAGE_BYTES
from netgame.games.arena.status import Power
from netgame.games.arena.view import Arena
from tests.games.arena.support import (
    CASES,
    CROWDS,
    EAST,
    Case,
    assert_shows,
    cold,
    frames,
    line,
    pen,
    random_round,
    run,
    staged,
)

every_case = pytest.mark.parametrize("case", CASES, ids=str)


def test_the_cases_cover_every_power_up_a_wrap_and_several_pages():
    played = [frame for case in CASES if case.powers for frame in frames(case)]
    seen = {effect.power for frame in played for effect in frame.status.effects}
    assert seen == set(Power) - {Power.CLEAR}
    assert any(frame.epoch for frame in played)
    jumps = (
        abs(head[0] - before.heads[seat][0])
        for before, after in pairwise(played)
        if after.tick == before.tick + 1
        for seat, head in after.heads.items()
    )
    assert max(jumps) > 500 * 4096
    assert all(max(len(frame.pages) for frame in frames(case)) > 1 for case in CROWDS[:2])


@every_case
def test_one_snapshot_gives_the_servers_lines(case):
    for frame in (*frames(case)[::37], frames(case)[-1]):
        assert_shows(cold(frame.pages), frame)


@every_case
@pytest.mark.parametrize("kept", [1, 0.3, 0.02])
def test_a_client_that_misses_snapshots_has_the_servers_lines(case, kept):
    arena, rng, lines = Arena(), random.Random(1), {}
    for frame in frames(case):
        if rng.random() < kept:
            arena.show(frame.epoch, frame.pages)
            assert_shows(arena, frame)
            assert lines.setdefault(frame.epoch, arena.lines) is arena.lines, "it started over"


@pytest.mark.parametrize("case", CROWDS[:2], ids=str)
def test_snapshots_in_any_order_each_show_their_own_tick(case):
    arena = Arena()
    for frame in random.Random(1).sample(frames(case), 20):
        arena.show(frame.epoch, frame.pages)
        assert_shows(arena, frame)


@every_case
def test_no_page_outgrows_a_datagram_and_a_sealed_one_never_changes(case):
    for _, group in groupby(frames(case), key=lambda frame: frame.epoch):
        epoch = list(group)
        for frame in epoch:
            assert max(map(len, frame.pages)) <= PAGE_BYTES
            assert frame.pages[:-1] == epoch[-1].pages[: len(frame.pages) - 1]


@every_case
def test_a_clip_shows_the_live_scene_at_every_tick(case):
    for number, group in groupby(frames(case), key=lambda frame: frame.epoch):
        epoch, arena = list(group), Arena()
        statuses = [(next(same).tick, packed) for packed, same in groupby(epoch, lambda frame: frame.packed_status)]
        clip = Clip(epoch[-1].pages, statuses)
        for frame in epoch:
            arena.show(number, clip.pages_at(frame.tick))
            assert_shows(arena, frame)
        assert_shows(cold(clip.pages_at(-10_000)), epoch[0])
        assert_shows(cold(clip.pages_at(10_000)), epoch[-1])


def test_a_line_with_no_corner_for_half_a_minute_is_rebuilt():
    arena = run(staged((50, 50, EAST), speed=60, size=3000), 2100)
    arena.drivers[0].keys.waiting.append(2)
    run(arena, 20)
    assert pen(cold(arena.pages).lines[0]) == pen(line(arena))


small_cases = st.builds(
    Case,
    name=st.just("kurve"),
    players=st.integers(1, 6),
    speed=st.integers(100, 240),
    powers=st.booleans(),
    seed=st.integers(0, 10**6),
    presses=st.sampled_from([0.05, 0.3, 1]),
) | st.builds(
    Case, st.just("tron"), st.integers(1, 6), st.integers(100, 240), st.just(False), st.integers(0, 10**6), st.just(0.1)
)
unshrunk = settings(max_examples=12, phases=[Phase.generate])
"""Shrinking whole rounds takes minutes, and a case is short enough to read as it is."""


@unshrunk
@given(small_cases, st.integers(1, 40))
def test_any_round_is_rebuilt_exactly(case, every):
    arena, played = Arena(), frames.__wrapped__(case)
    for frame in played[::every]:
        arena.show(frame.epoch, frame.pages)
        assert_shows(arena, frame)
    assert_shows(cold(played[-1].pages), played[-1])


@unshrunk
@given(small_cases)
def test_the_same_seed_and_keys_give_the_same_round(case):
    assert [arena.pages for arena in random_round(case)] == [arena.pages for arena in random_round(case)]


@unshrunk
@given(small_cases, st.permutations(range(32)))
def test_swapping_seats_changes_no_outcome(case, seats):
    def outcome(seats):
        *_, arena = random_round(case, seats)
        start = {seat: index for index, seat in enumerate(seats)}
        crashes = {start[c.seat]: (c.tick, c.x, c.y, start.get(c.cause, "wall")) for c in arena.status.crashes}
        return crashes, [(each.line.xs, each.line.ys, each.line.widths) for each in arena.drivers]

    assert outcome(seats[: case.players]) == outcome(range(case.players))


@given(
    st.integers(0, CIRCLE - 1),
    st.integers(1, MAX_SPEED),
    st.integers(MIN_WIDTH, MAX_WIDTH),
    st.integers(-1, 1),
    st.booleans(),
    st.integers(0, 200),
)
def test_running_a_line_equals_stepping_it(heading, speed, width, steer, gap, ticks):
    ran, stepped = (Line(0, 12345, 67890, heading, speed, width) for _ in range(2))
    for each in (ran, stepped):
        each.steer, each.gap = steer, gap
    ran.run(ticks)
    for _ in range(ticks):
        stepped.step()
    assert (pen(ran), ran.xs, ran.ys, ran.widths) == (pen(stepped), stepped.xs, stepped.ys, stepped.widths)
