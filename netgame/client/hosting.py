"""Runs a server or a projector as a child process. The server ends when this process does."""

import os
import re
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from netgame.store.files import default_folder
from netgame.system.adapters import adapters

LOCAL = "127.0.0.1"
PRIVATE = ("--bind", LOCAL, "--port", "0", "--no-telnet", "--no-discovery", "--in-memory", "--max-mbit", "0")
_NETGAME = (sys.executable, "-P", "-m", "netgame")


def _environment() -> dict[str, str]:
    """Return an environment in which a child imports this very copy of netgame."""
    path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(Path(__file__).parents[2])]))
    return os.environ | {"PYTHONIOENCODING": "utf-8", "PYTHONPATH": path}


class ChildProjector:
    def __init__(self, address: str, password: str) -> None:
        command = [*_NETGAME, "join", "--watch", f"--password={password}", "--", address]
        self._process = subprocess.Popen(command, stdin=subprocess.DEVNULL, env=_environment())

    @property
    def is_open(self) -> bool:
        return self._process.poll() is None

    def close(self) -> None:
        self._process.terminate()
        _await_end(self._process)


def _await_end(process: "subprocess.Popen[str] | subprocess.Popen[bytes]") -> None:
    try:
        process.wait(5)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


class ChildServer:
    """A server process that starts in the background. When `done` is set, it has a `port` or an `error`."""

    def __init__(self, arguments: Sequence[str]) -> None:
        self.done = threading.Event()
        self.port = self.telnet_port = 0
        self.owner_key = ""
        self.error = ""
        folder = next((each.partition("=")[2] for each in arguments if each.startswith("--data-dir=")), "")
        self.folder = Path(folder).expanduser() if folder else default_folder()
        self._process = subprocess.Popen(
            [*_NETGAME, "server", "--child", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=_environment(),
            encoding="utf-8",
            errors="replace",
            start_new_session=True,  # Ctrl-C is for us; the server then ends with its pipe.
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),  # The same on Windows, and no console pops up.
        )
        self._last_line = ""
        self._listener = threading.Thread(target=self._listen, name="netgame child", daemon=True)
        self._listener.start()

    def is_at(self, place: tuple[str, int]) -> bool:
        host, port = place
        return port == self.port and (host == LOCAL or any(host == str(one.interface.ip) for one in adapters()))

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                self._last_line = line.strip().removeprefix("netgame: ")
                if line.startswith("Owner key"):  # It comes again whenever a phone or a terminal has spent it.
                    self.owner_key = line.split()[-1]
                    self.done.set()
                elif self.done.is_set():
                    print(line, end="", file=sys.stderr)
                elif found := re.match(r"Listening on \S+:(\d+)(?:, telnet on (\d+))?", line):
                    self.port, self.telnet_port = int(found[1]), int(found[2] or 0)
        if not self.done.is_set():
            self.error = self._last_line or "The server ended before it was ready."
            self.done.set()

    def close(self) -> None:
        """Stop the server and wait for it. This sets `error` if it could not store everything."""
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()
        _await_end(self._process)
        if self._process.returncode == 1:
            self._listener.join(1)
            self.error = self._last_line
