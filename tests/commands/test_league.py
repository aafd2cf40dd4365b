import json
import subprocess
import sys
from pathlib import Path

import pytest

from netgame.commands import main
from netgame.duel import league
from netgame.duel.names import short_names
from netgame.duel.records import Job, Showing
from netgame.duel.tally import Tally

CHOOSE = "class Bot:\n    def choose(self, view):\n        "
CLASS = {
    "ed/bot.py": "\ufeffimport random\n" + CHOOSE + "return random.choice(view['legal'])",
    "broken.py": "class Bot(",
    "sleeper.py": "import time\n" + CHOOSE + "time.sleep(100)",
    "crasher.py": "import os\n" + CHOOSE + "os._exit(9) if len(view['legal']) < 8 else print('hm')\n        return '5'",
    "di/bot.py": "from netgame import games\n"
    + CHOOSE
    + "return games.load('tictactoe').bot('normal', 1).choose(view)",
}


@pytest.fixture
def run(tmp_path):
    for name, source in CLASS.items():
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_text(source, encoding="utf-8")

    def run(words):
        command = [sys.executable, "-m", "netgame", "league", "tictactoe", *words.split(), "--data-dir", "replays"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)

    return run


@pytest.mark.slow
def test_a_class_of_five_gets_the_same_ranking_from_one_job_and_from_two(run):
    reports = [json.loads(run(f"{' '.join(CLASS)} --matches 2 --budget 0.2 --json --jobs {n}").stdout) for n in (1, 2)]
    one, two = ([(bot["place"], bot["name"], bot["against"]) for bot in report["bots"]] for report in reports)
    assert one == two and [name for _, name, _ in one] == ["di", "ed", "crasher", "sleeper", "broken"]
    di, _, crasher, sleeper, broken = reports[0]["bots"]
    assert di["wins"] >= 7 and broken["losses"] == 8 and "SyntaxError" in broken["forfeit"]
    assert "ended its process, with exit status 9" in {match["fault"] for match in crasher["lost"]}
    assert {match["fault"] for match in sleeper["lost"]} == {"used up its 0.2 s for the match"}


def test_the_report_has_a_ranking_a_cross_table_the_forfeits_and_the_best_match(run, tmp_path, capsys):
    done = run("broken.py */bot.py --matches 4 --jobs 1")
    ranking, table, notes = (part.splitlines() for part in done.stdout.split("\n\n"))
    assert [row.split()[:2] for row in ranking[1:]] == [["1", "di"], ["2", "ed"], ["3", "broken"]]
    assert "0% (0% to 32%)" in ranking[3] and table[3].split() == ["3", "broken", "0", "0", "-"]
    assert notes[0].startswith("broken forfeited. It cannot be loaded: SyntaxError")
    assert done.stderr.count("forfeits") == 1 and "12 of 12 matches" in done.stderr
    best = int(notes[1].removeprefix("Watch di against ed: netgame replay ").split()[0])
    main(["history", "--data-dir", str(tmp_path / "replays"), "--json"])
    shown = next(match for match in json.loads(capsys.readouterr().out)["matches"] if match["id"] == best)
    assert (set(shown["scores"]), shown["winners"]) == ({"di", "ed"}, ["di"])


@pytest.mark.parametrize(
    ("sources", "names"),
    [
        ("di/bot.py ed/bot.py ed/other.py", "di ed other"),
        ("di/src/bot.py ed/src/bot.py ed/old/Bot.py", "di ed old"),
        ("easy easy a/x.py a/x.py b/x.py", "easy easy2 a a2 b"),
        ("hard di/hard.py", "hard di"),
    ],
)
def test_files_of_one_name_are_named_by_their_folders(sources, names):
    assert short_names([Path(word) if "." in word else word for word in sources.split()]) == names.split()


@pytest.mark.parametrize("workers", [1, 2, 60])
def test_each_pair_plays_each_seed_once_under_the_same_number(workers):
    jobs = [job for batch in league.batches(4, range(1, 8), 5, workers) for job in batch]
    assert len({(job.lineup, job.seed) for job in jobs}) == 42 and [job.id for job in jobs] == list(range(5, 47))
    assert jobs == [job for batch in league.batches(4, range(1, 8), 5, 3) for job in batch]


@pytest.mark.parametrize(
    ("results", "ranking"),
    [
        ([(1, 0), (0, 2), (0, 3), (1, 2), (3, 1), (2, 3)], [(1, 1), (2, 0), (3, 2), (4, 3)]),
        ([(0, 1), (1, 2), (2, 0)], [(1, 0), (1, 1), (1, 2)]),
    ],
)
def test_those_who_are_level_are_parted_by_their_own_matches_or_share_a_place(results, ranking):
    tallies = [Tally("") for _ in ranking]
    for winner, loser in results:
        tallies[winner].add(Job(1, 1, (winner, loser)), Showing("won"))
        tallies[loser].add(Job(1, 1, (winner, loser)), Showing("lost"))
    assert league.ranking(tallies) == ranking


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("tron easy", "2 to 200 bots, not 1"),
        ("guess easy hard", "exactly 1 player"),
        ("tron easy */nobody.py", "no file '*/nobody.py'"),
        ("tron easy .", "'.' is a folder"),
        ("tron easy easy easy --matches 400000", "at most 1000000 matches"),
        ("tron easy easy --budget 0", "from 0.001"),
    ],
)
def test_wrong_arguments_are_named(words, cause, capsys):
    assert main(["league", *words.split()]) == 2
    assert cause in capsys.readouterr().err
