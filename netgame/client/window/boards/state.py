"""All that a board draws from. A live match, the projector and a replay each make one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, cast

from typing_extensions import TypeVar

from netgame import games
from netgame.client.forecast import Sent
from netgame.client.tick_clock import Moment
from netgame.games.arena.view import Arena
from netgame.games.contract import Game
from netgame.games.table import CommonView, TableGame
from netgame.present import match, result
from netgame.present.model import Banner
from netgame.protocol.rows import SeatInfo
from netgame.protocol.updates import Room, Scoreboard, Table

V_co = TypeVar("V_co", bound=CommonView, default=CommonView, covariant=True)


def _ignore(text: str) -> None:
    pass


@dataclass
class MatchState:
    room: Room
    scoreboard: Scoreboard | None = None
    arena: Arena | None = None
    table: Table | None = None
    age: float = 1e6
    """Seconds since the table's last move was shown, for what slides."""
    elapsed: float = 1e6
    """Seconds of play since the table message came, for its clocks and its hold."""
    mine: dict[int, str] = field(default_factory=dict)
    """The seats at this window, each with the names of its keys in an arena."""
    moment: Moment | None = None
    """Where the clock stands in an arena that is live. Without it the snapshot is drawn as it is."""
    sent: dict[int, Sent] = field(default_factory=dict)
    silent: bool = False
    """Whether snapshots have stayed away for so long that the clock has stopped."""
    my_turn: bool = False
    hint: str = ""
    """For this turn, once the player has asked."""
    status: str = ""
    held_status: str = ""
    halt: Banner | None = None
    verdict: Banner | None = None
    """These four are those of the `Match` screen."""
    play: Callable[[str], None] = _ignore
    refuse: Callable[[str], None] = _ignore
    """Tells the player why a move is not allowed."""

    def describe(self) -> None:
        """Fill in the words for a match that has no `Match` screen: one that is over, or a replay."""
        room, table, board = self.room, self.table, self.scoreboard
        if table:
            self.status, self.held_status = (match.table_status(room, table, board, held) for held in (False, True))
        self.halt, self.hint = match.halt(room), ""
        if board:
            self.verdict = result.headline(room.game, board) if board.final else match.verdict(board)

    @property
    def game(self) -> Game:
        return games.load(self.room.game)

    @property
    def seats(self) -> dict[int, SeatInfo]:
        return {seat.seat: seat for seat in self.room.seats}


@dataclass
class TableState(Generic[V_co]):
    """The state of a match at a table, once its first view has come. Unless it is told the game's view type,
    it knows only the keys that all views share."""

    match: MatchState
    update: Table
    game: TableGame

    @property
    def view(self) -> V_co:
        # The one place where a view off the wire gets its type: the board was chosen by the room's game.
        return cast(V_co, self.update.view)

    @property
    def names(self) -> list[str]:
        return self.update.names

    @property
    def hold(self) -> float:
        """Seconds for which the last move is still on show: a finished trick, or a score sheet."""
        return max(self.update.hold - self.match.elapsed, 0.0)

    @property
    def winners(self) -> list[int]:
        """The seats that have won. The final scoreboard has the last word, since someone who has left cannot win."""
        board = self.match.scoreboard
        if board and board.final:
            return [seat for seat, name in enumerate(self.names) if name in board.winners]
        return list(self.update.view["winners"])

    @property
    def ranking(self) -> list[int]:
        """The seats, best first: by their final places once there are some, and until then by their scores."""
        board, scores = self.match.scoreboard, self.update.view["scores"]
        places = {row.name: row.place for row in board.rows} if board and board.final else {}
        return sorted(range(len(scores)), key=lambda seat: (places.get(self.names[seat], len(scores)), -scores[seat]))

    def seat(self, number: int) -> SeatInfo:
        name = self.names[number]
        known = next((seat for seat in self.match.room.seats if seat.name == name), None)
        return known or SeatInfo(number, name, "", number, away="left")

    def clock(self, seat: int) -> tuple[float, float] | None:
        """Seconds left and in all, while the seat's clock runs."""
        running = max(self.match.elapsed - self.update.hold, 0.0)
        return next(((max(c.left - running, 0.0), c.total) for c in self.update.clocks if c.seat == seat), None)
