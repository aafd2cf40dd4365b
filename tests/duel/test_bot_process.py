"""A bot file in its own process."""

import os
import pickle
import re
import subprocess
import sys
import time
from contextlib import closing

import pytest

from netgame import games
from netgame.duel.bot_process import BotFault, BotProcess, Unloadable
from tests.duel.support import outcomes, play, play_seeds

VIEW = {"legal": ["9"]}


def answer_of(path):
    with closing(BotProcess(path, games.load("tictactoe"))) as bot:
        bot.begin()
        return bot.move(VIEW)


def test_each_bot_has_its_own_helper(write, tmp_path):
    di, ed = (write("helper.move(*seen)", "import helper", f"{name}/bot.py") for name in ("di", "ed"))
    perfect = "from netgame import games\nmove = games.load('tictactoe').bot('hard', 1).choose"
    (tmp_path / "di/helper.py").write_text(perfect)
    (tmp_path / "ed/helper.py").write_text("def move(view): return view['legal'][0]")
    assert [outcomes(each) for each in play_seeds("tictactoe", [ed, di], (1, 2))] == [["lost", "won"]] * 2


def test_a_bots_luck_is_the_same_whatever_its_rival_draws(write):
    lucky = write("random.choice(seen[0]['legal'])", "import random", "lucky.py")
    plain = write("seen[0]['legal'][0]", name="rival.py")
    alone = play("plump", lucky, plain).replay
    meddling = write("random.seed(7) or seen[0]['legal'][0]", "import random", "rival.py")
    assert play("plump", lucky, meddling).replay == alone


@pytest.mark.parametrize("draw", ["random.choice", "__import__('numpy').random.choice"])
def test_a_seed_repeats_a_bot_that_plays_at_random(write, draw):
    bot = write(f"{draw}(seen[0]['legal'])", "import random")
    first, other, again = play_seeds("tictactoe", [bot, "easy"], (1, 3, 1))
    assert first.replay == again.replay != other.replay


SCRIPT = """
import multiprocessing, pickle, sys

class Model:
    def __init__(self, square): self.square = square

def ask(model): return model.square

class Bot:
    def choose(self, view):
        with open("model.pickle", "rb") as file, multiprocessing.get_context(METHOD).Pool(1) as pool:
            return pool.apply(ask, [pickle.load(file)])

assert not sys.stdin.read()
if __name__ == "__main__":
    with open("model.pickle", "xb") as file:
        pickle.dump(Model("9"), file)
"""


@pytest.mark.parametrize(("name", "method"), [("bot.py", "spawn"), ("my.bot.txt", "spawn"), ("bot.py", None)])
def test_a_bot_finds_its_files_classes_and_workers_as_the_script_does(tmp_path, name, method):
    (path := tmp_path / name).write_text(SCRIPT.replace("METHOD", repr(method)))
    subprocess.run([sys.executable, name], cwd=tmp_path, stdin=subprocess.DEVNULL, check=True)
    assert answer_of(path) == "9"


def test_a_module_beside_a_bot_comes_before_an_installed_one_but_a_bot_may_be_called_random(write, tmp_path):
    (tmp_path / "pytest.py").write_text("SQUARES = '9'")
    assert answer_of(write("random.choice(pytest.SQUARES)", "import pytest, random", "random.py")) == "9"


def test_a_file_as_notepad_saves_it_works_with_a_dataclass(tmp_path):
    source = "from __future__ import annotations\nimport dataclasses\n@dataclasses.dataclass\n"
    source += "class Bot:\n    åtta: int = 8\n    def choose(self, view): return str(self.åtta)\n"
    (path := tmp_path / "min bot.py.txt").write_text(source, encoding="utf-8-sig", newline="\r\n")
    assert answer_of(path) == "8"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b"def (", r"cannot be loaded: SyntaxError.*bot.py, line 1"),
        (b"\nimport no_such_module", r"No module named 'no_such_module' \(bot.py, line 2\)"),
        (b"import os; os._exit(3)", "cannot be loaded: it ended its process, with exit status 3"),
        (b"class Robot: pass", r"needs a class Bot with choose\(self, view\) to play TicTacToe"),
        (b"class Bot:\n    def choose(self, arena, seat): pass", r"choose\(self, view\)"),
        *[("\n\nAUTHOR = 'Jörg'".encode(encoding), "not saved as UTF-8") for encoding in ("utf-16", "cp1252")],
    ],
)
def test_a_file_that_cannot_play_says_why(tmp_path, source, cause):
    (path := tmp_path / "bot.py").write_bytes(source)
    with pytest.raises(Unloadable, match=cause):
        answer_of(path)


def test_an_error_in_a_helper_names_the_helpers_line(write, tmp_path):
    (tmp_path / "helper.py").write_text("def move():\n    return 1 / 0")
    with pytest.raises(BotFault, match=re.escape("(helper.py, line 2)")):
        answer_of(write("helper.move()", "import helper"))


def test_what_a_bot_leaves_in_an_open_file_is_written(write, tmp_path):
    answer_of(write("log.write('noted') and '9'", "log = open('log', 'w')"))
    assert (tmp_path / "log").read_text() == "noted"


@pytest.mark.skipif(sys.platform != "linux", reason="Looks into /proc.")
def test_a_bot_that_dies_is_missed_at_once_and_its_workers_end_with_it(write, tmp_path):
    before = (
        "import os, time\nif not (pid := os.fork()): time.sleep(100)\nprint(pid, file=open('pid', 'w'), flush=True)"
    )
    with pytest.raises(BotFault, match="ended its process, with exit status 7"):
        answer_of(write("os._exit(7)", before))
    command = f"/proc/{int((tmp_path / 'pid').read_text())}/cwd"
    assert any(not os.path.exists(command) or time.sleep(0.05) for _ in range(200))


def test_a_budget_holds_for_a_match_and_is_new_for_the_next(write):
    slow = write("time.sleep(0.04 * seen[0]['seat']) or seen[0]['legal'][0]", "import time")
    second, first = (each.showings[0] for each in play_seeds("plump", [slow, "easy"], (2, 1), budget=0.1))
    assert (second.fault, second.outcome) == ("used up its 0.1 s for the match", "lost") and second.moves <= 3
    assert not first.fault and first.moves > 3


@pytest.mark.parametrize("name", games.NAMES)
def test_games_matches_views_and_bots_can_be_sent_to_a_worker(name):
    game = pickle.loads(pickle.dumps(games.load(name)))
    match = game.start(min(game.max_players, 2), seed=1)
    for level in ("easy", "normal", "hard"):
        bot = game.bot(level, 1)
        if hasattr(match, "arena"):
            match = game.start(2, seed=1)
            while match.arena.tick < 15:
                match.step({0: bot.choose(match.arena, 0)})
            twin, twin_bot, arena = pickle.loads(pickle.dumps((match, bot, match.arena)))
            assert twin.arena.heads == arena.heads == match.arena.heads
            for _ in range(30):
                twin.step({0: twin_bot.choose(twin.arena, 0)})
            assert 0 in twin.arena.heads
        else:
            twin, twin_bot = pickle.loads(pickle.dumps((match, bot)))
            assert twin_bot.choose(twin.view(0)) == bot.choose(match.view(0))
