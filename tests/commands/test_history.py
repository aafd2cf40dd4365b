import json
from contextlib import closing

import pytest

from netgame.commands import main
from netgame.store.database import Store
from netgame.store.files import DATABASE
from netgame.store.records import Entry, Result
from tests.store.samples import restore


@pytest.fixture
def history(tmp_path, capsys):
    def run(*flags):
        assert main(["history", "--data-dir", str(tmp_path), *flags]) == 0
        return capsys.readouterr().out

    return run


def test_json_ranks_the_present_party_and_lists_the_matches_of_all(tmp_path, history):
    restore(tmp_path, 1)
    report = json.loads(history("--json"))
    assert [(row["name"], row["points"]) for row in report["standings"]] == [("Кирилл", 6), ("Åsa", 3), ("Jürgen", 1)]
    assert report["parties"] == [
        {"party": 1, "standings": [{"name": "Åsa", "points": 2, "won": 1, "drawn": 0, "lost": 0}]}
    ]
    first, second = report["matches"]
    assert first.pop("finished").endswith("Z")
    assert first == {
        "id": 1, "game": "tictactoe", "scores": {"Åsa": 1, "Bot": 0}, "party": 1, "winners": ["Åsa"], "replay": True
    }  # fmt: skip
    assert (second["party"], second["replay"]) == (2, False)


def test_cups_are_listed_with_their_events_standings_and_champion(tmp_path, history):
    restore(tmp_path, 2)
    (cup,) = json.loads(history("--json"))["cups"]
    assert (cup["party"], cup["champion"]) == (2, ["Jürgen"])
    assert [(row["name"], row["place"], row["points"]) for row in cup["standings"]] == [
        ("Jürgen", 1, 10),
        ("Кирилл", 2, 2),
        ("Åsa", 3, 2),
    ]
    assert [(event["game"], event["final"], event["state"], event["points"]) for event in cup["events"]] == [
        ("plump", False, "played", {"Jürgen": 10, "Åsa": 2, "Кирилл": 2}),
        ("tictactoe", True, "played", {}),
    ]
    assert "plump, tictactoe (final). Champion: Jürgen" in history()


def test_text_has_a_podium_and_the_earlier_parties(tmp_path, history):
    restore(tmp_path, 1)
    text = history()
    assert "Кирилл 20*, Åsa 14, Jürgen 9" in text and "Party 1\n\nPlace" in text
    podium = [
        "           Кирилл",
        "   Åsa    +-------+",
        "+-------+ |   1   |  Jürgen",
        "|   2   | |       | +-------+",
        "|       | |       | |   3   |",
    ]
    assert "\n".join(podium) in text


def test_equal_points_share_a_step_as_in_the_window_and_over_telnet(tmp_path, history):
    with closing(Store(tmp_path)) as store:
        store.finish(Result(1, "tron", [Entry("Åsa", 1, "won", 1), Entry("Bo", 0, "lost", 1)]), b"")
    assert "|   1   | |   1   |" in history()


def test_no_database_is_an_empty_history(tmp_path, history):
    assert json.loads(history("--json")) == {"party": 1, "standings": [], "matches": [], "parties": [], "cups": []}
    assert history().startswith("No match has finished")
    assert not list(tmp_path.iterdir())


def test_a_damaged_database_is_one_line_and_status_1(tmp_path, capsys):
    (tmp_path / DATABASE).write_bytes(b"rubbish" * 200)
    assert main(["history", "--data-dir", str(tmp_path)]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "is damaged" in line
