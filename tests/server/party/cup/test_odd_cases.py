"""Where a cup meets the rest of the party: names, keyboards, breaks, teams and `--game`."""

from collections import Counter

from netgame.protocol import requests as r
from netgame.protocol.codes import Part, Phase
from netgame.server.party.effects import Stored
from tests.server.party.cup.evening import (
    DUEL,
    cup,
    duels,
    event,
    gather,
    own_screen,
    parts,
    play_now,
    points,
    reach,
    share_keyboard,
    tables,
)
from tests.server.party.harness import preset


def test_someone_who_comes_back_in_other_letters_keeps_their_points_and_their_place_in_the_final(lan):
    owner, leader = people = gather(lan, 2)
    owner.do(r.StartCup([DUEL], DUEL))
    duels(lan, people, first=lambda pair: leader)
    leader.do(r.Logout())
    lan.login("p01")
    lan.wait(0.5)
    assert [(row.name, row.points, row.gained) for row in cup(owner).standings] == [("p01", 10, 10), ("P00", 0, 0)]
    owner.do(r.GoOn())
    assert sorted(tables(owner)[0]) == ["P00", "p01"]


def test_a_late_arrival_keeps_the_points_of_an_event_that_is_begun_again(lan):
    people = gather(lan, 3)
    people[0].do(r.StartCup([DUEL, DUEL]))
    play_now(lan, people)
    people.append(lan.login("Late"))
    lan.wait(0.5)
    people[0].do(r.ReplayEvent(confirm=True))
    duels(lan, people)
    assert points(people[0])["Late"] == 10


def test_a_game_server_seats_nobody_in_its_own_room_while_a_cup_is_on(make_lan):
    lan = make_lan(preset=preset("plump", 2))
    people = gather(lan, 2)
    people[0].do(r.StartCup([DUEL, DUEL], confirm=True))
    duels(lan, people)
    lan.restart()
    people = [person.rejoin() for person in people]
    lan.wait(13)
    assert [person.room.game for person in people] == ["tictactoe"] * 2
    people[0].do(r.Own(lan.party.owner_key), r.EndCup())
    assert lan.login("Late").room.game == "plump"


def test_a_finalist_cannot_bring_another_seat_into_the_final(lan):
    people = gather(lan, 2)
    people[0].do(r.StartCup([DUEL], event("kurve")))
    reach(lan, people, Phase.BRIEFING, 2)
    people[1].do(r.AddSeat("Kim"))
    play_now(lan, people)
    assert sorted(seat.name for seat in people[0].room.seats) == ["P00", "P01"]


def test_someone_who_steps_out_of_a_briefing_and_straight_back_has_their_seat(lan):
    people = gather(lan, 2)
    people[0].do(r.StartCup([DUEL]))
    people[1].do(r.Leave(), r.Join("tictactoe"))
    play_now(lan, people)
    assert sorted(seat.name for seat in people[0].room.seats) == ["P00", "P01"]


def test_a_companion_with_a_phone_is_their_keyboards_rival_at_a_table(lan):
    (owner,) = gather(lan, 1)
    share_keyboard(owner, "Kim")
    people = [owner, own_screen(lan, owner, "Kim")]
    owner.do(r.StartCup([DUEL]))
    duels(lan, people)
    assert points(owner) == {"Kim": 10, "P00": 0}


def test_a_companion_who_sits_out_by_phone_is_not_seated_by_their_keyboard(lan):
    owner, _ = gather(lan, 2)
    share_keyboard(owner, "Kim")
    owner.do(r.StartCup([event("tron")]))
    own_screen(lan, owner, "Kim").do(r.SitOut())
    lan.wait(0.5)
    assert (sorted(tables(owner)[0]), parts(owner)["Kim"]) == (["P00", "P01"], Part.OUT)


def test_a_companion_whose_own_screen_is_telnet_plays_the_arena_and_is_not_excused_too(lan):
    people = gather(lan, 2)
    share_keyboard(people[0], "Kim")
    own_screen(lan, people[0], "Kim", silence_seconds=None)
    people[0].do(r.StartCup([event("tron")]))
    play_now(lan, people)
    (stored,) = lan.store.load().cups[0].events
    assert "Kim" in stored.tables[0].names and not stored.excused


def test_the_companions_of_someone_who_is_back_by_telnet_are_excused_with_them(lan):
    owner, other = gather(lan, 2)
    share_keyboard(other, "Kim")
    lan.login("P01", code=other.code, silence_seconds=None)
    owner.do(r.StartCup([event("tron")]))
    assert parts(owner)["Kim"] == parts(owner)["P01"] == Part.EXCUSED


def test_a_lid_closed_in_a_break_costs_no_seat_in_the_briefing(lan):
    people = gather(lan, 3)
    people[0].do(r.StartCup([event("plump")]), r.TakeBreak())
    people[2].drop()
    lan.wait(600)
    people[0].do(r.TakeBreak(False))
    play_now(lan, people)
    assert people[2].rejoin().table.view["hand"]


def test_teams_are_even_whoever_goes_and_nobody_picks_their_side(lan):
    people = gather(lan, 6)
    people[0].do(r.StartCup([event("tron", teams=2)]))
    own = people[0].seat()
    assert people[0].refused(r.SetTeam(own.seat, 3 - own.team))
    for person in [person for person in people if person.seat().team != own.team][:2]:
        person.do(r.Leave())
    play_now(lan, people)
    assert Counter(seat.team for seat in people[0].room.seats) == {1: 2, 2: 2}


def test_nobody_keeps_the_tables_moving_by_sitting_out_and_in(lan):
    owner, fidget, _ = gather(lan, 3)
    owner.do(r.StartCup([DUEL]))
    fidget.do(*[r.SitOut(), r.SitOut(False)] * 6)
    assert fidget.send(r.SitOut()).title == "Too often"


def test_someone_who_comes_back_is_not_shown_a_champion_who_is_not_stored(lan):
    people = gather(lan, 2)
    people[0].do(r.StartCup([DUEL, DUEL]))
    duels(lan, people)
    people[1].drop()
    lan.holding = (Stored,)
    people[0].do(r.EndCup())
    back = people[1].rejoin()
    assert not cup(back).champion
    lan.run_jobs()
    assert cup(back).champion == ["P00"]
