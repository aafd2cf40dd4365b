"""The turn system, for every table game.

A move goes into the match at once, but its outcome is shown only when it has been stored
and the move before it has had its pause.
"""

from collections import deque
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from netgame.games.arena.line import RATE
from netgame.games.contract import IllegalMove
from netgame.games.table import TableGame, join_names
from netgame.protocol.text import clean
from netgame.protocol.updates import Table
from netgame.server.party.clocks import Clocks, Turn
from netgame.server.party.effects import Refused, Stored, Think
from netgame.server.party.play import Play
from netgame.server.party.players import Player
from netgame.server.party.ranking import Finisher
from netgame.server.party.seats import STAND_IN, Seat
from netgame.store.records import SavedMatch, SavedMove

if TYPE_CHECKING:
    from netgame.server.party.room import Room

STAND_IN_SECONDS = 3.0
"""From the last sign of life. A quick reconnect loses no move."""
MISSED_TURNS = 2
REPLAY_PACE = 1.2


@dataclass
class Outcome:
    """The table after one move."""

    step: int
    views: dict[int | None, dict[str, Any]]
    turns: list[int]
    to_move: tuple[int, ...]
    pause: float
    reflex_seconds: float | None
    deal: int
    stored: bool = False


class TablePlay(Play):
    def __init__(self, room: "Room", game: TableGame, saved: SavedMatch | None = None) -> None:
        super().__init__(room, saved.id if saved else room.hall.new_match_id())
        self._game = game
        self._seats = list(room.seating.seats)
        self._names = [seat.name for seat in self._seats]
        seed = self.hall.random.getrandbits(128)
        self._match = game.start(len(self._seats), room.options, seed, saved.decks if saved else None)
        self._pace = float(room.options.get("pace", 0))
        self._clocks = Clocks(float(room.options.get("turn_seconds", 0)))
        self._step = 0
        self._turns = [1] * len(self._seats)
        self._missed = [0] * len(self._seats)
        self._coming: deque[Outcome] = deque()
        self._shown = self._outcome()
        self._held_until = 0.0

    def begin(self) -> None:
        self.record_seats()
        self._record_view(self._shown)
        self.save()
        self._publish(self._shown)

    def resume(self, moves: list[SavedMove]) -> None:
        for move in moves:
            self._apply(move.seat, move.move)
        self._publish(self._outcome())

    def saved(self) -> SavedMatch:
        return replace(self._saved(), decks=list(self._match.dealer.dealt))

    @property
    def storing(self) -> bool:
        return any(not outcome.stored for outcome in self._coming)

    # What players ask

    def move(self, seat: Seat, turn: int, move: str) -> None:
        number = seat.number
        self.wake(seat)
        if turn < self._turns[number]:
            raise Refused("Too late", "That turn has been played already. Look at the table as it is now.")
        if number not in self._shown.to_move:
            waiting = join_names([self._names[other] for other in self._shown.to_move])
            raise Refused("Not your turn", f"It is not your turn. Wait for {waiting}.")
        if not turn == self._turns[number] == self._shown.turns[number]:
            raise Refused("Wrong turn", "A move must name the turn that the last table message gave.")
        try:
            self._make(number, clean(move))
        except IllegalMove as error:
            raise Refused("Illegal move", self._game.with_names(str(error), self._names)[:500]) from None

    def more_time(self, seat: Seat) -> None:
        self.wake(seat)
        self._clocks.extend(seat.number)
        self.hall.tell(self.room.members, "extra", f"{seat.name} asked for two extra minutes.")
        self.show_all()

    def wake(self, seat: Seat) -> None:
        """The seat's player has acted, so no bot plays for them."""
        self._missed[seat.number] = 0
        if seat.idle:
            seat.idle = False
            self.hall.tell(self.room.members, "returned", f"{seat.name} is playing again.")
            self.room.changed()

    def hand_over(self, seat: Seat) -> None:
        if seat.present:
            seat.idle, self._missed[seat.number] = False, 0
            if turn := self._clocks.turns.get(seat.number):
                turn.announced = False

    def conclude(self) -> None:
        if not self._match.to_move and not self.storing:
            while self._coming:
                self._publish(self._coming.popleft())

    def vacated(self) -> None:
        if not self._game.ranked:
            self.room.abandon("")
        elif self._game.duel or not self.room.seating.people:
            self._finish()
        else:
            self.save()

    # Showing the table

    def show(self, player: Player) -> None:
        seat = next((seat.number for seat in self._seats if seat.owner is player), None)
        self.hall.send(player, self._table(seat))
        if self.final:
            self.hall.send(player, self.final)

    def show_all(self) -> None:
        for seat in self._seats:
            if seat.owner and seat.present:
                self.hall.send(seat.owner, self._table(seat.number))
        owners = {seat.owner for seat in self._seats}
        self.hall.send([member for member in self.room.members if member not in owners], self._table(None))

    def _table(self, seat: int | None) -> Table:
        shown, clocks = self._shown, self._clocks
        return Table(
            *(self.id, shown.step, self._names, shown.views[seat]),
            turn=0 if seat is None else shown.turns[seat],
            hold=0.0 if self.final else max(0.0, self._held_until - clocks.now),
            clocks=[] if self.final else clocks.readings(),
            extra=clocks.extra[:],
        )

    def _outcome(self) -> Outcome:
        match = self._match
        views = {seat: match.view(seat) for seat in (None, *range(match.players))}
        deal = len(match.dealer.dealt)
        return Outcome(self._step, views, self._turns[:], match.to_move, match.pause, match.reflex_seconds, deal)

    def _record_view(self, outcome: Outcome) -> None:
        self.record(Table(self.id, outcome.step, self._names, outcome.views[None], hold=outcome.pause * REPLAY_PACE))

    def _publish(self, outcome: Outcome) -> None:
        clocks = self._clocks
        if outcome.deal != self._shown.deal:
            clocks.new_deal()
        self._shown = outcome
        self._held_until = clocks.now + outcome.pause * self._pace
        clocks.give(((seat, outcome.turns[seat]) for seat in outcome.to_move), self._held_until, outcome.reflex_seconds)
        self.show_all()
        if not outcome.to_move:
            self._finish()

    def _finish(self) -> None:
        scores = self._shown.views[None]["scores"]  # The match itself may be a move ahead of the store.
        self.finish([Finisher(s.saved(), scores[s.number], self._match.side(s.number)) for s in self._seats])

    # Moves

    def _apply(self, seat: int, move: str) -> None:
        match = self._match
        before, pause = match.to_move, match.pause
        match.play(seat, move)
        self._step += 1
        self.ticks += round(max(1.0, pause) * REPLAY_PACE * RATE)
        for other in before:
            if other == seat or other not in match.to_move:
                self._turns[other] += 1

    def _make(self, seat: int, move: str) -> None:
        deals = len(self._match.dealer.dealt)
        self._apply(seat, move)
        outcome = self._outcome()
        self._coming.append(outcome)
        self._record_view(outcome)
        id, record, saved = self.id, self.take_record(), self.saved() if outcome.deal != deals else None
        self.hall.effects.append(
            Stored(
                lambda store: store.add_move(id, outcome.step, SavedMove(seat, move), record, saved),
                partial(self._was_stored, outcome),
                self.room.id,
            )
        )

    def _was_stored(self, outcome: Outcome, _: object) -> None:
        outcome.stored = True
        self._go_on()

    def _thought(self, seat: int, turn: Turn, move: str | None) -> None:
        legal = self._shown.views[seat]["legal"]
        if self._clocks.turns.get(seat) is turn:
            turn.thought = move if move in legal else self.hall.random.choice(legal)
            self._go_on()

    def tick(self, seconds: float) -> None:
        self._clocks.now += seconds
        self._go_on()

    def _go_on(self) -> None:
        if self.room.play is not self:
            return
        clocks = self._clocks
        while not self.final and self._coming and self._coming[0].stored and clocks.now >= self._held_until:
            self._publish(self._coming.popleft())
        if self.final or self._coming or not self.room.running:
            return
        for number, turn in clocks.turns.items():
            if (move := self._due(self._seats[number], turn)) is not None:
                self._make(number, move)
                return

    def _due(self, seat: Seat, turn: Turn) -> str | None:
        """The move that the server makes for a seat now, if any."""
        clocks, hall = self._clocks, self.hall
        if self._needs_bot(seat):
            if not turn.asked:
                turn.asked = True
                view, then = self._shown.views[seat.number], partial(self._thought, seat.number, turn)
                seed = hall.random.getrandbits(32)
                hall.effects.append(Think(self._game.name, seat.bot or STAND_IN, seed, view, then, self.room.id))
            # After a pause for reading, the bot has no need to wait again.
            pause = self._pace / 3 if self._shown.pause else self._pace
            if turn.thought is not None and clocks.now >= turn.begins + pause:
                return turn.thought
        elif seat.owner and seat.present and not turn.announced and clocks.now >= turn.begins:
            turn.announced = True
            hall.tell(seat.owner, "turn", "Your turn.")
        if not clocks.is_up(turn):
            return None
        if not turn.reflex and not self._needs_bot(seat):
            self._miss(seat)
        return hall.random.choice(self._match.timeout_moves(seat.number))

    def _needs_bot(self, seat: Seat) -> bool:
        if seat.owner is None or seat.idle:
            return True
        since = max(seat.owner.gone_since, self.room.attended_changed)
        return not seat.present and self.hall.now >= since + STAND_IN_SECONDS

    def _miss(self, seat: Seat) -> None:
        self._missed[seat.number] += 1
        self.hall.tell(self.room.members, "timeout", f"{seat.name} ran out of time, so the server moved for them.")
        if self._missed[seat.number] >= MISSED_TURNS:
            seat.idle = True
            self.hall.tell(self.room.members, "idle", f"A bot plays for {seat.name} until they act again.")
            self.room.changed()
