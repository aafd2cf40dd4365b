"""Someone's bot file, in a process of its own. There it shares no module with another bot, and can be stopped."""

import math
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from netgame.duel import bot_host
from netgame.games.arena.game import ArenaGame
from netgame.games.arena.keys import BY_NAME, COMPASS
from netgame.games.arena.view import Arena
from netgame.games.contract import Game
from netgame.games.table import View
from netgame.protocol.text import clean

LOAD_SECONDS = 60.0
_LOOK_SECONDS = 0.05
_EXIT_SECONDS = 1.0
_GRACE_SECONDS = 0.25
"""Past its budget a bot has lost, but if it answers this soon its process need not start again."""
_LONGEST_MOVE = 100
_START = f"import sys; sys.path.insert(0, sys.argv[1]); import {bot_host.__name__} as host; host.main()"


class BotFault(Exception):
    """One line on what a bot has done wrong."""


class Unloadable(BotFault):
    """The bot's file cannot play at all."""


def shown(answer: object) -> str:
    return clean(repr(answer))[:60]


class BotProcess:
    """A bot file in a process of its own.

    Its methods block until the bot answers, and raise BotFault. Another thread may `kill` or `close` it.
    A bot has `timeout` seconds for an answer, and `budget` seconds for all its answers in a match. If it dies or is
    stopped for taking longer, the next `begin` starts it again. `needs` are classes that `steer` will send along.
    """

    def __init__(
        self, path: Path, game: Game, timeout: float = math.inf, budget: float = math.inf, needs: Sequence[type] = ()
    ) -> None:
        self.game = game
        self.square = isinstance(game, ArenaGame) and game.compass
        self.took = 0.0
        """The seconds that the bot took for its last answer."""
        self._path, self._timeout, self._budget, self._needs = path, timeout, budget, needs
        self._words = [word for word, keys in BY_NAME.items() if self.square or keys not in COMPASS]
        self._process: subprocess.Popen[bytes] | None = None
        self._loaded = self._overdue = False
        self._left = budget
        self._sealed: Sequence[bytes] = ()
        """The pages of the last snapshot that it was sent, but for the live one."""
        self._awaited: list[float] | None = None
        """While an answer is awaited, the seconds that are left for it."""

    def start(self) -> None:
        """Start the process without waiting for it, so that several can start at once."""
        if self._process is None:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _START, str(Path(__file__).parents[2])],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"PYTHONHASHSEED": "0"},  # A seed must repeat the order of a bot's sets.
                process_group=None if sys.platform == "win32" else 0,
            )
            self._loaded = self._overdue = False
            self._sealed, self._ended = (), threading.Event()
            threading.Thread(target=self._watch, args=(self._ended,), name="netgame bot's clock", daemon=True).start()

    def load(self) -> None:
        """Run the file, unless that is done. Raises Unloadable unless it has a class `Bot` that suits the game."""
        self.start()
        if self._loaded:
            return
        arena = Arena if isinstance(self.game, ArenaGame) else None
        wanted = ("arena", "seat") if arena else ("view",)
        limit = LOAD_SECONDS if self._timeout == math.inf else max(self._timeout, LOAD_SECONDS)
        try:
            kind, text = self._exchange(limit, "load", str(self._path.resolve()), len(wanted), arena, *self._needs)
        except BotFault as fault:
            raise Unloadable(f"cannot be loaded: it {fault}") from None
        if kind == bot_host.ANSWER:
            self._loaded = True
            return
        self.close()
        if kind == bot_host.NO_BOT:
            raise Unloadable(f"needs a class Bot with choose(self, {', '.join(wanted)}) to play {self.game.title}")
        # Python's own words for a file from PowerShell or an old Notepad speak only of bytes.
        raise Unloadable(f"cannot be loaded: {clean(text or 'it is not saved as UTF-8')}")

    def begin(self, seed: str | None = None) -> None:
        """Make a new `Bot()` for a match, with `random` and `numpy.random` seeded."""
        self.load()
        self._left = self._budget
        self._ask("begin", seed)

    def move(self, view: View) -> str:
        """Ask for a move at a table. It may still be an illegal one."""
        kind, move = self._ask("move", view)
        if kind == bot_host.ANSWER and move is not None and move.isprintable() and len(move) <= _LONGEST_MOVE:
            return move
        raise BotFault(f"answered {_quoted(kind, move)}, which is not a move such as {view['legal'][0]!r}")

    def steer(
        self, seat: int, key: Hashable, pages: Sequence[bytes], ahead: Callable[[Arena], Arena] | None = None
    ) -> str | None:
        """Ask for a direction in the arena of that snapshot, or in what `ahead` makes of it."""
        sealed = pages[:-1]
        kept = len(self._sealed) if sealed[: len(self._sealed)] == self._sealed else 0
        self._sealed = sealed
        kind, word = self._ask("steer", seat, key, kept, pages[kept:], ahead)
        if kind == bot_host.ANSWER and (word is None or word in self._words):
            return word
        raise BotFault(f"answered {_quoted(kind, word)}, which is not {', '.join(self._words)} or None")

    def _ask(self, *order: object) -> bot_host.Outcome:
        try:
            kind, text = self._exchange(min(self._timeout, self._left + _GRACE_SECONDS), *order)
        except BotFault:
            if self.took < self._left:
                raise
            kind, text = bot_host.ANSWER, None
        self._left -= self.took
        if self._left <= 0:
            raise BotFault(f"used up its {self._budget:g} s for the match")
        if kind == bot_host.RAISED:
            raise BotFault(f"raised {clean(text or '')}")
        return kind, text

    def _exchange(self, limit: float, *order: object) -> bot_host.Outcome:
        """Reading blocks until the answer comes or the process ends, which works alike on every system."""
        process, answer = self._process, None
        assert process and process.stdin and process.stdout
        self._awaited = [limit]
        with suppress(OSError, ValueError, EOFError, pickle.UnpicklingError):
            process.stdin.write(pickle.dumps(order))
            process.stdin.flush()
            answer = pickle.load(process.stdout)
        self._awaited = None
        if answer and answer[2] <= limit and not self._overdue:
            kind, text, self.took = answer
            return kind, text
        late = bool(answer) or self._overdue
        self.took = limit if late else 0.0
        self.close()
        if late:
            raise BotFault(f"gave no answer within {limit:g} s")
        raise BotFault(f"ended its process, with exit status {process.returncode}")

    def _watch(self, ended: threading.Event) -> None:
        """Kill a bot that is overdue. Looks are counted, because time in which the machine slept is no bot's fault."""
        while not ended.wait(_LOOK_SECONDS):
            if awaited := self._awaited:
                awaited[0] -= _LOOK_SECONDS
                if awaited[0] < -2 * _LOOK_SECONDS:
                    self._overdue = True
                    self.kill()

    def kill(self) -> None:
        """End the process at once, with all that it has started."""
        if process := self._process:
            _kill(process)

    def close(self) -> None:
        """Give the process a moment to end as a script does, with its files written, unless it is thinking."""
        if self._awaited:
            self.kill()
        process, self._process = self._process, None
        if process:
            assert process.stdin and process.stdout
            with suppress(OSError):
                process.stdin.close()
            with suppress(subprocess.TimeoutExpired):
                process.wait(_EXIT_SECONDS)
            _kill(process)
            process.wait()
            process.stdout.close()
            self._ended.set()


def _kill(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError):
        if sys.platform != "win32":
            os.killpg(process.pid, signal.SIGKILL)
        elif process.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    process.kill()


def _quoted(kind: int, text: Any) -> str:
    return clean(text)[:60] if kind == bot_host.NOT_TEXT else shown(text)
