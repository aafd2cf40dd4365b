"""One match of a duel or a league, with its replay."""

import time
from collections.abc import Callable, Mapping
from typing import Any

from netgame import games
from netgame.duel.bot_process import BotFault, BotProcess, Unloadable, shown
from netgame.duel.records import Contest, Job, Played, Showing
from netgame.games.arena.game import ArenaGame
from netgame.games.arena.line import RATE
from netgame.games.arena.offline import OfflineMatch
from netgame.games.arena.recorder import Recorder
from netgame.games.contract import IllegalMove
from netgame.games.table import Match
from netgame.protocol import replay
from netgame.protocol.rows import Score, SeatInfo, Trap
from netgame.protocol.updates import Room, Scoreboard, Table


class DuelMatch:
    """A bot that makes a fault has lost. The others play on for as long as two sides are left.

    `files` has the process of each entrant that is a file, or else the reason why it cannot be loaded.
    """

    def __init__(self, contest: Contest, files: Mapping[int, BotProcess | str], job: Job) -> None:
        self._contest, self._files, self._job = contest, files, job
        self._game = games.load(contest.game)
        self._order = job.seating
        self._names = [contest.entrants[entrant].seat_name for entrant in self._order]
        self._seats = [Showing() for _ in self._order]
        self._match = self._game.start(len(self._order), contest.options, job.seed)
        side = self._match.rules.round.sides.get if isinstance(self._game, ArenaGame) else self._match.side
        self._sides = [side(seat) for seat in range(len(self._order))]
        self._bots: dict[int, Any] = {}
        self._entries: list[bytes] = []
        self._now = 0
        self._given_up = False

    def play(self) -> Played:
        for seat in range(len(self._seats)):
            self._seat_bot(seat)
        self._record_room()
        if isinstance(self._game, ArenaGame):
            self._play_arena(self._match)
        else:
            self._play_table(self._match)
        self._judge()
        showings = {entrant: self._seats[self._order.index(entrant)] for entrant in self._job.lineup}
        return Played(self._job, showings, b"".join(self._entries))

    def _seat_bot(self, seat: int) -> None:
        entrant, seed = self._order[seat], self._job.seed * len(self._order) + seat
        file = self._files.get(entrant)
        try:
            if isinstance(file, str):
                raise Unloadable(file)
            if file:
                file.begin(f"bot {seed}")
            self._bots[seat] = file or self._game.bot(self._contest.entrants[entrant].source, seed)
        except BotFault as fault:
            self._seats[seat].forfeit = isinstance(fault, Unloadable)
            self._blame(seat, str(fault))

    def _blame(self, seat: int, fault: str) -> None:
        self._seats[seat].fault = fault
        self._bots.pop(seat, None)
        self._given_up = len({side for side, each in zip(self._sides, self._seats, strict=True) if not each.fault}) < 2

    def _ask(self, seat: int, question: Callable[[Any, int], str | None]) -> str | None:
        """What the seat's bot answers, or None if it makes a fault. Once the match is decided nobody can make one."""
        if self._given_up or seat not in self._bots:
            return None
        bot, showing, answer = self._bots[seat], self._seats[seat], None
        began = time.perf_counter()
        try:
            answer = question(bot, seat)
        except BotFault as fault:
            self._blame(seat, str(fault))
        took = bot.took if isinstance(bot, BotProcess) else time.perf_counter() - began
        showing.moves, showing.seconds = showing.moves + 1, showing.seconds + took
        showing.slowest = max(showing.slowest, took)
        return answer

    def _move(self, bot: Any, seat: int) -> str:
        move: str = (bot.move if isinstance(bot, BotProcess) else bot.choose)(self._match.view(seat))
        return move

    def _direction(self, bot: Any, seat: int) -> Any:
        match = self._match
        return bot.steer(seat, *match.snapshot) if isinstance(bot, BotProcess) else bot.choose(match.arena, seat)

    def _play_table(self, match: Match) -> None:
        stand_in, step = self._game.bot("easy", self._job.seed), 0
        while True:
            self._record(Table(self._job.id, step, self._names, match.view(None), hold=match.pause * replay.PACE))
            if not match.to_move:
                return
            seat = match.to_move[0]
            self._now += round(max(1.0, match.pause) * replay.PACE * RATE)
            if (move := self._ask(seat, self._move)) is not None:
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
            round, revision = rules.round, None
            recorder = Recorder(round, self._now, lambda at, *clip: self._record(replay.Clip(*clip), at))
            while rules.round is round and not match.finished:
                recorder.follow(self._now)
                if revision != round.revision:
                    revision = round.revision
                    self._record_scores(match)
                living = [driver.line.seat for driver in round.alive] if round.status.ended is None else []
                words = {seat: self._ask(seat, self._direction) for seat in living}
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
        ranks = [(seat not in best, seat not in self._bots, -sign * score) for seat, score in enumerate(scores)]
        by_side = {side: rank for rank, side in sorted(zip(ranks, self._sides, strict=True), reverse=True)}
        rows = []
        for seat in sorted(range(len(scores)), key=ranks.__getitem__):
            place = 1 + sum(rank < by_side[self._sides[seat]] for rank in by_side.values())
            rows.append(self._row(seat, scores[seat], place=place))
        rounds = self._match.rules.number if isinstance(self._game, ArenaGame) else 0
        names = [self._names[seat] for seat in best]
        self._record(Scoreboard(self._job.id, rows, rounds, winners=names, final=True, traps=self._traps))

    # The replay

    def _record(self, message: replay.Recorded, at: int | None = None) -> None:
        self._entries.append(replay.entry(self._now if at is None else at, message))

    def _row(self, seat: int, points: int, gained: int = 0, place: int = 0) -> Score:
        """A bot keeps its colour from seat to seat."""
        teams = isinstance(self._game, ArenaGame) and self._contest.options["teams"]
        team, colour = self._sides[seat] if teams else 0, self._job.lineup.index(self._order[seat])
        return Score(seat, self._names[seat], points, gained, place, team, colour)

    @property
    def _traps(self) -> list[Trap]:
        traps = self._match.traps if isinstance(self._game, ArenaGame) else {}
        return [Trap(seat, caught, times) for (seat, caught), times in traps.items()]

    def _record_room(self) -> None:
        rows = [self._row(seat, 0) for seat in range(len(self._order))]
        seats = [SeatInfo(row.seat, row.name, "", colour=row.colour, team=row.team) for row in rows]
        name = f"seed-{self._job.seed}"
        self._record(Room(1, name, self._game.name, "playing", "", self._contest.options, seats, match=self._job.id))

    def _record_scores(self, match: OfflineMatch) -> None:
        rules = match.rules
        points, gained = rules.points, rules.gained
        rows = [self._row(seat, points[side], gained[side]) for seat, side in enumerate(self._sides)]
        rows.sort(key=lambda row: -row.points)
        winners = [name for name, side in zip(self._names, self._sides, strict=True) if side == rules.round_winner]
        traps = [] if rules.round.status.ended is None else self._traps
        self._record(Scoreboard(self._job.id, rows, rules.number, rules.target, winners, traps=traps))
