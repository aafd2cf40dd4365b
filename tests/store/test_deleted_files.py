"""Somebody tidies up under a running server."""

import os
import shutil
from contextlib import closing

import pytest

from netgame.store.database import Reader, Store
from netgame.store.records import StoreError
from tests.store.samples import result

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows deletes no open file")
TIDYING = {
    "the folder": shutil.rmtree,
    "the folder, moved": lambda folder: folder.rename(folder.with_name("trash")),
    "the database": lambda folder: (folder / "netgame.db").unlink(),
    "its log": lambda folder: (folder / "netgame.db-wal").unlink(),
    "the lock": lambda folder: (folder / "server.lock").unlink(),
}


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def store(folder):
    with closing(Store(folder)) as store:
        store.finish(result(1), b"")
        yield store


def on_disk(folder):
    return [each.id for each in Reader(folder).results()]


@pytest.mark.parametrize("what", TIDYING)
def test_what_was_deleted_is_written_again_before_the_next_write_and_the_owner_hears_once(store, folder, what):
    TIDYING[what](folder)
    store.finish(result(2), b"")
    assert on_disk(folder) == [2, 1]
    assert ("were deleted" in store.catch_up(), store.catch_up()) == (True, "")
    with pytest.raises(StoreError, match="Another netgame server"):
        Store(folder)


@pytest.mark.parametrize("next_call", [Store.catch_up, Store.close])
def test_it_needs_no_write_to_be_noticed(store, folder, next_call):
    shutil.rmtree(folder)
    next_call(store)
    assert (on_disk(folder), store.loss) == ([1], "")


def test_another_database_in_its_place_is_left_alone_and_the_loss_is_named(store, folder):
    shutil.rmtree(folder)
    with closing(Store(folder)) as other:
        other.finish(result(7), b"")
    with pytest.raises(StoreError, match="Another database"):
        store.finish(result(2), b"")
    store.close()
    assert (on_disk(folder), "are lost" in store.loss) == ([7], True)


def test_writes_are_synced_past_a_macs_drive_cache(store):
    assert store._db.execute("PRAGMA fullfsync").fetchone() == (1,)
