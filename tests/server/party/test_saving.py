"""A disk that is full, or slow."""

from netgame.protocol import requests as r
from netgame.protocol import updates
from netgame.server.party.effects import Stored
from tests.server.party.harness import QUICK, win
from tests.store.test_database import limit_pages


def fill_disk(lan):
    lan.expects_faults = True
    limit_pages(lan.store, 1)
    lan.store._db.execute("PRAGMA query_only = ON")  # Small writes would still fit the pages that there are.


def free_disk(lan):
    limit_pages(lan.store, 10_000)
    lan.store._db.execute("PRAGMA query_only = OFF")


def test_what_could_not_be_stored_is_tried_again_by_the_clock_and_the_owner_is_told_both(lan):
    ann, bo = lan.room("tictactoe", "Ann", "Bo", **QUICK)
    ann.do(r.Own(lan.party.owner_key))
    fill_disk(lan)
    win(ann, bo)
    lan.wait(65, ticks=65)
    assert (len(ann.notices("warning")), len(bo.notices("warning")), lan.results) == (3, 1, [])
    assert lan.faults[0].text in ann.notices("warning")[0] and lan.faults[0].text not in bo.notices("warning")[0]
    free_disk(lan)
    lan.wait(2.5)
    assert len(lan.results) == 1
    assert ann.notices("info") == [lan.faults[-1].text] and "can save again" in lan.faults[-1].text


def test_an_owner_who_comes_later_hears_of_the_trouble_at_once(lan):
    ann, bo = lan.room("tictactoe", "Ann", "Bo", **QUICK)
    fill_disk(lan)
    win(ann, bo)
    owner = lan.login("Cy").do(r.Own(lan.party.owner_key))
    lan.wait(2.5)
    assert len(owner.notices("warning")) == 1


def test_those_who_wait_for_a_slow_disk_never_hear_five_seconds_of_silence(lan):
    ann, _ = lan.room("plump", "Ann", "Bo", start=False)
    cy = lan.login("Cy")
    lan.holding = Stored
    ann.do(r.Start())
    for _ in range(3):
        heard = len(ann.inbox)
        lan.wait(4.5, ticks=45)
        assert set(ann.inbox[heard:]) == {updates.Notice("info", "Waiting for the server's disk.")}
    assert not cy.notices("info")
