import pytest

from netgame.client import Client, Refused
from netgame.games.events import Programme, read_events
from netgame.protocol import updates
from netgame.server.party.setup import CupPreset


def test_a_refusal_is_raised_and_the_client_lives_on(rig):
    ann, bo = rig.room("tictactoe")
    with pytest.raises(Refused) as refused:
        bo.play("5")
    assert (refused.value.origin, refused.value.title) == ("move", "Not your turn")
    with pytest.raises(Refused):
        ann.play("10")
    assert ann.my_turn
    ann.play("5")
    assert not ann.my_turn


@pytest.mark.parametrize(
    "ask",
    [
        lambda client: client.say("x" * 5000),
        lambda client: client.say("\ud800"),
        lambda client: client.create("x" * 300),
        lambda client: client.play(5),
    ],
)
def test_a_request_past_the_protocols_bounds_is_refused_and_costs_no_connection(rig, ask):
    ann = rig.client("Ann")
    with pytest.raises(Refused):
        ask(ann)
    ann.say("hello")
    assert ann.reconnects == 0


def test_a_refused_login_says_why(make_rig):
    rig = make_rig(password="sesame")
    rig.client("Ann", password="sesame")
    for name, password, title in [("Bo", "", "Wrong password"), ("ANN", "sesame", "Name taken")]:
        with pytest.raises(Refused) as refused:
            rig.client(name, password=password)
        assert (refused.value.origin, refused.value.title) == ("login", title)


def test_a_bad_address_and_an_absent_server_are_named(rig):
    with pytest.raises(ValueError, match="65535"):
        Client("127.0.0.1:70000", "Ann")
    rig.close()
    with pytest.raises(ConnectionError, match=rig.address):
        Client(f" {rig.address} ", "Ann")


def test_the_code_takes_over_a_seat_and_the_old_client_is_told(rig):
    ann, _ = rig.room("plump")
    again = rig.client("Ann", code=ann.code)
    assert again.view == ann.view
    with pytest.raises(ConnectionError, match="somewhere else"):
        ann.wait(lambda: False)


def test_play_returns_with_the_table_after_the_move(rig):
    ann, bo = rig.room("plump", {"cards": 2})
    while not ann.finished:
        for client in (ann, bo):
            client.poll(0.1)
            if client.my_turn:
                step = client.table.step
                client.play(client.view["legal"][0])
                assert client.table.step == step + 1


def test_many_requests_in_a_row_stay_within_the_servers_limit(rig):
    ann = rig.client("Ann")
    for _ in range(300):
        ann.create("kurve")
    assert not [update for update in ann.poll(0) if isinstance(update, updates.Refusal)]


def test_steering_the_same_way_on_every_snapshot_does_not_delay_the_next_turn(rig):
    (ann,) = rig.room("kurve", {"speed": 60}, ["Ann"])
    ann.wait(lambda: ann.arena and ann.arena.tick > 0)
    for direction, steer in [("left", -1), ("right", 1), ("straight", 0)]:
        for _ in range(20):
            ann.steer(direction)
            ann.poll()
            assert ann.arena.lines[0].steer == steer


def test_in_tron_each_call_is_one_turn(rig):
    (ann,) = rig.room("tron", {"speed": 60}, ["Ann"])
    ann.wait(lambda: ann.arena and ann.arena.tick > 0)
    heading = ann.arena.heads[0].heading
    ann.steer("left")
    ann.steer("left")
    ann.wait(lambda: ann.arena.heads[0].heading == (heading + 180) % 360, timeout=0.5)


def test_steering_needs_an_arena_a_seat_and_a_direction(rig):
    (ann,) = rig.room("plump", names=["Ann"], start=False)
    with pytest.raises(ValueError, match="not in an arena"):
        ann.steer("left")
    ann.create("kurve")
    for arguments, cause in [(("up",), "straight, left"), (("left", 3), "no such seat")]:
        with pytest.raises(ValueError, match=cause):
            ann.steer(*arguments)


def test_a_result_stays_when_a_newcomer_reopens_the_room_before_we_look(rig):
    ann, bo = rig.room("plump", options={"cards": 2, "pace": 0})
    while not bo.finished:
        for client in (ann, bo):
            client.poll(0)
            if client.my_turn:
                client.play(client.view["legal"][0])
        bo.poll(0.05)
    scores = bo.scores
    rig.client("Cy").join(bo.room.name)
    ann.wait(lambda: ann.room.state == "waiting")
    assert ann.finished and ann.scores == scores
    ann.start()
    assert not ann.finished


@pytest.mark.parametrize("game", ["kurve", "plump", "tictactoe"])
def test_a_watcher_sees_the_end_of_a_match_that_everyone_leaves(rig, game):
    ann, bo = rig.room(game)
    watcher = rig.client("Wall", watch=True)
    watcher.join(game)
    assert not watcher.finished
    ann.leave()
    bo.leave()
    watcher.wait(lambda: watcher.finished, timeout=1)
    watcher.create("tron")
    assert not watcher.finished


def test_the_winner_of_a_forfeit_has_won_one_to_nil_and_may_leave(rig):
    ann, bo = rig.room("tictactoe")
    bo.leave()
    ann.wait(lambda: ann.finished)
    assert (ann.scores, ann.winners) == ({"Ann": 1, "Bo": 0}, ["Ann"])
    ann.leave()
    assert ann.room is None and ann.winners == ["Ann"]


@pytest.mark.parametrize("game", ["tron", "plump"])
def test_nothing_of_a_match_is_left_in_the_next_room(rig, game):
    ann, _ = rig.room(game)
    assert ann.scores and (ann.view or ann.arena)
    ann.leave()
    assert (ann.view, ann.arena, ann.finished) == (None, None, False)
    ann.create(game)
    assert (ann.view, ann.arena, ann.scores, ann.finished) == (None, None, {}, False)


def test_poll_does_not_skip_a_result_when_the_next_match_has_begun_already(rig):
    ann, bo = rig.room("tictactoe", {"pace": 0})
    watcher = rig.client("Wall", watch=True)
    watcher.join("tictactoe")
    for player, move in zip([ann, bo] * 3, "14253", strict=False):
        player.wait(lambda player=player: player.my_turn)
        player.play(move)
    ann.ready()
    bo.ready()
    bo.wait(lambda: bo.my_turn)
    watcher.poll()
    assert watcher.finished and watcher.winners == ["Ann"]
    watcher.poll()
    assert not watcher.finished and not any(watcher.view["board"])


@pytest.mark.parametrize(("game", "options"), [("tron", {"target": 1, "speed": 240}), ("tictactoe", {"pace": 0})])
def test_a_watcher_sets_up_a_match_between_bots(rig, game, options):
    watcher = rig.client("Wall", watch=True)
    watcher.create(game, options)
    watcher.add_bot("easy")
    watcher.add_bot("easy")
    watcher.start()
    watcher.wait(lambda: watcher.finished, timeout=600)
    assert watcher.seats == [] and len(watcher.scores) == 2 and watcher.winners
    watcher.leave()
    watcher.wait(lambda: not watcher.rooms)


def test_a_match_between_bots_outlasts_a_restart_of_the_server(make_rig, tmp_path):
    rig = make_rig(data_dir=tmp_path)
    watcher = rig.client("Wall", watch=True)
    watcher.create("tictactoe")
    watcher.add_bot()
    watcher.add_bot()
    watcher.start()
    watcher.wait(lambda: any(watcher.view["board"]))
    rig.kill()
    rig.revive()
    watcher.wait(lambda: watcher.finished)
    assert watcher.reconnects == 1 and watcher.winners


def test_the_host_sets_options_and_teams_removes_and_pauses(rig):
    ann, bo, cy = rig.room("kurve", names=["Ann", "Bo", "Cy"], start=False)
    ann.set_options({"teams": 2})
    ann.remove("Cy")
    ann.set_team(0, 2)
    ann.set_team(1, 1)
    assert [(seat.name, seat.team) for seat in ann.room.seats] == [("Ann", 2), ("Bo", 1)]
    ann.start()
    ann.pause()
    bo.wait(lambda: bo.room.paused)
    with pytest.raises(Refused, match="host"):
        bo.pause(False)
    cy.wait(lambda: cy.room is None and [room.state for room in cy.rooms] == ["playing"])


def test_an_invitation_shows_to_the_one_who_can_answer_it(rig):
    ann, bo = rig.client("Ann"), rig.client("Bo")
    ann.invite("Bo", "plump")
    bo.wait(lambda: bo.invitation)
    assert (bo.invitation.inviter, bo.invitation.game, ann.invitation) == ("Ann", "plump", None)
    ann.withdraw()
    bo.wait(lambda: not bo.invitation)


def test_a_client_that_a_cup_moves_sees_each_match_from_its_start_to_its_result(make_rig):
    events = read_events("tictactoe pace=0, tron rounds=1 speed=240, plump cards=2 deals=down pace=0")
    rig = make_rig(cup=CupPreset(Programme(events, None), 2))
    ann, bo = rig.client("Ann"), rig.client("Bo")
    rig.automate(bo)
    for game in ("tictactoe", "tron", "plump"):
        rig.until(lambda: ann.poll(0) is not None and ann.room and not ann.finished, 60)
        assert (ann.room.game, ann.view, ann.arena, ann.scores, ann.winners) == (game, None, None, {}, [])
        while not ann.finished:
            rig.step()
            ann.poll(0)
            if ann.my_turn:
                ann.play(ann.view["legal"][0])
            elif ann.arena:
                ann.steer("left")
                bo.steer("right")
        assert set(ann.scores) >= {"Ann", "Bo"} and ann.winners


@pytest.mark.parametrize(("void", "state"), [(False, "over"), (True, "waiting")])
def test_the_host_ends_a_match_as_it_stands_or_with_no_result(rig, void, state):
    (ann,) = rig.room("plump", names=["Ann"], start=False)
    ann.add_bot()
    ann.start()
    ann.end_match(void)
    assert ann.finished and ann.room.state == state and bool(ann.winners) != void
