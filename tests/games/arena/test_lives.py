"""Rounds in which the crashed come back, and the options that came with them: on the server and as clients see them."""

import random
from functools import cache

import pytest

from netgame import games
from netgame.client.forecast import Sent, forecast
from netgame.client.tick_clock import Moment
from netgame.games.arena import keys as key
from netgame.games.arena.clip import Clip
from netgame.games.arena.collision import touch
from netgame.games.arena.line import FINE, RATE
from netgame.games.arena.lives import WAIT, is_in_the_way
from netgame.games.arena.pages import PAGE_BYTES
from netgame.games.arena.recorder import Recorder
from netgame.games.arena.round import COUNTDOWN
from netgame.games.arena.status import Power
from netgame.games.arena.traffic import Traffic
from netgame.games.arena.view import Arena
from tests.games.arena.support import begun, cold, driver, pen, run

ALL = {"boost": True, "shields": True, "powerups": True, "power_seconds": 1}
CASES = {
    "kurve brawl": ("kurve", 32, {"mode": "brawl", "speed": 60}),
    "kurve hill": ("kurve", 6, {"mode": "hill", "map": "fort", **ALL}),
    "kurve classic": ("kurve", 8, {"map": "pillars", "walls": 5, **ALL}),
    "tron gems": ("tron", 8, {"mode": "gems", "map": "lanes", "teams": 2, **ALL}),
    "tron brawl": ("tron", 20, {"mode": "brawl", "speed": 240, "boost": True}),
}
TICKS = 500
LEAD = 7


def started(case, seed=1):
    """The seats with the higher numbers are far ahead, so that the others have shields."""
    name, players, options = CASES[case]
    teams = options.get("teams")
    sides = {seat: seat % teams + 1 if teams else seat for seat in range(players)}
    match = begun(name, players, seed, sides, **options)
    match.banked = {side: 20 * side * side for side in sides.values()}
    match.begin_round({seat: key.Keys() for seat in sides}, sides)
    return run(match.round, COUNTDOWN - 2)


def played(case, presses=0.1):
    """Yields the round after each step."""
    round, hands = started(case), random.Random(2)
    while round.tick < TICKS and round.status.ended is None:
        for each in round.drivers:
            if hands.random() < presses:
                each.keys.press(hands.randrange(4), round.tick + hands.randrange(9), round.tick)
        round.step()
        yield round


def laid(lines):
    return {line.seat: (pen(line), bytes(line.xs), bytes(line.ys), bytes(line.widths)) for line in lines}


@cache
def record(case):
    """Each tick's pages, status and living lines, and the replay's clips."""
    frames, clips, recorder = [], [], None
    for round in played(case, presses=0.4 if case == "kurve brawl" else 0.06):
        if recorder:
            recorder.follow(round.tick)
        else:
            recorder = Recorder(round, round.tick, lambda at, *clip: clips.append(Clip(*clip)))
        frames.append((round.tick, round.epoch, round.pages, round.status, laid(each.line for each in round.alive)))
    recorder.cut()
    return frames, clips


@pytest.mark.parametrize("case", CASES)
def test_every_snapshot_alone_shows_the_servers_lines_and_so_does_the_replay(case):
    (frames, clips), warm, skipping = record(case), Arena(), Arena()
    for tick, epoch, pages, status, lines in frames:
        assert max(map(len, pages)) <= PAGE_BYTES
        warm.show(epoch, pages)
        assert (warm.status, laid(warm.alive)) == (status, lines)
        if tick % 70 == 0:
            skipping.show(epoch, pages)
            replayed = cold(next(clip for clip in reversed(clips) if clip.first <= tick).pages_at(tick))
            for arena in (cold(pages), skipping, replayed):
                assert (arena.status, laid(arena.deadly)) == (status, laid(warm.deadly))
                assert (arena.grid(20) == warm.grid(20)).all()
                assert [arena.clearance(seat) for seat in lines] == [warm.clearance(seat) for seat in lines]


def test_a_snapshot_drops_past_lives_and_the_arena_reads_on_through_that():
    frames, arena = record("kurve brawl")[0], Arena()
    arena.show(0, frames[0][2])
    lines = arena.lines
    for _, epoch, pages, _, _ in frames:
        arena.show(epoch, pages)
    assert arena.lines is lines and epoch > 2
    assert sum(line.born > 0 for line in lines.values()) > 8


@pytest.mark.parametrize("case", ["kurve hill", "tron gems", "tron brawl"])
def test_sparing_heads_the_exact_test_changes_no_crash(case, monkeypatch):
    expected, spare = record(case)[0], Traffic.close_calls

    def close_calls(traffic, moves):
        spare(traffic, moves)
        return {line: 2**32 - 1 for line, _ in moves}

    monkeypatch.setattr(Traffic, "close_calls", close_calls)
    assert [round.status for round in played(case, 0.06)] == [frame[3] for frame in expected]


@pytest.mark.parametrize("case", [case for case in CASES if "classic" not in case])
def test_nobody_returns_onto_a_line_or_in_front_of_a_head_and_the_place_shows_beforehand(case):
    arena, shown, waits = Arena(), {}, []
    for tick, epoch, pages, status, _ in record(case)[0]:
        crashes = arena.crashes
        arena.show(epoch, pages)
        for back in status.returns:
            shown.setdefault(back[:4], tick)
        for line in [line for line in arena.alive if line.seat in crashes]:
            x, y, others = line.x // FINE, line.y // FINE, [other for other in arena.deadly if other is not line]
            assert tick - shown[line.seat, tick, x, y] >= WAIT // 2
            assert status.is_open(line.x, line.y, line.width) and status.until(Power.GHOST, line.seat) >= tick + RATE
            assert not any(is_in_the_way(x, y, other) for other in arena.alive if other is not line)
            discs = (disc for other in others for disc in zip(other.xs, other.ys, other.widths, strict=True))
            assert not any(touch(line.x, line.y, line.width, *disc) for disc in discs)
            waits.append(tick - crashes[line.seat].tick)
    assert len(waits) >= 4 and min(waits) == WAIT and max(waits) <= 2 * WAIT


@pytest.mark.parametrize("name", ["kurve", "tron"])
def test_the_own_line_drawn_ahead_is_the_servers_through_a_boost_and_a_return(name):
    round = run(begun(name, 10, 3, mode="brawl", boost=True).round, COUNTDOWN - 9)
    rng, arena, expected, seen = random.Random(4), Arena(), {}, set()
    held, flying = dict.fromkeys(round.sides, 0), {seat: [] for seat in round.sides}
    while round.tick < 700:
        for keys in flying.values():
            if rng.random() < 0.04:
                keys.append((round.tick + LEAD, rng.randrange(4)))
        arena.show(round.epoch, round.pages)
        sent = {seat: Sent(held[seat], keys) for seat, keys in flying.items()}
        expected[round.tick + LEAD] = {tip.seat: tip for tip in forecast(arena, Moment(round.tick + LEAD, LEAD), sent)}
        for real in [each.line for each in round.alive] if round.tick > 0 else ():
            assert pen(expected[round.tick][real.seat])[:-1] == pen(real)[:-1], (round.tick, real.seat)
            seen.add((real.speed, 0 < real.born > round.tick - LEAD))
        for seat, keys in flying.items():
            while keys and (keys[0][0] == round.tick + 1 or rng.random() < 0.3):
                at, held[seat] = keys.pop(0)
                driver(round, seat).keys.press(held[seat], at, round.tick)
        round.step()
    assert seen >= {(32, False), (48, False), (32, True)}


@pytest.mark.parametrize("case", ["kurve hill", "tron gems"])
def test_a_copy_has_the_same_future_whatever_another_copy_does(case):
    name, players, options = CASES[case]

    def play(match, seed, ticks):
        rng, words = random.Random(seed), ["left", "right", "straight", "boost", *[None] * 60]
        for _ in range(ticks):
            match.step({seat: rng.choice(words) for seat in range(players)})
        arena = match.arena
        return match.snapshot, match.scores, laid(arena.deadly), [arena.clearance(seat) for seat in range(players)]

    match = games.load(name).start(players, options, seed=2)
    play(match, 1, 450)
    twin, other = match.copy(), match.copy()
    assert play(other, 2, 300) != play(twin, 3, 300) == play(match, 3, 300)


def test_the_status_fits_its_page_when_everyone_crashes_at_once_with_keys_on_the_way():
    round = run(begun("tron", 32, mode="gems", map="pillars", **ALL).round, COUNTDOWN)
    for seat in round.sides:
        round.earned[seat] = 20
        driver(round, seat).line.x = 0
    for _ in range(2 * WAIT):
        for each in round.drivers:
            each.keys.press(round.tick % 3, round.tick + 30, round.tick)
        round.step()
        assert max(map(len, round.pages)) <= PAGE_BYTES
        assert cold(round.pages).status == round.status
    assert all(each.line.born for each in round.drivers)
