import random
from contextlib import suppress

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from netgame.games.arena.pages import PAGE_BYTES
from netgame.protocol import ProtocolError, datagrams
from netgame.protocol.datagrams import Key, read_datagram, write_page
from netgame.protocol.snapshots import Assembler, Encoder


@given(st.binary() | st.lists(st.integers(-1, 2**33) | st.binary(max_size=17), max_size=9).map(msgpack.packb))
def test_a_datagram_is_read_exactly_or_gives_the_named_error(data):
    with suppress(ProtocolError):
        assert list(read_datagram(data)) == msgpack.unpackb(data)
    with suppress(ProtocolError):
        assert len(datagrams.read_hello(data)) == 16


def test_the_handshake_survives_the_wire():
    assert datagrams.read_hello(datagrams.write_hello(b"t" * 16)) == b"t" * 16
    assert read_datagram(datagrams.write_cookie(7, b"c" * 8)) == datagrams.Cookie(7, b"c" * 8)


def test_the_largest_header_and_a_full_page_fit_1200_bytes():
    top = 2**32 - 1
    data = write_page(Key(top, top, top, top), datagrams.MOST_PAGES - 1, bytes(PAGE_BYTES), top, 7)
    assert len(data) <= 1200
    assert read_datagram(data).serial == top


@pytest.mark.parametrize("seed", range(5))
def test_a_link_that_drops_repeats_and_reorders_gives_only_whole_snapshots_in_order(seed):
    rng, encoder, sent, link = random.Random(seed), Encoder(), {}, []
    for tick in range(600):
        key = Key(1, 2, tick // 200, tick // 50 % 4)
        sent[tick + 1] = pages = (*(f"{key}{n}".encode() for n in range(tick % 50 // 8)), b"live %d" % tick)
        for data in encoder.next(key, pages[:-1], pages[-1]):
            delays = [
                rng.choices([0, 3, 300], [90, 7, 3])[0] * rng.random() for _ in range(rng.choice([0, 1, 1, 1, 2]))
            ]
            link += [(tick + delay, data) for delay in delays]
    assembler = Assembler(1, 2)
    shown = [s for _, data in sorted(link) if (s := assembler.add(read_datagram(data)))]
    serials = [snapshot.serial for snapshot in shown]
    assert serials == sorted(set(serials))
    assert all(snapshot.pages == sent[snapshot.serial] for snapshot in shown)
    assert len(shown) > 400


def test_forged_sealed_pages_neither_pile_up_nor_push_out_the_round_on_show():
    assembler, key = Assembler(1, 2), Key(1, 2, 1, 0)

    def add(*fields):
        return assembler.add(read_datagram(write_page(*fields)))

    add(key, 0, b"sealed")
    add(key, 1, b"live", 1)
    for number in range(2, 1000):
        assert add(Key(1, 2, number, 0), number, b"forged") is None
    assert add(Key(9, 2, 1, 0), 0, b"another run", 99) is None
    assert len(assembler._sealed) <= 3
    assert add(key, 1, b"live", 2).pages == (b"sealed", b"live")
