import tracemalloc
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from netgame.protocol import ProtocolError, frames, requests, updates

VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**64 - 1)
    | st.floats()
    | st.text(max_size=9)
    | st.binary(max_size=20),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=4,
)
MESSAGES = st.builds(requests.Say, st.text(max_size=200)) | st.builds(
    requests.Keys, st.integers(0, 31), st.integers(0, 63)
)


def framed(body):
    return len(body).to_bytes(4) + body


def read(value, reader=frames.request_reader):
    return list(reader().feed(framed(msgpack.packb(value))))


@given(st.lists(MESSAGES, max_size=5), st.lists(st.integers(0, 200)))
def test_any_split_gives_the_same_messages(messages, cuts):
    data, reader = b"".join(map(frames.encode, messages)), frames.request_reader()
    pieces = [data[a:b] for a, b in pairwise([0, *sorted(cuts), None])]
    assert [message for piece in pieces for message in reader.feed(piece)] == messages
    assert [message for byte in data for message in reader.feed(bytes([byte]))] == messages


@given(st.lists(st.binary() | st.binary().map(framed), max_size=4))
def test_arbitrary_bytes_give_only_the_named_error(pieces):
    reader = frames.request_reader()
    with suppress(ProtocolError):
        for piece in pieces:
            list(reader.feed(piece))
            assert reader.pending < 4 + frames.REQUEST_BYTES


@given(st.sampled_from(sorted((frames.REQUESTS | frames.UPDATES).items())), st.data())
def test_arbitrary_fields_give_the_message_or_the_named_error(named, data):
    name, kind = named
    value = {"type": name} | {field: data.draw(VALUES) for field in kind.__struct_fields__[:2]}
    with suppress(ProtocolError):
        (message,) = read(value, frames.request_reader if name in frames.REQUESTS else frames.update_reader)
        assert type(message) is kind


@pytest.mark.parametrize("body", [b"\xdc\x0f\xa0" * 1365, b"\x91" * 4095 + b"\0", b"\xdd\xff\xff\xff\xff", b"\xa1\xff"])
def test_a_frame_that_claims_much_takes_little_memory(body):
    tracemalloc.start()
    try:
        with pytest.raises(ProtocolError):
            list(frames.request_reader().feed(framed(body)))
        assert tracemalloc.get_traced_memory()[1] < 500_000
    finally:
        tracemalloc.stop()


def test_a_length_over_the_limit_is_refused_before_its_body_comes():
    assert list(frames.request_reader().feed((4096).to_bytes(4))) == []
    with pytest.raises(ProtocolError, match="4096"):
        list(frames.request_reader().feed((4097).to_bytes(4)))


@pytest.mark.parametrize("wrong", [{"seat": 32}, {"seat": True}, {"seat": "1"}, {"held": -1}, {"type": 1}])
def test_types_and_bounds_are_strict(wrong):
    with pytest.raises(ProtocolError):
        read({"type": "keys", "seat": 0, "held": 0} | wrong)


def test_unknown_fields_and_types_are_no_error():
    assert read({"type": "pong", "stamp": 1, "new": []}, frames.update_reader) == [updates.Pong(1)]
    assert read({"type": "confetti"}, frames.update_reader) == [frames.Unknown("confetti")]


def test_the_requests_of_version_1_are_still_read():
    """requests-v1.hex is never made again: a frame a line, with every field that the request had."""
    lines = Path(__file__).with_name("requests-v1.hex").read_text().split()
    assert len(lines) == 27
    for frame in map(bytes.fromhex, lines):
        (message,) = frames.request_reader().feed(frame)
        assert ({"type": frames.tag(type(message))} | structs.asdict(message)).items() >= msgpack.unpackb(
            frame[4:]
        ).items()
