"""Programs that follow a release's manual run today. manual/ holds its examples as they stood; never edit them."""

import json
import runpy
from pathlib import Path

import pytest

from netgame import games
from netgame.commands import main
from netgame.testing import Server

MANUAL = Path(__file__).with_name("manual") / "1.1.0"


def run(example):
    return runpy.run_path(str(MANUAL / f"{example}.py"))


@pytest.mark.parametrize("example", ["server_in_a_test", "table_game", "arena_match", "guess"])
def test_the_examples_own_assertions_hold(example):
    run(example)


def test_the_table_bot_plays_a_match():
    with Server(seed=5) as server:
        scores = run("table_bot")["play"](server.client("Acer"))
    assert len(scores) == 2 and scores["Acer"] > 0


def test_the_arena_bot_outlives_any_straight_line():
    with Server() as server:
        assert run("arena_bot")["play"](server.client("Dodger"))["Dodger"] > 8


def test_the_first_crash_is_saved_as_a_picture(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("first_crash")
    assert (tmp_path / "crash.png").read_bytes().startswith(b"\x89PNG")


def test_plump_says_why_a_move_is_refused(capsys):
    run("plump_refusal")
    assert f"# {capsys.readouterr().out}" in (MANUAL / "plump_refusal.py").read_text(encoding="utf-8")


def test_the_learning_environment_runs_to_the_end_of_its_match():
    pytest.importorskip("pettingzoo")
    assert run("learning")["env"].unwrapped.match.winners


@pytest.mark.parametrize(
    ("bot", "game", "option"),
    [
        ("circler", "kurve", "rounds=1"),
        ("starter_arena_bot", "tron", "rounds=1"),
        ("starter_table_bot", "plump", "cards=2"),
    ],
)
def test_a_bot_file_plays_a_duel_without_a_fault(bot, game, option, tmp_path, capsys):
    flags = ["-o", option, "--matches=1", "--jobs=1", f"--data-dir={tmp_path}", "--json"]
    assert main(["duel", game, str(MANUAL / f"{bot}.py"), "easy", *flags]) == 0
    ours, _ = json.loads(capsys.readouterr().out)["bots"]
    assert ours["wins"] + ours["draws"] + ours["losses"] == 1 and not any(lost["fault"] for lost in ours["lost"])
    assert {"name", "interval", "mean_score", "ms_per_move", "slowest_ms"} <= ours.keys()


def test_every_member_in_the_manuals_tables_is_still_there():
    table, arena = games.load("plump").start(2), games.load("kurve").start(2)
    with Server() as server:
        today = {"client": dir(server.client("Ann")), "server": dir(server), "view": table.view(0)}
    today |= {"table match": dir(table), "arena match": dir(arena), "arena": dir(arena.arena)}
    for line in (MANUAL / "members.txt").read_text(encoding="utf-8").splitlines():
        owner, names = line.split(": ")
        assert set(names.split()) <= set(today[owner]), owner
