"""A sofa party, with a real window as the TV, real Chromium as the phones, and gamepads that SDL makes up."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pygame
import pytest

from benchmarks.screen import SIZE, screen_in
from netgame.client.window.draw import theme
from netgame.present.faces import PLAYERS, SYMBOLS
from tests.browser.conftest import ADDRESS
from tests.browser.phones import Phone
from tests.browser.test_evening import codes, evening, scan  # noqa: F401

pytestmark = [pytest.mark.slow, pytest.mark.racing, pytest.mark.timeout(400)]

A, STICK = ("Button", 0), ("Axis", 0)
PINK_HEART = 6


class Tv:
    def __init__(self, evening, folder):  # noqa: F811
        self.screen = evening.enter_context(screen_in(folder))
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 1}
        env = {"DISPLAY": self.screen.display}
        self.process = evening.start(sys.executable, "-m", "tests.browser.tv_with_pads", env=env, **pipes)

    def key(self, name):
        self.screen.key(name, True)
        self.screen.key(name, False)

    def pads(self, control, value, pads=(1, 2)):
        """Move a control of each pad, and let it go."""
        for each in (value, 0):
            for pad in pads:
                print(pad, *control, each, file=self.process.stdin)
            time.sleep(0.3)

    def area(self, colour):
        return int(self.screen.having(colour, slice(0, SIZE[1]), slice(0, SIZE[0])).sum())

    def look(self, name):
        if folder := os.environ.get("NETGAME_PICTURES"):
            picture = pygame.image.frombuffer((self.screen._pixels | 0xFF000000).tobytes(), SIZE, "BGRA")
            pygame.image.save(picture, Path(folder, f"tv-{name}.png"))


@pytest.fixture
def guest(browser):
    phones = []

    def guest(name, url):
        phones.append(Phone(browser, url).join(name))
        return phones[-1]

    yield guest
    for phone in phones:
        phone.context.close()
    assert not [fault for phone in phones for fault in phone.faults]


def wait_for(condition):
    assert any(condition() or time.sleep(0.1) for _ in range(200))


def faces(phone):
    """Each name on the screen, with its symbol."""
    pairs = phone.page.locator(".who").evaluate_all("all => all.map((who) => [...who.children].map(e => e.innerText))")
    return {name: symbol[0] for symbol, *_, name in pairs}


def test_three_phones_and_two_pads_go_from_an_empty_party_to_the_ceremony(evening, guest, tmp_path):  # noqa: F811
    tv = Tv(evening, tmp_path)
    door = scan(tv.screen)
    assert door == f"http://{ADDRESS}:2709/"
    tv.look("empty")
    tv.key("h")  # From here on nobody touches the laptop.
    owners_code = scan(tv.screen, "desk=")
    tv.look("owners-code")
    ann = guest("Ann", owners_code)
    ann.open_desk()
    assert scan(tv.screen, "/$") == door and codes(tv.screen) == [door]
    bo, cy = guest("Bo", door), guest("Cy", door)
    phones = ann, bo, cy
    bo.answer("Colour…", "Pink heart", "People")
    tv.pads(A, 1)
    bo.see(".row:has-text('Fox')")
    worn = faces(bo)
    assert worn.keys() == {"Ann", "Bo", "Cy", "Otter", "Fox"} and len(set(worn.values())) == 5
    assert worn["Bo"] == SYMBOLS[PINK_HEART]
    tv.look("lobby")

    plump = ("Plump", *["Largest hand: less"] * 3, "Trump: more", *["Pause to read, seconds: less"] * 3)
    ann.start_cup([("Kurve", *["Rounds: less"] * 7), plump])
    ann.see(".briefing")
    tv.pads(A, 1)
    ann.see(".briefing h2:has-text('2 of 5 ready')")
    tv.look("briefing")
    for phone in phones:
        phone.tap("I'm ready")
    for phone in phones:
        phone.see(".arena .pad")
        phone.thumbs("left")
    while not ann.has(".results, .cup"):
        tv.pads(STICK, -30000)
    assert all(tv.area(PLAYERS[SYMBOLS.index(symbol)]) for symbol in worn.values())
    tv.look("arena")
    for phone in phones:
        phone.thumbs()
    ann.see(".cup[data-phase=standings]")
    assert faces(ann) == worn and "sat out" not in ann.text(), "A cup sits out whoever has not steered."
    tv.look("standings")
    ann.tap("Go on")

    assert all(scan(tv.screen, f"name={name}&code=") for name in ("Otter", "Fox"))
    tv.look("cards")
    ann.tap("Start now")
    for phone in phones:
        phone.see(".hand .card")
    wait_for(lambda: tv.area(theme.FELT))
    tv.look("plump")
    # With no trump turned, the only cards to be seen are those that have been played.
    assert not tv.area(theme.PAPER)
    seen = []
    while not ann.has(".results, .cup"):
        seen.append(tv.area(theme.PAPER))
        if not any(phone.move() for phone in phones):
            time.sleep(0.05)
    assert any(seen), "No card was seen at all, so a hand might have been missed."

    bo.see(".podium", 60)
    assert faces(bo) == worn and bo.has(".podium .who")
    tv.look("ceremony")
    tv.process.terminate()
    assert "Table(" not in tv.process.stdout.read()
