"""mypy finds planted typos, in a user's program and in a board, and has nothing against the lines without one."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

PROGRAM = """
from netgame import games
from netgame.client.window.boards.base import TableBoard
from netgame.client.window.boards.state import TableState
from netgame.client.window.draw.box import Box
from netgame.client.window.ui import Ui
from netgame.games.guess.view import GuessView
from netgame.games.plump.view import PlumpView

games.load("plump").start(4).play(0, "bid 1")
games.load("plump").start(4).plya(0, "bid 1")  # attr-defined
games.load("plump").start(4).view(0)["hnad"]  # typeddict-item
games.load("plump").bot().choose(games.load("plump").start(4).view(0))
games.load("plump").bot().choose(games.load("guess").start(1).view(0))  # arg-type
games.load("kurve").bot("hard")
games.load("kurve").bto("hard")  # attr-defined


def any_game(name: str) -> None:
    game = games.load(name)
    match = game.start(2, seed=1)
    match.play(0, game.bot("easy").choose(match.view(0)))


class Board(TableBoard[PlumpView]):
    def draw(self, ui: Ui, box: Box, table: TableState[PlumpView]) -> None:
        print(table.view["trump_card"])
        print(table.view["trump_crad"])  # typeddict-item
        event = table.view["events"][-1]
        if event["kind"] == "bid":
            print(event["bid"])
            print(event["bdi"])  # typeddict-item
        print(event["kind"] == "trik")  # comparison-overlap

    def sound(self, table: TableState[GuessView]) -> str:  # override
        return "card"
"""


@pytest.mark.slow
def test_mypy_reports_each_planted_typo_and_nothing_else(tmp_path):
    pytest.importorskip("mypy")
    program = tmp_path / "program.py"
    program.write_text(PROGRAM)
    command = [sys.executable, "-m", "mypy", "--strict", str(program)]
    report = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True).stdout
    found = {(int(line), code) for line, code in re.findall(r":(\d+): error: .*\[([a-z-]+)\]$", report, re.M)}
    planted = {(n, line.split("  # ")[1]) for n, line in enumerate(PROGRAM.splitlines(), 1) if "  # " in line}
    assert found == planted, report
