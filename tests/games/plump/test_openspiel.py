import random

import pytest

from netgame.games.plump import GAME
from tests.games.plump.helpers import stacked

pyspiel = pytest.importorskip("pyspiel")

OH_HELL = {"lead": "first-bidder", "must_trump": False, "scoring": "oh-hell"}


def moves(state):
    """OpenSpiel's actions by our text for them. It writes suit then rank, and a bid as a bare number."""
    named = {state.action_to_string(action): action for action in state.legal_actions()}
    return {f"bid {name}" if name.isdigit() else name[::-1]: action for name, action in named.items()}


@pytest.mark.parametrize("players", [3, 4, 5])
def test_200_deals_have_the_turns_legal_moves_and_scores_of_oh_hell(players):
    rng, compared = random.Random(players), 0
    for seed in range(10):
        match = GAME.start(players, OH_HELL, seed)
        for size in match.view(None)["deal_sizes"]:
            state = pyspiel.load_game("oh_hell", {"players": players, "num_tricks_fixed": size}).new_initial_state()
            state.apply_action(size)
            state.apply_action(match.view(None)["dealer"])
            # OpenSpiel always deals from seat 0, whoever the dealer is.
            hands = [match.view(seat)["hand"] for seat in range(players)]
            for card in stacked(map(" ".join, hands), match.view(None)["trump_card"]):
                state.apply_action(moves(state)[card])
            before = match.scores
            while not state.is_terminal():
                seat, theirs = state.current_player(), moves(state)
                assert match.to_move == (seat,)
                assert sorted(match.legal(seat)) == sorted(theirs)
                move = rng.choice(sorted(theirs))
                match.play(seat, move)
                state.apply_action(theirs[move])
            assert [now - then for now, then in zip(match.scores, before, strict=True)] == state.returns()
            compared += 1
        assert not match.to_move
    assert compared == 200
