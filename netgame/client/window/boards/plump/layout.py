"""Where everything lies on the table."""

from typing import NamedTuple

from netgame.client.window.boards.hand import LIFT
from netgame.client.window.boards.plump.faces import ASPECT
from netgame.client.window.draw.box import Box

PLATE, STRIP = 56, 40
"""The heights of a seat's two rows: its name and clock, and its cards and tricks."""
_SEAT = PLATE + 6 + STRIP
_SMALLEST, _LARGEST = (732, 610), (1240, 900)
_RIM = 26
_CORNER = 128

# Clockwise from the bottom, by the number of players: each seat, and its card in the trick.
# A card's place is in card widths and heights from the middle of the trick.
_SEATING = {
    2: (("near", 0, 0.56), ("top", 0, -0.56)),
    3: (("near", 0, 0.56), ("top left", -0.64, -0.56), ("top right", 0.64, -0.56)),
    4: (("near", 0, 0.56), ("left", -1.16, 0), ("top", 0, -0.56), ("right", 1.16, 0)),
    5: (
        *(("near", 0, 0.62), ("left", -1.16, 0.5)),
        *(("top left", -0.6, -0.6), ("top right", 0.6, -0.6), ("right", 1.16, 0.5)),
    ),
}


class Layout(NamedTuple):
    whole: Box
    felt: Box
    sheet: Box
    trump: Box
    deal: Box
    middle: Box
    """Between the far seats and the hand, from rim to rim."""
    hand: Box
    near: int
    seats: dict[int, Box]
    slots: dict[int, Box]
    """Where each seat's card lies in the trick."""

    @property
    def picker(self) -> tuple[Box, Box]:
        """The panel for picking a bid, and the room above it."""
        row, above = self.middle.cut_bottom(136, 0)
        return row.middle(660, row.h).moved(0, 8), above

    @property
    def confirm(self) -> Box:
        """The button that plays the picked card."""
        return self.middle.cut_bottom(56)[0].cut_top(44)[0].cut_right(150)[0]


def lay_out(box: Box, players: int, near: int) -> Layout:
    """Lay out the table, with the seat `near` at the bottom."""
    sheet_width = min(200 + max(box.w - 946, 0) / 6, 260)
    whole = box.middle(min(box.w, _LARGEST[0] + sheet_width), min(box.h, _LARGEST[1]))
    sheet, felt = whole.cut_right(sheet_width)
    zoom = min(felt.w / _SMALLEST[0], felt.h / _SMALLEST[1])
    top, rest = felt.inset(_RIM).cut_top(_SEAT)
    bottom, middle = rest.cut_bottom(140 * zoom + LIFT, 4)
    width = min(200 + (felt.w - _SMALLEST[0]) / 4, 280)
    own, hand = bottom.cut_left(width, 16)
    if hand.w - width > 8 * hand.h / ASPECT:
        hand = bottom.inset(width + 16, 0)
    side = Box(middle.x, middle.y + (middle.h - 280) / 2 + 30, width, _SEAT)
    far = top.middle(width, _SEAT)
    apart = width / 2 + 6 + (top.w - 2 * _CORNER - 2 * width - 24) / 6
    places = {
        "near": own.cut_bottom(_SEAT)[0],
        "left": side,
        "right": side.moved(middle.w - width, 0),
        "top": far,
        "top left": far.moved(-apart, 0),
        "top right": far.moved(apart, 0),
    }
    card = min(middle.h / 2.36 / ASPECT, (middle.w - 2 * width - 12) / 3.32 if players > 3 else 130, 130)
    seats, slots = {}, {}
    for step, (place, across, down) in enumerate(_SEATING[players]):
        seat = (near + step) % players
        seats[seat] = places[place]
        slots[seat] = middle.middle(card, card * ASPECT).moved(across * card, down * card * ASPECT)
    return Layout(
        whole, felt, sheet, top.cut_left(_CORNER)[0], top.cut_right(_CORNER)[0], middle, hand, near, seats, slots
    )
