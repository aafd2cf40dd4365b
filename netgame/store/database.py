"""The server's store, and a reader that works beside it. docs/storage.md describes the files."""

import sqlite3
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from pathlib import Path

from netgame.protocol.rows import Plan
from netgame.store import desk_file, files, parcel, queries
from netgame.store.cups import SavedCup
from netgame.store.home import Home
from netgame.store.records import (
    Parcel,
    Removal,
    Result,
    Saved,
    SavedMatch,
    SavedMove,
    SavedPlayer,
    SavedRoom,
    StoreError,
)

REPLAY_BYTES = 200_000_000
# What may wait for room on the disk. Replays are counted apart, so that they never crowd out a move or a result.
BACKLOG_BYTES = 32_000_000
BACKLOG_REPLAY_BYTES = 32_000_000
_BYTES_PER_WRITE = 600

_Write = Callable[[bytes], object]
"""Makes one change, given the replay entries that go with it."""


class Store:
    """An `Archive`, for one thread at a time. With no folder it lives in memory.

    A write that raises StoreError is kept and tried again before the next one, and by `catch_up`. The caller must
    not repeat it.
    """

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._backlog: deque[tuple[_Write, int, bytes]] = deque()
        self._waiting_bytes = self._waiting_replay_bytes = 0
        self._spoilt_replays: set[int] = set()
        self._rescued = False
        self._card: desk_file.Card | None = None
        self.loss = ""
        """What will never be stored, and why. It is complete after `close`."""
        with files.explaining(folder, "write to"), ExitStack() as stack:
            self._home = stack.enter_context(closing(Home(folder)))
            self.identity = queries.identity(self._db)
            """Tells this party from all others, wherever it is served."""
            self._open = stack.pop_all()

    @property
    def _db(self) -> sqlite3.Connection:
        return self._home.db

    def key(self, generate: Callable[[str], tuple[str, str]]) -> tuple[str, str]:
        """Return the party's key and certificate. One that has none gets what `generate` makes for its identity."""
        with files.explaining(self._folder, "write to"):
            if (pair := queries.party_key(self._db)) is None:
                self._db.execute("INSERT INTO party_key VALUES (?, ?)", pair := generate(self.identity))
            return pair

    def leave_card(self, card: desk_file.Card) -> None:
        """Keep the owner's keys in the folder until `close`. Any thread may call this, and it raises OSError."""
        self._card = card
        desk_file.write(self._folder, card)

    def damaged(self, how: str) -> StoreError:
        """Return the error for damage that only the caller can see."""
        return files.unusable(self._folder, f"is damaged ({how})")

    def load(self) -> Saved:
        with files.explaining(self._folder, "read"):
            return queries.load(self._db)

    def results(self, limit: int | None = None) -> list[Result]:
        with files.explaining(self._folder, "read"):
            return queries.results(self._db, limit)

    def replay(self, id: int) -> bytes | None:
        with files.explaining(self._folder, "read"):
            return queries.replay(self._db, id)

    def cups(self) -> list[SavedCup]:
        with files.explaining(self._folder, "read"):
            return queries.cups(self._db)

    def set_plans(self, plans: Sequence[Plan]) -> None:
        self._write(lambda _: queries.set_plans(self._db, plans))

    def save(self, match: SavedMatch, replay: bytes = b"") -> None:
        id, body = match.id, queries.body(match)
        self._write(lambda entries: queries.save(self._db, id, body, entries), id, len(body), replay)

    def add_move(self, id: int, number: int, move: SavedMove, replay: bytes, match: SavedMatch | None) -> None:
        body = queries.body(match) if match else None
        size = len(body or "") + len(move.move)
        self._write(lambda entries: queries.add_move(self._db, id, number, move, body, entries), id, size, replay)

    def finish(self, result: Result, replay: bytes) -> None:
        id, game, body = result.id, result.game, queries.body(result.entries)
        finished = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

        def write(entries: bytes) -> None:
            if queries.add_result(self._db, id, game, finished, body) and id not in self._spoilt_replays:
                queries.add_replay(self._db, id, entries, REPLAY_BYTES)
            queries.discard(self._db, id)

        self._write(write, id, len(body), replay)

    def discard(self, id: int) -> None:
        self._write(lambda _: queries.discard(self._db, id), id)

    def save_cup(self, id: int, body: str) -> None:
        self._write(lambda _: queries.save_cup(self._db, id, body), size=len(body))

    def save_rooms(self, rooms: Sequence[SavedRoom], closed: Sequence[str]) -> None:
        bodies = {room.name: queries.body(room) for room in rooms}
        self._write(lambda _: queries.save_rooms(self._db, bodies, closed), size=sum(map(len, bodies.values())))

    def set_break(self, on: bool) -> None:
        self._write(lambda _: queries.set_break(self._db, on))

    def new_party(self) -> None:
        self._write(lambda _: queries.new_party(self._db))

    def add_player(self, player: SavedPlayer) -> None:
        self._write(lambda _: queries.add_player(self._db, player))

    def add_removal(self, key: str, removal: Removal) -> None:
        self._write(lambda _: queries.add_removal(self._db, key, removal))

    def drop_removals(self, keys: Sequence[str]) -> None:
        self._write(lambda _: queries.drop_removals(self._db, keys))

    def pack(self) -> Parcel:
        self._flush()
        with files.explaining(self._folder, "read"):
            return parcel.pack(self._db)

    def give_away(self) -> None:
        self._write(lambda _: queries.give_away(self._db))

    def drop_players(self, code_hashes: Sequence[bytes]) -> None:
        self._write(lambda _: queries.drop_players(self._db, code_hashes))

    def catch_up(self) -> str:
        self._flush()
        rescued, self._rescued = self._rescued, False
        return f"The files in {self._folder} were deleted, so the server has written them again." if rescued else ""

    def close(self) -> None:
        """Gives the backlog a last try."""
        with self._open:
            if self._card:
                self._card = None
                desk_file.remove(self._folder)
            try:
                self._flush()
            except StoreError as error:
                self.loss = f"Some moves or results could not be saved, and are lost. {error}"
        self._backlog.clear()

    def _write(self, write: _Write, id: int = 0, size: int = 0, replay: bytes = b"") -> None:
        size += _BYTES_PER_WRITE
        try:
            self._flush()
            self._commit(write, replay)
        except StoreError as error:
            if self._waiting_bytes + size > BACKLOG_BYTES:
                self._spoilt_replays.add(id)
                self.loss = f"Some moves or results could not wait to be saved, and are lost. {error}"
                raise StoreError(f"{error} Too much is waiting, so the newest play is not being saved.") from None
            if self._waiting_replay_bytes + len(replay) > BACKLOG_REPLAY_BYTES:
                self._spoilt_replays.add(id)
                self.loss = self.loss or f"Some replays could not wait to be saved, and are lost. {error}"
                replay = b""
            self._backlog.append((write, size, replay))
            self._waiting_bytes += size
            self._waiting_replay_bytes += len(replay)
            raise

    def _flush(self) -> None:
        with files.explaining(self._folder, "write to"):
            if self._home.mend():
                self._rescued = True
                if self._card:
                    desk_file.write(self._folder, self._card)
        while self._backlog:
            write, size, replay = self._backlog[0]
            self._commit(write, replay)
            self._backlog.popleft()
            self._waiting_bytes -= size
            self._waiting_replay_bytes -= len(replay)

    def _commit(self, write: _Write, replay: bytes) -> None:
        with files.explaining(self._folder, "write to"), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            write(replay)


class Reader:
    """Reads a data folder that a server may be using.

    Each call sees what has been committed by then, and holds nothing open afterwards.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        with files.reading(folder):
            pass  # Refuses a foreign or newer database at once.

    @property
    def has_players(self) -> bool:
        with files.reading(self._folder) as db:
            return bool(queries.players(db))

    @property
    def party(self) -> int:
        with files.reading(self._folder) as db:
            return queries.party(db)

    def results(self, limit: int | None = None) -> list[Result]:
        """Return the results of all parties, newest first."""
        with files.reading(self._folder) as db:
            return queries.results(db, limit)

    def replay(self, id: int) -> bytes | None:
        with files.reading(self._folder) as db:
            return queries.replay(db, id)

    def cups(self) -> list[SavedCup]:
        with files.reading(self._folder) as db:
            return queries.cups(db)

    def close(self) -> None:
        """Do nothing. With this a Reader can stand where a Store does."""
