import json
import socket
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from netgame import games
from netgame.client.bots.autopilot import Autopilot
from netgame.client.bots.group import BotGroup, BotGroupError, Orders
from netgame.client.link import Link
from netgame.commands import main
from netgame.protocol import requests
from netgame.protocol.text import parse_address
from netgame.testing import Server
from tests.commands.programs import Programs, report


@pytest.fixture
def server(tmp_path):
    with Server(realtime=True, data_dir=tmp_path) as server:
        yield server


@pytest.fixture
def group(server):
    """Starts a group in a thread, as another command would be. Gives its future report."""
    squads = []

    def start(game, count, room="", **options):
        orders = Orders(*parse_address(server.address), games.load(game), count, {"pace": 0} | options, room)
        squads.append(BotGroup(orders))
        return threads.submit(squads[-1].run)

    with ThreadPoolExecutor(4) as threads:
        yield start
        for started in squads:
            started.stopping.set()


def one_line(capsys):
    out, error = capsys.readouterr()
    assert (out, error.count("\n")) == ("", 1)
    return error


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("127.0.0.1:1", "--game"),
        ("127.0.0.1:x --game kurve", "1 to 65535"),
        ("--game kurve", "ADDRESS is missing"),
        (f"--game kurve --bot {__file__} {__file__}", "ADDRESS is missing"),
        (f"--game kurve --bot {__file__} 127.0.0.1:x", "1 to 65535"),
        (f"--bot {__file__} --game kurve 127.0.0.1:x", "1 to 65535"),
        ("127.0.0.1:1 --game plump --count 6", "1 to 5"),
        ("127.0.0.1:1 --game kurve --name a --name b", "--name once for each --bot"),
        ("127.0.0.1:1 --game kurve --level best", "easy"),
        ("127.0.0.1:1 --game kurve --seconds -1", "0 to 1000000"),
        ("127.0.0.1:1 --game kurve -o speed=1", "60 to 240"),
    ],
)
def test_wrong_arguments_exit_2_with_one_line(capsys, arguments, cause):
    assert main(["bots", *arguments.split()]) == 2
    assert cause in one_line(capsys)


def test_an_unreachable_server_is_named(capsys):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        assert main(["bots", address, "--game", "kurve"]) == 1
    assert address in one_line(capsys)


def test_the_password_must_be_right(capsys):
    with Server(realtime=True, password="sesame") as server:
        arguments = ["bots", f" LocalHost:{server.address.partition(':')[2]} ", "--game", "guess", "--password"]
        assert main([*arguments, "barley"]) == 1
        assert "password" in one_line(capsys)
        assert main([*arguments, "sesame"]) == 0
        assert "final scoreboard" in capsys.readouterr().out


def test_a_lone_client_gets_the_opponents_that_the_game_needs(server, capsys):
    assert main(["bots", server.address, "--game", "tictactoe", "--count", "1", "-o", "pace=0", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert len(report.pop("scores")) == 2
    assert report == {"finished": True, "reconnects": 0}


def test_several_commands_share_a_server(group):
    reports = [future.result(30) for future in [group("plump", 3, cards=2) for _ in range(3)]]
    assert all(report["finished"] for report in reports)
    assert len({name for report in reports for name in report["scores"]}) == 9


@pytest.mark.parametrize(("game", "options"), [("tictactoe", {"pace": 0.02}), ("plump", {"cards": 2, "pace": 0.01})])
def test_commands_that_race_for_one_room_each_get_a_match(group, game, options):
    assert all(future.result(30)["finished"] for future in [group(game, 2, "den", **options) for _ in range(3)])


def test_commands_that_join_a_persons_room_wait_for_its_host(server, group):
    ann = server.client("Ann")
    ann.create("plump", {"cards": 2, "pace": 0}, "Den")
    futures = [group("plump", 2, "den") for _ in range(2)]
    ann.wait(lambda: len(ann.room.seats) == 5)
    assert ann.room.state == "waiting"
    ann.start()
    while not ann.finished:
        ann.poll()
        if ann.my_turn:
            ann.play(ann.view["legal"][0])
    assert [future.result(30)["scores"] for future in futures] == [ann.scores] * 2


def test_bots_do_not_enter_a_room_of_another_game_nor_return_once_removed(server, group):
    ann = server.client("Ann")
    ann.create("plump", name="den")
    with pytest.raises(BotGroupError, match="plays plump"):
        group("tictactoe", 1, "den").result(30)
    future = group("plump", 1, "den")
    ann.wait(lambda: len(ann.room.seats) == 2)
    ann.remove(ann.room.seats[1].name)
    with pytest.raises(BotGroupError, match="removed"):
        future.result(30)


@pytest.mark.parametrize(("turn_seconds", "wait"), [(0, 3), (2, 1)])
def test_a_paced_move_waits_for_the_pace_but_never_runs_out_of_time(turn_seconds, wait):
    with Server() as server:
        client = server.client("Ann")
        client.create("tictactoe", {"pace": 3, "turn_seconds": turn_seconds})
        client.add_bot()
        client.start()
        pilot = Autopilot(client._guest, "easy", 1)
        for seconds, has_moved in ((wait - 0.2, False), (0.3, True)):
            server.advance(seconds)
            pilot.step(paced=True)
            assert client.my_turn != has_moved


def test_bots_keep_to_the_pace_only_while_someone_else_is_there(server, group):
    assert group("tictactoe", 2, pace=10).result(timeout=20)["finished"]
    ann = server.client("Ann")
    ann.create("tictactoe", {"pace": 10}, "den")
    report = group("tictactoe", 1, "den")
    ann.wait(lambda: len(ann.room.seats) == 2)
    ann.start()
    ann.play("5")
    with pytest.raises(TimeoutError):
        ann.wait(lambda: ann.my_turn, timeout=0.3)
    ann.leave()
    assert report.result(timeout=20)["finished"]


def test_bots_that_wait_for_a_seat_come_back_after_a_crash(server, group):
    ann = server.client("Ann")
    ann.create("plump", {"pace": 0}, "den")
    ann.add_bot()
    ann.start()
    ann.play("bid 0")
    group("plump", 2, "den")
    ann.wait(lambda: len(ann.room.queue) == 2)
    server._config = replace(server._config, port=parse_address(server.address)[1])
    server._stop(quietly=True)
    server._open()
    ann.wait(lambda: ann.reconnects and ann._guest.settled and len(ann.room.queue) == 2, timeout=10)


EXAMPLES = Path(__file__).parents[2] / "examples"


def test_a_bot_file_plays_under_its_own_name_against_a_rival(server, capsys, tmp_path):
    (bot := tmp_path / "my bot.py").write_text("print('loaded')\n" + (EXAMPLES / "table_bot.py").read_text())
    words = f"bots {server.address} --game plump -o cards=2 -o pace=0 --json --bot".split()
    assert main([*words, str(bot)]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["finished"] and "my-bot" in report["scores"] and len(report["scores"]) == 2


@pytest.mark.parametrize(
    ("game", "method", "cause"),
    [
        (
            "tron",
            "choose(self, arena, seat): 1 / 0",
            "mine raised ZeroDivisionError: division by zero (mine.py, line 2)",
        ),
        ("tictactoe", "choose(self, view): return '10'", "mine made an illegal move: That is out of range"),
        ("tictactoe", "choose(self, view): pass", "mine answered None"),
        ("kurve", "choose(self, view): pass", "needs a class Bot with choose(self, arena, seat) to play Kurve"),
    ],
)
def test_a_bot_files_fault_ends_the_command_with_one_line(server, capsys, tmp_path, game, method, cause):
    (bot := tmp_path / "mine.py").write_text(f"class Bot:\n    def {method}")
    assert main(["bots", server.address, "--game", game, "--bot", str(bot)]) == 1
    assert cause in one_line(capsys)


def test_several_files_play_each_other_with_their_own_helpers_and_a_fault_costs_only_its_bot(server, capsys, tmp_path):
    words = f"bots {server.address} --game plump -o cards=2 -o pace=0 --json --bot".split()
    for name, move in {"di": "view['legal'][0]", "ed": "1 / 0", "fay": "view['legal'][-1]"}.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "bot.py").write_text("from helper import Bot")
        (tmp_path / name / "helper.py").write_text(f"class Bot:\n    def choose(self, view): return {move}")
        words.append(str(tmp_path / name / "bot.py"))
    assert main([*words[:-1], "--bot", words[-1]]) == 0
    out, errors = capsys.readouterr()
    assert json.loads(out)["finished"] and set(json.loads(out)["scores"]) == {"di", "ed", "fay"}
    assert errors == "ed loses this match. It raised ZeroDivisionError: division by zero (helper.py, line 2).\n"


def test_clients_take_the_name_that_they_are_given(server, capsys):
    assert main(f"bots {server.address} --game tictactoe -o pace=0 --name Åsa --json".split()) == 0
    assert set(json.loads(capsys.readouterr().out)["scores"]) == {"Åsa", "Åsa2"}


@pytest.mark.slow
def test_a_bot_that_has_practised_plays_the_cup_and_its_fault_costs_one_event(tmp_path):
    source = "class Bot:\n def choose(self, view):\n  return view['legal'][0] if view['rules']['cards'] == 2 else 1 / 0"
    (bot := tmp_path / "shaky.py").write_text(source)
    with Programs(tmp_path) as programs:
        server = programs.server("--cup", "plump cards=3 pace=0, plump cards=2 pace=0", "--players", "2")
        practice = programs.bots(server.address, f"--game plump --bot {bot} --room den -o cards=2 -o pace=0")
        assert report(practice)["finished"]
        shaky = programs.bots(server.address, f"--game plump --bot {bot}")
        programs.bots(server.address, "--game plump --count 1 --name steady")
        out, errors = shaky.communicate(timeout=110)
    assert json.loads(out)["champion"] and errors.count("shaky loses this match. It raised ZeroDivisionError") == 1
    history = json.loads(programs.start("history", "--data-dir", str(tmp_path), "--json").communicate()[0])
    first, second = sorted(history["matches"], key=lambda match: match["id"])[1:]
    assert "shaky" not in first["winners"] and {"shaky", "steady"} <= set(second["scores"])


def test_bots_that_come_to_a_cup_open_no_room(server, group, monkeypatch):
    owner = server.client("Ann")
    owner.own(server.owner_key)
    owner.start_cup("tictactoe")
    sent, send = [], Link.send
    monkeypatch.setattr(Link, "send", lambda link, request: (sent.append(type(request)), send(link, request))[1])
    group("plump", 3)
    owner.wait(lambda: sum(len(table.names) for table in owner.cup.tables) == 4, timeout=15)
    assert requests.Create not in sent


@pytest.mark.slow
def test_bots_follow_a_cup_to_its_champion_and_a_file_plays_its_own_game(tmp_path):
    (bot := tmp_path / "idler.py").write_text("class Bot:\n    def choose(self, arena, seat): print(arena.round)")
    cup = "tictactoe pace=0, tron rounds=1 speed=240, plump cards=2 deals=down pace=0"
    with Programs(tmp_path) as programs:
        server = programs.server("--cup", cup, "--players", "3")
        pair = (
            programs.bots(server.address, "--game guess --count 1"),
            programs.bots(server.address, "--game kurve --count 1"),
        )
        idler = programs.bots(server.address, f"--game tron --bot {bot}")
        out, printed = idler.communicate(timeout=110)
        reports = [json.loads(out), *map(report, pair)]
    assert set(printed.split()) == {"1"}
    assert all(each["finished"] and each["champion"] == reports[0]["champion"] != [] for each in reports)
    history = json.loads(programs.start("history", "--data-dir", str(tmp_path), "--json").communicate()[0])
    assert {match["game"] for match in history["matches"] if "idler" in match["scores"]} >= {"tron", "plump"}
    assert reports[0]["scores"] == {row["name"]: row["points"] for row in history["cups"][0]["standings"]}
