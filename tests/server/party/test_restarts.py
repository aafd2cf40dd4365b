import pytest
from msgspec.structs import replace

from netgame.protocol import VERSION, replay, updates
from netgame.protocol import requests as r
from netgame.protocol.rows import Standing
from netgame.server.party.effects import Stored
from netgame.store.records import SavedMove, StoreError
from tests.server.party.harness import QUICK, preset, win
from tests.server.party.test_arenas import FAST, arena, lose_round, points

TABLES = [("plump", {"cards": 2}), ("millebornes", {"target": 0, "trip": 700}), ("tictactoe", {})]


@pytest.mark.parametrize(("game", "options"), TABLES)
def test_a_table_goes_on_from_every_move_even_after_two_crashes_in_a_row(lan, game, options):
    people = lan.room(game, "Ann", "Bo", **options, **QUICK)
    for _ in range(22):
        if people[0].finished:
            break
        before = [(person.table.view, person.table.turn, person.room.seats) for person in people]
        lan.setup = replace_seed(lan)
        lan.restart()
        lan.restart()
        people = [person.rejoin() for person in people]
        assert [(person.table.view, person.table.turn, person.room.seats) for person in people] == before
        next(person for person in people if person.legal).play()
    lan.play_out(*people)
    (result,) = lan.store.results()
    steps = [m.step for _, m in replay.read(lan.store.replay(result.id)) if isinstance(m, updates.Table)]
    assert (steps, lan.store.load().running) == (list(range(people[0].table.step + 1)), [])


def replace_seed(lan):
    """No deck may depend on the next server shuffling alike."""
    return type(lan.setup)(seed=lan.setup.seed + 1)


def test_a_move_that_was_not_stored_was_not_shown_and_can_be_made_again(lan):
    ann, bo = lan.room("tictactoe", "Ann", "Bo", **QUICK)
    lan.holding = Stored
    move = ann.move("5")
    ann.do(move)
    lan.holding = ()
    lan.restart()
    assert bo.table.step == 0
    assert ann.rejoin().do(move).refused(move) == "Too late"


def test_a_match_whose_last_move_was_stored_but_not_its_result_is_counted_once(lan):
    ann, bo = lan.room("tictactoe", "Ann", "Bo", **QUICK)
    for person, square in zip((ann, bo, ann, bo), "1425", strict=True):
        person.play(square)
    lan.holding = Stored
    ann.play("3")
    lan.run_jobs(most=1)
    lan.restart()  # This server dies before the result is stored, too.
    assert lan.standings == {}
    lan.holding = ()
    lan.restart()
    assert bo.rejoin().scoreboard.winners == ["Ann"]
    lan.restart()
    assert (lan.standings, lan.rooms) == ({"Ann": (2, 1, 0, 0), "Bo": (0, 0, 0, 1)}, {})


def test_a_restored_table_waits_for_a_player_and_guards_its_names(lan):
    ann, bo, cy = lan.room("plump", "Ann", "Bo", "Cy")
    cy.do(r.Leave())
    lan.restart()
    lan.wait(1000)
    assert lan.connect().refused(r.Login(VERSION, "Ann")) == "Name taken"
    assert cy.rejoin().room is None
    bo = bo.rejoin()
    lan.wait(2)
    assert (bo.table.step, [seat.away for seat in bo.room.seats]) == (0, ["dropped", "", "left"])
    lan.wait(29)
    assert bo.table.step > 0
    assert ann.code.encode() not in repr(lan.store.load()).encode()


def test_a_restored_match_that_nobody_returns_to_ends(lan):
    lan.room("plump", "Ann", "Bo")
    lan.restart()
    lan.wait(1801)
    lan.wait(1)
    assert (lan.rooms, lan.players, lan.store.load().running) == ({}, {}, [])


def test_an_arena_keeps_its_scores_seats_and_leavers_and_restarts_the_round(lan):
    ann, bo, cy = lan.room("kurve", "Ann", "Bo", "Cy", target=4, **FAST)
    cy.do(r.Leave())
    lose_round(lan, bo)
    lan.wait(3.5, ticks=210)
    before = (points(ann), ann.room.seats, ann.scoreboard.round)
    lan.restart()
    lan.restart()
    ann, bo = ann.rejoin(), bo.rejoin()
    lan.tick()
    assert (points(ann), ann.room.seats, ann.scoreboard.round) == before
    assert arena(ann).tick < 0
    while not ann.finished:
        lose_round(lan, bo)
    assert {name: row[0] for name, row in lan.standings.items()} == {"Ann": 10, "Bo": 0, "Cy": 0}
    assert lan.standings["Cy"] == (0, 0, 0, 1)


def test_a_shared_keyboard_gets_all_its_seats_back(lan):
    (ann,) = lan.room("tron", "Ann", start=False, teams=2)
    ann.do(r.AddSeat("Kim"), r.Start())
    lan.restart()
    assert ann.rejoin().do(r.Keys(1, 1)).room.seats == ann.room.seats


def test_a_game_rooms_match_is_resumed_in_the_game_room(make_lan):
    lan = make_lan(preset=preset("plump", 2))
    ann, _ = lan.login("Ann"), lan.login("Bo")
    lan.restart()
    cy = lan.login("Cy")
    assert (len(cy.ask("rooms")), cy.room.match, cy.room.queue) == (1, ann.room.match, ["Cy"])


@pytest.mark.parametrize(
    "spoil",
    [
        lambda store, match: store.add_move(match.id, 1, SavedMove(0, "nonsense"), b"", None),
        lambda store, match: store.save(replace(match, game="chess")),
        lambda store, match: store.save(replace(match, players=store.load().running[0][0].players)),
    ],
)
def test_a_match_that_cannot_be_resumed_is_kept_and_stops_no_other(lan, spoil):
    ann, _ = lan.room("tictactoe", "Ann", "Bo")
    lan.room("plump", "Cy", "Di")
    spoil(lan.store, lan.store.load().running[1][0])
    lan.expects_faults = True
    lan.restart()
    assert [fault.text for fault in lan.faults] == ["Match 2 could not be resumed"]
    assert (ann.rejoin().room.game, len(lan.rooms), len(lan.store.load().running)) == ("tictactoe", 1, 2)


def test_play_goes_on_with_one_warning_when_the_store_fails(lan, monkeypatch):
    def full(*_):
        raise StoreError("The disk is full.")

    for method in ("save", "add_move", "finish", "results"):
        monkeypatch.setattr(lan.store, method, full)
    lan.expects_faults = True
    ann, bo = lan.room("tictactoe", "Ann", "Bo", **QUICK)
    win(ann, bo)
    assert (len(bo.notices("warning")), [fault.text for fault in lan.faults]) == (1, ["The disk is full."])
    assert bo.ask("standings")[0] == Standing("Ann", 2, 1, 0, 0, colour=0)
    assert [bo.send(r.Show("matches")).title for _ in range(2)] == ["Cannot read the store"] * 2


def test_a_connection_has_one_question_to_the_store_open_at_a_time(lan):
    ann = lan.login("Ann")
    lan.holding = Stored
    assert ann.do(r.Show("matches")).refused(r.GetReplay(1)) == "Still looking"


def test_a_new_party_starts_from_zero_for_good_and_keeps_the_old_matches(lan):
    ann, bo = lan.room("tictactoe", "Ann", "Bo", **QUICK)
    win(ann, bo)
    lan.restart()
    ann = lan.login("Ann")
    assert len(ann.ask("standings")) == 2
    assert ann.do(r.Own(lan.party.owner_key), r.NewParty()).ask("standings") == []
    lan.restart()
    ann = lan.login("Ann")
    assert (ann.ask("standings"), len(ann.ask("matches"))) == ([], 1)


def test_an_arena_keeps_the_minutes_that_it_had_left_when_the_round_began(lan):
    ann, bo = lan.room("kurve", "Ann", "Bo", minutes=0.15, gaps=False, **FAST)
    first = ann.scoreboard.time_up
    lose_round(lan, ann)
    second = ann.scoreboard.time_up
    lan.tick()
    lan.restart()
    ann, bo = ann.rejoin(), bo.rejoin()
    assert (ann.scoreboard.round, ann.scoreboard.time_up) == (2, second) and second < first - 300
    lose_round(lan, ann)
    assert (bo.finished, bo.scoreboard.winners) == (True, ["Bo"])


def test_a_round_whose_crashed_come_back_keeps_its_points_and_traps_and_plays_the_time_that_is_left(lan):
    ann, *others = lan.room("kurve", "Ann", "Bo", "Cy", "Di", mode="brawl", rounds=1, **FAST)
    lan.until(lambda: ann.snapshot and arena(ann).tick > 1200 and any(points(ann).values()))
    before = points(ann)
    lan.restart()
    ann, *others = (person.rejoin() for person in (ann, *others))
    lan.tick()
    assert points(ann) == before and 600 <= arena(ann).limit <= 3000
    lan.until(lambda: ann.finished)
    assert 3 * sum(trap.times for trap in ann.scoreboard.traps) >= sum(points(ann).values()) > 0
