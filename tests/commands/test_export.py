"""`netgame history --html` and `--csv`."""

import csv
import re
import shutil
from contextlib import closing
from datetime import datetime
from html.parser import HTMLParser
from pathlib import Path

import pytest

from netgame.commands import main
from netgame.present import keepsake
from netgame.present.last_round import last_round
from netgame.store.cups import champion
from netgame.store.database import Reader, Store
from netgame.store.files import DATABASE
from netgame.store.records import Entry, Result

STORED = Path(__file__).parents[1] / "promises/stored"
GUARDED = ["<script>x</script>", '"><img/src=x>', "=1+1", "@SUM(A1)", "-2", "+3", "007", "true", "March1"]
AWKWARD = [*GUARDED, "Mark", 'ü,"b"', "a;=1+1;"]


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts, self.sources = set(), [], []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.sources += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, text):
        self.texts.append(text)


def store_awkward_names(folder):
    with closing(Store(folder)) as store:
        store.finish(Result(1, "plump", [Entry("Earlier", 1, "won", place=1)]), b"")
        store.new_party()
        entries = [Entry(name, -n, "lost", 12 - n, place=n + 1, side=n) for n, name in enumerate(AWKWARD)]
        store.finish(Result(2, "kurve", entries), b"")
        store.new_party()


def history(folder, *flags):
    return main(["history", "--data-dir", str(folder), *map(str, flags)])


def test_a_cup_of_1_1_0_has_its_champion_and_its_events_and_needs_no_other_file(tmp_path):
    folder = shutil.copytree(STORED / "1.1.0/evening", tmp_path / "data")
    cup = next(cup for cup in Reader(folder).cups() if cup.decided)
    assert history(folder, "--html", tmp_path / "e.html", "--party", cup.party) == 0
    page = Page(tmp_path / "e.html")
    assert all(name in " ".join(page.texts) for name in champion(cup)) and "Event 1" in page.texts
    assert page.sources == [] and re.search(r"Zoë +5 +\*\nOwner +\* 11", " ".join(page.texts))


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
def test_every_stored_arena_gives_a_picture_with_its_players_names(tmp_path, release):
    reader = Reader(shutil.copytree(STORED / release / "evening", tmp_path / "data"))
    pictures = {result.game: (result, last_round(reader.replay(result.id))) for result in reader.results()}
    assert pictures["plump"][1] is None and last_round(b"damaged") is None
    for result, picture in pictures["kurve"], pictures["tron"]:
        assert picture.png[1:4] == b"PNG" and picture.colours.keys() == {entry.name for entry in result.entries}


def test_the_page_is_of_the_newest_party_with_a_result_and_names_stay_text(tmp_path):
    store_awkward_names(tmp_path)
    assert history(tmp_path, "--html", tmp_path / "e.html") == 0
    page = Page(tmp_path / "e.html")
    assert set(AWKWARD) <= set(page.texts) and "Earlier" not in page.texts
    assert not page.tags & {"script", "img"}


def test_an_evening_that_ends_after_midnight_keeps_its_date():
    finished = datetime(2026, 3, 7, 1, 30).astimezone().isoformat()
    evening = keepsake.Evening([Result(1, "guess", [Entry("Åsa", 7, "won")], finished=finished)], [])
    assert keepsake.file_name(evening) == "netgame-2026-03-06.html" and "Friday, 6 March" in keepsake.page(evening)


def test_a_spreadsheet_gets_every_result_and_takes_no_name_for_a_formula_or_a_number(tmp_path):
    store_awkward_names(tmp_path)
    assert history(tmp_path, "--csv", tmp_path / "e.csv") == 0
    with open(tmp_path / "e.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["name"] for row in rows] == ["Earlier", *(f"'{name}" for name in GUARDED), "Mark", 'ü,"b"', "a;'=1+1;'"]
    assert [rows[2][key] for key in ("party", "match", "game", "place", "score")] == ["2", "2", "kurve", "2", "-1"]


@pytest.mark.parametrize(
    ("flags", "status", "cause"),
    [
        (("--html", "nowhere/e.html"), 1, "No such file"),
        (("--html", "e.html", "--party", "9"), 1, "No match has finished in party 9"),
        (("--csv", DATABASE), 2, "overwrite the database"),
        (("--html", "e", "--csv", "e"), 2, "two different files"),
        (("--party", "1"), 2, "Give --html"),
    ],
)
def test_a_file_that_cannot_be_written_names_the_cause(tmp_path, monkeypatch, capsys, flags, status, cause):
    store_awkward_names(tmp_path)
    monkeypatch.chdir(tmp_path)
    assert history(tmp_path, *flags) == status
    assert cause in capsys.readouterr().err and len(Reader(tmp_path).results()) == 2
