"""What the app needs of a screen."""

from typing import TYPE_CHECKING

from netgame.client.window.draw.box import Box
from netgame.client.window.input.devices import Press
from netgame.client.window.ui import Focus, Ui, chrome

if TYPE_CHECKING:
    from netgame.client.window.app import App


class Screen:
    drifts = False
    """Whether curves drift behind it."""

    def __init__(self, app: "App") -> None:
        self.app = app
        self.focus = Focus()

    @property
    def steering(self) -> bool:
        """Whether keys steer just now, so that each millisecond counts."""
        return False

    def update(self) -> bool:
        """Called many times a second. Returns whether to draw again."""
        return False

    def draw(self, ui: Ui) -> None:
        pass

    def toast_area(self, ui: Ui) -> Box:
        """Where a short message hides the least."""
        return chrome.body(ui)

    def on_press(self, press: Press) -> bool:
        """Returns whether the press was used, before it could become an input."""
        return False

    def on_quit(self) -> None:
        """The window's close button."""
        self.app.quit()

    def close(self) -> None:
        pass
