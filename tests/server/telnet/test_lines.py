from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from netgame.server.telnet.lines import LINE_BYTES, LineReader, Signal

NEGOTIATION = [b"\xff\xfb\x1f", b"\xff\xfd\x01", b"\xff\xfe\n", b"\xff\xf1", b"\xff\xfa\x1f\0\xff\xff\0\r\xff\xf0"]
ENDINGS = [b"\r\n", b"\n", b"\r\0"]
PIECES = [*NEGOTIATION, *ENDINGS, b"\b", b"\x7f", b"\xff", b"\xff\xfa", b"\xff\xfd\x06", "é日".encode(), b"x" * 255]
KEYS = [b"\x1bOP", b"\x1bOA", b"\x1b[A", b"\x1b[3~", b"\x1b[1;5C", b"\x1b[[A", b"\x1bO2P", b"\x1b\x1b[D", b"\x01"]
PIECES += [*KEYS, b"\x1b", b"\x15", b"\x17", b"\x94"]

streams = st.lists(st.sampled_from(PIECES) | st.binary(max_size=4), max_size=40).map(b"".join)
words = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=12)


def read(*chunks):
    reader = LineReader()
    return [item for chunk in chunks for item in reader.feed(chunk)]


@given(streams, st.lists(st.integers(0, 600), max_size=8))
def test_the_result_is_the_same_however_the_bytes_are_split(stream, cuts):
    stream += b"\n"
    whole = read(stream)
    assert read(*(stream[at : at + 1] for at in range(len(stream)))) == whole
    assert read(*(stream[start:end] for start, end in pairwise([0, *sorted(cuts), None]))) == whole


@given(st.lists(st.tuples(words, words, st.sampled_from(ENDINGS)), max_size=4), st.randoms(use_true_random=True))
def test_lines_survive_erased_typos_and_negotiation_between_any_two_bytes(lines, rng):
    typed = b"".join(
        (line + typo).encode() + bytes(rng.choice(b"\b\x7f") for _ in typo) + ending for line, typo, ending in lines
    )
    stream = b"".join(bytes([byte]) + rng.choice([b"", *NEGOTIATION]) for byte in typed)
    assert [item for item in read(stream) if item is not Signal.BUSY] == [line for line, _, _ in lines]


@pytest.mark.parametrize(
    "stream, items",
    [
        (b"  a b \r\n\r\n \t\n", ["a b"]),
        (b"unfinished", []),
        (b"\b\b#who\n", ["#who"]),
        (b"J\xf6\borg\r\n" + "Jörgé\b\n".encode(), ["Jorg", "Jörg"]),
        (b"\xff\xff\n", [Signal.UNREADABLE]),
        (b"a\xff\nb\n", ["a", "b"]),
        (b"wrong\xff\xf8ab\xff\xf7\n", ["a"]),
        (b"half\xff\xf4\xff\xfd\x06#who\n", [Signal.TIMING_MARK, "#who"]),
    ],
    ids=["blank", "unfinished", "nothing to erase", "erased", "doubled IAC", "stray IAC", "erase commands", "ctrl-c"],
)
def test_what_terminals_send(stream, items):
    assert read(stream) == items


@pytest.mark.parametrize("key", KEYS)
def test_a_key_that_types_nothing_leaves_nothing_to_erase(key):
    assert read(key + b"#whx" + key + b"\bo" + key + b"\r\n") == ["#who"]
    assert read(b"#wh" + b"\xff\xf1".join(bytes([byte]) for byte in key) + b"o\n") == ["#who"]


@pytest.mark.parametrize(
    "typed",
    [b"oops\x15#say hi", b"oops\x03#say hi", b"#say wrong \x17hi", b"oops\x17#say hi", b"\x1b#say hi", b"#say hi\x1b["],
    ids=["ctrl-u", "ctrl-c", "ctrl-w", "ctrl-w on one word", "esc alone", "half a key"],
)
def test_editing_keys(typed):
    assert read(typed + b"\r\n#who\r\n") == ["#say hi", "#who"]


@pytest.mark.parametrize(
    "name, encoding",
    [
        ("Jörg", "cp850"),
        ("Strauß", "cp850"),
        ("Åsa", "latin-1"),
        ("Muñoz", "cp850"),
        ("Tomá", "cp850"),
        ("Иван", "cp866"),
        ("Šárka", "cp1252"),
    ],
)
def test_a_line_that_is_not_utf_8_is_refused(name, encoding):
    assert read(f"#name {name}\r\n#who\r\n".encode(encoding)) == [Signal.UNREADABLE, "#who"]


def test_utf_8_keeps_letters_and_signs():
    assert read("¡Muñoz, Åsa: £5!\n".encode()) == ["¡Muñoz, Åsa: £5!"]


def test_a_line_over_the_limit_is_dropped_whole_with_one_signal():
    assert read(b"x" * LINE_BYTES + b"\r\n") == ["x" * LINE_BYTES]
    assert read(b"x" * (LINE_BYTES + 1) + b"\r\n#who\r\n") == [Signal.TOO_LONG, "#who"]
    assert read(b"x" * 10**6, b"\b#quit\r\n#who\r\n") == [Signal.TOO_LONG, "#who"]


def test_a_subnegotiation_that_never_ends_is_given_up():
    assert read(b"\xff\xfa" + b"\n" * 600 + b"#who\n")[-1] == "#who"


@pytest.mark.parametrize("noise", [b"\n", b"a\b", b"\xff\xf1", b"\0"])
def test_a_flood_that_makes_no_lines_still_gives_items_to_count(noise):
    assert read(noise * 100) == []
    assert read(noise * 5120).count(Signal.BUSY) >= 10
