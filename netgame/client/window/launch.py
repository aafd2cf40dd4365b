"""The ways to open the window."""

import os
from collections.abc import Callable

from netgame.client.window import display
from netgame.client.window.app import App
from netgame.client.window.display.second_screen import SecondScreen, is_there
from netgame.client.window.screens.base import Screen
from netgame.client.window.settings import Settings
from netgame.client.window.ui.dialogs import Dialog


def open_app(
    first: Callable[[App], Screen],
    settings: Settings | None = None,
    need: display.Need = "seen",
    projector: bool = False,
) -> App:
    if projector:  # The keys and the gamepads are those of whoever plays on this machine.
        os.environ.setdefault("SDL_WINDOW_NO_ACTIVATION_WHEN_SHOWN", "1")
    display.start(need)
    settings = settings or Settings.load()
    app = App(settings, display.make_window(need, projector))
    if projector:
        app.second_screen, app.reads_pads = SecondScreen(app.display), False
    app.display.set_fullscreen(settings.fullscreen and not (projector and is_there()))
    app.show(first(app))
    if settings.problem:
        app.tell(Dialog("About your settings", [settings.problem], width=820))
    return app
