"""What a new host makes of the bytes that it is sent."""

import random
from contextlib import closing

import msgpack
import pytest

from netgame.store import parcel
from netgame.store.database import Store
from netgame.store.records import SavedPlayer, StoreError
from tests.store.samples import match, move, result


@pytest.fixture
def store():
    with closing(Store(None)) as store:
        store.finish(result(1), b"an earlier party's")
        store.new_party()
        store.finish(result(2), b"this party's")
        store.add_player(SavedPlayer("Åsa", bytes(32)))
        store.save(match(3), b"a")
        store.add_move(3, 1, move(1), b"b", None)
        yield store


def test_the_present_party_arrives_whole_and_earlier_ones_stay_behind(store, tmp_path):
    parcel.unpack(store.pack().data, tmp_path, store.identity)
    with closing(Store(tmp_path)) as heir:
        assert (heir.identity, heir.load(), heir.replay(2)) == (store.identity, store.load(), store.replay(2))
        assert ([one.id for one in heir.results()], heir.replay(1)) == ([2], None)
        for one in (store, heir):
            one.finish(result(3), b"c")
        assert heir.replay(3) == store.replay(3)


def test_only_the_newest_replays_come_along_if_there_are_too_many(store, tmp_path, monkeypatch):
    monkeypatch.setattr(parcel, "_REPLAY_BYTES", 2500)
    for id in (4, 5, 6):
        store.finish(result(id), random.Random(id).randbytes(1000))
    parcel.unpack(store.pack().data, tmp_path, store.identity)
    with closing(Store(tmp_path)) as heir:
        assert [(one.id, one.replay) for one in heir.results()] == [(6, True), (5, True), (4, False), (2, False)]


def body(table, old, new):
    def spoil(tables):
        assert old in tables[table][0][-1]
        tables[table][0][-1] = tables[table][0][-1].replace(old, new)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda tables: tables.update(schema=99), "Upgrade"),
        (lambda tables: tables.pop("moves"), "damaged"),
        (lambda tables: tables.update(counters=[]), "damaged"),
        (lambda tables: tables.update(identity=[["0" * 16]]), "another party"),
        (lambda tables: tables.update(moves=[[3, 1, [[[]]], "1"]]), "damaged"),
        (lambda tables: tables.update(moves=[[3, 1, 2**64 - 1, "1"]]), "damaged"),
        (lambda tables: tables.update(moves=[[3, 1, 0, "1"]] * 2), "damaged"),
        (lambda tables: tables.update(moves=[[3, number, 0, ""] for number in range(200_001)]), "length"),
        (body("results", "Åsa", "\\u001b[2J"), "cannot be shown"),
        (body("players", "Åsa", "x" * 5000), "cannot be shown"),
        (body("results", '"points":2', '"points":9999999999'), "out of range"),
        (body("running", "{", "["), "damaged"),
    ],
)
def test_what_is_not_that_party_whole_is_refused(store, tmp_path, spoil, cause):
    tables = msgpack.unpackb(store.pack().data)
    spoil(tables)
    with pytest.raises(StoreError, match=cause):
        parcel.unpack(msgpack.packb(tables), tmp_path, store.identity)


def test_any_damage_is_refused_or_harmless(store, tmp_path):
    data, rng, refused = store.pack().data, random.Random(1), 0
    for number in range(60):
        at = rng.randrange(len(data))
        (folder := tmp_path / str(number)).mkdir()
        try:
            parcel.unpack(data[:at] + rng.randbytes(1) + data[at + 1 :] * (number % 6 > 0), folder, store.identity)
        except StoreError:
            refused += 1
        else:
            Store(folder).close()
    assert refused > 30
