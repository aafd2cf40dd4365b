import pytest

from netgame.protocol import replay, updates
from netgame.protocol import requests as r
from netgame.server.party.effects import Stored, Think
from tests.server.party.harness import QUICK, win

SHORT = {"cards": 2, "deals": "down", "pace": 0}


def strings(value):
    if isinstance(value, dict):
        value = list(value.values())
    return {s for item in value for s in strings(item)} if isinstance(value, list) else {value}


def mover(*people):
    return next(person for person in people if person.legal)


def clock(person):
    (running,) = person.do(r.Show()).table.clocks
    return running.seat, round(running.left, 1)


def hit(lan, *people):
    """Play Mille Bornes until a hazard has been played. Returns who did it."""
    for _ in range(200):
        person = mover(*people)
        if limit := [move for move in person.legal if move.startswith("limit ")]:
            return person.play(limit[0])
        person.play(next(move for move in person.legal if move.startswith("discard")))
        lan.tick()
    raise AssertionError("Nobody drew a speed limit.")


def test_turns_pass_round_and_wrap_with_one_notice_each(lan):
    people = lan.room("plump", "Ann", "Bo", "Cy", **QUICK)
    for seat in range(3):
        lan.wait(1)
        assert [person.table.view["to_move"] for person in people] == [[seat]] * 3
        assert [len(person.notices("turn")) for person in people] == [int(n <= seat) for n in range(3)]
        people[seat].play("bid 0")
    assert people[0].legal


def test_no_refused_move_changes_the_game_or_advances_the_turn(lan):
    ann, bo = lan.room("tictactoe", "Ann", "Bo", **QUICK)
    first = ann.move("5")
    assert lan.connect().refused(first) == "Not logged in"
    assert lan.login("Cy").refused(first) == "Not in a room"
    assert bo.refused(bo.move("5")) == "Not your turn"
    assert ann.refused(r.Move(first.turn + 1, "5")) == "Wrong turn"
    assert ann.refused(ann.move("10")) == "Illegal move"
    assert ann.do(first).refused(first) == "Too late"
    assert bo.refused(bo.move("5")) == "Illegal move"
    assert "taken" in bo.inbox[-1].message
    bo.play("1")
    assert ann.refused(r.Move(first.turn, "9")) == "Too late"
    assert ann.do(r.Pause()).refused(ann.move("9")) == "Paused"
    assert (ann.table.step, ann.table.view["to_move"]) == (2, [0])


def test_at_zero_the_server_moves_and_the_players_own_move_is_too_late(lan):
    ann, bo = lan.room("plump", "Ann", "Bo", **QUICK)
    late = ann.move()
    lan.wait(29.9)
    assert (clock(bo), bo.table.step) == ((0, 0.1), 0)
    lan.wait(0.2)
    assert (bo.table.step, len(bo.notices("timeout")), bo.seat("Ann").away) == (1, 1, "")
    assert ann.refused(late) == "Too late"


def test_a_table_without_a_clock_waits(lan):
    ann, _ = lan.room("plump", "Ann", "Bo", turn_seconds=0)
    lan.wait(500)
    assert (ann.table.step, ann.table.clocks, ann.refused(r.MoreTime())) == (0, [], "No clock")


def time_out(lan, idler, other):
    while not idler.legal:
        other.play()
    step = idler.table.step
    lan.until(lambda: idler.table.step > step, step=10, most=7)


@pytest.mark.parametrize("act", [lambda ann: ann.do(r.Ready()), lambda ann: ann.rejoin()])
def test_after_two_time_outs_a_bot_plays_until_the_player_acts_again(lan, act):
    ann, bo = lan.room("plump", "Ann", "Bo", **QUICK)
    time_out(lan, ann, bo)
    time_out(lan, ann, bo)
    assert bo.seat("Ann").away == "idle"
    for _ in range(4):
        lan.until(lambda: bo.legal, most=10)
        bo.play()
    ann = act(ann)
    while not ann.legal:
        bo.play()
    step = bo.table.step
    lan.wait(20)
    assert (bo.seat("Ann").away, bo.table.step, len(bo.notices("timeout"))) == ("", step, 2)


def test_time_outs_that_are_not_in_a_row_bring_no_bot(lan):
    ann, bo = lan.room("plump", "Ann", "Bo", **QUICK)
    time_out(lan, ann, bo)
    while not ann.legal:
        bo.play()
    ann.play()
    time_out(lan, ann, bo)
    assert (bo.seat("Ann").away, len(bo.notices("timeout"))) == ("", 2)


def test_a_time_out_in_mille_bornes_only_discards(lan):
    ann, _ = lan.room("millebornes", "Ann", "Bo", **QUICK)
    lan.until(lambda: ann.table.step == 3, step=20)
    assert [event["kind"] for event in ann.table.view["events"]] == ["deal", "discard", "discard", "discard"]


def test_two_extra_minutes_once_a_deal_shown_to_all(lan):
    ann, bo = lan.room("plump", "Ann", "Bo", **SHORT)
    lan.wait(10)
    ann.do(r.MoreTime())
    assert (clock(bo), bo.table.extra, bo.notices("extra")) == ((0, 140), [0], ["Ann asked for two extra minutes."])
    assert ann.refused(r.MoreTime()) == "No more extra time"
    bo.do(r.MoreTime())
    lan.wait(139)
    assert clock(ann.play()) == (1, 150)
    while ann.table.view["deal"] == bo.all(updates.Table)[0].view["deal"]:
        mover(ann, bo).play()
    assert (bo.table.extra, clock(bo)[1]) == ([], 30)
    assert ann.do(r.MoreTime()).table.extra == [0]


def test_a_bot_plays_within_five_seconds_of_a_drop_and_hands_the_seat_back(lan):
    ann, bo = lan.room("plump", "Ann", "Bo", turn_seconds=0)
    hand = ann.table.view["hand"]
    ann.drop()
    lan.wait(5, ticks=50)
    assert bo.table.step == 1
    ann = ann.rejoin()
    assert ann.table.view["hand"] == hand
    while not ann.legal:
        bo.play()
    lan.wait(100)
    assert ann.legal


def test_a_quick_return_loses_no_move_keeps_the_clock_and_is_told_the_turn(lan):
    ann, _ = lan.room("plump", "Ann", "Bo")
    lan.wait(10)
    ann.drop()
    lan.wait(2)
    ann = ann.rejoin()
    lan.wait(3)
    assert (ann.table.step, clock(ann), ann.notices("turn")) == (0, (0, 15), ["Your turn."])


def test_a_bots_thought_is_dropped_when_its_player_is_back(lan):
    ann, bo = lan.room("plump", "Ann", "Bo", **QUICK)
    lan.holding = Think
    ann.drop()
    lan.wait(5)
    assert len(lan.jobs) == 1
    ann.rejoin().play("bid 7")
    lan.run_jobs()
    lan.wait(1)
    assert (bo.table.step, bo.table.view["bids"]) == (1, [7, None])


def test_a_bot_that_fails_to_think_still_moves(lan):
    lan.holding, lan.expects_faults = Think, True
    (ann,) = lan.room("tictactoe", "Ann", bots=1, **QUICK)
    ann.play("5")
    lan.party.done(lan.jobs.pop(), None, RuntimeError(), lan.now)
    lan.settle()
    assert (ann.table.step, len(lan.faults)) == (2, 1)


def test_when_the_player_to_move_leaves_a_card_table_a_bot_plays_on_and_they_lose(lan):
    ann, bo, cy = lan.room("plump", "Ann", "Bo", "Cy", **SHORT)
    ann.do(r.Leave())
    assert (bo.seat("Ann").away, bo.room.host) == ("left", "Bo")
    heard = len(ann.all(updates.Table))
    lan.play_out(bo, cy)
    assert (lan.standings["Ann"], len(ann.all(updates.Table))) == ((0, 0, 0, 1), heard)


def test_leaving_tictactoe_ends_it_and_the_other_is_told(lan):
    ann, bo = lan.room("tictactoe", "Ann", "Bo")
    ann.do(r.Logout())
    assert (bo.scoreboard.winners, bo.room) == (["Bo"], None)
    assert lan.standings == {"Bo": (0, 1, 0, 0), "Ann": (0, 0, 0, 1)}


@pytest.mark.parametrize("escape", [r.Leave(), r.Start()])
def test_a_match_that_is_decided_and_only_on_show_cannot_be_undone(lan, escape):
    ann, bo = lan.room("plump", "Ann", "Bo", cards=2, deals="down")
    play = lan.rooms[ann.room.id].match
    for _ in range(9):
        lan.until(lambda: ann.legal or bo.legal, step=0.5)
        lan.wait(10)
        mover(ann, bo).play()
    play._held_until += 5  # As if the move before had finished a trick.
    mover(ann, bo).play()
    assert not ann.finished
    ann.do(escape)
    (result,) = lan.store.results()
    best = max(entry.score for entry in result.entries)
    assert all((entry.outcome == "lost") == (entry.score < best) for entry in result.entries)
    assert best > 0


def test_an_absent_losers_seat_lasts_until_the_winner_has_read_the_result(lan):
    ann, bo = lan.room("tictactoe", "Ann", "Bo", turn_seconds=0, pace=0)
    bo.drop()
    lan.wait(1000)
    lan.play_out(ann)
    lan.wait(10)
    assert ann.room.state == "over"
    lan.wait(10)
    assert ann.room is None


def test_the_hosts_pause_stops_the_clocks_and_the_bots(lan):
    ann, bo = lan.room("plump", "Ann", "Bo")
    lan.wait(10)
    ann.do(r.Pause())
    lan.wait(150)
    assert (bo.room.paused, clock(bo)) == (True, (0, 20))
    ann.do(r.Pause(False))
    lan.wait(5)
    assert (bo.room.paused, clock(bo)) == (False, (0, 15))


def test_a_finished_trick_stays_for_its_pause_and_the_next_clock_waits(lan):
    ann, bo = lan.room("plump", "Ann", "Bo")
    for _ in range(4):
        mover(ann, bo).play()
    assert ann.table.hold == pytest.approx(1.2)
    mover(ann, bo).play()
    lan.wait(1.1)
    assert (ann.table.step, clock(ann)[1]) == (4, 30)
    lan.wait(0.2)
    assert ann.table.step == 5


@pytest.mark.parametrize(("pace", "steps"), [(1.2, [1, 2]), (0, [2, 2])])
def test_a_bot_waits_for_the_pace(lan, pace, steps):
    (ann,) = lan.room("tictactoe", "Ann", bots=1, pace=pace)
    ann.play("5")
    seen = []
    for seconds in (1.1, 0.2):
        lan.wait(seconds)
        seen.append(ann.table.step)
    assert seen == steps


def test_the_coup_passes_by_itself_after_four_seconds_and_that_is_no_time_out(lan):
    ann, bo = lan.room("millebornes", "Ann", "Bo", **QUICK)
    victim = bo if hit(lan, ann, bo) is ann else ann
    victim.do(r.MoreTime())
    lan.wait(3.9)
    assert ann.table.view["phase"] == "coup"
    lan.wait(0.2)
    assert (ann.table.view["phase"], ann.notices("timeout")) == ("turn", [])
    assert clock(ann)[1] == pytest.approx(180, abs=0.2)


def test_partners_share_one_pause_for_the_coup_even_if_one_drops(lan):
    people = lan.room("millebornes", "Ann", "Bo", "Cy", "Di", teams=True, **QUICK)
    attacker = hit(lan, *people)
    first, second = (person for person in people if person.legal)
    lan.wait(3)
    first.play("pass")
    second.drop()
    assert clock(attacker)[1] == 1
    lan.wait(1.1)
    assert attacker.table.view["phase"] == "turn"


def test_a_deserted_match_pauses_and_goes_on_where_it_was(lan):
    (ann,) = lan.room("plump", "Ann", bots=2)
    watcher = lan.login("Wall", watch=True).do(r.Join("plump"))
    ann.drop()
    lan.wait(1790)
    assert watcher.room.paused
    ann = ann.rejoin()
    assert (ann.table.step, clock(ann), watcher.room.paused) == (0, (0, 30), False)


def test_a_deserted_match_ends_after_thirty_minutes_and_frees_its_names(lan):
    (ann,) = lan.room("plump", "Ann", bots=2)
    watcher = lan.login("Wall", watch=True).do(r.Join("plump"))
    ann.drop()
    lan.wait(1801)
    assert "30 minutes" in watcher.notices("abandoned")[0]
    assert (watcher.room, lan.store.load().running, lan.standings) == (None, [], {})
    assert lan.login("Ann").room is None


def test_another_round_needs_both_and_swaps_the_seats(lan):
    ann, bo = lan.room("tictactoe", "Ann", "Bo", **QUICK)
    win(ann, bo)
    ann.do(r.Start())
    lan.wait(100)
    assert bo.room.state == "over"
    bo.do(r.Ready())
    assert (bo.table.names, bo.table.view["seat"], ann.legal) == (["Bo", "Ann"], 0, [])
    win(bo, ann)
    bo.do(r.Ready())
    assert ann.do(r.Ready()).table.names == ["Ann", "Bo"]


def test_mille_bornes_seats_players_by_lot(lan):
    ann, *_ = lan.room("millebornes", "Ann", "Bo", "Cy")
    assert {ann.do(r.Start()).table.view["seat"] for _ in range(20)} == {0, 1, 2}


def test_guess_has_no_clock_and_leaves_the_standings_alone(lan):
    ann = lan.login("Ann").do(r.Create("guess"))
    lan.wait(1000)
    assert (ann.table.step, ann.table.clocks) == (0, [])
    while not ann.finished:
        ann.play(str((ann.table.view["low"] + ann.table.view["high"]) // 2))
    assert lan.standings == {}


def test_nothing_sent_to_one_client_from_login_through_a_rejoin_holds_another_hand(lan):
    ann, bo = lan.room("plump", "Ann", "Bo")
    watcher = lan.login("Cy").do(r.Join("plump", watch=True), r.Show())
    ann.play().drop()
    sent = {s for p in (ann, ann.rejoin(), watcher) for table in p.all(updates.Table) for s in strings(table.view)}
    assert sent >= set(ann.table.view["hand"])
    assert not sent & set(bo.table.view["hand"])
    assert not strings(watcher.table.view) & set(ann.table.view["hand"])


def test_rejoining_just_as_a_deal_starts_gives_the_room_and_then_the_new_hand(lan):
    ann, bo = lan.room("plump", "Ann", "Bo", cards=2)
    for _ in range(5):
        lan.wait(2)
        mover(ann, bo).play()
    lan.wait(2)
    lan.holding = Stored
    last = mover(ann, bo).play()
    again = last.rejoin()
    lan.run_jobs()
    assert [type(update) for update in again.inbox[:3]] == [updates.Welcome, updates.Room, updates.Table]
    assert (len(again.table.view["hand"]), again.table.step) == (1, 6)


def test_no_request_shows_a_move_before_it_is_stored(lan):
    ann, bo = lan.room("tictactoe", "Ann", "Bo", **QUICK)
    for person, square in zip((ann, bo, ann, bo), "1425", strict=True):
        person.play(square)
    watcher, outsider, lan.holding = lan.login("Cy"), lan.login("Di"), Stored
    winning = ann.move("3")
    assert ann.do(winning).refused(winning) == "Too late"
    assert bo.refused(bo.move("3")) == "Not your turn"
    watcher.do(r.Join("tictactoe", watch=True))
    ann.do(r.Show(), r.MoreTime(), r.Pause(), r.Pause(False))
    again = bo.rejoin()
    lan.wait(500)
    everyone = (ann, bo, again, watcher)
    assert {table.step for person in everyone for table in person.all(updates.Table)[-1:]} == {4}
    assert not (any(person.scoreboard for person in everyone) or outsider.ask("standings"))
    lan.run_jobs()
    assert (watcher.table.step, watcher.scoreboard.winners) == (5, ["Ann"])


def test_leaving_does_not_show_a_move_before_it_is_stored(lan):
    ann, bo = lan.room("tictactoe", "Ann", "Bo", **QUICK)
    for person, square in zip((ann, bo, ann, bo), "1425", strict=True):
        person.play(square)
    lan.holding = Stored
    ann.play("3")
    bo.do(r.Leave())
    lan.run_jobs()
    assert ([row.points for row in ann.scoreboard.rows], ann.table.step) == ([1, 0], 4)


@pytest.mark.parametrize(
    ("game", "options"), [("plump", SHORT), ("millebornes", {"target": 0, "trip": 700, "pace": 0})]
)
def test_a_replay_is_what_a_spectator_saw_and_holds_no_hand(lan, game, options):
    ann, bo = lan.room(game, "Ann", "Bo", start=False, **options)
    watcher = lan.login("Cy").do(r.Join(game, watch=True))
    ann.do(r.Start())
    assert watcher.send(r.GetReplay(ann.room.match)).title == "No such replay"
    lan.play_out(ann, bo)
    (match,) = watcher.ask("matches")
    recorded = [message for _, message in replay.read(watcher.do(r.GetReplay(match.id)).inbox[-1].data)]
    views = [message.view for message in recorded if isinstance(message, updates.Table)]
    assert views == [table.view for table in watcher.all(updates.Table)]
    assert not any(view["hand"] or view["legal"] for view in views)
    assert recorded[-1] == watcher.scoreboard
