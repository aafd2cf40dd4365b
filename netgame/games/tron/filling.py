"""The longest ride through ground that no rival can reach, ahead of the closing walls.

A ride is built from its end backwards: the shortest way from there to the head, with detours of two nodes folded into
it. A way can pass a bottleneck only once, so trying many ends also finds the best chain of chambers.
"""

import random
from collections.abc import Generator
from typing import NamedTuple

from netgame.games.tron.board import Board

_LASTING = 300
"""Ticks for which the walls must leave a node alone if it is to be ridden without a plan."""
_ENDS = 14
"""How many of the nodes that the walls reach last are tried as a ride's end."""


class Way(NamedTuple):
    until: int
    """The tick at which it ends."""
    nodes: list[int]
    """The last one first, without the board's start."""


def hug(board: Board, free: int, moves: int) -> list[int]:
    """A few moves along the edge of the ground that cut nothing off, the last first. They buy time to plan."""
    row, node = board.row, board.start
    ring = (1, row + 1, row, row - 1, -1, -row - 1, -row, 1 - row)
    nodes: list[int] = []
    lasting = board.inside(board.tick + _LASTING)

    def around(node: int) -> list[int]:
        return [node + step >= 0 and free >> node + step & 1 for step in ring]

    def cuts(node: int) -> bool:
        near = around(node)
        return sum(near[n] and not (near[n - 1] and near[n - 2]) for n in range(0, 8, 2)) > 1

    for _ in range(moves):
        ways = [node + step for step in board.steps if node + step >= 0 and (free & lasting) >> node + step & 1]
        ways = [way for way in ways if not cuts(way) and sum(around(way)[::2]) > 1]
        if not ways:
            break
        node = min(ways, key=lambda way: sum(around(way)))
        free ^= 1 << node
        nodes.append(node)
    return nodes[::-1]


class Filling:
    def __init__(self, board: Board, free: int, rng: random.Random) -> None:
        self._board, self._free, self._random = board, free, rng
        self._distance = {board.start: 0}
        self._deadlines: list[int] = []
        self._nodes: list[int] = []
        """Those that can be reached, the last to go first."""

    def survey(self) -> Generator[float, None, None]:
        board, distance = self._board, self._distance
        deadlines = self._deadlines = board.deadlines()
        free = f"{self._free:b}"[::-1] + "0" * (len(deadlines) + 2 * board.row)
        yield 100
        front, step = [board.start], 0
        while front:
            step += 1
            reached = {node + side for node in front for side in board.steps}
            tick = board.tick + step * board.ticks
            front = [n for n in sorted(reached) if free[n] == "1" and n not in distance and deadlines[n] >= tick]
            distance |= dict.fromkeys(front, step)
            yield 3 + len(front)
        self._nodes = sorted(list(distance)[1:], key=deadlines.__getitem__, reverse=True)
        yield len(distance) / 6

    def reaches(self, nodes: int) -> bool:
        while nodes:
            if (node := nodes.bit_length() - 1) in self._distance:
                return True
            nodes ^= 1 << node
        return False

    def attempt(self, beat: int) -> Generator[float, None, Way | None]:
        """A ride that lasts beyond that tick, if this try finds one."""
        board, nodes, rng = self._board, self._nodes, self._random
        if not nodes:
            return None
        used_up = board.tick + len(nodes) * board.ticks
        last = self._deadlines[nodes[0]]
        # Where the ground runs out before the walls come, any end will do.
        cramped = used_up < last and rng.random() < 0.7
        end = rng.choice(nodes if cramped else nodes[:_ENDS])
        most = min(used_up, self._deadlines[end])
        if most <= beat:
            yield 5
            return None
        aim = most if cramped else max(beat + 1, most - int(rng.expovariate(1 / (20 * board.ticks))))
        way = self._way_to(end)
        yield 10 + 1.5 * len(way)
        return (yield from self._fold(way, aim, beat))

    def _way_to(self, node: int) -> list[int]:
        """From the start on. It keeps straight where it can, which leaves even strips beside it."""
        distance, steps = self._distance, self._random.sample(self._board.steps, 4)
        way = [node]
        for left in range(distance[node] - 1, -1, -1):
            for step in steps:
                if distance.get(node + step) == left:
                    node += step
                    break
            way.append(node)
            if self._random.random() < 0.15:
                self._random.shuffle(steps)
        return way[::-1]

    def _fold(self, way: list[int], aim: int, beat: int) -> Generator[float, None, Way | None]:
        """A detour lets everything before it happen sooner, so the part that is done is never made late."""
        board, deadlines, ticks = self._board, self._deadlines, self._board.ticks
        spare = self._distance.keys() - way
        yield len(spare) / 25
        sides = {1: board.row, -1: -board.row, board.row: -1, -board.row: 1}
        hand = self._random.choice((-1, 1))
        done, cost = [way.pop()], 0
        until = deadlines[done[0]]
        while way:
            node, before, ahead = done[-1], way[-1], len(done) * ticks
            preferred = sides[before - node] * hand
            too_short = board.tick + (len(done) + len(way) + 1) * ticks <= min(aim + 2 * ticks, until)
            for side in (preferred, -preferred) if too_short else ():
                first, second = node + side, before + side
                if (
                    first in spare
                    and second in spare
                    and min(deadlines[first], deadlines[second] + ticks) + ahead >= aim
                ):
                    spare -= {first, second}
                    way += (second, first)
                    break
            else:
                until = min(until, deadlines[before] + ahead)
                if until <= beat:
                    break
                done.append(way.pop())
            if (cost := cost + 1) == 50:
                yield cost
                cost = 0
        yield cost
        done.pop()
        ends = board.tick + len(done) * ticks
        return Way(ends, done) if not way and beat < ends <= until else None
