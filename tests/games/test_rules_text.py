import pytest

from netgame import games

NEEDS = {"powers": {"powerups": True}, "power_seconds": {"powerups": True}}
"""Options that mean something only beside another."""
OPTIONS = [(name, option) for name in games.NAMES for option in games.load(name).options if option.key != "pace"]


def text(game, options):
    rules = game.rules(game.configure(options))
    return [*rules.paragraphs, *(cell.picture for row in rules.chart for cell in row)]


@pytest.mark.parametrize(("name", "option"), OPTIONS, ids=lambda value: getattr(value, "key", value))
def test_each_value_of_an_option_that_changes_a_rule_gives_another_text(name, option):
    game, base = games.load(name), NEEDS.get(option.key, {})
    values = {option.default, option.stepped(option.default, 1), option.stepped(option.default, -1), *option.choices}
    values |= set(option.members)
    texts = {tuple(text(game, base | {option.key: value})) for value in values}
    assert len(texts) == len(values)


@pytest.mark.parametrize("name", games.NAMES)
def test_the_first_page_takes_twenty_seconds(name):
    """At 240 words a minute."""
    game = games.load(name)
    rules = game.rules(game.configure({"powerups": True} if name == "kurve" else {}))
    assert 1 <= len(rules.steps) <= 4
    assert sum(len(f"{step.title} {step.text}".split()) for step in rules.steps) <= 80


def test_plump_says_what_a_trick_and_a_trump_are_and_how_many_cards_are_dealt():
    said = " ".join(text(games.load("plump"), {"cards": 3, "deals": "down"}))
    assert (
        "takes the trick" in said
        and "trump beats" in said
        and "from 3 cards to one," in said
        and "ten" not in said.split()
    )
