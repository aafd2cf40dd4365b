"""People who share a keyboard."""

import pytest

from netgame.protocol import VERSION
from netgame.protocol import requests as r
from netgame.protocol.identity import companion_code, digest


def names(person):
    return [seat.name for seat in person.room.seats]


def sharing(lan):
    return lan.login("Ann").do(r.Create("kurve"), r.AddSeat("Kim"), r.AddSeat("Lu"))


def test_they_follow_into_every_arena_and_wait_out_the_tables(lan):
    ann, (bo,) = sharing(lan), lan.room("tron", "Bo", start=False)
    assert names(ann.do(r.Create("plump"))) == ["Ann"]
    assert lan.connect("10.0.0.9").refused(r.Login(1, "kim")) == "Name taken"
    assert names(ann.do(r.Leave(), r.Join("tron"))) == ["Bo", "Ann", "Kim", "Lu"]
    assert bo.seat("Lu").owner == "Ann"


def test_their_keyboard_can_send_them_home_but_a_host_only_out_of_the_room(lan):
    ann, (bo,) = sharing(lan), lan.room("tron", "Bo", start=False)
    ann.do(r.Join("tron"), r.Remove("Kim"))
    bo.do(r.Remove("Lu"))
    assert names(ann.do(r.Create("kurve"))) == ["Ann", "Lu"]
    assert names(ann.do(r.Create("plump"), r.Remove("lu"), r.Create("kurve"))) == ["Ann"]


def test_a_program_that_adds_its_seats_in_each_room_gets_no_more_than_before(lan):
    ann = lan.login("Ann")
    for game in ("kurve", "tron", "kurve"):
        ann.do(r.Create(game), r.AddSeat("Kim"), r.AddSeat())
        assert names(ann) == ["Ann", "Kim", "Ann2"]
    assert ann.refused(r.AddSeat("Kim")) == "Name taken"


def test_they_outlast_a_crash_in_the_lobby(lan):
    ann = sharing(lan).do(r.Leave())
    lan.restart()
    assert names(ann.rejoin().do(r.Create("tron"))) == ["Ann", "Kim", "Lu"]


def test_a_full_room_says_who_has_no_seat(lan):
    ann = sharing(lan)
    lan.room("tron", *(f"P{number}" for number in range(30)), start=False)
    ann.do(r.Join("tron"))
    assert names(ann)[-2:] == ["Ann", "Kim"] and "Lu" in ann.notices("info")[-1]


@pytest.mark.parametrize("restart", [False, True])
def test_a_keyboard_that_was_long_away_does_not_bring_back_a_name_that_someone_has_taken(lan, restart):
    ann = lan.login("Ann").do(r.Create("kurve"), r.AddSeat("Kim"), r.AddSeat("Lee"), r.AddSeat("Max"), r.Leave())
    lan.login("Lee", code=companion_code(digest(ann.code), "Lee"))
    ann.drop()
    lan.wait(200)
    lan.login("KIM", "10.0.0.2")
    if restart:
        lan.restart()
    back = ann.rejoin().do(r.Create("tron"))
    assert names(back) == ["Ann", "Lee", "Max"]


def test_a_restart_does_not_bring_back_a_guest_whose_name_has_gone_to_a_companion(lan):
    kim = lan.login("Kim", "10.0.0.2")
    kim.drop()
    lan.wait(200)
    ann = lan.login("Ann").do(r.Create("kurve"), r.AddSeat("Kim"))
    lan.restart()
    assert lan.connect("10.0.0.2").send(r.Login(VERSION, "Kim", kim.code)).title == "Name taken"
    assert names(ann.rejoin().do(r.Create("tron"))) == ["Ann", "Kim"]
