"""What holds in every position. These tests look inside the match, to count and move the hidden cards."""

import random
from collections import Counter

import msgpack
import pytest

from netgame.games.millebornes.cards import deck
from netgame.games.millebornes.view import MilleBornesView
from tests.games.millebornes.stacked import GAME, TABLES, random_play, stacked


def face_up(match):
    piles = [pile for car in match._cars for pile in (car.distance, car.battle, car.limits, car.safeties)]
    return Counter(card for pile in [*piles, match._discards] for card in pile)


@pytest.mark.parametrize("target", [0, 1500])
@pytest.mark.parametrize("trip", [700, 1000])
@pytest.mark.parametrize(("players", "teams"), TABLES)
def test_random_play_keeps_every_card_and_always_ends(players, teams, trip, target):
    seed = players + trip + target
    match = GAME.start(players, {"teams": teams, "trip": trip, "target": target}, seed=seed)
    cards, moves, sheets = deck(players), Counter(), {}
    for _ in random_play(match, seed):
        view = match.view(None)
        hidden = Counter(card for pile in [match._draw_pile, *match._hands] for card in pile)
        assert face_up(match) == view["seen"]
        assert hidden + Counter(view["seen"]) == cards
        assert all(car["km"] <= view["trip"] and car["distance"].count("200") <= 2 for car in view["cars"])
        assert bool(match.to_move) != bool(match.winners)
        assert all(match.timeout_moves(seat) for seat in match.to_move)
        if view["draw_pile"]:
            turn = match.to_move if view["phase"] == "turn" else ()
            assert view["hand_sizes"] == [6 + (seat in turn) for seat in range(players)]
        moves[view["deal"]] += 1
        assert moves[view["deal"]] <= 106 + 2 * 18 + 2  # each card, two passes a hazard, extend, the end
        if view["last_deal"]:
            sheets[view["last_deal"]["deal"]] = view["last_deal"]["cars"]
    rows = [row for cars in sheets.values() for row in cars]
    assert match.scores == [sum(row["total"] for row in rows if s in row["seats"]) for s in range(players)]
    assert max(match.scores) >= target


def reshuffled_view(match, viewer, rng):
    """The view with every card that the viewer cannot see dealt anew. The match is put back afterwards."""
    saved = match._hands, match._drawn, match._draw_pile
    others = [seat for seat in range(match.players) if seat != viewer]
    hidden = match._draw_pile + [card for seat in others for card in match._hands[seat]]
    rng.shuffle(hidden)
    match._hands, match._drawn, match._draw_pile = list(match._hands), list(match._drawn), hidden
    for seat in others:
        match._hands[seat] = [hidden.pop() for _ in match._hands[seat]]
        match._drawn[seat] = match._hands[seat][: len(match._drawn[seat])]
    view = match.view(viewer)
    match._hands, match._drawn, match._draw_pile = saved
    return view


@pytest.mark.parametrize(("players", "teams"), TABLES)
def test_reshuffling_what_a_seat_cannot_see_never_changes_its_view(players, teams):
    match, rng = GAME.start(players, {"teams": teams, "target": 0}, seed=players), random.Random(1)
    pauses = 0
    for _ in random_play(match, players):
        pauses += match.reflex_seconds is not None
        for viewer in (None, *range(players)):
            assert reshuffled_view(match, viewer, rng) == match.view(viewer)
    assert pauses


@pytest.mark.parametrize("answers", ["", "1 pass", "3 pass", "1 pass, 3 pass"])
def test_the_pause_looks_the_same_to_others_whether_or_not_the_safety_is_held(answers):
    matches = [
        stacked(f"0 limit 1, {answers}", players=4, holding={3: safety}, teams=True)
        for safety in ("right-of-way", "extra-tank")
    ]
    for viewer in (None, 0, 1, 2):
        assert matches[0].view(viewer) == matches[1].view(viewer)
    assert len({(match.reflex_seconds, match.pause) for match in matches}) == 1


def wreck(value):
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            wreck(item)
        value.clear()


def test_a_view_survives_msgpack_and_shares_nothing_with_the_match():
    match = GAME.start(4, {"teams": True, "trip": 700, "target": 1500}, seed=2)
    for _ in random_play(match, 2):
        view = match.view(1)
        assert set(view) == MilleBornesView.__required_keys__
        sent = msgpack.unpackb(msgpack.packb(view))
        wreck(view)
        assert match.view(1) == sent
