import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from netgame.protocol import ProtocolError, replay, updates

ENTRIES = [(9, updates.Scoreboard(1, [], final=True)), (0, replay.Clip([b"page"], [(-180, b"status")]))]
BODY = b"".join(replay.entry(*entry) for entry in ENTRIES)
SEALED = replay.seal([BODY])


def test_entries_come_back_in_order_of_time_without_unknown_ones():
    assert replay.read(replay.seal([BODY, replay.entry(1, updates.Pong(1))])) == ENTRIES[::-1]


def test_a_replay_that_is_cut_anywhere_is_refused():
    for data in [*(SEALED[:length] for length in range(len(SEALED))), replay.seal([BODY[:-1]])]:
        with pytest.raises(ProtocolError):
            replay.read(data)


@given(st.integers(0, len(BODY) - 1), st.binary(min_size=1, max_size=3))
def test_damaged_entries_give_only_the_named_error(at, noise):
    try:
        entries = replay.read(replay.seal([BODY[:at], noise, BODY[at + len(noise) :]]))
    except ProtocolError:
        return
    assert all(isinstance(message, replay.Recorded) for _, message in entries)


def test_a_newer_format_names_both_versions():
    with pytest.raises(ProtocolError, match=r"format 2 .* reads 1"):
        replay.read(b"NGRP\x02" + zlib.compress(BODY))


def test_a_replay_is_never_unpacked_past_the_cap(monkeypatch):
    monkeypatch.setattr(replay, "_UNPACKED_BYTES", 10_000)
    with pytest.raises(ProtocolError, match="damaged"):
        replay.read(replay.seal([BODY] * 1000))
