import pytest

from tests.games.millebornes.stacked import GAME, TABLES, solo, stacked


def choice(level, match):
    return GAME.bot(level, seed=1).choose(match.view(match.to_move[0]))


@pytest.mark.parametrize(("players", "teams"), TABLES)
def test_bots_finish_a_match_and_a_seed_repeats_their_choice(players, teams):
    match = GAME.start(players, {"teams": teams, "trip": 700, "target": 1500}, seed=players)
    while match.to_move:
        seat = match.to_move[0]
        level = ("hard", "normal")[seat % 2]
        move = choice(level, match)
        assert move == choice(level, match)
        match.play(seat, move)
    assert max(match.scores) >= 1500


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_bots_coup_mend_and_arrive(level):
    assert choice(level, stacked("0 go, 1 flat 0", holding={0: "puncture-proof"})) == "coup"
    assert choice(level, stacked("0 go, 1 flat 0, 0 pass", holding={0: "spare"})) == "spare"
    near = solo("go 200 200 100 100 50") + "1 go"
    assert choice(level, stacked(near, holding={0: "50 flat"}, trip=700)) == "50"
    assert choice(level, stacked(near, holding={0: "50 extra-tank"}, trip=700)) == "extra-tank"


def test_hard_holds_a_safety_for_a_coup_until_it_has_counted_every_such_hazard():
    holding = {0: "puncture-proof 100"}
    one_left = "0 go, 1 discard flat, "
    assert choice("normal", stacked(one_left, holding=holding)) == "puncture-proof"
    assert choice("hard", stacked(one_left, holding=holding)) == "100"
    assert choice("hard", stacked(one_left + "0 -, 1 discard flat", holding=holding)) == "puncture-proof"


def test_hard_discards_the_remedy_whose_hazards_are_all_gone():
    script = "0 discard empty, 1 discard empty"
    assert choice("hard", stacked(script, holding={0: "fuel spare repairs"})) == "discard fuel"


@pytest.mark.parametrize(("first", "second", "move"), [(200, 25, "flat 1"), (25, 200, "flat 2")])
def test_hard_hits_the_leader(first, second, move):
    script = f"0 -, 1 go, 2 go, 0 -, 1 {first}, 2 {second}"
    assert choice("hard", stacked(script, players=3, holding={0: "flat"})) == move


def test_hard_extends_with_the_distance_in_hand_but_keeps_a_shutout():
    start, rest = "0 go, 1 go, 0 200, 1 25, ", solo("200 100 100 100")
    holding = {0: "100 100 100"}
    assert choice("hard", stacked(start + rest, holding=holding, trip=700)) == "extend"
    assert choice("hard", stacked(start.replace("25", "-") + rest, holding=holding, trip=700)) == "finish"
