"""The projector between matches: who is here, what comes next, the standings, and a break."""

from collections.abc import Sequence
from typing import NamedTuple

from netgame.client.window.cup import cells, programme
from netgame.client.window.cup.standings import draw_standings
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, BODY, GOLD, LARGE, MUTED, SMALL, TEXT
from netgame.client.window.ui import Ui, qr, widgets
from netgame.present.model import Briefing, Cup, Row, Section, Stage

_DOOR = 216


class Door(NamedTuple):
    """The way to join."""

    address: str
    url: str
    """For a QR code; empty if no phone can join."""


def frame(ui: Ui, heading: str, status: str, colour: theme.Colour = TEXT, address: str = "") -> Box:
    """Draw a heading, and a status line with the address beside it. Return the room between them."""
    head, box = ui.whole.inset(10, 6).cut_top(42, 2)
    cells.name(ui, heading, head, LARGE, colour, bold=True)
    if status:
        foot, box = box.cut_bottom(30, 4)
        if address:
            words, foot = foot.cut_right(ui.measure(f"Join at {address}", SMALL))
            ui.text(f"Join at {address}", words, SMALL, MUTED, "right")
        cells.name(ui, status, foot, BODY, ACCENT, bold=True)
    return box


def draw_door(ui: Ui, box: Box, door: Door) -> None:
    ui.panel(box)
    side = min(box.w - 16, box.h - 64) if door.url else 0
    title, rest = box.middle(box.w - 8, side + 54).cut_top(28, 0)
    code, address = rest.cut_top(side, 2)
    ui.text("Scan to join" if door.url else "Join at", title, BODY, TEXT, "centre", True)
    if door.url:
        qr.code(ui, code, door.url)
    cells.name(ui, door.address, address, BODY, ACCENT, "centre")


def draw_people(ui: Ui, box: Box, people: Section, door: Door, since: float = -1e6, coming: Row | None = None) -> None:
    """Draw the standings, or before there are any who is here, beside the way to join and the event that is coming."""
    if door.address or coming:
        side, box = box.cut_right(_DOOR, 8)
        if coming:
            card, side = side.cut_top(120)
            ui.panel(card)
            programme.picture(ui, card.inset(6), coming.game)
        if door.address:
            draw_door(ui, side, door)
    ui.panel(box)
    head, inner = box.inset(8, 4).cut_top(22, 0)
    ui.text(people.title, head, SMALL, MUTED, bold=True)
    ui.text(people.aside, head, SMALL, MUTED, "right")
    if not people.rows:
        ui.text(people.note, inner, BODY, MUTED, "centre")
    elif people.rows[0].points is None:
        _draw_names(ui, inner, people.rows)
    else:
        draw_standings(ui, inner, people.rows, age=ui.now - since, since=since)


def _draw_names(ui: Ui, box: Box, rows: Sequence[Row]) -> None:
    first, places = cells.cells(ui, box, len(rows), 120, 48, 44 if len(rows) < 13 else 28)
    for row, place in zip(rows[first:], places, strict=False):
        size = cells.size_for(place.h) if place.w > 200 else BODY if place.w > 150 and place.h > 26 else SMALL
        if row.state in ("ready", "won"):
            mark, place = place.cut_right(size, 0)
            ui.glyph("✔" if row.state == "ready" else "♛", mark.centre, size, theme.GOOD)
        colour = MUTED if row.state == "waiting" else TEXT
        cells.name(ui, row.name, widgets.face(ui, row, place, size), size, colour)


def draw_briefing(ui: Ui, box: Box, cup: Cup, stage: Stage | None) -> None:
    """Draw what the event is and who plays it. Each guest's own screen says where they sit and how they steer."""
    about, people = box.cut_left(350)
    ui.panel(about)
    art, words = about.inset(8).cut_top(104, 6)
    programme.picture(ui, art, cup.event.game if isinstance(cup, Briefing) else stage.game if stage else "")
    for step in stage.rules.steps if stage else ():
        if ui.height_of(step.text, words.w, SMALL) + 20 <= words.h:
            title, words = words.cut_top(20, 0)
            ui.text(step.title, title, SMALL, GOLD, bold=True)
            words = words.cut_top(ui.paragraph(step.text, words, SMALL), 4)[1]
    ui.panel(people)
    head, inner = people.inset(8, 4).cut_top(22, 0)
    ui.text(cup.seating.title if len(cup.groups) < 2 else "Who plays", head, SMALL, MUTED, bold=True)
    ui.text(cup.seating.aside, head, SMALL, MUTED, "right")
    if not any(group.team for group in cup.groups):
        _draw_names(ui, inner, [row for group in cup.groups for row in group.rows])
        return
    places = [place for row in inner.rows(2 if len(cup.groups) > 2 else 1) for place in row.columns(2)]
    for team, place in zip(cup.groups, places, strict=False):
        title, place = place.cut_top(28, 0)
        ui.text(team.title, title, BODY, theme.TEAM_COLOURS[team.team], bold=True)
        _draw_names(ui, place, team.rows)
