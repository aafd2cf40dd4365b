"""What table boards share: the felt, a seat with its clock, and picking a move."""

import math

from netgame.client.window import theme, widgets
from netgame.client.window.box import Box, Point
from netgame.client.window.stage import Sitting
from netgame.client.window.theme import ACCENT, BODY, MUTED, SMALL, mix
from netgame.client.window.ui import Ui

SLIDE_SECONDS = 0.28
HURRY_SECONDS = 10
_AWAY = {"dropped": "offline", "idle": "bot plays", "left": "has left"}


def felt(ui: Ui, box: Box, radius: float = 40) -> None:
    ui.panel(box, theme.FELT, radius)
    ui.outline(box, mix(theme.FELT, theme.GROUND, 0.45), 7, radius)
    ui.outline(box.inset(14), mix(theme.FELT, ACCENT, 0.14), 1.5, max(radius - 14, 4))


def progress(ui: Ui, sitting: Sitting, seconds: float = SLIDE_SECONDS, delay: float = 0.0) -> float:
    """How far the last move's motion has come, eased from 0 to 1. Frames keep coming until it is done."""
    share = (sitting.stage.age - delay) / seconds
    if share >= 1:
        return 1.0
    ui.again(max(-share * seconds, 0.0))
    return 1 - (1 - max(share, 0.0)) ** 3


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def clock_face(ui: Ui, centre: Point, radius: float, sitting: Sitting, seat: int) -> None:
    """The seat's symbol, or while it is to move a ring with the seconds that it has left."""
    info, clock = sitting.seat(seat), sitting.clock(seat)
    ui.disc(centre, radius, theme.GROUND)
    if clock is None:
        ui.glyph(theme.SYMBOLS[info.colour], centre, radius, theme.PLAYERS[info.colour])
        if is_to_move(sitting, seat):
            ui.ring(centre, radius, radius / 6, ACCENT)
        return
    seconds, total = math.ceil(clock[0]), clock[1]
    colour = theme.BAD if seconds <= HURRY_SECONDS else ACCENT
    ui.ring(centre, radius, radius / 6, theme.RAISED)
    ui.ring(centre, radius, radius / 6, colour, seconds / total)
    ui.glyph(str(seconds), centre, radius * (0.8 if seconds < 100 else 0.58), colour, bold=True)
    if seconds and not sitting.stage.room.paused:
        ui.again(sitting.hold + clock[0] % 1 + 0.01)


def is_to_move(sitting: Sitting, seat: int) -> bool:
    final = sitting.stage.scoreboard and sitting.stage.scoreboard.final
    return seat in sitting.view["to_move"] and not final


def seat_note(sitting: Sitting, seat: int) -> str:
    """What is special about a seat just now, if anything."""
    return _AWAY.get(sitting.seat(seat).away, "+2 min" if seat in sitting.table.extra else "")


def seat_plate(ui: Ui, box: Box, sitting: Sitting, seat: int, detail: str = "") -> None:
    """A seat's clock, name and a line of detail, in a box about 56 points high."""
    info = sitting.seat(seat)
    ui.panel(box)
    ui.outline(box, *((ACCENT, 2.5) if is_to_move(sitting, seat) else (theme.EDGE, 1)))
    face, words = box.inset(6).cut_left(box.h - 12)
    clock_face(ui, face.centre, face.w / 2, sitting, seat)
    name, below = words.cut_top(words.h * 0.54, 0)
    size = BODY if ui.measure(info.name, BODY, True) <= name.w else SMALL
    ui.text(info.name, name, size, theme.PLAYERS[info.colour], bold=True)
    ui.text(detail, below, SMALL, theme.TEXT)
    if note := seat_note(sitting, seat):
        tag = Box(box.right - ui.measure(note, SMALL) - 22, box.y - 13, ui.measure(note, SMALL) + 12, 20)
        ui.panel(tag, theme.GOLD if not info.away else MUTED, 6)
        ui.text(note, tag, SMALL, theme.GROUND, "centre")


def end_turn(ui: Ui, box: Box, sitting: Sitting, label: str = "End turn", enabled: bool = True) -> bool:
    """The button that confirms the picked move. Enter presses it."""
    if sitting.view["seat"] is None or not sitting.view["to_move"]:
        return False
    enabled = enabled and sitting.stage.my_turn
    clicked = widgets.button(ui, label, box, primary=True, enabled=enabled, focusable=False)
    return clicked or (enabled and ui.shortcut("enter", label.lower()))
