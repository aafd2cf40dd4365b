"""The real app on a real server whose clock the test supplies. Keys arrive as pygame's own events."""

import pygame

from netgame.client.window import display
from netgame.client.window.app import App
from netgame.client.window.screens.match import MatchScreen
from netgame.client.window.settings import Settings
from netgame.client.window.visit import Plan
from netgame.games.arena.line import RATE

_SPECIAL = {"enter": "RETURN"}


def key_event(kind, name, mod=0):
    name = _SPECIAL.get(name, name)
    key = getattr(pygame, f"K_{name if len(name) == 1 else name.upper()}")
    return pygame.event.Event(kind, key=key, scancode=getattr(pygame, f"KSCAN_{name.upper()}"), mod=mod, unicode="")


class Desk:
    def __init__(self, server, name="Ann", settings=None):
        display.start()
        self.server = server
        self.hasty = False
        self.resize((1280, 720))
        self.app = App(settings or Settings(name=name, muted=True), display.Display(), server._clock)
        self.app.connect = self._connect
        self.app.ui.written = []

    def _connect(self, link):
        link.on_news = self.app.news.set
        self.server._links.append(link)

    def join(self, **plan):
        self.app.go.connect(Plan(**{"port": self.server._server.port} | plan))
        self.wait(lambda: self.screen != "Connecting" or self.app.dialog)
        return self

    def resize(self, size):
        pygame.display.set_mode(size)

    @property
    def screen(self):
        screen = self.app.screen
        return "MatchScreen" if isinstance(screen, MatchScreen) else type(screen).__name__

    @property
    def guest(self):
        return self.app.visit.guest

    @property
    def texts(self):
        self.app.draw()
        return " ".join(one.text for one in self.app.ui.written)

    def run(self, seconds=0.05):
        """Draws ten frames a second at most, to be quick."""
        ticks = round(seconds * RATE)
        while ticks > 0:
            self.server.advance(min(ticks, 6) / RATE)
            self.app.frame()
            ticks -= 6

    def wait(self, condition, seconds=120, step=0.05):
        for _ in range(round(seconds / step)):
            if condition():
                return
            self.server.advance(step)
            self.app.frame()
        raise TimeoutError(f"Still on {self.screen}: {self.texts}")

    def look(self):
        """A person reads what has popped up before they act, unless they are `hasty`."""
        if not self.hasty:
            self.app._catch_up()
            self.app.guard.lift()

    def down(self, name, mod=0):
        self.look()
        self.app.handle(key_event(pygame.KEYDOWN, name, mod))

    def up(self, name):
        self.app.handle(key_event(pygame.KEYUP, name))

    def press(self, *names, mod=0):
        for name in names:
            self.down(name, mod)
            if len(name) == 1:
                self.app.handle(pygame.event.Event(pygame.TEXTINPUT, text=name))
            self.up(name)
            self.run()

    def type(self, text):
        for character in text:
            self.app.handle(pygame.event.Event(pygame.KEYDOWN, key=0, scancode=300, mod=0, unicode=""))
            self.app.handle(pygame.event.Event(pygame.TEXTINPUT, text=character))
            self.app.handle(pygame.event.Event(pygame.KEYUP, key=0, scancode=300, mod=0))

    def click(self, text):
        self.app.draw()
        place = next(one.rect.center for one in reversed(self.app.ui.written) if one.text == text)
        self.click_at(place)

    def click_at(self, place):
        self.look()
        self.app.handle(pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=place, button=pygame.BUTTON_LEFT))
        self.run()
