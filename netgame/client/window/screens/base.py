"""What the app needs of a screen, and what a screen may ask of the window."""

from collections.abc import Callable
from typing import Protocol

from netgame.client.hosting import ChildServer
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.input.acts import Press
from netgame.client.window.input.controllers import Controllers
from netgame.client.window.input.devices import Devices
from netgame.client.window.ui import Focus, Ui, chrome
from netgame.client.window.ui.dialogs import Dialog
from netgame.client.window.visit import Notifier, Plan, Visit
from netgame.games.contract import Game
from netgame.protocol import requests


class Go(Protocol):
    """The ways to another screen. `routes.Routes` builds them."""

    def title(self, heading: str = "", message: str = "") -> None:
        """End the visit, and say why if there is a reason."""

    def quick_play(self) -> None: ...

    def settings(self) -> None: ...

    def connect(self, plan: Plan) -> None: ...

    def party(self, visit: Visit) -> None:
        """The screen for where the server has us: what the sight has, or else the projector."""

    def pick_game(self, visit: Visit, heading: str, ask: Callable[[Game], list[requests.Request]]) -> None:
        """Sends the requests for the game that is picked."""

    def replays(self, visit: Visit) -> None: ...

    def party_settings(self, visit: Visit) -> None: ...


class Window(Notifier, Protocol):
    """The app as a screen sees it."""

    go: Go
    devices: Devices
    controllers: Controllers
    dialog: Dialog | None
    single_game: bool

    @property
    def fullscreen(self) -> bool: ...

    def ask(self, dialog: Dialog) -> None: ...

    def redraw(self) -> None: ...

    def set_fullscreen(self, fullscreen: bool) -> None: ...

    def begin_visit(self, plan: Plan, server: ChildServer | None) -> Visit: ...

    def end_visit(self) -> None: ...

    def quit(self) -> None: ...

    def fail(self, message: str) -> None: ...


class Screen:
    drifts = False
    """Whether curves drift behind it."""
    points = theme.POINTS
    """The least size in points that it is laid out for. Its dialogs have the usual one."""
    takes_players = False
    """Whether a gamepad or a pair of keys can join on it."""
    awaits_next = False
    """Whether it only waits for the next screen, which then surprises nobody."""

    def __init__(self, window: Window) -> None:
        self.window = window
        self.focus = Focus()

    @property
    def steering(self) -> bool:
        """Whether keys steer just now, so that each millisecond counts."""
        return False

    @property
    def names_keys(self) -> bool:
        """Whether the window has its foot, with the keys and the link."""
        return True

    @property
    def stage(self) -> object:
        """Changes when the screen's keys get other meanings by themselves. That counts as something popping up."""
        return None

    def update(self) -> bool:
        """Called many times a second. Returns whether to draw again."""
        return False

    def draw(self, ui: Ui) -> None:
        pass

    def toast_area(self, ui: Ui) -> Box:
        """Return where a short message hides the least."""
        return chrome.body(ui)

    def draw_over(self, ui: Ui, area: Box) -> Box:
        """What lies over its dialogs too. Returns the part of the toasts' area that is still free."""
        return area

    def on_press(self, press: Press) -> bool:
        """Returns whether the press was used, before it could become an input."""
        return False

    def on_quit(self) -> None:
        """The window's close button."""
        self.window.quit()

    def close(self) -> None:
        pass
