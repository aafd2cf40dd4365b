"""Opening and locking the database, and saying why that failed."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from urllib.parse import quote

import msgspec
from platformdirs import user_data_path

from netgame.protocol.text import clean
from netgame.store import locks, schema
from netgame.store.records import StoreError

DATABASE = "netgame.db"
LOCK = "server.lock"

_SMALLEST_PAGE = 512
_ELSEWHERE = "give another folder with --data-dir"
# A missing table or column is SQLITE_ERROR.
_DAMAGE = {sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CONSTRAINT}


def default_folder() -> Path:
    return user_data_path("netgame", appauthor=False)


def _code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR)) & 0xFF


def unusable(folder: Path | None, why: str) -> StoreError:
    where = folder / DATABASE if folder else "The database"
    cure = f"To start afresh, move it away with any {DATABASE}-wal beside it, or {_ELSEWHERE}"
    return StoreError(f"{where} {why}. It is left as it is. {cure}.")


@contextmanager
def explaining(folder: Path | None, verb: str) -> Iterator[None]:
    """Turn whatever can go wrong with the files into a StoreError."""
    try:
        yield
    except (OSError, sqlite3.Error, msgspec.DecodeError, UnicodeDecodeError) as error:
        if isinstance(error, sqlite3.ProgrammingError):
            raise  # A bug of ours must not send anyone to move their database away.
        if not isinstance(error, OSError) and _code(error) in _DAMAGE:
            raise unusable(folder, f"is damaged ({clean(str(error))[:100]})") from None
        if _code(error) == sqlite3.SQLITE_FULL:
            raise StoreError(f"The disk that holds {folder} is full. Free some space.") from None
        if _code(error) == sqlite3.SQLITE_BUSY:
            raise StoreError(f"Another program is holding the database in {folder}. Close it.") from None
        cause = getattr(error, "strerror", None) or error
        cure = f"Check its permissions and the free space, or {_ELSEWHERE}"
        raise StoreError(f"Cannot {verb} the folder {folder} ({cause}). {cure}.") from None


def _connect(target: Path | str, uri: bool = False) -> sqlite3.Connection:
    return sqlite3.connect(target, timeout=2.0, isolation_level=None, check_same_thread=False, uri=uri)


def lock(folder: Path) -> sqlite3.Connection:
    """Makes the folder if need be, and holds it until the connection is closed."""
    if folder.exists() and not folder.is_dir():
        raise StoreError(f"{folder} is a file, not a folder. Move it away, or {_ELSEWHERE}.")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # The decks in it show every hand.
    for path in (folder, folder / LOCK, folder / DATABASE):
        # SQLite would quietly open these for reading only.
        if path.exists() and not os.access(path, os.W_OK):
            raise StoreError(f"Cannot write to {path}. Change its permissions, or {_ELSEWHERE}.")
    try:
        return locks.hold(folder / LOCK, seconds=0.2)
    except sqlite3.Error as error:
        if _code(error) == sqlite3.SQLITE_BUSY:
            raise StoreError(f"Another netgame server is using {folder}. Stop it, or {_ELSEWHERE}.") from None
        if _code(error) in _DAMAGE:
            raise StoreError(f"{folder / LOCK} is not netgame's lock. Move it away, or {_ELSEWHERE}.") from None
        raise


def _size(path: Path) -> int:
    """-1 if it is missing."""
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return -1


def _read_only(folder: Path) -> sqlite3.Connection:
    path = (folder / DATABASE).resolve()
    logged = _size(Path(f"{path}-wal")) > 0
    size = _size(path)
    if size < 0:
        return _connect(":memory:")
    # SQLite takes these two for a new database. We may not open the file to look: on POSIX, closing it would
    # drop the locks that a Store in this process holds.
    if 0 < size < _SMALLEST_PAGE or (not size and logged):
        raise unusable(folder, "is damaged (it is cut short)")
    # With nothing in the log the file is complete. Unless told so, SQLite makes a log and leaves it behind.
    mode = "mode=ro" if logged else "immutable=1"
    return _connect(f"file:///{quote(os.fsencode(path.as_posix().removeprefix('/')))}?{mode}", uri=True)


@contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection]:
    """The database as it is now, in the present schema, with nothing on disk made or changed."""
    with explaining(folder, "read"), ExitStack() as stack:
        db = stack.enter_context(closing(_read_only(folder)))
        db.execute("BEGIN")
        if not schema.is_ours(db):
            raise unusable(folder, "belongs to another program")
        found, known = schema.version(db), len(schema.MIGRATIONS)
        if found > known:
            raise StoreError(
                f"{folder / DATABASE} is from a newer netgame (schema {found}; this one reads up to {known}). "
                f"It is left as it is. Upgrade netgame, or {_ELSEWHERE}."
            )
        if found < known:
            old, db = db, stack.enter_context(closing(_connect(":memory:")))
            old.backup(db)
            schema.migrate(db)
        yield db


def writing(folder: Path | None) -> sqlite3.Connection:
    db = _connect(folder / DATABASE if folder else ":memory:")
    try:
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")  # The server is a laptop, whose battery can run out.
        db.execute("PRAGMA fullfsync = ON")  # On macOS a plain sync stops at the drive's cache.
        db.execute("PRAGMA cache_size = -256")  # KiB. Little is read twice, and a cache never shrinks.
        db.execute(f"PRAGMA journal_size_limit = {8 << 20}")
        schema.migrate(db)
        # Changes nothing, but fails now if writes are denied in a way that os.access misses, as by a Windows ACL.
        db.execute("DELETE FROM counters WHERE 0")
    except sqlite3.Error:
        db.close()
        raise
    return db
