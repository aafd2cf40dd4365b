"""The commands that open the window, as real processes, and two real windows on a LAN of the test's own."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack

import pygame
import pytest

from netgame import games
from tests.lan import NETGAME, Lan

# Joins the first room as a spectator, and prints each seat's steering whenever it changes.
WITNESS = """
import json
from netgame.client import Client
with Client("127.0.0.1", "Witness") as client:
    last = None
    while True:
        client.poll()
        if client.rooms and not client.room:
            client.join(client.rooms[0].name, watch=True)
        room, arena = client.room, client.arena
        seats = room.seats if room else []
        steering = {s.name: arena.lines[s.seat].steer for s in seats if arena and s.seat in arena.lines}
        now = {"people": len(client.players), "room": bool(room), "seats": len(seats), "steering": steering}
        if now != last:
            print(json.dumps(last := now), flush=True)
"""

# As on Windows without a desktop: the driver starts, and only the window fails.
NO_DESKTOP = """
import sys, pygame
from netgame.commands import main
def refuse(*_):
    pygame.display.set_mode = set_mode
    raise pygame.error("Couldn't create window")
set_mode, pygame.display.set_mode = pygame.display.set_mode, refuse
sys.exit(main())
"""


@pytest.fixture
def env(tmp_path):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    folders = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path))
    return {key: value for key, value in os.environ.items() if key not in hidden} | folders


def netgame(env, *arguments, python=NETGAME):
    return subprocess.run([*python, *arguments], env=env, capture_output=True, text=True, timeout=60)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can be without a display.")
@pytest.mark.parametrize("arguments", [(), ("play",), ("join", "127.0.0.1:9")])
def test_without_a_display_the_window_points_to_demo_and_server(env, arguments):
    done = netgame(env, *arguments)
    assert done.returncode == 1 and done.stderr.count("\n") == 1
    assert "netgame demo" in done.stderr and "netgame server" in done.stderr


def test_a_window_that_cannot_be_made_counts_as_no_display(env):
    env |= {"SDL_VIDEODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    python = [sys.executable, "-c", NO_DESKTOP]
    play, demo = netgame(env, "play", python=python), netgame(env, "demo", "guess", "-o", "pace=0", python=python)
    assert play.returncode == 1 and "netgame demo" in play.stderr and "Couldn't create window" in play.stderr
    assert (demo.returncode, demo.stderr) == (0, "") and "final" in demo.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("play", "plump", "--bots", "5"), "2 to 5"),
        (("play", "plump", "-o", "cards=11"), "2 to 10"),
        (("demo", "chess"), "kurve, tron"),
        (("join", "host:99999"), "1 to 65535"),
        (("join", "host", "--name", "two words"), "no spaces"),
    ],
)
def test_wrong_arguments_name_the_range_before_any_window_opens(env, arguments, cause):
    done = netgame(env, *arguments)
    assert done.returncode == 2 and cause in done.stderr and done.stderr.count("\n") == 1


@pytest.mark.parametrize(("name", "extra"), [("tron", ("--seconds", "1")), ("plump", ("-o", "pace=0"))])
def test_the_demo_needs_no_display_and_prints_the_scoreboard(env, tmp_path, name, extra):
    done = netgame(env, "demo", name, *extra, "--screenshot", str(tmp_path / "demo.png"))
    title, *rows = done.stdout.splitlines()
    assert (done.returncode, done.stderr) == (0, "")
    assert ("final" in title) == (name == "plump") and len(rows) == games.load(name).usual_players
    assert pygame.image.load(tmp_path / "demo.png").get_size() == (1280, 720)


@pytest.mark.slow
@pytest.mark.racing
def test_one_real_window_hosts_another_joins_and_both_steer(env, tmp_path):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("Real windows need Xvfb and xdotool.")
    with Lan() as lan, ExitStack() as stack:
        xvfb = subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24"], stdout=subprocess.PIPE)
        stack.enter_context(xvfb)
        stack.callback(xvfb.terminate)
        env |= {"DISPLAY": f":{int(xvfb.stdout.readline())}", "LOGNAME": "Ann", "USER": "Ann"}

        def xdotool(*words):
            return subprocess.run(["xdotool", *map(str, words)], env=env, capture_output=True, text=True).stdout

        def window(host, *arguments):
            process = host.start(*NETGAME, *arguments, env=env)
            return xdotool("search", "--sync", "--onlyvisible", "--pid", process.pid).split()[-1]

        def press(window, *keys, how="key"):
            xdotool("windowfocus", "--sync", window, "sleep", 0.4, how, "--delay", 150, *keys)

        def witness(wanted):
            for line in seen.stdout:
                if wanted.items() <= json.loads(line).items():
                    return
            pytest.fail(f"Never saw {wanted}.")

        first, second = lan.host("10.9.0.1/24"), lan.host("10.9.0.2/24")
        ann = window(first)
        press(ann, "Down", "Return")
        for _ in range(20):
            if json.loads(second.run(*NETGAME, "find", "--json") or "[]"):
                break
        seen = first.start(sys.executable, "-c", WITNESS)
        witness({"people": 2})
        press(ann, "Return", "Return")
        witness({"room": True})
        bo = window(second, "join", "--name", "Bo")
        witness({"people": 3})
        time.sleep(0.3)
        press(bo, "Down", "Return")
        witness({"seats": 2})
        press(ann, "Return")
        press(ann, "Left", how="keydown")
        witness({"steering": {"Ann": -1, "Bo": 0}})
        xdotool("keyup", "Left")
        press(bo, "Right", how="keydown")
        witness({"steering": {"Ann": 0, "Bo": 1}})
        xdotool("keyup", "Right", "windowsize", "--sync", bo, 640, 360)
        for size in ("1280x720", "640x360"):
            press(bo, "F11")
            assert any(size in xdotool("sleep", 0.1, "getwindowgeometry", bo) for _ in range(50))
