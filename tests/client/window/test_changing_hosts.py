"""Real windows on a LAN of the test's own, while the host changes its address, or goes home."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, suppress

import pytest

from tests.lan import NETGAME, Lan

pytestmark = pytest.mark.slow

# A headless client that runs each line it is sent, and prints the value.
PUPPET = """
import json, sys, msgspec
from netgame.client import Client
with Client(*sys.argv[1:]) as client:
    for line in sys.stdin:
        client.poll(0)
        print(json.dumps(msgspec.to_builtins(eval(line))), flush=True)
"""
# Prints what the server says, and sends it what it is sent.
TERMINAL = """
import socket, sys, threading
line = socket.create_connection((sys.argv[1], int(sys.argv[2])))
threading.Thread(target=lambda: [line.sendall(text.encode()) for text in sys.stdin], daemon=True).start()
for text in line.makefile():
    print(text.strip(), flush=True)
"""
# Writes all that crosses a host's cable to a file, but for what its terminals type and are shown.
RECORDER = """
import socket, sys
with socket.socket(socket.AF_PACKET, socket.SOCK_RAW, socket.htons(3)) as tap, open(sys.argv[1], "wb", 0) as file:
    tap.bind(("eth0", 0))
    for _ in range(10**6):
        packet = tap.recv(1 << 17)
        if (2708).to_bytes(2) not in (packet[34:36], packet[36:38]):
            file.write(packet)
"""


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return value


def tell(process, line):
    process.stdin.write(f"{line}\n")
    process.stdin.flush()


def hear(process, text):
    return next(line.strip() for line in process.stdout if text in line)


def puppet(host, address, name):
    process = host.start(sys.executable, "-c", PUPPET, address, name)

    def ask(expression):
        tell(process, expression)
        return json.loads(process.stdout.readline())

    return ask


class Laptop:
    """A host with a screen and folders of its own."""

    def __init__(self, stack, host, name, home):
        xvfb = subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24"], stdout=subprocess.PIPE)
        stack.enter_context(xvfb)
        stack.callback(xvfb.terminate)
        self.host, self.name, self.folder = host, name, home / name / "netgame"
        self.env = {
            key: value for key, value in os.environ.items() if key not in ("WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
        }
        self.env |= {"DISPLAY": f":{int(xvfb.stdout.readline())}", "LOGNAME": name, "USER": name}
        self.env |= dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(home / name))

    def _xdotool(self, *words):
        return subprocess.run(["xdotool", *map(str, words)], env=self.env, capture_output=True, text=True).stdout

    def open(self, *arguments):
        self.process = self.host.start(*NETGAME, *arguments, env=self.env)
        self._window = self._xdotool("search", "--sync", "--onlyvisible", "--pid", self.process.pid).split()[-1]

    def press(self, *keys):
        """It waits first, since a screen that comes unasked takes no key for a moment."""
        self._xdotool("windowfocus", "--sync", self._window, "sleep", 1.5, "key", "--delay", 300, *keys)

    def was_welcomed_at(self, address):
        connections = self.host.run("ss", "-Htnp", "state", "established", "dst", f"{address}:2709")
        return f"pid={self.process.pid}," in connections and self.codes

    @property
    def codes(self):
        path = self.folder / "settings.json"
        return list(json.loads(path.read_text("utf-8"))["codes"].values()) if path.exists() else []


@pytest.fixture
def lan():
    with Lan() as lan:
        yield lan


@pytest.fixture
def laptop(lan, tmp_path):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("Real windows need Xvfb and xdotool.")
    with ExitStack() as stack:
        yield lambda name, address: Laptop(stack, lan.host(address), name, tmp_path)


@pytest.mark.racing
def test_a_window_is_back_at_its_hand_within_ten_seconds_of_a_new_address(lan, laptop, tmp_path):
    host, bo = lan.host(), laptop("Bo", "10.9.0.2/24")
    options = ("--game", "plump", "--players", "2", "-o", "turn_seconds=0", "-o", "pace=0")
    server = host.start(*NETGAME, "server", "--data-dir", tmp_path / "data", *options)
    hear(server, "on no network")
    ann = puppet(host, "127.0.0.1", "Ann")
    lan.plug(host, "eth0", "10.9.0.1/24")
    assert hear(server, "Guests join with") == "Guests join with: 10.9.0.1"
    bo.open("join")
    until(lambda: ann("client.view"))
    if ann("client.my_turn"):
        ann("client.play('bid 0')")
    before = ann("client.view")

    host.ip("address del 10.9.0.1/24 dev eth0", "address add 10.9.0.77/24 broadcast + dev eth0")
    began = time.monotonic()
    until(lambda: bo.was_welcomed_at("10.9.0.77"), 10)
    until(lambda: ann("[(seat.name, seat.away) for seat in client.room.seats]") == [["Ann", ""], ["Bo", ""]], 5)
    print(f"Back after {time.monotonic() - began:.1f} s")
    assert hear(server, "Guests join with") == "Guests join with: 10.9.0.77"
    assert ann("client.view") == before
    bo.press("1", "Return")
    until(lambda: ann("client.view") != before, 10)


@pytest.mark.timeout(240)
def test_the_host_goes_home_in_mid_deal_of_a_cup_and_nothing_is_lost_or_overheard(lan, laptop, tmp_path):
    ann, bo, others = laptop("Ann", "10.9.0.1/24"), laptop("Bo", "10.9.0.2/24"), lan.host("10.9.0.3/24")
    cup = "plump cards=2 deals=down hook=false pace=0 turn_seconds=0, plump cards=5 pace=0 turn_seconds=0"
    for one, flags in ((ann, ("--cup", cup)), (bo, ())):
        server = one.host.start(*NETGAME, "server", *flags, env=one.env)
        hear(server, "Owner key")
        server.terminate()
        server.wait()
    bos_own = (bo.folder / "netgame.db").read_bytes()
    bo.host.start(sys.executable, "-c", RECORDER, tmp_path / "recording")
    ann.open()
    ann.press("h")
    until(lambda: ann.was_welcomed_at("127.0.0.1"))
    bo.open("join", "10.9.0.1")
    cy, di = puppet(others, "10.9.0.1", "Cy"), others.start(sys.executable, "-c", TERMINAL, "10.9.0.1", "2708")
    until(lambda: cy("len(client.players)") == 3)

    def cup_is(phase, number):
        return cy("client.cup and (client.cup.phase, client.cup.number)") == [phase, number]

    def go_on(phase, number):
        until(lambda: cup_is(phase, number))
        ann.press("F2", "g")
        until(lambda: not cup_is(phase, number))

    def state():
        return cy("(client.view, client.standings, client.cup.standings, client.cup.phase)")

    def is_held():
        return cy("client.room.paused")

    def ask_bo():
        ann.press("h", "Left", "Return")
        bo.press("Left", "Return")

    def play_on():
        """Points come only from play, so each makes their own moves."""
        view, names = cy("(client.view, client.view and client._guest.table.names)")
        movers = [names[seat] for seat in view["to_move"]] if view else []
        for one in (ann, bo):
            if one.name in movers:
                one.press("0" if view["phase"] == "bidding" else "Right", "Return")
        cy("client.my_turn and client.play(client.view['legal'][0])")
        return not cup_is("playing", 1)

    go_on("gathering", 0)
    go_on("briefing", 1)
    tell(di, "#name Di")
    until(play_on, 90)
    until(lambda: cup_is("briefing", 2))
    go_on("briefing", 2)
    until(lambda: cup_is("playing", 2))
    step = cy("client._guest.table.step")
    for one in (ann, bo):
        one.press("0", "Return")
    tell(di, "bid 0")
    cy("client.my_turn and client.play('bid 0')")
    until(lambda: cy("client._guest.table.step") > step)
    time.sleep(1)
    before = state()
    assert any(row["points"] for row in before[2])

    # Bo's firewall keeps everyone out, and then Bo's window is killed.
    bo.host.refuse_connections(True)
    ann.press("F2")
    ask_bo()
    until(lambda: is_held() and bo.host.run("ss", "-Hltn", "sport = 2709"))
    bo.process.kill()
    until(lambda: not is_held())
    bo.host.refuse_connections(False)
    bo.open("join", "10.9.0.1")
    until(lambda: cy("[row.part for row in client.cup.standings]") == ["seated"] * 4)  # This follows the room's news.
    before = state()

    ask_bo()
    assert hear(di, "has moved").endswith("telnet 10.9.0.2 2708")
    rejoin = hear(di, "#rejoin").removeprefix("Then type ")
    di = others.start(sys.executable, "-c", TERMINAL, "10.9.0.2", "2708")
    tell(di, rejoin)
    hear(di, "Hello Di")
    until(lambda: ann.was_welcomed_at("10.9.0.2") and bo.was_welcomed_at("127.0.0.1"))
    until(lambda: cy("client.reconnects and [seat.away for seat in client.room.seats]") == [""] * 4)
    with suppress(AssertionError):  # The comparison below says what differs.
        until(lambda: state() == before and not is_held(), 10)
    assert (state(), is_held()) == (before, False)

    ann.press("Left", "Return", "Left", "Return")  # Go home, and yes, that leaves the match.
    assert ann.process.wait(20) == 0
    ann.host.ip("link set eth0 down")
    bo.press("F2", "b")  # Only the owner can call a break.
    until(is_held)
    history = json.loads(bo.host.run(*NETGAME, "history", "--json", "--data-dir", max(bo.folder.glob("taken-over/*"))))
    assert (len(history["matches"]), len(history["cups"])) == (1, 1)
    assert (bo.folder / "netgame.db").read_bytes() == bos_own
    recording = (tmp_path / "recording").read_bytes()
    secrets = [*ann.codes, *bo.codes, cy("client.code"), "PRIVATE KEY", "plump", "hand"]
    assert len(recording) > 50_000 and not [secret for secret in secrets if secret.encode() in recording]
