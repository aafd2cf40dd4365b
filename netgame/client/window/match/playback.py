"""A replay as match states, at any moment of it."""

from bisect import bisect_right
from typing import TypeVar

from msgspec.structs import replace

from netgame.client.window.boards import has_board
from netgame.client.window.boards.state import MatchState
from netgame.games.arena.clip import Clip
from netgame.games.arena.corners import BadPage
from netgame.games.arena.line import RATE
from netgame.games.arena.view import Arena
from netgame.protocol import ProtocolError, replay
from netgame.protocol.updates import Room, Scoreboard, Table

T = TypeVar("T")
_LAST_MOVE_TICKS = 2 * RATE


def _latest(entries: list[tuple[int, T]], at: float) -> tuple[int, T] | None:
    index = bisect_right(entries, at, key=lambda entry: entry[0])
    return entries[index - 1] if index else None


class Playback:
    """Times are in ticks. Raises ProtocolError for a replay that cannot be shown."""

    def __init__(self, data: bytes) -> None:
        entries = replay.read(data)
        self._rooms = [(at, message) for at, message in entries if isinstance(message, Room)]
        self._boards = [(at, message) for at, message in entries if isinstance(message, Scoreboard)]
        self.tables = [(at, message) for at, message in entries if isinstance(message, Table)]
        try:
            self._clips = [(at, Clip(m.pages, m.statuses)) for at, m in entries if isinstance(m, replay.Clip)]
        except BadPage:
            raise ProtocolError("The replay is damaged.") from None
        if not self._rooms or not has_board(self._rooms[0][1].game):
            raise ProtocolError("The replay is of a game that this netgame does not have. Upgrade netgame.")
        self.game = self._rooms[0][1].game
        self._boards = [(at, self._with_faces(at, board)) for at, board in self._boards]
        self.length = entries[-1][0] + _LAST_MOVE_TICKS * bool(self.tables)
        self._arena = Arena()

    def _with_faces(self, at: int, board: Scoreboard) -> Scoreboard:
        """Releases before 1.2.0 stored colours and teams with the room's seats alone."""
        seats = {seat.name: seat for seat in (_latest(self._rooms, at) or self._rooms[0])[1].seats}
        rows = [
            replace(row, colour=seat.colour, team=row.team or seat.team) if (seat := seats.get(row.name)) else row
            for row in board.rows
        ]
        return replace(board, rows=rows)

    def stepped(self, at: float, direction: int) -> float:
        """One move on or back at a table, and one tick in an arena."""
        if not self.tables:
            return min(max(int(at) + direction, 0), self.length)
        index = bisect_right(self.tables, at, key=lambda entry: entry[0]) - 1 + direction
        return self.length if index >= len(self.tables) else self.tables[max(index, 0)][0] + RATE

    def state(self, at: float) -> MatchState:
        board = _latest(self._boards, at)
        state = MatchState((_latest(self._rooms, at) or self._rooms[0])[1], board[1] if board else None)
        if table := _latest(self.tables, at):
            state.table = table[1]
            if at < self.length:
                state.age = state.elapsed = (at - table[0]) / RATE
        state.describe()
        if found := _latest(self._clips, at):
            began, clip = found
            try:
                self._arena.show(began, clip.pages_at(clip.first + int(at) - began))
            except BadPage:
                return state
            state.arena = self._arena
        return state
