"""What a move is worth while rivals can still get in each other's way."""

import math
from collections.abc import Generator
from typing import NamedTuple

from netgame.games.arena.round import CLOSING
from netgame.games.tron.board import Board

_RINGS = tuple(CLOSING - left for left in (*range(50, 301, 50), *range(400, 901, 100), 1100, 1300, CLOSING))
"""How many ticks after the walls begin to close the squares inside them are weighed."""
_CENTRE = 5
"""What it is worth to have all of one such square, in ticks of life."""
_ROOM = 30
"""The least nodes inside a chamber."""
_LOST, _HEAD_ON = -5000.0, -1500.0
_SIGHT = 14
"""How many steps the floods at the end of a line of play take."""


class Stakes(NamedTuple):
    """What things are worth: in ticks of life, or as shares."""

    ground: float
    """A node more."""
    rivals: float
    """How much the rivals' prospects count against ours."""
    denial: float
    """A node less for them, on top of that."""
    parted: float
    """The share that counts as lost of what a move parts from the better side. The way back may yet stay open."""
    narrow: float
    """The same for what lies behind a narrow passage."""
    straight: float
    """Not turning."""


DUEL = Stakes(ground=0.1, rivals=1, denial=0, parted=0.4, narrow=0.17, straight=0)
CROWD = Stakes(ground=0.4, rivals=0.3, denial=0.3, parted=0.9, narrow=0.2, straight=12)
"""To keep all the others from the centre is to be boxed in there, and many corners would outgrow a datagram."""
THRONG = CROWD._replace(narrow=0)
"""With no time to look for narrow passages."""


class Share(NamedTuple):
    """The nodes that we reach first after a move, and those that rivals do."""

    ours: int
    theirs: int
    meet: bool


def divide(board: Board, ours: int, theirs: int, free: int, steps: int) -> Generator[float, None, Share]:
    """Flood from both sides at once, ahead of the closing walls."""
    row, front, their_front, cost = board.row, ours, theirs, 0.0
    free &= ~(ours | theirs)
    for step in range(steps):
        if step % 4 == 0:
            if (tick := board.tick + (step + 4) * board.ticks) > board.closing:
                free &= board.inside(tick)
            if cost > 60:
                yield cost
                cost = 0
            cost += 4 * board.flood_cost * (bool(front) + bool(their_front))
        if front:
            front |= front << row - 1
            front = (front << 1 | front >> row) & free
        if their_front:
            their_front |= their_front << row - 1
            their_front = (their_front << 1 | their_front >> row) & free
        elif not front:
            break
        free ^= front | their_front
        ours |= front
        theirs |= their_front
    yield cost + 10
    return Share(ours & ~theirs, theirs & ~ours, bool(board.spread(ours) & theirs))


def range_of(board: Board, rival: complex) -> Generator[float, None, int]:
    """Return where a head there can get to. Its nodes lie a little off ours, so it may fit a crack that we do not."""
    if (node := board.node(rival)) is None:
        return 0
    free = board.sample(rival - board.place(node))
    yield 40
    return (yield from board.flood(1 << node, free))


def _parts(board: Board, nodes: int) -> Generator[float, None, list[int]]:
    parts = []
    while nodes:
        parts.append((yield from board.flood(1 << nodes.bit_length() - 1, nodes)))
        nodes ^= parts[-1]
    return parts


def _rooms(board: Board, ground: int) -> Generator[float, None, list[int]]:
    """The chambers that would be left if every passage of two nodes or less were shut."""
    inner = ground & ~board.spread(board.spread(ground) & ~ground)
    parts = yield from _parts(board, inner)
    return [(part | board.spread(part)) & ground for part in parts if part.bit_count() >= _ROOM]


def lifetime(board: Board, nodes: int) -> int:
    """Return how long the nodes last: a move each, but only until the walls reach a square and its nodes are used."""
    ticks = [tick for ring in _RINGS if (tick := board.closing + ring) > board.tick]
    ends = [tick + board.ticks * (nodes & board.inside(tick)).bit_count() for tick in ticks]
    return min([board.tick + board.ticks * nodes.bit_count(), *ends])


def _worth(board: Board, ground: int, stakes: Stakes) -> Generator[float, None, float]:
    """Rate ground in ticks of life, plus a little for area. The walls leave the centre for last, so it counts most."""
    squares = filter(None, [board.inside(board.closing + ring) for ring in _RINGS])
    centre = sum((ground & square).bit_count() / square.bit_count() for square in squares)
    yield 30 * board.flood_cost
    return lifetime(board, ground) + stakes.ground * ground.bit_count() + _CENTRE * centre


def _best(board: Board, grounds: list[int], stakes: Stakes) -> Generator[float, None, float]:
    best = float(board.tick)
    for ground in grounds:
        best = max(best, (yield from _worth(board, ground, stakes)))
    return best


def standing(board: Board, node: int, share: Share, stakes: Stakes) -> Generator[float, None, float]:
    """Return our lead after a move to that node. A flood claims every chamber, though a ride may have to choose."""
    whole = yield from _worth(board, share.ours, stakes)
    theirs = yield from _worth(board, share.theirs, stakes)
    lead = whole - stakes.rivals * theirs - stakes.denial * share.theirs.bit_count()
    if board.cuts(node, share.ours):
        sides = yield from _parts(board, share.ours & ~(1 << node))
        lead -= stakes.parted * (whole - (yield from _best(board, sides, stakes)))
    if stakes.narrow:
        rooms = yield from _rooms(board, share.ours)
        lead -= stakes.narrow * (whole - (yield from _best(board, rooms, stakes)))
    return lead


class Skirmish:
    """Alpha-beta for traps against one rival, who is taken to know each move of ours before making its own.

    The rival's nodes lie a little off ours, so each side has its own free nodes, and shuts up to four of the other's.
    """

    def __init__(self, board: Board, rival: complex, node: int, others: int) -> None:
        self._board, self._node = board, node
        offset = rival - board.place(node)
        middle = board.node(board.place(0) + complex(1, 1) * board.cell) or 0
        self._their_mark = board.touched(board.place(middle) + offset)
        self._our_mark = board.touched(board.place(middle) - offset)
        self._middle = middle
        self._free = board.free & ~(others | self._their_mark << node >> middle)
        self._their_free = board.sample(offset) & ~(others | self._our_mark << board.start >> middle | 1 << node)
        self._best: dict[tuple[int, int, int], int] = {}
        """The step that was best last time, to try first."""

    def worth(self, step: int, depth: int, floor: float) -> Generator[float, None, float]:
        """Rate that first step. Anything at or below `floor` is only known to be so."""
        node = self._board.start + step
        return self._reply(node, self._node, self._free, self._their_free, depth, floor, math.inf)

    def _steps(self, key: tuple[int, int, int], node: int, free: int) -> list[int]:
        steps = [way - node for way in self._board.neighbours(node, free)]
        if (best := self._best.get(key)) in steps:
            steps.sort(key=lambda step: step != best)
        return steps

    def _move(
        self, us: int, them: int, free: int, their_free: int, depth: int, floor: float, roof: float
    ) -> Generator[float, None, float]:
        best = _LOST - depth
        for step in self._steps((us, them, 0), us, free):
            value = yield from self._reply(us + step, them, free, their_free, depth, max(floor, best), roof)
            if value > best:
                best, self._best[us, them, 0] = value, step
                if best >= roof:
                    break
        return best

    def _reply(
        self, us: int, them: int, free: int, their_free: int, depth: int, floor: float, roof: float
    ) -> Generator[float, None, float]:
        worst, mark = depth - _LOST, self._our_mark << us >> self._middle
        for step in self._steps((us, them, 1), them, their_free):
            node = them + step
            if mark >> node & 1:
                value = _HEAD_ON
            else:
                left = free & ~(self._their_mark << node >> self._middle | 1 << us)
                their_left = their_free & ~(mark | 1 << node)
                if depth > 1:
                    value = yield from self._move(us, node, left, their_left, depth - 1, floor, min(roof, worst))
                else:
                    value = self._trapped(1 << us, 1 << node, left, their_left)
                    yield 8 + 2.2 * _SIGHT * self._board.flood_cost
            if value < worst:
                worst, self._best[us, them, 1] = value, step
                if worst <= floor:
                    break
        return worst

    def _trapped(self, front: int, their_front: int, free: int, their_free: int) -> float:
        """Whoever's flood runs dry within sight is shut in."""
        spread = self._board.spread
        for _ in range(_SIGHT):
            front, their_front = spread(front) & free, spread(their_front) & their_free
            unclaimed = ~(front | their_front)
            free &= unclaimed
            their_free &= unclaimed
        return (bool(their_front) - bool(front)) * _LOST / 2
