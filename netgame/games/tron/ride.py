"""The rest of a round, planned while no rival can interfere, and made longer for as long as there is time to think."""

import random
from itertools import pairwise
from typing import NamedTuple

from netgame.games.arena.bots.expert import Thought
from netgame.games.arena.line import QUARTER, Line
from netgame.games.arena.view import Arena
from netgame.games.tron.board import WIDEST, Board, place_of
from netgame.games.tron.filling import Filling, hug

_NOTICE = 9
"""How many stops ahead a better ride may branch off."""
_LONGEST = 75
"""Stops in a leg."""
_PATIENCE = 40
"""How often in a row it looks for a better ride in vain before it rests."""
_TURN = 5
"""Ticks of life that a turn less is worth in a crowd."""
_BEHIND = 250
"""Ticks by which a rival's ground must outlast ours before a way into it is worth the risk."""


class Stop(NamedTuple):
    tick: int
    place: complex


def _stops(board: Board, nodes: list[int]) -> list[Stop]:
    way = [*nodes, board.start]
    return [Stop(board.tick + (len(nodes) - n) * board.ticks, board.place(node)) for n, node in enumerate(way)]


def _covered(board: Board, stops: list[Stop]) -> int:
    """The nodes that riding these stops, the last first, makes deadly. A leg may be up to two moves long."""
    nodes = 0
    for stop, before in pairwise(stops):
        move_back = (before.place - stop.place) * board.ticks / (stop.tick - before.tick)
        nodes |= board.touched(before.place) | board.touched(stop.place + move_back)
    return nodes


def _upright(stops: list[Stop]) -> list[bool]:
    return [abs((after.place - stop.place).real) < 1 for stop, after in pairwise(stops)]


def _turns(stops: list[Stop]) -> int:
    return sum(leg != after for leg, after in pairwise(_upright(stops)))


def _can_steer(stops: list[Stop], cell: int) -> bool:
    """Say whether the keys can make these turns.

    After the tightest U-turn the driver ignores a third turn that way until a cell past the first leg.
    """
    legs = [(stop.tick, after.place - stop.place) for stop, after in pairwise(stops)]
    bends = [(tick, (leg / last).imag) for (_, last), (tick, leg) in pairwise(legs)]
    turns = [(tick, bend > 0) for tick, bend in bends if abs(bend) > 0.1]
    return not any(
        first[1] == second[1] == third[1]
        and second[0] - first[0] <= cell
        and third[0] - second[0] < first[0] - before[0] + cell
        for before, first, second, third in zip(turns, turns[1:], turns[2:], turns[3:], strict=False)
    )


class Ride:
    def __init__(self, arena: Arena, line: Line, board: Board, ground: int, rng: random.Random) -> None:
        self.arena = arena
        """The rider keeps it the newest."""
        self._line, self._random = line, rng
        self._board, self._ground = board, ground
        self._turn = _TURN if len(arena.alive) > 2 else 0
        self._faded = len(arena.status.faded(arena.tick))
        self.stops = [Stop(board.tick, board.place(board.start))]
        """The last one first. The rider is on the way to the one at the end."""
        self._passed: list[Stop] = []

    def move_on(self) -> Stop:
        self._passed.append(self.stops.pop())
        return self.stops[-1]

    def _rivals(self, board: Board) -> int:
        nodes = 0
        for other in self.arena.alive:
            if other.seat != self._line.seat:
                nodes |= board.next_to(place_of(other))
        return nodes

    @property
    def disturbed(self) -> bool:
        faded = len(self.arena.status.faded(self.arena.tick))
        return faded != self._faded or bool(self._rivals(self._board) & self._ground)

    def _branch(self, index: int, board: Board, nodes: list[int]) -> None:
        """Put the board's start in the place of that stop, and go on along these nodes."""
        self.stops[: index + 1] = _stops(board, nodes)

    def plan(self, rivals_until: int) -> Thought:
        board = self._board
        nodes = hug(board, board.free, self._line.heading // QUARTER, _NOTICE, straight=bool(self._turn))
        yield 30 * len(nodes)
        if len(nodes) < 3:
            yield from self._set_out()
        else:
            self._branch(0, board, nodes)
        in_vain = 0
        while len(self.stops) > 3:
            until = self.stops[0].tick
            yield from self._improve(break_out=in_vain >= 2 and until < rivals_until - _BEHIND)
            in_vain = in_vain + 1 if self.stops[0].tick == until else 0
            if in_vain > _PATIENCE:
                # The ground changes little until the ride is nearly over.
                rest_until = max(len(self.stops) // 2, 30)
                while len(self.stops) > rest_until:
                    yield 1000

    def _set_out(self) -> Thought:
        """Take the best ride that is found before the rider must leave the first stop, with no moves to buy time."""
        filling = Filling(self._board, self._board.free, self._random)
        yield from filling.survey()
        while not self._passed:
            way = yield from filling.attempt(self.stops[0].tick)
            if way and not self._passed:
                self._branch(len(self.stops) - 1, self._board, way.nodes)
            yield 2 + len(way.nodes if way else ())

    def _fork(self) -> int:
        """The index of a stop a little ahead, from which to try other rides."""
        stops = self.stops
        index = len(stops) - 1 - min(_NOTICE, len(stops) // 3 + 1)
        if len(stops) <= _NOTICE + 1 and stops[0].tick - self._board.tick <= _NOTICE * self._board.ticks:
            return 0  # So far there are only the moves that bought time.
        if self._random.random() < 0.5:
            # A ride can keep to one axis for long, and the nodes can only be moved along the leg before the fork.
            upright = _upright(stops[: index + 2][-_NOTICE:])
            index -= next((n for n, is_upright in enumerate(reversed(upright)) if is_upright != upright[-1]), 0)
        return index

    def _improve(self, break_out: bool) -> Thought:
        """Try other rides from a stop a little ahead, until the rider is there."""
        stops, ticks, index = self.stops, self._board.ticks, self._fork()
        fork, before = stops[index], stops[index + 1]
        # A leg that is a few ticks longer moves all later nodes, which may then fit the centre or a crack.
        extra = self._random.randrange(ticks) if index else 0
        place = fork.place + (fork.place - before.place) * extra / (fork.tick - before.tick)
        board = Board(self.arena, self._line, place, fork.tick + extra, WIDEST)
        ridden = _covered(board, [Stop(fork.tick + extra, place), *stops[index + 1 :], *self._passed[-1:]])
        yield 120
        if extra and not (board.sample() & ~ridden) >> board.start & 1:
            return
        turn = self._turn
        filling = Filling(board, board.free & ~ridden, self._random, shallowest=1 + 2 * turn // ticks)
        yield from filling.survey()
        if filling.ground & self._rivals(board):
            if break_out and len(stops) > index + 1:
                self._branch(index, board, [])
                while True:
                    yield 1000
            return
        turns = _turns(stops[: index + 2]) if turn else 0
        yield index / 3
        while len(stops) > index + 1:
            until = stops[0].tick
            way = yield from filling.attempt(until - int(self._random.random() * turn * turns / 2))
            if way and way.until - turn * way.turns > until - turn * turns and len(stops) > index + 1:
                near = [*self._passed, *stops[:index:-1], *_stops(board, way.nodes[-_LONGEST:])[::-1]]
                yield 150
                if not _can_steer(near[-3 * _LONGEST :], ticks) or len(stops) <= index + 1:
                    continue
                self._branch(index, board, way.nodes)
                index, turns = len(way.nodes), way.turns
                yield index
            yield 2
