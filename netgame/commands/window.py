"""`netgame` with no command, and what the other commands that open the window share."""

import argparse
from collections.abc import Callable
from typing import TYPE_CHECKING

from netgame.commands import common

if TYPE_CHECKING:
    from netgame.client.window.app import App
    from netgame.client.window.screens.base import Screen


def open_window(first: "Callable[[App], Screen]", projector: bool = False) -> "App":
    from netgame.client.window.display import NoDisplay
    from netgame.client.window.launch import open_app

    with common.failing_on(NoDisplay):
        return open_app(first, projector=projector)


def save_screenshot(app: "App", path: str) -> None:
    try:
        app.screenshot(path)
    except OSError as error:
        raise common.Failure(f"Cannot write {path}: {error.strerror}. Name another file with --screenshot.") from None


def run(args: argparse.Namespace) -> None:
    from netgame.client.window.screens.title import Title

    open_window(Title).run()
