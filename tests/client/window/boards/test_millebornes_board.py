import random

import pytest

from netgame.client.window.boards.millebornes.controls import buttons, hand_box
from netgame.client.window.boards.millebornes.layout import lay_out
from netgame.client.window.draw.box import Box
from netgame.client.window.ui import Input, chrome
from netgame.games.millebornes.cards import CARDS, HAZARDS
from tests.client.window.looks import NAMES, SIZES, TableRig, layout_faults, pixels
from tests.games.millebornes.stacked import GAME, solo, stacked

SHORT = ["Ann", "Bo", "Cy", "Dag", "Emil", "Fay"]
TO_700 = solo("go 200 200 100 100 100")
ALL_MOVING = "0 go, 1 go, 2 -, 3 go, "


def rig(match, seat=0, size=SIZES[0], names=SHORT):
    return TableRig("millebornes", match, seat, size, names)


def texts(table, **timing):
    table.draw(**timing)
    return [one.text for one in table.ui.written]


def played_until(done, players, **options):
    match, bot = GAME.start(players, options, seed=3), GAME.bot("normal", 1)
    while not done(view := match.view(match.to_move[0] if match.to_move else 0)):
        match.play(view["seat"], bot.choose(view))
    return match


def late(view):
    return view["draw_pile"] < 20 and view["seat"] == 0 and view["phase"] == "turn"


def hit(holding="puncture-proof"):
    return stacked("0 go, 1 flat 0", holding={0: holding})


def layout(table):
    return lay_out(chrome.body(table.ui).cut_right(290, 12)[1].cut_top(46)[1], table.match.view(table.seat))


def pick(table, card):
    hand = table.match.view(table.seat)["hand"]
    box = hand_box(layout(table))
    table.click(table.board._controls.hand.places(box, len(hand))[hand.index(card)].centre)


def click_text(table, start):
    table.draw()
    x, y = [one for one in table.ui.written if one.text.startswith(start)][-1].box.center
    table.click((x / table.ui.scale, y / table.ui.scale))


@pytest.fixture(scope="module")
def states():
    """Name to match, seat, keys pressed and a text that must show."""
    return {
        "two": (played_until(late, 2), 0, ["left"], "Your car"),
        "teams": (played_until(late, 4, teams=True), 0, ["right", "down"], "Your car"),
        "six": (played_until(late, 6), 0, [], "Your car"),
        "spectator": (played_until(late, 6, teams=True), None, [], "Discard"),
        "target": (stacked(ALL_MOVING, 4, {0: "accident"}), 0, ["left", "enter"], "Whom do you hit?"),
        "coup": (hit(), 0, [], "Coup fourré?"),
        "hit": (hit(""), 0, [], "You are hit!"),
        "extension": (stacked(TO_700, trip=700), 0, [], "Finish"),
        "sheet": (played_until(lambda view: view["deal"] == 2, 6), 0, ["s"], "Shutout"),
        "end": (played_until(lambda view: view["winners"], 4, teams=True, target=0), 0, [], "See the table"),
    }


@pytest.mark.parametrize("size", SIZES)
def test_no_text_is_clipped_or_overlaps(states, size):
    for name, (match, seat, keys, wanted) in states.items():
        for names in (NAMES, SHORT) if size == SIZES[0] else (NAMES,):
            table = rig(match, seat, size, names)
            table.press(*keys)
            assert wanted in texts(table), name
            assert layout_faults(table.ui) == [], name


def test_the_advice_fits_for_every_card():
    for first in range(0, len(CARDS), 5):
        cards = CARDS[first : first + 5]
        table = rig(stacked("0 -, 1 limit 0, 0 pass", holding={0: " ".join(cards)}))
        for card in cards:
            pick(table, card)
            assert layout_faults(table.ui) == [], card


def by_keys(table, move):
    first, _, rest = move.partition(" ")
    if first in ("coup", "pass", "finish", "extend"):
        table.press(*["down"] * table.match.legal(0).index(move), "enter")
        return
    hand, wanted = table.match.view(0)["hand"], rest if first == "discard" else first
    for _ in hand:
        table.press("right")
        if table.board._controls.hand.picked(hand) == wanted:
            break
    table.press(*["down"] * (first == "discard"), "enter")
    for _ in range(table.match.players * (not table.moves)):
        if f"Hit {SHORT[int(rest)]}" in texts(table):
            table.press("enter")
            return
        table.press("down")


def by_clicks(table, move):
    first, _, rest = move.partition(" ")
    if first in ("coup", "pass", "finish", "extend"):
        click_text(table, first.capitalize())
        return
    pick(table, rest if first == "discard" else first)
    if first in HAZARDS:
        table.click(layout(table).lanes[int(rest)].road.centre)
    else:
        table.click(buttons(layout(table))[first == "discard"].centre)


@pytest.mark.parametrize("make", [by_keys, by_clicks])
def test_a_whole_deal_can_be_played(make):
    match, rng = GAME.start(4, {"target": 0}, seed=2), random.Random(0)
    table, made = rig(match), set()
    while match.to_move:
        seat = match.to_move[0]
        legal = match.legal(seat)
        move = rng.choice([move for move in legal if not move.startswith("discard")] or legal)
        if seat == 0:
            make(table, move)
            assert (table.moves, table.refusals) == ([move], [])
            table.moves.clear()
            made.add("hazard" if move.split()[0] in HAZARDS else move.split()[0])
        match.play(seat, move)
    assert made >= {"go", "hazard", "discard", "pass"}


@pytest.mark.parametrize("make", [by_keys, by_clicks])
@pytest.mark.parametrize("move", ["coup", "pass", "finish", "extend"])
def test_every_answer_can_be_given(make, move):
    table = rig(hit() if move in ("coup", "pass") else stacked(TO_700, trip=700))
    make(table, move)
    assert table.moves == [move]


def test_only_legal_targets_are_offered():
    table, offered = rig(stacked(ALL_MOVING, 4, {0: "accident"})), set()
    table.press("left", "enter")
    for _ in range(4):
        table.press("down")
        offered |= {text for text in texts(table) if text.startswith("Hit ")}
    assert offered == {"Hit Bo", "Hit Dag"}
    table.click(layout(table).lanes[2].road.centre)
    assert table.refusals == ["You cannot hit Cy, who is stopped: Accident hits only a moving car."]
    table.press("left")
    assert "Choose whom to hit" in texts(table)
    table.press("enter", "escape")
    assert "Choose whom to hit" in texts(table)
    assert table.moves == []


def test_an_illegal_card_says_why():
    table = rig(stacked(holding={0: "200 flat"}))
    assert "You need a green light." in texts(table)
    for card in ("200", "flat"):
        pick(table, card)
        table.press("enter")
    assert table.moves == []
    assert table.refusals == [
        "Distance needs a moving car: you need a green light.",
        "You cannot hit Bo, who is stopped: Flat tyre hits only a moving car.",
    ]


def test_a_card_out_of_turn_is_refused():
    table = rig(stacked(holding={1: "go"}), 1)
    pick(table, "go")
    table.press("down", "d", "enter")
    assert (table.moves, table.refusals) == ([], ["It is not your turn."])


def test_keys_meant_for_a_card_never_pass_up_a_coup():
    table = rig(hit())
    for key in ("right", "down", "enter"):
        table.draw(Input("key", key), age=0.2)
    assert table.moves == ["coup"]


def test_an_enter_too_late_for_the_prompt_plays_no_card():
    match = stacked("0 go", holding={0: "100", 1: "flat"})
    table = rig(match)
    pick(table, "100")
    match.play(1, "flat 0")
    table.draw()
    match.play(0, "pass")
    table.press("enter")
    assert (table.moves, table.refusals) == ([], [])


@pytest.mark.parametrize("seat", [1, None])
def test_the_pause_looks_the_same_to_others_with_or_without_the_safety(seat):
    matches = [stacked("0 go, 1 flat 0", holding={0: held, 1: "200 200 go go go"}) for held in ("puncture-proof", "go")]
    assert [match.legal(0) for match in matches] == [["coup", "pass"], ["pass"]]
    frames = [pixels(rig(match, seat).draw(age=0.3)) for match in matches]
    assert frames[0] == frames[1]


def test_the_sheet_shows_during_the_hold_until_enter_and_again_on_a_key():
    table = rig(stacked(TO_700 + "0 finish", trip=700), 1)
    assert {"Ann completed 700 km", "Shutout", "500", "+1600"} <= set(texts(table, hold=5))
    assert "Shutout" not in texts(table)
    table.draw(Input("key", "enter"), hold=5)
    assert "Shutout" not in texts(table, hold=4)
    table.press("s")
    assert "Shutout" in texts(table)
    click_text(table, "Continue")
    assert "Shutout" not in texts(table)
    assert table.moves == []


def test_the_end_names_the_winner_and_leaves_enter_to_the_screen():
    table = rig(stacked(TO_700 + "0 finish", trip=700, target=0))
    table.press("enter")
    assert table.ui.input == Input("key", "enter")
    assert "Ann wins!" in texts(table)


def test_a_car_rolls_and_then_the_table_rests():
    table = rig(stacked(solo("go 200")))
    assert "200 km" not in texts(table, age=0.3)
    assert table.ui.next_frame == 0
    table.ui.next_frame = float("inf")
    assert "200 km" in texts(table, age=3)
    assert table.ui.next_frame > 0


def test_a_pass_does_not_show_the_hazard_again():
    table = rig(hit(""), None)
    assert pixels(table.draw(age=0.2)) != pixels(table.draw())
    table.match.play(0, "pass")
    assert pixels(table.draw(age=0.2)) == pixels(table.draw())


def test_a_frame_does_not_depend_on_the_frames_before():
    match = stacked("0 go, 1 go", holding={0: "100 flat", 1: "200"})
    watched = rig(match, None)
    for seat, move in ((0, "100"), (1, "200"), (0, "flat 1")):
        watched.draw(age=0.1)
        match.play(seat, move)
        assert pixels(watched.draw(age=0.3)) == pixels(rig(match, None).draw(age=0.3))


@pytest.mark.parametrize("height", [60, 170])
def test_the_tile_stays_in_its_box(height):
    table, box = rig(stacked()), Box(40, 40, 2 * height, height)
    blank = pixels(table.ui.surface)
    table.board.picture(table.ui, box)
    assert pixels(table.ui.surface) != blank
    table.ui.surface.fill((0, 0, 0), table.ui.rect(box))
    assert pixels(table.ui.surface) == blank


def test_a_hit_whose_time_ran_out_stays_until_it_is_put_away():
    table = rig(hit(""))
    table.draw()
    table.match.play(0, "pass")
    assert {"You are hit!", "OK"} <= set(texts(table)) and layout_faults(table.ui) == []
    table.press("enter")
    assert "You are hit!" not in texts(table) and table.moves == []


def test_a_hit_that_was_answered_is_not_shown_again():
    table = rig(hit(""))
    table.press("enter")
    table.match.play(0, *table.moves)
    assert "You are hit!" not in texts(table)


@pytest.mark.parametrize("target", [0, 5000])
def test_a_deals_last_card_slides_before_the_sheet_comes(target):
    table, bot = rig(GAME.start(2, {"target": target}, seed=3)), GAME.bot("normal", 1)
    match = table.match
    while not match.view(0)["last_deal"]:
        table.board._last = match.view(0)
        match.play(match.to_move[0], bot.choose(match.view(match.to_move[0])))
    frames = [pixels(table.draw(hold=5, age=age)) for age in (0.05, 0.2)]
    assert frames[0] != frames[1]
    assert "The deal is over." in texts(table, hold=5, age=0.5) and "This deal" not in texts(table, hold=5, age=0.5)
    assert "This deal" in texts(table, hold=5, age=1.2)
