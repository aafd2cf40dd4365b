"""The owner key reaches scripts and `netgame desk`, and never a screen that guests look at."""

import os
import re
import socket
import sys
from urllib.parse import parse_qs, urlsplit

import pytest

from netgame.client import Client
from netgame.commands import main
from netgame.present import qr
from netgame.server.party import limits
from tests.commands.programs import LOCAL, Programs

AS_IF_ON_A_LAN = (
    *(sys.executable, "-c"),
    "from netgame.commands import main, server; server.is_local = lambda address: False; main()",
)
"""A server on loopback prints no QR code, since no phone could use it."""


@pytest.fixture
def programs(tmp_path):
    with Programs(tmp_path / "data") as programs:
        yield programs


def desk(programs, capsys):
    status = main(["desk", "--data-dir", programs.data_dir])
    return status, "".join(capsys.readouterr())


def next_key(lines):
    return next(line.split()[-1] for line in lines if line.startswith("Owner key"))


def test_a_pipe_and_the_desk_command_have_the_present_key_until_the_server_is_killed(programs, capsys):
    assert desk(programs, capsys)[0] == 1 and not os.path.exists(programs.data_dir)
    server = programs.server()
    key = next_key(server.stdout)
    assert next_key(desk(programs, capsys)[1].splitlines()) == key
    with socket.create_connection(("127.0.0.1", server.telnet_port)) as terminal:
        terminal.sendall(f"#name Ann\r\n#owner {key}\r\n".encode())
        assert key != next_key(server.stdout) == next_key(desk(programs, capsys)[1].splitlines())
    server.kill()
    server.wait()
    status, said = desk(programs, capsys)
    assert status == 1 and "No server is running" in said


@pytest.mark.timeout(30)
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pty.")
def test_a_terminal_shows_no_key_and_its_codes_let_phones_in_without_the_password(programs, capsys):
    ours, theirs = os.openpty()
    flags = ("--port", "0", "--data-dir", programs.data_dir, "--password", "sesame")
    env = os.environ | {"PYTHONIOENCODING": "utf-8"}
    programs.start("server", *LOCAL, *flags, python=AS_IF_ON_A_LAN, stdout=theirs, env=env)
    os.close(theirs)
    with open(ours, encoding="utf-8") as screen:
        shown = "".join(iter(screen.readline, f"{qr.WIFI_TIP}\n"))
        said = desk(programs, capsys)[1]
        link = urlsplit(re.search(r"http://\S+", said)[0])
        (keys,), (ticket,) = (parse_qs(link.fragment)[name] for name in ("desk", "ticket"))
        assert next_key(said.splitlines()) not in shown and "netgame desk --data-dir" in shown
        assert qr.terminal_lines(qr.page_url(link.netloc, ticket))[5] in shown and "sesame" not in shown + said
        assert len(keys) == limits.SPARE_KEYS * limits.SPARE_KEY_LENGTH and len(qr.terminal_lines(link.geturl())) <= 32
        with Client(link.netloc, "Ann", password=ticket) as phone:
            phone.own(keys[-limits.SPARE_KEY_LENGTH :])
