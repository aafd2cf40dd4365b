import pytest

from netgame.games.events import READY_MADE, read_cup, read_event


@pytest.mark.parametrize(
    ("typed", "played"),
    [
        ("millebornes", {"target": 0, "trip": 700}),
        ("millebornes target=5000", {"target": 5000, "trip": 700}),
        ("kurve speed=160", {"rounds": 8, "speed": 160}),
        ("kurve Rounds=0", {"rounds": 0}),
        ("tron target=30", {"rounds": 0, "target": 30}),
        ("tron minutes=10", {"rounds": 0, "minutes": 10}),
        ("tron mode=hill", {"rounds": 0, "mode": "hill"}),
        ("tron minutes=10 rounds=3", {"rounds": 3, "minutes": 10}),
    ],
)
def test_what_is_left_out_is_short_and_what_is_given_holds(typed, played):
    event = read_event(typed)
    assert played.items() <= event.options.items()
    assert read_event(str(event)) == event


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("kurve rounds=8, speed=160", "kurve rounds=8 speed=160"),
        ("kurve, rounds = 3,speed=160,tron", "kurve rounds=3 speed=160, tron"),
        ("plump pace=0,5, tron", "plump pace=0.5, tron"),
        ("Mille Bornes target=3,000 trip=1.000", "millebornes target=3000 trip=1000"),
        ("'kurve; Tic Tac Toe\ntron,'", "kurve, tictactoe, tron"),
        ("\u201ckurve\uff0c tron Final: Kurve, rounds=2.\u201d", "kurve, tron, final kurve rounds=2"),
        ("kurve,final=tron", "kurve, final tron"),
        (" The Evening ", "evening"),
        ("\ufeffkurve\u200b\r\ntron\rplump", "kurve, tron, plump"),
        ("SHORT, the final tron", f"{READY_MADE[0].events}, final tron"),
    ],
)
def test_a_cup_is_read_as_people_type_it(typed, clean):
    assert read_cup(typed) == read_cup(clean)


def test_a_final_is_read_alike_in_the_text_and_beside_it():
    cup = read_cup("plump pace=0,5", "tron rounds=2, speed=160")
    assert cup == read_cup("plump pace=0.5, final tron rounds=2 speed=160")
    assert (cup.events[0].options["pace"], cup.final.game.name, cup.final.options["speed"]) == (0.5, "tron", 160)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "A cup has 1 to 30 events"),
        ("tron," * 31, "A cup has 1 to 30 events"),
        ("final tron", "A cup has 1 to 30 events"),
        ("shrot", "ready-made cup: short"),
        ("short, tron", "takes no more events"),
        ("rounds=8, kurve", "Name the game before"),
        ("final kurve, tron", "comes last"),
        ("tron, final kurve, final tron", "one final"),
        ("kurve rounds=2,5", "a whole number"),
        (" " * 10_001, "at most 10000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_a_cup_that_cannot_be_read_is_refused_with_the_cause(typed, cause):
    with pytest.raises(ValueError, match=cause):
        read_cup(typed)


def test_the_ready_made_cups_are_as_long_as_the_manual_says(pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "cups.md").read_text(encoding="utf-8")
    for cup in READY_MADE:
        row = next(line for line in manual.splitlines() if line.startswith(f"| `{cup.key}`"))
        assert row.endswith(f"| {cup.programme.minutes(12)} minutes |")


@pytest.mark.parametrize("cup", READY_MADE, ids=lambda cup: cup.key)
def test_no_two_arena_events_of_a_ready_made_cup_are_alike_and_most_let_the_crashed_come_back(cup):
    arenas = [event for event in cup.programme.events if "mode" in event.options]
    assert len({(event.game.name, event.options["mode"]) for event in arenas}) == len(arenas)
    assert sum(event.options["mode"] != "classic" for event in arenas) > len(arenas) / 2
    assert all(event.options["shields"] and event.game.filled(3, event.options) == 6 for event in arenas)
    assert cup.programme.final.options["mode"] == "classic"
