"""Matches in processes of their own, since only a process can be stopped in the middle of a bot that hangs.

The standard pools can time a whole task at best, and a match may rightly take an hour. Here a worker counts each
answer in shared memory, and the command watches that count.
"""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Generator, Iterable
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any

from netgame import games
from netgame.duel.bot_files import BotFault, BotFile
from netgame.duel.match import DuelMatch
from netgame.duel.records import Duel, Job, Played

LOAD_SECONDS = 60.0
_LOOK_SECONDS = 0.1
_ENTRANT, _CALLS, _LOADED = range(3)
_NOBODY = -1


class DuelError(Exception):
    """One line on why the duel cannot go on."""


def _end_with_parent() -> None:
    wait([parent.sentinel] if (parent := multiprocessing.parent_process()) else [])
    os._exit(1)


def _work(duel: Duel, pipe: Any, shared: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the command, which then ends its workers.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    os.dup2(2, 1)  # What a bot prints must not get into the report.
    sys.stdout = sys.stderr

    def thinking(entrant: int | None) -> None:
        shared[_ENTRANT] = _NOBODY if entrant is None else entrant
        shared[_CALLS] += 1

    files = {}
    try:
        for number, entrant in enumerate(duel.entrants):
            if isinstance(entrant.source, Path):
                thinking(number)
                files[number] = BotFile(entrant.source, games.load(duel.game))
    except BotFault as fault:
        pipe.send(DuelError(fault))
        return
    thinking(None)
    shared[_LOADED] = True
    with suppress(EOFError, BrokenPipeError):
        while True:
            pipe.send(DuelMatch(duel, files, pipe.recv(), thinking).play())


class _Worker:
    def __init__(self, duel: Duel) -> None:
        context = multiprocessing.get_context("spawn")
        self._duel = duel
        self._shared = context.RawArray("q", [_NOBODY, 0, False])
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(duel, theirs, self._shared))
        self._process.start()
        theirs.close()
        self._calls, self._waited = 0, 0.0

    def begin(self, job: Job) -> None:
        self.job = job
        with suppress(OSError):  # `look` finds out that it has died.
            self.pipe.send(job)

    def look(self, seconds: float, timeout: float) -> Played | Job | None:
        """The match if it is over, or the job to try again if a bot has cost this worker its life."""
        if self.pipe.poll():
            try:
                answer: Played | DuelError = self.pipe.recv()
            except (EOFError, OSError):
                self._process.join(1)
                return self._blame(f"ended its process, with exit status {self._process.exitcode}")
            if isinstance(answer, DuelError):
                raise answer
            return answer
        calls = self._shared[_CALLS]
        busy = calls == self._calls and self._shared[_ENTRANT] != _NOBODY
        self._calls, self._waited = calls, self._waited + seconds if busy else 0.0
        limit = timeout if self._shared[_LOADED] else max(timeout, LOAD_SECONDS)
        return self._blame(f"gave no answer within {limit:g} s") if self._waited > limit else None

    def _blame(self, fault: str) -> Job:
        entrant = self._shared[_ENTRANT]
        self.stop()
        if entrant == _NOBODY:
            raise DuelError(f"The worker that played seed {self.job.seed} {fault}.")
        if not self._shared[_LOADED]:
            raise DuelError(f"{self._duel.entrants[entrant].name} cannot be loaded: it {fault}.")
        return replace(self.job, faults={**self.job.faults, entrant: fault})

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def play_all(duel: Duel, jobs: Iterable[Job], processes: int, timeout: float) -> Generator[Played, None, None]:
    """Each match as it ends. `timeout` is the seconds that a bot has for one answer."""
    # A seed must repeat the order of a bot's sets, and a worker must not import from the folder that it starts in.
    os.environ |= {"PYTHONHASHSEED": "0", "PYTHONSAFEPATH": "1"}
    waiting = deque(jobs)
    workers: list[_Worker] = []
    try:
        while waiting and len(workers) < processes:
            workers.append(_Worker(duel))
            workers[-1].begin(waiting.popleft())
        while workers:
            began = time.perf_counter()
            wait([worker.pipe for worker in workers], _LOOK_SECONDS)
            # Time in which the whole machine slept is no bot's fault.
            seconds = min(time.perf_counter() - began, 2 * _LOOK_SECONDS)
            for worker in workers[:]:
                found = worker.look(seconds, timeout)
                if isinstance(found, Job):
                    workers[workers.index(worker)] = fresh = _Worker(duel)
                    fresh.begin(found)
                elif found:
                    if waiting:
                        worker.begin(waiting.popleft())
                    else:
                        workers.remove(worker)
                        worker.stop()
                    yield found
    finally:
        for worker in workers:
            worker.stop()
