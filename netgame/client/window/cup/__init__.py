"""A cup's phases as pictures, for guests and the projector alike."""

from collections.abc import Collection

from netgame.client.window.cup import cells, programme
from netgame.client.window.cup.briefing import draw_briefing
from netgame.client.window.cup.scene import Scene
from netgame.client.window.cup.seating import draw_seating
from netgame.client.window.cup.standings import draw_standings
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, RAISED, TEXT
from netgame.client.window.ui import Ui, qr, widgets
from netgame.present.model import Briefing, Cup, Section
from netgame.protocol.codes import Phase

_SIDE = 330


def draw_phase(ui: Ui, box: Box, cup: Cup, scene: Scene) -> None:
    """Draw any phase of a cup but the ceremony, which has no head above it."""
    if isinstance(cup, Briefing):
        draw_briefing(ui, box, cup, scene)
        return
    side, box = box.cut_right(_SIDE, 12)
    if cup.phase == Phase.STANDINGS:
        card, side = side.cut_top(200, 12)
        programme.draw_next(ui, card, cup.coming)
        draw_standings(
            ui, widgets.section(ui, cup.main.title, box, cup.main.aside), cup.main.rows, scene.mine, scene.age
        )
    elif cup.phase == Phase.GATHERING:
        draw_arrivals(ui, box, cup.main, scene.mine)
    else:
        draw_seating(ui, box, cup, scene.mine)
    if scene.phones:
        card, side = side.cut_bottom(340 if cup.phase == Phase.GATHERING else 214, 12)
        draw_phones(ui, card, scene.phones)
    programme.draw_programme(ui, side, cup.programme)


def draw_phones(ui: Ui, box: Box, address: str) -> None:
    ui.panel(box)
    qr.card(ui, box.inset(12), address)


def draw_arrivals(ui: Ui, box: Box, people: Section, mine: Collection[str] = ()) -> None:
    inner, rows = widgets.section(ui, people.title, box, people.aside), people.rows
    if not rows:
        widgets.empty(ui, people.note, inner)
    first, places = cells.cells(ui, inner, len(rows), 200, 72, 72)
    for row, place in zip(rows[first:], places, strict=False):
        ui.panel(place.inset(0, 4 if place.h > 40 else 1), RAISED, 10)
        colour = ACCENT if row.name in mine else TEXT
        size = cells.size_for(place.h - 3)
        cells.name(ui, row.name, widgets.face(ui, row, place.inset(10, 0), size), size, colour, bold=True)
