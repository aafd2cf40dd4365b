import pytest

from netgame.protocol import frames, updates
from netgame.protocol import requests as r
from netgame.server.party.handlers import HANDLERS
from netgame.server.party.lists import Lists
from netgame.server.party.match.table import RunningTable
from netgame.server.party.room.room import Room
from tests.server.party.harness import QUICK, preset, win

SHORT = {"cards": 2, "deals": "down", "pace": 0}


def names(person):
    return [seat.name for seat in person.room.seats]


@pytest.mark.parametrize("wish", [r.AddBot(), r.SetOptions({"cards": 3}), r.Start(), r.Pause(), r.Remove("Ann")])
@pytest.mark.parametrize("start", [False, True])
def test_only_the_host_has_the_hosts_powers(lan, wish, start):
    _, bo = lan.room("plump", "Ann", "Bo", start=start)
    watcher = lan.login("Cy").do(r.Join("plump", watch=True))
    assert bo.refused(wish) == watcher.refused(wish) == "Only the host"
    assert lan.login("Di").refused(wish) == "Not in a room"


@pytest.mark.parametrize(
    ("wish", "title", "says"),
    [
        (r.Create("chess"), "Unknown game", "plump"),
        (r.Create("plump", {"cards": 11}), "Wrong option", "2 to 10"),
        (r.SetOptions({"cards": 3, "pace": "slow"}), "Wrong option", "0 to 10"),
        (r.Create("kurve", name="PLUMP"), "Room exists", "PLUMP"),
        (r.Create("kurve", name="two words"), "Invalid room name", "20"),
        (r.Join("nowhere"), "No such room", "nowhere"),
        (r.Join("plump", watch=True), "You have a seat here", "Leave"),
        (r.AddBot("\U000e0fff" * 256), "Unknown level", "hard"),
        (r.Start(), "Cannot start yet", "2 to 5"),
        (r.AddSeat(), "One seat each", "screen"),
        (r.Remove("Zed"), "Nobody of that name", "Zed"),
    ],
)
def test_a_wrong_request_says_what_is_allowed_and_changes_nothing(lan, wish, title, says):
    (ann,) = lan.room("plump", "Ann", start=False)
    assert ann.refused(wish) == title
    assert says in ann.inbox[-1].message


def test_the_room_list_is_pushed_on_every_change_and_a_started_table_is_watch_only(lan):
    onlooker = lan.login("Di")

    def listed():
        lan.wait(0.2)
        return [(room.state, room.people, room.bots, room.open) for room in onlooker.all(updates.Rooms)[-1].rooms]

    (ann,) = lan.room("plump", "Ann", start=False)
    assert listed() == [("waiting", 1, 0, True)]
    ann.do(r.AddBot(), r.Start())
    assert listed() == [("playing", 1, 1, False)]
    ann.do(r.Leave())
    assert listed() == []


def test_the_host_role_passes_to_someone_online_and_the_last_one_closes_the_room(lan):
    ann, bo, cy = lan.room("plump", "Ann", "Bo", "Cy", start=False)
    watcher = lan.login("Di").do(r.Join("1", watch=True))
    bo.drop()
    ann.do(r.Leave())
    assert cy.room.host == "Cy"
    cy.do(r.Leave())
    bo.rejoin().do(r.Logout())
    assert watcher.room is None
    assert not lan.rooms


def test_a_host_who_pauses_and_drops_does_not_stop_the_match_for_good(lan):
    ann, bo = lan.room("plump", "Ann", "Bo")
    ann.do(r.Pause()).drop()
    lan.wait(14)
    assert (bo.room.host, bo.room.paused) == ("Ann", True)
    lan.wait(2)
    assert (bo.room.host, bo.room.paused) == ("Bo", False)
    lan.until(lambda: bo.table.step, step=0.5, most=10)


def test_colours_are_unique_and_a_wish_beats_a_bot(lan):
    ann = lan.login("Ann", colour=5).do(r.Create("kurve"), r.AddBot())
    bo = lan.login("Bo", colour=5).do(r.Join("kurve"))
    assert [seat.colour for seat in ann.room.seats] == [5, 1, 0]
    assert bo.refused(r.SetColour(2, 5)) == "Colour taken"
    assert bo.refused(r.SetColour(0, 9)) == "Not your seat"
    bo.do(r.SetColour(2, 1))
    assert [seat.colour for seat in ann.room.seats] == [5, 0, 1]


def test_a_room_starts_when_all_are_ready(lan):
    ann, bo = lan.room("plump", "Ann", "Bo", start=False)
    assert bo.do(r.Ready()).room.state == "waiting"
    assert ann.do(r.Ready()).room.state == "playing"


def test_an_idle_host_does_not_block_the_start_and_rejoining_does_not_restart_the_countdown(lan):
    ann, bo = lan.room("plump", "Ann", "Bo", start=False)
    assert bo.do(r.Ready()).room.starts_in == 30
    lan.wait(20)
    bo.drop()
    assert bo.rejoin().room.starts_in == pytest.approx(10)
    lan.wait(10.1)
    assert ann.room.state == "playing"


def test_the_start_follows_when_the_only_one_who_is_not_ready_leaves(lan):
    ann, bo, cy = lan.room("plump", "Ann", "Bo", "Cy", start=False)
    ann.do(r.Ready())
    bo.do(r.Ready())
    cy.do(r.Leave())
    lan.tick()
    assert ann.room.state == "playing"


def test_a_minority_starts_nothing_and_the_host_can_call_off_a_countdown(lan):
    ann, bo, cy = lan.room("plump", "Ann", "Bo", "Cy", start=False)
    assert bo.do(r.Ready()).room.starts_in is None
    assert cy.do(r.Ready()).room.starts_in == 30
    ann.do(r.Pause())
    lan.wait(60)
    assert (ann.room.state, ann.room.starts_in) == ("waiting", None)


def test_a_late_arrival_is_announced_sees_no_hand_and_is_dealt_in_when_the_host_starts_anew(lan):
    ann, _ = lan.room("millebornes", "Ann", "Bo")
    cy = lan.login("Cy").do(r.Join("millebornes"))
    assert ann.notices("joined")[-1] == "Cy is watching, and plays in the next match."
    assert (cy.room.queue, cy.table.view["seat"], cy.table.view["hand"]) == (["Cy"], None, [])
    assert cy.refused(r.Move(1, "go")) == cy.refused(r.MoreTime()) == "You are watching"
    ann.do(r.Start())
    assert len(cy.table.view["hand"]) >= 6
    assert [match.id for match, _ in lan.store.load().running] == [cy.room.match]
    assert not lan.standings


def test_a_full_table_keeps_a_queue_and_people_take_bots_places(lan):
    (ann,) = lan.room("tictactoe", "Ann", bots=1, start=False)
    assert ann.refused(r.AddBot()) == "The room is full"
    bo, cy = (lan.login(name).do(r.Join("tictactoe")) for name in ("Bo", "Cy"))
    assert (names(ann), cy.room.queue) == (["Ann", "Bo"], ["Cy"])
    ann.do(r.Start())
    bo.do(r.Leave())
    assert (names(ann), ann.scoreboard.winners) == (["Ann", "Cy"], ["Ann"])


def test_a_results_seat_numbers_never_come_to_mean_someone_else(lan):
    ann, bo = lan.room("plump", "Ann", "Bo", bots=3, **SHORT)
    bo.do(r.Leave())
    for name in ("Cy", "Di"):
        lan.login(name).do(r.Join("plump"))
    lan.play_out(ann)
    seated = {seat.seat: seat.name for seat in ann.room.seats}
    assert {"Cy", "Di"} < set(seated.values())
    assert len(ann.scoreboard.rows) == 5
    assert all(seated.get(row.seat, row.name) == row.name for row in ann.scoreboard.rows)
    assert [seat.seat for seat in ann.do(r.Start()).room.seats] == [0, 1, 2, 3, 4]


def test_nobody_loses_a_match_by_opening_or_joining_another_room(lan):
    lan.room("plump", "Cy", start=False)
    ann, _ = lan.room("tictactoe", "Ann", "Bo")
    assert ann.refused(r.Create("guess")) == ann.refused(r.Join("plump")) == "You are playing"


def test_a_host_gains_no_points_by_removing_a_rival_who_has_not_played_yet(lan):
    ann, bo = lan.room("plump", "Ann", "Bo", **SHORT)
    ann.do(r.Remove("bo"))
    assert bo.inbox[-1] == updates.Left("Ann removed you from the room.")
    lan.play_out(ann)
    assert lan.standings == {"Ann": (0, 0, 0, 1)}


def test_a_projector_is_never_seated_listed_or_invited(lan):
    (ann,) = lan.room("plump", "Ann", start=False)
    projector = lan.login("Wall", watch=True).do(r.Join("plump"))
    assert (names(ann), [player.name for player in ann.ask("players")]) == (["Ann"], ["Ann"])
    assert ann.refused(r.Invite("Wall")) == "Nobody of that name"
    assert projector.refused(r.Invite("Ann")) == "You are watching"


def explode(*_):
    raise RuntimeError("boom")


@pytest.mark.parametrize(
    ("method", "cause"),
    [
        ("tick", lambda lan, ann, bo: lan.tick()),
        ("move", lambda lan, ann, bo: ann.send(ann.move())),
        ("_was_stored", lambda lan, ann, bo: ann.send(ann.move())),
        ("vacated", lambda lan, ann, bo: ann.send(r.Leave())),
        ("vacated", lambda lan, ann, bo: ann.send(r.Logout())),
        ("change_driver", lambda lan, ann, bo: ann.drop()),
        ("change_driver", lambda lan, ann, bo: ann.rejoin()),
        ("show", lambda lan, ann, bo: lan.login("Ed").send(r.Join("plump"))),
    ],
)
def test_an_exception_ends_its_room_with_a_message_and_no_other(lan, monkeypatch, method, cause):
    ann, bo = lan.room("plump", "Ann", "Bo")
    cy, di = lan.room("tictactoe", "Cy", "Di", **QUICK)
    lan.expects_faults = True
    play = lan.rooms[ann.room.id].match
    assert hasattr(RunningTable, method)
    monkeypatch.setattr(play, method, explode)
    cause(lan, ann, bo)
    assert "fault" in bo.all(updates.Left)[-1].message
    assert [str(fault.error) for fault in lan.faults] == ["boom"]
    assert [room.name for room in bo.ask("rooms")] == ["tictactoe"]
    win(cy, di)
    assert (cy.scoreboard.winners, lan.store.load().running) == (["Cy"], [])


def test_every_request_has_a_handler():
    assert set(HANDLERS) == set(frames.REQUESTS.values())


def test_an_exception_in_the_room_that_one_leaves_spares_the_room_that_one_joins(lan, monkeypatch):
    ann, bo = lan.room("plump", "Ann", "Bo", start=False)
    (cy,) = lan.room("kurve", "Cy", start=False)
    lan.expects_faults = True
    monkeypatch.setattr(Room, "vacate", explode)
    ann.do(r.Join("kurve"))
    assert (bo.room, names(cy)) == (None, ["Cy", "Ann"])


def test_an_exception_in_the_lobby_ends_no_room(lan, monkeypatch):
    ann, _ = lan.room("plump", "Ann", "Bo")
    lan.expects_faults = True
    monkeypatch.setattr(Lists, "standings", explode)
    assert ann.refused(r.Show("standings")) == "Server fault"


# --game


def test_a_game_room_starts_when_enough_sit(make_lan):
    lan = make_lan(preset=preset("plump", 3, cards=4))
    ann, _ = lan.login("Ann"), lan.login("Bo")
    lan.login("Wall", watch=True)
    assert (ann.room.state, ann.room.wanted) == ("waiting", 3)
    lan.login("Cy")
    assert (ann.room.state, ann.room.wanted, len(ann.table.view["hand"])) == ("playing", 0, 4)


def test_the_wait_runs_from_the_first_arrival_and_nothing_resets_it(make_lan):
    lan = make_lan(preset=preset("plump", 4))
    lan.wait(500)
    ann = lan.login("Ann")
    lan.wait(60)
    ann.drop()
    lan.wait(20)
    ann = ann.rejoin()
    lan.login("Bo").do(r.Logout())
    assert ann.room.starts_in == pytest.approx(40)
    lan.wait(39.9)
    assert ann.room.state == "waiting"
    lan.wait(0.2)
    assert (ann.room.state, [seat.bot for seat in ann.room.seats]) == ("playing", ["", "normal"])


def test_a_wait_that_ends_with_everyone_away_starts_when_one_is_back(make_lan):
    lan = make_lan(preset=preset("millebornes", 6, teams=True))
    ann = lan.login("Ann")
    ann.drop()
    lan.wait(130)
    ann = ann.rejoin()
    lan.tick()
    assert (ann.room.state, len(ann.room.seats)) == ("playing", 4)


def test_a_game_room_rests_after_its_match_until_someone_new_comes(make_lan):
    lan = make_lan(preset=preset("plump", 3, **SHORT))
    ann = lan.login("Ann")
    lan.wait(121)
    lan.play_out(ann)
    lan.wait(1000)
    assert (ann.room.state, ann.room.starts_in) == ("over", None)
    lan.login("Bo")
    assert (ann.room.state, ann.room.starts_in) == ("waiting", 120)
    lan.login("Cy")
    assert (ann.room.state, names(ann)) == ("playing", ["Ann", "Bo", "Cy"])


def test_those_who_waited_play_once_the_result_has_been_read(make_lan):
    lan = make_lan(preset=preset("plump", 2, **SHORT))
    ann, bo, cy = lan.login("Ann"), lan.login("Bo"), lan.login("Cy")
    lan.play_out(ann, bo)
    lan.wait(13)
    assert ann.finished
    lan.wait(3)
    assert cy.table.view["seat"] == 2


@pytest.mark.parametrize("game", ["plump", "tictactoe", "kurve"])
def test_a_second_batch_finds_the_game_room_as_it_began(make_lan, game):
    lan = make_lan(preset=preset(game, 2))
    ann = lan.login("Ann")
    first = ann.room
    ann.do(r.SetOptions({"speed": 60} if game == "kurve" else {"pace": 3}))
    bo = lan.login("Bo")
    ann.do(r.Logout())
    bo.do(r.Logout())
    cy = lan.login("Cy")
    assert (cy.room.options, cy.room.host, cy.room.starts_in, names(cy)) == (first.options, "Cy", 120, ["Cy"])
    assert lan.login("Di").room.state == "playing"


def test_a_batch_that_waits_behind_a_deserted_match_gets_the_room(make_lan):
    lan = make_lan(preset=preset("plump", 2))
    for person in (lan.login("Ann"), lan.login("Bo")):
        person.drop()
    cy, _ = lan.login("Cy"), lan.login("Di")
    lan.wait(1801)
    lan.tick()
    assert (cy.room.state, cy.room.host, names(cy)) == ("playing", "Cy", ["Cy", "Di"])
