"""Nobody is told what a crash could still take back."""

import random

import pytest

from netgame.protocol import requests as r
from netgame.protocol import updates
from netgame.protocol.rows import Standing
from netgame.server.party.effects import Stored
from netgame.store.records import Entry, Result, Totals, standings
from tests.server.party.harness import QUICK, win
from tests.server.party.test_arenas import FAST, points


def stall(lan, *people):
    """The disk stops. Returns a function that lists what these have been told since."""
    lan.holding, heard = Stored, [len(person.inbox) for person in people]
    return lambda: [update for person, n in zip(people, heard, strict=True) for update in person.inbox[n:]]


def crash(lan, *people):
    lan.holding = ()
    lan.restart()
    return [person.rejoin() for person in people]


def test_a_result_waits_for_its_write_whoever_asks_and_however(lan):
    ann, bo = lan.room("tictactoe", "Ann", "Bo", **QUICK)
    cy, di = lan.login("Cy"), lan.login("Di")
    for person, square in zip((ann, bo, ann, bo), "1425", strict=True):
        person.play(square)
    news = stall(lan, ann, bo, cy)
    ann.play("3")
    lan.run_jobs(most=1)
    cy.do(r.Join(ann.room.name, watch=True))
    bo.do(r.Show("room"), r.Ping(1))
    lan.wait(1)
    assert news() == []
    assert (di.ask("standings"), {player.won for player in di.ask("players")}) == ([], {0})
    lan.run_jobs()
    assert ann.finished and bo.finished and cy.finished
    assert bo.inbox.index(bo.scoreboard) < bo.inbox.index(updates.Pong(1))
    assert di.ask("standings")[0] == Standing("Ann", 2, 1, 0, 0, colour=0)


def test_other_rooms_and_the_lobby_do_not_wait(lan):
    ann, _ = lan.room("plump", "Ann", "Bo", start=False)
    cy, di = lan.login("Cy"), lan.login("Di")
    lan.holding = Stored
    ann.do(r.Start())
    cy.do(r.Say("hello"))
    assert (ann.table, di.inbox[-1]) == (None, updates.Said("Cy", "hello"))


@pytest.mark.parametrize("request_", [r.Leave(), r.Logout(), r.Start(), r.Remove("Cy"), r.NewParty()], ids=repr)
@pytest.mark.parametrize("game", ["plump", "kurve"])
def test_what_changes_a_match_or_the_party_waits_for_its_write(lan, game, request_):
    ann, *_ = people = lan.room(game, "Ann", "Bo", "Cy")
    ann.do(r.Own(lan.party.owner_key))
    news = stall(lan, *people)
    ann.do(request_)
    assert (news(), ann.closed) == ([], False)
    lan.run_jobs()
    assert news() and ann.closed == (request_ == r.Logout())


def test_points_in_an_arena_wait_for_their_write_while_the_snapshots_go_on(lan):
    ann, bo = lan.room("kurve", "Ann", "Bo", **FAST)
    news, first = stall(lan, ann, bo), ann.snapshot
    lan.until(lambda: lan.jobs)
    assert not [update for update in news() if isinstance(update, updates.Scoreboard)]
    assert ann.snapshot != first


@pytest.mark.parametrize(("names", "round"), [(["Ann", "Bo"], 2), (["Ann", "Bo", "Cy", "Di"], 1)])
def test_points_that_were_shown_outlive_a_crash_even_in_mid_round(lan, names, round):
    ann, *_ = lan.room("kurve", *names, **FAST)
    lan.until(lambda: any(points(ann).values()))
    shown = points(ann)
    lan.restart()
    (ann,) = crash(lan, ann)
    assert (points(ann), ann.scoreboard.round) == (shown, round)


def test_an_arena_that_was_seen_to_be_won_is_over_after_a_crash(lan):
    ann, bo = lan.room("kurve", "Ann", "Bo", target=1, **FAST)
    lan.until(lambda: abs(points(ann)["Ann"] - points(ann)["Bo"]) == 2)
    shown = points(ann)
    assert not ann.finished
    ann, bo = crash(lan, ann, bo)
    assert (ann.finished, points(ann), len(lan.results)) == (True, shown, 1)


def test_a_result_on_its_way_to_the_disk_belongs_to_the_party_that_it_was_played_in(lan):
    ann, bo = lan.room("tictactoe", "Ann", "Bo", **QUICK)
    win(ann, bo)
    ann.do(r.Own(lan.party.owner_key), r.Ready())
    bo.do(r.Ready())
    lan.holding = Stored
    bo.do(r.Leave())
    ann.do(r.NewParty())
    lan.run_jobs()
    assert (ann.ask("standings"), lan.standings) == ([], {})


def test_running_totals_equal_those_added_up_afresh():
    chance, totals, results = random.Random(1), Totals(), []
    for id in range(200):
        names = [chance.choice([name, name.upper()]) for name in chance.sample("abcdefgh", 3)]
        entries = [Entry(n, 0, chance.choice(["won", "drawn", "lost"]), chance.randrange(3)) for n in names]
        results.append(Result(id, "kurve", entries))
        totals.add(results[-1])
        assert totals.rows == standings(results)


@pytest.mark.parametrize("game", ["plump", "kurve"])
def test_a_new_host_and_a_pause_outlive_a_crash(lan, game):
    ann, bo, cy = lan.room(game, "Ann", "Bo", "Cy")
    ann.drop()
    lan.wait(16)
    host = bo if bo.room.host == "Bo" else cy
    host.do(r.Pause())
    ann, bo, cy = crash(lan, ann, bo, cy)
    assert (ann.room.host, ann.room.paused) == (host.name, True)
