import pytest

from netgame import games
from netgame.games.millebornes.cards import CARDS
from netgame.present.model import Controls
from netgame.present.room import settings
from netgame.present.rules import rules_for
from netgame.system.assets import PAGE


@pytest.mark.parametrize(("name", "options"), [*((name, {}) for name in games.NAMES), ("kurve", {"powerups": True})])
def test_the_page_has_each_picture_that_the_rules_name(name, options):
    rules = rules_for(name, options, Controls("touch"))
    cells = {cell[0] for row in rules.chart for cell in row} - {"", *CARDS}
    for picture in {step[0] for step in rules.steps if step[0]} | cells:
        assert (PAGE / "art" / f"{name}.{picture}.png").exists()


def test_a_set_of_power_ups_is_told_as_its_members():
    (members,) = (one.members for one in settings(games.load("kurve"), {"powers": "blue"}) if one.members)
    assert [name for name in members if members[name]] == ["wrap", "clear"]
