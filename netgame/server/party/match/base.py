"""The part of a running match that tables and arenas share: storing it, ending it early, and its result."""

from abc import ABC, abstractmethod
from collections import Counter
from typing import ClassVar

from netgame.games.contract import Game
from netgame.games.table import join_names
from netgame.present.highlights import DEEDS, weightiest
from netgame.protocol import replay
from netgame.protocol.rows import Highlight, Score, Trap
from netgame.protocol.text import fold
from netgame.protocol.updates import Room as RoomUpdate
from netgame.protocol.updates import Scoreboard
from netgame.server.party.context import Context
from netgame.server.party.match.ranking import Finisher, rank
from netgame.server.party.match.venue import Venue
from netgame.server.party.players import Player
from netgame.server.party.seats import Seat
from netgame.store.records import Entry, Excuse, Result, SavedMatch, SavedMove, SavedSeat


class RunningMatch(ABC):
    resume_seconds: ClassVar[float] = 0.0
    """How long it counts down before it moves again after a pause."""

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
        self.stakes = ""
        """What is about to be decided, if anything."""
        self.round = 0
        """The number of an arena's round that is on, and 0 at a table."""
        self.verdict: tuple[int | None, list[str]] = (None, [])
        """The last `round` that was decided, and its winners."""
        self.best: Highlight | None = None
        """The weightiest deed of a person."""
        self.deeds: Counter[tuple[str, str]] = Counter()
        """By kind and name."""

    @property
    def contenders(self) -> list[str]:
        """Those who can be picked to win the `round`, best first. There are none once it is too late."""
        seats = self._room.seating.seats
        return [] if self.stakes or len(seats) < 2 else [seat.name for seat in seats]

    def is_out(self, seat: Seat) -> bool:
        """Say whether a seat has nothing to do but watch, for now."""
        return False

    def _note(self, highlights: list[Highlight]) -> None:
        people = {seat.name for seat in self._room.seating.people} if highlights else ()
        deeds = [each for each in highlights if each.kind in DEEDS and each.name in people]
        self.deeds.update((each.kind, each.name) for each in deeds if each.seat is None)
        self.best = weightiest([self.best, *deeds] if self.best else deeds)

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
        """Go on with a match from the store. It is called instead of `begin`."""

    @abstractmethod
    def tick(self, seconds: float) -> None:
        """Let `seconds` pass, which is 0 while the match stands still."""

    @abstractmethod
    def show(self, player: Player) -> None:
        """Bring someone who arrives or returns up to date."""

    @abstractmethod
    def show_clocks(self) -> None:
        """Send everyone the clocks, since the match has stopped or is running again."""

    @abstractmethod
    def wake(self, seat: Seat) -> None:
        """Give the seat back to its idle player, who has acted."""

    @abstractmethod
    def change_driver(self, seat: Seat) -> None:
        """Pass the seat between its player and a stand-in, since the player has dropped or is back."""

    @abstractmethod
    def give_back(self, seconds: float) -> None:
        """Make up for the last `seconds`, in which the match went on although its players had been cut off."""

    @abstractmethod
    def was_absent(self, seat: SavedSeat) -> bool:
        """Say whether the seat's player never acted in this match, or was away for most of it."""

    @abstractmethod
    def conclude(self) -> None:
        """Finish at once if the match is decided and only lingers on show, so that nobody can undo its result."""

    @abstractmethod
    def has_played(self, seat: Seat) -> bool:
        """Say whether the seat has done more than turn up."""

    @abstractmethod
    def has_just_begun(self, host: Player) -> bool:
        """Say whether nothing shows yet that the host is losing."""

    @abstractmethod
    def _finishers(self) -> list[Finisher]:
        """Return everyone with their scores as they stand."""

    @abstractmethod
    def _finish(self) -> None: ...

    @abstractmethod
    def vacated(self) -> None:
        """Play on with a bot, or end the match, since someone has left a seat for good."""

    @abstractmethod
    def saved(self) -> SavedMatch: ...

    def concerns_others(self, host: Player) -> bool:
        """Say whether anyone beyond the host's own keyboard has a stake in the match."""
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
        """Secure what a seat has earned so far, since its player is removed or will not wait through a pause."""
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
        for_title = self._room.for_title
        finishers = [
            one._replace(
                conceded=one.conceded or one.seat.device == self._conceding,
                absent=for_title and not one.seat.bot and self.was_absent(one.seat),
            )
            for one in finishers
        ]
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
        names = {row.seat: row.name for row in rows}
        for trap in self.final.traps:
            self.deeds["trap", names.get(trap.seat, "")] += trap.times
        if not self.round:
            self.verdict = (0, self.final.winners)
        self.record(self.final)
        self.written = results.add(result, self.take_record(), self._room.members)
        self._outbox.send(self._room.members, self.final)
        self._room.match_over()
