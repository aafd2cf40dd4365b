"""Runs a match at a table, whatever its game: its turns, its moves and its hints.

A move goes into the match at once, but its outcome is shown only when it has been stored
and the move before it has had its pause.
"""

from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec.structs import replace

from netgame.games.arena.line import RATE
from netgame.games.contract import IllegalMove
from netgame.games.table import HINTS, TableGame, join_names
from netgame.present.highlights import at_table, stakes_at_table
from netgame.protocol import replay
from netgame.protocol.codes import Kind, Title
from netgame.protocol.rows import Highlight
from netgame.protocol.text import clean
from netgame.protocol.updates import Hint, Table
from netgame.server.party.context import Context
from netgame.server.party.effects import Refused, Think
from netgame.server.party.match.base import RunningMatch
from netgame.server.party.match.clocks import Clocks, Turn
from netgame.server.party.match.ranking import Finisher
from netgame.server.party.match.stand_ins import StandIns
from netgame.server.party.match.venue import Venue
from netgame.server.party.players import Player
from netgame.server.party.seats import STAND_IN, Seat
from netgame.store.records import SavedMatch, SavedMove, SavedSeat

OPENING_MOVES = 2
"""Whoever leaves with fewer moves than this gives a walkover."""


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


class RunningTable(RunningMatch):
    _game: TableGame

    def __init__(self, context: Context, room: Venue, game: TableGame, saved: SavedMatch | None = None) -> None:
        super().__init__(context, room, game, saved)
        self._seats = list(room.seating.seats)
        self._names = [seat.name for seat in self._seats]
        seed = self._context.random.getrandbits(128)
        self._match = game.start(len(self._seats), room.options, seed, saved.decks if saved else None)
        self._match.edition = saved.edition if saved else self._match.edition
        self._pace = float(room.options.get("pace", 0))
        self._clocks = Clocks(len(self._seats), float(room.options.get("turn_seconds", 0)))
        self._clocks.reserves = saved.reserves[:] if saved and saved.reserves else self._clocks.reserves
        self._extra = saved.extra[:] if saved else []
        self._hints = saved.hints[:] if saved and saved.hints else [0] * len(self._seats)
        self._step = 0
        self._turns = [1] * len(self._seats)
        self._stand_ins = StandIns(context, room, self._seats, self._clocks)
        self._coming: deque[Outcome] = deque()
        self._shown = self._outcome()
        self._held_until = 0.0
        self._highlights: list[Highlight] = []

    def begin(self) -> None:
        self.record_seats()
        self._record_view(self._shown)
        self.save()
        self._publish(self._shown)

    def resume(self, moves: list[SavedMove]) -> None:
        clocks, match = self._clocks, self._match
        for move in [*moves, None]:
            # The clocks follow the moves, so that extra time goes to the turn that had it, or was to have it.
            clocks.give(((seat, self._turns[seat]) for seat in match.to_move), 0.0, match.reflex_seconds)
            for seat, step in self._extra:
                if step == self._step:
                    with suppress(Refused):
                        clocks.extend(seat)
            if move:
                deals = len(match.dealer.dealt)
                self._apply(move.seat, move.move)
                if len(match.dealer.dealt) != deals:
                    clocks.new_deal()
        self._shown = self._outcome()
        self._publish(self._shown)

    def saved(self) -> SavedMatch:
        return replace(
            self._room.saved(self.id),
            decks=list(self._match.dealer.dealt),
            edition=self._match.edition,
            extra=self._extra[:],
            reserves=self._clocks.reserves[:],
            hints=self._hints[:],
        )

    @property
    def storing(self) -> bool:
        return any(not outcome.stored for outcome in self._coming)

    @property
    def progress(self) -> str:
        return self._game.progress(self._shown.views[None])

    # What players ask

    def move(self, seat: Seat, turn: int, move: str) -> None:
        number = seat.number
        self.wake(seat)
        if turn < self._turns[number]:
            raise Refused(Title.TOO_LATE, "That turn has been played already. Look at the table as it is now.")
        if number not in self._shown.to_move:
            waiting = join_names([self._names[other] for other in self._shown.to_move])
            raise Refused(Title.NOT_YOUR_TURN, f"It is not your turn. Wait for {waiting}.")
        if not turn == self._turns[number] == self._shown.turns[number]:
            raise Refused(Title.WRONG_TURN, "A move must name the turn that the last table message gave.")
        try:
            self._make(number, clean(move), is_own=True)
        except IllegalMove as error:
            raise Refused(Title.ILLEGAL_MOVE, self._game.with_names(str(error), self._names)[:500]) from None

    def hint(self, seat: Seat) -> Hint:
        if not self._room.options.get(HINTS.key, True):
            raise Refused(Title.NO_HINTS, "This room plays without hints.")
        turn = self._clocks.turns.get(seat.number)
        if turn is None or self._coming:
            raise Refused(Title.NOT_YOUR_TURN, "A hint is for your own turn.")
        if turn.hint is None:
            move, reason = self._game.hint(self._shown.views[seat.number])
            turn.hint = Hint(turn.number, move, self._game.describe_move(move, self._names), reason)
            if self._room.for_title:
                self._hints[seat.number] += 1
                self.save(with_record=False)
                self._room.announce(Kind.INFO, f"{seat.name} asked for a hint.")
                self._show_all()
        return turn.hint

    def more_time(self, seat: Seat) -> None:
        self.wake(seat)
        self._clocks.extend(seat.number)
        self._extra.append((seat.number, self._shown.step))
        self.save(with_record=False)
        self._room.announce(Kind.EXTRA, f"{seat.name} asked for two extra minutes.")
        self._show_all()

    def wake(self, seat: Seat) -> None:
        was_idle = seat.idle
        self._stand_ins.hand_back(seat)
        if was_idle:
            self._room.announce(Kind.RETURNED, f"{seat.name} is playing again.")

    def change_driver(self, seat: Seat) -> None:
        if seat.present:
            self._stand_ins.hand_back(seat)
            if turn := self._clocks.turns.get(seat.number):
                turn.announced = False

    def give_back(self, seconds: float) -> None:
        self._clocks.give_back(seconds)

    def hurry(self) -> None:
        """Shorten every turn from now on, since the other tables are waiting."""
        self._clocks.hurry()
        self._show_all()

    @property
    def slow_seats(self) -> list[Seat]:
        """The seats whose own turn is taking long."""
        return [s for s in self._seats if s.owner and not s.idle and self._clocks.is_slow(s.number)]

    def was_absent(self, seat: SavedSeat) -> bool:
        if seat.moves or seat.missed or seat.left or seat.number in self._shown.to_move:
            return not seat.moves or seat.missed > seat.moves
        # They have never had a turn, which is no fault of theirs if someone else has kept them from it.
        return not any(other.left or self._clocks.is_slow(other.number) for other in self._seats)

    def conclude(self) -> None:
        if not self._match.to_move and not self.storing:
            while self._coming:
                self._publish(self._coming.popleft())

    def has_played(self, seat: Seat) -> bool:
        return self._turns[seat.number] > OPENING_MOVES

    def has_just_begun(self, host: Player) -> bool:
        others = [seat for seat in self._seats if not seat.bot and seat.device != host.name]
        if self._game.duel:  # Its first reply can decide it.
            return self._step < 2
        return not any(map(self.has_played, others))

    def vacated(self) -> None:
        if not self._game.ranked:
            self._room.abandon("")
        elif self._game.duel or not self._room.seating.people:
            self._finish_deserted()
        else:
            self.save()

    # Showing the table

    def show(self, player: Player) -> None:
        seat = next((seat.number for seat in self._seats if seat.owner is player), None)
        self._outbox.send(player, self._table(seat))
        if self.final:
            self._outbox.send(player, self.final)

    def show_clocks(self) -> None:
        self._show_all()

    def _show_all(self) -> None:
        for seat in self._seats:
            if seat.owner and seat.present:
                self._outbox.send(seat.owner, self._table(seat.number))
        owners = {seat.owner for seat in self._seats}
        self._outbox.send([member for member in self._room.members if member not in owners], self._table(None))

    def _table(self, seat: int | None) -> Table:
        shown, clocks = self._shown, self._clocks
        return Table(
            *(self.id, shown.step, self._names, shown.views[seat]),
            turn=0 if seat is None else shown.turns[seat],
            hold=0.0 if self.final else max(0.0, self._held_until - clocks.now),
            clocks=[] if self.final else clocks.readings(),
            extra=clocks.extra[:],
            highlights=self._highlights,
            hints=self._hints[:] if any(self._hints) else [],
        )

    def _outcome(self) -> Outcome:
        match = self._match
        views = {seat: match.view(seat) for seat in (None, *range(match.players))}
        deal = len(match.dealer.dealt)
        return Outcome(self._step, views, self._turns[:], match.to_move, match.pause, match.reflex_seconds, deal)

    def _record_view(self, outcome: Outcome) -> None:
        self.record(Table(self.id, outcome.step, self._names, outcome.views[None], hold=outcome.pause * replay.PACE))

    def _publish(self, outcome: Outcome) -> None:
        clocks = self._clocks
        if outcome.deal != self._shown.deal:
            clocks.new_deal()
        is_next = outcome.step == self._shown.step + 1
        self._highlights = at_table(self._shown.views[None], outcome.views[None], self._names) if is_next else []
        self.stakes = stakes_at_table(outcome.views[None])
        self._note(self._highlights)
        self._shown, clocks.is_shared = outcome, self._room.in_event
        self._held_until = clocks.now + outcome.pause * self._pace
        clocks.give(((seat, outcome.turns[seat]) for seat in outcome.to_move), self._held_until, outcome.reflex_seconds)
        self._show_all()
        if not outcome.to_move:
            self._finish()

    def _finishers(self) -> list[Finisher]:
        view = self._shown.views[None]  # The match itself may be a move ahead of the store.
        scores, winners, side = view["scores"], view["winners"], self._match.side
        is_cut_short = bool(self._ending and self._shown.to_move and self._room.in_event)
        if is_cut_short:
            scores = self._game.standing(view)
        return [
            Finisher(
                seat=seat.saved(),
                score=scores[seat.number],
                side=side(seat.number),
                winner=seat.number in winners,
                conceded=is_cut_short and self._clocks.has_stalled(seat.number),
            )
            for seat in self._seats
        ]

    def _team(self, seat: Seat) -> int:
        sides = [self._match.side(other.number) for other in self._seats]
        return sides[seat.number] + 1 if sides.count(sides[seat.number]) > 1 else 0

    def _finish(self) -> None:
        finishers = self._finishers()
        if self._game.duel and self._shown.to_move:
            won = [entry.name for entry in self._ranked(finishers) if entry.outcome == "won"]
            finishers = [one._replace(score=int(one.seat.name in won)) for one in finishers]
        self.finish(finishers)

    # Moves

    def _apply(self, seat: int, move: str) -> None:
        match = self._match
        before, pause = match.to_move, match.pause
        match.play(seat, move)
        self._step += 1
        self.ticks += round(max(1.0, pause) * replay.PACE * RATE)
        for other in before:
            if other == seat or other not in match.to_move:
                self._turns[other] += 1

    def _make(self, seat: int, move: str, is_own: bool = False) -> None:
        """Make a move and store it. It `is_own` if the seat's player has chosen it."""
        deals, sitting, is_reflex = len(self._match.dealer.dealt), self._seats[seat], self._match.reflex_seconds
        self._apply(seat, move)
        self._clocks.charge(seat)
        sitting.moves += is_own
        sitting.missed += not (is_own or is_reflex or sitting.owner is None)
        outcome = self._outcome()
        self._coming.append(outcome)
        self._record_view(outcome)
        has_changed = outcome.deal != deals or self._room.in_event  # An event also stores who moved, and how fast.
        id, record, saved = self.id, self.take_record(), self.saved() if has_changed else None
        self._outbox.store(
            lambda store: store.add_move(id, outcome.step, SavedMove(seat, move), record, saved),
            partial(self._was_stored, outcome),
            self._room.id,
        )

    def _was_stored(self, outcome: Outcome, _: object) -> None:
        outcome.stored = True
        self._go_on()

    def _thought(self, seat: int, turn: Turn, move: str | None) -> None:
        legal = self._shown.views[seat]["legal"]
        if self._clocks.turns.get(seat) is turn:
            turn.thought = move if move in legal else self._context.random.choice(legal)
            self._go_on()

    def tick(self, seconds: float) -> None:
        clocks = self._clocks
        if clocks.now < self._held_until or not any(self._room.awaits(self._seats[seat]) for seat in clocks.turns):
            clocks.now += seconds
        self._go_on()

    def _go_on(self) -> None:
        if self.discarded:
            return
        clocks = self._clocks
        while not self.final and self._coming and self._coming[0].stored and clocks.now >= self._held_until:
            self._publish(self._coming.popleft())
        if self.final or self._coming or self._room.stopped:
            return
        for number, turn in clocks.turns.items():
            if (move := self._due(self._seats[number], turn)) is not None:
                self._make(number, move)
                return

    def _due(self, seat: Seat, turn: Turn) -> str | None:
        """Return the move that the server makes for a seat now, if any."""
        clocks, context = self._clocks, self._context
        if self._room.awaits(seat):
            return None
        if is_bots := self._stand_ins.plays_for(seat, turn):
            if not turn.asked:
                turn.asked = True
                view, then = self._shown.views[seat.number], partial(self._thought, seat.number, turn)
                seed = context.random.getrandbits(32)
                self._outbox.think(Think(self._game.name, seat.bot or STAND_IN, seed, view, then, self._room.id))
            # After a pause for reading, the bot has no need to wait again.
            pause = self._pace / 3 if self._shown.pause else self._pace
            if turn.thought is not None and clocks.now >= turn.begins + pause:
                return turn.thought
        elif seat.owner and seat.present and not turn.announced and clocks.now >= turn.begins:
            turn.announced = True
            self._outbox.tell(seat.owner, Kind.TURN, "Your turn.")
        if not self._stand_ins.has_run_out(seat, turn):
            return None
        if not turn.reflex and not is_bots:
            self._stand_ins.miss(seat)
        if self._game.times_out_kindly(view := self._shown.views[seat.number]):
            return self._game.hint(view).move
        return context.random.choice(self._match.timeout_moves(seat.number))
