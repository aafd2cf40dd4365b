import random

import msgpack
import pytest

from netgame.games.plump import GAME
from netgame.games.plump.cards import DECK
from netgame.games.plump.view import PlumpView
from tests.games.plump.helpers import cards_in, dealt, random_moves


@pytest.mark.parametrize("players", [2, 3, 5])
def test_reshuffling_hidden_cards_never_changes_a_view(players):
    rng, options = random.Random(players), {"cards": 6, "deals": "down"}
    match, history, compared, moved = GAME.start(players, options, seed=players), [], 0, 0
    for step in random_moves(match, players):
        seat = rng.choice([None, *range(players)])
        view, (*earlier, deck) = match.view(seat), match.dealer.dealt
        shown = {view["trump_card"], *view["hand"], *cards_in([view["trick"], [t["plays"] for t in view["tricks"]]])}
        hidden = [card for card in deck if card not in shown]
        # Shuffling within suits keeps every move so far legal. Before the first card, any shuffle does.
        in_play = view["trick"] or view["tricks"]
        swap = {}
        for group in [[card for card in hidden if card[1] == suit] for suit in "CDHS"] if in_play else [hidden]:
            swap |= zip(group, rng.sample(group, len(group)), strict=True)
        twin = GAME.start(players, options, decks=[*earlier, [swap.get(card, card) for card in deck]])
        for earlier_step in history:
            twin.play(*earlier_step)
        assert twin.view(seat) == view
        compared += 1
        moved += any(twin.view(other) != match.view(other) for other in range(players))
        history.append(step)
    assert moved > compared / 2


def test_a_view_names_only_the_own_hand_and_the_cards_on_the_table():
    match = dealt(["AS 2S 3H", "2H KH 4C", "AC 5C 5D"], "9H", "2 1 1 AS 2H AC 4C")
    public = {"9H", "AS", "2H", "AC", "4C"}
    assert cards_in(match.view(None)) == public
    assert cards_in(match.view(2)) == public | {"5C", "5D"}
    assert match.view(None)["hand_sizes"] == [2, 1, 2]
    assert match.view(None)["trick"] == [{"seat": 1, "card": "4C"}]


def test_the_last_trick_and_the_result_outlive_their_deal():
    view = dealt(["AS 2H", "2S 3S"], "9H", "2 1 AS 2S 2H 3S").view(0)
    assert (view["deal"], view["phase"], view["tricks"], view["bids"]) == (1, "bidding", [], [None, None])
    plays = [{"seat": 0, "card": "2H"}, {"seat": 1, "card": "3S"}]
    assert view["last_trick"] == {"plays": plays, "winner": 0, "deal": 0, "trump_card": "9H"}
    assert view["sheet"] == [{"size": 2, "bids": [2, 1], "taken": [2, 0], "points": [12, 0]}]


def wreck(value):
    if isinstance(value, dict | list):
        for inner in list(value.values() if isinstance(value, dict) else value):
            wreck(inner)
        value.clear()


def test_views_are_sorted_survive_msgpack_and_share_nothing_with_the_match():
    match = GAME.start(3, {"cards": 3}, seed=4)
    for seat, _ in random_moves(match, 4):
        view = match.view(seat)
        assert view.keys() == PlumpView.__annotations__.keys()
        assert view["hand"] == sorted(view["hand"], key=DECK.index)
        sent = msgpack.unpackb(msgpack.packb(view))
        wreck(view)
        assert match.view(seat) == sent
