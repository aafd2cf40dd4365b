"""Cups, hints, results and replays through `Client`, on the supplied clock."""

import pickle

import pytest

from netgame.client import Refused
from netgame.testing import Server


@pytest.fixture
def party():
    with Server() as server:
        ann, bo = server.client("Ann"), server.client("Bo")
        ann.own(server.owner_key)
        yield server, ann, bo


def test_only_the_owner_starts_a_cup_and_a_wrong_text_or_key_is_refused(party):
    _, ann, bo = party
    for order in (lambda: bo.start_cup("tron"), bo.go_on, lambda: bo.own("nonsense"), ann.go_on, bo.sit_out):
        with pytest.raises(Refused):
            order()
    with pytest.raises(Refused, match="chess") as refusal:
        ann.start_cup("tron, chess")
    assert ann.cup is None and pickle.loads(pickle.dumps(refusal.value)).message == refusal.value.message


def test_a_cup_costs_a_running_match_only_if_that_is_confirmed(party):
    _, ann, bo = party
    bo.create("plump")
    bo.add_bot()
    bo.start()
    with pytest.raises(Refused, match="Matches are on"):
        ann.start_cup("tron")
    ann.start_cup("tron", confirm=True)
    assert ann.cup.phase == "briefing"


def test_the_owner_stays_the_owner_after_a_drop(party):
    server, ann, _ = party
    ann.start_cup("tictactoe")
    server.drop(ann)
    ann.go_on()
    assert ann.reconnects == 1 and ann.cup.phase == "playing"


def test_two_briefings_of_one_game_can_be_told_apart(party):
    _, ann, bo = party
    ann.start_cup("tictactoe, tictactoe, tictactoe")
    briefings = set()
    while bo.cup is None or bo.cup.phase != "ceremony":
        for guest in (ann, bo):
            guest.poll(0.2)
            if guest.my_turn:
                guest.play(guest.view["legal"][0])
            elif guest.room and guest.room.state == "waiting" and (guest, guest.room.id) not in briefings:
                briefings.add((guest, guest.room.id))
                assert (guest.cup.phase, guest.finished) == ("briefing", False)
                assert guest.cup.number == sum(who is guest for who, _ in briefings)
                guest.ready()
    assert len(briefings) == 6


def test_sitting_out_shows_at_once_and_can_be_taken_back(party):
    _, ann, bo = party
    ann.start_cup("plump")
    for out in (True, False):
        bo.sit_out(out)
        assert [row.part == "out" for row in bo.cup.standings if row.name == "Bo"] == [out]
        assert (bo.room is None) == out


def test_a_hint_is_for_the_turn_and_is_refused_where_there_is_none(party):
    _, ann, bo = party
    with pytest.raises(Refused):
        ann.hint()
    ann.create("tictactoe", name="den")
    bo.join("den")
    ann.start()
    for guest, move in zip((ann, bo, ann, bo), "1425", strict=True):
        guest.wait(lambda guest=guest: guest.my_turn)
        guest.play(move)
    ann.wait(lambda: ann.my_turn)
    assert (ann.hint().move, ann.hint().reason) == ("3", "It wins with three in a line.")
    with pytest.raises(Refused):
        bo.hint()


def test_a_replay_has_the_arena_that_the_players_saw_even_if_the_question_meets_a_drop(party):
    server, ann, bo = party
    ann.create("tron", {"rounds": 1})
    ann.add_bot("easy")
    ann.start()
    ann.wait(lambda: ann.finished, 600)
    server.drop(bo)
    (match,) = bo.matches()
    assert (match.game, match.scores, match.winners) == ("tron", ann.scores, ann.winners)
    arenas = [entry.arena for entry in bo.replay(match.id) if entry.arena]
    assert arenas[-1].crashes == ann.arena.crashes and arenas[-1].discs(0) == ann.arena.discs(0)
    with pytest.raises(Refused, match="no replay"):
        bo.replay(match.id + 1)
