"""Removing, restarting, ending or pausing never improves the host's own result, and no walkover pays."""

import pytest

from netgame.protocol import VERSION
from netgame.protocol import requests as r
from tests.server.party.harness import QUICK, preset, win
from tests.server.party.test_arenas import FAST, lose_round, points

SHORT = {"cards": 3, "deals": "down", **QUICK}
SEED = 16
WON, LOST = (1, 0, 0), (0, 0, 1)


def play(people, until):
    while not until():
        next(person for person in people if person.legal).play()


def plump_with_the_host_second(make_lan):
    """Before the last card of a match that ends with the host second of three. The people come best first."""
    trial, lan = make_lan(seed=SEED), make_lan(seed=SEED)
    tried, people = (each.room("plump", "Ann", "Bo", "Cy", **SHORT) for each in (trial, lan))
    trial.play_out(*tried)
    assert (sorted(row[0] for row in trial.standings.values()), trial.standings["Ann"][0]) == ([0, 5, 10], 5)
    play(people, lambda: people[0].table.step == tried[0].table.step - 1)
    return lan, sorted(people, key=lambda person: -trial.standings[person.name][0]), trial.standings


def tictactoe(lan, squares):
    """Ann is the host, and X."""
    people = lan.room("tictactoe", "Ann", "Bo", **QUICK)
    for step, square in enumerate(squares):
        people[step % 2].play(square)
    return people


def kurve(lan, *losers):
    """Ann is the host."""
    people = {person.name: person for person in lan.room("kurve", "Ann", "Bo", "Cy", target=6, **FAST)}
    for name in losers:
        lose_round(lan, people[name])
    return people.values()


@pytest.mark.parametrize("crashes", [0, 1])
@pytest.mark.parametrize("how", ["as host", "as owner", "by pausing until they give up"])
def test_a_host_who_is_second_and_gets_rid_of_the_leader_is_still_second(make_lan, how, crashes):
    lan, (leader, host, last), undisturbed = plump_with_the_host_second(make_lan)
    if how == "as host":
        host.do(r.Remove(leader.name))
    elif how == "as owner":
        host.do(r.Own(lan.party.owner_key), r.RemoveGuest(leader.name))
    else:
        host.do(r.Pause())
        leader.do(r.Leave())
        host.do(r.Pause(False))
    if crashes:
        lan.restart()
        host, last = host.rejoin(), last.rejoin()
    lan.play_out(host, last)
    assert lan.standings[host.name] == undisturbed[host.name] == (5, *LOST)
    assert lan.standings[leader.name] == undisturbed[leader.name]


@pytest.mark.parametrize("wish", [r.Remove("Bo"), r.Start(), r.EndMatch(), r.EndMatch(void=True)], ids=repr)
def test_a_host_cannot_get_out_of_a_lost_tictactoe(lan, wish):
    ann, _ = tictactoe(lan, "254381")
    ann.do(wish)
    assert lan.standings == {"Bo": (2, *WON), "Ann": (0, *LOST)}
    assert [(entry.name, entry.score) for entry in lan.results[0].entries] == [("Bo", 1), ("Ann", 0)]


def test_a_leader_who_is_removed_from_an_arena_keeps_the_win_and_the_host_cannot_have_it(lan):
    ann, _bo, cy = kurve(lan)
    while points(ann)["Bo"] <= max(points(ann)["Ann"], points(ann)["Cy"]):
        lose_round(lan, cy if points(ann)["Cy"] > points(ann)["Ann"] else ann)
    ann.do(r.Remove("Bo"))
    while not ann.finished:
        lose_round(lan, cy)
    assert lan.standings["Bo"] == (10, *WON) and lan.standings["Ann"][1:] == LOST


def test_removing_the_bot_that_is_ahead_is_no_win(lan):
    (ann,) = lan.room("kurve", "Ann", bots=1, **FAST)
    lose_round(lan, ann)
    ann.do(r.Remove(ann.room.seats[1].name))
    lan.until(lambda: ann.finished)
    assert lan.standings == {"Ann": (0, *LOST)}


@pytest.mark.parametrize("then", ["leaves", "drops"])
def test_a_host_cannot_remove_the_winner_and_walk_away_from_the_result(lan, then):
    ann, _bo = lan.room("kurve", "Ann", "Bo", **FAST)
    lose_round(lan, ann)
    ann.do(r.Remove("Bo"))
    ann.do(r.Leave()) if then == "leaves" else ann.drop()
    lan.wait(2000)
    assert lan.standings == {"Bo": (10, *WON), "Ann": (0, *LOST)}


def test_no_bot_comes_into_an_arena_that_others_are_playing(lan):
    ann, *_ = kurve(lan)
    assert ann.refused(r.AddBot()) == "The match is on"


@pytest.mark.parametrize("game", ["plump", "kurve", "tictactoe"])
def test_after_a_wrong_start_the_host_goes_back_to_the_options_and_it_costs_nobody_anything(lan, game):
    ann, bo = lan.room(game, "Ann", "Bo")
    assert bo.room.free_restart and bo.refused(r.EndMatch(void=True)) == "Only the host"
    ann.do(r.EndMatch(void=True), r.SetOptions({"speed": 200} if game == "kurve" else {"pace": 0}))
    assert (bo.room.state, lan.results, lan.store.load().running) == ("waiting", [], [])
    assert ann.refused(r.EndMatch()) == "No match"


def test_a_host_cannot_deal_again_and_again(lan):
    ann, _ = lan.room("plump", "Ann", "Bo")
    ann.do(r.Start(), r.Start())
    assert (lan.results, ann.room.free_restart) == ([], False)
    ann.do(r.Start())
    assert (lan.standings, ann.room.state) == ({"Bo": (0, *WON), "Ann": (0, *LOST)}, "playing")


@pytest.mark.parametrize("loser", ["Ann", "Cy"])
def test_a_match_that_the_host_ends_counts_as_it_stands_with_the_host_last(lan, loser):
    ann, bo, _ = kurve(lan, loser, loser)
    stood = points(bo)
    assert not ann.room.free_restart
    ann.do(r.EndMatch())
    assert (bo.finished, points(bo), lan.standings["Ann"]) == (True, stood, (0, *LOST))
    assert lan.standings["Bo"][0] == 5 + {1: 5, 0: 3, -1: 0}[(stood["Bo"] > stood["Cy"]) - (stood["Bo"] < stood["Cy"])]


def test_a_match_against_bots_can_be_ended_or_restarted_at_any_time_and_then_counts_for_nothing(lan):
    (ann,) = lan.room("kurve", "Ann", bots=1, **FAST)
    for _ in range(4):
        lose_round(lan, ann)
        ann.do(r.Start())
    lose_round(lan, ann)
    assert ann.do(r.EndMatch()).finished and lan.standings == {}


def test_a_match_that_is_decided_stands_whatever_the_host_asks(lan):
    ann, bo = lan.room("kurve", "Ann", "Bo", rounds=1, **FAST)
    lan.until(lambda: ann.scoreboard.winners)
    winners = ann.scoreboard.winners
    ann.do(r.EndMatch(void=True))
    assert (bo.finished, bo.scoreboard.winners) == (True, winners)


# Pauses and idlers


@pytest.mark.parametrize("game", ["plump", "kurve"])
def test_others_wait_three_minutes_a_match_for_the_host_and_no_longer(lan, game):
    ann, bo = lan.room(game, "Ann", "Bo")
    ann.do(r.Pause())
    lan.wait(100)
    ann.do(r.Pause(False), r.Pause())
    lan.wait(79)
    assert bo.room.paused
    lan.wait(2)
    assert not bo.room.paused and ann.refused(r.Pause()) == "No more pauses"


def test_a_host_cannot_stutter_through_an_arena(lan):
    ann, *_ = kurve(lan)
    ann.do(*[r.Pause(), r.Pause(False)] * 5)
    assert ann.refused(r.Pause()) == "No more pauses"


def test_a_pause_that_keeps_nobody_waiting_has_no_limit(lan):
    (ann,) = lan.room("plump", "Ann", bots=1)
    ann.do(*[r.Pause(), r.Pause(False)] * 9, r.Pause())
    lan.wait(5000)
    assert ann.room.paused


def test_giving_up_on_a_pause_is_no_loss_and_costs_a_host_who_leads_nothing(lan):
    ann, bo = lan.room("kurve", "Ann", "Bo", **FAST)
    lose_round(lan, bo)
    lose_round(lan, bo)
    ann.do(r.Pause())
    bo.do(r.Leave())
    ann.do(r.Pause(False))
    lan.until(lambda: ann.finished)
    assert lan.standings == {"Ann": (10, *WON)}


def test_a_table_with_no_clock_does_not_wait_for_ever_for_someone_who_is_losing(lan):
    ann, bo = lan.room("tictactoe", "Ann", "Bo", turn_seconds=0, **QUICK)
    lan.wait(590)
    assert bo.table.step == 0
    lan.wait(20)
    assert bo.table.step == 1 and ann.notices("timeout")


# Farming


@pytest.mark.parametrize("how", [r.Leave(), r.Logout()], ids=repr)
@pytest.mark.parametrize("game", ["tictactoe", "plump", "millebornes", "kurve", "tron"])
def test_a_walkover_pays_nothing(lan, game, how):
    ann, puppet = lan.room(game, "Ann", "Puppet", **{"plump": SHORT, "millebornes": {"target": 0}}.get(game, {}))
    puppet.do(how)
    lan.restart()
    ann = ann.rejoin()
    while not lan.results:
        lan.wait(1, ticks=60 if ann.snapshot else 1)
        if ann.legal and not ann.finished:
            ann.send(ann.move())
    assert lan.standings["Ann"] == (0, *WON)


def test_those_who_only_look_in_on_an_arena_are_nobodys_beaten_rivals(lan):
    ann, bo = lan.room("kurve", "Ann", "Bo", target=5, **FAST)
    puppet = lan.login("Puppet").do(r.Join(ann.room.name))
    lose_round(lan, bo)
    puppet.do(r.Leave())
    while not ann.finished:
        lose_round(lan, bo)
    assert (lan.standings["Ann"][0], lan.standings["Bo"][0]) == (10, 0)


def test_leaving_a_match_that_is_going_badly_does_not_rob_the_winner(lan):
    _, bo = tictactoe(lan, "1425")
    bo.do(r.Leave())
    assert lan.standings["Ann"] == (2, *WON)


@pytest.mark.parametrize("bots", [0, 1])
def test_the_same_two_are_paid_for_three_duels_of_any_game(lan, bots):
    ann, _bo = people = lan.room("plump", "Ann", "Bo", bots=bots, start=False, cards=2, deals="down", **QUICK)
    lan.login("Program", program=True).do(r.Join(ann.room.name))
    for _ in range(4):
        ann.do(r.Start())
        lan.play_out(*people, *[p for p in lan.people.values() if p.name == "Program"])
    assert [sum(entry.points for entry in result.entries) for result in lan.results] == [10, 10, 10, 0]


def test_three_or_more_are_paid_however_often_they_play(lan):
    ann, *_ = people = lan.room("plump", "Ann", "Bo", "Cy", start=False, cards=2, deals="down", **QUICK)
    for _ in range(5):
        ann.do(r.Start())
        lan.play_out(*people)
    assert ann.scoreboard.awards


def test_a_new_party_pays_for_duels_again(lan):
    ann, bo = lan.room("tictactoe", "Ann", "Bo", **QUICK)
    for number in range(4):
        if number == 3:
            lan.login("Cy").do(r.Own(lan.party.owner_key), r.NewParty())
        win(ann, bo)
        assert ann.scoreboard.awards
        ann, bo = bo.do(r.Ready()), ann.do(r.Ready())


# Starting


def test_ready_marks_and_their_countdown_do_not_outlast_the_options_that_they_agreed_to(lan):
    ann, bo = lan.room("plump", "Ann", "Bo", start=False, cards=3)
    bo.do(r.Ready())
    ann.do(r.SetOptions({"cards": 3}))
    assert bo.seat().ready and bo.room.starts_in
    ann.do(r.SetOptions({"cards": 10}))
    lan.wait(40)
    assert (bo.seat().ready, bo.room.starts_in, bo.room.state) == (False, None, "waiting")


@pytest.mark.parametrize(("game", "options"), [("kurve", {}), ("plump", {}), ("millebornes", {"teams": True})])
def test_no_coming_and_going_holds_up_a_start(lan, game, options):
    people = lan.room(game, "Ann", "Bo", "Cy", "Di", start=False, **options)
    people[0].do(r.Ready())
    people[1].do(r.Ready())
    for number in range(3):
        pest = lan.login(f"Pest{number}").do(r.Join(people[0].room.name))
        lan.wait(5)
        pest.do(r.Logout())
        lan.wait(5.1)
    assert people[0].room.state == "playing"


def test_empty_chairs_at_a_keyboard_have_no_say_in_a_start(lan):
    ann, bo = lan.room("kurve", "Ann", "Bo", start=False)
    bo.do(*[r.AddSeat()] * 5)
    assert ann.do(r.Ready()).room.starts_in == 30


# Bans


def test_someone_who_was_removed_stays_out_for_five_minutes_under_any_name(lan):
    (ann,) = lan.room("plump", "Ann", start=False)
    eve = lan.login("Eve", "10.0.0.9").do(r.Join(ann.room.name))
    ann.do(r.Remove("Eve"))
    again = lan.login("Eva", "10.0.0.9")
    for person, watch in (eve, False), (eve, True), (again, False):
        assert person.refused(r.Join(ann.room.name, watch)) == "Removed from the room"
    lan.login("Bo", "10.0.0.8").do(r.Join(ann.room.name))
    lan.wait(301)
    eve.do(r.Join(ann.room.name))


def test_only_the_hosts_invitation_lets_them_back_in_sooner(lan):
    ann, bo, eve = lan.room("plump", "Ann", "Bo", "Eve", start=False)
    ann.do(r.Remove("Eve"))
    assert bo.refused(r.Invite("Eve", "plump")) == "Cannot invite"
    ann.do(r.Invite("Eve", "plump"))
    assert eve.do(r.Answer(True)).room.name == ann.room.name


def test_logging_in_again_is_no_way_back_into_a_game_room(make_lan):
    lan = make_lan(preset=preset("plump", 3))
    ann, eve = lan.login("Ann"), lan.login("Eve")
    ann.do(r.Remove("Eve"))
    eve.do(r.Logout())
    assert lan.connect().do(r.Login(VERSION, "Eve")).room is None
