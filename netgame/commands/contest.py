"""What `netgame duel` and `netgame league` share: their flags, their store, and playing with progress."""

import argparse
import math
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from netgame import games
from netgame.commands import common
from netgame.duel.records import Contest, Entrant, Job, Played
from netgame.duel.tally import Tally
from netgame.duel.workers import DuelError, play_all
from netgame.games.contract import LEVELS
from netgame.protocol.text import clean, numbered
from netgame.store.database import Store
from netgame.store.records import Entry, Result, StoreError

MOST_JOBS = 60
"""Windows can wait for no more pipes at once."""
_FAULTS_SHOWN = 3


def add_arguments(parser: argparse.ArgumentParser, bots: str, matches: str, usual_matches: int) -> None:
    add, number = parser.add_argument, common.number
    add("game", metavar="GAME", help=", ".join(games.NAMES))
    add("bots", nargs="+", metavar="BOT", help=f"{bots}: {', '.join(LEVELS)}, or a file with a class Bot")
    how_many = f"{matches} (default: {usual_matches})"
    add("--matches", type=number(int, 1, 10**6), default=usual_matches, metavar="N", help=how_many)
    add("--jobs", type=number(int, 1, MOST_JOBS), metavar="J", help="how many at once (default: one for each core)")
    add("--seed", type=number(int, 0, 10**9), default=1, metavar="S", help="of the first match (default: 1)")
    add("--timeout", type=number(float, 0.1, 10**6), default=5, metavar="T", help="seconds for an answer (default: 5)")
    budget = "seconds for all of a bot's answers in a match (default: no limit)"
    add("--budget", type=number(float, 0.001, 10**6), default=math.inf, metavar="B", help=budget)
    add("--data-dir", metavar="D", help="where replays are kept (default: 'duels' in your data folder)")
    add("--json", action="store_true", help="print the report as JSON")
    common.add_options(parser)
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    parser.set_defaults(jobs=min(cores, MOST_JOBS))


def source_of(word: str) -> str | Path:
    return word.lower() if word.lower() in LEVELS else common.bot_file(word, f", or one of {', '.join(LEVELS)}")


def _open_store(args: argparse.Namespace) -> tuple[Store, Path]:
    """Contests stay out of the parties' history. Each of several at once takes a folder of its own."""
    if args.data_dir:
        return Store(folder := common.data_dir(args)), folder
    folders = [common.data_dir(args) / numbered("duels", number) for number in range(1, 9)]
    errors = []
    for folder in folders:
        try:
            return Store(folder), folder
        except StoreError as error:
            errors.append(error)
    raise errors[0]


class _Progress:
    """One line that is rewritten on a terminal. A log gets a new one now and then."""

    def __init__(self, matches: int) -> None:
        self._matches = matches
        self._began = self._shown = time.perf_counter()
        self._terminal = sys.stderr.isatty()
        self.done = 0

    def advance(self) -> None:
        self.done += 1
        now = time.perf_counter()
        if now - self._shown >= (0.1 if self._terminal else 5) or self.done in (1, self._matches):
            self._shown, left = now, (now - self._began) * (self._matches / self.done - 1)
            line = f"{self.done} of {self._matches} matches"
            self.say(f"{line}, about {left:.0f} s left" if left and self.done > 1 else line, stays=not left)

    def say(self, line: str, stays: bool = True) -> None:
        if self._terminal:
            print(line.ljust(50), end="\n" if stays else "\r", file=sys.stderr, flush=True)
        else:
            print(line, file=sys.stderr)


class Run:
    """A contest that is being played. Each match is stored and added to the tallies as it ends."""

    def __init__(self, args: argparse.Namespace, contest: Contest, store: Store, folder: Path) -> None:
        self.contest, self.folder = contest, folder
        self.first_id = store.load().next_id
        self.tallies = [Tally(entrant.name) for entrant in contest.entrants]
        self._store, self._processes = store, args.jobs

    def play(self, batches: Iterable[Sequence[Job]], matches: int, forfeits_allowed: bool) -> None:
        """Play the batches, and show progress.

        Unless `forfeits_allowed`, a file that cannot be loaded is a DuelError.
        """
        progress = _Progress(matches)
        with closing(play_all(self.contest, batches, self._processes)) as results:
            for played in results:
                for entrant, showing in played.showings.items():
                    if showing.forfeit and not forfeits_allowed:
                        raise DuelError(f"{self.tallies[entrant].name} {showing.fault}.")
                self._store.finish(self._result(played), played.replay)
                for entrant, showing in played.showings.items():
                    tally = self.tallies[entrant]
                    tally.add(played.job, showing)
                    if showing.forfeit and tally.faults == 1:
                        progress.say(f"{clean(tally.name)} forfeits. It {showing.fault}.")
                    elif showing.fault and not showing.forfeit and tally.faults <= _FAULTS_SHOWN:
                        progress.say(f"Seed {played.job.seed}: {clean(tally.name)} loses. It {showing.fault}.")
                progress.advance()

    def _result(self, played: Played) -> Result:
        contest = self.contest
        entries = [
            Entry(contest.entrants[entrant].seat_name, showing.score, showing.outcome, bot=True, counted=False)
            for entrant, showing in played.showings.items()
        ]
        sign = 1 if games.load(contest.game).lowest_wins else -1
        entries.sort(key=lambda entry: (entry.outcome == "lost", sign * entry.score))
        return Result(played.job.id, contest.game, entries)


@contextmanager
def running(
    args: argparse.Namespace, seats: int, entrants: list[Entrant], report: Callable[[Run], None]
) -> Iterator[Run]:
    """Check the arguments and open the store. What has been played is reported even after Ctrl-C."""
    game, options = common.read_game(args)
    with common.checking_arguments():
        game.check_players(seats, options)
    contest = Contest(game.name, options, entrants, args.timeout, args.budget)
    with common.failing_on(StoreError, DuelError):
        store, folder = _open_store(args)
        with closing(store):
            run = Run(args, contest, store, folder)
            try:
                yield run
            finally:
                if any(tally.played for tally in run.tallies):
                    report(run)
