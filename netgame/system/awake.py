"""Keeps a machine that others depend on from falling asleep."""

import logging
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def staying_awake(screen_too: bool = False) -> Iterator[None]:
    """Keep the machine awake. Where the system offers no way, nothing happens."""
    done = threading.Event()
    screen_too |= sys.platform == "win32"  # With Modern Standby a machine sleeps as soon as its screen is dark.

    def hold() -> None:
        from wakepy import keep

        logging.getLogger("wakepy").setLevel(logging.CRITICAL)
        with (keep.presenting if screen_too else keep.running)(on_fail="pass"):
            done.wait()

    # Asking the desktop can take seconds, and the start must not wait for that.
    thread = threading.Thread(target=hold, name="awake", daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join(1)
