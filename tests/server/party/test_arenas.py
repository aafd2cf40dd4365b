import pytest

from netgame.games.arena import keys
from netgame.games.arena.view import Arena
from netgame.protocol import VERSION, replay, updates
from netgame.protocol import requests as r

FAST = {"speed": 240}


def arena(person):
    drawn = Arena()
    drawn.show(1, person.snapshot)
    return drawn


def points(person):
    return {row.name: row.points for row in person.scoreboard.rows}


def next_round(lan, person):
    number = person.scoreboard.round
    lan.until(lambda: person.scoreboard.round > number or person.finished)
    lan.tick()


def go(lan, person):
    lan.until(lambda: person.snapshot and arena(person).tick > 0)


def lose_round(lan, *losers):
    """Whoever circles meets their own line before the others reach a wall."""
    go(lan, losers[0])
    for loser in losers:
        loser.do(r.Keys(loser.seat().seat, keys.LEFT))
    next_round(lan, losers[0])
    for loser in losers:
        loser.send(r.Keys(loser.seat().seat, 0))


def test_one_connection_owns_up_to_six_seats_and_steers_no_other(lan):
    ann, bo = lan.room("kurve", "Ann", "Bo", start=False)
    ann.do(r.AddSeat("Kim"), *[r.AddSeat()] * 4)
    assert [seat.name for seat in bo.room.seats if seat.owner == "Ann"] == [
        "Ann",
        "Kim",
        "Ann2",
        "Ann3",
        "Ann4",
        "Ann5",
    ]
    assert ann.refused(r.AddSeat()) == "The keyboard is full"
    assert bo.refused(r.AddSeat("kim")) == lan.connect().refused(r.Login(VERSION, "KIM")) == "Name taken"
    ann.do(r.Start())
    assert lan.rooms[ann.room.id].connections == [ann.id, bo.id]
    assert bo.refused(r.Keys(0, 1)) == ann.refused(r.Keys(1, 1)) == ann.refused(r.Keys(31, 1)) == "Not your seat"
    assert bo.refused(r.Remove("Kim")) == "Only the host"
    ann.do(r.Keys(ann.seat("Kim").seat, keys.RIGHT))
    go(lan, ann)
    assert {seat: line.steer for seat, line in arena(bo).lines.items() if line.steer} == {2: 1}


def test_an_extra_seat_cannot_take_the_name_of_someone_who_may_come_back(lan):
    (ann,) = lan.room("kurve", "Ann", start=False)
    for name in ("Bo", "Ann2"):
        lan.login(name).drop()
    assert ann.refused(r.AddSeat("bo")) == "Name taken"
    assert ann.do(r.AddSeat()).room.seats[1].name == "Ann3"


def test_keys_that_no_tick_takes_do_not_pile_up(lan):
    (ann,) = lan.room("kurve", "Ann", start=False)
    ann.do(*[r.Keys(0, held % 4) for held in range(150)])
    assert len(lan.rooms[ann.room.id].seating.seats[0].keys.waiting) <= 10


def test_a_terminal_is_refused_an_arena_and_never_sent_a_snapshot(lan):
    ann, bo = lan.room("tron", "Ann", "Bo")
    terminal = lan.login("Cy", silence_seconds=None)
    assert terminal.refused(r.Join("tron", watch=True)) == terminal.refused(r.Create("kurve")) == "Needs the window"
    rejoined = lan.login("", code=ann.code, silence_seconds=None)
    lan.tick()
    assert (rejoined.snapshot, bool(bo.snapshot)) == (None, True)


def test_a_late_joiner_watches_the_round_and_plays_the_next_from_zero(lan):
    ann, bo, cy = lan.room("kurve", "Ann", "Bo", "Cy", **FAST)
    lose_round(lan, ann, cy)
    assert points(ann)["Bo"] == 2
    bo.do(r.Leave())
    di = lan.login("Di").do(r.Join("kurve"))
    lan.tick()
    assert (di.room.queue, di.snapshot, di.scoreboard) == (["Di"], ann.snapshot, ann.scoreboard)
    assert di.refused(r.Keys(1, 1)) == "Not your seat"
    next_round(lan, ann)
    assert (di.seat().seat, points(di)["Di"], sorted(arena(di).heads)) == (1, 0, [0, 1, 2])
    assert {(row.seat, row.name) for row in di.scoreboard.rows} == {(seat.seat, seat.name) for seat in di.room.seats}


def test_a_late_joiner_takes_a_bots_place_in_a_full_room(lan, monkeypatch):
    monkeypatch.setattr("netgame.server.party.limits.ARENA_BOTS_A_TICK", 0)  # Bots that never steer end a round soon.
    (ann,) = lan.room("kurve", "Ann", bots=31, **FAST)
    assert ann.refused(r.AddBot()) == "The room is full"
    bo = lan.login("Bo").do(r.Join("kurve"))
    next_round(lan, ann)
    assert (len(bo.room.seats), bo.seat().seat, points(bo)["Bo"], len({s.colour for s in bo.room.seats})) == (
        32,
        31,
        0,
        32,
    )


def test_the_33rd_person_is_told_that_it_is_full_and_later_takes_no_seat_that_the_result_names(lan):
    ann, *others = lan.room("kurve", *(f"p{number}" for number in range(32)), target=1, **FAST)
    assert ann.refused(r.AddSeat()) == "The room is full"
    late = lan.login("Late")
    assert late.refused(r.Join("kurve")) == "The room is full"
    assert late.do(r.Join("kurve", watch=True)).room.watchers == ["Late"]
    play = lan.rooms[ann.room.id].match
    play._match.banked[0] = 100
    others[-1].do(r.Leave())
    late.do(r.Join("kurve"))
    lan.until(lambda: ann.finished)
    assert (late.room.queue, len(late.scoreboard.rows)) == (["Late"], 32)
    assert ann.do(r.Start()).seat("Late").seat == 31


def test_a_dropped_player_comes_back_to_their_score_and_to_no_held_key(lan):
    ann, bo = lan.room("kurve", "Ann", "Bo", **FAST)
    lose_round(lan, ann)
    go(lan, ann)
    bo.drop()
    lan.tick()
    lan.rooms[ann.room.id].seating.seats[1].keys.held = keys.LEFT  # As the stand-in may leave it.
    bo = bo.rejoin()
    lan.wait(3 / 60, ticks=3)
    assert (points(bo)["Bo"], arena(bo).lines[1].steer) == (1, 0)


def test_a_pause_freezes_the_round_forgets_presses_and_ends_with_a_warning(lan):
    ann, bo = lan.room("tron", "Ann", "Bo")
    go(lan, ann)
    before = arena(ann)
    ann.do(r.Pause())
    bo.do(r.Keys(1, keys.LEFT), r.Keys(1, 0))
    lan.wait(100)
    assert ann.do(r.Pause(False)).room.starts_in == 2
    lan.wait(1.9)
    assert arena(ann).tick == before.tick
    lan.wait(0.5, ticks=30)
    assert arena(ann).tick > before.tick
    assert arena(ann).heads[1].heading == before.heads[1].heading


def test_a_deserted_arena_waits_and_warns_whoever_returns(lan):
    (ann,) = lan.room("kurve", "Ann", bots=1)
    go(lan, ann)
    ann.drop()
    lan.wait(600)
    again = ann.rejoin()
    lan.wait(1.9)
    assert (again.room.starts_in, again.snapshot) == (2, ann.snapshot)


def test_teams_are_even_share_their_points_and_win_together(lan):
    ann, bo, cy = lan.room("kurve", "Ann", "Bo", "Cy", teams=2, target=2, **FAST)
    di = lan.login("Di").do(r.Join("kurve"))
    lose_round(lan, ann, cy)
    assert [seat.team for seat in ann.room.seats] == [1, 2, 1, 2]
    assert points(di) == {"Bo": 1, "Di": 1, "Ann": 0, "Cy": 0}
    lose_round(lan, ann, cy)
    assert bo.scoreboard.winners == ["Bo", "Di"]
    assert lan.standings == {"Bo": (10, 1, 0, 0), "Di": (10, 1, 0, 0), "Ann": (0, 0, 0, 1), "Cy": (0, 0, 0, 1)}


def test_a_leader_who_leaves_loses(lan):
    ann, bo = lan.room("kurve", "Ann", "Bo", **FAST)
    lose_round(lan, bo)
    ann.do(r.Leave())
    lan.until(lambda: bo.finished)
    assert lan.standings == {"Bo": (10, 1, 0, 0), "Ann": (0, 0, 0, 1)}


@pytest.mark.parametrize("escape", [r.Leave(), r.Start()])
def test_the_deciding_crash_counts_whatever_the_winner_does_next(lan, escape):
    ann, bo = lan.room("kurve", "Ann", "Bo", target=2, **FAST)
    lose_round(lan, bo)
    bo.do(r.Keys(1, keys.LEFT))
    lan.until(lambda: ann.scoreboard.winners)
    assert not ann.finished
    ann.do(escape)
    assert lan.standings == {"Ann": (10, 1, 0, 0), "Bo": (0, 0, 0, 1)}


def test_a_replay_ends_on_the_last_snapshot_and_the_final_scoreboard(lan):
    ann, bo = lan.room("kurve", "Ann", "Bo", target=2, **FAST)
    lose_round(lan, bo)
    lose_round(lan, bo)
    recorded = [message for _, message in replay.read(lan.store.replay(ann.room.match))]
    clips = [message for message in recorded if isinstance(message, replay.Clip)]
    assert (len(clips), tuple(clips[-1].pages), recorded[-1]) == (2, ann.snapshot, ann.scoreboard)
    assert isinstance(recorded[0], updates.Room)


def test_rounds_end_the_match_and_a_tie_for_first_is_shared(lan):
    ann, bo = lan.room("kurve", "Ann", "Bo", rounds=2, gaps=False, **FAST)
    assert (ann.scoreboard.rounds, ann.scoreboard.target, ann.scoreboard.time_up) == (2, 0, None)
    lose_round(lan, ann)
    lose_round(lan, bo)
    assert (ann.finished, points(ann), sorted(ann.scoreboard.winners)) == (True, {"Ann": 1, "Bo": 1}, ["Ann", "Bo"])


def test_someone_alone_plays_all_the_rounds_that_were_asked_for(lan):
    (ann,) = lan.room("tron", "Ann", rounds=2, **FAST)
    lan.until(lambda: ann.finished)
    assert ann.scoreboard.round == 2


def test_the_last_round_ends_the_match_though_its_leader_has_left(lan):
    ann, bo, cy = lan.room("kurve", "Ann", "Bo", "Cy", rounds=1, gaps=False, **FAST)
    go(lan, ann)
    cy.do(r.Leave())
    lose_round(lan, ann, bo)
    assert (ann.finished, ann.scoreboard.round) == (True, 1)


def test_the_hard_bots_of_all_rooms_share_the_tick(lan):
    hosts = [lan.room("tron", name, start=False)[0] for name in ("Ann", "Bo")]
    for host in hosts:
        host.do(r.AddBot("hard"), r.AddBot("hard"), r.AddBot("easy"), r.Start())
    lan.wait(0.05, ticks=3)
    assert {bot.company for host in hosts for bot in lan.rooms[host.room.id].match._bots.values()} == {4}


def test_bots_fill_an_arena_up_to_its_option(lan):
    ann, _ = lan.room("tron", "Ann", "Bo", fill=5)
    assert [seat.bot for seat in ann.room.seats] == ["", "", "normal", "normal", "normal"]


@pytest.mark.parametrize("leaves", [False, True])
def test_a_tie_for_first_goes_to_sudden_death_unless_only_one_of_the_tied_has_stayed(lan, leaves):
    """Two who ride out a pinwheel with no keys reach the walls together."""
    ann, bo, cy, di = lan.room("tron", "Ann", "Bo", "Cy", "Di", rounds=1, sudden_death=True, **FAST)
    lan.until(lambda: ann.snapshot and arena(ann).status.ended)
    best = [person for person in (ann, bo, cy, di) if points(ann)[person.name] == max(points(ann).values())]
    assert len(best) > 1 and not ann.finished
    for person in best[1:] if leaves else ():
        person.do(r.Leave())
    next_round(lan, best[0])
    assert best[0].finished == leaves
    if not leaves:
        assert (arena(ann).mode, set(arena(ann).heads)) == ("sudden-death", {each.seat().seat for each in best})
