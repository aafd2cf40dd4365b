"""The tables, and how an older database becomes a present one."""

import sqlite3
from collections.abc import Callable

from netgame.store import namesakes

APPLICATION_ID = int.from_bytes(b"NGDB")

# Entry N turns version N into version N + 1. Add to the end, and never edit one that has been released.
# A `body` is the JSON of a record, so a new field with a default needs no migration.
MIGRATIONS: list[tuple[str | Callable[[sqlite3.Connection], None], ...]] = [
    (
        "CREATE TABLE counters (party INTEGER NOT NULL, next_id INTEGER NOT NULL)",
        "INSERT INTO counters VALUES (1, 1)",
        "CREATE TABLE running (id INTEGER PRIMARY KEY, body TEXT NOT NULL)",
        "CREATE TABLE moves (id INTEGER NOT NULL, number INTEGER NOT NULL, seat INTEGER NOT NULL,"
        " move TEXT NOT NULL, PRIMARY KEY (id, number)) WITHOUT ROWID",
        "CREATE TABLE recordings (serial INTEGER PRIMARY KEY, id INTEGER NOT NULL, entries BLOB NOT NULL)",
        "CREATE INDEX recordings_by_match ON recordings (id)",
        "CREATE TABLE results (serial INTEGER PRIMARY KEY, id INTEGER NOT NULL UNIQUE, party INTEGER NOT NULL,"
        " game TEXT NOT NULL, finished TEXT NOT NULL, body TEXT NOT NULL)",
        "CREATE TABLE replays (serial INTEGER PRIMARY KEY, id INTEGER NOT NULL UNIQUE, data BLOB NOT NULL)",
    ),
    (
        "ALTER TABLE counters ADD COLUMN on_break INTEGER NOT NULL DEFAULT 0",
        "CREATE TABLE identity (id TEXT NOT NULL)",
        "INSERT INTO identity VALUES (lower(hex(randomblob(8))))",
        "CREATE TABLE players (serial INTEGER PRIMARY KEY, code_hash BLOB NOT NULL UNIQUE, seen TEXT NOT NULL,"
        " body TEXT NOT NULL)",
        "CREATE TABLE cups (id INTEGER PRIMARY KEY, party INTEGER NOT NULL, body TEXT NOT NULL)",
        namesakes.tell_apart,
    ),
    (
        "CREATE TABLE plans (name TEXT NOT NULL, text TEXT NOT NULL)",
        "CREATE TABLE party_key (key TEXT NOT NULL, certificate TEXT NOT NULL)",
        "CREATE TABLE removals (name TEXT PRIMARY KEY, seen TEXT NOT NULL, body TEXT NOT NULL)",
        "CREATE TABLE rooms (serial INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, body TEXT NOT NULL)",
    ),
]


def version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def is_ours(db: sqlite3.Connection) -> bool:
    """Say whether the database is netgame's. A blank one counts: a server may have died while making it."""
    (application,) = db.execute("PRAGMA application_id").fetchone()
    if application == APPLICATION_ID:
        return version(db) > 0
    return not (application or version(db) or db.execute("SELECT 1 FROM sqlite_master").fetchone())


def migrate(db: sqlite3.Connection) -> None:
    """Bring the database up to date, all the way or not at all."""
    if steps := MIGRATIONS[version(db) :]:
        with db:
            db.execute("BEGIN IMMEDIATE")
            for step in steps:
                for statement in step:
                    if callable(statement):
                        statement(db)
                    else:
                        db.execute(statement)
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
