"""What the heads of a round run into: lines, bare heads and obstacles."""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_

from netgame.games.arena.collision import Grid, neck, touch
from netgame.games.arena.copying import twin
from netgame.games.arena.corners import SEATS
from netgame.games.arena.driver import Driver
from netgame.games.arena.line import FINE, Line
from netgame.games.arena.status import WALL, Status
from netgame.games.arena.traffic import NoTraffic, Places, Traffic


class Field:
    def __init__(self, status: Status, laid: Grid | None = None) -> None:
        """`laid` has the discs of a round that is taken over."""
        self._map = status
        self._grid = laid.copy() if laid else Grid()
        self._traffic = NoTraffic() if laid else Traffic(status.width, status.height, status.square, bool(status.limit))
        self.gone: frozenset[int] = frozenset()
        """The seats whose lines have faded."""

    def copy(self, lines: Iterable[Line]) -> "Field":
        """Return a copy. The lines are filed first, or every copy would have to file them for itself."""
        for line in lines:
            self._grid.file(line)
        other = twin(self)
        other._grid, other._traffic = self._grid.copy(), twin(self._traffic)
        return other

    def kink(self, line: Line) -> None:
        self._traffic.kink(line)

    def forget(self, seat: int) -> None:
        """Take away a seat's line, to make way for its next."""
        self._grid.drop(seat)
        self._traffic.forget(seat)
        self.gone -= {seat}

    def has_traffic(self, x: int, y: int, drivers: Sequence[Driver]) -> bool:
        """Whether a line may be within about 8 units of a fine place inside the walls."""
        if isinstance(self._traffic, NoTraffic):
            return self.has_line(Line(SEATS, x, y, 0, 0), x, y, 24, drivers)
        return bool(self._traffic.near(x, y))

    def has_line(self, line: Line, x: int, y: int, width: int, drivers: Sequence[Driver]) -> bool:
        if not (suspects := self._traffic.near(x, y) & ~(1 << line.seat)):
            return False
        self._file(suspects, drivers)
        return self._grid.hit(Line(line.seat, x, y, 0, 0, width - line.width), x, y, 0, self.gone) is not None

    def move(self, lines: Sequence[Line], drivers: Sequence[Driver]) -> dict[int, int]:
        """Move the living lines. Returns what each head hit, by seat, but for the arena's walls."""
        moves = [(line, line.step()) for line in lines]
        close = self._traffic.close_calls(moves)
        causes = self._line_hits(close, moves, drivers) if close else {}
        if self._map.blocks:
            for line in lines:
                if self._map.blocked(line.x, line.y, line.width):
                    causes.setdefault(line.seat, WALL)
        return causes

    def _file(self, suspects: int, drivers: Sequence[Driver]) -> None:
        for driver in drivers:
            if suspects >> driver.line.seat & 1:
                self._grid.file(driver.line)

    def _line_hits(
        self, close: dict[Line, int], moves: list[tuple[Line, Places]], drivers: Sequence[Driver]
    ) -> dict[int, int]:
        ghosts = [driver.line for driver in drivers if driver.ghost]
        for ghost in ghosts:
            close.pop(ghost, None)
        if not close:
            return {}
        # A head in a gap lays no disc, but it is drawn, so it is deadly.
        bare = [move for move in moves if move[0].gap and move[0] not in ghosts]
        self._file(reduce(or_, close.values()), drivers)
        return {
            line.seat: cause
            for line, places in moves
            if line in close and (cause := self._line_hit(line, places, bare)) is not None
        }

    def _line_hit(self, line: Line, places: Places, bare: list[tuple[Line, Places]]) -> int | None:
        later = len(places)
        for x, y in places:
            later -= 1
            own = neck(line, x, y, 0 if line.gap else later)
            if (cause := self._grid.hit(line, x, y, own, self.gone)) is not None:
                return cause
            for other, passed in bare:
                if other is not line and abs(other.x - x) < 32 * FINE:
                    for place in passed:
                        if touch(x, y, line.width, *place, other.width):
                            return other.seat
        return None
