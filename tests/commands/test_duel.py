import json
import subprocess
import sys

import pytest

from netgame.commands import main

UNRULY = """
import os, re

class Bot:
    def choose(self, view):
        print("thinking")
        if view["seat"] == 0:
            re.match("(a*)*b", "a" * 99)  # Holds the interpreter's lock for ever.
        os._exit(7)
"""


def duel(folder, *words):
    command = [sys.executable, "-m", "netgame", "duel", *map(str, words), "--data-dir", str(folder)]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_report_does_not_depend_on_the_jobs_and_a_lost_seed_repeats_alone(tmp_path, capsys):
    def report(*words):
        bots = json.loads(duel(tmp_path, "tictactoe", "easy", "normal", "--json", *words).stdout)["bots"]
        return [
            (bot["name"], bot["wins"], bot["draws"], bot["losses"], [m["seed"] for m in bot["lost"]]) for bot in bots
        ]

    easy, normal = report("--jobs", 1)
    assert [easy, normal] == report("--jobs", 3)
    assert easy[1:4] == normal[1:4][::-1] and sum(easy[1:4]) == 20 and len(easy[4]) == easy[3] > easy[1]
    seed = easy[4][-1]
    text = duel(tmp_path, "tictactoe", "easy", "normal", "--matches", 1, "--seed", seed).stdout
    assert f"easy lost with seed {seed} (replay 41)." in text and "100% (21% to 100%)" in text
    assert main(["replay", "41", "--data-dir", str(tmp_path), "--screenshot", str(tmp_path / "last.png")]) == 0
    capsys.readouterr()
    main(["history", "--data-dir", str(tmp_path), "--json"])
    history = json.loads(capsys.readouterr().out)
    assert (history["matches"][-1]["winners"], history["standings"]) == (["normal"], [])


def test_a_bot_that_hangs_or_ends_its_process_loses_and_the_run_goes_on(tmp_path):
    (bot := tmp_path / "unruly.py").write_text(UNRULY)
    done = duel(tmp_path, "tictactoe", bot, "easy", "--matches", 2, "--jobs", 1, "--timeout", 1, "--json")
    unruly, easy = json.loads(done.stdout)["bots"]
    assert (done.returncode, unruly["losses"], easy["wins"]) == (0, 2, 2)
    assert f"Seed 1: {bot} loses. It gave no answer within 1 s." in done.stderr
    assert f"Seed 2: {bot} loses. It ended its process, with exit status 7." in done.stderr


def test_a_file_that_cannot_be_loaded_stops_the_run_in_one_line(tmp_path):
    (bot := tmp_path / "broken.py").write_text("class Bot(")
    done = duel(tmp_path, "tron", bot, "easy")
    assert (done.returncode, done.stdout) == (1, "")
    assert len(done.stderr.splitlines()) == 1 and "broken.py, line 1" in done.stderr


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("tron hrad easy", "no file 'hrad'. Name a Python file with a class Bot, or one of easy, normal, hard."),
        ("tictactoe easy", "exactly 2 players"),
        ("chess easy easy", "no game called"),
        ("tron easy easy --matches 0", "from 1 to 1000000"),
        ("tron easy easy -o laps=3", "no option 'laps'"),
    ],
)
def test_wrong_arguments_are_named(words, cause, capsys):
    assert main(["duel", *words.split()]) == 2
    assert cause in capsys.readouterr().err
