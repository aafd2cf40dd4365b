"""Short messages on top of any screen."""

from netgame.client.link import Link, State
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import BODY, SMALL
from netgame.client.window.ui import Ui, chrome

_WIDEST, _HIGHEST = 880, 240


def toast(ui: Ui, text: str, colour: theme.Colour, area: Box) -> None:
    """Draw a short message at the top of the area, in the middle."""
    width = min(ui.measure(text) + 4, _WIDEST, area.w - 40)
    room = min(_HIGHEST, area.h - 20)
    size = BODY if ui.height_of(text, width) <= room else SMALL
    height = min(ui.height_of(text, width, size), room)
    box = Box(area.centre[0] - width / 2 - 20, area.y, width + 40, height + 20)
    ui.cover(box, theme.mix(theme.GROUND, colour, 0.2))
    ui.outline(box, colour)
    ui.paragraph(text, box.inset(20, 10), size, theme.TEXT, "centre")


def under_head(area: Box) -> Box:
    """The part of an area that is clear of a table's status line, and of the banner."""
    return area.cut_top(max(chrome.MARGIN + 56 - area.y, 0), 0)[1]


def reconnecting(ui: Ui, link: Link, seated: bool) -> None:
    kept = " Your seat is kept." if seated else ""
    text = f"Reconnecting to {link.address}…{kept} Check your network."
    if link.state is State.WAITING_FOR_RESTART:
        text = f"The server has been stopped. You will be back in as soon as its owner starts it again.{kept}"
    toast(ui, text, theme.GOLD, chrome.body(ui))
