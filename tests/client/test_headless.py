import pytest

from netgame.client import Client, Refused
from netgame.protocol import updates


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
