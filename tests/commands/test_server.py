import json
import os
import signal
import socket
import sys

import pytest

from netgame import __version__
from netgame.client import Client
from netgame.client.hosting import PRIVATE, ChildServer
from netgame.commands import main
from tests.commands.programs import LOCAL, Programs, report


@pytest.fixture
def programs(tmp_path):
    with Programs(tmp_path) as programs:
        yield programs


@pytest.fixture
def fails(tmp_path, capsys):
    def run(status, *arguments):
        assert main(["server", *LOCAL, "--port", "0", "--data-dir", str(tmp_path), *arguments]) == status
        out, error = capsys.readouterr()
        assert (out, error.count("\n")) == ("", 1)
        assert error.startswith("netgame: ") and "Unexpected" not in error
        return error

    return run


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--port 70000", "0 to 65535"),
        ("--max-mbit nan", "0 to 100000"),
        ("--game chess --players 2", "kurve, tron"),
        ("--game plump", "--players"),
        ("--players 2", "--game"),
        ("--game plump --players 6", "2 to 5"),
        ("--game plump --players 2 -o cards=11", "2 to 10"),
        ("--game plump --players 2 -o colour=red", "cards"),
        ("--game plump --players 2 -o cards", "KEY=VALUE"),
        ("--name=", "1 to 40"),
        ("--password=open\tsesame", "printable"),
        pytest.param("--password=" + "x" * 101, "at most 100", id="long password"),
        ("--pass x", "--help"),
        ("two\nlines", "--help"),
    ],
)
def test_wrong_arguments_exit_2_with_one_line_that_names_the_cure(fails, arguments, cause):
    assert cause in fails(2, *arguments.split(" "))


@pytest.mark.parametrize(
    ("kind", "flag"),
    [(socket.SOCK_STREAM, "--port"), (socket.SOCK_DGRAM, "--port"), (socket.SOCK_STREAM, "--telnet-port")],
)
def test_a_busy_port_is_named_with_its_flag(fails, kind, flag):
    with socket.socket(type=kind) as busy:
        busy.bind(("127.0.0.1", 0))
        port = busy.getsockname()[1]
        assert f"Port {port} is in use. Choose another with {flag}" in fails(1, flag, str(port))


def test_an_address_of_another_machine_is_named(fails):
    assert "'192.0.2.1' is not an address of this machine" in fails(1, "--bind", "192.0.2.1")


def test_the_version_is_printed(capsys):
    with pytest.raises(SystemExit) as ended:
        main(["--version"])
    assert (ended.value.code, capsys.readouterr().out) == (0, f"netgame {__version__}\n")


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_tells_the_players_and_exits_0_while_a_closed_stdin_does_nothing(programs, ending):
    server = programs.server()
    assert server.stdout.readline() == f"Guests join with: {server.address}\n"
    with Client(server.address, "Ann") as ann, socket.create_connection(("127.0.0.1", server.telnet_port)) as terminal:
        ann.create("tictactoe", {"pace": 0})
        ann.add_bot()
        ann.start()
        ann.play("5")
        ann.wait(lambda: ann.my_turn)
        server.send_signal(ending)
        with pytest.raises(ConnectionError, match="has been stopped"):
            ann.wait(lambda: False)
        assert b"has been stopped" in b"".join(iter(lambda: terminal.recv(4096), b""))
    assert (server.communicate()[1], server.returncode) == ("", 0)


def test_a_second_server_on_one_folder_is_refused(programs, fails):
    programs.server()
    assert "--data-dir" in fails(1)


@pytest.mark.slow
def test_bots_return_by_themselves_after_kill_9_and_their_match_is_stored_once(programs, capsys):
    server = programs.server()
    bots = programs.bots(server.address, "--game plump --count 3 --room den -o cards=4 -o pace=0.02")
    with Client(server.address, "Eye", watch=True) as eye:
        for kills, step in enumerate([7, 30, 52]):
            eye.wait(lambda: eye.reconnects == kills and eye._guest.settled and eye.rooms)  # noqa: B023
            confirmed = eye._guest.table.step if eye.view else 0
            eye.join("den")
            eye.wait(lambda: eye.view)
            assert eye._guest.table.step >= confirmed
            eye.wait(lambda: eye._guest.table.step >= step)  # noqa: B023
            server.kill()
            server.wait()
            server = programs.server(port=server.port)
        result = report(bots)
    assert result["finished"] and result["reconnects"] >= 3
    server.terminate()
    server.wait()
    assert main(["history", "--json", "--data-dir", programs.data_dir]) == 0
    assert [match["scores"] for match in json.loads(capsys.readouterr().out)["matches"]] == [result["scores"]]


@pytest.mark.slow
def test_bots_fill_a_game_server_and_neither_imports_pygame(programs):
    code = "import sys; sys.modules['pygame'] = None; from netgame.commands import main; sys.exit(main())"
    without_pygame = {"python": (sys.executable, "-c", code)}
    server = programs.server(*["--game", "tictactoe", "--players", "2", "-o", "pace=0"], **without_pygame)
    halves = [programs.bots(server.address, "--game tictactoe --count 1", **without_pygame) for _ in range(2)]
    first, second = map(report, halves)
    assert first == second
    assert first["finished"] and [name[:4] for name in first["scores"]] == ["bot-", "bot-"]

    # The server seats these in its own room first, where they even start a match.
    assert report(programs.bots(server.address, "--game plump -o cards=2 -o pace=0"))["finished"]
    arena = report(programs.bots(server.address, "--game kurve --seconds 0.3", **without_pygame))
    assert (arena["finished"], arena["transport"], arena["current_frames"]) == (False, "udp", 1)
    assert set(arena) == {"finished", "scores", "reconnects", "transport", "current_frames", "key_to_snapshot_ms"}
    assert set(arena["key_to_snapshot_ms"]) == {"p50", "p99"}


def test_a_child_server_starts_from_any_folder_and_ends_with_its_pipe(tmp_path, monkeypatch):
    (tmp_path / "random.py").write_text("raise SystemExit('the wrong module')")
    monkeypatch.chdir(tmp_path)
    child = ChildServer(PRIVATE)
    try:
        assert child.done.wait(30) and (child.error, len(child.owner_key)) == ("", 12)
        with Client(f"127.0.0.1:{child.port}", "Ann") as ann:
            ann.create("tictactoe", {"pace": 0})
            ann.add_bot("hard")
            ann.start()
            ann.play("1")
            ann.wait(lambda: ann.my_turn)
            assert "5" not in ann.view["legal"], "the only reply that does not lose"
    finally:
        child.close()
    assert child._process.returncode == 0


def test_a_child_server_that_cannot_start_gives_its_one_line():
    child = ChildServer([*PRIVATE, "--port", "70000"])
    assert child.done.wait(30)
    child.close()
    assert "0 to 65535" in child.error
