"""Records into rows and back. The caller owns the transaction.

SQLite lets any column hold anything, so what is read is checked with `convert`.
"""

from collections.abc import Sequence
from itertools import chain
from sqlite3 import Connection

from msgspec import convert, json, structs

from netgame.protocol.fields import PartyId
from netgame.protocol.replay import seal
from netgame.protocol.rows import Plan
from netgame.store.cups import SavedCup, champion
from netgame.store.old_cups import read_cup
from netgame.store.records import (
    PLAYER_SECONDS,
    Entry,
    Removal,
    Result,
    Saved,
    SavedMatch,
    SavedMove,
    SavedPlayer,
    SavedRoom,
)

_LARGEST = 2**63 - 1
_RESULTS = "SELECT id, game, body, party, finished, id IN (SELECT id FROM replays) FROM results"
_LATELY = f"seen > datetime('now', '-{PLAYER_SECONDS} seconds')"


def body(record: SavedMatch | SavedPlayer | SavedRoom | list[Entry]) -> str:
    return json.encode(record).decode()


def party(db: Connection) -> int:
    return _counters(db)[0]


def identity(db: Connection) -> str:
    return convert(db.execute("SELECT id FROM identity").fetchone(), tuple[PartyId])[0]


def _counters(db: Connection) -> tuple[int, int]:
    return convert(db.execute("SELECT party, next_id FROM counters").fetchone(), tuple[int, int])


def _results(db: Connection, clause: str, value: int) -> list[Result]:
    rows = convert(db.execute(f"{_RESULTS} {clause}", (value,)).fetchall(), list[tuple[int, str, str, int, str, int]])
    return [
        Result(id, game, json.decode(entries, type=list[Entry]), party, finished, bool(replay))
        for id, game, entries, party, finished, replay in rows
    ]


def results(db: Connection, limit: int | None) -> list[Result]:
    return _results(db, "ORDER BY serial DESC LIMIT ?", -1 if limit is None else limit)


def replay(db: Connection, id: int) -> bytes | None:
    row = db.execute("SELECT data FROM replays WHERE id = ?", (id,)).fetchone() if abs(id) <= _LARGEST else None
    return convert(row[0], bytes) if row else None


def _unbroken_moves(db: Connection, id: int) -> list[SavedMove]:
    moves: list[SavedMove] = []
    rows = db.execute("SELECT number, seat, move FROM moves WHERE id = ? ORDER BY number", (id,)).fetchall()
    for number, seat, move in convert(rows, list[tuple[int, int, str]]):
        if number != len(moves) + 1:
            break
        moves.append(SavedMove(seat, move))
    return moves


def players(db: Connection) -> list[SavedPlayer]:
    rows = convert(db.execute(f"SELECT body FROM players WHERE {_LATELY} ORDER BY serial").fetchall(), list[tuple[str]])
    return [json.decode(player, type=SavedPlayer) for (player,) in rows]


def _removals(db: Connection) -> list[tuple[Removal, int]]:
    age = "max(strftime('%s', 'now') - strftime('%s', seen), 0)"
    rows = convert(db.execute(f"SELECT body, {age} FROM removals WHERE {_LATELY}").fetchall(), list[tuple[str, int]])
    return [(json.decode(removal, type=Removal), seconds) for removal, seconds in rows]


def party_key(db: Connection) -> tuple[str, str] | None:
    return convert(db.execute("SELECT key, certificate FROM party_key").fetchone(), tuple[str, str] | None)


def cups(db: Connection) -> list[SavedCup]:
    """Return the cups of all parties, oldest first."""
    rows = convert(db.execute("SELECT party, body FROM cups ORDER BY id").fetchall(), list[tuple[int, str]])
    return [structs.replace(read_cup(cup), party=party) for party, cup in rows]


def plans(db: Connection) -> list[Plan]:
    rows = db.execute("SELECT name, text FROM plans ORDER BY rowid").fetchall()
    return [Plan(*row) for row in convert(rows, list[tuple[str, str]])]


def set_plans(db: Connection, kept: Sequence[Plan]) -> None:
    db.execute("DELETE FROM plans")
    db.executemany("INSERT INTO plans VALUES (?, ?)", [(plan.name, plan.text) for plan in kept])


def load(db: Connection) -> Saved:
    present, next_id = _counters(db)
    rows = convert(db.execute("SELECT id, body FROM running ORDER BY id").fetchall(), list[tuple[int, str]])
    running = [(json.decode(match, type=SavedMatch), _unbroken_moves(db, id)) for id, match in rows]
    stored = cups(db)
    return Saved(
        next_id,
        _results(db, "WHERE party = ? ORDER BY serial", present),
        running,
        players=players(db),
        removals=_removals(db),
        cups=[cup for cup in stored if cup.party == present],
        next_cup=max((cup.id for cup in stored), default=0) + 1,
        on_break=bool(db.execute("SELECT on_break FROM counters").fetchone()[0]),
        plans=plans(db),
        rooms=_rooms(db),
        reigning=next((names for cup in reversed(stored) if cup.titled and (names := champion(cup))), []),
    )


def _use_id(db: Connection, id: int) -> None:
    db.execute("UPDATE counters SET next_id = :id + 1 WHERE next_id <= :id", {"id": id})


def _has(db: Connection, table: str, id: int) -> bool:
    return db.execute(f"SELECT 1 FROM {table} WHERE id = ?", (id,)).fetchone() is not None


def save(db: Connection, id: int, match: str | None, entries: bytes) -> None:
    if _has(db, "results", id):
        return
    _use_id(db, id)
    if match is not None:
        db.execute("INSERT OR REPLACE INTO running VALUES (?, ?)", (id, match))
    if entries:
        db.execute("INSERT INTO recordings (id, entries) VALUES (?, ?)", (id, entries))


def add_move(db: Connection, id: int, number: int, move: SavedMove, match: str | None, entries: bytes) -> None:
    """A move that would leave a hole is left out, so that the match can go on from the last one before it."""
    follows = number == 1 or db.execute("SELECT 1 FROM moves WHERE id = ? AND number = ?", (id, number - 1)).fetchone()
    if not follows:
        return
    save(db, id, match, entries)
    if _has(db, "running", id):
        # Later moves belong to a course that the match did not take after a restart.
        db.execute("DELETE FROM moves WHERE id = ? AND number >= ?", (id, number))
        db.execute("INSERT INTO moves VALUES (?, ?, ?, ?)", (id, number, move.seat, move.move))


def add_result(db: Connection, id: int, game: str, finished: str, entries: str) -> bool:
    """Whether it was new."""
    insert = "INSERT OR IGNORE INTO results (id, party, game, finished, body) VALUES (?, ?, ?, ?, ?)"
    return db.execute(insert, (id, party(db), game, finished, entries)).rowcount == 1


def add_replay(db: Connection, id: int, last_entries: bytes, cap: int) -> None:
    recorded = (row[0] for row in db.execute("SELECT entries FROM recordings WHERE id = ? ORDER BY serial", (id,)))
    first = next(recorded, b"")
    if not (first or last_entries) or len(data := seal(chain([first], recorded, [last_entries]))) > cap:
        return
    # Making room first lets the new replay use the pages that are freed.
    db.execute("DELETE FROM recordings WHERE id = ?", (id,))
    total = len(data)
    for serial, size in db.execute("SELECT serial, length(data) FROM replays ORDER BY serial DESC").fetchall():
        total += size
        if total > cap:
            db.execute("DELETE FROM replays WHERE serial <= ?", (serial,))
            break
    db.execute("INSERT INTO replays (id, data) VALUES (?, ?)", (id, data))


def discard(db: Connection, id: int) -> None:
    _use_id(db, id)
    for table in ("running", "moves", "recordings"):
        db.execute(f"DELETE FROM {table} WHERE id = ?", (id,))


def save_cup(db: Connection, id: int, cup: str) -> None:
    db.execute(
        "INSERT INTO cups VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET body = excluded.body", (id, party(db), cup)
    )


def _rooms(db: Connection) -> list[SavedRoom]:
    rows = convert(db.execute("SELECT body FROM rooms ORDER BY serial").fetchall(), list[tuple[str]])
    return [json.decode(room, type=SavedRoom) for (room,) in rows]


def save_rooms(db: Connection, bodies: dict[str, str], closed: Sequence[str]) -> None:
    db.executemany("DELETE FROM rooms WHERE name = ?", [(name,) for name in closed])
    upsert = "INSERT INTO rooms (name, body) VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET body = excluded.body"
    db.executemany(upsert, bodies.items())


def set_break(db: Connection, on: bool) -> None:
    db.execute("UPDATE counters SET on_break = ?", (on,))


def new_party(db: Connection) -> None:
    db.execute("UPDATE counters SET party = party + 1")


def add_player(db: Connection, player: SavedPlayer) -> None:
    db.execute(f"DELETE FROM players WHERE NOT {_LATELY}")
    db.execute(
        "INSERT INTO players (code_hash, seen, body) VALUES (?, datetime('now'), ?)"
        " ON CONFLICT (code_hash) DO UPDATE SET seen = excluded.seen, body = excluded.body",
        (player.code_hash, body(player)),
    )


def drop_players(db: Connection, code_hashes: Sequence[bytes]) -> None:
    db.executemany("DELETE FROM players WHERE code_hash = ?", [(code_hash,) for code_hash in code_hashes])


def add_removal(db: Connection, key: str, removal: Removal) -> None:
    db.execute(f"DELETE FROM removals WHERE NOT {_LATELY}")
    db.execute(
        "INSERT INTO removals VALUES (?, datetime('now'), ?) ON CONFLICT (name) DO UPDATE SET body = excluded.body",
        (key, json.encode(removal).decode()),
    )


def drop_removals(db: Connection, keys: Sequence[str]) -> None:
    db.executemany("DELETE FROM removals WHERE name = ?", [(key,) for key in keys])


def give_away(db: Connection) -> None:
    for table in ("running", "moves", "recordings", "players", "removals", "party_key", "rooms"):
        db.execute(f"DELETE FROM {table}")
    db.execute("UPDATE identity SET id = lower(hex(randomblob(8)))")
    db.execute("UPDATE counters SET on_break = 0")
    new_party(db)
