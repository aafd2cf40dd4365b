"""The strip beside a match: the time left, the leaders, the call, the cheers and the way to join.

Nothing here is ever drawn on the field, so nothing covers a head.
"""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from netgame.client.window.cup import cells
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.keeping import Part
from netgame.client.window.draw.theme import ACCENT, BODY, GOLD, GROUND, LARGE, MUTED, PANEL, SMALL, TEXT, Colour, mix
from netgame.client.window.ui import Ui, qr

WIDTH = 172
CHEER_SECONDS = 2.5
MOST_CHEERS = 8
LEADERS = 8
_CODE = 84
_CALL = 98
"""A call has room for three lines under its title."""
_FINAL = (62, 38, 6)


class Leader(NamedTuple):
    mark: str
    name: str
    colour: Colour
    points: int
    is_out: bool = False


class Call(NamedTuple):
    title: str
    text: str
    colour: Colour


class Side(NamedTuple):
    title: str
    stakes: str
    is_final: bool
    left: tuple[str, str]
    leaders: Sequence[Leader]
    call: Call | None
    notes: Sequence[str]
    """Shown while there is no call."""
    crowd: str
    """The last cheer, or the favourite."""
    address: str
    url: str


class Cheer(NamedTuple):
    at: float
    mark: str
    colour: Colour


def draw_side(ui: Ui, box: Box, side: Side, cheers: Sequence[Cheer], still: bool) -> None:
    """Draw the projector's side panel. The cheers rise beside the code, unless they are to be `still`."""
    ui.keep_parts("side", side, box, lambda: _parts(ui, box, side))
    sky = box.inset(6, 4).cut_bottom(20, 2)[1].cut_bottom(_CODE)[0].cut_left(_CODE if side.url else 0, 0)[1].inset(14)
    for cheer in cheers[-MOST_CHEERS:]:
        if (share := (ui.now - cheer.at) / CHEER_SECONDS) < 1:
            across, up = cheer.at * 7.3 % 1, cheer.at * 3.1 % 1 if still else 1 - (1 - share) ** 2
            ui.glyph(cheer.mark, sky.at(across, 1 - up), LARGE, cheer.colour)
            ui.again((1 - share) * CHEER_SECONDS if still else 0)


def _parts(ui: Ui, box: Box, side: Side) -> list[Part]:
    ground = _FINAL if side.is_final else PANEL
    title, rest = box.inset(6, 4).cut_top(22, 0)
    left, rest = rest.cut_top(32, 2)
    door, rest = rest.cut_bottom(_CODE + 22, 0)
    crowd, rest = rest.cut_bottom(22, 2)
    count = min(len(side.leaders), LEADERS)
    leaders, call = rest.cut_top(min(count * 28, rest.h - _CALL), 4)
    tone, door = GOLD if side.is_final or side.stakes else MUTED, door.inset(-3, 0)
    words = partial(ui.text, size=SMALL)
    return [
        Part(box, GROUND, side.is_final, partial(ui.panel, box, ground, 8)),
        Part(
            title,
            ground,
            (side.title, side.stakes),
            partial(words, side.stakes or side.title, title, colour=tone, bold=tone == GOLD),
        ),
        Part(left, ground, side.left, partial(_paint_left, ui, left, *side.left)),
        *(
            Part(row, ground, leader, partial(_paint_leader, ui, row, leader))
            for leader, row in zip(side.leaders, leaders.rows(count, 0), strict=False)
        ),
        Part(call, ground, side.call or side.notes, partial(_paint_call, ui, call, side)),
        Part(crowd, ground, side.crowd, partial(words, side.crowd, crowd, colour=GOLD)),
        Part(door, ground, (side.url, side.address), partial(_paint_door, ui, door, side)),
    ]


def _paint_door(ui: Ui, box: Box, side: Side) -> None:
    """Paint the code over the address. A long address begins beside the code."""
    line, above = box.cut_bottom(20, 2)
    if side.url:
        qr.code(ui, above.cut_left(_CODE)[0].moved(3, 0), side.url)
    first, rest = "", side.address
    if ui.measure(rest, SMALL) > line.w:
        first, rest = rest[:8], rest[8:]
    ui.text(first, above.cut_bottom(20)[0], SMALL, ACCENT, "right")
    ui.text(rest, line, SMALL, ACCENT, "right" if first else "centre")


def _paint_left(ui: Ui, box: Box, text: str, aside: str) -> None:
    word, box = box.cut_right(ui.measure(aside, SMALL) if aside else 0, 2)
    ui.text(aside, word.moved(0, 2), SMALL, MUTED, "right")
    ui.text(text, box, cells.fitting(ui, text, box.w, (LARGE * 0.9, BODY, SMALL), True), TEXT, bold=True)


def _paint_leader(ui: Ui, box: Box, leader: Leader) -> None:
    size, colour = BODY if box.h >= 26 else SMALL, mix(leader.colour, PANEL, 0.45) if leader.is_out else leader.colour
    mark, rest = box.cut_left(size, 3)
    points, name = rest.cut_right(ui.measure(str(leader.points), size, True), 3)
    ui.glyph(leader.mark, mark.centre, size, colour)
    cells.name(ui, leader.name, name, size, colour)
    ui.text(str(leader.points), points, size, MUTED if leader.is_out else TEXT, "right", True)


def _paint_call(ui: Ui, box: Box, side: Side) -> None:
    if side.call is None:
        for note, line in zip(side.notes, box.rows(math.floor(box.h / 20), 0, 20), strict=False):
            ui.text(note, line, SMALL, MUTED)
        return
    title, text, colour = side.call
    is_large = ui.height_of(text, box.w - 10) <= box.h - 34 and all(ui.measure(w) < box.w - 10 for w in text.split())
    size = BODY if is_large else SMALL
    text = " ".join(ui.shorten(word, box.w - 12, size) for word in text.split())
    card = box.cut_top(min(ui.height_of(text, box.w - 10, size) + 36, box.h))[0]
    ui.panel(card, colour, 8)
    head, words = card.inset(5, 3).cut_top(26, 0)
    cells.name(ui, title, head, BODY, theme.FIELD, "centre", True)
    ui.paragraph(text, words, size, theme.FIELD, "centre")
