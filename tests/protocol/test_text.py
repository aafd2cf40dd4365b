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


INVISIBLE = "\ufe0f\u034f\u3164\u2800\u115f\uffa0\u180b\u200b\u00ad\U000e0100"


@pytest.mark.parametrize("unseen", INVISIBLE)
def test_what_cannot_be_seen_neither_makes_a_name_nor_tells_two_apart(unseen):
    assert fold(check_name(f"abc{unseen}")) == fold(check_name(f"a{unseen}bc")) == fold("abc")
    assert fold(f"e{unseen}\u0301") == fold("é")
    for blank in (unseen, unseen * 3, f"{unseen}\u0301"):
        with pytest.raises(ValueError, match="1 to 20"):
            check_name(blank)


@pytest.mark.parametrize(("latin", "other"), [("Ann", "\u0410nn"), ("BO", "\u0392\u039f"), ("Zoë", "Z\u043e\u0451")])
def test_letters_of_the_same_shape_are_the_same(latin, other):
    assert fold(latin) == fold(other)


def test_emoji_and_accents_are_kept_and_tell_names_apart():
    names = ["Asa", "Åsa", "Äsa", "Asa❤️", "❤️", "👍", "👍🏽", "🇸🇪", "1️⃣", "1", "Иван", "Йван", "한글", "नमस्ते"]
    assert list(map(check_name, names)) == names and len(set(map(fold, names))) == len(names)


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" Laptop.LOCAL\n", ("laptop.local", 2709)),
        ("10.0.0.2 : 99", ("10.0.0.2", 99)),
        ("[FE80::1]:65535", ("fe80::1", 65535)),
        ("[::1]", ("::1", 2709)),
        ("::1", ("::1", 2709)),
        ("::", ("::", 2709)),
        ("fe80::1 3000", ("fe80::1", 3000)),
        ("127.0.0.020", ("127.0.0.20", 2709)),
        ("192.168.001.008:03000", ("192.168.1.8", 3000)),
        ("192.168.1.20.", ("192.168.1.20", 2709)),
        ("192.168.1.20.:3000.", ("192.168.1.20", 3000)),
        ("192,168,1,20", ("192.168.1.20", 2709)),
        ("laptop.local.", ("laptop.local", 2709)),
        ("http://laptop:3000/", ("laptop", 3000)),
        ("HTTP://[::1]/#code", ("::1", 2709)),
        ("10.0.0.2  3000", ("10.0.0.2", 3000)),
        ("\u200e10.0.0.2:3000\u200e", ("10.0.0.2", 3000)),
        ("“10.0.0.2”", ("10.0.0.2", 2709)),
        ("１０。０。０。２：８０", ("10.0.0.2", 80)),
    ],
)
def test_addresses_work_as_people_type_them_and_as_we_show_them(typed, address):
    assert parse_address(typed) == address
    assert parse_address(format_address(*address)) == parse_address(format_address(*address, short=True)) == address


@pytest.mark.parametrize(
    "typed", ["192.168.120", "192.168.1.256", "192.168..20", "2709", "1.2.3.4.5", "1.2.3." + "9" * 5000]
)
def test_numbers_that_the_system_would_read_as_another_address_are_refused(typed):
    with pytest.raises(ValueError, match="four numbers"):
        parse_address(typed)


@pytest.mark.parametrize(
    "typed", ["", ":80", "host:", "host:0", "host:65536", "host:http", "a b", "[::1", "http://", "\x1b[2J"]
)
def test_a_wrong_address_says_how_to_write_it(typed):
    with pytest.raises(ValueError, match=r"host:port|1 to 65535"):
        parse_address(typed)
