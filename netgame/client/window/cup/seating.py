"""Who sits where, who is ready, and how far each table has come."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from netgame.client.window.cup import cells
from netgame.client.window.cup.scene import Scene, current
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, BODY, GOLD, MUTED, SMALL, TEXT, mix
from netgame.client.window.ui import Ui, widgets
from netgame.games.table import counted
from netgame.protocol.codes import Part, Phase
from netgame.protocol.text import fold
from netgame.protocol.updates import Cup, TableInfo

_HEAD, _GAP = 30, 8
_LEAST_WIDTH = 160
_APART = {Part.EXCUSED: "Cannot join this game", Part.OUT: "Sitting out", Part.AWAY: "Away"}


class _Card(NamedTuple):
    """A table, or a team."""

    title: str
    names: list[str]
    bots: int
    aside: str = ""
    colour: theme.Colour | None = None


def table_name(cup: Cup, table: TableInfo) -> str:
    return f"Table {cup.tables.index(table) + 1}"


def few_names(ui: Ui, lead: str, names: Sequence[str], width: float, size: float = SMALL) -> str:
    """As many of the names as fit the width, and the number of the others."""
    for count in range(min(len(names), 12), 0, -1):
        more = f" and {len(names) - count} more" if count < len(names) else ""
        text = f"{lead}: {', '.join(names[:count])}{more}"
        if ui.measure(text, size) <= width:
            return text
    return f"{lead}: {len(names)}"


def _teams(scene: Scene) -> list[_Card]:
    cards = []
    for team in sorted({seat.team for seat in scene.seats} - {0}):
        members = [seat for seat in scene.seats if seat.team == team]
        names = sorted((seat.name for seat in members if not seat.bot), key=fold)
        aside = "your team" if scene.me in names else ""
        cards.append(
            _Card(f"Team {theme.TEAMS[team]}", names, len(members) - len(names), aside, theme.TEAM_COLOURS[team])
        )
    return cards


def _tables(cup: Cup) -> list[_Card]:
    return [
        _Card(table_name(cup, table), table.names, table.bots, "done" if table.done else table.progress)
        for table in cup.tables
    ]


def draw_seating(ui: Ui, box: Box, scene: Scene) -> None:
    cup, event = scene.cup, current(scene.cup)
    seated = [name for table in cup.tables for name in table.names]
    ready = {row.name for row in cup.standings if row.part == Part.READY}
    aside = f"{len(ready.intersection(seated))} of {len(seated)} ready" if cup.phase == Phase.BRIEFING else ""
    title = "The finalists" if event and event.final else "Who sits where" if len(cup.tables) > 1 else "Who plays"
    inner = widgets.section(ui, title, box, aside)
    for part, lead in _APART.items():
        if names := [row.name for row in cup.standings if row.part == part]:
            line, inner = inner.cut_bottom(22, 2)
            ui.text(few_names(ui, lead, names, line.w - 8), line.inset(4, 0), SMALL, MUTED)
    if event and event.final:
        line, inner = inner.cut_bottom(36, 2)
        ui.text("The final decides the cup's top places.", line, BODY, GOLD, "centre")
        seated = [row.name for row in cup.standings if row.name in seated]
    else:
        seated.sort(key=fold)
    cards = _teams(scene) or _tables(cup)
    places = _places(inner, cards)
    if not seated:
        widgets.empty(ui, "Nobody has a seat yet.", inner)
    elif places:
        for card, place in zip(cards, places, strict=False):
            _draw_card(ui, place, scene, card, ready)
    else:
        _draw_people(
            ui,
            inner,
            scene,
            seated,
            sum(table.bots for table in cup.tables),
            ready,
            120 if event and event.final else 64,
        )


def _places(box: Box, cards: Sequence[_Card]) -> list[Box]:
    """The grid that gives names the most room. Empty if a plain list is better."""
    rows = max((len(card.names) + bool(card.bots) for card in cards), default=0)
    if len(cards) < 2 or rows < 2:
        return []

    def room(columns: int) -> float:
        card = box.rows(math.ceil(len(cards) / columns), _GAP)[0].columns(columns, _GAP)[0]
        row = (card.h - _HEAD - 6) / rows
        return min(row / 34, card.w / 260) if row >= cells.LEAST_ROW and card.w >= _LEAST_WIDTH else 0

    columns = max(range(1, len(cards) + 1), key=room)
    if not room(columns):
        return []
    lines = box.rows(math.ceil(len(cards) / columns), _GAP, _HEAD + 14 + rows * 52)
    return [place for line in lines for place in line.columns(columns, _GAP)]


def _draw_card(ui: Ui, box: Box, scene: Scene, card: _Card, ready: set[str]) -> None:
    mine = bool(scene.mine.intersection(card.names))
    ground = mix(theme.PANEL, card.colour, 0.2) if card.colour else theme.FELT
    ui.panel(box, mix(theme.PANEL, ground, 0.75 if mine else 0.4), 10)
    if mine:
        ui.outline(box, card.colour or ACCENT, 2, 10)
    head, inner = box.inset(8, 3).cut_top(_HEAD - 3, 0)
    size = BODY if card.colour else SMALL
    label, aside = head.inset(4, 0).cut_left(ui.measure(card.title, size, True), 4)
    ui.text(card.title, label, size, card.colour or (ACCENT if mine else MUTED), bold=True)
    cells.aside(ui, card.aside, aside)
    _draw_people(ui, inner, scene, card.names, card.bots, ready, 52)


def _draw_people(ui: Ui, box: Box, scene: Scene, names: list[str], bots: int, ready: set[str], height: float) -> None:
    cup, mine, event = scene.cup, scene.mine, current(scene.cup)
    winners = {name for table in cup.tables for name in table.winners}
    points = {row.name: row.points for row in cup.standings} if event and event.final else {}
    seats = {seat.name: seat for seat in scene.seats}
    first, places = cells.cells(ui, box, len(names) + bool(bots), 210, height, 44 if box.w > 440 else 0)
    for name, place in zip([*names, ""][first:], places, strict=False):
        size = cells.size_for(place.h)
        if name in points and place.h >= 44:
            ui.panel(place.inset(0, 4), theme.RAISED)
            ui.outline(place.inset(0, 4), GOLD)
            place = place.inset(16, 0)
        mark, words = place.inset(4, 0).cut_left(size * 0.9, size * 0.4)
        if not name:
            ui.text(f"and {counted(bots, 'bot')}", words, min(size, BODY), MUTED)
            continue
        waiting = cup.phase == Phase.BRIEFING and name not in ready
        if name in winners:
            ui.glyph("♛", mark.centre, size, GOLD)
        elif waiting:
            ui.ring(mark.centre, size * 0.42, 2, mix(theme.EDGE, MUTED, 0.5))
        elif cup.phase == Phase.BRIEFING:
            ui.disc(mark.centre, size * 0.48, theme.GOOD)
            ui.glyph("✔", mark.centre, size * 0.62, theme.GROUND)
        else:
            ui.disc(mark.centre, size * 0.2, MUTED)
        if seat := seats.get(name):
            symbol, words = words.cut_left(size, size * 0.3)
            ui.glyph(theme.SYMBOLS[seat.colour], symbol.centre, size, theme.colour_of(seat))
        if name in points and place.w > 400:
            aside, words = words.cut_right(110)
            ui.text(counted(points[name], "point"), aside, BODY, GOLD, "right")
        colour = ACCENT if name in mine else mix(TEXT, MUTED, 0.6) if waiting else TEXT
        cells.name(ui, name, words, size, colour, bold=name in mine)
