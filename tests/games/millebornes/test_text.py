import os
from pathlib import Path

import pytest

from netgame.games.millebornes.moves import needs, refusal
from netgame.games.millebornes.scoring import ITEM_NAMES
from netgame.games.millebornes.view import CarView, MilleBornesView, Pending, Sheet, SheetRow
from tests.games.millebornes.stacked import GAME, TABLES, random_play, solo, stacked

NAMES = ["Ann", "Bo", "Cy", "Di"]
LONG_NAMES = [letter * 20 for letter in "ABCDEF"]


@pytest.mark.parametrize(("players", "teams"), TABLES)
def test_the_picture_is_ascii_in_80_columns_and_offers_every_play(players, teams):
    match = GAME.start(players, {"teams": teams, "trip": 700, "target": 1000}, seed=players)
    names = LONG_NAMES[:players]
    for _ in random_play(match, 3):
        view = match.view(match.to_move[0] if match.to_move else None)
        lines = GAME.picture(view, names)
        assert all(len(line) <= 80 and line.isascii() and line.isprintable() for line in lines)
        offered = "\n".join(lines).partition("Type:")[2].split("|")
        plays = [GAME.read_move(text.strip(), view, names) for text in offered if text and "CARD" not in text]
        assert plays == [move for move in view["legal"] if not move.startswith("discard")]
        assert GAME.status(view, names)[-1] in ".!"
        assert GAME.tell(view["events"][-1], names)[-1] in ".!"


def test_a_spectator_is_shown_no_hand():
    assert "hand" not in "".join(GAME.picture(stacked().view(None), NAMES[:2]))


@pytest.mark.parametrize(
    ("typed", "names", "teams", "move"),
    [
        ("flat Cy", NAMES, False, "flat 2"),
        ("  FLAT  bO ", NAMES, False, "flat 1"),
        ("flat Di", NAMES, True, "flat 1"),
        ("flat 3", NAMES, True, "flat 1"),
        ("flat", NAMES, True, "flat 1"),
        ("flat", NAMES, False, "flat"),
        ("flat 1", ["Ann", "Bo", "1", "Di"], False, "flat 2"),
        ("flat STRASSE", ["Ann", "Bo", "Cy", "Straße"], False, "flat 3"),
        ("flat Zed", NAMES, False, "flat Zed"),
        ("discard 100", ["Ann", "100", "Cy", "Di"], False, "discard 100"),
        ("", NAMES, False, ""),
    ],
)
def test_people_type_names_for_seats(typed, names, teams, move):
    assert GAME.read_move(typed, stacked(players=4, teams=teams).view(0), names) == move


def test_a_reason_names_the_player():
    reason = refusal(stacked(holding={0: "flat"}).view(0), "flat 1")
    assert GAME.with_names(reason, ["Ann", r"\1"]).startswith(r"You cannot hit \1, who is stopped")


@pytest.mark.parametrize(
    ("script", "wanted"),
    [
        ("", "a green light"),
        ("0 go, 1 stop 0", "a green light"),
        ("0 go, 1 flat 0", "a spare tyre, then a green light"),
        ("0 right-of-way, 0 -, 1 empty 0", "fuel"),
        (solo("go 75"), "925 km more"),
        ("0 go, 1 limit 0", "1000 km more, at most 50 at a time"),
    ],
)
def test_the_view_says_what_a_car_needs_next(script, wanted):
    match = stacked(script)
    assert needs(match.view(0)) == f"You need {wanted}."
    assert needs(match.view(None), 0) == f"Needs {wanted}."


def test_the_manual_names_every_option_and_view_key():
    docs = Path(__file__).parents[3] / "docs"
    common = (docs / "python.md").read_text(encoding="utf-8").partition("### Views")[2]
    manual = (docs / "games/millebornes.md").read_text(encoding="utf-8") + common
    keys = [key for shape in (MilleBornesView, CarView, Pending, Sheet, SheetRow) for key in shape.__annotations__]
    keys += [*ITEM_NAMES, *(option.key for option in GAME.options)]
    assert [key for key in keys if f"`{key}`" not in manual] == []


def test_a_playthrough_reads_as_it_did():
    """Run with UPDATE_GOLDEN=1 to rewrite the file, then read the difference."""
    script = (
        "0 go, 1 limit 0, 0 pass, 2 go, 0 50, 1 flat 2, 2 coup, 2 200, 0 end-limit, 1 go, 2 200, "
        "0 accident 1, 1 pass, 1 driving-ace, 1 go, 2 100, 0 200, 1 discard spare, 2 100, 0 75, 1 100, "
        "2 100, 2 extend, 0 stop 2, 2 pass, 1 100, 2 go, 0 100, 1 75, 2 100, 0 25, 1 50, 2 100, 0 50, "
        "1 empty 0, 0 pass, 2 100"
    )
    names, lines, told = NAMES[:3], [], 0
    decks = stacked(script, players=3, trip=700, target=0).dealer.dealt
    match = GAME.start(3, {"trip": 700, "target": 0}, decks=decks)
    for step in [*script.split(", "), None]:
        view = match.view(int(step[0]) if step else None)
        lines += [f"* {GAME.tell(event, names)}" for event in view["events"] if event["n"] > told]
        told = view["events"][-1]["n"]
        if view["phase"] != "turn" or told % 10 == 1:
            lines += ["", *GAME.picture(view, names), GAME.status(view, names), ""]
        if step:
            lines.append(f"{names[view['seat']]}> {step[2:]}")
            match.play(view["seat"], step[2:])
    golden = Path(__file__).with_name("playthrough.txt")
    if os.environ.get("UPDATE_GOLDEN"):
        golden.write_text("\n".join(lines), encoding="utf-8")
    assert "\n".join(lines) == golden.read_text(encoding="utf-8")
