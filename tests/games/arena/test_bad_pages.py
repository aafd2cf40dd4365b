"""Bytes that are not a snapshot raise BadPage, in bounded memory, and the next snapshot shows as usual."""

import contextlib
import tracemalloc

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from netgame.games.arena.corners import BadPage, write_start
from netgame.games.arena.line import MAX_SPEED, MIN_WIDTH, Line, discs_per_step
from netgame.games.arena.status import MAX_TICK, Crash, Effect, Pickup, Status
from netgame.games.arena.view import Arena
from tests.games.arena.support import Case, assert_shows, frames

STATUS = Status(1000, 1000).pack()
START = write_start(Line(0, 0, 0, 0, 32))
MOST_DISCS = MAX_TICK * discs_per_step(MAX_SPEED, MIN_WIDTH)


def page(first=0, last=10, lines=(START,), status=STATUS):
    return msgpack.packb([first, last, lines, status])


def survives(pages):
    before, after = frames(Case("kurve", 4, powers=True))[60:62]
    arena = Arena()
    arena.show(before.epoch, before.pages)
    with contextlib.suppress(BadPage):
        arena.show(before.epoch, pages(after.pages) if callable(pages) else pages)
    assert all(len(line.xs) <= MOST_DISCS for line in arena.lines.values())
    assert set(arena.heads) <= set(range(32))
    arena.show("the next round", after.pages)
    assert_shows(arena, after)


@given(st.lists(st.binary(max_size=60), max_size=3))
def test_arbitrary_bytes(pages):
    survives(pages)


values = st.recursive(
    st.none() | st.integers(-(2**63), 2**63) | st.floats() | st.text(max_size=8) | st.binary(max_size=20),
    lambda inner: st.lists(inner, max_size=9) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
    max_leaves=10,
)


@settings(max_examples=60)
@given(values)
def test_arbitrary_msgpack_as_a_page_or_as_its_status(value):
    survives([msgpack.packb(value)])
    survives([page(status=msgpack.packb(value))])


@settings(max_examples=60)
@given(st.lists(st.tuples(st.integers(-5, 300), st.integers(-5, 300), st.binary(max_size=40)), max_size=3))
def test_arbitrary_corners_and_ticks(pages):
    survives([page(first, last, [START + corners]) for first, last, corners in pages])


@settings(max_examples=300)
@given(st.lists(st.tuples(st.integers(0, 10_000), st.integers(0, 2), st.binary(max_size=2)), min_size=1, max_size=3))
def test_a_real_page_with_changed_bytes(edits):
    def mutated(pages):
        data = bytearray(pages[-1])
        for at, removed, added in edits:
            at %= len(data)
            data[at : at + removed] = added
        return (*pages[:-1], bytes(data))

    survives(mutated)


BAD = {
    "no pages": [],
    "no status": [page(status=b"")],
    "a seat twice": [page(lines=[START, START])],
    "seat 32": [page(lines=[b"\x20" + START[1:]])],
    "no speed": [page(lines=[START[:-2] + b"\0\7"])],
    "a start cut short": [page(lines=[START + b"\xe1\0"])],
    "past the longest round": [page(last=MAX_TICK + 1)],
    "overlapping pages": [page(status=b""), page(first=5)],
    "a crash of seat 32": [page(status=Status(1000, 1000, crashes=(Crash(32, 1, 0, 0, 0),)).pack())],
    "an unknown pickup": [page(status=Status(1000, 1000, pickups=(Pickup(11, 0, 0, 0),)).pack())],
    "an effect of no time": [page(status=Status(1000, 1000, effects=(Effect(0, 1, 5, 5),)).pack())],
    "a huge arena": [page(status=Status(10**6, 1000).pack())],
    "a claim of a billion lines": [b"\x94\0\0\xdd\x40\0\0\0"],
    "a claim of a gigabyte": [b"\x94\0\0\x90\xc6\x40\0\0\0"],
    "a status that claims a billion fields": [page(status=b"\xdd\x40\0\0\0")],
    "a status nested without end": [page(status=b"\x91" * 1100)],
}


@pytest.mark.parametrize("fault", BAD)
def test_a_faulty_snapshot_is_refused_in_little_memory(fault):
    tracemalloc.start()
    try:
        with pytest.raises(BadPage):
            Arena().show(1, BAD[fault])
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()


def test_pages_that_keep_taking_back_their_ticks_cannot_grow_a_line_for_ever():
    arena = Arena()
    for sealed in range(4):
        arena.show(1, [page(last=0, status=b"")] * sealed + [page(last=MAX_TICK)])
        assert len(arena.lines[0].xs) == MAX_TICK
