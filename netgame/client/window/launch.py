"""The ways to open the window."""

from collections.abc import Callable

from netgame.client.window import display
from netgame.client.window.app import App
from netgame.client.window.screens.base import Screen
from netgame.client.window.settings import Settings
from netgame.client.window.ui.dialogs import Dialog


def open_app(first: Callable[[App], Screen], settings: Settings | None = None, need: display.Need = "seen") -> App:
    display.start(need)
    settings = settings or Settings.load()
    display.make_window(need, settings.fullscreen)
    app = App(settings)
    app.show(first(app))
    if settings.problem:
        app.tell(Dialog("About your settings", [settings.problem], width=820))
    return app
