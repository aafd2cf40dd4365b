"""What a server's process must ask of macOS and Windows."""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress


def allow_connections(count: int) -> None:
    """Raise the limit on open files to fit so many connections. macOS allows only 256 unless asked."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 4 * count if hard == resource.RLIM_INFINITY else min(hard, 4 * count)
        if 0 <= soft < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


@contextmanager
def fine_timers() -> Iterator[None]:
    """Windows' timers step by 15.6 ms, nearly a whole tick, unless a process asks for 1 ms."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.winmm.timeBeginPeriod(1)
        try:
            yield
        finally:
            ctypes.windll.winmm.timeEndPeriod(1)
    else:
        yield


def when_stdin_closes(action: Callable[[], None]) -> None:
    # While a thread waits on the standard input, Windows blocks whatever else touches it, such as loading a DLL.
    pipe = os.dup(0)
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)

    def wait() -> None:
        with suppress(OSError):
            while os.read(pipe, 1024):
                pass
        action()

    threading.Thread(target=wait, name="stdin", daemon=True).start()
