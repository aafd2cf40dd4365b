"""A cup's events: the list of them, and the one that is next."""

from netgame.client.window.boards import has_board, make_board
from netgame.client.window.cup import cells
from netgame.client.window.cup.scene import Scene, coming, length, title_of
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, BODY, GOLD, LARGE, MUTED, SMALL, TEXT
from netgame.client.window.ui import Ui, widgets
from netgame.games.table import join_names
from netgame.protocol.codes import EventState
from netgame.protocol.updates import Cup, EventInfo

_MARKS: dict[str, tuple[str, theme.Colour]] = {
    EventState.PLAYED: ("✔", theme.GOOD),
    EventState.ON: ("▶", ACCENT),
    EventState.SKIPPED: ("✖", theme.EDGE),
}
ROW = 32


def picture(ui: Ui, box: Box, game: str) -> None:
    """On a panel."""

    def paint() -> None:
        ui.panel(box, theme.FIELD, 8)
        if has_board(game):
            make_board(game).picture(ui, box.middle(box.w - 16, min(box.h - 16, 170)).fit(2))

    ui.keep("event", game, box, theme.PANEL, paint)


def minutes_left(cup: Cup) -> int:
    return sum(event.minutes for event in cup.events if event.state in (EventState.COMING, EventState.ON))


def event_row(ui: Ui, box: Box, event: EventInfo) -> None:
    """Its winners once it has some, and until then its length."""
    mark, colour = _MARKS.get(event.state, ("♛", GOLD) if event.final else ("●", theme.EDGE))
    size: float = BODY if box.h >= 27 else SMALL
    dot, box = box.cut_left(20, 6)
    ui.glyph(mark, dot.centre, SMALL, colour)
    title = f"Final: {title_of(event.game)}" if event.final else title_of(event.game)
    size = cells.fitting(ui, title, box.w - 90, (size, SMALL))
    words, aside = box.cut_left(ui.measure(title, size), 10)
    ui.text(title, words, size, {EventState.ON.value: ACCENT, EventState.SKIPPED.value: MUTED}.get(event.state, TEXT))
    if event.state == EventState.PLAYED:
        several = len(event.winners) > 1 and ui.measure(join_names(event.winners), SMALL) > aside.w
        ui.text(f"{len(event.winners)} winners" if several else join_names(event.winners), aside, SMALL, GOLD, "right")
    else:
        ui.text("skipped" if event.state == EventState.SKIPPED else length(event.minutes), aside, SMALL, MUTED, "right")


def draw_programme(ui: Ui, box: Box, cup: Cup) -> None:
    """Of a long one, the part round the event that is on."""
    left = minutes_left(cup)
    inner = widgets.section(ui, "The cup", box, f"about {length(left)} to go" if left else "").inset(4, 0)
    events, fitting = cup.events, max(int(inner.h / 24), 1)
    first = max(min(cup.number - 2, len(events) - fitting), 0)
    shown = events[first : first + fitting]
    for event, row in zip(shown, inner.rows(len(shown), 0, ROW), strict=True):
        event_row(ui, row, event)


def draw_next(ui: Ui, box: Box, scene: Scene) -> None:
    event, seconds = coming(scene.cup), scene.seconds
    inner = widgets.section(ui, "Next", box, "" if seconds is None else f"in {seconds} s")
    title, art = inner.cut_bottom(40, 4)
    if event is None:
        ui.panel(art, theme.FIELD, 8)
        ui.glyph("♛", art.centre, min(art.h * 0.8, 110), GOLD)
        ui.text("The ceremony", title, LARGE, GOLD, "centre", True)
        return
    picture(ui, art, event.game)
    text = f"Final: {title_of(event.game)}" if event.final else title_of(event.game)
    cells.name(ui, text, title, LARGE, GOLD if event.final else TEXT, "centre", True)
