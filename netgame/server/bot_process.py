"""Table bots think in a process of their own, since a thread would hold the interpreter's lock against the tick.

It reads questions from its standard input, each a length and a msgpack array, and ends when that closes.
"""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

import msgpack

from netgame import games
from netgame.games.table import View

if sys.platform == "win32":
    _WINDOWS_FLAGS = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS
else:
    _WINDOWS_FLAGS = 0


def think(game: str, level: str, seed: int, view: View) -> str:
    move: str = games.load(game).bot(level, seed).choose(view)
    return move


def _write(stream: IO[bytes], value: object) -> None:
    body = msgpack.packb(value)
    stream.write(len(body).to_bytes(4) + body)
    stream.flush()


def _read(stream: IO[bytes]) -> Any:
    if len(header := stream.read(4)) < 4:
        raise EOFError("The bots' process has ended.")
    return msgpack.unpackb(stream.read(int.from_bytes(header)))


class BotProcess:
    """Starts the process when it is first needed, and again after a failure."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def think(self, game: str, level: str, seed: int, view: View) -> str:
        if self._process is None:
            self._process = subprocess.Popen(
                [sys.executable, "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                cwd=Path(__file__).parents[2],  # In the user's folder, a random.py of theirs would be imported.
                process_group=0,  # Out of reach of Ctrl-C. In a session of its own, Linux would ignore its nice value.
                creationflags=_WINDOWS_FLAGS,
            )
        assert self._process.stdin and self._process.stdout
        try:
            _write(self._process.stdin, (game, level, seed, view))
            return str(_read(self._process.stdout))
        except (OSError, EOFError):
            self.close()
            raise

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


def _serve() -> None:
    if sys.platform != "win32":
        os.nice(10)
    with suppress(EOFError, OSError, KeyboardInterrupt):
        while True:
            _write(sys.stdout.buffer, think(*_read(sys.stdin.buffer)))
    os._exit(0)  # With the server gone, flushing its pipe once more would only print an error.


if __name__ == "__main__":
    _serve()
