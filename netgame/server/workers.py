"""Runs the party's slow jobs outside the tick: the store in one thread, the table bots from another."""

import socket
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from netgame.server.bot_process import BotProcess, think
from netgame.server.party.effects import Job, Probe, Stored
from netgame.server.probe import probe
from netgame.store.records import Archive


class Workers:
    def __init__(self, store: Archive, inline: bool) -> None:
        """`inline` runs each job on the spot, for a test that supplies the clock."""
        self._store = store
        self._inline = inline
        self._bot_process = BotProcess()
        self._writing = ThreadPoolExecutor(1, "store")
        self._thinking = ThreadPoolExecutor(1, "bots")
        self.finished: deque[tuple[Job, Any, Exception | None]] = deque()
        self.bell, self._ring = socket.socketpair()
        """Readable when a job has finished."""
        self.bell.setblocking(False)
        self._ring.setblocking(False)

    def submit(self, job: Job) -> None:
        if self._inline:
            self._run(job)
        else:
            (self._writing if isinstance(job, Stored) else self._thinking).submit(self._run, job)

    def _run(self, job: Job) -> None:
        try:
            if isinstance(job, Stored):
                result = job.call(self._store)
            elif isinstance(job, Probe):
                result = probe(job.host, job.port)
            else:
                result = (think if self._inline else self._bot_process.think)(job.game, job.level, job.seed, job.view)
            self.finished.append((job, result, None))
        except Exception as error:
            self.finished.append((job, None, error))
        with suppress(OSError):
            self._ring.send(b".")

    def hush(self) -> None:
        with suppress(OSError):
            self.bell.recv(4096)

    def finish_writing(self) -> None:
        self._writing.shutdown()

    def close(self) -> None:
        self._thinking.shutdown(cancel_futures=True)
        self._bot_process.close()
        self.finish_writing()
        self.bell.close()
        self._ring.close()
