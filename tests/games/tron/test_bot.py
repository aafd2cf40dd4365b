"""The hard bot's plans. How it fares against others is in benchmarks/bots_hard.py."""

import random
from itertools import pairwise

import pytest

from netgame import games
from netgame.games.arena.line import RATE
from netgame.games.arena.round import CLOSING
from netgame.games.arena.status import USUAL_CLOSING
from netgame.games.tron import contest
from netgame.games.tron.board import Board, Walls, place_of
from netgame.games.tron.filling import Filling
from netgame.games.tron.ride import Stop, _covered
from tests.games.arena.support import EAST, NORTH, causes, cold, run, staged, steer


def finish(thought):
    try:
        while True:
            next(thought)
    except StopIteration as stop:
        return stop.value


def longest(board, free, attempts):
    filling, best = Filling(board, free, random.Random(1)), None
    finish(filling.survey())
    for _ in range(attempts):
        best = finish(filling.attempt(best.until if best else 0)) or best
    way = [board.start, *reversed(best.nodes)]
    assert len(set(way)) == len(way) and all(free >> node & 1 for node in best.nodes)
    assert {after - node for node, after in pairwise(way)} <= set(board.steps)
    assert all(board.inside(board.tick + n * board.ticks) >> node & 1 for n, node in enumerate(way))
    return best


def empty_board(tick):
    arena = cold(staged((105, 105, EAST), square=True, size=700).pages)
    return Board(arena, arena.lines[0], 105 + 105j, tick, 36)


def drawn(board, plan):
    """The nodes at the dots, with S at the board's start."""
    [(left, top)] = [(row.index("S"), y) for y, row in enumerate(plan) if "S" in row]
    cells = [(x, y) for y, row in enumerate(plan) for x, mark in enumerate(row) if mark == "."]
    return sum(1 << board.start + (y - top) * board.row + x - left for x, y in cells)


def test_a_ride_fills_the_larger_of_two_chambers_that_it_cannot_come_back_from():
    board = empty_board(0)
    plan = ["...#S#.......", "...#.#.......", ".............", "...###.......", "...###.......", "...###......."]
    assert 3 + 41 <= len(longest(board, drawn(board, plan), 200).nodes) <= 3 + 42


def test_a_ride_keeps_ahead_of_the_walls_until_they_have_nearly_met():
    board = empty_board(USUAL_CLOSING[True])
    assert longest(board, board.free, 60).until > USUAL_CLOSING[True] + CLOSING - 2 * RATE


def test_a_ride_through_open_ground_keeps_to_long_straights():
    board = empty_board(0)
    way = longest(board, board.free, 100)
    steps = [after - node for node, after in pairwise([*way.nodes, board.start])]
    assert way.turns == sum(step != after for step, after in pairwise(steps))
    assert way.until > USUAL_CLOSING[True] + CLOSING - 4 * RATE and len(way.nodes) > 8 * way.turns


@pytest.mark.parametrize("stakes", [contest.DUEL, contest.CROWD])
def test_ground_is_worth_less_behind_a_narrow_passage_and_least_where_the_head_parts_it(stakes):
    board, side = empty_board(0), "." * 10

    def standing(plan):
        share = contest.Share(drawn(board, plan) | 1 << board.start, 0, meet=True)
        return finish(contest.standing(board, board.start, share, stakes))

    whole = standing(["S" + "." * 19, *[side + side] * 9])
    narrow = standing(["S" + "." * 20, *[side + "#" + side] * 9])
    parted = standing([side + "S" + side, *[side + "#" + side] * 9])
    assert whole > narrow > parted


def test_a_rival_between_the_last_nodes_and_the_wall_is_seen():
    arena = cold(staged((113, 105, EAST), square=True, size=700).pages)
    board, rival = Board(arena, arena.lines[0], 113 + 105j, 0, 36), 4 + 300j
    assert not board.touched(rival)
    assert board.next_to(rival - 10j) & board.free and finish(contest.range_of(board, rival)) >> board.start + 1 & 1


def test_a_ride_without_shallow_hairpins_leaves_a_strip_rather_than_zigzag_through_it():
    board = empty_board(0)
    strip = drawn(board, ["S" + "." * 39, "." * 40, "." * 40])

    def turns(shallowest):
        filling = Filling(board, strip, random.Random(1), shallowest)
        finish(filling.survey())
        return [way.turns for _ in range(40) if (way := finish(filling.attempt(0)))]

    assert sum(turns(3)) < 0.6 * sum(turns(1))


def test_a_ride_that_moves_its_nodes_never_turns_back_into_the_longer_leg():
    board = empty_board(0)
    here = board.place(board.start)
    covered = _covered(board, [Stop(9, here), Stop(0, here - 18)])
    assert board.neighbours(board.start, covered) == [board.start - 1] and not covered >> board.start & 1


def test_a_faded_line_frees_its_nodes_but_not_those_beside_the_line_that_it_hit():
    round, walls = staged((440, 300, EAST), (500, 380, NORTH), square=True, fade=30), Walls()
    walls.update(cold(run(round, 50).pages))
    assert causes(round) == {1: 0} and walls.deadly[350, 500]
    walls.update(cold(run(round, 30).pages))
    assert walls.deadly[293:308, 500].all() and not walls.deadly[308:, 500].any()


@pytest.mark.parametrize("speed", [60, 130, 240])
def test_alone_in_a_small_arena_it_uses_nearly_all_the_ground_at_any_speed(speed):
    round = staged((50, 50, EAST), square=True, size=120, speed=speed)
    arena = cold(round.pages)
    board = Board(arena, arena.lines[0], place_of(arena.lines[0]), 0, 36)
    assert (
        causes(steer(round, games.load("tron").bot("hard", 1), int(0.9 * board.free.bit_count() * board.ticks))) == {}
    )
