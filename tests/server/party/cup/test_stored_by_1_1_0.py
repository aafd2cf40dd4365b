"""A cup that release 1.1.0 stored, with a late arrival, a guest on telnet and a final that ended 7 to 7."""

import json

import pytest

from netgame.protocol import requests as r
from netgame.protocol.codes import Phase
from tests.server.party.cup.evening import cup, points, reach, tables


@pytest.fixture
def stored(pytestconfig):
    return json.loads((pytestconfig.rootpath / "tests" / "store" / "cup-1.1.0.json").read_text())


def take_up(lan, stored):
    lan.store.save_cup(1, json.dumps(stored))
    lan.restart()
    people = [lan.login(name) for name in ("Ann", "Bo", "Late")] + [lan.login("Tel", silence_seconds=None)]
    lan.wait(0.5)
    return people


def test_a_decided_one_keeps_its_standings_and_its_champions_also_when_it_is_stored_again(lan, stored):
    expected = [("Ann", 1, 10), ("Tel", 1, 15), ("Bo", 3, 5), ("Late", 4, 5)]
    ann, *_ = take_up(lan, stored)
    assert [(row.name, row.place, row.points) for row in cup(ann).standings] == expected
    ann.do(r.Own(lan.party.owner_key), r.GoOn())
    (again,) = lan.store.load().cups
    assert again.champions == ["Ann", "Tel"] and again.places == {name: place for name, place, _ in expected}


def test_an_unfinished_one_goes_on_with_its_points(lan, stored):
    stored |= {"phase": "standings", "decided": False}
    stored["events"][2] |= {"state": "coming", "tables": [], "excused": [], "options": {"rounds": 1, "speed": 240}}
    people = take_up(lan, stored)
    assert points(people[0]) == {"Tel": 15, "Ann": 10, "Bo": 5, "Late": 5}
    reach(lan, people, Phase.PLAYING)
    assert sorted(*tables(people[0])) == ["Ann", "Bo"]
    reach(lan, people, Phase.CEREMONY)
    assert cup(people[0]).champion in (["Ann"], ["Bo"])
