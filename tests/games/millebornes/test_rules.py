from collections import Counter

import pytest

from netgame.games.millebornes.cards import HAZARDS
from tests.games.millebornes.stacked import GAME, car, idle, refused, solo, stacked

BREAKDOWNS = [
    ("empty", "fuel", "extra-tank"),
    ("flat", "spare", "puncture-proof"),
    ("accident", "repairs", "driving-ace"),
]
STOPPERS = [("stop", "go", "right-of-way"), *BREAKDOWNS]
ALL = [("limit", "end-limit", "right-of-way"), *STOPPERS]
TO_700 = solo("go 200 200 100 100 100")


@pytest.mark.parametrize("players", range(2, 7))
def test_the_deck_has_106_cards_less_one_of_each_hazard_for_two_or_three(players):
    cards = Counter(
        {"stop": 5, "limit": 4, "empty": 3, "flat": 3, "accident": 3}
        | {"go": 14, "end-limit": 6, "fuel": 6, "spare": 6, "repairs": 6}
        | {"right-of-way": 1, "extra-tank": 1, "puncture-proof": 1, "driving-ace": 1}
        | {"25": 10, "50": 10, "75": 10, "100": 12, "200": 4}
    )
    assert cards.total() == 106
    dealt = Counter(GAME.start(players, seed=1).dealer.dealt[0])
    assert dealt == (cards if players > 3 else cards - Counter(HAZARDS))


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"players": 1}, "2 to 6"),
        ({"players": 7}, "2 to 6"),
        *[({"players": count, "options": {"teams": True}}, "4 or 6") for count in (2, 3, 5)],
        ({"players": 2, "options": {"trip": 800}}, "1000 or 700"),
        ({"players": 2, "options": {"target": -1}}, "from 0 to"),
        ({"players": 2, "decks": [["flat"] * 3]}, "Impossible deck"),
        ({"players": 2, "decks": [["joker"]]}, "Impossible deck"),
    ],
)
def test_a_bad_start_names_the_range(arguments, reason):
    with pytest.raises(ValueError, match=reason):
        GAME.start(**arguments)


def test_six_cards_each_are_dealt_one_at_a_time_and_the_turn_begins_with_a_draw():
    match = GAME.start(2, decks=[["25", "50"] * 6 + ["go", "fuel"]])
    assert match.to_move == (0,)
    assert (match.view(0)["hand"], match.view(0)["drawn"]) == (["25"] * 6 + ["go"], ["go"])
    assert (match.view(1)["hand"], match.view(1)["drawn"]) == (["50"] * 6, [])
    assert match.legal(0) == ["go", "discard 25", "discard go"]
    match.play(0, " GO ")
    assert (match.view(0)["drawn"], match.view(1)["drawn"]) == ([], ["fuel"])


def test_the_start_moves_one_seat_on_and_that_seat_is_dealt_first():
    match = GAME.start(3, decks=[[], ["25", "50", "75"] * 6 + ["go"]], seed=1)
    while match.view(None)["deal"] == 1:
        match.play(match.to_move[0], match.timeout_moves(match.to_move[0])[0])
    assert match.pause == 6
    assert match.to_move == (1,)
    assert [set(match.view(seat)["hand"]) for seat in range(3)] == [{"75"}, {"25", "go"}, {"50"}]


@pytest.mark.parametrize("card", ["go", "200", "limit", "driving-ace"])
def test_any_card_may_be_discarded_and_lies_face_up(card):
    match = stacked(f"0 discard {card}")
    view = match.view(None)
    assert (view["discard_top"], view["seen"], view["to_move"], match.pause) == (card, {card: 1}, [1], 0)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        *[(move, "A move is a card") for move in ("", "discard", "fly", "discard go go", "300")],
        ("driving-ace", "no Driving ace"),
        ("discard driving-ace", "no Driving ace"),
        *[(move, "Say whom") for move in ("limit", "limit 2", "limit -1", "limit x", "limit 1 1")],
        ("limit 0", "your own car"),
        ("go 1", "Only a hazard"),
        *[(move, "just after your car is hit") for move in ("coup", "pass")],
        *[(move, "on reaching 700") for move in ("finish", "extend")],
    ],
)
def test_a_malformed_move_says_what_is_wrong(move, reason):
    refused(stacked(holding={0: "go limit"}), 0, move, reason)


def test_nobody_moves_out_of_turn_or_after_the_end():
    refused(stacked(holding={1: "go"}), 1, "go", "not your turn")
    refused(stacked(TO_700 + "0 finish", trip=700, target=0), 0, "go", "over")


def test_a_car_starts_stopped_and_needs_go():
    refused(stacked(holding={0: "100"}), 0, "100", "need a green light")
    assert car(stacked(solo("go 100")))["km"] == 100


def test_distance_may_not_overshoot():
    match = stacked(solo("go 200 200 100 100 50") + "1 -", holding={0: "75 50"}, trip=700)
    refused(match, 0, "75", "overshoot the trip: you need exactly 50")
    assert "50" in match.legal(0)


def test_a_third_200_is_refused():
    refused(stacked(solo("go 200 200") + "1 -", holding={0: "200"}), 0, "200", "third 200")


def test_a_limit_allows_only_25_and_50_until_it_is_ended():
    script, holding = "0 go, 1 limit 0, 0 pass, ", {0: "25 50 75 100 200"}
    match = stacked(script, holding=holding)
    assert {"25", "50"} <= set(match.legal(0))
    for card in ("75", "100", "200"):
        refused(match, 0, card, "over the speed limit")
    assert "200" in stacked(script + "0 end-limit, 1 -", holding=holding).legal(0)


@pytest.mark.parametrize(("hazard", "remedy", "safety"), STOPPERS)
def test_hazards_hit_only_a_moving_car(hazard, remedy, safety):
    refused(stacked(holding={0: hazard}), 0, f"{hazard} 1", "seat 1, who is stopped")
    match = stacked("0 go, 1 stop 0, 0 pass, 0 -", holding={1: hazard})
    refused(match, 1, f"{hazard} 0", "seat 0, who is stopped")


def test_go_cures_stop():
    script = "0 go, 1 stop 0, 0 pass, "
    refused(stacked(script, holding={0: "25"}), 0, "25", "green light")
    assert car(stacked(script + "0 go"))["moving"]


@pytest.mark.parametrize(("hazard", "remedy", "safety"), BREAKDOWNS)
def test_a_breakdown_needs_its_remedy_and_then_go_on_a_later_turn(hazard, remedy, safety):
    match = stacked(f"0 go, 1 {hazard} 0, 0 pass", holding={0: "go 25 fuel spare repairs"})
    refused(match, 0, "go", f"{remedy}.* before Go")
    refused(match, 0, "25", remedy)
    for other in {"fuel", "spare", "repairs"} - {remedy}:
        refused(match, 0, other, "only against its hazard")
    match.play(0, remedy)
    assert match.to_move == (1,)
    match.play(1, match.timeout_moves(1)[0])
    refused(match, 0, "25", "green light")
    match.play(0, "go")
    assert car(match)["moving"]


def test_a_limit_hits_a_car_that_has_not_started_but_not_twice_and_never_prevents_go():
    match = stacked("0 limit 1, 1 pass, 1 go", holding={0: "limit"})
    assert (car(match, 1)["limited"], car(match, 1)["moving"]) == (True, True)
    refused(match, 0, "limit 1", "already under a speed limit")


def test_a_remedy_needs_its_hazard_and_go_a_stopped_car():
    match = stacked("0 go, 1 -", holding={0: "go end-limit fuel"})
    refused(match, 0, "go", "already moving")
    refused(match, 0, "end-limit", "not under a speed limit")
    refused(match, 0, "fuel", "not out of fuel")


@pytest.mark.parametrize(("hazard", "remedy", "safety"), ALL)
def test_no_hazard_is_played_against_its_safety(hazard, remedy, safety):
    match = stacked(f"0 go, 1 -, 0 {safety}, 0 -", holding={1: hazard})
    refused(match, 1, f"{hazard} 0", "seat 0, who is protected")


def test_a_safety_gives_another_turn_with_its_draw():
    view = stacked("0 extra-tank").view(0)
    assert (view["to_move"], view["hand_sizes"], view["draw_pile"]) == ([0], [7, 6], 101 - 12 - 2)


@pytest.mark.parametrize(("hazard", "remedy", "safety"), BREAKDOWNS)
def test_a_safety_cures_its_hazard_but_go_is_still_needed(hazard, remedy, safety):
    match = stacked(f"0 go, 1 {hazard} 0, 0 pass, 0 {safety}", holding={0: f"go 25 {remedy}"})
    assert (car(match)["hazard"], car(match)["battle_top"], car(match)["coups"]) == (None, safety, [])
    refused(match, 0, "25", "green light")
    refused(match, 0, remedy, "only against its hazard")
    assert "go" in match.legal(0)


@pytest.mark.parametrize(
    "script",
    [
        "0 right-of-way",
        "0 go, 1 limit 0, 0 pass, 0 -, 1 stop 0, 0 pass, 0 right-of-way",
        "0 right-of-way, 0 -, 1 flat 0, 0 pass, 0 spare, 1 -",
        "0 right-of-way, 0 -, 1 flat 0, 0 pass, 0 puncture-proof",
    ],
)
def test_right_of_way_stands_in_for_go_for_good(script):
    assert "200" in stacked(script, holding={0: "200"}).legal(0)


def test_right_of_way_does_not_mend_a_breakdown():
    refused(stacked("0 go, 1 flat 0, 0 pass, 0 right-of-way", holding={0: "25"}), 0, "25", "spare tyre")


@pytest.mark.parametrize(("held", "legal"), [("puncture-proof", ["coup", "pass"]), ("extra-tank", ["pass"])])
def test_every_hazard_pauses_whether_or_not_the_safety_is_held(held, legal):
    match = stacked("0 go, 1 flat 0", holding={0: f"{held} spare"})
    assert (match.to_move, match.legal(0)) == ((0,), legal)
    assert (match.reflex_seconds, match.timeout_moves(0)) == (4, ["pass"])
    refused(match, 0, "spare", "coup or pass")


def test_a_coup_needs_the_matching_safety():
    refused(stacked("0 go, 1 flat 0", holding={0: "extra-tank"}), 0, "coup", "matching safety")


def test_after_a_pass_the_seat_after_the_attacker_moves():
    match = stacked("0 go, 1 flat 0, 0 pass", players=4)
    assert (match.to_move, match.reflex_seconds, car(match)["hazard"]) == ((2,), None, "flat")


@pytest.mark.parametrize(("hazard", "remedy", "safety"), ALL)
def test_a_coup_discards_the_hazard_and_leaves_the_car_as_it_was(hazard, remedy, safety):
    match = stacked(f"0 go, 1 {hazard} 0, 0 coup")
    assert car(match) == car(stacked("0 go")) | {"safeties": [safety], "coups": [safety]}
    assert (match.view(None)["discard_top"], match.pause) == (hazard, 1)


def test_a_coup_with_right_of_way_also_lifts_an_older_limit():
    assert not car(stacked("0 go, 1 limit 0, 0 pass, 0 -, 1 stop 0, 0 coup"))["limited"]


def test_a_coup_draws_twice_takes_one_turn_and_skips_those_in_between():
    script = "0 limit 2, 2 coup, "
    view = stacked(script, players=4).view(2)
    assert (view["to_move"], view["hand_sizes"], len(view["drawn"])) == ([2], [6, 6, 7, 6], 2)
    assert view["draw_pile"] == 106 - 24 - 3
    assert stacked(script + "2 -", players=4).to_move == (3,)


@pytest.mark.parametrize(("players", "seats"), [(4, [[0, 2], [1, 3]]), (6, [[0, 3], [1, 4], [2, 5]])])
def test_opposite_seats_share_a_car(players, seats):
    assert [car["seats"] for car in stacked(players=players, teams=True).view(None)["cars"]] == seats


def test_a_hazard_names_the_lower_seat_of_another_team():
    match = stacked("0 go, 1 -, 2 100, 3 -", players=4, holding={0: "limit"}, teams=True)
    assert car(match)["km"] == 100
    assert [move for move in match.legal(0) if move.startswith("limit")] == ["limit 1"]
    refused(match, 0, "limit 2", "your own team")
    refused(match, 0, "limit 3", "lower seat of a team's car, which is seat 1")


def test_both_partners_are_asked_and_either_may_coup():
    assert stacked("0 limit 1", players=4, teams=True).to_move == (1, 3)
    assert stacked("0 limit 1, 3 pass", players=4, teams=True).to_move == (1,)
    assert stacked("0 limit 1, 3 pass, 1 pass", players=4, teams=True).view(1)["phase"] == "turn"
    for script in ("0 limit 1, 3 coup", "0 limit 1, 1 pass, 3 coup"):
        match = stacked(script, players=4, teams=True)
        assert (match.to_move, car(match, 1)["coups"]) == ((3,), ["right-of-way"])


def test_play_goes_on_without_drawing_until_all_hands_are_empty():
    view = stacked(idle(100)).view(0)
    assert (view["deal"], view["draw_pile"], view["hand_sizes"], view["drawn"]) == (1, 0, [1, 0], [])
    assert stacked(idle(101)).view(0)["last_deal"]["finisher"] is None


def test_an_empty_hand_is_passed_over():
    script = idle(89) + "1 extra-tank, 1 driving-ace, " + idle(8, first=1)
    view = stacked(script).view(None)
    assert (view["hand_sizes"], view["to_move"]) == ([2, 0], [0])
    assert stacked(script + "0 -").to_move == (0,)


def test_an_empty_hand_is_still_asked_about_a_coup_and_the_last_hazard_ends_the_deal():
    match = stacked(idle(100) + "0 limit 1", target=0, edition=1)  # Today it is a dead end before that.
    assert (match.view(1)["hand"], match.legal(1)) == ([], ["pass"])
    match.play(1, "pass")
    assert match.to_move == ()


def test_a_coup_with_the_last_card_passes_the_turn_on():
    match = stacked(idle(98) + "0 limit 1, 1 coup")
    assert (match.to_move, match.view(0)["hand_sizes"]) == ((0,), [1, 0])


def test_700_of_700_asks_for_finish_or_extend():
    match = stacked(TO_700, holding={0: "25"}, trip=700)
    assert (match.to_move, match.legal(0)) == ((0,), ["finish", "extend"])
    assert (match.timeout_moves(0), match.reflex_seconds) == (["finish"], None)
    refused(match, 0, "25", "finish or extend")
    assert stacked(TO_700).to_move == (1,)


def test_extending_makes_the_trip_1000_for_all_and_play_passes_on():
    view = stacked(TO_700 + "0 extend", trip=700).view(1)
    assert (view["trip"], view["extended_by"], view["to_move"]) == (1000, 0, [1])


def test_the_next_deal_is_700_again_with_fresh_cars():
    view = stacked(TO_700 + "0 extend, 1 -, " + solo("100 100 100"), trip=700).view(None)
    assert (view["deal"], view["trip"], view["extended_by"], view["seen"]) == (2, 700, None, {})
    assert view["cars"] == stacked().view(None)["cars"]
    assert view["last_deal"]["trip"] == 1000


def test_time_running_out_only_ever_discards():
    match = GAME.start(2, decks=[["go"] * 12 + ["limit"]])
    assert match.timeout_moves(0) == ["discard go", "discard limit"]
    assert match.timeout_moves(1) == []
