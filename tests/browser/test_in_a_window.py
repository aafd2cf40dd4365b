"""What a browser does to a page that nobody touches. Playwright turns that off, so it is not used here."""

import ctypes
import json
import os
import shutil
import subprocess
import time
from contextlib import ExitStack

import pytest
from websockets.sync.client import connect

from benchmarks.screen import SIZE, screen_in
from netgame.protocol import SILENCE_SECONDS

pytestmark = [pytest.mark.slow, pytest.mark.racing]

GROUND = (8, 11, 24)
SAVER_SECONDS = 2
FLAGS = ("--no-sandbox", "--disable-gpu", "--no-proxy-server", "--no-first-run", "--remote-debugging-port=0")
SOON = "--enable-features=IntensiveWakeUpThrottling:grace_period_seconds/1"
"""A hidden page's timers then drop to one a minute after a second, as they otherwise do after a minute."""


class Window:
    def __init__(self, screen, socket):
        self.screen, self._socket, self._session = screen, socket, None
        (self.tab, *_) = (t["targetId"] for t in self.ask("Target.getTargets")["targetInfos"] if t["type"] == "page")
        self._session = self.ask("Target.attachToTarget", targetId=self.tab, flatten=True)["sessionId"]

    def ask(self, method, **params):
        session = {"sessionId": self._session} if self._session and not method.startswith("Target") else {}
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params, **session}))
        while "id" not in (answer := json.loads(self._socket.recv(30))):
            pass
        return answer["result"]

    def run(self, script):
        return self.ask("Runtime.evaluate", expression=script)["result"].get("value")

    def until(self, script):
        came = any(self.run(f"Boolean({script})") or time.sleep(0.1) for _ in range(200))
        assert came, f"{script} never held. The page says: {self.run('document.body.innerText')}"

    def join(self, party):
        self.ask("Page.navigate", url=f"http://{party.address}/")
        self.until("document.querySelector('[name=name]')")
        self.run("document.querySelector('[name=name]').value = 'Ann'; document.forms[0].requestSubmit()")
        self.until("document.querySelector('.lobby')")

    def goes_dark(self):
        """Whether X's screen saver comes on, if the user is idle from now. Then it is turned off."""
        x = ctypes.CDLL("libX11.so.6")
        x.XSetScreenSaver(self.screen._connection, SAVER_SECONDS, 0, 0, 1)
        x.XForceScreenSaver(self.screen._connection, 0)
        x.XFlush(self.screen._connection)
        time.sleep(2 * SAVER_SECONDS)
        dark = not self.screen.having(GROUND, slice(0, SIZE[1]), slice(0, SIZE[0])).any()
        x.XSetScreenSaver(self.screen._connection, 0, 0, 0, 1)
        x.XForceScreenSaver(self.screen._connection, 0)
        x.XFlush(self.screen._connection)
        self.until("!document.hidden")  # Under a screen saver a page is hidden.
        return dark


@pytest.fixture
def window(browser, tmp_path):
    if not shutil.which("Xvfb"):
        pytest.skip("A browser's window needs Xvfb.")
    with ExitStack() as stack:
        screen = stack.enter_context(screen_in(tmp_path))
        command = ("chromium", *FLAGS, SOON, f"--user-data-dir={tmp_path / 'profile'}", "about:blank")
        env = os.environ | {"DISPLAY": screen.display}
        chromium = stack.enter_context(subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True))
        stack.callback(chromium.terminate)
        url = next(line.split()[-1] for line in chromium.stderr if "DevTools listening" in line)
        yield Window(screen, stack.enter_context(connect(url, proxy=None)))


def test_the_screen_stays_on_in_a_match_and_a_hidden_tab_keeps_its_seat(party, window):
    window.join(party)
    assert window.goes_dark()
    host = party.client("Bo")
    host.create("tictactoe", {"turn_seconds": 0, "pace": 0})
    window.until("document.querySelector('.room .primary')")
    window.run("document.querySelector('.room .primary').click()")
    host.wait(lambda: len(host.room.seats) == 2)
    host.start()
    window.until("document.querySelector('.tictactoe') && !document.querySelector('video').paused")
    assert not window.goes_dark()

    window.run("let woken = 0; setInterval(() => { woken = Date.now(); }, 100)")
    window.ask("Target.createTarget", url="about:blank")
    window.until("document.hidden")
    seen = []
    while len(seen) < 300 and window.run("Date.now() - woken") < 1000 * (SILENCE_SECONDS + 2):
        host.poll(0)
        seen.append(host.room.seats[1].away)
        time.sleep(0.1)
    assert len(seen) < 300, "Chromium has not held the page's timers back, so this shows nothing."
    assert not any(seen)
    if host.my_turn:
        host.play("5")
    window.until("document.title.includes('Your turn')")
