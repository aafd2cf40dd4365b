import pytest

from netgame.games.events import READY_MADE, read_event


@pytest.mark.parametrize(
    ("typed", "played"),
    [
        ("millebornes", {"target": 0, "trip": 700}),
        ("millebornes target=5000", {"target": 5000, "trip": 700}),
        ("kurve speed=160", {"rounds": 8, "speed": 160}),
        ("kurve Rounds=0", {"rounds": 0}),
        ("tron target=30", {"rounds": 0, "target": 30}),
        ("tron minutes=10", {"rounds": 0, "minutes": 10}),
        ("tron minutes=10 rounds=3", {"rounds": 3, "minutes": 10}),
    ],
)
def test_what_is_left_out_is_short_and_what_is_given_holds(typed, played):
    event = read_event(typed)
    assert played.items() <= event.options.items()
    assert read_event(str(event)) == event


def test_the_ready_made_cups_are_as_long_as_the_manual_says(pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "cups.md").read_text(encoding="utf-8")
    for cup in READY_MADE:
        row = next(line for line in manual.splitlines() if line.startswith(f"| `{cup.key}`"))
        assert row.endswith(f"| {cup.programme.minutes(12)} minutes |")
