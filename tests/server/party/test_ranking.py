import pytest

from netgame import games
from netgame.protocol import requests as r
from netgame.server.party.match.ranking import Finisher, rank
from netgame.server.party.results import Duels
from netgame.store.records import SavedSeat
from tests.server.party.harness import QUICK, win


def one(name, score, side=None, device=None, **seat):
    return Finisher(SavedSeat(0, name, name, 0, device=device or name, **seat), score, side or name)


def ranked(*finishers, game="kurve"):
    return {e.name: (e.points, e.outcome) for e in rank(games.load(game), finishers, Duels()) if e.counted}


@pytest.mark.parametrize("players", range(2, 33))
def test_the_mean_is_the_same_in_a_duel_and_in_any_field(players):
    points = [points for points, _ in ranked(*(one(f"p{n}", n) for n in range(players))).values()]
    assert (sum(points), points[0], points[-1]) == (5 * players, 10, 0)
    assert points == sorted(points, reverse=True)


def test_a_shared_win_is_a_draw_and_shares_the_points():
    assert ranked(one("a", 9), one("b", 9), one("c", 1)) == {"a": (8, "drawn"), "b": (8, "drawn"), "c": (0, "lost")}
    assert ranked(one("a", 0), one("b", 0)) == {"a": (5, "drawn"), "b": (5, "drawn")}


def test_a_teams_win_is_a_win():
    result = ranked(one("a", 9, side=1), one("b", 3, side=2), one("c", 9, side=1), one("d", 3, side=2))
    assert result == {"a": (10, "won"), "c": (10, "won"), "b": (0, "lost"), "d": (0, "lost")}


def test_a_team_wins_at_a_table_too(lan):
    people = lan.room("millebornes", "Ann", "Bo", "Cy", "Di", teams=True, target=0, trip=700, **QUICK)
    lan.play_out(*people)
    assert sorted(lan.standings.values()) == [(0, 0, 0, 1)] * 2 + [(10, 1, 0, 0)] * 2
    assert len({people[0].seat(name).seat % 2 for name in people[0].scoreboard.winners}) == 1


def test_leavers_lose_whatever_their_score_or_team():
    assert ranked(one("a", 50, left=True), one("b", 0)) == {"a": (0, "lost"), "b": (10, "won")}
    assert ranked(one("a", 5, left=True), one("b", 0, left=True)) == {"a": (0, "lost"), "b": (0, "lost")}
    assert ranked(one("a", 9, side=1, left=True), one("b", 9, side=1), one("c", 0))["a"] == (0, "lost")


def test_bots_give_and_take_no_points():
    bots = [one(f"bot{n}", n, bot="easy") for n in range(1, 6)]
    assert ranked(one("a", 9), *bots) == {"a": (0, "won")}
    assert ranked(one("a", 3), one("b", 2), *bots) == {"a": (10, "lost"), "b": (0, "lost")}


def test_programs_are_ranked_among_themselves():
    result = ranked(one("a", 9), one("p", 5, program=True), one("q", 1, program=True))
    assert result == {"a": (0, "won"), "p": (10, "lost"), "q": (0, "lost")}


def test_seats_on_ones_own_keyboard_give_no_points():
    chairs = [one(f"a{n}", 0, device="a") for n in range(5)]
    assert ranked(one("a", 9), *chairs)["a"] == (0, "won")
    assert ranked(one("a", 5), one("b", 9), *chairs)["a"] == (0, "lost")


def test_playing_alone_counts_for_nothing():
    assert ranked(one("a", 60)) == ranked(one("a", 1), game="guess") == {}


def test_endless_tictactoe_stops_giving_points_even_across_a_restart(lan):
    ann, bo = lan.room("tictactoe", "Ann", "Bo", **QUICK)
    for _ in range(3):
        win(ann, bo)
        ann.do(r.Ready())
        bo.do(r.Ready())
        ann, bo = bo, ann
    lan.restart()
    x, o = ann.rejoin(), bo.rejoin()
    win(x, o)
    assert x.scoreboard.awards == {}
    assert lan.standings == {"Ann": (4, 2, 0, 2), "Bo": (2, 2, 0, 2)}
