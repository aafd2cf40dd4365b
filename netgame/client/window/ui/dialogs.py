"""A question or a message on top of a screen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import BODY, LARGE, SMALL
from netgame.client.window.ui import Focus, Ui, qr, widgets

Choice = tuple[str, Callable[[], object] | None]
_PAD, _GAP, _CODE = 28, 12, 300
_MOST_ROWS = 9
"""More choices than this scroll."""


@dataclass(eq=False)
class Dialog:
    """The `default` choice has the focus, and Esc makes the last one. Any choice closes it."""

    title: str
    paragraphs: Sequence[str] = ()
    choices: Sequence[Choice] = (("OK", None),)
    entry: widgets.TextField | None = None
    placeholder: str = ""
    width: float = 620
    default: int = 0
    code: str = ""
    """What a QR code under the paragraphs says."""
    explains: str = ""
    """The game whose rules it shows. Such a dialog stays when the screen under it changes."""
    focus: Focus = field(default_factory=Focus)

    def draw(self, ui: Ui) -> Choice | None:
        ui.shade(ui.whole)
        ui.hide(ui.whole)
        room = self.width - 2 * _PAD
        size = BODY if sum(ui.height_of(text, room) + _GAP for text in self.paragraphs) < 500 else SMALL
        heights = [ui.height_of(text, room, size) for text in self.paragraphs]
        widest = max(ui.measure(label, BODY, True) for label, _ in self.choices)
        stacked = len(self.choices) > 2 or widest > (room - _GAP) / 2 - 2 * theme.UNIT
        rows = min(len(self.choices), _MOST_ROWS) if stacked else 1
        buttons_height = (widgets.ROW + 8) * rows - 8
        height = 2 * _PAD + 52 + sum(heights) + _GAP * len(heights) + buttons_height + 8
        if self.code:
            height += _CODE + _GAP
        box = ui.whole.moved(0, -14).middle(self.width, height + (widgets.ROW + _GAP) * bool(self.entry))
        ui.cover(box)
        title, rest = box.inset(_PAD).cut_top(40, _GAP)
        ui.text(self.title, title, LARGE, bold=True)
        for text, needed in zip(self.paragraphs, heights, strict=True):
            part, rest = rest.cut_top(needed, _GAP)
            ui.paragraph(text, part, size, theme.mix(theme.TEXT, theme.MUTED, 0.35))
        if self.code:
            qr.code(ui, rest.cut_top(_CODE)[0], self.code)
        chosen = None
        if self.entry:
            line = rest.cut_top(widgets.ROW)[0]
            if widgets.field(ui, self.entry, line, self.placeholder, ui.focusable(self.title, line)):
                chosen = self.choices[0]
        chosen = self._draw_choices(ui, rest.cut_bottom(buttons_height)[0], stacked) or chosen
        if self.entry:
            ui.focusable(self.title, line, default=True)
        ui.hint("enter", "choose")
        last = self.choices[-1]
        return last if ui.shortcut("escape", "close" if last[0] == "OK" else last[0].lower()) else chosen

    def _draw_choices(self, ui: Ui, strip: Box, stacked: bool) -> Choice | None:
        chosen, buttons = None, self.choices
        if len(buttons) > _MOST_ROWS:
            strip, above = strip.cut_bottom(widgets.ROW)
            for choice, row, picked in widgets.rows(ui, "choices", buttons[:-1], above, widgets.ROW - 2):
                ui.text(choice[0], row, align="centre")
                chosen = choice if picked else chosen
            buttons = buttons[-1:]
        elif len(buttons) == 1:
            strip = strip.cut_right(200)[0]
        places = strip.rows(len(buttons)) if stacked else strip.columns(len(buttons), _GAP)
        for number, (choice, place) in enumerate(zip(buttons, places, strict=True), 1):
            # Not named by its label, since a player may be called Cancel.
            if widgets.button(ui, choice[0], place, id=number, primary=choice is self.choices[self.default]):
                chosen = choice
        return chosen


def confirm(title: str, text: str, yes: str, action: Callable[[], object]) -> Dialog:
    """A stray Enter does no harm."""
    return Dialog(title, [text], [(yes, action), ("Cancel", None)], default=1)


def prompt(title: str, text: str, entry: widgets.TextField, yes: str, action: Callable[[str], object]) -> Dialog:
    return Dialog(title, [text], [(yes, lambda: action(entry.text)), ("Cancel", None)], entry)
