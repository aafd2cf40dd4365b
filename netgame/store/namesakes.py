"""A migration: the first release let names that look alike sit side by side, and today they would be one person."""

import unicodedata
from itertools import count
from sqlite3 import Connection

from msgspec import convert, json, to_builtins

from netgame.protocol.text import fold, numbered
from netgame.store.records import SavedMatch


def _first_fold(name: str) -> str:
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def tell_apart(db: Connection) -> None:
    """In the running matches, number the later of two such names. Its rejoin code still leads to its seat."""
    rows = convert(db.execute("SELECT id, body FROM running ORDER BY id").fetchall(), list[tuple[int, str]])
    matches = {id: to_builtins(json.decode(body, type=SavedMatch)) for id, body in rows}
    records = [
        record
        for match in matches.values()
        for record in (match, *match["players"], *match["seats"], *(seat for seat, _ in match["leavers"]))
    ]
    fields = [(record, key) for record in records for key in ("host", "name", "owner", "device") if record.get(key)]
    holders = {fold(record[key]): _first_fold(record[key]) for record, key in reversed(fields)}
    renamed: dict[str, str] = {}
    for record, key in fields:
        name, person = record[key], _first_fold(record[key])
        if holders[fold(name)] == person:
            continue
        if person not in renamed:
            renamed[person] = next(new for n in count(2) if fold(new := numbered(name, n)) not in holders)
            holders[fold(renamed[person])] = person
        record[key] = renamed[person]
    if renamed:
        for id, match in matches.items():
            db.execute("UPDATE running SET body = ? WHERE id = ?", (json.encode(match).decode(), id))
