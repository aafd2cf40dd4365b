"""The window's loop: events and news go in, and a frame is drawn when something has changed."""

import signal
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack

import pygame

from netgame.client.hosting import ChildServer
from netgame.client.link import Link
from netgame.client.window.display import Display
from netgame.client.window.display.focus import FocusKeeper
from netgame.client.window.display.second_screen import SecondScreen, is_there
from netgame.client.window.draw import theme
from netgame.client.window.draw.backdrop import FRAME_SECONDS, Backdrop
from netgame.client.window.input import keynames
from netgame.client.window.input.acts import Press
from netgame.client.window.input.controllers import Controllers
from netgame.client.window.input.devices import Devices
from netgame.client.window.input.guard import Guard
from netgame.client.window.joining import Joining
from netgame.client.window.screens.base import Go, Screen
from netgame.client.window.screens.routes import Routes
from netgame.client.window.settings import Settings
from netgame.client.window.sound import Sounds
from netgame.client.window.ui import Input, Ui, chrome, overlays
from netgame.client.window.ui.dialogs import Dialog
from netgame.client.window.visit import Plan, Visit
from netgame.system.awake import staying_awake

_EARLY_SECONDS = 0.004
"""How long before the screen's refresh a frame should be ready. No key is read while it waits."""
_FULL_SCREEN = Input("key", "f11")
_PIXELS_LOST = (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED, pygame.RENDER_DEVICE_RESET)
_IDLE_POLL, _STEERING_POLL = 0.025, 0.001
_TOAST_SECONDS = 4.0


class App:
    def __init__(self, settings: Settings, display: Display, clock: Callable[[], float] = time.perf_counter) -> None:
        self.settings = settings
        self.display = display
        self.second_screen: SecondScreen | None = None
        """Set in the projector's window."""
        self.reads_pads = True
        self.clock = clock
        self.sounds = Sounds(settings)
        self.devices = Devices()
        self.controllers = Controllers(settings)
        self._joining = Joining(self.controllers, self.toast)
        self._as_tv = ExitStack()
        self.guard = Guard()
        self.ui = Ui(display.surface, self.sounds.play)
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
        self._focus = FocusKeeper()
        self._unread: Dialog | None = None
        self._toast: tuple[str, theme.Colour, float] | None = None
        self._stale = True
        self._unshown = False
        """Whether a frame has been drawn, for an input, and not yet presented."""
        self._drifted = 0.0
        self._next_refresh = float("-inf")
        self._backdrop: Backdrop | None = None
        self._front = pygame.Surface((0, 0))
        """What lies in front of the backdrop."""
        self._interrupted = False
        self._held: set[Press] = set()
        """What the screen has taken, and not yet been told the end of."""
        self._in_front: tuple[Screen, Dialog | None, object] | None = None

    def show(self, screen: Screen) -> None:
        while self._held:
            self.screen.on_press(self._held.pop()._replace(down=False))
        kept = self.dialog if self.dialog and self.dialog.explains else None
        old, self.screen, self.dialog, self._stale = self.screen, screen, kept, True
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

    @property
    def fullscreen(self) -> bool:
        return self.display.fullscreen

    def set_fullscreen(self, fullscreen: bool) -> None:
        self.display.set_fullscreen(fullscreen)
        self.ui.underlay.forget()
        self._stale = True
        if not self.second_screen:  # The projector shares its settings with the host's own window.
            self.settings.fullscreen = fullscreen
            self.save_settings()

    def begin_visit(self, plan: Plan, server: ChildServer | None) -> Visit:
        """The visit takes over the server, if we have started one."""
        self.visit = Visit(self, plan, server)
        self.connect(self.visit.guest.link)
        if plan.tv and server:
            self._be_tv()
        return self.visit

    def _be_tv(self) -> None:
        """Fill the second screen, or else this one, and keep it on until the visit ends."""
        self._as_tv.enter_context(staying_awake(screen_too=True))
        self._as_tv.callback(self.display.set_fullscreen, self.display.fullscreen)
        self._as_tv.callback(setattr, self, "second_screen", None)
        self.second_screen = SecondScreen(self.display)
        self.display.set_fullscreen(not is_there())

    def end_visit(self) -> None:
        self._as_tv.close()
        if self.visit:
            self.visit.close(keep_seat=self._interrupted)
            if self.visit.server and (loss := self.visit.server.error):
                self.failure = self.failure or loss
                self.toast(loss, theme.BAD)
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
            if self.reads_pads:  # Looking for pads can take a while, so the first frame does not wait for it.
                self.devices.pads.start()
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
            pygame.image.save(self.display.surface, file, "png")

    def turn(self) -> None:
        """Wait for news or the next frame, but not so long that a key would feel slow."""
        due = self._frame_due - self.clock()
        self.news.wait(max(min(due, _STEERING_POLL if self.screen.steering else _IDLE_POLL), 0))
        self.frame()

    @property
    def _frame_due(self) -> float:
        """Return when the next frame is to be drawn. No more than one frame is drawn for each refresh of the screen."""
        return self._next_refresh if self._stale or self._unshown else max(self.ui.next_frame, self._next_refresh)

    def frame(self) -> None:
        for event in self.devices.events():
            self.handle(event)
        self._focus.follow(self.visit and self.visit.evening.projector, self.clock())
        if self.second_screen:
            self.second_screen.follow()
        if self.news.is_set():
            self.news.clear()
            self._stale = True
            if self.visit:
                self.visit.read()
                self.controllers.names = self.visit.people
                self.controllers.own = "" if self.visit.plan.projector else self.visit.guest.name
        if self.screen.update():  # It may have asked a question, so `_stale` is not to be read first.
            self._stale = True
        if self._unread and not self.dialog:
            self.ask(self._unread)
        now = self.clock()
        if now + _STEERING_POLL / 2 >= self._frame_due:
            self.draw()
            self._present(now)
        elif self.screen.drifts and self._backdrop and not self._unshown and now >= self._drifted + FRAME_SECONDS:
            self._drifted = max(self._drifted + FRAME_SECONDS, now - FRAME_SECONDS)
            self.display.present([self._compose(area) for area in self._backdrop.move()])
        self._notice_front()

    def _present(self, began: float) -> None:
        waited, seconds = self.display.present(), self.display.frame_seconds
        self._unshown = False
        # From when the frame was due, so that waking late does not lower the rate.
        start = self._next_refresh if began < self._next_refresh + seconds else began
        self._next_refresh = start + seconds + min(max(waited - _EARLY_SECONDS, 0), seconds)

    # Input

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.QUIT:
            self.screen.on_quit()
            self._notice_front(by_input=True)
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            x, y = self.display.to_pixels(event.pos)
            self.ui.mouse = (x / self.ui.scale, y / self.ui.scale)
            self.ui.again()
        elif event.type == pygame.WINDOWFOCUSLOST and self._focus.takes_back(self.clock()):
            self.display.take_focus()
        elif event.type == pygame.WINDOWLEAVE:
            self.ui.mouse, self._stale = (-1, -1), True
        elif event.type in _PIXELS_LOST:
            self._stale = True
            self.ui.underlay.forget()
            self.display.forget()
        elif event.type == pygame.KEYMAPCHANGED:
            self._stale = True
            keynames.layout_changed()
        steering = [key for keys in self.settings.keys for key in keys.values()] if self.screen.steering else []
        if event.type == pygame.KEYDOWN and not steering:
            self._catch_up()  # What a key means depends on whether a field has the focus.
        pads = len(self.devices.pads)
        for act in self.devices.read(event, steering):
            is_open = self.screen.takes_players and not self.dialog and not self._typing
            for press, given in self._joining.sift(act, self.visit, is_open, self.screen.steering):
                if given == _FULL_SCREEN or not (press and self._press(press)):
                    self._offer(given)
        if len(self.devices.pads) != pads:
            self.toast("A gamepad is ready." if len(self.devices.pads) > pads else "A gamepad was unplugged.")

    def _press(self, press: Press) -> bool:
        """Returns whether the screen took it. It hears the end of every press that it took, and of no other."""
        if not press.down and press._replace(down=True) in self._held:
            self._held.remove(press._replace(down=True))
            return self.screen.on_press(press)
        if press.down and not self.dialog and self.screen.on_press(press):
            self._held.add(press)
            return True
        return False

    def _catch_up(self) -> None:
        """An input is for the screen as it is now, with its focus in place."""
        if self._stale:
            self.draw()
        if self._stale:  # The focus has only now found its place.
            self.draw()
        self._notice_front()

    def _offer(self, given: Input | None) -> None:
        if given is None:
            return
        self._catch_up()
        if given == _FULL_SCREEN or not self.guard.stops(given, self.clock(), self._typing):
            self.give(given)
            self._notice_front(by_input=True)

    @property
    def _typing(self) -> bool:
        return (self.dialog or self.screen).focus.typing

    def _notice_front(self, by_input: bool = False) -> None:
        """Whatever comes or goes without being asked for starts the guard, however it got there."""
        self.devices.keyboard.set_typing(self._typing)
        before, self._in_front = self._in_front, (self.screen, self.dialog, self.screen.stage)
        if before is None or before == self._in_front:
            return
        self.devices.keyboard.stop_repeats()
        screen, dialog, stage = before
        if screen is self.screen:
            expected = by_input and stage == screen.stage
        else:
            asked = screen.awaits_next or (self.visit is not None and self.visit.has_asked_to_move)
            expected = by_input or (asked and dialog is None and self.dialog is None)
        if not expected:
            self.guard.start(self.clock())

    def give(self, given: Input) -> None:
        if self._toast and self._toast[1] == theme.BAD and given.kind != "text":
            self._toast = None  # A refusal has been read once the player tries something else.
        if given == _FULL_SCREEN:
            self.set_fullscreen(not self.fullscreen)
        else:
            self.draw(given)
        self._stale = True

    # Drawing

    def draw(self, given: Input | None = None) -> None:
        ui, screen, window = self.ui, self.screen, self.display.surface
        self._stale, self._unshown, ui.next_frame = False, True, float("inf")
        ui.now, ui.less_motion = self.clock(), self.settings.less_motion
        if ui.written is not None:
            ui.written.clear()
        if screen.drifts:
            if self._front.get_size() != window.get_size():
                self._front = pygame.Surface(window.get_size(), pygame.SRCALPHA)
            ui.use(self._front)
            ui.underlay.forget()
            self._front.fill((0, 0, 0, 0))
        else:
            ui.use(window, screen.points)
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
        if self.visit and not screen.focus.typing:
            self.visit.chat.open = False  # This screen has no chat line. What was typed is kept.
        if dialog:
            ui.use(ui.surface)
            ui.begin(dialog.focus, given)
            if choice := dialog.draw(ui):
                self.dialog = None
                if dialog is self._unread:
                    self._unread = None
                if choice[1]:
                    choice[1]()
        elif ui.focus.typing:
            ui.hints = [("enter", "send"), ("escape", "close the chat")]
        area = screen.draw_over(ui, screen.toast_area(ui))
        ui.end()
        if not ui.focus.typing and ui.shortcut("m", "unmute" if self.settings.muted else "mute"):
            self.settings.muted = not self.settings.muted
            self.save_settings()
        if self.visit and self.visit.arrived and not self.visit.guest.link.online:
            overlays.reconnecting(ui, self.visit.guest.link, seated=bool(self.visit.guest.seats))
            area = overlays.under_head(area)
        if self._toast and ui.now < self._toast[2]:
            overlays.toast(ui, *self._toast[:2], area)
            ui.again(self._toast[2] - ui.now)
        if not (dialog or screen.names_keys):
            return None
        return chrome.foot(ui, *self.visit.link_note) if self.visit else chrome.foot(ui)

    def _compose(self, area: pygame.Rect) -> pygame.Rect:
        window = self.display.surface
        assert self._backdrop
        area = area.clip(window.get_rect())
        self._backdrop.paint(window, area)
        window.blit(self._front, area, area)
        return area
