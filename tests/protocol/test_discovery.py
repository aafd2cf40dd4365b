from contextlib import suppress

import msgpack
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from netgame.protocol import ProtocolError
from netgame.protocol.discovery import Reply, read_query, read_reply, write_query, write_reply
from netgame.protocol.text import clean

REPLY = Reply(7, 1, "Den", "10.1.0.1", 2709, 3, True, "0123456789abcdef")
FIELDS = ["netgame!", 1, *REPLY]
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.floats() | st.text() | st.binary(),
    st.lists,
    max_leaves=3,
)


def check(data):
    """Only ProtocolError, and whatever gets through is safe to show and to answer."""
    with suppress(ProtocolError):
        read_query(data)
        assert len(data) >= len(write_query())
    with suppress(ProtocolError):
        reply = read_reply(data)
        assert [type(field) for field in reply] == [type(field) for field in REPLY]
        assert reply.name == clean(reply.name) and 0 < reply.port < 65536


def test_the_bytes_of_format_1_stay_as_they_are():
    assert write_query() == b"\x93\xa8netgame?\x01\xc4\xf3" + bytes(243)
    first = b"\xa8netgame!\x01\x07\x01\xa3Den\xa810.1.0.1\xcd\x0a\x95\x03\xc3"
    assert write_reply(REPLY) == b"\x9a" + first + b"\xb00123456789abcdef"


@given(st.text(max_size=300))
@example("🎲" * 300)
@example("x" + "Ж" * 300)
def test_a_reply_is_never_larger_than_a_query(name):
    largest = Reply(2**32 - 1, 2**31 - 1, name, "ffff:" * 6 + "255.255.255.255", 65535, 2**31 - 1, True, "f" * 16)
    data = write_reply(largest)
    assert len(data) <= len(write_query())
    reply = read_reply(data)
    assert reply._replace(name=name) == largest and clean(name).startswith(reply.name)


@given(st.binary(max_size=300))
@example(b"\x91" * 1200)
@example(b"\xdd\xff\xff\xff\xff" + bytes(251))
@example(b"\x81\x90\x00")
def test_any_bytes_give_only_the_named_error(data):
    check(data)


@given(st.sampled_from([write_query(), write_reply(REPLY)]), st.integers(0, 30), st.binary(min_size=1, max_size=3))
def test_a_damaged_datagram_gives_only_the_named_error(data, at, damage):
    check(data[:at] + damage + data[at + len(damage) :])


@given(st.integers(0, len(FIELDS) - 1), VALUES)
@example(4, "\x1b[2JDen\n")
def test_any_value_in_any_field_gives_only_the_named_error(index, value):
    check(msgpack.packb([*FIELDS[:index], value, *FIELDS[index + 1 :]]))


def test_a_later_format_is_understood():
    read_query(msgpack.packb(["netgame?", 2, bytes(300), "more"]))
    assert read_reply(msgpack.packb(["netgame!", 2, *REPLY, "more"])) == REPLY


@pytest.mark.parametrize("data", [msgpack.packb(["netgame?", 1, b""]), write_reply(REPLY)])
def test_neither_an_unpadded_query_nor_a_reply_is_answered(data):
    with pytest.raises(ProtocolError):
        read_query(data)
