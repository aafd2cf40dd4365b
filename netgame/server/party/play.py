"""What a room needs of a running match, at a table or in an arena."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from netgame.protocol import replay
from netgame.protocol.text import fold
from netgame.protocol.updates import Room as RoomUpdate
from netgame.protocol.updates import Score, Scoreboard
from netgame.server.party.effects import Stored
from netgame.server.party.players import Player
from netgame.server.party.ranking import Finisher, rank
from netgame.server.party.seats import Seat
from netgame.store.records import Result, SavedMatch, SavedPlayer

if TYPE_CHECKING:
    from netgame.server.party.room import Room


class Play(ABC):
    def __init__(self, room: "Room", id: int) -> None:
        self.room = room
        self.hall = room.hall
        self.id = id
        self.final: Scoreboard | None = None
        self.ticks = 0
        """The length of the replay so far."""
        self._entries: list[bytes] = []

    @abstractmethod
    def tick(self, seconds: float) -> None:
        """`seconds` is 0 while the match is paused."""

    @abstractmethod
    def show(self, player: Player) -> None:
        """Bring someone who arrives or returns up to date."""

    @abstractmethod
    def hand_over(self, seat: Seat) -> None:
        """The seat's player has dropped, or is back."""

    @abstractmethod
    def conclude(self) -> None:
        """Finish at once if the match is decided and only lingers on show, so that nobody can undo its result."""

    @abstractmethod
    def vacated(self) -> None:
        """Someone has left a seat for good."""

    @abstractmethod
    def saved(self) -> SavedMatch: ...

    def _saved(self) -> SavedMatch:
        room = self.room
        owners = dict.fromkeys(seat.owner for seat in room.seating.seats if seat.owner)
        return SavedMatch(
            *(self.id, room.game.name, room.name, room.host.name if room.host else "", dict(room.options)),
            seats=[seat.saved() for seat in room.seating.seats],
            players=[SavedPlayer(owner.name, owner.code_hash, owner.program) for owner in owners],
            preset=room.starter.preset is not None,
        )

    def record(self, message: replay.Recorded, at: int | None = None) -> None:
        self._entries.append(replay.entry(self.ticks if at is None else at, message))

    def record_seats(self) -> None:
        room = self.room
        seats = [seat.info() for seat in room.seating.seats]
        self.record(RoomUpdate(room.id, room.name, room.game.name, "playing", "", room.options, seats, match=self.id))

    def take_record(self) -> bytes:
        entries, self._entries = self._entries, []
        return b"".join(entries)

    def save(self, with_record: bool = True) -> None:
        match, record = self.saved(), self.take_record() if with_record else b""
        self.hall.effects.append(Stored(lambda store: store.save(match, record)))

    def discard(self) -> None:
        id = self.id
        self.hall.effects.append(Stored(lambda store: store.discard(id)))

    def finish(self, finishers: list[Finisher], rounds: int = 0) -> None:
        hall, game = self.hall, self.room.game
        result = Result(self.id, game.name, rank(game, finishers, hall.results))
        numbers = {fold(one.seat.name): one.seat.number for one in finishers}
        seated = {seat.key for seat in self.room.seating.seats}
        self.final = Scoreboard(
            self.id,
            [Score(numbers[fold(e.name)], e.name, e.score) for e in result.entries if fold(e.name) in seated],
            rounds,
            winners=[entry.name for entry in result.entries if entry.outcome != "lost"],
            final=True,
            awards={entry.name: entry.points for entry in result.entries if entry.points},
        )
        self.record(self.final)
        record = self.take_record()
        hall.effects.append(Stored(lambda store: store.finish(result, record)))
        hall.results.append(result)
        hall.stale |= {"standings", "players"}
        hall.send(self.room.members, self.final)
        self.room.match_over()
