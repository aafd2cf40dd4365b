"""Buttons, steppers, text fields and lists."""

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, BODY, MUTED, RAISED, SMALL, TEXT, UNIT, mix
from netgame.client.window.ui import Ui
from netgame.present.model import Row, Status
from netgame.present.words import status_at
from netgame.protocol.rows import SeatInfo

T = TypeVar("T")
ROW = 44
"""The height of a button or a field."""


def plate(ui: Ui, box: Box, focused: bool, colour: theme.Colour = RAISED) -> None:
    """The ground of anything that can be picked."""
    lift = 0.16 if focused else 0.08 * ui.hovering(box)
    ui.panel(box, mix(colour, ACCENT, lift), 10)
    if focused:
        ui.outline(box, TEXT if colour == ACCENT else ACCENT, 2.5, 10)


def activated(ui: Ui, box: Box, focused: bool) -> bool:
    if ui.clicked(box) or (focused and ui.pressed("enter", "space")):
        ui.sound("select")
        return True
    return False


def button(
    ui: Ui,
    label: str,
    box: Box,
    *,
    id: Hashable = None,
    primary: bool = False,
    enabled: bool = True,
    focusable: bool = True,
    size: float = BODY,
) -> bool:
    """Draw a button, and say whether it was pressed. The primary button has the focus at first."""
    if not enabled:
        ui.panel(box, mix(theme.PANEL, RAISED, 0.5), 10)
        ui.text(label, box.inset(UNIT, 0), size, mix(RAISED, MUTED, 0.6), "centre", primary)
        return False
    focused = focusable and ui.focusable(id or label, box, default=primary)
    lit = focused or (primary and not focusable)  # Only what Enter would press is filled.
    plate(ui, box, focused, ACCENT if lit else RAISED)
    ui.text(label, box.inset(UNIT, 0), size, theme.GROUND if lit else ACCENT if primary else TEXT, "centre", primary)
    return activated(ui, box, focused)


def shares(ui: Ui, strip: Box, labels: Sequence[str]) -> list[Box]:
    """Return places for buttons side by side: of one width, unless a label needs more."""
    widths = [ui.measure(label, BODY, True) + 2 * UNIT + 2 for label in labels]
    room = strip.w - 12 * (len(labels) - 1)
    if max(widths, default=0) * len(labels) <= room:
        return strip.columns(len(labels), 12)
    places = []
    for width in widths:
        place, strip = strip.cut_left(width + (room - sum(widths)) / len(labels), 12)
        places.append(place)
    return places


def stepper(ui: Ui, label: str, value: str, box: Box, *, enabled: bool = True, size: float = SMALL) -> int:
    """A labelled value. Returns -1 or 1 when it is stepped."""
    focused = enabled and ui.focusable(label, box)
    plate(ui, box, focused) if enabled else ui.panel(box, mix(theme.PANEL, RAISED, 0.5), 10)
    arrow = 22 * enabled
    # As wide for any value, if there is room, so that an arrow stays under the mouse.
    steady = min(size * 7, box.w - 28 - 2 * arrow - ui.measure(label, size))
    shown, name = box.inset(12, 0).cut_right(max(ui.measure(value, size, True), steady, 44) + 2 * arrow, 0)
    ui.text(label, name, size, TEXT if enabled else MUTED)
    ui.text(value, shown.inset(arrow, 0), size, ACCENT if enabled else TEXT, "centre" if enabled else "right", True)
    if not enabled:
        return 0
    less, more = shown.columns(2, 0)
    ui.glyph("◂", (less.x + 8, box.centre[1]), BODY, TEXT if focused else MUTED)
    ui.glyph("▸", (more.right - 8, box.centre[1]), BODY, TEXT if focused else MUTED)
    step = ui.clicked(more._replace(w=box.right - more.x)) - ui.clicked(less.inset(-12, 0))
    if focused:
        ui.hint("←→", "change")
        ui.hint("tab", "next")
        step += ui.pressed("right", "enter", "space") - ui.pressed("left")
    if step:
        ui.sound("move")
    return step


@dataclass
class TextField:
    text: str = ""
    limit: int = 300
    secret: bool = False
    selected: bool = False
    """Whether typing replaces the text, as it does a proposal."""

    def edit(self, ui: Ui) -> None:
        kept = "" if self.selected else self.text
        if typed := ui.take("text"):
            text = kept + typed
        elif ui.pressed("backspace"):
            text = kept[:-1]
        elif ui.pressed("erase word"):
            text = kept[: kept.rstrip().rfind(" ") + 1]
        elif ui.pressed("erase all") or (self.selected and ui.pressed("delete")):
            text = ""
        elif self.selected and ui.pressed("right", "end"):
            text = self.text
        else:
            self.selected |= ui.pressed("select all")
            return
        if len(text) > self.limit:
            ui.sound("refuse")
        self.text, self.selected = text[: self.limit], False


def field(ui: Ui, state: TextField, box: Box, placeholder: str, focused: bool, size: float = BODY) -> bool:
    """Returns whether Enter was pressed in it."""
    ui.panel(box, theme.GROUND, 10)
    ui.outline(box, ACCENT if focused else theme.EDGE, 2.5 if focused else 1, 10)
    if focused:
        ui.focus.typing = True
        state.edit(ui)
    inner = box.inset(12, 0)
    shown = "•" * len(state.text) if state.secret else state.text
    while len(shown) > 1 and ui.measure(shown, size) > inner.w:
        shown = shown[max(1, len(shown) // 16) :]
    width, height = ui.measure(shown, size), size * 1.25
    if focused:
        top = box.centre[1] - height / 2
        if state.selected and shown:
            ui.fill(Box(inner.x, top, width, height), mix(theme.GROUND, ACCENT, 0.35))
        ui.fill(Box(inner.x + (width if shown else -4), top, 2, height), ACCENT)
    ui.text(shown or placeholder, inner, size, TEXT if shown else MUTED)
    return focused and ui.pressed("enter")


def rows(
    ui: Ui, id: Hashable, items: Sequence[T], box: Box, height: float, keys: Sequence[Hashable] | None = None
) -> Iterator[tuple[T, Box, bool]]:
    """A list that scrolls. Draws the ground of each visible row, and gives it with whether it was picked.

    `keys` name the items, so that the focus stays on one while the list changes.
    """
    ids = [(id, key) for key in (range(len(items)) if keys is None else keys)]
    fitting = max(int((box.h + 4) / (height + 4)), 1)
    first = ui.focus.scroll.get(id, 0)
    at = ids.index(ui.focus.id) if ui.focus.id in ids else None
    if turned := ui.wheel(box):
        first = max(0, min(first + turned, len(items) - fitting))
        at = None if at is None else min(max(at, first), first + fitting - 1)
    if at is not None:
        step = (at < len(ids) - 1 and ui.pressed("down")) - (at > 0 and ui.pressed("up"))
        if step:
            ui.sound("move")
        at += step
        ui.focus.id, first = ids[at], min(max(first, at - fitting + 1), at)
    ui.focus.scroll[id] = first = max(0, min(first, len(items) - fitting))
    if len(items) > fitting:
        box = _scroll_bar(ui, box, first, fitting, len(items))
    for index, row in zip(range(first, len(items)), box.rows(fitting, 4, height), strict=False):
        focused = ui.focusable(ids[index], row)
        plate(ui, row, focused)
        yield items[index], row.inset(12, 0), activated(ui, row, focused)


def grid(
    ui: Ui, id: Hashable, keys: Sequence[T], box: Box, columns: int, most: int, default: T, gap: float = 14
) -> list[tuple[T, Box]]:
    """Places for the widgets with those focus ids, of which `most` rows show. It scrolls to keep the focus in sight."""
    count = math.ceil(len(keys) / columns)
    first, shown = 0, min(count, most)
    if count > most:
        at = next((index for index, key in enumerate(keys) if key == ui.focus.id), None)
        first = ui.focus.scroll.get(id, keys.index(default) // columns if default in keys else 0)
        first = max(0, min(first + ui.wheel(box), count - most))
        if at is not None:
            # The focus goes along with the wheel, and an arrow can take it to a row that is out of sight.
            row = min(max(at // columns, first), first + most - 1)
            step = (row < count - 1 and ui.pressed("down")) - (row > 0 and ui.pressed("up"))
            if step:
                ui.sound("move")
            row += step
            ui.focus.id = keys[min(row * columns + at % columns, len(keys) - 1)]
            first = min(max(first, row - most + 1), row)
        ui.focus.scroll[id] = first
        box = _scroll_bar(ui, box, first, most, count)
    places = [place for line in box.rows(shown, gap) for place in line.columns(columns, gap)]
    return list(zip(keys[first * columns :], places, strict=False))


def _scroll_bar(ui: Ui, box: Box, first: int, shown: int, count: int) -> Box:
    """Returns the room beside it."""
    bar, box = box.cut_right(4, 4)
    ui.panel(Box(bar.x, bar.y + bar.h * first / count, 4, max(bar.h * shown / count, 6)), theme.EDGE)
    return box


def section(ui: Ui, title: str, box: Box, aside: str = "") -> Box:
    """A panel with a heading. Returns the room inside."""
    ui.panel(box)
    head, inner = cut_section(box)
    heading(ui, title, head, aside)
    return inner


def cut_section(box: Box) -> tuple[Box, Box]:
    """The room for the heading, and that inside."""
    return box.inset(12, 10).cut_top(24, 6)


def heading(ui: Ui, title: str, box: Box, aside: str) -> None:
    name, rest = box.inset(4, 0).cut_left(ui.measure(title.upper(), SMALL, True))
    ui.text(title.upper(), name, SMALL, MUTED, bold=True)
    ui.text(aside, rest, SMALL, MUTED, "right")


def empty(ui: Ui, text: str, box: Box) -> None:
    """What a list says while it has nothing."""
    width = min(box.w - 2 * UNIT, 420)
    ui.paragraph(text, box.middle(width, min(ui.height_of(text, width, SMALL), box.h)), SMALL, MUTED, "centre")


def ticking(ui: Ui, status: Status) -> str:
    """Return the status as it reads now, and ask for a frame when its seconds change."""
    if status.deadline is not None and status.deadline > ui.now:
        ui.again((status.deadline - ui.now) % 1 + 0.01)
    return status_at(status, ui.now)


def face(ui: Ui, row: Row, box: Box, size: float) -> Box:
    """Draw a champion's crown, and a person's symbol in their colour. Returns the room beside them."""
    if row.crowned:
        crown, box = box.cut_left(size, size * 0.2)
        ui.glyph("♛", crown.centre, size, theme.GOLD)
    if row.colour is None:
        return box
    mark, rest = box.cut_left(size, size * 0.3)
    colour = theme.TEAM_COLOURS[row.team] if row.team else theme.PLAYERS[row.colour]
    ui.glyph(theme.SYMBOLS[row.colour], mark.centre, size, colour)
    return rest


def row_name(ui: Ui, row: Row, box: Box, size: float = BODY, bold: bool = False) -> None:
    seat_name(ui, SeatInfo(0, row.name, "", row.colour or 0, row.team), box, size, bold=bold)


def seat_name(ui: Ui, seat: SeatInfo, box: Box, size: float = BODY, faded: bool = False, bold: bool = False) -> None:
    """A seat's symbol and name, in its colour."""
    colour = mix(theme.colour_of(seat), theme.PANEL, 0.35 * faded)
    mark, name = box.cut_left(size * 1.15, size * 0.3)
    ui.glyph(theme.SYMBOLS[seat.colour], mark.centre, size, colour)
    ui.text(seat.name, name, size, colour, bold=bold)
