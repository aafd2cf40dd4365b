"""What table boards share: the felt, a seat with its clock, and picking a move."""

import math

from netgame.client.window.boards.state import TableState
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box, Point
from netgame.client.window.draw.theme import ACCENT, BODY, MUTED, SMALL, mix
from netgame.client.window.ui import Ui, widgets

SLIDE_SECONDS = 0.28
HURRY_SECONDS = 10
_AWAY = {"dropped": "offline", "idle": "bot plays", "left": "has left"}


def felt(ui: Ui, box: Box, radius: float = 40) -> None:
    ui.panel(box, theme.FELT, radius)
    ui.outline(box, mix(theme.FELT, theme.GROUND, 0.45), 7, radius)
    ui.outline(box.inset(14), mix(theme.FELT, ACCENT, 0.14), 1.5, max(radius - 14, 4))


def progress(ui: Ui, table: TableState, seconds: float = SLIDE_SECONDS, delay: float = 0.0) -> float:
    """How far the last move's motion has come, eased from 0 to 1. Frames keep coming until it is done."""
    share = (table.match.age - delay) / seconds
    if share >= 1:
        return 1.0
    ui.again(max(-share * seconds, 0.0))
    return 1 - (1 - max(share, 0.0)) ** 3


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def clock_face(ui: Ui, centre: Point, radius: float, table: TableState, seat: int) -> None:
    """The seat's symbol, or while it is to move a ring with the seconds that it has left."""
    info, clock = table.seat(seat), table.clock(seat)
    ui.disc(centre, radius, theme.GROUND)
    if clock is None:
        ui.glyph(theme.SYMBOLS[info.colour], centre, radius, theme.PLAYERS[info.colour])
        if is_to_move(table, seat):
            ui.ring(centre, radius, radius / 6, ACCENT)
        return
    seconds, total = math.ceil(clock[0]), clock[1]
    colour = theme.BAD if seconds <= HURRY_SECONDS else ACCENT
    ui.ring(centre, radius, radius / 6, theme.RAISED)
    ui.ring(centre, radius, radius / 6, colour, seconds / total)
    ui.glyph(str(seconds), centre, radius * (0.8 if seconds < 100 else 0.58), colour, bold=True)
    if seconds and not table.match.room.paused:
        ui.again(table.hold + clock[0] % 1 + 0.01)


def is_to_move(table: TableState, seat: int) -> bool:
    final = table.match.scoreboard and table.match.scoreboard.final
    return seat in table.view["to_move"] and not final


def seat_note(table: TableState, seat: int) -> str:
    """What is special about a seat just now, if anything."""
    return _AWAY.get(table.seat(seat).away, "+2 min" if seat in table.update.extra else "")


def seat_plate(ui: Ui, box: Box, table: TableState, seat: int, detail: str = "") -> None:
    """A seat's clock, name and a line of detail, in a box about 56 points high."""
    info = table.seat(seat)
    ui.panel(box)
    ui.outline(box, *((ACCENT, 2.5) if is_to_move(table, seat) else (theme.EDGE, 1)))
    face, words = box.inset(6).cut_left(box.h - 12)
    clock_face(ui, face.centre, face.w / 2, table, seat)
    name, below = words.cut_top(words.h * 0.54, 0)
    size = BODY if ui.measure(info.name, BODY, True) <= name.w else SMALL
    ui.text(info.name, name, size, theme.PLAYERS[info.colour], bold=True)
    ui.text(detail, below, SMALL, theme.TEXT)
    if note := seat_note(table, seat):
        tag = Box(box.right - ui.measure(note, SMALL) - 22, box.y - 13, ui.measure(note, SMALL) + 12, 20)
        ui.panel(tag, theme.GOLD if not info.away else MUTED, 6)
        ui.text(note, tag, SMALL, theme.GROUND, "centre")


def end_turn(ui: Ui, box: Box, table: TableState, label: str = "End turn", enabled: bool = True) -> bool:
    """The button that confirms the picked move. Enter presses it."""
    if table.view["seat"] is None or not table.view["to_move"]:
        return False
    enabled = enabled and table.match.my_turn
    clicked = widgets.button(ui, label, box, primary=True, enabled=enabled, focusable=False)
    return clicked or (enabled and ui.shortcut("enter", label.lower()))
