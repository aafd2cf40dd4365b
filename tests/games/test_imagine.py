"""What each game's imagined matches must agree with, beyond what `test_contract.py` asks of all."""

from collections import Counter

import pytest

from netgame import games
from netgame.games.plump.guesses import voids
from tests.games.plump.helpers import random_moves

PLUMP, MILLE, GUESS = map(games.load, ("plump", "millebornes", "guess"))


@pytest.mark.parametrize("options", [{}, {"must_trump": False, "trump": "none"}])
def test_imagined_hands_in_plump_hold_no_card_that_was_seen_nor_a_suit_that_was_refused(options):
    match, lacking = PLUMP.start(5, {"deals": "down", **options}, seed=3), 0
    for step, (seat, _) in enumerate(random_moves(match, 3)):
        view = match.view(seat)
        imagined = PLUMP.imagine(view, step)
        hands = [imagined.view(other)["hand"] for other in range(5)]
        gone = [play["card"] for trick in (*view["tricks"], {"plays": view["trick"]}) for play in trick["plays"]]
        assert max(Counter([view["trump_card"], *gone, *(card for hand in hands for card in hand)]).values()) == 1
        for hand, lacks in zip(hands, voids(view), strict=True):
            assert lacks.isdisjoint(card[1] for card in hand)
            lacking += bool(hand and lacks)
    assert lacking > 100


def test_each_hidden_card_and_each_possible_number_can_come_up():
    view = PLUMP.start(2, {"cards": 10}, seed=1).view(0)
    assert len({card for seed in range(60) for card in PLUMP.imagine(view, seed).view(1)["hand"]}) == 52 - 11
    match = GUESS.start(1, decks=[["42"]])
    for guess in ("39", "44"):
        match.play(0, guess)
    assert {GUESS.imagine(match.view(0), seed)._secret for seed in range(40)} == {40, 41, 42, 43}


@pytest.mark.parametrize("options", [{"trip": 700}, {"teams": True}])
def test_any_move_in_mille_bornes_does_to_the_imagined_cars_what_it_does_to_the_real_ones(options):
    def cars(match):
        return [{key: car[key] for key in car if not key.endswith("_top")} for car in match.view(None)["cars"]]

    match, bot, coups = MILLE.start(4, options, seed=2), MILLE.bot("hard", 1), 0
    while match.to_move:
        view = match.view(seat := match.to_move[-1])
        imagined, move = MILLE.imagine(view, 1), bot.choose(view)
        for each in (match, imagined):
            each.play(seat, move)
        coups += move == "coup"
        assert imagined.options == match.options
        assert view["draw_pile"] <= 2 or cars(imagined) == cars(match)
    assert coups
