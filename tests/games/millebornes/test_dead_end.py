"""A deal in which nobody can move on ends at once."""

import random

import pytest

from netgame import games


def can_still_score(match, depth=4):
    """By trying every way in which the cars could help themselves, with everyone else only waiting."""
    for seat in range(match.players):
        twin = match.copy()
        twin._await("turn", seat)
        for move in twin.legal(seat):
            if move.split()[0] == "discard" or " " in move:
                continue
            if move.isdecimal() or move in ("right-of-way", "extra-tank", "puncture-proof", "driving-ace"):
                return True
            after = twin.copy()
            after._lay(seat, move, after._car_of(seat).pile_for(move))
            if depth and can_still_score(after, depth - 1):
                return True
    return False


@pytest.mark.parametrize(("players", "teams"), [(2, False), (4, True), (6, False)])
def test_it_ends_exactly_when_no_card_could_change_the_score(players, teams):
    game, saved = games.load("millebornes"), 0
    for seed in range(8):
        chance = random.Random(seed)
        match, old = (game.start(players, {"target": 0, "teams": teams}, seed) for _ in range(2))
        old.edition = 1
        while match.to_move:
            if match.view(None)["phase"] == "turn" and not match.view(None)["draw_pile"]:
                assert can_still_score(old)
            move = (match.to_move[0], chance.choice(match.legal(match.to_move[0])))
            match.play(*move)
            old.play(*move)
        assert not old.to_move or not can_still_score(old)
        while old.to_move:
            old.play(old.to_move[0], chance.choice(old.legal(old.to_move[0])))
            saved += 1
        assert old.scores == match.scores
    assert saved > 20
