from collections import Counter
from itertools import combinations

import pytest

from netgame.protocol import requests as r
from netgame.protocol.codes import Part, Phase
from tests.server.party.cup.evening import (
    DUEL,
    cup,
    duels,
    event,
    flags,
    gather,
    parts,
    play_now,
    points,
    reach,
    run,
    tables,
)
from tests.server.party.harness import win


def states(person):
    return [(info.game, info.state) for info in cup(person).events]


def test_twelve_play_through_to_a_ceremony_after_one_request(lan):
    people = gather(lan, 12)
    people[0].do(r.StartCup([event("kurve"), event("plump"), event("tron")], event("kurve")))
    reach(lan, people, Phase.STANDINGS, 1)
    assert all(row.gained == row.points for row in cup(people[5]).standings) and not lan.rooms
    reach(lan, people, Phase.STANDINGS, 3)
    before = cup(people[5]).standings
    assert all(row.was for row in before) and 170 <= sum(row.points for row in before) <= 190
    reach(lan, people, Phase.PLAYING, 4)
    (finalists,) = tables(people[0])
    assert set(finalists) == {row.name for row in before if row.place <= before[3].place}
    assert {person.room.name for person in people} == {"kurve"} and len(people[0].room.watchers) == 12 - len(finalists)
    reach(lan, people, Phase.CEREMONY)
    end = cup(people[7])
    assert end.champion and set(end.champion) <= set(end.events[3].winners) and end.awards
    assert {row.name for row in end.standings[: len(finalists)]} == set(finalists)
    assert end.champion[0] in people[7].notices("cup")[-1]


def test_matches_outside_the_cup_give_it_no_points(lan):
    owner, x, o = people = gather(lan, 3)
    owner.do(r.StartCup([event("plump"), event("plump")]))
    reach(lan, people, Phase.STANDINGS)
    before = points(owner)
    x.do(r.Invite("P02"))
    o.do(r.Answer(True))
    win(x, o)
    lan.wait(1)
    assert points(owner) == before and x.scoreboard.awards == {"P01": 2}


def test_the_odd_one_out_gets_the_mean_and_everyone_is_it_once(lan):
    people, alone, met = gather(lan, 5), [], Counter()
    people[0].do(r.StartCup([DUEL] * 5))
    for _ in range(5):
        run(lan, [], lambda: cup(people[0]).phase == Phase.BRIEFING)
        alone += [names[0] for names in tables(people[0]) if len(names) == 1]
        met.update(frozenset(names) for names in tables(people[0]) if len(names) == 2)
        duels(lan, people)
        assert next(row.gained for row in cup(people[0]).standings if row.name == alone[-1]) == 5
    assert sorted(alone) == [person.name for person in people] and len(met) >= 9
    assert (points(people[0])["P00"], points(people[0])["P04"], cup(people[0]).champion) == (45, 5, ["P00"])


def test_tables_mix_who_meets_whom(lan):
    people, met = gather(lan, 16), Counter()
    people[0].do(r.StartCup([event("plump")] * 2))
    for number in (1, 2):
        reach(lan, people, Phase.PLAYING, number)
        met.update(pair for names in tables(people[0]) for pair in combinations(sorted(names), 2))
    assert max(met.values()) == 1


def test_a_late_arrival_watches_and_then_starts_from_nothing(lan):
    people = gather(lan, 3)
    people[0].do(r.StartCup([DUEL] * 4))
    for _ in range(2):
        duels(lan, people, first=lambda pair: min(pair, key=lambda person: points(person)[person.name]))
    run(lan, [], lambda: cup(people[0]).phase == Phase.BRIEFING)
    play_now(lan, people)
    late = lan.login("Late")
    lan.wait(0.5)
    assert late.room.state == "playing" and parts(late)["Late"] == Part.WATCHING
    reach(lan, people, Phase.STANDINGS)
    assert points(late)["Late"] == 0 < min(points(late)[person.name] for person in people)
    reach(lan, [*people, late], Phase.PLAYING)
    assert late.seat()


def test_sitting_out_and_leaving_give_nothing_and_keep_what_was_won(lan):
    people = gather(lan, 4)
    people[0].do(r.StartCup([DUEL, event("plump"), DUEL]))
    duels(lan, people, first=lambda pair: max(pair, key=lambda person: person.name))
    people[3].do(r.SitOut())
    before = points(people[0])
    reach(lan, people, Phase.PLAYING, 2)
    run(lan, people, lambda: people[0].table.step >= 3)
    people[2].do(r.Leave())
    reach(lan, people, Phase.STANDINGS)
    after = points(people[0])
    assert (after["P03"], after["P02"], people[2].room) == (10, before["P02"], None)
    assert after["P00"] + after["P01"] - before["P00"] - before["P01"] in (15, 16)


def test_a_shared_keyboard_plays_the_arenas_and_gets_their_own_mean_at_cards(lan):
    people = gather(lan, 2)
    people[1].do(r.Create("kurve"), r.AddSeat("Kim"))
    people[0].do(r.StartCup([event("plump"), event("tron")]))
    assert parts(people[0])["Kim"] == Part.EXCUSED
    reach(lan, people, Phase.STANDINGS)
    assert points(people[0])["Kim"] == 0
    reach(lan, people, Phase.PLAYING)
    assert people[1].seat("Kim").owner == "P01"
    assert next(row.keyboard for row in cup(people[0]).standings if row.name == "Kim") == "P01"
    reach(lan, people, Phase.CEREMONY)
    (kim,) = [row for row in cup(people[0]).standings if row.name == "Kim"]
    assert kim.points == 2 * kim.gained


def test_guess_is_won_by_the_fewest_tries_and_does_not_wait_for_ever(lan):
    people = gather(lan, 4)
    people[0].do(r.StartCup([event("guess"), DUEL]))
    play_now(lan, people)
    reach(lan, people[:3], Phase.STANDINGS)
    tries = {one.name: one.score for result in lan.store.results() for one in result.entries if not one.absent}
    got = points(people[0])
    assert got["P03"] == 0 and sum(got.values()) in (15, 16)
    assert all((tries[a] < tries[b]) == (got[a] > got[b]) for a in tries for b in tries)


def test_a_deserted_table_holds_up_the_others_for_half_a_minute(lan):
    people = gather(lan, 6)
    people[0].do(r.StartCup([DUEL, DUEL]))
    play_now(lan, people)
    gone = next(names for names in tables(people[0]) if "P00" not in names)
    for person in people:
        if person.name in gone:
            person.drop()
    began = lan.now
    reach(lan, people, Phase.STANDINGS)
    assert 30 <= lan.now - began < 55 and [points(people[0])[name] for name in gone] == [0, 0]


def test_the_cup_stands_still_while_nobody_is_there(lan):
    people = gather(lan, 2)
    people[0].do(r.StartCup([event("plump")]))
    play_now(lan, people)
    hand = people[0].table.view["hand"]
    for person in people:
        person.drop()
    lan.wait(7200, 100)
    back = people[0].rejoin()
    assert (cup(back).phase, back.table.view["hand"]) == (Phase.PLAYING, hand)


def test_a_leader_who_cannot_play_the_final_has_no_share_in_the_title(lan):
    people = [lan.login("A-tel", silence_seconds=None), *gather(lan, 3)]
    people[0].do(r.Own(lan.party.owner_key), r.StartCup([DUEL] * 3, event("kurve")))
    for _ in range(3):
        duels(lan, people)
    reach(lan, people, Phase.CEREMONY)
    end = cup(people[0])
    assert end.champion == end.events[-1].winners and (end.standings[3].name, end.standings[3].points) == ("A-tel", 30)


def test_equal_points_share_the_title(lan):
    people = gather(lan, 4)
    people[0].do(r.StartCup([DUEL]))
    duels(lan, people)
    assert len(cup(people[0]).champion) == 2 and [row.place for row in cup(people[0]).standings] == [1, 1, 3, 3]


def test_the_owner_adds_skips_and_replays(lan):
    owner, *_ = people = gather(lan, 2)
    owner.do(r.StartCup([DUEL, event("plump")], DUEL), r.AddEvent("tron"))
    assert [game for game, _ in states(owner)] == ["tictactoe", "plump", "tron", "tictactoe"]
    assert owner.refused(r.StartCup([DUEL])) == owner.refused(r.NextGame("tron")) == "A cup is on"
    duels(lan, people)
    assert points(owner) == {"P00": 10, "P01": 0}
    owner.do(r.ReplayEvent())
    duels(lan, people, first=lambda pair: people[1])
    assert points(owner) == {"P00": 0, "P01": 10}
    owner.do(r.SkipEvent(4), r.GoOn(), r.GoOn())
    assert owner.room.game == "plump"
    for request in (r.SkipEvent(), r.ReplayEvent(), r.EndCup()):
        assert owner.refused(request) == "Matches are on"
    for request in (r.SkipEvent(2), r.SkipEvent(9), r.ReplayEvent(5), r.GoOn()):
        assert owner.refused(request) == "Cannot change the cup"
    owner.do(r.ReplayEvent(confirm=True))
    assert (owner.room.game, owner.room.state, lan.store.load().running) == ("plump", "waiting", [])
    owner.do(r.SkipEvent())
    assert [state for _, state in states(owner)] == ["replayed", "played", "skipped", "skipped", "on"]
    owner.do(r.AddEvent("guess"))
    assert owner.room.game == "guess"
    owner.do(r.EndCup(confirm=True))
    assert (cup(owner).phase, cup(owner).champion, lan.rooms) == (Phase.CEREMONY, ["P01"], {})
    owner.do(r.GoOn())
    assert not cup(owner).phase


def test_a_voided_table_gets_the_mean_and_a_stopped_one_its_scores(lan):
    people = gather(lan, 4)
    desk = lan.login("Desk", watch=True).do(r.Own(lan.party.owner_key))
    people[0] = people[0].rejoin()  # And is no owner any more.
    desk.do(r.StartCup([event("plump", cards=3), event("plump")]), r.GoOn())
    run(lan, people, lambda: people[0].table.step >= 4)
    desk.do(r.StopMatch("plump", void=True))
    reach(lan, people, Phase.STANDINGS)
    assert set(points(people[0]).values()) == {5}
    reach(lan, people, Phase.PLAYING)
    run(lan, people, lambda: people[0].table.view["deal"] == 1)
    scores = dict(zip(people[0].table.names, people[0].table.view["scores"], strict=True))
    desk.do(r.StopMatch("plump"))
    reach(lan, people, Phase.CEREMONY)
    assert cup(people[0]).champion == sorted(name for name in scores if scores[name] == max(scores.values()))


def test_flags_begin_a_cup_when_enough_are_in(make_lan):
    lan = make_lan(cup=flags("plump cards=2, tron", players=3))
    people = gather(lan, 2)
    lan.wait(600)
    assert (cup(people[1]).phase, cup(people[1]).wanted, people[1].room) == (Phase.GATHERING, 3, None)
    third = lan.login("Cy")
    lan.wait(0.5)
    assert third.room.game == "plump"


@pytest.mark.parametrize("phase", [Phase.GATHERING, Phase.PLAYING, Phase.CEREMONY])
def test_the_same_flags_take_a_cup_up_again_and_others_leave_it_for_later(make_lan, phase):
    lan = make_lan(cup=flags("plump cards=2 pace=0"))
    people = gather(lan, 2)
    lan.wait(1)
    if phase != Phase.GATHERING:
        people[0].do(r.GoOn())
        reach(lan, people, phase)
    other = make_lan(store=lan.store, cup=flags("tron"))
    stranger = other.login("Stranger")
    other.wait(1)
    assert (cup(stranger).id, cup(stranger).phase) == (2, Phase.GATHERING)
    again = make_lan(store=lan.store, cup=flags("Plump  pace = 0 cards=2"))
    back = again.login("P00", code=people[0].code)
    again.wait(1)
    assert (cup(back).id, cup(back).phase) == (1, phase)


def test_a_new_party_puts_the_cup_away(lan):
    people = gather(lan, 2)
    people[0].do(r.StartCup([DUEL]), r.NewParty())
    lan.restart()
    assert not cup(people[1]).phase and not cup(people[1].rejoin()).phase
