"""What keeps a newcomer from cruel accidents and dull waits."""

import pytest
from msgspec.structs import replace

from netgame import games
from netgame.games.arena.view import Arena
from netgame.protocol import requests as r
from netgame.protocol import updates
from tests.server.party.harness import QUICK


def test_a_hint_goes_only_to_the_seat_that_is_to_move(lan):
    ann, bo = lan.room("plump", "Ann", "Bo")
    ann.do(r.GetHint())
    move, reason = games.load("plump").hint(ann.table.view)
    assert ann.inbox[-1] == updates.Hint(ann.table.turn, move, move.title(), reason)
    assert not bo.all(updates.Hint) and bo.refused(r.GetHint()) == "Not your turn"


@pytest.mark.parametrize("closes", [True, False])
def test_a_match_waits_a_little_for_someone_who_is_reading_its_rules(lan, closes):
    ann, bo = lan.room("plump", "Ann", "Bo", start=False)
    ann.do(r.Reading(), r.Start())
    lan.wait(19)
    assert (bo.room.paused, bo.room.readers) == (True, ["Ann"])
    ann.do(r.Reading(not closes))
    lan.wait(0.1 if closes else 1.1)
    assert (bo.room.paused, bo.room.readers) == (False, []) and bo.table.clocks[0].left > 29.8
    ann.do(r.Reading())
    lan.wait(1)
    assert not bo.room.paused


def test_a_room_can_turn_hints_off(lan):
    ann, _ = lan.room("tictactoe", "Ann", "Bo", hints=False)
    assert ann.refused(r.GetHint()) == "No hints"


@pytest.mark.parametrize("seed", range(5))
def test_a_bid_that_times_out_is_the_normal_bots(make_lan, seed):
    lan = make_lan(seed=seed)
    ann, _ = lan.room("plump", "Ann", "Bo", **QUICK)
    wanted = games.load("plump").bot("normal").choose(ann.table.view)
    lan.wait(31)
    assert f"bid {ann.table.view['bids'][0]}" == wanted


def test_a_first_release_match_of_mille_bornes_resumes_past_its_dead_end(lan):
    ann, bo = lan.room("millebornes", "Ann", "Bo", **QUICK)
    running = lan.rooms[ann.room.id].match
    running._match.edition = 1
    for _ in range(400):
        mover = ann if ann.legal else bo
        mover.play(mover.legal[-1])
        if sum(ann.table.view["hand_sizes"]) == 3:
            break
    ((saved, _),) = lan.store.load().running
    lan.store.save(replace(saved, edition=1))
    lan.restart()
    assert ann.rejoin().table.view == ann.table.view and ann.table.view["deal"] == 1


@pytest.mark.parametrize("game", ["kurve", "tron"])
def test_a_round_with_only_bots_left_hurries_to_its_end(lan, game):
    (ann,) = lan.room(game, "Ann", start=False)
    ann.do(*[r.AddBot("normal")] * 4, r.Start())

    def status():
        arena = Arena()
        arena.show(0, ann.snapshot)
        return arena.status

    lan.tick()
    lan.until(
        lambda: lan.rooms[ann.room.id].match._match.round.status.crashes and any(c.seat == 0 for c in status().crashes)
    )
    assert status().wall == 0 and status().ended is None
    lan.wait(5, 300)
    assert status().ended is not None


def test_bots_that_stand_in_for_someone_are_not_hurried(lan):
    ann, bo = lan.room("kurve", "Ann", "Bo", start=False)
    ann.do(r.AddBot("normal"), r.Start())
    bo.drop()
    match = lan.rooms[ann.room.id].match._match
    lan.until(lambda: any(crash.seat == 0 for crash in match.round.status.crashes))
    lan.wait(0.5, 30)
    assert match.round.status.wall == 0


@pytest.mark.parametrize(
    ("game", "typed"),
    [("plump", "Plump 2"), ("plump", "plump2"), ("millebornes", " mille  BORNES 2"), ("tictactoe", "Tic-Tac-Toe 2")],
)
def test_a_room_is_found_by_the_name_that_the_window_shows(lan, game, typed):
    lan.room(game, "Ann", start=False)
    lan.room(game, "Bo", start=False)
    assert lan.login("Cy").do(r.Join(typed)).room.host == "Bo"


def test_a_game_is_found_by_its_title(lan):
    assert lan.login("Ann").do(r.Create("Mille Bornes")).room.game == "millebornes"
