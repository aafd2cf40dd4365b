"""The window, the page and telnet show the same places, headlines and actions at every step of a cup."""

import re
import threading
from contextlib import closing, contextmanager

import pytest

from tests.browser.conftest import ADDRESS
from tests.browser.phones import Phone
from tests.client.window.desk import Desk
from tests.server.rig import Rig

pytestmark = pytest.mark.slow

NAMES = ("Win", "Page", "Tel")
EVENT = "plump cards=3 deals=down pace=0 turn_seconds=0"
HEADING = r"(?m)^(?====|(?:Event \d of \d|The final): Plump\.)"
ACTIONS = {"I'm ready", "Not ready", "Sit out", "Join in", "Play again", "Start", "Take a seat", "Watch"}


class Window:
    name = "Win"

    def __init__(self, rig):
        self.desk = Desk(rig, self.name).join()

    def read(self):
        text, written = self.desk.texts, self.desk.app.ui.written
        places = set()
        for name in (one for one in written if one.text in NAMES):
            level = [one for one in written if abs(one.rect.centery - name.rect.centery) < 6 and one.text.isdigit()]
            places |= {(int(one.text), name.text) for one in level if 0 < name.rect.left - one.rect.right < 60}
        # An action is a button, or a key that is named at the foot.
        labels = {one.text.rstrip("…").lower() for one in written}
        return text, places, {label for label in ACTIONS if label.lower() in labels}

    def move(self):
        if self.desk.guest.my_turn:
            self.desk.guest.send_move(self.desk.guest.table.view["legal"][0])


class Page:
    name = "Page"

    def __init__(self, phone):
        self.phone = phone

    def read(self):
        page = self.phone.page
        rows = page.eval_on_selector_all(
            ".row:has(.place)",
            "rows => rows.map(row => ['.place', '.name'].map(s => row.querySelector(s).textContent))",
        )
        labels = {label.rstrip("…") for label in page.locator("footer button").all_inner_texts()}
        return self.phone.text(), {(int(place), name) for place, name in rows}, labels & ACTIONS

    def move(self):
        self.phone.move()


class Terminal:
    name = "Tel"

    def __init__(self, rig):
        self.raw = rig.raw(self.name, telnet=True)

    def read(self):
        """Read from the last heading on, with the notice before it: a terminal does not repeat what that has said."""
        *_, before, text = "", *re.split(HEADING, self.raw.received.decode())
        text = "\n".join([*before.strip().splitlines()[-1:], text])
        places = {(int(place), name) for place, name in re.findall(r"(?m)^(\d)\. +(\w+) +\d", text)}
        offers = re.findall(r"(?m)^Type #.*\)\.", text)[-1:]
        return text, places, set(re.findall(r"\((.+?)\)", "".join(offers))) & ACTIONS

    def move(self, owner):
        table = owner.view
        if table and table["to_move"] and owner.room.seats[table["to_move"][0]].name == self.name:
            hand = re.findall(r"\b(?:10|[2-9TJQKA])[CDHS]\b", self.raw.received.decode().rpartition("Your hand")[2])
            self.raw.send("".join(f"{move}\r\n" for move in ("bid 0", "bid 1", *hand)).encode())


@contextmanager
def served(rig):
    """The server runs by itself meanwhile, since the browser's calls block until a page has loaded."""

    def serve():
        while not done.wait(0.02):
            rig.step()

    done, thread = threading.Event(), threading.Thread(target=serve)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def test_a_seeded_cup_reads_the_same_on_all_three(browser, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    with Rig(bind="0.0.0.0", web=True, seed=3, telnet_port=0) as rig:
        window, terminal, phone = Window(rig), Terminal(rig), Phone(browser, None)
        with closing(window.desk.app), closing(phone.context):
            walk(rig, window, Page(phone), terminal)
        assert not phone.faults


def walk(rig, window, page, terminal):
    fronts, owner = (window, page, terminal), rig.client("Owner", watch=True)

    def until(condition):
        """The server's clock runs no faster than the page can answer."""
        for _ in range(400):
            if condition():
                return
            rig.run(0.05)
            window.desk.app.frame()
            owner.poll(0)
            page.phone.page.wait_for_timeout(40)
        pytest.fail("\n\n".join(str(front.read()) for front in fronts))

    def all_show(headline, places, actions):
        def shows(front):
            text, its_places, its_actions = front.read()
            return headline(front.name) in text and (its_places, its_actions) == (places, actions)

        waiting = set(fronts)
        until(lambda: not waiting.difference_update([front for front in waiting if shows(front)]) and not waiting)

    def play(heading, then):
        all_show(lambda _: heading, set(), {"I'm ready", "Sit out"})
        owner.join(owner.cup.tables[0].room, watch=True)
        owner.go_on()
        until(lambda: owner.finished or window.move() or page.move() or terminal.move(owner))
        stored = rig._server._store.results(1)[0].entries
        (winner,) = [entry.name for entry in stored if entry.place == 1]
        places = {(entry.place, entry.name) for entry in stored}
        all_show(lambda name: "You win!" if name == winner else f"{winner} wins!", places, set())
        all_show(lambda _: then, places, set())

    def cup_places():
        return {(row.place, row.name) for row in owner.cup.standings}

    with served(rig):
        page.phone.page.goto(f"http://{ADDRESS}:{rig.port}/")
        page.phone.join(page.name)
    owner.own(rig.owner_key)
    owner.start_cup(f"{EVENT}, final {EVENT}")
    play("Event 1 of 1: Plump", "The standings follow in a moment")
    until(lambda: owner.cup.phase == "standings")
    all_show(lambda _: "Standings after Plump", cup_places(), {"Sit out"})
    owner.go_on()
    play("The final: Plump", "The final is over")
    until(lambda: owner.cup.phase == "ceremony")
    (champion,) = owner.cup.champion
    all_show(
        lambda name: "You are the champion!" if name == champion else f"{champion} is the champion!",
        cup_places(),
        set(),
    )
