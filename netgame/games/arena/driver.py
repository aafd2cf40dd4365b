"""Turns one seat's keys and power-ups into its line's corners, on the server and in a forecast alike."""

from collections import deque
from collections.abc import Sequence

from netgame.games.arena import corners, keys
from netgame.games.arena.line import MAX_WIDTH, MIN_WIDTH, QUARTER, WIDTH, Line
from netgame.games.arena.status import Power

QUEUE = 3
CAP = 2
"""How many steps of speed or width stack."""
SPEED_STEP = 1.5
WIDTHS = (MIN_WIDTH, 4, WIDTH, 14, MAX_WIDTH)
_CLEARANCE = 3
"""Units between the two legs of the tightest U-turn."""


def cell_ticks(speed: int, width: int) -> int:
    """The least ticks between two right-angle turns."""
    return -(-(width + _CLEARANCE) * 16 // speed)


def _capped(steps: int) -> int:
    return max(-CAP, min(CAP, steps))


class Driver:
    def __init__(self, line: Line, held: keys.Keys, square: bool) -> None:
        self.line = line
        self.keys = held
        self.square = square
        """Whether a press turns a right angle."""
        self.reversed = False
        self.ghost = False
        self.gap_from = self.gap_until = 0
        self.turns: deque[int] = deque()
        """The sides of the right angles that wait for room."""
        self.last_turns = [(1, 0)] * 3
        """The tick and the side of the last three right angles; a side of 0 is where they began."""

    def decide(self, tick: int) -> list[int]:
        """The corners to take before the move to `tick`."""
        line, kinds = self.line, []
        pressed = self.keys.take(tick) if self.keys.waiting or self.keys.coming else 0
        if self.square:
            steer = 0
            if pressed:
                self._queue(pressed)
            if self.turns and (turn := self._next_turn(tick)):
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

    def empower(self, powers: Sequence[int], speed: int, tick: int) -> tuple[int, int]:
        """Be under just these power-ups after `tick`. Returns the speed and width for a line whose own is `speed`."""
        count = powers.count
        self.ghost = count(Power.GHOST) > 0
        self.reversed = count(Power.OTHERS_REVERSED) % 2 == 1
        if self.square != (Power.OTHERS_SQUARE in powers):
            self.square = not self.square
            self.turns.clear()
            self.last_turns = [(tick + 1, 0)] * 3
            self.keys.changed = True
        faster = count(Power.FASTER) + count(Power.OTHERS_FASTER) - count(Power.SLOWER) - count(Power.OTHERS_SLOWER)
        thicker = count(Power.OTHERS_THICKER) - count(Power.THINNER)
        return round(speed * SPEED_STEP ** _capped(faster)), WIDTHS[CAP + _capped(thicker)]

    def beside_leg(self, tick: int) -> bool:
        """Whether the head runs back along its own line after the tightest U-turn."""
        cell = cell_ticks(self.line.speed, self.line.width)
        (leg_at, _), (first_at, first), (second_at, second) = self.last_turns
        return first == second != 0 and second_at - first_at <= cell and tick - second_at < first_at - leg_at + cell

    def _queue(self, pressed: int) -> None:
        turn = bool(pressed & keys.RIGHT) - bool(pressed & keys.LEFT)
        if not turn:
            facing = (self.line.heading + QUARTER // 2) // QUARTER + sum(self.turns)
            # A compass key for straight on, or for straight back, does nothing.
            turn = next((side for side in (-1, 1) if pressed & keys.COMPASS[(facing + side) % 4]), 0)
        if turn and len(self.turns) < QUEUE:
            self.turns.append(-turn if self.reversed else turn)

    def _next_turn(self, tick: int) -> int:
        last_at, last = self.last_turns[-1]
        if last and tick - last_at < cell_ticks(self.line.speed, self.line.width):
            return 0
        turn = self.turns.popleft()
        self.keys.changed = self.keys.named is not None
        if turn == last and self.beside_leg(tick):
            # This could only hit the line alongside. The turns behind it counted on it.
            self.turns.clear()
            return 0
        self.last_turns = [*self.last_turns[1:], (tick, turn)]
        return turn
