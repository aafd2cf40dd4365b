"""Points and titles come from one's own play, against everyone, and an owner is a player like any other."""

import pytest

from netgame.protocol import requests as r
from netgame.protocol import updates
from netgame.protocol.codes import Part, Phase
from netgame.store.cups import rounded
from tests.server.party.cup.evening import DUEL, cup, duels, event, gather, play_now, points, reach, run, tables
from tests.server.party.cup.twins import ARENA, ranking
from tests.server.party.harness import win


def honoured(end):
    return {*end.champion, *(name for award in end.awards for name in award.names)}


def test_a_stand_in_wins_nothing_for_a_locked_phone_and_nor_does_one_who_never_moves(lan):
    people = gather(lan, 3)
    lan.login("Locked", naps=True).drop()
    lan.login("Still")
    people[0].do(r.StartCup([event("kurve")] * 2, event("kurve")))
    reach(lan, people, Phase.PLAYING)
    assert {"Locked", "Still"} < set(*tables(people[0]))
    reach(lan, people, Phase.STANDINGS)
    assert sum(points(people[0]).values()) in (15, 16)  # As among three.
    reach(lan, people, Phase.CEREMONY)
    end = cup(people[0])
    assert [(row.name, row.points) for row in end.standings[3:]] == [("Locked", 0), ("Still", 0)]
    assert end.champion and not honoured(end) & {"Locked", "Still"}


def test_a_cup_in_which_nobody_plays_has_no_champion(lan):
    owner, _ = gather(lan, 2)
    owner.do(r.StartCup([event("tron")], event("tron")))
    run(lan, [], lambda: cup(owner).phase == Phase.CEREMONY)
    assert (cup(owner).champion, cup(owner).awards, set(points(owner).values())) == ([], [], {0})


@pytest.mark.parametrize(("missed", "counts"), [(2, True), (9, False)])
def test_a_stand_in_keeps_a_seat_through_a_drop_but_not_through_most_of_an_event(lan, missed, counts):
    people = gather(lan, 3)
    people[0].do(r.StartCup([event("plump", cards=4)]))  # Each has 14 turns.
    play_now(lan, people)
    run(lan, people, lambda: people[2].table.turn > 2)
    people[2].drop()
    (room,) = lan.rooms.values()
    run(lan, people, lambda: room.seating.named("p02").missed >= missed)
    people[2] = people[2].rejoin()
    reach(lan, people, Phase.CEREMONY)
    assert ("P02" in lan.store.load().cups[0].players) == counts


def test_a_leader_who_changes_to_telnet_gets_nothing_for_an_arena_and_no_title(evening):
    night = evening([ARENA, ARENA], ARENA, seed=1)
    night.reach(Phase.STANDINGS)
    leader = night.cup.standings[0].name
    night.come(leader, silence_seconds=None)
    night.run(1)
    assert night.owner.all(updates.Desk)[-1].without_device == [leader]
    end = night.outcome()
    assert (end.points[leader], end.places[leader]) == (10, 4) and leader not in end.champion


def test_the_one_finalist_who_can_play_wins_by_playing(evening):
    night = evening([ARENA], event("tron"), guests=2)
    night.reach(Phase.STANDINGS)
    leader, other = (row.name for row in night.cup.standings)
    night.come(leader, silence_seconds=None)
    assert night.outcome().champion == [other]


@pytest.mark.parametrize(("sits_out", "total"), [(False, 30), (True, 15)])
def test_someone_who_never_had_a_device_gets_the_mean_of_their_other_events(lan, sits_out, total):
    people = [lan.login("A-tel", silence_seconds=None), *gather(lan, 3)]
    people[0].do(r.Own(lan.party.owner_key), r.StartCup([DUEL, event("tron"), DUEL]))
    duels(lan, people)
    reach(lan, people, Phase.STANDINGS, 2)
    assert points(people[0])["A-tel"] == 20
    people[0].do(r.SitOut(sits_out))
    duels(lan, people)
    assert points(people[0])["A-tel"] == total


def test_a_new_name_starts_from_nothing(lan):
    people = gather(lan, 3)
    people[0].do(r.StartCup([DUEL] * 4))
    for _ in range(2):
        duels(lan, people, first=lambda pair: min(pair, key=lambda person: points(person)[person.name]))
    assert min(points(people[0]).values()) > 0
    people[2].do(r.Logout())
    new = lan.login("New", address="10.0.0.2")
    lan.wait(0.5)
    assert points(new)["New"] == 0


@pytest.mark.parametrize("readmitted", [False, True])
def test_a_removed_guest_holds_no_title_and_no_award(lan, readmitted):
    people = gather(lan, 4)
    people[0].do(r.StartCup([DUEL] * 4))
    for _ in range(3):
        duels(lan, people, first=lambda pair: max(pair, key=lambda person: person.name))
    people[0].do(r.RemoveGuest("P03"), *[r.Readmit("P03")] * readmitted)
    lan.restart()
    owner = people[0].rejoin().do(r.Own(lan.party.owner_key), r.EndCup())
    assert cup(owner).champion and ("P03" in honoured(cup(owner))) == readmitted
    assert (cup(owner).standings[-1].part == Part.REMOVED) != readmitted


def leading_seed(number):
    """A seed with which the owner is the best of four at that event."""
    return next(seed for seed in range(99) if ranking(seed, number, ["P0", "P1", "P2", "P3"])[-1] == "P0")


@pytest.mark.parametrize(
    "order", [r.StopMatch("tron"), r.StopMatch("tron", void=True), r.FinishEvent(confirm=True), r.EndCup(confirm=True)]
)
def test_an_owner_who_stops_the_final_while_ahead_is_the_last_finalist(evening, order):
    night = evening([ARENA], ARENA, seed=leading_seed(1))
    night.reach(Phase.PLAYING, 2)
    night.reach_tick(100)
    assert night.owner.scoreboard.rows[0].name == "P0"
    night.owner.do(order)
    end = night.outcome()
    assert (end.places["P0"], end.champion) == (4, [night.order(1)[-2]])


@pytest.mark.parametrize("order", [r.SkipEvent, r.EndCup])
def test_an_owner_who_leads_cannot_take_the_title_by_calling_off_the_final(evening, order):
    night = evening([ARENA], ARENA, seed=leading_seed(0))
    night.reach(Phase.STANDINGS)
    assert night.owner.refused(order()) == "Matches are on" and "finish behind" in night.owner.inbox[-1].message
    night.owner.do(order(confirm=True))
    night.run(15)
    end = night.outcome()
    assert (end.places["P0"], end.champion) == (4, [night.order(0)[-2]])


def losing_duel(lan):
    """The owner is O, and X wins with the next move."""
    people = gather(lan, 2)
    people[0].do(r.StartCup([DUEL, DUEL]))
    play_now(lan, people)
    x, o = sorted(people, key=lambda person: person.seat().seat)
    for person, square in zip((x, o, x, o, x), "12538", strict=False):
        if square != "8":
            person.play(square)
    return x, o.do(r.Own(lan.party.owner_key))


def test_an_owner_who_voids_their_own_lost_table_has_lost_it(lan):
    x, owner = losing_duel(lan)
    owner.do(r.StopMatch(owner.room.name, void=True))
    reach(lan, [x], Phase.STANDINGS)
    assert points(x) == {x.name: 10, owner.name: 0}


def test_nor_can_they_skip_it_or_gain_by_having_it_played_again(lan):
    x, owner = losing_duel(lan)
    assert owner.refused(r.SkipEvent(confirm=True)) == "Cannot change the cup"
    owner.do(r.ReplayEvent(confirm=True))
    duels(lan, [owner, x], first=lambda pair: owner)
    assert points(x)[owner.name] == 0


def test_nor_can_they_void_the_table_at_which_a_rival_is_winning(lan):
    owner, *others = people = gather(lan, 4)
    owner.do(r.StartCup([DUEL, DUEL]))
    duels(lan, people)
    reach(lan, people, Phase.PLAYING, 2)
    x, o = sorted((one for one in others if one.room.id != owner.room.id), key=lambda person: person.seat().seat)
    for person, square in zip((x, o, x, o), "1253", strict=True):
        person.play(square)
    assert owner.refused(r.StopMatch(x.room.name, void=True)) == "Cannot change the cup"
    before = points(x)[x.name]
    owner.do(r.StopMatch(x.room.name))
    reach(lan, people, Phase.CEREMONY)
    assert points(x)[x.name] == before + 10


def test_an_owner_at_a_second_desk_is_still_the_owner(lan):
    x, owner = losing_duel(lan)
    x = x.rejoin()
    lan.login("Desk", watch=True).do(r.Own(lan.party.owner_key), r.StopMatch(x.room.name, void=True))
    reach(lan, [x], Phase.STANDINGS)
    assert points(x) == {x.name: 10, owner.name: 0}


def test_the_table_sees_who_asks_for_a_hint_and_the_final_has_none(lan):
    people = gather(lan, 2)
    people[0].do(r.StartCup([DUEL], DUEL))
    play_now(lan, people)
    x, o = sorted(people, key=lambda person: person.seat().seat)
    x.do(r.GetHint(), r.GetHint())
    assert (o.table.hints, o.notices("info")[-1]) == ([1, 0], f"{x.name} asked for a hint.")
    win(x, o)
    reach(lan, people, Phase.PLAYING, 2)
    assert [person.refused(r.GetHint()) for person in people] == ["No hints"] * 2


def test_three_at_one_keyboard_are_each_others_rivals(evening):
    night = evening([ARENA], guests=3, late=["P1", "P2"])
    night.owner.do(r.AddSeat("P1"), r.AddSeat("P2"))
    end = night.outcome()
    assert ([end.points[name] for name in night.order(0)], end.champion) == ([0, 5, 10], night.order(0)[-1:])


def draw(people):
    x, o = sorted(people, key=lambda person: person.seat().seat)
    for turn, square in enumerate("123546879"):
        (o if turn % 2 else x).play(square)


@pytest.mark.parametrize(("draws", "champion"), [(1, ["P01"]), (4, ["P00", "P01"])])
def test_a_tied_final_is_played_off_whoever_has_more_points(lan, draws, champion):
    people = gather(lan, 2)
    people[0].do(r.StartCup([DUEL], DUEL))
    duels(lan, people)
    for number in range(draws):
        run(lan, [], lambda: cup(people[0]).phase == Phase.BRIEFING)
        assert cup(people[0]).events[-1].play_off == bool(number)
        play_now(lan, people)
        draw(people)
        run(lan, [], lambda: cup(people[0]).phase != Phase.PLAYING)
    if draws == 1:
        duels(lan, people, first=lambda pair: people[1])
    assert (cup(people[0]).champion, points(people[0])) == (champion, {"P00": 10, "P01": 0})


def test_an_arenas_final_has_sudden_death(lan):
    people = gather(lan, 2)
    people[0].do(r.StartCup([DUEL], event("kurve")), r.SkipEvent())
    assert people[0].room.options["sudden_death"]


@pytest.mark.parametrize("void", [False, True])
def test_in_guess_a_table_that_is_ended_gets_nothing(lan, void):
    people = gather(lan, 3)
    people[0].do(r.StartCup([event("guess")]))
    play_now(lan, people)
    people[0].do(r.StopMatch(people[2].room.name, void))
    reach(lan, people, Phase.CEREMONY)
    assert [row.name for row in cup(people[0]).standings][-1] == "P02" and points(people[0])["P02"] == 0


def test_halves_are_rounded_up():
    assert [rounded(10 * beaten, 4) for beaten in range(5)] == [0, 3, 5, 8, 10]
