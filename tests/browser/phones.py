"""Real Chromium as a guest's phone: it is touched where a finger would, and read as an eye would."""

import ctypes
import os
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest

UPRIGHT, SIDEWAYS, LAPTOP = (360, 640), (802, 293), (1280, 720)
_NETWORK_NAMESPACE = 0x40000000


@contextmanager
def inside(namespace):
    """This thread, and whatever it starts, is on that host. A browser calls home, so it never runs outside one."""
    enter = ctypes.CDLL(None, use_errno=True).setns
    with open("/proc/thread-self/ns/net") as home, open(f"/run/netns/{namespace}") as there:
        if enter(there.fileno(), _NETWORK_NAMESPACE):
            raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
        try:
            yield
        finally:
            enter(home.fileno(), _NETWORK_NAMESPACE)


def _wait_for_addresses():
    """A new link gets its IPv6 address after a second or two, and Chromium then drops whatever it is loading."""
    for _ in range(40):
        addresses = subprocess.run(("ip", "-6", "address"), capture_output=True, text=True).stdout
        if "fe80" in addresses and "tentative" not in addresses:
            return
        time.sleep(0.1)


@contextmanager
def chromium(**how):
    playwright = pytest.importorskip("playwright.sync_api", reason="The page's tests need the extra `browser`.")
    if not (program := shutil.which("chromium")):
        pytest.skip("The page's tests need Chromium.")
    with playwright.sync_playwright() as driver:
        _wait_for_addresses()
        yield driver.chromium.launch(executable_path=program, args=["--disable-gpu", "--no-proxy-server"], **how)


class Phone:
    def __init__(self, browser, url, size=UPRIGHT, touch=True, sharpness=1):
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            has_touch=touch,
            is_mobile=touch,
            device_scale_factor=sharpness,
        )
        self.page = page = self.context.new_page()
        self.devtools = self.context.new_cdp_session(page)
        self.faults, self._touch = [], touch
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text))
        if url:
            page.goto(url)

    def join(self, name):
        self.page.fill("[name=name]", name)
        self.tap("Join the party")
        self.see("main:not(.door)")
        return self

    def press(self, target):
        target.tap() if self._touch else target.click()

    def tap(self, label):
        """The topmost button of that name."""
        self.press(self.page.get_by_role("button", name=label, exact=True).last)

    def touch(self, selector):
        self.press(self.page.locator(selector).first)

    def see(self, selector, seconds=20):
        try:
            self.page.locator(selector).first.wait_for(timeout=seconds * 1000)
        except Exception as error:
            raise AssertionError(f"{selector} never came. The page says: {self.text('body')}") from error

    def has(self, selector):
        return self.page.locator(selector).count() > 0

    def text(self, selector="main"):
        return self.page.locator(selector).first.inner_text()

    def open_room(self, title):
        self.tap("New game")
        self.pick_game(title)
        self.see(".awaited, .match")

    def answer(self, *labels):
        """Tap through a question and those that it leads to."""
        for label in labels:
            self.tap(label)

    def pick_game(self, title):
        """An arena's title may be followed by that of a way to play."""
        game, _, way = title.partition(" ") if title.startswith(("Kurve", "Tron")) else (title, "", "")
        self.touch(f".game:has(b:text-is('{game}'))")
        if game in ("Kurve", "Tron"):
            self.touch(f".game.way:has(b:text-is('{way or 'Classic'}'))")

    def open_desk(self):
        """For a phone that has scanned the host's code."""
        if not self.has("main.desk"):
            self.tap("The owner's desk")
        self.see(".desk .orders")

    def start_cup(self, events, final=None):
        """Put a cup together at the desk. Each event is a game's title, and the labels of the option buttons to tap."""
        self.open_desk()
        self.tap("Your own cup…")
        for number, (title, *steps) in enumerate([*events, final] if final else events):
            self.tap("Add a game…" if number < len(events) else "Add a final…")
            self.pick_game(title)
            self.see(f".planner .row >> nth={number}")
            if steps:
                self.touch(f".planner .row >> nth={number}")
                self.tap("Options…")
                for step in steps:
                    self.step(step)
                self.tap("Done")
        self.tap("Start the cup")

    def step(self, label):
        """Tap an option's arrow, such as "Rounds: less", and wait for its new value."""
        setting = self.page.locator(f".setting:has([aria-label='{label}'])")
        before = setting.inner_text()
        self.tap(label)
        self.page.wait_for_function("([row, text]) => row.innerText !== text", arg=[setting.element_handle(), before])

    def middle(self, selector):
        box = self.page.locator(selector).first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def fingers(self, kind, *fingers):
        """One touch event, such as "touchStart", for fingers that are each an id, an x and a y."""
        points = [{"id": id, "x": x, "y": y} for id, x, y in fingers]
        self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def thumbs(self, *sides):
        """Exactly these thumbs are on the glass: "left", "right", both or neither."""
        size = self.page.viewport_size
        across = {"left": 0.1, "right": 0.9}
        down = [(int(side == "right"), size["width"] * across[side], size["height"] - 40) for side in sides]
        self.fingers("touchStart" if sides else "touchEnd", *down)

    def _touch_twice(self, selector):
        self.touch(selector)
        self.touch(".controls .primary:enabled")

    def move(self):
        """Make some move at a table, if it is our turn."""
        if not self.has(".status.lit"):
            return False
        if self.has(".question"):
            self.touch(".question .primary")
        elif self.has(".bids"):
            self._touch_twice(".bids .button:not(.barred)")
        elif self.has(".plump"):
            self._touch_twice(".held:not(.barred)")
        elif self.has(".square"):
            self._touch_twice(".square:enabled")
        elif self.has(".guess"):
            low, _, high = self.text(".felt .hint").split()[:3]
            for key in (*str((int(low) + int(high)) // 2), "Guess"):
                self.tap(key)
        elif self.has(".millebornes"):
            playable = self.has(".held:not(.barred)")
            self.touch(".held:not(.barred)" if playable else ".held")
            self.touch(".lane.target, .controls .primary:enabled" if playable else ".controls .button:enabled")
        else:
            self.touch(".moves .button")
            self.touch(".moves .primary")
        return True

    def play_until(self, selector, meanwhile=lambda: None, most=3000):
        """Returns how many moves were made."""
        moves = 0
        for _ in range(most):
            # A turn that comes after the look for `selector` may be the one that it describes.
            our_turn = self.has(".status.lit")
            if self.has(selector):
                return moves
            meanwhile()
            if our_turn and self.move():
                moves += 1
            else:
                self.page.wait_for_timeout(40)
        pytest.fail(f"{selector} never came. The page says: {self.text()}")
