"""The open database, which puts its files back if they are deleted under it."""

import sqlite3
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from netgame.store import files, queries
from netgame.store.records import StoreError

_NAMES = (files.LOCK, files.DATABASE, f"{files.DATABASE}-wal")


class Home:
    """The data folder with its open database. With no folder the database lives in memory."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._paths = {name: folder / name for name in _NAMES} if folder else {}
        with ExitStack() as stack:
            self._lock = None if folder is None else stack.enter_context(closing(files.lock(folder)))
            if folder is not None:
                _examine(folder)
            self.db = files.writing(folder)
            stack.pop_all()
        self._is_open = True
        self._ours = self._look()

    def _look(self) -> dict[str, int | None]:
        """Which files have our names now."""
        found: dict[str, int | None] = dict.fromkeys(_NAMES)
        for name, path in self._paths.items():
            with suppress(FileNotFoundError, NotADirectoryError):
                found[name] = path.stat().st_ino
        return found

    def mend(self) -> bool:
        """Whether anything had gone. Except on Windows a deleted file can still be written, but only to be lost."""
        folder, found = self._folder, self._look()
        if not (folder and self._lock) or (self._is_open and found == self._ours):
            return False
        if self._is_open and found[files.DATABASE] not in (None, self._ours[files.DATABASE]):
            raise StoreError(f"Another database has taken the place of {folder / files.DATABASE}. Move it away.")
        if found[files.LOCK] != self._ours[files.LOCK]:
            old, self._lock = self._lock, files.lock(folder)
            old.close()
            self._ours[files.LOCK] = self._look()[files.LOCK]
        rescued = folder / f"{files.DATABASE}.rescued"
        if self._is_open:
            rescued.unlink(missing_ok=True)
            files.create(rescued)
            with closing(sqlite3.connect(rescued)) as copy:
                self.db.backup(copy)
            self.db.close()
            self._is_open = False
        if rescued.exists():
            for suffix in ("-wal", "-shm"):
                (folder / f"{files.DATABASE}{suffix}").unlink(missing_ok=True)
            rescued.replace(folder / files.DATABASE)
        self.db = files.writing(folder)
        self._is_open, self._ours = True, self._look()
        return True

    def close(self) -> None:
        self.db.close()
        if self._lock:
            self._lock.close()
        self._lock = None


def _examine(folder: Path) -> None:
    """Find damage before the first connection that could write."""
    with files.reading(folder) as db:
        (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(verdict.splitlines()[-1])
        queries.identity(db)
        queries.load(db)
