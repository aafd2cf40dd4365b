"""What screens have in common: the head, the keys at the foot, and the log with its chat line."""

from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from typing import NamedTuple

from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.canvas import LEADING
from netgame.client.window.draw.keeping import Part
from netgame.client.window.draw.theme import ACCENT, BODY, LARGE, MUTED, SMALL, UNIT, Colour
from netgame.client.window.ui import Input, Ui, signal, widgets
from netgame.protocol import CHAT_LENGTH

FOOT = 36
MARGIN = 2 * UNIT
_LOG_STEP = SMALL * LEADING
_LEAST_LINES = 3
CHAT_FIELD = 34
_KEY_LABELS = {"escape": "Esc", "left": "←", "right": "→", "up": "↑", "down": "↓", "delete": "Del"}


def body(ui: Ui) -> Box:
    """The window, without its margins and its foot."""
    return Box(MARGIN, MARGIN, ui.whole.w - 2 * MARGIN, ui.whole.h - MARGIN - FOOT)


def head(ui: Ui, title: str, address: str = "") -> Box:
    """A screen's title, and the address for guests. Returns the room below."""
    top, rest = body(ui).cut_top(48, 12)
    if address:
        shown, top = top.cut_right(min(ui.measure(address, LARGE, True), top.w / 2), 12)
        ui.text(address, shown, LARGE, ACCENT, "right", True)
        label, top = top.cut_right(ui.measure("Friends join at"), 24)
        ui.text("Friends join at", label, BODY, MUTED, "right")
    ui.text(title, top.inset(4, 0), LARGE, bold=True)
    return rest


def foot(ui: Ui, aside: str = "", grade: str | None = None) -> str | None:
    """Draw the hints that the screen has given, as far as they fit. Returns the key of one that was clicked."""
    strip, _ = ui.whole.cut_bottom(FOOT - 2)
    end, row = strip.inset(MARGIN, 0).cut_right(ui.measure(aside, SMALL) + (signal.WIDTH + UNIT) * (grade is not None))
    paint_hints, paint_aside = partial(_paint_hints, ui, row), partial(_paint_aside, ui, end, aside, grade)
    if ui.hovering(strip):
        ui.fill(strip, theme.GROUND)
        paint_aside()
        return paint_hints()
    hints = Part(strip, theme.GROUND, tuple(ui.hints), paint_hints)
    note = Part(end, theme.GROUND, (aside, grade), paint_aside)
    ui.keep_parts("foot", (hints.state, note.state), strip, lambda: (hints, note))
    return None


def _paint_aside(ui: Ui, box: Box, aside: str, grade: str | None) -> None:
    if grade is not None:
        lamp, box = box.cut_right(signal.WIDTH)
        signal.light(ui, lamp, grade)
    ui.text(aside, box.cut_right(ui.measure(aside, SMALL))[0], SMALL, MUTED, "right")


def _paint_hints(ui: Ui, row: Box) -> str | None:
    clicked = None
    for key, label in ui.hints:
        name = _KEY_LABELS.get(key, key.capitalize() if key.islower() else key)
        cap_width, label_width = ui.measure(name, SMALL, True) + 10, ui.measure(label, SMALL)
        if cap_width + label_width + 5 > row.w:
            break
        whole, row = row.cut_left(cap_width + label_width + 5, 14)
        cap, words = whole.cut_left(cap_width, 5)
        single = key.isascii() and key.islower()
        ui.panel(cap.inset(0, 6), theme.EDGE if single and ui.hovering(whole) else theme.RAISED, 5)
        ui.text(name, cap, SMALL, theme.TEXT, "centre", True)
        ui.text(label, words, SMALL, MUTED)
        if single and ui.clicked(whole):
            clicked = key
    return clicked


class Line(NamedTuple):
    text: str
    colour: Colour = MUTED
    stays: str = "room"
    topic: str = ""
    """These two are those of the `News` that it tells."""


def log_section(ui: Ui, title: str, box: Box, aside: str = "") -> Box:
    """The panel for a log beside a match. Returns the room inside."""
    ui.keep("log section", (title, aside), box, theme.GROUND, lambda: widgets.section(ui, title, box, aside))
    return widgets.cut_section(box)[1]


def log(ui: Ui, lines: Iterable[Line], box: Box, skip: int = 0, ground: Colour = theme.PANEL) -> None:
    """Draw the log from the bottom up. `lines` has the newest first."""
    shown = list(islice(lines, skip, skip + max(int(box.h / _LOG_STEP), 0)))
    ui.keep("log", shown, box, ground, lambda: _paint_log(ui, shown, box))


def _paint_log(ui: Ui, lines: list[Line], box: Box) -> None:
    step, bottom = _LOG_STEP, box.bottom
    for line in lines:
        # Of a line that is too long for the whole log, the start says more than the end.
        for text in reversed(ui.wrap(line.text, box.w, SMALL)[: int(box.h / step)]):
            if bottom - step < box.y:
                return
            bottom -= step
            ui.text(text, Box(box.x, bottom, box.w, step), SMALL, line.colour)
        bottom -= 3


class Chat:
    """The log, and a line to type in that takes the keyboard from T until Enter or Esc."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self.lines: deque[Line] = deque(maxlen=200)
        """The newest first."""
        self.open = False
        self.cramped = False
        """Whether the log, as last drawn, was too small to read a chat line in."""
        self._say = say
        self._field = widgets.TextField(limit=CHAT_LENGTH)
        self._skip = 0

    def add(self, line: Line) -> None:
        if line.topic:
            self._keep(lambda old: old.topic != line.topic)
        self.lines.appendleft(line)
        self._skip = 0

    def _keep(self, wanted: Callable[[Line], bool]) -> None:
        self.lines = deque(filter(wanted, self.lines), self.lines.maxlen)

    def forget(self, *spans: str) -> None:
        """Drop the lines that stay for a "match" or for a "room"."""
        self._keep(lambda line: line.stays not in spans)

    def draw(self, ui: Ui, box: Box, ground: Colour = theme.PANEL) -> None:
        """Call it before the rest of the screen, so that it has the keys first."""
        entry, above = box.cut_bottom(CHAT_FIELD, 6)
        self.cramped = above.h < _LEAST_LINES * _LOG_STEP
        back = ui.pressed("pageup") - ui.pressed("pagedown") - ui.wheel(above)
        self._skip = max(0, min(self._skip + back, len(self.lines) - 1))
        log(ui, self.lines, above.inset(4, 0), self._skip, ground)
        elsewhere = ui.input == Input("click") and ui.hovering(body(ui))  # The foot's hints are for this line.
        if ui.clicked(entry) or (not self.open and ui.pressed("t")):
            self.open = True
        elif self.open and (ui.pressed("escape") or elsewhere):
            self.open = False
        if not self.open:
            paint = partial(widgets.field, ui, self._field, entry, "Press T to chat", False, SMALL)
            ui.keep("chat", self._field.text, entry, ground, paint)
        elif widgets.field(ui, self._field, entry, "Enter sends, Esc closes", True, SMALL):
            if self._field.text.strip():
                self._say(self._field.text)
            self._field.text, self.open = "", False
        if self.open:
            ui.pressed("left", "right", "up", "down", "tab", "backtab", "delete")
