"""The present party as bytes, to be served from another machine.

It is rows, not a database file: the receiver makes its own tables, so nothing that it is sent is ever run as SQL.
"""

import hashlib
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from netgame.protocol.text import clean
from netgame.protocol.updates import PARTY_BYTES
from netgame.store import files, queries, schema
from netgame.store.records import Parcel, StoreError

_ROWS = 200_000
_REPLAY_BYTES = PARTY_BYTES // 2
_TYPES = {"INTEGER": int, "TEXT": str, "BLOB": bytes}
_NEWEST_REPLAYS = """
    SELECT * FROM replays WHERE serial IN (SELECT serial FROM (
        SELECT serial, sum(length(data)) OVER (ORDER BY serial DESC) AS total
        FROM replays WHERE id IN (SELECT id FROM results WHERE party = :party)
    ) WHERE total <= :most)
"""


class _Versioned(Struct):
    schema: int


def _columns(db: sqlite3.Connection) -> dict[str, dict[str, type]]:
    """Return the columns of each table, with their types."""
    tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name")]
    described = "SELECT name, type FROM pragma_table_info(?)"
    return {table: {name: _TYPES[kind] for name, kind in db.execute(described, (table,))} for table in tables}


def pack(db: sqlite3.Connection) -> Parcel:
    """Earlier parties stay where they are."""
    rows, values = {}, {"party": queries.party(db), "most": _REPLAY_BYTES}
    for table, columns in _columns(db).items():
        query = f"SELECT * FROM {table} WHERE party = :party" if "party" in columns else f"SELECT * FROM {table}"
        rows[table] = db.execute(_NEWEST_REPLAYS if table == "replays" else query, values).fetchall()
    play = [rows[table] for table in ("moves", "results", "cups")]
    return Parcel(
        msgspec.msgpack.encode({"schema": schema.version(db), **rows}),
        hashlib.sha256(msgspec.msgpack.encode(play)).digest(),
    )


def unpack(data: bytes, folder: Path, identity: str) -> None:
    """Into an empty folder. Raises StoreError unless it is that party, whole."""
    with files.explaining(folder, "write to"), closing(files.writing(folder)) as db, db:
        db.execute("BEGIN IMMEDIATE")
        try:
            _fill(db, data)
            if queries.identity(db) != identity:
                raise ValueError("it is another party")
            _check(msgspec.to_builtins((queries.load(db), queries.results(db, None))))
        except (ValueError, OverflowError, RecursionError, msgspec.DecodeError, sqlite3.IntegrityError) as error:
            raise StoreError(f"What was sent is damaged ({clean(str(error))[:100]}).") from None


def _fill(db: sqlite3.Connection, data: bytes) -> None:
    if msgspec.msgpack.decode(data, type=_Versioned).schema != schema.version(db):
        raise StoreError("The two releases of netgame store a party differently. Upgrade the older one.")
    tables = _columns(db)
    shapes = [(table, _rows_of(*columns.values())) for table, columns in tables.items()]
    sent = msgspec.msgpack.decode(data, type=msgspec.defstruct("Tables", shapes))
    for table, columns in tables.items():
        db.execute(f"DELETE FROM {table}")
        db.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(columns))})", getattr(sent, table))
    for table in ("players", "removals"):
        db.execute(f"UPDATE {table} SET seen = datetime('now')")  # The two machines' clocks may differ.


def _rows_of(*kinds: type) -> Any:
    return Annotated[list[tuple[kinds]], Meta(max_length=_ROWS)]  # type: ignore[valid-type]


def _check(value: object) -> None:
    """Whatever is stored may be sent to a client or shown on a terminal."""
    match value:
        case str() if len(value) > 4096 or clean(value) != value.strip():
            raise ValueError("it holds text that cannot be shown")
        case int() if abs(value) >= 2**31:
            raise ValueError("it holds a number that is out of range")
        case dict():
            _check(list(value.items()))
        case list() | tuple():
            for item in value:
                _check(item)
