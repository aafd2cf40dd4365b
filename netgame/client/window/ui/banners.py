"""The owner's word on top of any screen: an announcement, and the break."""

from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.canvas import LEADING
from netgame.client.window.draw.theme import BODY, GOLD, GROUND, HUGE, LARGE, MUTED, SMALL
from netgame.client.window.ui import Ui
from netgame.present.model import Banner


def announcement(ui: Ui, area: Box, by: str, text: str) -> Box:
    """Across the top of the area. Returns the room below."""
    width = area.w - 40
    size = next((size for size in (LARGE, BODY) if ui.height_of(text, width, size) <= min(area.h - 44, 130)), SMALL)
    box, rest = area.cut_top(min(ui.height_of(text, width, size) + 44, area.h))
    ui.cover(box, GOLD)
    label, words = box.inset(20, 10).cut_top(SMALL * LEADING, 2)
    ui.text(f"{by} says", label, SMALL, theme.mix(GOLD, GROUND, 0.75), "centre", True)
    ui.paragraph(text, words, size, GROUND, "centre")
    return rest


def break_strip(ui: Ui, area: Box, banner: Banner) -> Box:
    """Draw a break as a strip, for screens that are still of use, and return the room below."""
    box, rest = area.cut_top(48)
    ui.cover(box, theme.mix(GROUND, GOLD, 0.2))
    ui.outline(box, GOLD)
    ui.text(f"☕ {banner.title}. {banner.text}", box, BODY, GOLD, "centre", True)
    return rest


def break_card(ui: Ui, area: Box, banner: Banner, how_it_ends: str) -> None:
    box = area.middle(800, 300)  # Wide enough to cover an arena's own word of the pause.
    ui.cover(box)
    ui.outline(box, GOLD)
    cup, rest = box.inset(20).cut_top(110, 0)
    title, rest = rest.cut_top(80, 4)
    ui.glyph("☕", cup.centre, HUGE * 2, GOLD)
    ui.text(banner.title, title, HUGE, GOLD, "centre", True)
    for text, line in zip((banner.text, how_it_ends), rest.rows(2, 0), strict=True):
        ui.text(text, line, BODY, MUTED, "centre")
