"""A room and its matches: starting them, ending them early, and letting their time pass."""

from typing import NamedTuple

from netgame.games.arena.game import ArenaGame
from netgame.games.table import TableGame
from netgame.protocol.codes import Kind, Stop, Title
from netgame.protocol.text import fold
from netgame.server.party.effects import Refused
from netgame.server.party.match.arena import RunningArena
from netgame.server.party.match.base import RunningMatch
from netgame.server.party.match.table import RunningTable
from netgame.server.party.players import Player
from netgame.server.party.room.members import Members
from netgame.server.party.room.starter import RESULT_SECONDS
from netgame.server.party.seats import STAND_IN, Seat
from netgame.store.records import SavedMatch, SavedMove

HOST_AWAY_SECONDS = 15.0
READING_SECONDS = 20.0
"""How long a match waits at its start for someone who has the rules open."""


class Conduct(NamedTuple):
    """How one person took part in a match that has ended."""

    name: str
    left: bool
    absent: bool
    """Whether they never acted, or were away for most of it."""
    idle: bool
    """Whether a bot was playing for them at the end, because they had let their turns run out."""
    missed: int


def _is_reading(player: Player) -> bool:
    return player.session is not None and player.session.reading


class Room(Members):
    _readers_until = 0.0
    conduct: tuple[Conduct, ...] = ()
    """Of the people in the last match."""

    def enter(self, player: Player, watch: bool) -> None:
        super().enter(player, watch)
        self.start_if_due()

    def start(self) -> None:
        seating, game = self.seating, self.game
        try:
            if not self.policy.fills_with_bots:
                game.check_players(min(len(seating.everyone), seating.size), self.options)
        except ValueError as error:
            raise Refused(Title.CANNOT_START_YET, f"{error} Add a bot, or wait for someone.") from None
        if self.match and self.playing:
            self.match.conclude()
        if self.playing:
            self.break_off("The host has restarted the match.")
        elif self.match and game.duel:
            seating.seats.reverse()
        seating.settle()
        self._fill()
        for seat in seating.seats:
            seat.ready = seat.idle = seat.walkover = False
            seat.moves = seat.missed = 0
        self._stop_waiting()
        self.powers.begin_match()
        self._attendance.expect([])
        self.paused, self._told_cause, self._resumes = False, None, 0.0
        if isinstance(game, ArenaGame):
            self.set_options(self.options)
        else:
            if game.seats_by_lot:
                self._context.random.shuffle(seating.seats)
            seating.renumber()
        self.match = self._new_match(None)
        self.readers = [player for player in self.members if _is_reading(player) and seating.seated(player)]
        self._readers_until = self._context.now + READING_SECONDS
        self.publish()
        self.match.begin()

    def resume(self, saved: SavedMatch, moves: list[SavedMove], owners: dict[str, Player]) -> None:
        """Take up a stored match, which waits for its players."""
        self.members = list(owners.values())
        self.host = owners.get(saved.host) or self.members[0]
        self.seating.seats = [Seat.restore(seat, owners.get(seat.owner)) for seat in saved.seats]
        self.paused = saved.paused
        self._attendance.expect(self.members)
        self.match = self._new_match(saved)
        self.match.resume(moves)

    def _new_match(self, saved: SavedMatch | None) -> RunningMatch:
        if isinstance(self.game, ArenaGame):
            return RunningArena(self._context, self, self.game, saved)
        assert isinstance(self.game, TableGame)
        return RunningTable(self._context, self, self.game, saved)

    def begin_round(self) -> int:
        self.publish()
        self._rounds += 1
        return self._rounds

    def _fill(self) -> None:
        """Add bots up to the game's minimum or `fill`, and remove those that only an earlier match needed."""
        seating = self.seating
        needed = self.game.filled(sum(not seat.filler for seat in seating.seats), self.options)
        for seat in [seat for seat in seating.seats if seat.filler][: max(0, len(seating.seats) - needed)]:
            seating.remove(seat)
        while len(seating.seats) < needed:
            self.add_bot(STAND_IN, filler=True)

    def start_if_due(self) -> None:
        deadline = self.starter.deadline
        if (
            deadline is not None
            and self._context.now >= deadline
            and self.attended
            and not self.playing
            and self.policy.hosted
        ):
            self.start()

    def abandon(self, message: str) -> None:
        """End the match without a result."""
        if self.match:
            self._note_conduct(self.match)
            self.match.discard()
        self.match = None
        self._clear_up(set())
        if message:
            self.announce(Kind.ABANDONED, message)

    def stop(self, message: str, host: Player | None = None) -> None:
        """End the match as it stands."""
        if self.match and self.playing:
            self.announce(Kind.ABANDONED, message)
            self.match.stop(message, host)

    def break_off(self, void_message: str = "") -> None:
        """End the match for its host: with no result if they give a message for that and may, or else as it stands."""
        assert self.match and self.host
        others = self.match.concerns_others(self.host)
        self.match.conclude()
        if void_message and self.free_restart:
            self.powers.restarts += others
            self.abandon(void_message)
        else:
            price = ", and so finishes last" if others and self.seating.seated(self.host) else ""
            self.stop(f"{self.host.name} has ended the match as it stands{price}.", self.host)

    def void(self, message: str) -> None:
        """End the match without a result, unless it is decided already."""
        if self.match and self.playing:
            self.match.conclude()
        if self.playing:
            self.abandon(message)

    def _note_conduct(self, match: RunningMatch) -> None:
        self.conduct = tuple(
            Conduct(seat.name, seat.left, match.was_absent(seat.saved()), seat.idle, seat.missed)
            for seat in self.seating.seats
            if not seat.bot
        )

    def match_over(self) -> None:
        if self.match:
            self._note_conduct(self.match)
        self._clear_up({seat.number for seat in self.seating.seats})
        self.starter.unanimous = self.game.duel and all(seat.played for seat in self.seating.seats)
        self.starter.read_by = self._context.now + RESULT_SECONDS
        self.powers.restarts = 0
        self.publish()

    def _clear_up(self, in_result: set[int]) -> None:
        for seat in self.seating.seats:
            seat.idle, seat.played = False, True
        self.paused = self.starter.unanimous = False
        self.seating.settle(in_result)

    # What a cup asks of its tables

    def give_back(self, seconds: float) -> None:
        if self.match and self.playing:
            self.match.give_back(seconds)

    def hurry(self, message: str) -> None:
        """Give the last call."""
        if self.playing and message:
            self.announce(Kind.WARNING, message)
        if self.playing and isinstance(self.match, RunningTable):
            self.match.hurry()

    def set_idle(self, name: str, idle: bool = True) -> None:
        """Let a bot play for someone at a table until they act, or give them their seat back."""
        seat = self.seating.named(fold(name))
        if seat and self.playing and isinstance(self.match, RunningTable):
            if idle:
                seat.idle = True
            else:
                self.match.wake(seat)

    @property
    def awaited_seats(self) -> list[Seat]:
        """The seats that keep the match waiting: by a slow turn, or because all of its players have dropped."""
        if self.playing and self.stopped == Stop.DESERTED:
            return self.seating.people
        return self.match.slow_seats if self.playing and isinstance(self.match, RunningTable) else []

    # Time

    def tick(self, seconds: float) -> None:
        now, host = self._context.now, self.host
        if self._context.on_break:
            if self.match and self.playing:
                self.match.tick(0.0)
            return
        if self.readers:
            waits = self.playing and now < self._readers_until
            self.readers = [
                reader for reader in self.readers if waits and _is_reading(reader) and reader.room == self.id
            ]
            self.publish()
        if self._attendance.is_stale(now):
            self.publish()
        is_away = host and host.session is None and now >= host.gone_since + HOST_AWAY_SECONDS
        if is_away and self.attended and not self._attendance.awaits(host, now):
            self._pass_host()
            self.publish()
        if self.paused and self.others_wait:
            self.powers.pause_seconds -= seconds
            if self.powers.pause_seconds <= 0:
                self.pause(False, "The time for pauses is used up, so the match goes on.")
                self.publish()
        if self.match is None or self.match.final:
            self.start_if_due()
            return
        stopped = self.stopped
        if self._resumes and not stopped:  # The countdown has ended, which the members have yet to hear.
            self._resumes = 0.0
            self.publish()
        is_overdue = not self.attended and now >= self.stop_changed + self.policy.desertion_seconds
        if is_overdue and self.policy.hosted:
            self._give_up()
        elif is_overdue and stopped == Stop.DESERTED:
            self._attendance.is_waived = True
            self.publish()
        else:
            self.match.tick(0.0 if stopped else seconds)

    def _give_up(self) -> None:
        """End a match to which nobody has come back. Those who wait for a seat, if any, get the room."""
        absent = dict.fromkeys(seat.owner for seat in self.seating.seats if seat.owner)
        end = self.stop if self.match and self.match.has_excuses else self.abandon
        end("No player came back for 30 minutes, so the match has ended.")
        for player in absent:
            if player in self.members:
                self.leave(player)
