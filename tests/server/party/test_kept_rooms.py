"""A restart keeps the rooms that have no match on, those who watch, and extra time."""

from netgame.protocol import requests as r
from tests.server.party.harness import QUICK, preset


def restart(lan):
    lan.wait(0.2)
    lan.restart()


def test_a_waiting_room_comes_back_with_its_options_bots_teams_and_keyboards(lan):
    ann, bo = lan.room("kurve", "Ann", "Bo", bots=2, start=False, speed=160, teams=2)
    bo.do(r.AddSeat("Kim"), r.SetColour(1, 9), r.SetTeam(1, 1))
    watcher = lan.login("Wen", naps=True).do(r.Join(ann.room.name, watch=True))
    before = ann.room
    restart(lan)
    watcher, bo, ann = watcher.rejoin(), bo.rejoin(), ann.rejoin()
    after = watcher.room
    assert (after.name, after.host, after.options, after.seats) == (before.name, "Ann", before.options, before.seats)
    assert after.watchers == ["Wen"] and ann.do(r.Start()).room.state == "playing"


def test_those_who_watch_a_match_or_wait_for_a_seat_are_still_there(lan):
    ann, _ = lan.room("plump", "Ann", "Bo")
    watcher, late = lan.login("Wen").do(r.Join("plump", watch=True)), lan.login("Cy").do(r.Join("plump"))
    restart(lan)
    assert watcher.rejoin().table.view["seat"] is None
    assert (late.rejoin().room.queue, len(ann.rejoin().room.seats)) == (["Cy"], 2)


def test_a_room_that_has_closed_stays_closed_and_one_that_nobody_returns_to_closes(lan):
    (ann,), _ = lan.room("tron", "Ann", start=False), lan.room("plump", "Bo", start=False)
    lan.wait(0.2)
    ann.do(r.Leave())
    restart(lan)
    assert [room.name for room in lan.rooms.values()] == ["plump"]
    lan.wait(200)
    assert not lan.rooms and not lan.store.load().rooms


def test_the_room_of_the_game_flag_keeps_its_hosts_changes_unless_the_flags_change(make_lan):
    lan = make_lan(preset=preset("plump", 4))
    ann = lan.login("Ann").do(r.SetOptions({"cards": 3}), r.AddBot("hard"))
    restart(lan)
    room = ann.rejoin().room
    assert (room.options["cards"], sorted(seat.bot for seat in room.seats), room.host) == (3, ["", "hard"], "Ann")
    other = make_lan(store=lan.store, preset=preset("plump", 4, cards=7))
    assert (other.login("Bo").room.options["cards"], len(other.rooms)) == (7, 1)


def test_extra_time_is_neither_lost_nor_given_twice(lan):
    people = lan.room("plump", "Ann", "Bo", **QUICK)
    mover, other = sorted(people, key=lambda person: not person.legal)
    mover.do(r.MoreTime()), other.do(r.MoreTime())
    lan.restart()
    mover, other = mover.rejoin(), other.rejoin()
    assert [clock.total for clock in mover.table.clocks] == [150]
    assert mover.refused(r.MoreTime()) == "No more extra time"
    assert [clock.total for clock in mover.play().table.clocks] == [150]
    other.play()
    lan.restart()
    assert [clock.total for clock in mover.rejoin().table.clocks] == [30]
