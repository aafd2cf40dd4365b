"""Short messages on top of any screen."""

from netgame.client.window import chrome, theme
from netgame.client.window.box import Box
from netgame.client.window.theme import BODY
from netgame.client.window.ui import Ui

_WIDEST = 880


def _message(ui: Ui, text: str, colour: theme.Colour, top: float) -> None:
    width = min(ui.measure(text) + 4, _WIDEST)
    box = Box(0, top, width + 40, min(ui.height_of(text, width), 240) + 20)
    box = box.moved(ui.whole.centre[0] - box.w / 2, 0)
    ui.cover(box, theme.mix(theme.GROUND, colour, 0.2))
    ui.outline(box, colour)
    ui.paragraph(text, box.inset(20, 10), BODY, theme.TEXT, "centre")


def toast(ui: Ui, text: str, colour: theme.Colour) -> None:
    _message(ui, text, colour, chrome.MARGIN + 56)


def reconnecting(ui: Ui, address: str) -> None:
    _message(ui, f"Reconnecting to {address}… Your seat is kept. Check your network.", theme.GOLD, chrome.MARGIN)
