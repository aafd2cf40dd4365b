import os
import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from netgame.protocol import replay
from netgame.store import database, schema
from netgame.store.database import Reader, Store
from netgame.store.files import DATABASE
from netgame.store.records import Saved, SavedMove, SavedPlayer, StoreError
from tests.store.samples import contents, match, move, restore, result, sql


@pytest.fixture
def store():
    with closing(Store(None)) as store:
        yield store


def reopened(folder):
    with closing(Store(folder)) as store:
        return store.load()


def test_a_match_written_on_another_thread_is_there_after_a_restart(tmp_path):
    folder = tmp_path / "new" / "50% #1 Åsa"
    changed = match(decks=[["AS", "2H"]], points=[(0, 3)], leavers=[(match().seats[0], 2)])
    with closing(Store(folder)) as store, ThreadPoolExecutor(1) as writer:
        assert store.load() == Saved()
        writer.submit(store.save, match()).result()
        writer.submit(store.add_move, 1, 1, move(1), b"", None).result()
        writer.submit(store.add_move, 1, 2, move(2), b"", changed).result()
    assert reopened(folder) == Saved(2, [], [(changed, [move(1), move(2)])])


def test_a_match_is_finished_once_with_its_whole_replay(store):
    store.save(match(), b"a")
    store.add_move(1, 1, move(1), b"b", None)
    store.save(match(), b"c")
    assert store.load().running == [(match(), [move(1)])]
    store.finish(result(), b"d")
    store.save(match(), b"late")
    store.finish(result(), b"again")
    (stored,) = store.results()
    assert (stored.entries, stored.party, stored.replay) == (result().entries, 1, True)
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", stored.finished)
    assert store.load() == Saved(2, [stored], [])
    assert store.replay(1) == replay.seal([b"abcd"])
    assert store.replay(2) is store.replay(10**30) is None


def test_a_new_party_keeps_the_old_results_and_no_id_comes_back(store):
    store.finish(result(2), b"")
    store.new_party()
    store.finish(result(3), b"")
    store.finish(result(1), b"")
    store.save(match(9))
    store.discard(9)
    saved = store.load()
    assert (saved.next_id, [r.id for r in saved.results], saved.running) == (10, [3, 1], [])
    assert [(r.id, r.party) for r in store.results()] == [(1, 2), (3, 2), (2, 1)]
    assert [r.id for r in store.results(1)] == [1]


def test_the_oldest_replays_go_and_their_results_stay(store, monkeypatch):
    monkeypatch.setattr(database, "REPLAY_BYTES", 2500)
    for id, size in enumerate([1000, 1000, 1000, 3000], 1):
        store.finish(result(id), random.Random(id).randbytes(size))
    assert [(r.id, r.replay) for r in store.results()] == [(4, False), (3, True), (2, True), (1, False)]


def test_moves_after_a_hole_never_come_back(tmp_path):
    with closing(Store(tmp_path)) as store:
        store.save(match())
        for number in (1, 2, 3):
            store.add_move(1, number, move(number), b"", None)
    sql(tmp_path, "DELETE FROM moves WHERE number = 2")
    with closing(Store(tmp_path)) as store:
        assert store.load().running[0][1] == [move(1)]
        store.add_move(1, 2, move(20), b"", None)
        assert store.load().running[0][1] == [move(1), move(20)]


WRITER = """
import sys
from pathlib import Path
from netgame.store.database import Store
from tests.store.samples import match, move
store = Store(Path(sys.argv[1]))
store.save(match())
for number in range(len(store.load().running[0][1]) + 1, 100_000):
    store.add_move(1, number, move(number), b"entry", None)
    print(number, flush=True)
"""


def test_a_killed_server_loses_no_confirmed_move_and_frees_its_folder(tmp_path):
    for moves in (1, 40, 150):
        command = [sys.executable, "-c", WRITER, tmp_path]
        with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]) as writer:
            try:
                confirmed = [writer.stdout.readline() for _ in range(moves)]
                assert Reader(tmp_path).party == 1
                if moves == 1:
                    with pytest.raises(StoreError, match=r"Another netgame server.*--data-dir"):
                        Store(tmp_path)
            finally:
                writer.kill()
            last = int([*confirmed, *writer.stdout][-1])
        stored = reopened(tmp_path).running[0][1]
        assert len(stored) in (last, last + 1)
        assert stored == [move(number + 1) for number in range(len(stored))]


def limit_pages(store, pages):
    """SQLite then fails just as it does on a full disk."""
    store._db.execute(f"PRAGMA max_page_count = {pages}")


BIG = random.Random(1).randbytes(20_000)


def test_writes_on_a_full_disk_raise_and_are_made_in_order_once_there_is_room(tmp_path):
    with closing(Store(tmp_path)) as store:
        store.save(match(1))
        limit_pages(store, 1)
        for write in (
            lambda: store.add_move(1, 1, move(1), BIG, None),
            lambda: store.add_move(1, 2, move(2), b"b", None),
            lambda: store.finish(result(2), BIG),
            store.new_party,
        ):
            with pytest.raises(StoreError, match="is full"):
                write()
        assert store.load() == Saved(2, [], [(match(1), [])])
        limit_pages(store, 10_000)
        store.add_move(1, 3, move(3), b"c", None)
        assert store.load().running == [(match(1), [move(1), move(2), move(3)])]
        store.finish(result(1), b"")
        assert [(r.id, r.party) for r in store.results()] == [(1, 2), (2, 1)]
        assert store.replay(1) == replay.seal([BIG, b"bc"])


def test_closing_writes_the_backlog_if_it_can(tmp_path):
    with closing(Store(tmp_path)) as store:
        limit_pages(store, 1)
        with pytest.raises(StoreError):
            store.save(match(), BIG)
        limit_pages(store, 10_000)
    assert reopened(tmp_path).running == [(match(), [])]


@pytest.mark.parametrize(("bound", "size", "kept"), [("BACKLOG_BYTES", 2000, 3), ("BACKLOG_REPLAY_BYTES", 30_000, 11)])
def test_an_overflowing_backlog_leaves_no_hole_and_no_partial_replay(store, monkeypatch, bound, size, kept):
    monkeypatch.setattr(database, bound, size)
    store.save(match())
    limit_pages(store, 1)
    for number in range(1, 11):
        with pytest.raises(StoreError):
            store.add_move(1, number, move(number), BIG, None)
    limit_pages(store, 10_000)
    store.add_move(1, 11, move(11), b"", None)
    assert store.load().running[0][1] == [move(number + 1) for number in range(kept)]
    store.finish(result(), b"end")
    assert [(r.id, r.replay) for r in store.results()] == [(1, False)]


def edit(change):
    return lambda folder: (folder / DATABASE).write_bytes(change((folder / DATABASE).read_bytes()))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (edit(lambda data: b"x"), "is damaged"),
        (edit(lambda data: b"Not a database. " * 100), "is damaged"),
        (edit(lambda data: data[: len(data) // 2]), "is damaged"),
        (edit(lambda data: data[:-4096] + b"\xff" * 4096), "is damaged"),
        (edit(lambda data: data.replace(b"CREATE TABLE moves", b"CREATE \xff\xfeBLE moves")), "is damaged"),
        (edit(lambda data: data.replace("Кирилл".encode(), b"\xff" * 12)), "is damaged"),
        (lambda folder: sql(folder, "UPDATE running SET body = '{}'"), "is damaged"),
        (lambda folder: sql(folder, "UPDATE results SET body = 5, finished = 'never'"), "is damaged"),
        (lambda folder: sql(folder, "UPDATE moves SET seat = 'one'"), "is damaged"),
        (lambda folder: sql(folder, "DROP TABLE moves"), "is damaged"),
        (lambda folder: sql(folder, "DELETE FROM counters"), "is damaged"),
        (lambda folder: sql(folder, "DELETE FROM identity"), "is damaged"),
        (lambda folder: sql(folder, "UPDATE players SET body = '{}', seen = datetime('now')"), "is damaged"),
        (lambda folder: sql(folder, "PRAGMA application_id = 0; PRAGMA user_version = 0"), "another program"),
        (lambda folder: sql(folder, "PRAGMA journal_mode = WAL; PRAGMA user_version = 99"), "newer netgame"),
    ],
)
def test_a_database_that_cannot_be_used_is_explained_and_left_as_it_is(tmp_path, spoil, cause):
    restore(tmp_path, 2)
    spoil(tmp_path)
    before = contents(tmp_path)
    for _ in range(2):  # The first refusal must not keep the lock.
        with pytest.raises(StoreError, match=f"{cause}.*left as it is.*--data-dir"):
            Store(tmp_path)
    assert contents(tmp_path) == before


def test_a_folder_that_cannot_be_written_is_explained(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    with pytest.raises(StoreError, match="is a file, not a folder"):
        Store(tmp_path / "file")
    with pytest.raises(StoreError, match=r"Cannot write to the folder.*--data-dir"):
        Store(tmp_path / "file" / "below")
    monkeypatch.setattr(os, "access", lambda *_: False)  # Real permissions do not bind root.
    with pytest.raises(StoreError, match="Change its permissions"):
        Store(tmp_path)


@pytest.mark.parametrize("version", range(1, len(schema.MIGRATIONS) + 1))
def test_the_sample_of_each_schema_still_opens(tmp_path, version):
    restore(tmp_path, version)
    saved = reopened(tmp_path)
    assert (saved.next_id, saved.running) == (4, [(match(3), [SavedMove(0, "1"), SavedMove(1, "4")])])
    assert [(entry.name, entry.points) for entry in saved.results[0].entries] == [
        ("Кирилл", 6),
        ("Åsa", 3),
        ("Jürgen", 1),
    ]
    at, last = replay.read(Reader(tmp_path).replay(1))[-1]
    assert (at, last.winners) == (300, ["Åsa"])


def test_the_sample_of_schema_2_keeps_its_identity_and_its_players(tmp_path):
    restore(tmp_path, 2)
    sql(tmp_path, "UPDATE players SET seen = datetime('now')")
    with closing(Store(tmp_path)) as store:
        assert store.identity == "ee181ab4a1dd59ca"
        assert store.load().players == [
            SavedPlayer("Åsa", bytes(range(32)), address="192.168.1.21"),
            SavedPlayer("Projector", bytes(32), projector=True, address="127.0.0.1"),
        ]


def test_each_migrated_database_gets_an_identity_of_its_own_for_good(tmp_path):
    identities = []
    for folder in (tmp_path / "one", tmp_path / "two"):
        folder.mkdir()
        restore(folder, 1)
        for _ in range(2):
            with closing(Store(folder)) as store:
                identities.append(store.identity)
                store.new_party()
    assert identities[0] == identities[1] != identities[2] == identities[3]


def test_players_keep_the_order_of_their_first_logins_and_go_after_a_day(tmp_path):
    ann, bo, cy = (SavedPlayer(name, name.encode()) for name in ("Ann", "Bo", "Cy"))
    moved = SavedPlayer("Ann", b"Ann", address="10.0.0.2")
    with closing(Store(tmp_path)) as store:
        for player in (ann, bo, cy, moved):
            store.add_player(player)
        store.drop_players([bo.code_hash])
    assert reopened(tmp_path).players == [moved, cy]
    sql(tmp_path, "UPDATE players SET seen = datetime('now', '-25 hours') WHERE serial = 1")
    assert reopened(tmp_path).players == [cy]


def test_a_store_migrates_all_the_way_or_not_at_all_and_a_reader_only_in_memory(tmp_path, monkeypatch):
    restore(tmp_path, 1)
    before = contents(tmp_path)
    released, step = schema.MIGRATIONS, ("UPDATE counters SET party = party + 10",)
    monkeypatch.setattr(schema, "MIGRATIONS", [*released, step, ("DROP TABLE missing",)])
    with pytest.raises(StoreError):
        Store(tmp_path)
    monkeypatch.setattr(schema, "MIGRATIONS", [*released, step])
    assert (Reader(tmp_path).party, contents(tmp_path)) == (12, before)
    reopened(tmp_path)
    reopened(tmp_path)
    assert Reader(tmp_path).party == 12 and contents(tmp_path) != before


def test_a_reader_creates_nothing_and_follows_a_running_server(tmp_path):
    folder = tmp_path / "data"
    reader = Reader(folder)
    assert (reader.results(), reader.replay(1), reader.party, folder.exists()) == ([], None, 1, False)
    with closing(Store(folder)) as store:
        store.finish(result(), b"a")
        store.new_party()
        assert (reader.results(5), reader.replay(1), reader.party) == (store.results(), replay.seal([b"a"]), 2)
    before = contents(folder)
    assert len(reader.results()) == 1
    assert contents(folder) == before and list(before) == [DATABASE]
