"""What one guest can make another read in three seconds, and how many rooms they can leave lying about."""

from itertools import count

import pytest

from netgame.protocol import requests as r
from netgame.protocol import updates
from netgame.server.party import limits

ADDRESSES = ["127.0.0.1", "10.0.0.9"]


def for_three_seconds(lan, action, times=150):
    for number in range(times):
        action(number)
        lan.tick(3 / times)


def test_invitations(lan):
    ann, pest = lan.login("Ann"), lan.login("Pest")
    for_three_seconds(lan, lambda _: (pest.send(r.Invite("Ann")), pest.send(r.Withdraw())))
    assert len([each for each in ann.all(updates.Invitation) if each.inviter]) == 3
    lan.login("Bo")
    pest.do(r.Invite("Bo"), r.Withdraw())
    lan.wait(10)
    pest.do(r.Invite("Ann"))


def test_invitations_that_are_accepted_have_no_limit(lan):
    ann, bo = lan.login("Ann"), lan.login("Bo")
    for _ in range(10):
        ann.do(r.Invite("Bo"))
        bo.do(r.Answer(True), r.Leave())


@pytest.mark.parametrize("address", ADDRESSES)
@pytest.mark.parametrize("leaves_by", ["logging out", "hanging up"])
def test_chat_invitations_and_arrivals_by_logging_in_again_under_new_names(lan, address, leaves_by):
    ann = lan.login("Ann", "10.0.0.1")

    def visit(number):
        pest = lan.login(f"Pest{number}", address)
        for wish in [*[r.Say("spam")] * 5, r.Invite("Ann")]:
            pest.send(wish)
        pest.do(r.Logout()) if leaves_by == "logging out" else pest.drop()

    for_three_seconds(lan, visit)
    assert len(ann.all(updates.Said)) <= 11 and len(ann.notices("joined")) <= 11
    assert len([each for each in ann.all(updates.Invitation) if each.inviter]) == 3


def test_chat_from_many_connections_of_one_machine(lan):
    ann, pests = lan.login("Ann"), [lan.login(f"Pest{number}", "10.0.0.9") for number in range(50)]
    for_three_seconds(lan, lambda _: [pest.send(r.Say("spam")) for pest in pests], times=10)
    assert len(ann.all(updates.Said)) <= 66
    ann.do(r.Say("A flood costs the others none of their own lines."))


def test_joining_and_leaving_a_room(lan):
    (ann,) = lan.room("plump", "Ann", start=False)
    pest = lan.login("Pest")
    for_three_seconds(lan, lambda _: (pest.send(r.Join(ann.room.name)), pest.send(r.Leave())))
    assert len(ann.notices("joined")) <= 6 and len(ann.all(updates.Room)) <= 15


@pytest.mark.parametrize("trick", ["ready", "seats", "rejoining"])
def test_other_ways_to_fill_a_rooms_log(lan, trick):
    ann, pest, _ = lan.room("kurve", "Ann", "Pest", "Cy", start=False)
    pests = [pest]

    def again(_):
        if trick == "rejoining":
            pests[-1].drop()
            pests.append(pests[-1].rejoin())
        for wish in {"ready": [r.Ready(), r.Ready(False)], "seats": [r.AddSeat("X"), r.Remove("X")]}.get(trick, ()):
            pest.send(wish)

    for_three_seconds(lan, again)
    assert len(ann.all(updates.Notice)) <= 15


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("game", ["guess", "plump"])
def test_rooms_that_were_hung_up_on_make_way_but_not_the_match_of_people_who_dropped(lan, monkeypatch, game, restart):
    if (game, restart) != ("guess", True):
        monkeypatch.setattr(limits, "ROOMS", 10)
    people = lan.room("plump", "Ann", "Bo")
    for person in people:
        person.drop()
    names = (f"Solo{number}" for number in count())
    for _ in range(limits.ROOMS + 5):
        solo = lan.login(next(names), silence_seconds=None, lists=False).do(r.Create(game))
        if game == "plump":
            solo.do(r.AddBot(), r.Start())
        solo.drop()
    if restart:
        lan.restart()
    assert lan.room("kurve", "Cy", "Di")[0].room.state == "playing"
    assert len(lan.rooms) == len(lan.store.load().running) == limits.ROOMS
    assert people[0].rejoin().table.view == people[0].table.view
