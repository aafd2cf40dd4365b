"""Opening and locking the database, and saying why that failed."""

import os
import sqlite3
import stat
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

import msgspec
from platformdirs import user_data_path

from netgame.protocol.text import clean
from netgame.store import locks, schema
from netgame.store.records import StoreError

DATABASE = "netgame.db"
LOCK = "server.lock"
DESK = "desk.json"
TAKEN_OVER = "taken-over"
UNCONFIRMED = "unconfirmed"
"""An empty file that marks a party's copy whose hand-over has not been completed."""
_OURS = (DATABASE, LOCK, DESK, TAKEN_OVER, "duels", "settings.")
"""How the names of all that netgame keeps in a data folder begin."""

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


def _make_private(path: Path) -> None:
    """Take every permission from the group and from others, where the file system has permissions and they are ours."""
    with suppress(OSError):
        if (mode := stat.S_IMODE(path.stat().st_mode)) & 0o077:
            path.chmod(mode & ~0o077)


def make_folder(folder: Path) -> None:
    """Make a folder that only its owner can read, since the decks in it show every hand.

    One that exists is made private too, unless it is also used for other things.
    """
    home = default_folder()
    if home in folder.parents or not (folder == home or folder.parent.exists()):
        make_folder(folder.parent)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if folder == home or all(path.name.startswith(_OURS) for path in folder.iterdir()):
        _make_private(folder)


def write_private(path: Path, data: bytes) -> None:
    """Replace a file in one step with one that only its owner can read."""
    handle, temporary = tempfile.mkstemp(prefix=f"{path.name}.", dir=path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
        os.replace(temporary, path)
    except OSError:
        os.unlink(temporary)
        raise


def check_confirmed(folder: Path) -> None:
    """Refuse a stale copy of a party. It has the party's key, so guests would follow it if their host crashed."""
    if os.path.exists(folder / UNCONFIRMED):
        raise StoreError(
            f"{folder} is a copy from a hand-over that was not completed, so the party stayed with its host. "
            f"Delete the folder, or only its file '{UNCONFIRMED}' if that host is gone for good."
        )


def lock(folder: Path) -> sqlite3.Connection:
    """Makes the folder if need be, and holds it until the connection is closed."""
    if folder.exists() and not folder.is_dir():
        raise StoreError(f"{folder} is a file, not a folder. Move it away, or {_ELSEWHERE}.")
    make_folder(folder)
    for path in (folder, folder / LOCK, folder / DATABASE):
        # SQLite would quietly open these for reading only.
        if path.exists() and not os.access(path, os.W_OK):
            raise StoreError(f"Cannot write to {path}. Change its permissions, or {_ELSEWHERE}.")
    try:
        held = locks.hold(folder / LOCK, seconds=0.2)
    except sqlite3.Error as error:
        if _code(error) == sqlite3.SQLITE_BUSY:
            raise StoreError(f"Another netgame server is using {folder}. Stop it, or {_ELSEWHERE}.") from None
        if _code(error) in _DAMAGE:
            raise StoreError(f"{folder / LOCK} is not netgame's lock. Move it away, or {_ELSEWHERE}.") from None
        raise
    _make_private(folder / LOCK)
    return held


def is_served(folder: Path) -> bool:
    """Say whether a running server holds the folder."""
    try:
        if (folder / LOCK).exists():
            locks.hold(folder / LOCK, seconds=0).close()
    except sqlite3.Error as error:
        return _code(error) == sqlite3.SQLITE_BUSY
    return False


def create(path: Path) -> None:
    """Make a database's file private before anything is written to it. SQLite gives its logs the same permissions."""
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)
    for suffix in ("", "-wal", "-shm"):
        _make_private(Path(f"{path}{suffix}"))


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
    if folder:
        create(folder / DATABASE)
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
