"""The window's loop: events and news go in, and a frame is drawn when something has changed."""

import signal
import sys
import threading
import time
from collections.abc import Callable

import pygame

from netgame.client.hosting import ChildServer
from netgame.client.link import Link
from netgame.client.window import display
from netgame.client.window.draw import theme
from netgame.client.window.draw.backdrop import FRAME_SECONDS, Backdrop
from netgame.client.window.input import keynames
from netgame.client.window.input.devices import Devices
from netgame.client.window.screens.base import Go, Screen
from netgame.client.window.screens.routes import Routes
from netgame.client.window.settings import Settings
from netgame.client.window.sound import Sounds
from netgame.client.window.ui import Input, Ui, chrome, overlays
from netgame.client.window.ui.dialogs import Dialog
from netgame.client.window.visit import Plan, Visit

_LEAST_FRAME = 1 / 60
_IDLE_POLL, _STEERING_POLL = 0.02, 0.001
_TOAST_SECONDS = 4.0


class App:
    def __init__(self, settings: Settings, clock: Callable[[], float] = time.perf_counter) -> None:
        self.settings = settings
        self.clock = clock
        self.sounds = Sounds(settings)
        self.devices = Devices()
        self.ui = Ui(pygame.display.get_surface() or pygame.Surface(theme.POINTS), self.sounds.play)
        self.go: Go = Routes(self, self.show)
        self.screen: Screen = Screen(self)
        self.dialog: Dialog | None = None
        self.visit: Visit | None = None
        self.news = threading.Event()
        """Set from the network's thread."""
        self.running = True
        self.single_game = False
        """Whether the window closes with its private game. It then never looks for servers."""
        self.failure = ""
        """Why the window closed, if the command that opened it has failed."""
        self._unread: Dialog | None = None
        self._windowed: tuple[int, int] | None = None
        """The size to return to from full screen."""
        self._toast: tuple[str, theme.Colour, float] | None = None
        self._stale = True
        self._drawn = self._drifted = 0.0
        self._backdrop: Backdrop | None = None
        self._front = pygame.Surface((0, 0))
        """What lies in front of the backdrop."""
        self._key_used = self._interrupted = False
        self._text_input = True
        pygame.key.set_repeat(350, 50)

    def show(self, screen: Screen) -> None:
        old, self.screen, self.dialog, self._stale = self.screen, screen, None, True
        old.close()

    def tell(self, dialog: Dialog) -> None:
        """A message that comes back, whatever screen or question follows, until it has been closed."""
        self._unread, self._stale = dialog, True

    def connect(self, link: Link) -> None:
        link.on_news = self.news.set
        link.start()

    # For screens, which know these as `Window`

    def ask(self, dialog: Dialog) -> None:
        self.dialog, self._stale = dialog, True

    def redraw(self) -> None:
        self.ui.again()

    def toast(self, text: str, colour: theme.Colour = theme.ACCENT) -> None:
        self._toast, self._stale = (text, colour, self.clock() + _TOAST_SECONDS + len(text) / 40), True
        if colour == theme.BAD:
            self.sounds.play("refuse")

    def save_settings(self) -> None:
        if problem := self.settings.save():
            self.toast(problem, theme.BAD)

    def set_fullscreen(self, fullscreen: bool) -> None:
        self.settings.fullscreen = fullscreen
        if fullscreen and (window := pygame.display.get_surface()):
            self._windowed = window.get_size()
        display.set_mode(fullscreen, self._windowed)
        self.ui.underlay.forget()
        self.save_settings()

    def begin_visit(self, plan: Plan, server: ChildServer | None) -> Visit:
        """The visit takes over the server, if we have started one."""
        self.visit = Visit(self, plan, server)
        self.connect(self.visit.guest.link)
        return self.visit

    def end_visit(self) -> None:
        if self.visit:
            self.visit.close(keep_seat=self._interrupted)
        self.visit = None

    def quit(self) -> None:
        self.running = False

    def fail(self, message: str) -> None:
        """Close the window, and have its command end with that message if there is one."""
        self.failure = message
        self.quit()

    # The loop

    def run(self) -> None:
        # SDL would turn SIGTERM into a click on the close button, which may ask a question.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._interrupt)
        try:
            self.frame()
            pygame.joystick.init()  # Looking for pads can take a while, so the first frame does not wait for it.
            while self.running:
                self.turn()
        finally:
            self.close()

    def _interrupt(self, *_: object) -> None:
        """Being ended from outside is no wish to leave a match, so the seat is kept."""
        self._interrupted, self.running = True, False

    def close(self) -> None:
        self.screen.close()
        self.end_visit()

    def screenshot(self, path: str) -> None:
        self.draw()
        with open(path, "wb") as file:
            pygame.image.save(pygame.display.get_surface() or self.ui.surface, file, "png")

    def turn(self) -> None:
        """Wait for news or the next frame, but not so long that a key would feel slow."""
        due = max(self.ui.next_frame, self._drawn + _LEAST_FRAME) - self.clock()
        self.news.wait(max(min(due, _STEERING_POLL if self.screen.steering else _IDLE_POLL), 0))
        self.frame()

    def frame(self) -> None:
        if sys.platform == "win32":
            # Dragging the window blocks the pump; within wait() that does not also block the network's thread.
            first = pygame.event.wait(1)
            events = [first] * (first.type != pygame.NOEVENT) + pygame.event.get(pump=False)
        else:
            events = pygame.event.get()
        for event in events:
            self.handle(event)
        if self.news.is_set():
            self.news.clear()
            self._stale = True
            if self.visit:
                self.visit.read()
        self._stale |= self.screen.update()
        if self._unread and not self.dialog:
            self.ask(self._unread)
        now = self.clock()
        if self._stale or now >= max(self.ui.next_frame, self._drawn + _LEAST_FRAME):
            self.draw()
            pygame.display.flip()
        elif self.screen.drifts and self._backdrop and now >= self._drifted + FRAME_SECONDS:
            self._drifted = max(self._drifted + FRAME_SECONDS, now - FRAME_SECONDS)
            pygame.display.update([self._compose(area) for area in self._backdrop.move()])
        if self._text_input == self.screen.steering:
            # Holding a letter would open macOS's accent menu.
            self._text_input = not self._text_input
            (pygame.key.start_text_input if self._text_input else pygame.key.stop_text_input)()

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.QUIT:
            self.screen.on_quit()
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self.ui.mouse = (event.pos[0] / self.ui.scale, event.pos[1] / self.ui.scale)
            self.ui.again()
        elif event.type == pygame.WINDOWLEAVE:
            self.ui.mouse, self._stale = (-1, -1), True
        elif event.type in (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED, pygame.KEYMAPCHANGED):
            self._stale = True
            self.ui.underlay.forget()
            if event.type == pygame.KEYMAPCHANGED:
                keynames.layout_changed()
        pads = len(self.devices.pads)
        for press, given in self.devices.read(event):
            if press and not (self.dialog and press.down) and self.screen.on_press(press):
                self._key_used = True
            elif given and not (given.kind == "text" and self._key_used):
                self.give(given)
                # The letter that opens a text field must not be typed into it.
                self._key_used = given.kind == "key" and self.ui.used
            else:
                self._key_used = False  # Text can also come with no key of its own, from an input method.
        if len(self.devices.pads) != pads:
            self.toast("A gamepad is ready." if len(self.devices.pads) > pads else "A gamepad was unplugged.")

    def give(self, given: Input) -> None:
        if self._toast and self._toast[1] == theme.BAD and given.kind != "text":
            self._toast = None  # A refusal has been read once the player tries something else.
        if given == Input("key", "f11"):
            self.set_fullscreen(not self.settings.fullscreen)
        else:
            if self._stale:
                self.draw()  # The input is for the screen as it is now, with its focus in place.
            self.draw(given)
        self._stale = True

    def draw(self, given: Input | None = None) -> None:
        ui, screen, window = self.ui, self.screen, pygame.display.get_surface()
        assert window
        self._stale, ui.next_frame = False, float("inf")
        ui.now = self._drawn = self.clock()
        if ui.written is not None:
            ui.written.clear()
        if screen.drifts:
            if self._front.get_size() != window.get_size():
                self._front = pygame.Surface(window.get_size(), pygame.SRCALPHA)
            ui.use(self._front)
            ui.underlay.forget()
            self._front.fill((0, 0, 0, 0))
        else:
            ui.use(window)
            ui.lay_ground()
        clicked = self._draw_layers(screen, given)
        self._stale |= ui.refocused
        if screen.drifts:
            if self._backdrop is None or self._backdrop.size != window.get_size():
                self._backdrop = Backdrop(window.get_size(), ui.scale)
            self._compose(window.get_rect())
        elif ui.underlay.is_missing:
            ui.underlay.forget()
            self.draw()
        if clicked:
            self.give(Input("key", clicked))

    def _draw_layers(self, screen: Screen, given: Input | None) -> str | None:
        ui, dialog = self.ui, self.dialog
        ui.begin(screen.focus, None if dialog else given, live=dialog is None)
        screen.draw(ui)
        if dialog:
            ui.begin(dialog.focus, given)
            if choice := dialog.draw(ui):
                self.dialog = None
                if dialog is self._unread:
                    self._unread = None
                if choice[1]:
                    choice[1]()
        elif ui.focus.typing:
            ui.hints = [("enter", "send"), ("escape", "close the chat")]
        ui.end()
        if not ui.focus.typing and ui.shortcut("m", "unmute" if self.settings.muted else "mute"):
            self.settings.muted = not self.settings.muted
            self.save_settings()
        area = screen.toast_area(ui)
        if self.visit and self.visit.arrived and not self.visit.guest.link.online:
            overlays.reconnecting(ui, self.visit.guest.link.address, seated=bool(self.visit.guest.seats))
            area = overlays.under_head(area)
        if self._toast and ui.now < self._toast[2]:
            overlays.toast(ui, *self._toast[:2], area)
            ui.again(self._toast[2] - ui.now)
        return chrome.foot(ui, self.visit.link_note if self.visit else "")

    def _compose(self, area: pygame.Rect) -> pygame.Rect:
        window = pygame.display.get_surface()
        assert window and self._backdrop
        area = area.clip(window.get_rect())
        self._backdrop.paint(window, area)
        window.blit(self._front, area, area)
        return area
