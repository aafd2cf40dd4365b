import pytest

from netgame.protocol import requests as r
from netgame.protocol import updates
from netgame.protocol.codes import Part, Phase
from tests.server.party.cup.evening import SHORT, cup, gather, parts, play_now, run, tables
from tests.server.party.harness import win


def test_eleven_guests_are_taken_to_tables_of_four_four_and_three(lan):
    people = gather(lan, 11)
    people[0].do(r.NextGame("plump"))
    assert [len(names) for names in tables(people[0])] == [4, 4, 3]
    for person in people:
        assert [seat.name for seat in person.room.seats if not seat.bot] in tables(person)
        assert person.seat() and (person.room.state, person.room.starts_in) == ("waiting", 20)
        assert (person.room.options["cards"], person.room.minutes) == (5, {4: 9, 3: 7}[len(person.room.seats)])


def test_it_starts_everywhere_when_all_are_ready_and_ends_in_the_lobby(lan):
    people = gather(lan, 7)
    people[0].do(r.NextGame("plump", SHORT["plump"]))
    for person in people[1:]:
        person.do(r.Ready())
    lan.wait(5)
    assert {person.room.state for person in people} == {"waiting"}
    assert [name for name, part in parts(people[3]).items() if part != Part.READY] == ["P00"]
    people[0].do(r.Ready())
    lan.wait(0.2)
    assert {(person.room.state, person.room.progress) for person in people} == {("playing", "Deal 1 of 2")}
    run(lan, people, lambda: not cup(people[0]).phase)
    assert not lan.rooms and not any(person.room for person in people) and len(lan.standings) == 7


def test_no_coming_and_going_holds_up_the_countdown(lan):
    people = gather(lan, 4)
    people[0].do(r.NextGame("plump"))
    for number in range(9):
        lan.wait(1)
        visitor = lan.login(f"V{number}", address=f"10.0.1.{number}")
        lan.wait(1)
        assert visitor.seat()
        visitor.send(r.Logout())
    lan.wait(2.5)
    assert [person.room.state for person in people] == ["playing"] * 4 and len(people[0].room.seats) == 4


def test_an_arrival_moves_as_few_as_it_must(lan):
    people = gather(lan, 11)
    people[0].do(r.NextGame("plump"))
    before = tables(people[0])
    lan.login("Late")
    lan.wait(0.5)
    assert tables(people[0]) == [before[0], before[1], [*before[2], "Late"]]


@pytest.mark.parametrize(
    ("game", "guests", "bots"), [("plump", 1, 1), ("plump", 2, 0), ("tictactoe", 5, 1), ("tron", 1, 0)]
)
def test_bots_come_only_up_to_the_minimum(lan, game, guests, bots):
    people = gather(lan, guests)
    people[0].do(r.NextGame(game))
    play_now(lan, people)
    assert sum(bool(seat.bot) for room in lan.rooms.values() for seat in room.seating.seats) == bots


def test_someone_who_sits_out_is_left_in_peace_until_they_come_back(lan):
    owner, out, other = people = gather(lan, 3)
    owner.do(r.NextGame("plump"))
    out.do(r.SitOut())
    other.do(r.Leave())
    lan.wait(1)
    assert (tables(owner), out.room, other.room, parts(owner)["P01"]) == ([["P00"]], None, None, Part.OUT)
    out.do(r.SitOut(False))
    other.do(r.Join(owner.room.name))  # All that a first-release client can say.
    lan.wait(1)
    assert sorted(tables(owner)[0]) == [person.name for person in people]


def test_a_match_in_progress_is_lost_only_with_the_owners_confirmation(lan):
    ann, bo = lan.room("plump", "Ann", "Bo")
    (owner,) = gather(lan, 1)
    assert owner.refused(r.NextGame("tron")) == "Matches are on"
    assert "Plump" in owner.inbox[-1].message and ann.room.state == "playing"
    owner.do(r.NextGame("tron", confirm=True))
    assert (ann.room.game, bo.room.game, lan.standings, lan.store.load().running) == ("tron", "tron", {}, [])


def test_a_match_that_begins_during_the_briefing_is_left_alone(lan):
    owner, x, o = people = gather(lan, 3)
    owner.do(r.NextGame("tron"))
    x.do(r.Invite("P02"))
    o.do(r.Answer(True))
    lan.wait(1)
    play_now(lan, people)
    lan.wait(1)
    assert (tables(owner), x.room.game, x.room.state) == ([["P00"]], "tictactoe", "playing")


def test_a_table_that_finishes_early_watches_another(lan):
    people = gather(lan, 4)
    people[0].do(r.NextGame("tictactoe", SHORT["tictactoe"]))
    play_now(lan, people)
    x, o = sorted((p for p in people if p.room.name == people[0].room.name), key=lambda p: p.seat().seat)
    win(x, o)
    lan.wait(8)
    assert x.finished
    lan.wait(2)
    assert x.room.state == "playing" and sorted(x.room.watchers) == sorted([x.name, o.name])
    assert x.table.view["seat"] is None and [table.done for table in cup(x).tables].count(True) == 1


def test_nobody_has_a_hosts_powers_and_latecomers_only_watch(lan):
    people = gather(lan, 2)
    people[0].do(r.NextGame("kurve"))
    for request in (r.Start(), r.AddBot(), r.Pause(), r.SetOptions({"speed": 60}), r.Remove("P00")):
        assert people[1].refused(request) == "Only the host"
    play_now(lan, people)
    late = lan.login("Late").do(r.Join("kurve"))
    assert (late.room.watchers, late.room.queue, len(late.room.seats)) == (["Late"], [], 2)


def test_a_terminal_is_excused_from_an_arena(lan):
    people = gather(lan, 2)
    terminal = lan.login("Tel", silence_seconds=None)
    people[0].do(r.NextGame("kurve"))
    play_now(lan, people)
    lan.wait(1)
    assert (terminal.room, parts(terminal)["Tel"]) == (None, Part.EXCUSED)


@pytest.mark.parametrize(
    ("request_", "title"),
    [
        (r.NextGame("chess"), "Unknown game"),
        (r.NextGame("plump", {"cards": 11}), "Wrong option"),
        (r.StartCup([]), "Cannot change the cup"),
        (r.StartCup([r.Event("tron")] * 31), "Cannot change the cup"),
        (r.StartCup([r.Event("tron")], r.Event("tron", {"laps": 1})), "Wrong option"),
        (r.SkipEvent(), "No cup"),
        (r.SitOut(), "No cup"),
    ],
)
def test_a_wrong_order_changes_nothing(lan, request_, title):
    owner, guest = gather(lan, 2)
    assert owner.refused(request_) == title and not owner.all(updates.Cup)
    assert guest.refused(request_) == ("No cup" if isinstance(request_, r.SitOut) else "Only the owner")


def test_another_next_game_replaces_the_briefing(lan):
    people = gather(lan, 3)
    people[0].do(r.NextGame("plump"), r.NextGame("tron"))
    assert [room.game.name for room in lan.rooms.values()] == ["tron"] and cup(people[1]).phase == Phase.BRIEFING
