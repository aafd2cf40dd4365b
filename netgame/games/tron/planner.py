"""Tron's hard bot. It turns only at nodes, and thinks about the next one on the way there."""

import math
import random
from functools import reduce
from operator import or_

from netgame.games.arena.bots.expert import Thinker, Thought
from netgame.games.arena.driver import cell_ticks
from netgame.games.arena.keys import LEFT, RIGHT
from netgame.games.arena.line import QUARTER, Line
from netgame.games.arena.view import Arena
from netgame.games.tron import contest
from netgame.games.tron.board import NARROWEST, WIDEST, Board, place_of
from netgame.games.tron.ride import Ride, Stop

_CONTACT = 6
"""Nodes within which a rival is worth a search."""
_DEEPEST = 2
_HEAD_ON = 500
"""What it costs to enter a node that a rival may enter too, before any search."""
_CROWDED, _SEARCH_BUDGET, _THOROUGH = 200, 1000, 3000
_ENDGAME = 50
"""Stops before a ride's end from which it gets all the time that there is."""


class Planner:
    def __init__(self, rng: random.Random) -> None:
        self._random = rng
        self._thinker = Thinker()
        self._next = Stop(0, 0)
        """Where it may next turn."""
        self._forget()

    def _forget(self) -> None:
        self._way: complex | None = None
        """The best direction from the next stop that it knows so far."""
        self._thinking = False
        self._ride: Ride | None = None
        self._rival: tuple[int, int] | None = None
        """The seat that it is searching against, with the heading that the search assumes."""
        self._thinker.thought = iter(())

    def can_plan(self, arena: Arena, line: Line, allowance: float) -> bool:
        return not arena.status.powers(line.seat)

    def keys(self, arena: Arena, line: Line, allowance: float) -> int | None:
        tick, ticks = arena.tick, cell_ticks(line.speed, line.width)
        if tick > self._next.tick or abs(place_of(line, self._next.tick - tick) - self._next.place) > 0.1:
            wait = 0 if tick > ticks else ticks - tick  # It is new here, or has missed its node.
            self._next = Stop(tick + wait, place_of(line, wait))
            self._forget()
        left = self._next.tick - tick
        if self._ride:
            self._ride.arena = arena
            if left == ticks - 1 and self._ride.disturbed:
                self._forget()
        elif self._rival and left and arena.lines[self._rival[0]].heading != self._rival[1]:
            self._forget()
        # Bots in a crowd reach their nodes together, so they take turns at the costly start.
        if not self._thinking and (allowance > _CROWDED or left <= ticks - 1 - line.seat % 3):
            self._thinking, self._thinker.thought = True, self._choose(arena, line, allowance * (left + 1))
        self._thinker.think(allowance / 4 if self._ride and len(self._ride.stops) > _ENDGAME else allowance)
        return None if left else self._leave(arena, line)

    def _leave(self, arena: Arena, line: Line) -> int | None:
        here, ticks = self._next, cell_ticks(line.speed, line.width)
        stops = self._ride.stops if self._ride else []
        if self._ride and len(stops) > 1:
            self._next = self._ride.move_on()
        else:
            way = self._way or _clearest(arena, line)
            self._next = Stop(here.tick + ticks, here.place + way * ticks * line.speed / 16)
        if len(stops) < 2:
            self._forget()
        aside = ((self._next.place - here.place) / 1j ** (line.heading // QUARTER)).imag
        return None if abs(aside) < 1 else RIGHT if aside > 0 else LEFT

    def _choose(self, arena: Arena, line: Line, budget: float) -> Thought:
        tick, place = self._next
        radius = min(max(int(math.sqrt(budget) * 0.85), NARROWEST), WIDEST)
        board = Board(arena, line, place, tick, radius)
        rivals = {other: place_of(other, tick - arena.tick) for other in arena.alive if other is not line}
        rivals = {other: at for other, at in rivals.items() if board.node(at) is not None or len(rivals) < 4}
        heads = reduce(or_, map(board.touched, rivals.values()), 0)
        free, facing = board.free & ~heads, line.heading // QUARTER
        headings = [way % 4 for way in (facing, *self._random.sample((facing - 1, facing + 1), 2))]
        open_nodes = board.neighbours(board.start, free)
        nodes = {1j**way: node for way in headings if (node := board.start + board.steps[way]) in open_nodes}
        self._way = next(iter(nodes), None)
        yield 60 + 15 * len(rivals)
        if len(nodes) < 2:
            return
        theirs, shares = reduce(or_, map(board.next_to, rivals.values()), 0) & free, {}
        for way, node in nodes.items():
            shares[way] = yield from contest.divide(board, 1 << node, theirs, free, radius**2 // 7)
        stakes = contest.DUEL if len(arena.alive) <= 2 else contest.CROWD if budget > _SEARCH_BUDGET else contest.THRONG
        biases: dict[complex, float] = {way: -_HEAD_ON * (theirs >> node & 1) for way, node in nodes.items()}
        if 1j**facing in biases:
            biases[1j**facing] += stakes.straight * (0.5 + self._random.random())
        self._way = max(nodes, key=lambda way: stakes.ground * shares[way].ours.bit_count() + biases[way])
        ground = reduce(or_, (share.ours for share in shares.values()))
        meet = any(share.meet for share in shares.values())
        for at in rivals.values() if budget > _THOROUGH else ():
            meet = meet or bool(ground & (yield from contest.range_of(board, at)))
        worths = {}
        for way, share in shares.items():
            openings = len(board.neighbours(nodes[way], free))
            if meet:
                worths[way] = (yield from contest.standing(board, nodes[way], share, stakes)) - openings / 10
            else:
                worths[way] = 10 * contest.lifetime(board, share.ours) + share.ours.bit_count() - openings
        self._way = max(nodes, key=lambda way: worths[way] + biases[way])
        yield 40
        if not meet and not ground & board.rim():
            self._ride = Ride(arena, line, board, ground, self._random)
            yield from self._ride.plan(contest.lifetime(board, shares[self._way].theirs))
        elif rivals and budget > _SEARCH_BUDGET:
            # The search sees a head-on crash for itself.
            worths = {way: worth + max(biases[way], 0) for way, worth in worths.items()}
            yield from self._search(arena, line, rivals, worths)

    def _search(self, arena: Arena, line: Line, rivals: dict[Line, complex], worths: dict[complex, float]) -> Thought:
        tick, place = self._next
        rival = min(rivals, key=lambda other: abs(rivals[other] - place))
        if abs(rivals[rival] - place) >= _CONTACT * cell_ticks(line.speed, line.width) * line.speed / 16:
            return
        board = Board(arena, line, place, tick, NARROWEST + 2)
        if (node := board.node(rivals[rival])) is None:
            return
        self._rival = rival.seat, rival.heading
        others = reduce(or_, (board.next_to(at) for other, at in rivals.items() if other is not rival), 0)
        skirmish = contest.Skirmish(board, rivals[rival], node, others)
        yield 80
        for depth in range(1, _DEEPEST + 1):
            best = -math.inf
            # The last depth's choice goes first, so a search that is cut short can only improve on it.
            for way in sorted(worths, key=lambda way: way != self._way):
                step = round(way.real) + round(way.imag) * board.row
                value = worths[way] + (yield from skirmish.worth(step, depth, best - worths[way]))
                if value > best:
                    best, self._way = value, way


def _clearest(arena: Arena, line: Line) -> complex:
    turn = max((0, -90, 90), key=lambda turn: arena.clearance(line.seat, turn, 20))
    return 1j ** (line.heading // QUARTER + turn // 90)
