"""Turns one seat's keys into its line's corners."""

from collections import deque

from netgame.games.arena import corners, keys
from netgame.games.arena.line import QUARTER, Line

_QUEUE = 3
_CLEARANCE = 3
"""Units between the two legs of the tightest U-turn."""


def cell_ticks(speed: int, width: int) -> int:
    """The least ticks between two right-angle turns."""
    return -(-(width + _CLEARANCE) * 16 // speed)


class Driver:
    def __init__(self, line: Line, held: keys.Keys, square: bool) -> None:
        self.line = line
        self.keys = held
        self.square = square
        """Whether a press turns a right angle."""
        self.reversed = False
        self.ghost = False
        self.gap_from = self.gap_until = 0
        self._turns: deque[int] = deque()
        self._last_turns = [(1, 0)] * 3
        """The tick and the side of the last three right angles; a side of 0 is where they began."""

    def decide(self, tick: int, clock: int) -> list[int]:
        """The corners to take before the move to `tick`."""
        line, kinds = self.line, []
        pressed = self.keys.take(clock) if self.keys.waiting else 0
        if self.square:
            steer = 0
            if pressed:
                self._queue(pressed)
            if self._turns and (turn := self._next_turn(tick)):
                kinds.append(corners.QUARTER_RIGHT if turn > 0 else corners.QUARTER_LEFT)
        else:
            held = self.keys.held
            steer = (held >> 1 & 1) - (held & 1)
            if self.reversed:
                steer = -steer
        if steer != line.steer:
            kinds.append(corners.STRAIGHT + steer)
        if line.gap != (self.ghost or self.gap_from <= tick < self.gap_until):
            kinds.append(corners.GAP)
        return kinds

    def set_square(self, square: bool, tick: int) -> None:
        if square != self.square:
            self.square = square
            self._turns.clear()
            self._last_turns = [(tick + 1, 0)] * 3

    def _queue(self, pressed: int) -> None:
        turn = bool(pressed & keys.RIGHT) - bool(pressed & keys.LEFT)
        if not turn:
            facing = (self.line.heading + QUARTER // 2) // QUARTER + sum(self._turns)
            # A compass key for straight on, or for straight back, does nothing.
            turn = next((side for side in (-1, 1) if pressed & keys.COMPASS[(facing + side) % 4]), 0)
        if turn and len(self._turns) < _QUEUE:
            self._turns.append(-turn if self.reversed else turn)

    def _next_turn(self, tick: int) -> int:
        cell = cell_ticks(self.line.speed, self.line.width)
        (leg_at, _), (first_at, first), (second_at, second) = self._last_turns
        if second and tick - second_at < cell:
            return 0
        turn = self._turns.popleft()
        beside_leg = second_at - first_at <= cell and tick - second_at < first_at - leg_at + cell
        if turn == first == second and beside_leg:
            # After the tightest U-turn this could only hit the line alongside. The turns behind it counted on it.
            self._turns.clear()
            return 0
        self._last_turns = [*self._last_turns[1:], (tick, turn)]
        return turn
