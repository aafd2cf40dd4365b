"""The browser's page in real Chromium, and what phones cost the server. Linux: it needs root, Xvfb and Chromium."""

import os
import random
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from benchmarks.figures import percentile
from benchmarks.phone_crowd import GUESTS, FullRoom, Phone, Window
from benchmarks.radio import HOST_ADDRESS, radio
from benchmarks.screen import Screen, screen_in
from benchmarks.server_load import running_server
from netgame.client.window.draw.theme import TEXT
from netgame.testing.poor_link import PARTY_WIFI, Conditions
from tests.browser import phones
from tests.lan import NETGAME

Row = tuple[str, str, str]
URL = f"http://{HOST_ADDRESS}:2709/"
_VIEWPORT, _MIDDLE, _REACH = (1200, 590), 610 + 392j, 280
"""The page's size, and where its arena then lies on the screen."""
_TURNS = 16
_SEEN_PIXELS = 1.5


@contextmanager
def _guest_of_a_party(conditions: Conditions) -> Iterator[None]:
    with radio(conditions) as (host, guest):
        server = host.start(*NETGAME, "server", "--in-memory", "--no-discovery", stderr=subprocess.DEVNULL)
        server.stdout.readline()
        with phones.inside(guest.namespace):
            yield


def first_screen() -> Row:
    with _guest_of_a_party(PARTY_WIFI), phones.chromium() as browser:
        phone, sizes = phones.Phone(browser, None), []
        phone.devtools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
        phone.devtools.send("Network.enable")
        phone.page.goto(URL, wait_until="commit")
        phone.see(".door")
        seconds = phone.page.evaluate("performance.now()") / 1000
        phone.page.wait_for_timeout(1500)  # For the fonts, which the screen does not wait for.
    measured = f"{sum(sizes) / 1000:.0f} kB in {len(sizes)} files; {seconds:.1f} s over party Wi-Fi"
    return "To the page's first screen, with headers and fonts", measured, "127 kB, as in 1.1.0"


class _Follower(threading.Thread):
    """Notes where the white head is on the screen, a thousand times a second."""

    def __init__(self, screen: Screen) -> None:
        super().__init__(daemon=True)
        self._screen, self.going = screen, True
        self.places: list[tuple[float, complex]] = []

    def run(self) -> None:
        head = None
        while self.going:
            head = self._screen.find(TEXT, *((head, 30) if head else (_MIDDLE, _REACH)))
            if head:
                self.places.append((time.perf_counter(), head))
            time.sleep(0.001)


def _turns_seen(screen: Screen, phone: phones.Phone, chance: random.Random) -> Iterator[float]:
    """For one round, the seconds from each touch until the head has left its old course."""
    time.sleep(1.5)  # Until the screen before it has gone.
    follower, touches = _Follower(screen), []
    follower.start()
    while len(follower.places) < 2 or abs(follower.places[-1][1] - follower.places[0][1]) < 10:
        time.sleep(0.01)
    start, head = follower.places[0][1], follower.places[-1][1]
    course = max((1, 1j, -1, -1j), key=lambda way: ((head - start) / way).real)
    inward = 1j if ((_MIDDLE - head) / course).imag > 0 else -1j
    turns = [inward, inward, -inward, -inward] * (_TURNS // 4)  # It winds its way across the arena.
    for turn in turns:
        touches.append(time.perf_counter())
        phone.thumbs("right" if turn == 1j else "left")
        time.sleep(max(touches[-1] + 0.17 - time.perf_counter(), 0))
        phone.thumbs()
        time.sleep(chance.uniform(0.08, 0.12))
    follower.going = False
    follower.join()
    for turn, touched in zip(turns, touches, strict=True):
        course *= turn
        *_, before = (place for at, place in follower.places if at <= touched)
        turned = (at for at, place in follower.places if ((place - before) / course).real > _SEEN_PIXELS)
        yield next((at - touched for at in turned if at > touched), 1)


def touch_to_pixel(conditions: Conditions, rounds: int) -> str:
    took, chance = [], random.Random(1)
    with ExitStack() as stack:
        stack.enter_context(_guest_of_a_party(conditions))
        screen = stack.enter_context(screen_in(Path(stack.enter_context(tempfile.TemporaryDirectory()))))
        browser = stack.enter_context(phones.chromium(headless=False, env=os.environ | {"DISPLAY": screen.display}))
        phone = phones.Phone(browser, URL, size=_VIEWPORT)
        phone.join("Ann").open_room("Tron")
        for _ in range(rounds):
            phone.touch("footer > .primary")
            phone.see("canvas")
            took += _turns_seen(screen, phone, chance)
            phone.see(".results")
    return f"{statistics.median(took) * 1000:.0f} ms, {percentile(took, 0.95) * 1000:.0f} ms ({len(took)} turns)"


def lateness(scale: float) -> Row:
    """The two take turns, so that the machine's noise falls on both alike."""
    late: dict[type, list[float]] = {Phone: [], Window: []}
    cpu = dict.fromkeys(late, 0.0)
    for kind in (Phone, Window) * 2:
        with running_server() as server, closing(FullRoom(kind, server.ports[0])) as room:
            room.play(2)
            before = server.cpu_seconds()
            late[kind] += room.play(5 * scale)
            cpu[kind] += (server.cpu_seconds() - before) / (10 * scale)
    measured = "; ".join(
        f"{kind.__name__.lower()}s {statistics.median(ms):.1f} ms, {percentile(ms, 0.99):.1f} ms, {cpu[kind]:.0%}"
        for kind, ms in late.items()
    )
    return f"A Kurve room of {GUESTS}: a snapshot's lateness, median and p99, and the share of a core", measured, ""


def rows(scale: float) -> Iterator[Row]:
    yield first_screen()
    yield lateness(scale)
    links = {"perfect": Conditions(), "party Wi-Fi": PARTY_WIFI}
    measured = "; ".join(f"{name} {touch_to_pixel(link, max(round(2 * scale), 1))}" for name, link in links.items())
    yield "Touch to pixel in Tron: median, p95", measured, ""
