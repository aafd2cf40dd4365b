"""Plump's table, drawn and played with no server."""

from functools import cache

import pytest

from netgame import games
from netgame.client.window.boards.plump.bidding import bid_buttons
from netgame.client.window.boards.plump.layout import lay_out
from netgame.client.window.ui import Input, chrome
from netgame.games.plump import refusal
from tests.client.window.looks import NAMES, SIZES, TableRig, layout_faults, pixels

GAME = games.load("plump")
SHORT = ["Ann", "Bo", "Cecilia", "Dag", "Eva"]
STATES = {
    "bidding": (lambda view: view["forbidden_bid"] is not None, {}),
    "mid-trick": (lambda view: view["deal"] == 19 and view["tricks"] and view["trick"], {}),
    "held trick": (lambda view: view["tricks"], {"hold": 1}),
    "deal's last trick": (lambda view: view["sheet"], {"hold": 4, "age": 0.5}),
    "deal's result": (lambda view: view["sheet"], {"hold": 2, "age": 2.5}),
    "end": (lambda view: view["winners"], {}),
}


@cache
def match_at(state, players, **options):
    """Shared between tests: a rig collects moves, and makes none."""
    match = GAME.start(players, options, seed=3)
    while not STATES[state][0](match.view(None)):
        seat = match.to_move[0]
        match.play(seat, match.legal(seat)[0])
    return match


def rig_for(match, size=SIZES[0], names=SHORT):
    return TableRig("plump", match, (*match.to_move, 0)[0], size, names)


def texts(rig, given=None, **timing):
    rig.draw(given, **timing)
    return [one.text for one in rig.ui.written]


def layout_of(rig):
    return lay_out(chrome.body(rig.ui).cut_right(290, 12)[1].cut_top(46)[1], rig.match.players, rig.seat)


def card_at(rig, card):
    hand = rig.match.view(rig.seat)["hand"]
    return rig.board._hand.places(layout_of(rig).hand, len(hand))[hand.index(card)].at(0.15, 0.95)


@pytest.mark.parametrize("size", [*SIZES, (1700, 540), (960, 1000)])
@pytest.mark.parametrize("players", [2, 5])
def test_no_text_is_clipped_or_overlaps(players, size):
    for state, (_, timing) in STATES.items():
        rig = rig_for(match_at(state, players), size, NAMES)
        rig.press("right")
        rig.draw(**timing)
        assert layout_faults(rig.ui) == [], state


@pytest.mark.parametrize(("players", "options"), [(3, {"trump": "none"}), (4, {"scoring": "oh-hell"}), (5, {})])
def test_short_names_fit_for_players_and_spectators_and_on_request(players, options):
    for state, (_, timing) in STATES.items():
        for seat, key in ((0, "l"), (0, "s"), (None, "right")):
            rig = TableRig("plump", match_at(state, players, **options), seat, SIZES[0], SHORT)
            rig.draw(Input("key", key), **timing)
            assert layout_faults(rig.ui) == [], (state, key)


def by_keys(rig, move):
    view = rig.match.view(rig.seat)
    if view["phase"] == "bidding":
        steps = int(move.split()[1])
    else:
        steps = view["hand"].index(move) - view["hand"].index(view["legal"][0])
    rig.press(*["right"] * (steps + 1), "enter")


def by_clicks(rig, move):
    view = rig.match.view(rig.seat)
    if view["phase"] == "bidding":
        point = bid_buttons(layout_of(rig).picker[0], len(view["hand"]))[int(move.split()[1])].centre
    else:
        point = card_at(rig, move)
    rig.click(point)
    assert not rig.moves
    rig.click(point)


@pytest.mark.parametrize("make", [by_keys, by_clicks])
def test_a_whole_match_can_be_played(make):
    match, bot = GAME.start(3, {"cards": 4}, seed=5), GAME.bot("easy", seed=1)
    rig = rig_for(match)
    while match.to_move:
        seat = match.to_move[0]
        move = bot.choose(match.view(seat))
        if seat == rig.seat:
            make(rig, move)
            assert rig.moves == [move]
            rig.moves.clear()
        match.play(seat, move)
    assert not rig.refusals
    assert "Total" in texts(rig)


@pytest.mark.parametrize(("keys", "move"), [("3", "bid 3"), ("10", "bid 10"), ("100", "bid 0")])
def test_digits_pick_a_bid(keys, move):
    rig = rig_for(GAME.start(2, seed=1))
    rig.press(*keys, "enter")
    assert rig.moves == [move]


def test_the_forbidden_bid_is_explained_and_refused():
    rig = rig_for(match_at("bidding", 2))
    reason = refusal(rig.match.view(rig.seat), "bid 10")
    assert reason in texts(rig)
    rig.press("left", "enter")
    assert (rig.moves, rig.refusals) == ([], [reason])


def test_an_illegal_card_says_why():
    match = GAME.start(2, {"cards": 2}, decks=[["2C", "3C", "4C", "5D", "9H"]])
    for seat, move in ((0, "bid 1"), (1, "bid 0"), (0, "2C")):
        match.play(seat, move)
    rig = rig_for(match)
    rig.click(card_at(rig, "5D"))
    rig.press("enter")
    assert (rig.moves, rig.refusals) == ([], ["You must follow suit: clubs were led."])


def test_a_deal_ends_with_its_last_trick_then_its_result_and_enter_skips_each():
    rig, enter, timing = rig_for(match_at("deal's result", 2)), Input("key", "enter"), {"hold": 4, "age": 0.5}
    assert {"Takes it", "Deal 1 of 20", "0 points"} <= set(texts(rig, **timing))
    assert "Plump!" in texts(rig, hold=2, age=2.5)
    assert "Plump!" in texts(rig, enter, **timing)
    assert {"Deal 2 of 20", "How many tricks will you take?"} <= set(texts(rig, enter, **timing))
    assert not rig.moves


def test_the_last_trick_shows_on_request_and_no_move_is_made_under_it():
    rig = rig_for(match_at("mid-trick", 2))
    rig.press("right", "l")
    assert "Took it" in texts(rig)
    assert "Took it" not in texts(rig, Input("key", "enter"))
    assert not rig.moves


def test_a_spectator_makes_no_move_and_a_frame_owes_nothing_to_earlier_ones():
    rig, fresh = (TableRig("plump", match_at("mid-trick", 5), None, SIZES[0]) for _ in range(2))
    for state, (_, timing) in STATES.items():
        rig.match = match_at(state, 5)
        rig.press("right", "enter", "enter")
        rig.draw(**timing)
    rig.match = fresh.match
    assert pixels(rig.draw()) == pixels(fresh.draw())
    assert not rig.moves


def test_frames_are_asked_for_only_while_something_moves():
    rig = rig_for(match_at("mid-trick", 5))
    rig.draw()
    assert rig.ui.next_frame > 0, "only the clock's next second"
    rig.draw(age=0.1)
    assert rig.ui.next_frame == 0
    rig = rig_for(match_at("end", 5))
    rig.draw()
    assert rig.ui.next_frame == float("inf")
