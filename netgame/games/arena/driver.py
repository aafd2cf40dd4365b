"""Turns one seat's keys and power-ups into its line's corners, on the server and in a forecast alike."""

from collections import deque
from collections.abc import Sequence

from netgame.games.arena import corners, keys
from netgame.games.arena.copying import twin
from netgame.games.arena.line import MAX_SPEED, MAX_WIDTH, MIN_WIDTH, QUARTER, RATE, WIDTH, Line
from netgame.games.arena.status import Power

QUEUE = 3
CAP = 2
"""How many steps of speed or width stack."""
SPEED_STEP = 1.5
WIDTHS = (MIN_WIDTH, 4, WIDTH, 14, MAX_WIDTH)
_CLEARANCE = 3
"""Units between the two legs of the tightest U-turn."""
RETURN_GHOST = RATE
"""Ticks for which someone who has come back is a ghost."""
DASH = RATE
"""Ticks for which a full meter dashes."""
REFILL = 4
"""Ticks in which the meter gains one tick of dashing."""
_LEAST_DASH = DASH // 4


def cell_ticks(speed: int, width: int) -> int:
    """The least ticks between two right-angle turns."""
    return -(-(width + _CLEARANCE) * 16 // speed)


def _capped(steps: int) -> int:
    return max(-CAP, min(CAP, steps))


class Driver:
    def __init__(self, line: Line, held: keys.Keys, square: bool, boost: bool = False) -> None:
        self.line = line
        self.keys = held
        self.square = self._always_square = square
        """Whether a press turns a right angle."""
        self.reversed = False
        self.ghost = False
        self.gap_from = self.gap_until = 0
        self._boost = boost
        self.pace = line.speed
        """The speed without a dash."""
        self.dash_from = self.dash_until = 0
        """The first move of a dash, and the first after it."""
        self.charged = 0
        """The tick from which the meter is full again."""
        self.turns: deque[int] = deque()
        """The sides of the right angles that wait for room."""
        self.last_turns = [(1, 0)] * 3
        """The tick and the side of the last three right angles; a side of 0 is where they began."""

    def copy(self, moving: bool) -> "Driver":
        """Return a copy. A line that has crashed never changes, so only a `moving` one is copied too."""
        other = twin(self)
        other.line, other.keys = self.line.copy() if moving else self.line, self.keys.copy()
        return other

    def stop(self) -> None:
        """Forget the turns and the dash of a line that has crashed."""
        self.turns.clear()
        self.last_turns = [(1, 0)] * 3
        self.dash_from = self.dash_until = self.charged = 0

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
        if self._boost:
            if not self._always_square:
                self._use_meter(tick)
            if (speed := self._speed(tick)) != line.speed:
                line.speed = speed
                kinds.append(corners.SPEED)
        return kinds

    def _speed(self, tick: int) -> int:
        return min(self.pace * 3 // 2, MAX_SPEED) if self.dash_from <= tick < self.dash_until else self.pace

    def _use_meter(self, tick: int) -> None:
        """Dash while both keys are held. A dash is set to empty the meter, and a release gives the rest back."""
        if tick < self.dash_until:
            if self.keys.held != keys.BOTH:
                self.charged = tick + (DASH - self.dash_until + tick) * REFILL
                self.dash_until, self.keys.changed = tick, True
        elif self.keys.held == keys.BOTH and (left := DASH - max(self.charged - tick, 0) // REFILL) >= _LEAST_DASH:
            self.dash_from, self.dash_until, self.keys.changed = tick, tick + left, True
            self.charged = self.dash_until + DASH * REFILL

    def empower(self, powers: Sequence[int], speed: int, tick: int) -> tuple[int, int]:
        """Be under just these power-ups after `tick`. Returns the speed and width for a line whose own is `speed`."""
        count = powers.count
        self.ghost = count(Power.GHOST) > 0
        self.reversed = count(Power.OTHERS_REVERSED) % 2 == 1
        if self.square != (self._always_square or Power.OTHERS_SQUARE in powers):
            self.square = not self.square
            self.turns.clear()
            self.last_turns = [(tick + 1, 0)] * 3
            self.keys.changed = True
        faster = count(Power.FASTER) + count(Power.OTHERS_FASTER) - count(Power.SLOWER) - count(Power.OTHERS_SLOWER)
        thicker = count(Power.OTHERS_THICKER) - count(Power.THINNER)
        self.pace = round(speed * SPEED_STEP ** _capped(faster))
        return self._speed(tick), WIDTHS[CAP + _capped(thicker)]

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
