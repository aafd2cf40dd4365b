"""Random keys, clicks, text and news from the server never break the window."""

import os
import random

import pygame
import pytest

from netgame import games
from netgame.client.window.screens import connecting
from netgame.client.window.screens import desk as desk_screen
from netgame.protocol import requests
from tests.client.window.cups import own, start_cup

KEYS = [*["enter"] * 8, *["left", "right", "up", "down", "tab"] * 2, "escape", "space", "backspace", "delete", "end"]
KEYS += ["f1", "pageup", *"0123459bcdlmnpstwx"]
TEXTS = ["a", "Åsa Ö", "Кирилл😀", " ", "W" * 40, "\x00\x1b[2J", "Cancel"]
SIZES = [(480, 270), (320, 400), (700, 120), (16, 9)]
QUICK = {"kurve": {"speed": 240, "target": 1, "powerups": True}, "tron": {"speed": 240, "target": 1}}
QUICK |= {"plump": {"cards": 2, "pace": 0}, "millebornes": {"target": 0, "pace": 0}}
RUNS = int(os.environ.get("NETGAME_MONKEYS", 1))
"""Set it for a longer search."""


class Monkey:
    def __init__(self, desk, server, gamepad, game, seed):
        self.gamepad = gamepad
        self.desk, self.game, self.rng = desk, game, random.Random(f"{game} {seed}")
        self.rival = server.client("Bo")
        self.seen = set()
        desk.resize(SIZES[0])

    def act(self):
        if self.desk.screen == "Title":
            self.desk.join()  # A key there could start a server, or dial whatever has been typed.
        acts = {self.key: 12, self.click: 6, self.type: 1, self.pad: 1, self.resize: 0.3, self.news: 5, self.wait: 1}
        self.rng.choices(list(acts), list(acts.values()))[0]()
        self.desk.run(1 / 30)
        self.seen.add(self.desk.screen)

    def key(self):
        self.desk.press(self.rng.choice(KEYS))

    def click(self):
        places = [one.rect.center for one in self.desk.app.ui.written]
        anywhere = tuple(map(self.rng.randrange, pygame.display.get_surface().get_size()))
        self.desk.click_at(self.rng.choice([anywhere, *places]))
        if self.desk.screen != "Title":
            self.desk.app.handle(pygame.event.Event(pygame.MOUSEWHEEL, y=self.rng.choice((-1, 0, 1))))

    def type(self):
        self.desk.app.handle(pygame.event.Event(pygame.TEXTINPUT, text=self.rng.choice(TEXTS)))

    def pad(self):
        self.gamepad.set("Hat", 0, self.rng.choice((0, 1, 2, 3, 4, 6, 8, 9, 12)))

    def resize(self):
        self.desk.resize(self.rng.choice(SIZES[:1] * 3 + SIZES))
        self.desk.app.handle(pygame.event.Event(pygame.WINDOWSIZECHANGED))

    def wait(self):
        if self.rng.random() < 0.1:
            self.desk.guest.link.cut(0.2)
        self.desk.server.advance(1)

    def start(self):
        bots = [requests.AddBot("easy")] * (self.game != "guess")
        self.desk.app.visit.send(requests.Create(self.game, QUICK.get(self.game, {})), *bots, requests.Start())

    def news(self):
        rival, rng, room = self.rival, self.rng, self.desk.guest.room
        rival._guest.take_news()
        if rival.my_turn:
            rival._guest.send_move(rng.choice(rival.view["legal"]))
        if room is None and rng.random() < 0.4:
            self.start()
        name = self.desk.guest.name
        asked = [requests.Join(room.name if room else self.game), requests.Leave(), requests.Ready(), requests.Start()]
        asked += [requests.Invite(name, self.game), requests.Withdraw(), requests.Answer(rng.random() < 0.7)]
        asked += [requests.Say(rng.choice(TEXTS)), requests.Pause(rng.random() < 0.3), requests.Remove(name)]
        rival._guest.link.send(
            rng.choice([*asked, requests.MoreTime(), requests.Create(self.game), requests.AddBot("easy")])
        )


@pytest.mark.parametrize("seed", range(RUNS))
@pytest.mark.parametrize("game", games.NAMES)
def test_a_monkey_breaks_nothing(desk, server, plug_in, monkeypatch, game, seed):
    monkeypatch.setattr(connecting, "ChildServer", lambda _: pytest.fail("The monkey has started a server."))
    monkey = Monkey(desk.join(), server, plug_in(), game, seed)
    monkey.start()
    for _ in range(55 if RUNS == 1 else 400):
        monkey.act()
    assert "MatchScreen" in monkey.seen and desk.app.running


class Owner(Monkey):
    def key(self):
        self.desk.press(self.rng.choice([*KEYS, *["f2", "g"] * 4, *"aceo"]))

    def wait(self):
        self.desk.app.visit.send(*(requests.StopMatch(room.name) for room in self.desk.guest.rooms))
        self.desk.server.advance(4)

    def act(self):
        if self.desk.screen == "Title":
            own(self.desk.join())
        super().act()


@pytest.mark.parametrize("seed", range(RUNS))
def test_a_monkey_who_runs_a_cup_breaks_nothing(desk, server, plug_in, monkeypatch, seed):
    monkeypatch.setattr(connecting, "ChildServer", lambda _: pytest.fail("The monkey has started a server."))
    monkeypatch.setattr(desk_screen, "ChildProjector", lambda *_: None)
    monkey = Owner(own(desk.join()), server, plug_in(), "tictactoe", seed)
    start_cup(desk, "tron, plump", "kurve")
    for _ in range(55 if RUNS == 1 else 400):
        monkey.act()
    assert {"CupScreen", "DeskScreen"} <= monkey.seen and desk.app.running
