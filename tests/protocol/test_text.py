import pytest
from hypothesis import given
from hypothesis import strategies as st

from netgame.protocol.text import check_name, clean, fold, format_address, numbered, parse_address


@given(st.text() | st.text("\x1b[31m\x9b\u202e\r\n\0 a"))
def test_cleaned_text_has_no_control_characters_and_stays_as_it_is(text):
    cleaned = clean(text)
    assert not any(c < " " or "\x7f" <= c <= "\x9f" or c == "\u202e" for c in cleaned)
    assert clean(cleaned) == cleaned


@pytest.mark.parametrize("name", ["Åsa", "Jürgen", "Кирилл", "🙂", "x" * 20])
def test_a_name_is_found_however_it_is_typed_and_can_be_numbered(name):
    assert check_name(f" {name}\r\n") == name
    assert fold(f" {name.upper()} ") == fold(name) != fold(check_name(numbered(name, 12)))


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" Laptop.LOCAL\n", ("laptop.local", 2709)),
        ("10.0.0.2 : 99", ("10.0.0.2", 99)),
        ("[FE80::1]:65535", ("fe80::1", 65535)),
        ("[::1]", ("::1", 2709)),
        ("::1", ("::1", 2709)),
    ],
)
def test_addresses_work_as_people_type_them_and_as_we_show_them(typed, address):
    assert parse_address(typed) == address
    assert parse_address(format_address(*address)) == parse_address(format_address(*address, short=True)) == address


@pytest.mark.parametrize(
    "typed", ["", ":80", "host:", "host:0", "host:65536", "host:８０", "a b", "[::1", "http://x", "\x1b[2J"]
)
def test_a_wrong_address_says_how_to_write_it(typed):
    with pytest.raises(ValueError, match=r"host:port|1 to 65535"):
        parse_address(typed)
