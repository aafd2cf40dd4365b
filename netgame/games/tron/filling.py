"""The longest ride through ground that no rival can reach, ahead of the closing walls.

A ride is built from its end backwards, so that the walls recede. Its tail sweeps the nodes that they leave for last,
the shortest way joins that to the head, and hairpins are folded into both until it is long enough, the deepest first.
A way can pass a bottleneck only once, so trying many ends also finds the best chain of chambers.
"""

import random
from collections.abc import Generator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from netgame.games.tron.board import Board

_LASTING = 300
"""Ticks for which the walls must leave a node alone if it is to be ridden without a plan."""
_ENDS = 100
"""A ride's end is most often among this many of the nodes that the walls reach last."""
_TAIL, _TIGHT = 250, 70
"""The most nodes in a tail, and in the part of it that turns wherever that gains time."""
_HAIRPINS = (20, 9, 4)
"""The least depth of a hairpin in each pass over a way but the last."""
_PRESSING = 5
"""Any depth will do if the walls would catch the way within this many nodes."""


class Way(NamedTuple):
    until: int
    """The tick at which it ends."""
    nodes: list[int]
    """The last one first, without the board's start."""
    turns: int


def hug(board: Board, free: int, heading: int, moves: int, straight: bool) -> list[int]:
    """A few moves along the edge of the ground that cut nothing off, the last first. They buy time to plan.

    With `straight`, it leaves the edge rather than turn.
    """
    node, step = board.start, board.steps[heading]
    nodes: list[int] = []
    lasting = board.inside(board.tick + _LASTING)
    for _ in range(moves):
        ways = [way for way in board.neighbours(node, free & lasting) if not board.cuts(way, free)]
        openings = {way: count for way in ways if (count := len(board.neighbours(way, free))) > 1}
        if not openings:
            break
        ahead = node + step
        if ahead not in openings or (not straight and openings[ahead] > min(openings.values())):
            ahead = min(openings, key=openings.__getitem__)
        node, step = ahead, ahead - node
        free ^= 1 << node
        nodes.append(node)
    return nodes[::-1]


class Filling:
    def __init__(self, board: Board, free: int, rng: random.Random, shallowest: int = 1) -> None:
        """`shallowest` is the least depth of a hairpin that is worth its four turns."""
        self._board, self._random, self._shallowest = board, rng, shallowest
        self.ground = free
        """After the survey, only the nodes that can be reached."""
        self._spare = b""
        """The same by node, and zeros beyond both ends of the board."""
        self._deadlines: list[int] = []
        self._ends: list[int] = []
        """The same again, the last to go first."""

    def survey(self) -> Generator[float, None, None]:
        board = self._board
        self.ground = (yield from board.flood(1 << board.start, self.ground)) ^ 1 << board.start
        deadlines = board.deadlines()
        packed = np.frombuffer(self.ground.to_bytes((deadlines.size + 2 * board.row) // 8 + 1, "little"), np.uint8)
        spare = np.unpackbits(packed, bitorder="little")
        nodes = np.flatnonzero(spare)
        self._ends = nodes[np.argsort(-deadlines[nodes], kind="stable")].tolist()
        self._spare, self._deadlines = spare.tobytes(), deadlines.tolist()
        yield 60 + deadlines.size / 40 + nodes.size / 15

    def attempt(self, beat: int) -> Generator[float, None, Way | None]:
        """A ride that lasts beyond that tick, if this try finds one."""
        board, ends, rng = self._board, self._ends, self._random
        if not ends:
            return None
        used_up = board.tick + len(ends) * board.ticks
        # Where the ground runs out before the walls come, or the best of it lies in a pocket, any end may do.
        choice = len(ends) if rng.random() < (0.7 if used_up < self._deadlines[ends[0]] else 0.2) else _ENDS
        end = rng.choice(ends[: int(choice ** rng.random()) + 3])
        most = min(used_up, self._deadlines[end])
        yield 6
        if most <= beat:
            return None
        aim = max(beat + 1, most - int(rng.expovariate(1 / (35 * board.ticks))))
        length = int(rng.random() ** 0.5 * min((aim - board.tick) // board.ticks, _TAIL))
        if not (tail := (yield from self._tail(end, aim, length))):
            return None
        way = yield from self._join(tail)
        spare = bytearray(self._spare)
        for node in way:
            spare[node] = 0
        for depth in (*_HAIRPINS, self._shallowest):
            if way and (len(way) + 1) * board.ticks <= aim + board.ticks - board.tick:
                way = yield from self._fold(way, spare, depth, aim, beat)
        yield 10 + len(way) / 4
        return self._ridden(way, beat)

    def _tail(self, end: int, aim: int, length: int) -> Generator[float, None, list[int]]:
        """The last nodes of a ride that ends at `aim`, the last first. It backs out of pockets, and may find none."""
        deadlines, ticks, steps, rng = self._deadlines, self._board.ticks, self._board.steps, self._random
        tight, noise = rng.randrange(_TIGHT), rng.random() * 12 * ticks
        spare, tail = bytearray(self._spare), [end]
        for count in range(length):
            node, due = tail[-1], aim - len(tail) * ticks
            spare[node] = 0
            if len(tail) > tight + 1 and spare[ahead := 2 * node - tail[-2]] and deadlines[ahead] >= due:
                tail.append(ahead)
            elif ways := [way for step in steps if spare[way := node + step] and deadlines[way] >= due]:
                tail.append(max(ways, key=lambda way: deadlines[way] + noise * rng.random()))
            else:
                tail.pop()
                if not tail:
                    break
            if count % 25 == 0:
                yield 35
        return tail

    def _join(self, tail: list[int]) -> Generator[float, None, list[int]]:
        """Return the shortest way from the start to as much of the tail as leaves one, followed by that tail."""
        board = self._board
        free = between = self.ground & ~sum(1 << node for node in tail)
        layers, goal = [1 << board.start], board.spread(1 << tail[-1])
        while not layers[-1] & goal and (front := board.spread(layers[-1]) & free):
            free ^= front
            layers.append(front)
            if len(layers) % 40 == 0:
                yield 40 * board.flood_cost
        beside = board.spread(between ^ free | 1 << board.start)
        while not beside >> tail[-1] & 1:
            tail.pop()
        node, step, way = tail[-1], 0, tail[:]
        goal = board.spread(1 << node)
        distance = next(distance for distance, layer in enumerate(layers) if layer & goal)
        steps = self._random.sample(board.steps, 4)
        for layer in layers[distance::-1]:
            step = next(way for way in (step, *steps) if node + way >= 0 and layer >> node + way & 1)
            node += step
            way.append(node)
        yield 40 + len(tail) / 2 + 2 * distance
        return way[::-1]

    def _fold(
        self, way: list[int], spare: bytearray, least: int, aim: int, beat: int
    ) -> Generator[float, None, list[int]]:
        """Add hairpins, from the end backwards: one lets all before it happen sooner, so nothing is made late.

        Returns nothing if the walls catch the way by `beat` even so.
        """
        board, deadlines, ticks = self._board, self._deadlines, self._board.ticks
        hand = self._random.choice((-1, 1))
        sides = {step: (side * hand, -side * hand) for step, side in pairwise((*board.steps, 1))}
        pairs = ((aim + ticks - 1 - board.tick) // ticks + 1 - len(way)) // 2
        done, cost = [way.pop()], 0.0
        given = len(way)  # The rest of `way` is the hairpin that it is in.
        while way:
            node, before, due = done[-1], way[-1], aim - len(done) * ticks
            given = min(given, len(way))
            pressed = deadlines[way[max(given - _PRESSING, 0)]] + (len(way) - given) * ticks < due
            for side in sides[before - node] if pairs > 0 else ():
                depth, out, back = 0, node + side, before + side
                while spare[out] and spare[back] and depth < pairs:
                    if min(deadlines[out], deadlines[back] + ticks) + depth * ticks < due:
                        break
                    depth, out, back = depth + 1, out + side, back + side
                cost += depth / 3
                if depth >= (self._shallowest if pressed else least):
                    hairpin = [*range(before + side, back, side), *range(out - side, node, -side)]
                    for taken in hairpin:
                        spare[taken] = 0
                    way += hairpin
                    pairs -= depth
                    break
            else:
                if deadlines[before] + aim - due <= beat:
                    yield cost
                    return []
                done.append(way.pop())
            if (cost := cost + 0.6) > 60:
                yield cost
                cost = 0
        yield cost
        return done[::-1]

    def _ridden(self, way: list[int], beat: int) -> Way | None:
        """Return as much of the way as keeps ahead of the walls."""
        board, deadlines = self._board, self._deadlines
        late = (n for n, node in enumerate(way) if n and deadlines[node] < board.tick + n * board.ticks)
        way = way[: next(late, len(way))]
        until = board.tick + (len(way) - 1) * board.ticks
        if len(way) < 2 or until <= beat:
            return None
        turns = sum(before + after != 2 * node for before, node, after in zip(way, way[1:], way[2:], strict=False))
        return Way(until, way[:0:-1], turns)
