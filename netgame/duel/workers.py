"""Matches on several cores. Each worker referees one match at a time, and keeps the processes of that match's bots.

The standard pools report a task only when it is done, and cannot be stopped in the middle of one. Here a worker is
given a batch of matches, so that their bots are loaded once, and reports each match as it ends.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Generator, Iterable, Mapping, Sequence
from contextlib import suppress
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any

from netgame import games
from netgame.duel.bot_process import BotProcess
from netgame.duel.match import DuelMatch
from netgame.duel.records import Contest, Job, Played

_STOP_SECONDS = 5.0


class DuelError(Exception):
    """One line on why the contest cannot go on."""


class Referee:
    """Plays matches. The bots' processes last for as long as the same bots meet, and no longer."""

    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self._lineup: tuple[int, ...] = ()
        self._processes: dict[int, BotProcess] = {}
        self.forfeits: dict[int, str] = {}
        """By entrant, why its file cannot be loaded. It is not tried again."""

    def play(self, job: Job) -> Played:
        contest = self._contest
        if job.lineup != self._lineup:
            self.close()
            self._lineup, game = job.lineup, games.load(contest.game)
            self._processes = {
                entrant: BotProcess(source, game, contest.timeout, contest.budget)
                for entrant in job.lineup
                if isinstance(source := contest.entrants[entrant].source, Path) and entrant not in self.forfeits
            }
            for process in self._processes.values():
                process.start()
        played = DuelMatch(contest, {**self._processes, **self.forfeits}, job).play()
        self.forfeits |= _forfeits(played)
        return played

    def kill(self) -> None:
        for process in self._processes.values():
            process.kill()

    def close(self) -> None:
        for process in self._processes.values():
            process.close()


def _forfeits(played: Played) -> dict[int, str]:
    return {entrant: showing.fault for entrant, showing in played.showings.items() if showing.forfeit}


def _work(contest: Contest, pipe: Any, leash: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the command, which then lets go of the leash.
    referee = Referee(contest)

    def end_with_leash() -> None:
        with suppress(EOFError, OSError):
            leash.recv()
        referee.kill()
        os._exit(0)

    threading.Thread(target=end_with_leash, daemon=True).start()
    with suppress(EOFError, BrokenPipeError, ConnectionResetError):
        while order := pipe.recv():
            batch, forfeits = order
            referee.forfeits |= forfeits
            for job in batch:
                pipe.send(referee.play(job))
    referee.close()


class _Worker:
    def __init__(self, contest: Contest) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        held, self._leash = context.Pipe(duplex=False)
        self._process = context.Process(target=_work, args=(contest, theirs, held))
        self._process.start()
        theirs.close()
        held.close()
        self.owed = 0
        """How many matches of its batch it has yet to report."""

    def give(self, batch: Sequence[Job] | None, forfeits: Mapping[int, str]) -> None:
        """Send the worker a batch. With none, it closes its bots and ends."""
        self.owed = len(batch or ())
        with suppress(OSError):  # `take` finds out that it has died.
            self.pipe.send(batch and (batch, forfeits))

    def take(self) -> Played:
        try:
            played: Played = self.pipe.recv()
        except (EOFError, OSError):
            self._process.join(_STOP_SECONDS)
            raise DuelError(f"A worker has ended in mid-match, with exit status {self._process.exitcode}.") from None
        self.owed -= 1
        return played

    def stop(self) -> None:
        if not self.owed:
            self.give(None, {})
            self._process.join(_STOP_SECONDS)
        self._leash.close()
        self._process.join(_STOP_SECONDS)
        self._process.kill()
        self.pipe.close()


def play_all(contest: Contest, batches: Iterable[Sequence[Job]], processes: int) -> Generator[Played, None, None]:
    """Yield each match as it ends. One worker plays all of a batch, in order."""
    # A worker must not import from the folder that it starts in, where a bot may be called random.py.
    os.environ["PYTHONSAFEPATH"] = "1"
    waiting = iter(batches)
    workers: list[_Worker] = []
    forfeits: dict[int, str] = {}
    try:
        for _, batch in zip(range(processes), waiting, strict=False):
            workers.append(_Worker(contest))
            workers[-1].give(batch, forfeits)
        while busy := {worker.pipe: worker for worker in workers if worker.owed}:
            ready: list[Any] = wait(list(busy), 0.5)  # On Windows, Ctrl-C is seen only between waits.
            for worker in map(busy.__getitem__, ready):
                played = worker.take()
                forfeits |= _forfeits(played)
                if not worker.owed:
                    worker.give(next(waiting, None), forfeits)
                yield played
    finally:
        for worker in workers:
            worker.stop()
