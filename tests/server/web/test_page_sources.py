"""The page's sources, as far as they can be held to the party's one account without a browser."""

import re
from graphlib import TopologicalSorter

from assets.make_page_types import TARGET, declarations
from netgame.present.labels import LABELS
from netgame.protocol.codes import Title
from netgame.system.assets import PAGE

SOURCES = {
    path.relative_to(PAGE).as_posix(): path.read_text(encoding="utf-8")
    for path in PAGE.rglob("*.js")
    if path.parent.name != "art"
}
COMMENT_OR_STRING = re.compile(r'/\*.*?\*/|(?://|throw new)[^\n]*|"((?:[^"\\\n]|\\.)*)"|`([^`]*)`', re.DOTALL)
PROSE = re.compile(r"\b[A-Z][a-z]+\b|(?<![\w.:-])[a-z]{2,} [a-z]{2,}")
"""A capitalised word, or two words."""
NOT_FOR_GUESTS = {"Backspace", "Enter", "Escape", "Game"}
"""Keys and the font. The page also knows some refusals by their titles."""


def prose_in(source):
    strings = [plain or re.sub(r"\$\{[^}]*\}", "", template) for plain, template in COMMENT_OR_STRING.findall(source)]
    return [text for text in strings if text not in set(Title) and set(PROSE.findall(text)) - NOT_FOR_GUESTS]


def test_no_words_for_a_guest_are_written_in_javascript_beyond_the_door_and_the_connection():
    assert prose_in('h("p.hint", {}, "Waiting", `${n} still playing`) // It says so') == ["Waiting", " still playing"]
    assert {name: found for name, text in SOURCES.items() if (found := prose_in(text))}.keys() == {"screens/door.js"}


def test_every_label_is_used():
    everything = "".join(SOURCES.values())
    assert [label for label in LABELS if f'"{label}"' not in everything] == []


def test_the_pages_types_are_the_servers():
    assert TARGET.read_text(encoding="utf-8") == declarations(), "Run: python -m assets.make_page_types"


def test_no_module_imports_itself_in_a_circle():
    def imports(name):
        paths = re.findall(r'from "(\.[^"]+)"', SOURCES.get(name, ""))
        return {(PAGE / name).parent.joinpath(path).resolve().relative_to(PAGE).as_posix() for path in paths}

    TopologicalSorter({name: imports(name) for name in SOURCES}).prepare()
