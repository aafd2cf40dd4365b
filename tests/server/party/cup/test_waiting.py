"""Nobody waits for the slowest, and waiting never pays."""

import pytest

from netgame.games.events import LAST_CALL_SECONDS, READY_MADE, RESULT_SECONDS
from netgame.protocol import requests as r
from netgame.protocol import updates
from netgame.protocol.codes import Part, Phase
from tests.server.party.cup.evening import DUEL, act, cup, event, gather, parts, play_now, points, reach, run, tables


def awaited(owner):
    return {one.name: one.why for one in owner.all(updates.Desk)[-1].awaited}


def by_table(people):
    """The owner's table, and everyone else."""
    own = [person for person in people if person.room.name == people[0].room.name]
    return own, [person for person in people if person not in own]


def test_the_other_tables_end_soon_after_the_first_with_the_deal_that_is_on(lan):
    people = gather(lan, 8)
    people[0].do(r.StartCup([event("millebornes", trip=1000), DUEL]))
    play_now(lan, people)
    quick, slow = by_table(people)
    first_done = None
    while cup(people[0]).phase == Phase.PLAYING:
        for person in quick * 2 + (slow if lan.now % 6 < 1 else []):
            act(person)
        lan.tick(1)
        if first_done is None and any(table.done for table in cup(people[0]).tables):
            first_done = lan.now
            assert cup(people[0]).seconds == pytest.approx(LAST_CALL_SECONDS, abs=1.1)
    assert lan.now - first_done == pytest.approx(LAST_CALL_SECONDS + RESULT_SECONDS, abs=2)
    board = slow[0].all(updates.Scoreboard)[-1]
    assert "time for this event is up" in board.ending and board.rows[0].points > 0


def test_a_walkover_does_not_cut_the_other_tables_short(lan):
    people = gather(lan, 4)
    people[0].do(r.StartCup([DUEL]))
    play_now(lan, people)
    people[0].do(r.Leave())
    lan.wait(5)
    assert [table.done for table in cup(people[0]).tables].count(True) == 1 and cup(people[0]).seconds is None


@pytest.mark.parametrize("ended_by", ["the clock", "the owner"])
def test_whoever_has_lost_at_tictactoe_gains_nothing_by_waiting(lan, ended_by):
    people = gather(lan, 4)
    people[0].do(r.StartCup([event("tictactoe", turn_seconds=3600)]))
    play_now(lan, people)
    own, others = by_table(people)
    x, o = sorted(others, key=lambda person: person.seat().seat)
    for person, square in zip((x, o, x, o, x), "12597", strict=True):  # X has two ways to win.
        person.play(square)
    run(lan, own, lambda: own[0].finished)
    if ended_by == "the owner":
        people[0].do(r.FinishEvent())
    reach(lan, own, Phase.CEREMONY)
    assert (points(x)[x.name], points(x)[o.name]) == (10, 0)


def test_someone_who_is_always_slow_gets_short_turns_and_is_last_if_the_table_is_ended(lan):
    desk, *people = gather(lan, 4)
    desk.do(r.StartCup([event("plump", cards=10)]), r.SitOut(), r.GoOn())
    slow, totals = people[0], []
    while len(totals) < 9:
        run(lan, people[1:], lambda: slow.legal)
        totals += [clock.total for clock in slow.table.clocks]
        lan.wait(slow.table.clocks[0].left - 1.5)
        assert totals[-1] < 20 or awaited(desk) == {slow.name: "slow"}
        slow.play()
    assert totals[:4] == [30] * 4 and max(totals[6:]) < 18
    desk.do(r.FinishEvent())
    assert [row.name for row in slow.scoreboard.rows if row.place == 3] == [slow.name]


@pytest.mark.parametrize("game", ["tictactoe", "guess", "plump", "tron"])
def test_someone_who_has_walked_off_is_sat_out_until_they_touch_something(lan, game):
    *people, idler = gather(lan, 4)
    people[0].do(r.StartCup([event(game), DUEL, DUEL]))
    reach(lan, people, Phase.PLAYING)
    began = lan.now
    reach(lan, people, Phase.STANDINGS)
    assert lan.now - began < 55 and parts(idler)[idler.name] == Part.IDLE and "sat out" in idler.notices("idle")[-1]
    reach(lan, people, Phase.BRIEFING)
    began = lan.now
    reach(lan, people, Phase.PLAYING)
    assert lan.now - began < 3 and not any(idler.name in names for names in tables(idler))
    idler.do(r.Ping(), r.Show("players"))
    lan.wait(0.5)
    assert parts(idler)[idler.name] == Part.IDLE
    idler.do(r.Say("Back!"))
    reach(lan, people, Phase.BRIEFING, 3)
    assert idler.seat() and points(idler)[idler.name] == 0


def test_a_program_that_failed_in_one_event_is_seated_in_the_next(lan):
    people, program = gather(lan, 2), lan.login("Bot", program=True)
    people[0].do(r.StartCup([event("tron"), DUEL]))
    reach(lan, people, Phase.BRIEFING, 2)
    assert program.seat() and points(program)["Bot"] == 0


def test_the_desk_names_who_is_not_ready_and_sits_them_out_without_removing_them(lan):
    owner, ready, absent = gather(lan, 3)
    owner.do(r.StartCup([event("plump")]), r.Ready())
    ready.do(r.Ready())
    lan.wait(0.5)
    assert awaited(owner) == {"P02": "not-ready"} and not ready.all(updates.Desk)
    assert owner.refused(r.SitOutGuest("Nobody")) == "Nobody of that name"
    owner.do(r.SitOutGuest("p02"))
    assert "unless you do something" in absent.notices("idle")[0] and len(*tables(owner)) == 3
    lan.wait(9)
    assert (cup(owner).phase, sorted(*tables(owner)), absent.closed) == (Phase.PLAYING, ["P00", "P01"], False)


def test_a_guest_who_holds_up_their_table_and_is_sat_out_gets_a_stand_in_at_once(lan):
    people = gather(lan, 3)
    people[0].do(r.StartCup([event("plump")]))
    play_now(lan, people)
    run(lan, people[:2], lambda: people[2].legal)
    assert people[0].do(r.SitOutGuest("P01")).seat("P01").away == ""
    lan.wait(16)
    people[0].do(r.SitOutGuest("P02"))
    assert people[0].seat("P02").away == "idle"
    people[2].do(r.SitOut(False))
    assert people[0].seat("P02").away == ""


def test_guess_has_a_clock_where_others_wait(lan):
    (owner,) = people = gather(lan, 1)
    owner.do(r.NextGame("guess"))
    play_now(lan, people)
    assert [clock.total for clock in owner.table.clocks] == [75]


def test_no_ready_made_cup_has_an_event_that_is_over_in_a_minute():
    for made in READY_MADE:
        assert not {event.game.name for event in made.programme.events} & {"tictactoe", "guess"}
