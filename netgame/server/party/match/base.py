"""What a room needs of a running match, at a table or in an arena."""

from abc import ABC, abstractmethod
from typing import ClassVar

from netgame.games.contract import Game
from netgame.games.table import join_names
from netgame.protocol import replay
from netgame.protocol.text import fold
from netgame.protocol.updates import Room as RoomUpdate
from netgame.protocol.updates import Score, Scoreboard, Trap
from netgame.server.party.context import Context
from netgame.server.party.match.ranking import Finisher, rank
from netgame.server.party.match.venue import Venue
from netgame.server.party.players import Player
from netgame.server.party.seats import Seat
from netgame.store.records import Entry, Excuse, Result, SavedMatch, SavedMove


class RunningMatch(ABC):
    resume_seconds: ClassVar[float] = 0.0
    """The warning before it moves again after a pause."""

    def __init__(self, context: Context, room: Venue, game: Game, saved: SavedMatch | None) -> None:
        self._context = context
        self._outbox = context.outbox
        self._room = room
        self._game = game
        self.id = saved.id if saved else context.results.new_match_id()
        self.discarded = False
        self.final: Scoreboard | None = None
        self.ticks = 0
        """The length of the replay so far."""
        self.written = 0
        """Its latest call to the store that the room must wait for."""
        seats = [*saved.seats, *(seat for seat, _ in saved.leavers)] if saved else []
        self.has_excuses = any(seat.excuse for seat in seats)
        """Whether someone who has gone is owed a result."""
        self._conceding: str | None = None
        self._counts = True
        self._ending = ""
        """Why it was cut short."""
        self._entries: list[bytes] = []

    @property
    def storing(self) -> bool:
        """Whether a move has yet to be stored."""
        return False

    @property
    @abstractmethod
    def progress(self) -> str: ...

    @abstractmethod
    def begin(self) -> None: ...

    @abstractmethod
    def resume(self, moves: list[SavedMove]) -> None:
        """Instead of `begin`, for a match from the store."""

    @abstractmethod
    def tick(self, seconds: float) -> None:
        """`seconds` is 0 while the match is paused."""

    @abstractmethod
    def show(self, player: Player) -> None:
        """Bring someone who arrives or returns up to date."""

    @abstractmethod
    def show_clocks(self) -> None:
        """The match has stopped or is running again."""

    @abstractmethod
    def wake(self, seat: Seat) -> None:
        """The seat's player has acted, so no bot plays for them."""

    @abstractmethod
    def hand_over(self, seat: Seat) -> None:
        """The seat's player has dropped, or is back."""

    @abstractmethod
    def conclude(self) -> None:
        """Finish at once if the match is decided and only lingers on show, so that nobody can undo its result."""

    @abstractmethod
    def has_played(self, seat: Seat) -> bool:
        """Whether it has done more than turn up."""

    @abstractmethod
    def has_just_begun(self, host: Player) -> bool:
        """Whether nothing shows yet that the host is losing."""

    @abstractmethod
    def _finishers(self) -> list[Finisher]:
        """As they stand."""

    @abstractmethod
    def _finish(self) -> None: ...

    @abstractmethod
    def vacated(self) -> None:
        """Someone has left a seat for good."""

    @abstractmethod
    def saved(self) -> SavedMatch: ...

    def concerns_others(self, host: Player) -> bool:
        return self.has_excuses or any(not seat.bot and seat.device != host.name for seat in self._room.seating.seats)

    def stop(self, why: str, host: Player | None = None) -> None:
        """Finish with the scores as they stand. A host who asks for that picks the moment, so they must not gain."""
        self.conclude()
        if self.final:
            return
        self._ending = why
        if not self._game.ranked:
            self._room.abandon("")
            return
        if host and self.concerns_others(host):
            self._conceding = host.name
        elif host:
            self._counts = False
        for seat in self._room.seating.people:
            seat.walkover = seat.device != self._conceding and not self.has_played(seat)
        self._finish()

    def excuse(self, seat: Seat, host: Player, removed: bool) -> None:
        """The seat is being given up, because its player was removed or would not sit out the host's pause."""
        before = {entry.name: entry.place for entry in self._ranked(self._finishers())}
        host_leads = not removed and before.get(host.name, len(before)) < before[seat.name]
        seat.excuse = Excuse("" if host_leads else host.name)
        (entry,) = [entry for entry in self._ranked(self._finishers()) if entry.name == seat.name]
        seat.excuse, self.has_excuses = Excuse(seat.excuse.host, entry.outcome, entry.points), True

    def _team(self, seat: Seat) -> int:
        return seat.team

    def _finish_deserted(self) -> None:
        """Finish because too few have stayed to play on."""
        gone = [seat.name for seat in self._room.seating.seats if seat.left]
        self._ending = f"{join_names(gone)} left the match." if 0 < len(gone) <= 3 else "The others left the match."
        self._finish()

    def _ranked(self, finishers: list[Finisher]) -> list[Entry]:
        finishers = [one._replace(conceded=one.seat.device == self._conceding) for one in finishers]
        return rank(self._game, finishers, self._context.results.duels, self._counts)

    def record(self, message: replay.Recorded) -> None:
        self._entries.append(replay.entry(self.ticks, message))

    def record_seats(self) -> None:
        room = self._room
        seats = [seat.info() for seat in room.seating.seats]
        self.record(RoomUpdate(room.id, room.name, self._game.name, "playing", "", room.options, seats, match=self.id))

    def take_record(self) -> bytes:
        record = b"".join(self._entries)
        self._entries.clear()
        return record

    def save(self, with_record: bool = True) -> None:
        match, record = self.saved(), self.take_record() if with_record else b""
        self.written = self._outbox.store(lambda store: store.save(match, record), news_for=self._room.members)

    def discard(self) -> None:
        id, self.discarded = self.id, True
        self._outbox.store(lambda store: store.discard(id), news_for=self._room.members)

    def _traps(self) -> list[Trap]:
        """Return who has trapped whom, as a scoreboard has it."""
        return []

    def finish(self, finishers: list[Finisher], rounds: int = 0) -> None:
        results, game = self._context.results, self._game
        result = Result(self.id, game.name, self._ranked(finishers))
        seats = {seat.key: seat for seat in self._room.seating.seats}
        rows = [
            Score(seat.number, entry.name, entry.score, place=entry.place, team=self._team(seat), colour=seat.colour)
            for entry in result.entries
            if (seat := seats.get(fold(entry.name)))
        ]
        self.final = Scoreboard(
            self.id,
            rows,
            rounds,
            winners=[entry.name for entry in result.entries if entry.outcome != "lost"],
            final=True,
            awards={entry.name: entry.points for entry in result.entries if entry.points},
            ending=self._ending,
            traps=self._traps(),
        )
        self.record(self.final)
        self.written = results.add(result, self.take_record(), self._room.members)
        self._outbox.send(self._room.members, self.final)
        self._room.match_over()
