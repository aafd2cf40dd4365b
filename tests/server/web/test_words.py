import json

import pytest

from netgame import games
from netgame.games.millebornes.cards import CARDS
from netgame.protocol.updates import Room
from netgame.server.web import words
from netgame.system.assets import PAGE


def told(name, **options):
    room = Room(1, "room", name, "waiting", "Ann", games.load(name).configure(options), [])
    return json.loads(words.encode(room, repr(room).encode()))


@pytest.mark.parametrize(("name", "options"), [*((name, {}) for name in games.NAMES), ("kurve", {"powerups": True})])
def test_the_page_has_each_picture_that_the_rules_name(name, options):
    rules = told(name, **options)["rules"]
    cells = {cell[0] for row in rules["chart"] for cell in row} - {"", *CARDS}
    for picture in {step[0] for step in rules["steps"] if step[0]} | cells:
        assert (PAGE / "art" / f"{name}.{picture}.png").exists()


def test_a_set_of_power_ups_is_told_as_its_members():
    (members,) = (setting["members"] for setting in told("kurve", powers="blue")["settings"] if "members" in setting)
    assert [name for name in members if members[name]] == ["wrap", "clear"]
