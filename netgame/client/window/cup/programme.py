"""A cup's events: the list of them, and the one that is next."""

from netgame.client.window.boards import has_board, make_board
from netgame.client.window.cup import cells
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, BODY, GOLD, LARGE, MUTED, SMALL, TEXT
from netgame.client.window.ui import Ui, widgets
from netgame.present.model import Row, Section
from netgame.protocol.codes import EventState

_MARKS: dict[str, tuple[str, theme.Colour]] = {
    EventState.PLAYED: ("✔", theme.GOOD),
    EventState.ON: ("▶", ACCENT),
    EventState.SKIPPED: ("✖", theme.EDGE),
    EventState.REPLAYED: ("↻", MUTED),
}
ROW = 32


def picture(ui: Ui, box: Box, game: str) -> None:
    """Draw a game's picture on a panel."""

    def paint() -> None:
        ui.panel(box, theme.FIELD, 8)
        if has_board(game):
            make_board(game).picture(ui, box.middle(box.w - 16, min(box.h - 16, 170)).fit(2))

    ui.keep("event", game, box, theme.PANEL, paint)


def event_row(ui: Ui, box: Box, event: Row) -> None:
    mark, colour = _MARKS.get(event.state, ("♛", GOLD) if event.aside else ("●", theme.EDGE))
    dot, box = box.cut_left(20, 6)
    ui.glyph(mark, dot.centre, SMALL, colour)
    size = cells.fitting(ui, event.name, box.w - 130, (BODY if box.h >= 27 else SMALL, SMALL))
    words, aside = box.cut_left(ui.measure(event.name, size), 10)
    is_void = event.state in (EventState.SKIPPED, EventState.REPLAYED)
    ui.text(event.name, words, size, ACCENT if event.state == EventState.ON else MUTED if is_void else TEXT)
    # In a narrow list the gold alone says that they won.
    note = event.note if ui.measure(event.note, SMALL) <= aside.w else event.note.removeprefix("won by ")
    ui.text(note, aside, SMALL, GOLD if event.state == EventState.PLAYED else MUTED, "right")


def draw_programme(ui: Ui, box: Box, programme: Section) -> None:
    """Draw the cup's events, or of a long list those round the event that is on."""
    inner = widgets.section(ui, programme.title, box, programme.aside).inset(4, 0)
    events, fitting = programme.rows, max(int(inner.h / 24), 1)
    begun = sum(event.state != EventState.COMING for event in events)
    first = max(min(begun - 2, len(events) - fitting), 0)
    shown = events[first : first + fitting]
    for event, row in zip(shown, inner.rows(len(shown), 0, ROW), strict=True):
        event_row(ui, row, event)


def draw_next(ui: Ui, box: Box, event: Row | None) -> None:
    title, art = widgets.section(ui, "Next", box).cut_bottom(40, 4)
    if event is None:
        ui.panel(art, theme.FIELD, 8)
        ui.glyph("♛", art.centre, min(art.h * 0.8, 110), GOLD)
        ui.text("The ceremony", title, LARGE, GOLD, "centre", True)
        return
    picture(ui, art, event.game)
    cells.name(ui, event.name, title, LARGE, GOLD if event.aside else TEXT, "centre", True)
