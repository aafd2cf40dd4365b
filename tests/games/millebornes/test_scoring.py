import pytest

from tests.games.millebornes.stacked import idle, points, solo, stacked

TO_700 = solo("go 200 200 100 100 100")
HUNDREDS = solo("100 " * 10)


def test_350_km_with_two_safeties_one_by_coup_is_850():
    script = "0 go, 1 flat 0, 0 coup, " + solo("extra-tank 200 100 50")
    match = stacked(script + idle(92, first=1), target=0)
    assert match.scores == [850, 0]
    assert points(match) == {"distance": 350, "safeties": 200, "coups": 300}


def test_a_1000_trip_with_two_coups_is_2200():
    script = "0 go, 1 go, 0 200, 1 25, 0 200, 1 flat 0, 0 coup, 0 100, 1 empty 0, 0 coup, "
    assert stacked(script + solo("100 " * 5)).scores == [2200, 25]


def test_a_1000_trip_with_three_safeties_no_200_and_the_pile_empty_is_2300():
    script = "0 extra-tank, 0 driving-ace, 0 puncture-proof, 0 go, 1 go, 0 -, 1 25, "
    match = stacked(script + idle(64) + HUNDREDS)
    assert match.scores == [2300, 25]
    assert points(match) == {"distance": 1000, "safeties": 300, "trip": 400, "no_200": 300, "pile_empty": 300}


def test_a_700_trip_with_a_shutout_is_1600():
    match = stacked(TO_700 + "0 finish", trip=700)
    assert match.scores == [1600, 0]
    assert points(match) == {"distance": 700, "trip": 400, "shutout": 500}


def test_a_failed_extension_is_975_1600_and_600():
    rounds = [
        ("go", "go", "go"),
        *[("200", "200", "75")] * 2,
        *[("100", "100", "75")] * 2,
        ("100, 0 extend", "100", "50"),
        ("extra-tank, 0 100", "100", "50"),
        ("75", "100", "-"),
    ]
    script = "".join(f"0 {a}, 1 {b}, 2 {c}, " for a, b, c in rounds) + "0 -, 1 100"
    assert stacked(script, players=3, trip=700).scores == [975, 1600, 600]


def test_the_caller_who_completes_1000_gets_the_extension_and_bonuses_are_judged_there():
    script = solo("go" + " 100" * 7) + "0 extend, 1 go, 0 200, 1 25, 0 100"
    match = stacked(script, trip=700)
    assert points(match) == {"distance": 1000, "trip": 400, "extension": 200}
    assert points(match, 1) == {"distance": 25}


def test_an_extension_that_nobody_completes_goes_to_the_opponents():
    assert stacked(TO_700 + "0 extend, " + idle(90, first=1), trip=700).scores == [700, 200]


def test_all_four_safeties_are_300_more_and_a_held_safety_is_nothing():
    three = "extra-tank driving-ace puncture-proof go 200 200 100 100 100"
    match = stacked(solo(three) + "0 finish", holding={0: "right-of-way"}, trip=700)
    assert match.scores[0] == 1600 + 300
    match = stacked(solo(three.replace("go", "right-of-way")) + "0 finish", trip=700)
    assert match.scores[0] == 1600 + 400 + 300


@pytest.mark.parametrize(("waited", "bonus"), [(66, None), (68, 300)])
def test_the_pile_counts_as_empty_even_by_the_last_turns_own_draw(waited, bonus):
    # Two players have 89 draws, and the trip takes 21 turns.
    assert points(stacked(idle(waited) + "0 go, 1 -, " + HUNDREDS)).get("pile_empty") == bonus


def test_a_shutout_needs_every_opponent_at_0_km():
    script = "0 go, 1 go, 2 -, 0 200, 1 25, 2 -, 0 200, 1 -, 2 -, " + "0 100, 1 -, 2 -, " * 2
    assert stacked(script + "0 100, 0 finish", players=3, trip=700).scores == [1100, 25, 0]


def test_partners_each_show_the_whole_score_and_the_partner_may_complete_an_extension():
    script = "0 go, 1 -, 2 200, 3 -, 0 200, 1 -, 2 100, 3 -, 0 100, 1 -, 2 100, 2 extend, 3 -, "
    script += "0 100, 1 -, 2 100, 3 -, 0 100"
    match = stacked(script, players=4, teams=True, trip=700, target=0)
    assert (match.scores, match.winners) == ([2100, 0, 2100, 0], (0, 2))


@pytest.mark.parametrize(("target", "winners"), [(0, (0,)), (1600, (0,)), (1601, ())])
def test_the_match_ends_after_the_deal_in_which_the_target_is_reached(target, winners):
    match = stacked(TO_700 + "0 finish", trip=700, target=target)
    assert (match.winners, match.to_move) == (winners, () if winners else (1,))


def test_the_highest_total_wins_even_against_the_car_that_arrived():
    script = "0 -, 1 limit 0, 0 pass, 0 end-limit, 1 go, "
    for hazard in ("flat", "empty", "accident", "limit"):
        script += f"0 {hazard} 1, 1 coup, 1 25, "
    match = stacked(script + TO_700 + "0 finish", trip=700, target=1000)
    assert (match.scores, match.winners) == ([1100, 2000], (1,))


def test_equal_totals_share_the_win():
    match = stacked("0 go, 1 go, 0 50, 1 50, " + idle(97), target=50)
    assert (match.scores, match.winners) == ([50, 50], (0, 1))
