"""What a party remembers: its champions, its saved cups, and the evening as a page."""

import pytest

from netgame.protocol import requests as r
from netgame.protocol import updates
from netgame.protocol.codes import Phase, Title
from netgame.protocol.rows import Plan
from netgame.server.party import memory
from tests.server.party.cup.evening import cup, event, gather, reach
from tests.server.party.harness import QUICK, win


def desk(person):
    return ([updates.Desk(), *person.all(updates.Desk)])[-1]


@pytest.fixture
def ceremony(lan):
    people = gather(lan, 4)
    people[0].do(r.StartCup([event("plump")], event("kurve")))
    reach(lan, people, Phase.CEREMONY)
    lan.wait(1)
    return people


def test_after_a_cup_its_page_its_replays_and_its_champion_are_there_also_at_the_next_party(lan, ceremony):
    guest, champions = ceremony[1], cup(ceremony[0]).champion
    page = guest.do(r.GetKeepsake()).inbox[-1]
    assert champions[0] in page.html and "The final: the last round" in page.html and page.file.endswith(".html")
    assert [(match.event, match.final) for match in guest.ask("matches")] == [("The final", True), ("Event 1", False)]
    assert desk(guest).reigning == champions
    ceremony[0].do(r.NewParty())
    lan.restart()
    later = lan.login("Later")
    assert desk(later).reigning == champions
    records = later.do(r.GetRecords("p01")).inbox[-1]
    assert [victory.names for victory in records.victories] == [champions]
    assert {rival.name: rival.won + rival.drawn + rival.lost for rival in records.rivals} == dict.fromkeys(
        ("P00", "P02", "P03"), 2
    )
    assert later.do(r.GetKeepsake()).inbox[-1] == page


def test_the_page_is_made_once_for_all_who_ask_and_anew_after_a_result(lan, monkeypatch):
    ann, bo = lan.room("tictactoe", "Ann", "Bo", **QUICK)
    assert ann.send(r.GetKeepsake()).title == Title.NO_MATCH
    made, page = [], memory.keepsake.page
    monkeypatch.setattr(memory.keepsake, "page", lambda evening: made.append(len(evening.results)) or page(evening))
    for x, o in (ann, bo), (bo, ann):
        win(x, o)
        x.do(r.GetKeepsake(), r.Ready()), o.do(r.GetKeepsake(), r.Ready())
        lan.wait(1)
    assert made == [1, 2]
    monkeypatch.setattr(memory, "KEEPSAKE_BYTES", 100)
    win(ann, bo)
    assert "netgame history --html" in ann.send(r.GetKeepsake()).message


def test_a_saved_cup_outlasts_a_restart_and_only_the_owner_sees_it(lan):
    owner, guest = gather(lan, 2)
    owner.do(r.SaveCup("Friday", "kurve"), r.SaveCup("Cards", "plump"), r.SaveCup(" friday ", "tron, final kurve"))
    owner.do(r.SaveCup("CARDS"))
    assert guest.refused(r.SaveCup("Mine", "tron")) == Title.ONLY_OWNER and desk(guest).plans == []
    lan.restart()
    assert desk(lan.login("Ann").do(r.Own(lan.party.owner_key))).plans == [Plan("friday", "tron, final kurve")]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("", "kurve", "1 to 40"),
        ("x" * 41, "kurve", "1 to 40"),
        ("Short", "kurve", "means a cup already"),
        ("tron", "kurve", "means a cup already"),
        ("Mine", "chess", "no game called"),
        pytest.param("Mine", "kurve, " * 600, "over 4000", id="long"),
        ("Mine", "", "No saved cup"),
        ("One more", "kurve", "Forget one first"),
    ],
)
def test_a_cup_that_cannot_be_saved_names_the_cause(lan, name, text, cause):
    (owner,) = gather(lan, 1)
    owner.do(*[r.SaveCup(f"Cup {number}", "kurve") for number in range(memory.PLANS if name == "One more" else 1)])
    before = desk(owner).plans
    assert cause in owner.send(r.SaveCup(name, text)).message and desk(owner).plans == before
