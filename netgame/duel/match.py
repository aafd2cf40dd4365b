"""One match of a duel, with its replay."""

import random
import time
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from netgame import games
from netgame.duel.bot_files import BotFault, BotFile, shown
from netgame.duel.records import Duel, Job, Played, Showing
from netgame.games.arena.game import ArenaGame
from netgame.games.arena.line import RATE
from netgame.games.arena.offline import OfflineMatch
from netgame.games.arena.recorder import Recorder
from netgame.games.contract import IllegalMove
from netgame.games.table import Match
from netgame.protocol import replay
from netgame.protocol.updates import Room, Score, Scoreboard, SeatInfo, Table

Thinking = Callable[[int | None], None]
"""Is told which entrant's code runs from now on, if any does."""


class DuelMatch:
    """A bot that makes a fault has lost. The others play on for as long as two sides are left."""

    def __init__(self, duel: Duel, files: Mapping[int, BotFile], job: Job, thinking: Thinking) -> None:
        self._duel, self._files, self._job, self._thinking = duel, files, job, thinking
        self._game = games.load(duel.game)
        self._order = duel.order(job.seed)
        self._names = [duel.entrants[entrant].seat_name for entrant in self._order]
        self._seats = [Showing(fault=job.faults.get(entrant, "")) for entrant in self._order]
        self._match = self._game.start(len(self._order), duel.options, job.seed)
        side = self._match.rules.round.sides.get if isinstance(self._game, ArenaGame) else self._match.side
        self._sides = [side(seat) for seat in range(len(self._order))]
        self._bots: dict[int, Any] = {}
        self._entries: list[bytes] = []
        self._now = 0
        self._given_up = False

    def play(self) -> Played:
        # Most bots draw from these two, and a seed must repeat their match too.
        random.seed(f"bots {self._job.seed}")
        np.random.seed(random.getrandbits(32))
        for seat, showing in enumerate(self._seats):
            if not showing.fault:
                self._bots[seat] = self._run(seat, self._make_bot, seat)
        self._drop_faulty()
        self._record_room()
        if isinstance(self._game, ArenaGame):
            self._play_arena(self._match)
        else:
            self._play_table(self._match)
        self._judge()
        showings = [self._seats[self._order.index(entrant)] for entrant in range(len(self._order))]
        return Played(self._job, showings, b"".join(self._entries))

    def _make_bot(self, seat: int) -> Any:
        entrant = self._order[seat]
        if entrant in self._files:
            return self._files[entrant].bot()
        return self._game.bot(self._duel.entrants[entrant].source, self._job.seed * len(self._order) + seat)

    def _run(self, seat: int, function: Callable[..., Any], *arguments: object) -> Any:
        """What a seat's bot gives, or None if it makes a fault."""
        self._thinking(self._order[seat])
        answer = None
        try:
            answer = function(*arguments)
        except BotFault as fault:
            self._blame(seat, str(fault))
        self._thinking(None)
        return answer

    def _blame(self, seat: int, fault: str) -> None:
        self._seats[seat].fault = fault
        self._drop_faulty()

    def _drop_faulty(self) -> None:
        sound = [seat for seat, showing in enumerate(self._seats) if not showing.fault]
        self._bots = {seat: bot for seat, bot in self._bots.items() if seat in sound}
        self._given_up = len(sound) < len(self._seats) and len({self._sides[seat] for seat in sound}) < 2

    def _ask(self, seat: int, *sight: object) -> Any:
        if seat not in self._bots:
            return None
        showing, began = self._seats[seat], time.perf_counter()
        answer = self._run(seat, self._bots[seat].choose, *sight)
        took = time.perf_counter() - began
        showing.moves, showing.seconds = showing.moves + 1, showing.seconds + took
        showing.slowest = max(showing.slowest, took)
        return answer

    def _play_table(self, match: Match) -> None:
        stand_in, step = self._game.bot("easy", self._job.seed), 0
        while True:
            self._record(Table(self._job.id, step, self._names, match.view(None), hold=match.pause * replay.PACE))
            if not match.to_move:
                return
            seat = match.to_move[0]
            self._now += round(max(1.0, match.pause) * replay.PACE * RATE)
            if (move := self._ask(seat, match.view(seat))) is not None:
                try:
                    match.play(seat, move)
                except IllegalMove as error:
                    self._blame(seat, f"answered {shown(move)}, which is illegal: {error}".removesuffix("."))
            if self._given_up:
                return
            if seat not in self._bots:
                match.play(seat, stand_in.choose(match.view(seat)))
            step += 1

    def _play_arena(self, match: OfflineMatch) -> None:
        rules = match.rules
        while not match.finished:
            round, crashes = rules.round, None
            recorder = Recorder(round, self._now, lambda at, *clip: self._record(replay.Clip(*clip), at))
            while rules.round is round and not match.finished:
                recorder.follow(self._now)
                if crashes != round.status.crashes:
                    crashes = round.status.crashes
                    self._record_scores(match)
                living = [driver.line.seat for driver in round.alive] if round.status.ended is None else []
                words = {seat: self._ask(seat, match.arena, seat) for seat in living}
                if self._given_up:
                    recorder.cut()
                    return
                match.step(words)
                self._now += 1
            recorder.cut()

    def _judge(self) -> None:
        scores, winners = self._match.scores, self._match.winners
        sign = -1 if self._game.lowest_wins else 1
        merits = {seat: (seat in winners, 0 if self._given_up else sign * scores[seat]) for seat in self._bots}
        best = [seat for seat, merit in merits.items() if merit == max(merits.values())]
        for seat, showing in enumerate(self._seats):
            showing.score = scores[seat]
            if seat in best:
                showing.outcome = "won" if len({self._sides[other] for other in best}) == 1 else "drawn"
        order = sorted(range(len(scores)), key=lambda seat: (seat not in best, -sign * scores[seat]))
        rows = [Score(seat, self._names[seat], scores[seat]) for seat in order]
        rounds = self._match.rules.number if isinstance(self._game, ArenaGame) else 0
        self._record(Scoreboard(self._job.id, rows, rounds, winners=[self._names[seat] for seat in best], final=True))

    # The replay

    def _record(self, message: replay.Recorded, at: int | None = None) -> None:
        self._entries.append(replay.entry(self._now if at is None else at, message))

    def _record_room(self) -> None:
        teams = isinstance(self._game, ArenaGame) and self._duel.options["teams"]
        seats = [
            SeatInfo(seat, name, "", colour=entrant, team=side if teams else 0)
            for seat, (name, entrant, side) in enumerate(zip(self._names, self._order, self._sides, strict=True))
        ]
        name = f"seed-{self._job.seed}"
        self._record(Room(1, name, self._game.name, "playing", "", self._duel.options, seats, match=self._job.id))

    def _record_scores(self, match: OfflineMatch) -> None:
        rules, seats = match.rules, list(enumerate(zip(self._names, self._sides, strict=True)))
        points, gained = rules.points, rules.gained
        rows = [Score(seat, name, points[side], gained[side]) for seat, (name, side) in seats]
        rows.sort(key=lambda row: -row.points)
        winners = [name for _, (name, side) in seats if side == rules.round_winner]
        self._record(Scoreboard(self._job.id, rows, rules.number, rules.target, winners))
