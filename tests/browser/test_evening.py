"""A phone's whole evening beside real windows and a real telnet, on a real server."""

import os
import re
import shutil
import subprocess
import time
from contextlib import ExitStack

import pytest

from benchmarks.screen import SIZE, screen_in
from netgame.client import Client
from netgame.games.millebornes.cards import CARDS
from netgame.games.plump.cards import DECK
from tests.browser.conftest import ADDRESS
from tests.browser.phones import Phone
from tests.lan import NETGAME

pytestmark = pytest.mark.slow

QUICK = "pace=0 turn_seconds=0"
CUP = (
    f"kurve rounds=1, tron rounds=1, plump cards=2 deals=down {QUICK}, millebornes target=0 {QUICK}, tictactoe {QUICK}"
)
"""With no clock, only the guests' own keys and lines move a table on."""
TYPED = {
    "plump": ["bid 0", "bid 1", *DECK],
    "millebornes": ["pass", *(f"discard {card}" for card in CARDS)],
    "tictactoe": [f"#{square}" for square in range(1, 10)],
}
"""Among these is always a legal move."""
PRESSED = {
    "plump": ["Right", "Return"],
    "millebornes": ["d", "Return"],
    "tictactoe": [key for square in "123456789" for key in (square, "Return")],
}


class Evening(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self._folder = folder
        self._env = os.environ | dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
        self._env.pop("SDL_VIDEODRIVER", None)

    def start(self, *command, env=None, **popen):
        process = self.enter_context(subprocess.Popen(command, text=True, env=self._env | (env or {}), **popen))
        self.callback(process.kill)
        return process

    def server(self, *flags):
        server = self.start(*NETGAME, "server", "--no-discovery", *flags, stdout=subprocess.PIPE)
        server.said = "".join(server.stdout.readline() for _ in range(4))
        return server

    def owner(self, server):
        telnet = self.start("telnet", ADDRESS, "2708", stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, bufsize=1)
        key = re.search(r"Owner key.*: (\w+)", server.said)[1]
        print("#name Tel", f"#owner {key}", sep="\n", file=telnet.stdin)
        return telnet

    def window(self, name, *flags, on=()):
        """On a screen of its own, so that it has the keyboard."""
        (folder := self._folder / name).mkdir()
        screen = self.enter_context(screen_in(folder))
        env = {"DISPLAY": screen.display, "XDG_CONFIG_HOME": str(folder)}
        screen.process = self.start(*on, *NETGAME, "join", ADDRESS, "--name", name, *flags, env=env)
        return screen


@pytest.fixture
def evening(browser, tmp_path):
    if not (shutil.which("Xvfb") and shutil.which("telnet")):
        pytest.skip("Real windows and terminals need Xvfb and telnet.")
    with Evening(tmp_path) as evening:
        yield evening


@pytest.fixture
def phone(browser):
    phone = Phone(browser, None)
    yield phone
    phone.context.close()
    assert not phone.faults


def codes(screen):
    decoder = pytest.importorskip("zxingcpp", reason="Reading a QR code needs the extra `browser`.")
    light = screen.having((255, 255, 255), slice(0, SIZE[1]), slice(0, SIZE[0]))
    return [code.text for code in decoder.read_barcodes(light.astype("uint8") * 255)]


def scan(screen, pattern=""):
    for _ in range(60):
        if found := [text for text in codes(screen) if re.search(pattern, text)]:
            return found[0]
        time.sleep(0.5)
    pytest.fail(f"The screen shows no QR code with {pattern!r}.")


@pytest.mark.timeout(400)
@pytest.mark.racing
def test_a_phone_scans_the_projector_and_finishes_all_six_games_with_windows_and_telnet(evening, phone):
    server = evening.server("--cup", CUP, "--players", "4")
    projector = evening.window("Wall", "--watch")
    url = scan(projector)
    assert url == f"http://{ADDRESS}:2709/" and url in server.said
    projector.process.kill()
    phone.page.goto(url)
    phone.join("Phone")
    windows = [evening.window(name) for name in ("Ann", "Bo")]
    telnet = evening.owner(server)

    def others_move(game):
        print(*TYPED[game], sep="\n", file=telnet.stdin)
        for key in PRESSED[game]:
            for window in windows:
                window.key(key, True)
                window.key(key, False)
            time.sleep(0.04)
        time.sleep(len(TYPED[game]) / 300)  # Within the limit on messages.

    for game in ("kurve", "tron", "plump", "millebornes", "tictactoe"):
        phone.see(".briefing", 60)
        phone.tap("I'm ready")
        print("#go", file=telnet.stdin)
        phone.see("canvas" if game not in TYPED else f".{game}")
        if game in TYPED:
            assert phone.play_until(".results, .cup", lambda game=game: others_move(game)) > 1
        else:
            while not phone.has(".results"):  # A cup sits out whoever does not steer.
                for down in (True, False):
                    phone.thumbs(*["left"] * down)
                    for window in windows:
                        window.key("Left", down)
                    time.sleep(0.4 if down else 0.05)
            assert {"Phone", "Ann", "Bo"} <= set(phone.text(".results").split())
        phone.see(".cup", 60)
        if game != "tictactoe":
            print("#go", file=telnet.stdin)
    phone.see(".podium", 60)
    assert {"Phone", "Ann", "Bo", "Tel"} <= set(phone.text(".cup[data-phase=ceremony]").split())
    phone.tap("Lobby")
    phone.open_room("Guess")
    assert phone.play_until(".results") > 0


def hand(phone):
    return phone.page.locator(".hand .card").evaluate_all("cards => cards.map((card) => card.ariaLabel)")


def test_a_phone_keeps_its_turn_through_a_freeze_a_reload_and_a_killed_server(evening, phone):
    flags = ("--game", "plump", "--players", "2", "-o", "turn_seconds=120", "-o", "pace=0", "--password", "sesame")
    server = evening.server(*flags)
    phone.page.goto(f"http://{ADDRESS}:2709/")
    phone.page.fill("[name=name]", "Phone")
    phone.tap("Join the party")
    phone.page.fill("[name=password]", "sesame")
    phone.tap("Join the party")
    phone.see(".awaited")
    with Client(ADDRESS, "Ann", password="sesame") as ann:
        phone.see(".bids")
        cards = hand(phone)
        assert "Your turn" in phone.page.title()

        phone.devtools.send("Debugger.enable")
        phone.devtools.send("Debugger.pause")
        ann.wait(lambda: ann.room.seats[0].away == "dropped")
        time.sleep(2)
        phone.devtools.send("Debugger.disable")
        ann.wait(lambda: not ann.room.seats[0].away, 3)

        phone.page.reload()
        phone.see(".bids", 5)

        server.kill()
        phone.see(".offline")
        evening.server(*flags)
        phone.see("#page:not(:has(.offline)) .bids")
        assert hand(phone) == cards and len(cards) == 10
        assert phone.move()
        ann.wait(lambda: ann.my_turn)
        assert ann.view["bids"] == [0, None]


@pytest.mark.racing
def test_a_phone_follows_the_party_to_a_new_host_and_to_a_typed_address(evening, phone, lan):
    server, laptop = evening.server(), lan.host("10.1.0.2/24")
    heir, telnet = evening.window("Ann", on=("ip", "netns", "exec", laptop.namespace)), evening.owner(server)
    phone.page.goto(f"http://{ADDRESS}:2709/")
    phone.join("Phone")
    phone.page.wait_for_selector(".row:has-text('Ann')", state="attached")
    phone.open_room("Plump")
    for label in ("Add a bot…", "Easy", "Start"):
        phone.tap(label)
    phone.see(".bids")
    cards = hand(phone)
    print("#handover Ann", file=telnet.stdin)
    time.sleep(2)  # A question that comes unasked takes no key at first.
    for key in ("Left", "Return"):
        heir.key(key, True)
        heir.key(key, False)
        time.sleep(0.3)
    phone.page.wait_for_url("http://10.1.0.2:2709/", timeout=60_000)
    phone.see(".hand .card")
    assert hand(phone) == cards

    laptop.ip("address del 10.1.0.2/24 dev eth0", "address add 10.1.0.3/24 dev eth0")
    phone.page.fill("[name=address]", " http://10.1.0.3:2709/ ")
    phone.tap("Go")
    phone.page.wait_for_url("http://10.1.0.3:2709/")
    phone.see(".hand .card")
    assert hand(phone) == cards
