"""Gamepads at a TV, one face for the night, and the address that works."""

import pytest

from netgame.protocol import VERSION, updates
from netgame.protocol import requests as r
from netgame.protocol.identity import companion_code, digest
from tests.server.party.cup.evening import cup, event, gather, parts, points, reach, tables
from tests.server.party.harness import Lan


def tv_with(lan, *names):
    return lan.login("TV", watch=True).do(*map(r.Share, names))


def faces(rows):
    return {row.name: row.colour for row in rows}


def test_a_tvs_pads_are_listed_and_the_tv_is_not(lan):
    tv, ann = tv_with(lan, "Otter", "Fox"), lan.login("Ann")
    listed = [(row.name, row.keyboard, row.has_screen, row.free) for row in ann.ask("players")]
    assert listed == [("Ann", "", True, True), ("Otter", "TV", False, False), ("Fox", "TV", False, False)]
    assert tv.refused(r.Share("ann")) == "Name taken"
    tv.do(r.Share("Fox", on=False))
    ann.do(r.Own(lan.party.owner_key), r.RemoveGuest("Otter"))
    assert [row.name for row in ann.ask("players")] == ["Ann"] and not tv.closed


def test_pads_sit_in_the_arena_that_the_tv_shows_and_never_host_it(lan):
    ann = lan.login("Ann").do(r.Create("tron"))
    tv = tv_with(lan, "Otter").do(r.Join("tron", watch=True), r.Share("Fox"))
    assert [(seat.name, seat.owner) for seat in ann.room.seats] == [("Ann", "Ann"), ("Otter", "TV"), ("Fox", "TV")]
    ann.do(r.Leave())
    assert tv.room is None


def test_pads_play_a_cups_arenas_at_the_tv_and_its_tables_by_phone(lan):
    ann, bo = gather(lan, 2)
    tv = tv_with(lan, "Otter", "Fox")
    ann.do(r.StartCup([event("tron"), event("plump"), event("kurve")]))
    assert sorted(tables(ann)[0]) == ["Fox", "Otter", "P00", "P01"]
    reach(lan, [ann, bo, tv], "briefing", 2)
    ann.do(r.Ready())
    bo.do(r.Ready())
    lan.wait(5)
    assert cup(ann).phase == "briefing", "The others cannot start while someone is still scanning."
    otter = lan.login("Otter", code=companion_code(digest(tv.code), "Otter"))
    lan.wait(1)
    assert sorted(tables(ann)[0]) == ["Otter", "P00", "P01"] and parts(ann)["Fox"] == "excused"
    reach(lan, [ann, bo, tv, otter], "briefing", 3)
    assert {seat.name for seat in tv.room.seats if seat.owner == "TV"} == {"Otter", "Fox"}
    reach(lan, [ann, bo, tv, otter], "ceremony")
    assert set(points(ann)) == {"P00", "P01", "Otter", "Fox"}
    assert all(table.view["seat"] is None for table in tv.all(updates.Table))


def test_whoever_steers_at_the_tv_is_no_audience_on_their_phone(lan):
    ann, bo = lan.login("Ann").do(r.Create("tron")), lan.login("Bo")
    tv = tv_with(lan, "Otter").do(r.Join("tron", watch=True))
    otter = lan.login("Otter", code=companion_code(digest(tv.code), "Otter"))
    ann.do(r.Start())
    bo.do(r.Pick("Otter"))
    assert otter.refused(r.Pick("Otter")) == "You are playing"


@pytest.mark.parametrize("from_tv", [True, False])
def test_the_pads_of_a_tv_that_has_the_key_pay_for_no_order(lan, from_tv):
    ann = lan.login("Ann").do(r.Own(lan.party.owner_key))
    tv = tv_with(lan, "Otter", "Fox").do(r.Own(lan.party.owner_key))
    ann.do(r.StartCup([event("kurve"), event("kurve")]), r.GoOn())
    lan.wait(3.5)
    tv.do(*(r.Keys(seat.seat, 1) for seat in tv.room.seats if seat.owner == "TV"))
    lan.wait(0.2)
    (tv if from_tv else ann).do(r.FinishEvent(confirm=True))
    reach(lan, [ann, tv], "standings")
    assert points(ann)["Otter"] == points(ann)["Fox"] > points(ann)["Ann"] == 0


def test_a_tv_is_still_no_player_after_a_kill_in_mid_match(lan):
    ann = lan.login("Ann").do(r.Create("tron"))
    tv = tv_with(lan, "Otter").do(r.Join("tron", watch=True))
    ann.do(r.Start())
    lan.restart()
    tv = lan.login("TV", code=tv.code, watch=True)
    assert tv.seat("Otter").owner == "TV" and [row.name for row in tv.ask("players")] == ["Otter"]


def test_everyone_keeps_one_face_through_a_cup_and_a_restart(lan):
    people = gather(lan, 5)
    people[3].do(r.SetColour(0, 9))
    worn = faces(people[0].ask("players"))
    assert list(worn.values()) == [0, 1, 2, 9, 4]
    people[0].do(r.StartCup([event("tictactoe"), event("tron"), event("guess")]))
    reach(lan, people, "briefing", 3)
    rooms = [room for person in people for room in person.all(updates.Room)]
    assert all(worn[seat.name] == seat.colour for room in rooms for seat in room.seats if not seat.bot)
    assert not {seat.colour for room in rooms for seat in room.seats if seat.bot} & set(worn.values())
    lan.restart()
    back = [person.rejoin() for person in reversed(people)]
    lan.wait(1)
    assert faces(cup(back[0]).standings) == faces(back[0].ask("players")) == faces(back[0].ask("standings")) == worn


def test_a_face_is_taken_all_over_the_party_until_its_wearer_leaves_without_a_result(lan):
    ann, bo = lan.login("Ann").do(r.Create("kurve")), lan.login("Bo")
    assert bo.refused(r.SetColour(0, 0)) == "Colour taken"
    ann.do(r.Logout())
    assert faces(lan.login("Cy").ask("players")) == {"Bo": 1, "Cy": 0}


def test_the_address_that_a_guest_has_reached_comes_first_and_stays_there():
    lan = Lan(addresses=["10.0.0.1", "192.168.1.5"])
    tv, phone = lan.login("TV", watch=True), lan.connect("192.168.1.77")
    lan.party._sessions[phone.id].reached = "192.168.1.5"
    phone.do(r.Login(VERSION, "Ann"))
    assert tv.all(updates.Addresses)[-1].addresses == ["192.168.1.5", "10.0.0.1"]
    lan.party.show_addresses(["10.0.0.1", "10.9.0.1", "192.168.1.5"])
    assert lan.login("Bo").all(updates.Welcome)[0].addresses == ["192.168.1.5", "10.0.0.1", "10.9.0.1"]
