"""The page in Safari's engine. Its touches arrive as mouse events."""

import json
import os
import shutil
import subprocess
import time
import urllib.request
from contextlib import ExitStack, suppress

import pytest

from benchmarks.screen import screen_in

pytestmark = [pytest.mark.slow, pytest.mark.racing]

DRIVER = "http://127.0.0.1:4444"
"""In the test's own namespace."""
LINE_PIXELS = """
    const canvas = document.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((red, at) => at % 4 === 0 && red === 255 && data[at + 1] === 168).length;
"""
"""How many have the first player's colour."""


def call(path, method="POST", **body):
    request = urllib.request.Request(
        DRIVER + path, json.dumps(body).encode() if method == "POST" else None, method=method
    )
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=40) as answer:
        return json.load(answer)["value"]


class WebKit:
    def __init__(self):
        for _ in range(50):
            with suppress(OSError):
                call("/status", "GET")
                break
            time.sleep(0.1)
        self.session = f"/session/{call('/session', capabilities={})['sessionId']}"
        self.ask("timeouts", implicit=20_000)

    def ask(self, command, **body):
        return call(f"{self.session}/{command}", **body)

    def find(self, selector):
        (found,) = self.ask("element", using="css selector", value=selector).values()
        return found

    def click(self, selector):
        self.find("#page:not(:has(.shield))")
        self.ask(f"element/{self.find(selector)}/click")


@pytest.fixture
def webkit(browser, tmp_path):
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("WebKit needs Xvfb and Debian's webkit2gtk-driver.")
    with ExitStack() as stack:
        env = os.environ | {"DISPLAY": stack.enter_context(screen_in(tmp_path)).display, "HOME": str(tmp_path)}
        driver = stack.enter_context(subprocess.Popen(["WebKitWebDriver", "--port=4444"], env=env))
        stack.callback(driver.terminate)
        webkit = WebKit()
        stack.callback(call, webkit.session, "DELETE")
        yield webkit


def test_webkit_plays_a_card_and_steers_a_line(party, webkit):
    ann = party.client("Ann")
    webkit.ask("url", url=f"http://{party.address}/")
    webkit.ask(f"element/{webkit.find('[name=name]')}/value", text="Bo")
    webkit.click(".door .primary")
    ann.wait(lambda: len(ann.players) == 2)
    ann.create("millebornes", {"pace": 0})
    webkit.click(".room .primary")
    ann.wait(lambda: len(ann.room.seats) == 2)
    ann.start()
    ann.wait(lambda: ann.view)
    if ann.my_turn:
        ann.play(ann.view["legal"][-1])
    webkit.find(".status.lit")
    webkit.click(".held")
    webkit.click(".controls .button:enabled")
    ann.wait(lambda: ann.my_turn)
    for selector in ("[aria-label=Menu]", ".sheet .danger", ".sheet .danger"):
        webkit.click(selector)
    webkit.find(".lobby")
    ann.leave()
    ann.create("kurve", {"speed": 60})
    webkit.click(".room .primary")
    ann.wait(lambda: len(ann.room.seats) == 2)
    ann.start()
    pad = {"element-6066-11e4-a52e-4f735466cecf": webkit.find(".pad")}
    press = [{"type": "pointerMove", "origin": pad, "x": 0, "y": 0}, {"type": "pointerDown", "button": 0}]
    webkit.ask("actions", actions=[{"type": "pointer", "id": "thumb", "actions": press}])
    ann.wait(lambda: ann.arena and ann.arena.tick > 60 and ann.arena.lines[1].steer == -1)
    assert webkit.ask("execute/sync", script=LINE_PIXELS, args=[]) > 50
