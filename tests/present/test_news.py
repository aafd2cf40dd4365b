"""News reaches its people once, in words that they can follow."""

import re

import pytest

from netgame import games
from netgame.present.model import Controls
from netgame.present.rules import rules_for
from netgame.protocol import requests as r
from tests.present.guests import heard
from tests.server.party.harness import QUICK


def announcements(person):
    return [news.text for news in heard(person)[1] if news.kind == "announcement"]


@pytest.mark.parametrize("is_noticed", [True, False])
def test_an_announcement_reaches_a_locked_phone_once(lan, is_noticed):
    """A phone's socket may look open for a while after it was locked."""
    owner, phone = lan.login("Ann").do(r.Own(lan.party.owner_key)), lan.login("Bo", naps=True)
    owner.do(r.Announce("Welcome"))
    lan.wait(1)
    phone.do(r.Ping())
    if is_noticed:
        phone.drop()
    lan.wait(1)
    owner.do(r.Announce("Pizza"))
    lan.wait(1)
    unlocked = phone.rejoin()
    assert announcements(unlocked) == ["Pizza"]
    lan.wait(1)
    assert announcements(unlocked.do(r.Ping()).rejoin()) == []


def test_a_projector_comes_and_goes_unannounced(lan):
    ann, _ = lan.room("tictactoe", "Ann", "Bo", **QUICK)
    lan.login("Projector", watch=True).do(r.Join("tictactoe"), r.Leave(), r.Join("tictactoe")).drop()
    assert not [news for news in heard(ann)[1] if "Projector" in news.text]


def test_the_owner_is_told_of_a_match_by_its_games_title(lan):
    lan.room("millebornes", "Ann", "Bo")
    owner = lan.login("Cy").do(r.Own(lan.party.owner_key))
    assert "millebornes" not in owner.send(r.NextGame("tron")).message
    owner.do(r.StopMatch("millebornes", void=True))
    assert heard(owner)[1][-1].text == "The Mille Bornes match has no result."


@pytest.mark.parametrize("game", games.NAMES)
def test_a_phones_rules_never_speak_of_keys(game):
    everything = {option.key: True for option in games.load(game).options if option.default is False}
    rules = rules_for(game, everything, Controls("touch"))
    text = " ".join([*rules.paragraphs, *(cell.title for row in rules.chart for cell in row)])
    assert not re.findall(r"\b(?:keys?|press\w*|click\w*)\b", text, re.IGNORECASE)


def test_trons_rules_name_the_guests_own_keys():
    def steering(**keys):
        return rules_for("tron", {}, Controls(**keys)).steps[0].text

    assert steering(turns=("←", "→"), compass=("↑", "←", "↓", "→")).endswith("↑ ← ↓ → for the way that you want to go.")
    assert steering(turns=("A", "D")).endswith("Press A or D to turn.")
