"""The hard bot's plans. How it fares against others is in benchmarks/bots_hard.py."""

import random
from itertools import pairwise

import pytest

from netgame import games
from netgame.games.arena.line import RATE
from netgame.games.arena.round import CLOSING
from netgame.games.tron.board import Board, Walls, place_of
from netgame.games.tron.filling import Filling
from netgame.games.tron.rules import WALLS_CLOSE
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


def test_a_ride_fills_the_larger_of_two_chambers_that_it_cannot_come_back_from():
    board = empty_board(0)
    plan = ["...#S#.......", "...#.#.......", ".............", "...###.......", "...###.......", "...###......."]
    cells = [(x, y) for y, row in enumerate(plan) for x, mark in enumerate(row) if mark == "."]
    free = sum(1 << board.start + y * board.row + x - 4 for x, y in cells)
    assert 3 + 41 <= len(longest(board, free, 60).nodes) <= 3 + 42


def test_a_ride_keeps_ahead_of_the_walls_until_they_have_nearly_met():
    board = empty_board(WALLS_CLOSE)
    assert longest(board, board.free, 60).until > WALLS_CLOSE + CLOSING - 2 * RATE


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
