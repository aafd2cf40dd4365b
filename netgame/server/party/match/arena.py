"""Runs a match in an arena: its rounds, late joiners, bots, scoreboards and snapshots."""

import math
from collections import deque

from msgspec.structs import replace

from netgame.games.arena.game import ArenaBot, ArenaGame
from netgame.games.arena.line import RATE
from netgame.games.arena.match import ArenaMatch
from netgame.games.arena.recorder import Recorder
from netgame.games.arena.round import COUNTDOWN
from netgame.games.arena.view import Arena
from netgame.games.table import counted
from netgame.present.highlights import ArenaCaller
from netgame.protocol.codes import Kind
from netgame.protocol.replay import Clip, entry
from netgame.protocol.rows import Score, Trap
from netgame.protocol.text import fold
from netgame.protocol.updates import Scoreboard
from netgame.server.party.context import Context
from netgame.server.party.effects import Broadcast
from netgame.server.party.match.base import RunningMatch
from netgame.server.party.match.ranking import Finisher
from netgame.server.party.match.venue import Venue
from netgame.server.party.players import Player
from netgame.server.party.seats import STAND_IN, Seat
from netgame.store.records import SavedMatch, SavedMove, SavedSeat

_SETTLING_TICKS = 3 * RATE
"""In a cup a decided round stays on show for this long, by when an outage that has spoilt it is noticed."""
_MOST_REWINDS = 5
"""In one match, so that a network that keeps failing cannot make it endless."""


def _side(seat: Seat) -> int:
    return seat.team or seat.number


class RunningArena(RunningMatch):
    resume_seconds = 2.0
    _game: ArenaGame

    def __init__(self, context: Context, room: Venue, game: ArenaGame, saved: SavedMatch | None = None) -> None:
        super().__init__(context, room, game, saved)
        self._match = ArenaMatch(game, game.completed(room.options), next(context.arena_seeds))
        self._leavers: list[tuple[SavedSeat, int]] = []
        self._bots: dict[Seat, ArenaBot] = {}
        self._novices: list[Seat] = []
        """Those in their first round."""
        self._turn = 0
        self._round_key = 0
        self._round_began = 0
        self._was_decided = bool(saved and saved.decided)
        self._played = saved.played if saved else 0
        """The ticks of this round before a restart."""
        self._rewinds = 0
        self._caller = ArenaCaller()
        self._scored: deque[tuple[int, dict[int, int]]] = deque(maxlen=100)
        """The latest points of a round with a time limit, each with its tick."""
        if saved:
            self._match.banked_traps = {(seat, caught): count for seat, caught, count in saved.traps}
            self._match.banked, self._match.number = dict(saved.points), saved.rounds
            self._leavers = list(saved.leavers)
            self.ticks = self._match.ticks = saved.ticks

    def begin(self) -> None:
        for seat in self._room.seating.seats:  # A key that is held from the start is not pressed again.
            seat.moves += bool(seat.keys.waiting[-1] if seat.keys.waiting else seat.keys.held)
        self._begin_round([])

    def resume(self, moves: list[SavedMove]) -> None:
        if self._was_decided:
            self.finish(self._finishers(), self._match.number)
        else:
            self.begin()

    def _begin_round(self, newcomers: list[Seat]) -> None:
        match, seats = self._match, self._room.seating.seats
        keys, sides = {seat.number: seat.keys for seat in seats}, {seat.number: _side(seat) for seat in seats}
        match.begin_round(keys, sides, [seat.number for seat in newcomers], self._played)
        self._novices = newcomers if match.number > 1 else seats[:]
        self._round_began = self.ticks
        self._caller.begin_round()
        self._scored.clear()
        self._arena, self._bots = Arena(), {}
        keep = self._entries.append  # A method of ours would make a circle, and hold the round until a full collection.
        self._recorder = Recorder(match.round, self.ticks, lambda at, *clip: keep(entry(at, Clip(*clip))))
        self.save()
        self._round_key = self._room.begin_round()
        self.record_seats()
        self._post_scores()

    def saved(self) -> SavedMatch:
        match, round = self._match, self._match.round
        # A restart begins a classic round again. In a cup, its crashes so far must not count twice.
        begins_again = self._room.for_title and round.status.ended is None and not round.status.limit
        return replace(
            self._room.saved(self.id),
            points=list((match.banked if begins_again else match.points).items()),
            rounds=match.number - 1 if match.round.status.ended is None else match.number,
            ticks=self._round_began,
            leavers=self._leavers[:],
            decided=self._decided(),
            played=self._played + max(round.tick, 0) if round.status.limit and round.status.ended is None else 0,
            traps=[(*pair, times) for pair, times in match.traps.items()],
        )

    def show(self, player: Player) -> None:
        self._outbox.send(player, self.final or self._scoreboard)

    def show_clocks(self) -> None:
        """Do nothing, since an arena has no clocks."""

    def wake(self, seat: Seat) -> None:
        """Do nothing, since no bot takes over from an idler in an arena."""

    def press(self, seat: Seat, held: int, at: int | None) -> None:
        seat.keys.press(held, at, self._match.round.tick)
        seat.moves += bool(held)

    def was_absent(self, seat: SavedSeat) -> bool:
        return not seat.moves or 2 * seat.missed > self.ticks

    def give_back(self, seconds: float) -> None:
        """Play the round again. One with a time limit goes on from the points that it had before those seconds."""
        old, round = self._match, self._match.round
        cut_off = round.tick - math.ceil(seconds * RATE)
        was_decided = round.status.ended is not None and round.status.ended < cut_off
        if round.tick <= 0 or was_decided or self._rewinds >= _MOST_REWINDS:
            return
        self._rewinds += 1
        self._match = match = ArenaMatch(
            self._game, self._game.completed(self._room.options), next(self._context.arena_seeds)
        )
        match.banked = next((points for tick, points in reversed(self._scored) if tick <= cut_off), old.banked)
        match.banked_traps, match.number = old.banked_traps, old.number - 1
        played = max(cut_off, 0) if round.status.limit else 0
        match.ticks = old.ticks - round.tick - COUNTDOWN + played
        self._played += played
        self._recorder.cut()
        self.ticks += 1
        self._room.announce(Kind.PAUSE, "The network has failed, so the crashes since then do not count.")
        self._begin_round([])

    def discard(self) -> None:
        self._release_keys()
        super().discard()

    def _release_keys(self) -> None:
        for seat in self._room.seating.seats:
            seat.keys.let_go()

    def change_driver(self, seat: Seat) -> None:
        seat.keys.let_go()
        self._bots.pop(seat, None)

    def conclude(self) -> None:
        if self._decided():
            self._finish()

    def has_played(self, seat: Seat) -> bool:
        status = self._match.round.status
        crashed = any(crash.seat == seat.number for crash in status.crashes)
        under_way = bool(status.limit) and self._match.round.tick > 0
        return seat not in self._novices or crashed or under_way or status.ended is not None

    def has_just_begun(self, host: Player) -> bool:
        match = self._match
        if not match.number:
            return True
        if match.number > 1 or match.round.status.ended is not None:
            return False
        points = match.points
        return max(points.values()) == min((points[_side(seat)] for seat in self._room.seating.seated(host)), default=0)

    @property
    def progress(self) -> str:
        match = self._match
        number = max(match.number, 1)
        if match.sudden_rounds:
            return "Sudden death"
        if match.rounds:
            return f"Round {number} of {match.rounds}"
        if minutes := math.ceil(float(self._room.options.get("minutes", 0))):
            return f"Round {number}, minute {min(self._round_began // (60 * RATE) + 1, minutes)} of {minutes}"
        target = match.target if match.banked else 0
        return (
            f"Round {number}, {max(match.banked.values())} of {counted(target, 'point')}"
            if target
            else f"Round {number}"
        )

    def _decided(self) -> bool:
        """Say whether the match is won. Someone who has left cannot win by the target, only by the last round."""
        match = self._match
        if tied := match.play_off:
            return len(self._staying().intersection(tied)) < 2
        return bool(match.winners) and (match.is_last_round or not self._staying().isdisjoint(match.winners))

    def _staying(self) -> set[int]:
        return {_side(seat) for seat in self._room.seating.seats if not seat.left}

    def vacated(self) -> None:
        if self._room.seating.people:
            self.save(with_record=False)  # The round is played out, with a bot at the seat.
        elif self.has_excuses:
            self._finish_deserted()
        else:
            self._room.abandon("Everyone has left the match.")

    def tick(self, seconds: float) -> None:
        match = self._match
        if seconds and match.shown and not self._is_settling():
            self._next_round()
            if self.final:
                return
        elif seconds:
            self._step()
        else:
            for seat in self._room.seating.seats:
                seat.keys.settle()  # Presses during a pause must not all count at its end.
        if to := self._room.connections:
            round = match.round
            self._outbox.broadcast(Broadcast(to, self._room.id, self._round_key, round.epoch, round.sealed, round.live))

    def _is_settling(self) -> bool:
        round = self._match.round
        return self._room.for_title and round.tick < (round.status.ended or 0) + _SETTLING_TICKS

    def _step(self) -> None:
        round = self._match.round
        for seat in self._room.unmanned:
            seat.missed += seat.owner is not None
        if self._room.unmanned and round.status.ended is None:
            self._steer_bots()
        revision = round.revision
        self._match.step()
        self.ticks += 1
        self._recorder.follow(self.ticks)
        if round.revision != revision:
            if round.status.limit:
                self._scored.append((round.tick, self._match.points))
            self.save(with_record=False)
            self._post_scores()
            people = {seat.number for seat in self._room.seating.people}
            if people and people.isdisjoint(driver.line.seat for driver in round.alive):
                round.hurry()

    def _steer_bots(self) -> None:
        """Ask the bots for keys, from the same pages that clients get. Past the server's budget they take turns."""
        round, context = self._match.round, self._context
        alive = {driver.line.seat for driver in round.alive}
        seats = [seat for seat in self._room.unmanned if seat.number in alive]
        context.hard_bots_so_far += sum(seat.bot == "hard" for seat in seats)
        count = min(len(seats), context.bot_budget)
        if not count:
            return
        context.bot_budget -= count
        self._arena.show(round.epoch, round.pages)
        for index in range(self._turn, self._turn + count):
            seat = seats[index % len(seats)]
            if seat not in self._bots:
                self._bots[seat] = self._game.bot(seat.bot or STAND_IN, context.random.getrandbits(32))
            self._bots[seat].company = max(context.hard_bots, context.hard_bots_so_far)
            if (held := self._bots[seat].keys(self._arena, seat.number)) is not None:
                seat.keys.waiting.append(held)
        self._turn += count

    def _traps(self) -> list[Trap]:
        traps = self._match.banked_traps if self._was_decided else self._match.traps
        return [Trap(*pair, times) for pair, times in traps.items()]

    def _post_scores(self) -> None:
        match, seats = self._match, self._room.seating.seats
        points, gained, winner = match.points, match.gained, match.round_winner
        rows = [
            Score(seat.number, seat.name, points[_side(seat)], gained[_side(seat)], team=seat.team, colour=seat.colour)
            for seat in seats
        ]
        rows.sort(key=lambda row: -row.points)
        winners = [seat.name for seat in seats if _side(seat) == winner]
        traps = [] if match.round.status.ended is None else self._traps()
        board = Scoreboard(
            self.id, rows, match.number, match.target, winners, rounds=match.rounds, time_up=match.time_up, traps=traps
        )
        highlights = self._caller.hear(board, match.round.status, [driver.line for driver in match.round.alive])
        self._scoreboard, self.round, self.stakes = (
            replace(board, highlights=highlights),
            board.round,
            self._caller.stakes,
        )
        if match.round.status.ended is not None:
            self.verdict = (board.round, winners)
        self._note(highlights)
        self.record(self._scoreboard)
        self._outbox.send(self._room.members, self._scoreboard)

    @property
    def contenders(self) -> list[str]:
        round = self._match.round
        status, alive = round.status, {driver.line.seat for driver in round.alive}
        if status.ended is not None or 0 < status.limit < 2 * round.tick or len(set(round.sides.values())) < 2:
            return []
        return [row.name for row in self._scoreboard.rows if status.limit or row.seat in alive]

    def is_out(self, seat: Seat) -> bool:
        round = self._match.round
        return not round.status.limit and all(driver.line.seat != seat.number for driver in round.alive)

    def _next_round(self) -> None:
        seating, points = self._room.seating, self._match.points
        rivals_left = len(self._staying()) == 1 < len(points) and not seating.queue
        if self._decided():
            self._finish()
            return
        if rivals_left:
            self._finish_deserted()
            return
        self._recorder.cut()
        self.ticks, self._played = self.ticks + 1, 0
        self._leavers += [(seat.saved(), points[_side(seat)]) for seat in seating.seats if seat.left]
        self._begin_round(seating.settle())

    def _finish(self) -> None:
        self._release_keys()
        self._recorder.cut()
        self._arena, self._bots = Arena(), {}
        self.finish(self._finishers(), self._match.number)

    def _finishers(self) -> list[Finisher]:
        points = self._match.banked if self._was_decided else self._match.points
        # Someone who left and came back counts once, as they are now.
        finishers = {fold(s.name): Finisher(s, score, s.team or -1 - n) for n, (s, score) in enumerate(self._leavers)}
        for seat in self._room.seating.seats:
            finishers[seat.key] = Finisher(seat.saved(), points[_side(seat)], _side(seat))
        return list(finishers.values())
