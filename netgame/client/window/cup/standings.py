"""Standings that move: the last event's points are counted in, and then the rows change places."""

from collections.abc import Collection, Sequence

from netgame.client.window.cup import cells
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, BODY, MUTED, SMALL, TEXT, mix
from netgame.client.window.ui import Ui, widgets
from netgame.present.model import Row

MEDALS = (theme.GOLD, (200, 210, 228), (216, 144, 92))
_BARS = {1: (128, 92, 12), 2: (78, 88, 118), 3: (118, 66, 32)}
_COUNTING, _SLIDING = (0.8, 1.2), (2.2, 1.2)
"""When each begins, and how long it takes."""
SETTLED = sum(_SLIDING)
_LEAST_NAME = 120
"""The places won or lost are left out sooner than a name is cut shorter than this."""


def place_colour(place: int) -> theme.Colour:
    return MEDALS[place - 1] if 0 < place <= len(MEDALS) else MUTED


def eased(ui: Ui, age: float, begins: float, seconds: float) -> float:
    """Return a share that goes from 0 to 1, gently at both ends. Frames keep coming until it is done."""
    share = min(max((age - begins) / seconds, 0.0), 1.0)
    if share < 1:
        ui.again(max(begins - age, 0.0))
    return share * share * (3 - 2 * share)


def draw_standings(
    ui: Ui, box: Box, rows: Sequence[Row], mine: Collection[str] = (), age: float = 1e6, since: float = 0
) -> None:
    added, slid = eased(ui, age, *_COUNTING), eased(ui, age, *_SLIDING)
    first, places = cells.cells(ui, box, len(rows), 250, 84, 28, since)
    shown = rows[first : first + len(places)]
    # By name among equals, or the first event's result would show before it has been counted.
    before = sorted(shown, key=lambda row: (row.was or len(rows) + 1, row.name))
    most = max((row.points or 0 for row in rows), default=0) or 1
    # Those who climb pass in front.
    for index, row in sorted(enumerate(shown), key=lambda pair: before.index(pair[1]) - pair[0]):
        start, end = places[before.index(row)], places[index]
        place = start.moved((end.x - start.x) * slid, (end.y - start.y) * slid)
        points = (row.points or 0) - row.gained * (1 - added)
        _draw_row(ui, place, row, row.name in mine, points, points / most, slid >= 0.5)


def _draw_row(ui: Ui, box: Box, row: Row, mine: bool, points: float, share: float, moved: bool) -> None:
    place = row.place if moved else row.was
    size, colour = cells.size_for(box.h - 3), place_colour(place)
    if box.w < 400:
        size = min(size, BODY)
    plate = box.inset(0, 2 if box.h >= 27 else 1)
    ui.panel(plate, theme.RAISED, 8)
    if share > 0:
        ui.panel(plate._replace(w=max(plate.w * share, 16)), _BARS.get(place, mix(theme.RAISED, ACCENT, 0.12)), 8)
    if mine:
        ui.outline(plate, ACCENT, 2, 8)
    number, line = box.inset(6, 0).cut_left(size * 1.5, size * 0.4)
    ui.text(str(place or "–"), number, size if place < 100 else SMALL * 0.7, colour, "right", True)
    total, line = line.inset(4, 0).cut_right(max(ui.measure(str(row.points), size, True), size * 1.5), 4)
    ui.text(str(round(points)), total, size, TEXT, "right", True)
    small = SMALL if size < theme.LARGE else BODY
    if row.gained or row.was:
        gained, line = line.cut_right(small * 2.8, 2)
        ui.text(f"+{row.gained}", gained.inset(3, 0), small, ACCENT if row.gained else MUTED, "right")
    if moved and row.was and row.was != row.place:
        climbed = row.was > row.place
        text = f"{'▲' if climbed else '▼'}{abs(row.was - row.place)}"
        change, rest = line.cut_right(ui.measure(text, small), 4)
        if rest.w >= min(ui.measure(row.name, SMALL, True), _LEAST_NAME) + size * 1.3:
            line = rest
            ui.text(text, change, small, theme.GOOD if climbed else mix(theme.BAD, TEXT, 0.3), "right")
    line = widgets.face(ui, row, line, size)
    cells.name(ui, row.name, line, size, ACCENT if mine and colour == MUTED else TEXT, bold=mine or colour != MUTED)
