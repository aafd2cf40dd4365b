"""A lock between processes."""

import sqlite3
from pathlib import Path


def hold(path: Path, seconds: float) -> sqlite3.Connection:
    """An exclusive transaction on an empty database, which works alike on every system.

    It lasts until the connection is closed or the process dies. Raises SQLITE_BUSY after waiting `seconds`.
    """
    held = sqlite3.connect(path, timeout=seconds, isolation_level=None, check_same_thread=False)
    try:
        held.execute("PRAGMA journal_mode = OFF")
        held.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error:
        held.close()
        raise
    return held
