import unicodedata

from hypothesis import given
from hypothesis import strategies as st
from wcwidth import wcwidth

from netgame.protocol.text import clean
from netgame.server.telnet.layout import encode, grid

texts = st.lists(st.text(max_size=8) | st.sampled_from([" ", " " * 50, "日本" * 15, "w" * 70, "\x1b[2J", "\r\n"])).map(
    "".join
)


def shown(*lines):
    return encode(lines).decode().split("\r\n")[:-1]


@given(texts)
def test_any_text_fits_80_columns_and_loses_only_its_control_codes(text):
    lines = shown(text)
    for line in lines:
        assert sum(map(wcwidth, line)) <= 80
        assert not [c for c in line if unicodedata.category(c) in ("Cc", "Cf", "Zl", "Zp")]
    assert "".join("".join(lines).split()) == "".join(clean(text).split())


def test_a_line_that_fits_keeps_its_spacing():
    lines = ["  a   b", "", "x" * 80, "日" * 40]
    assert shown(*lines) == lines


def test_a_long_line_breaks_between_words_and_the_rest_is_indented():
    assert shown("word " * 16 + "X - O") == [" ".join(["word"] * 16), "  X - O"]


def test_a_grid_lines_up_wide_characters():
    assert grid([("日本", 1), ("abc", 2)]) == ["日本  1", "abc   2"]
