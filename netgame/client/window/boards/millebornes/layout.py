"""Where everything lies: a lane for each car above, the felt below."""

from typing import NamedTuple

from netgame.client.window.boards.millebornes.faces import CARD_RATIO
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import UNIT
from netgame.games.millebornes.view import MilleBornesView

PILE_LABEL = 20
_DRIVER, _DASHBOARD = 45, 48
_DRIVER_WIDTH, _DASHBOARD_WIDTH, _ADVICE_WIDTH = 190, 244, 284
_VERGE = 42
"""The least room above the lanes, for the milestones."""
_PLAYER_FELT, _SPECTATOR_FELT = 272, 132
_WIDEST_FELT = 1180


class Lane(NamedTuple):
    whole: Box
    drivers: list[Box]
    dashboard: Box
    road: Box


class Layout(NamedTuple):
    race: Box
    sky: Box
    lanes: list[Lane]
    felt: Box
    piles: dict[str, Box]
    """`draw` and `discard`; for a player also the car's `battle`, `limit`, `distance` and `safeties`."""
    hand: Box
    advice: Box


def lay_out(box: Box, view: MilleBornesView) -> Layout:
    seated = view["seat"] is not None
    felt, race = box.cut_bottom(_PLAYER_FELT if seated else _SPECTATOR_FELT)
    sky, lanes = _lanes(race, len(view["cars"]), len(view["cars"][0]["seats"]))
    inner = felt.middle(min(felt.w, _WIDEST_FELT), felt.h).inset(10)
    advice, cards = inner.cut_right(_ADVICE_WIDTH if seated else inner.w - 250)
    row, hand = cards.cut_top(cards.h * (0.42 if seated else 1), 0)
    return Layout(race, sky, lanes, felt, _piles(row.inset(UNIT, 0), seated), hand, advice)


def _lanes(race: Box, cars: int, seats: int) -> tuple[Box, list[Lane]]:
    room, drivers_height = (race.h - _VERGE) / cars, _DRIVER * seats
    # Where there is height, the dashboard goes under the drivers, which leaves a longer road.
    stacked = room >= drivers_height + _DASHBOARD + 2
    least = drivers_height + _DASHBOARD * stacked
    height = min(room, max(least + 14, room * 0.7))
    below, sky = race.cut_bottom(height * cars, 0)
    lanes = []
    for whole in below.rows(cars, 0):
        side, road = whole.cut_left(_DASHBOARD_WIDTH + (24 if stacked else _DRIVER_WIDTH + 12), 0)
        side = side.middle(side.w - 12, min(max(least, _DASHBOARD), side.h))
        if stacked:
            drivers, dashboard = side.cut_top(drivers_height, 0)
        else:
            drivers, dashboard = side.cut_left(_DRIVER_WIDTH, 0)
        lanes.append(Lane(whole, drivers.rows(seats, 0), dashboard.middle(dashboard.w, _DASHBOARD), road))
    return sky, lanes


def _piles(row: Box, seated: bool) -> dict[str, Box]:
    """Lay out the piles. Each box is as high as a card, and has its label above it."""
    _, row = row.cut_top(PILE_LABEL + 2, 0)
    card = min(row.h / CARD_RATIO, row.w / 11 if seated else row.w)
    widths = {"draw": 1.0, "discard": 1.0}
    if seated:
        widths |= {"battle": 1.0, "limit": 1.0, "distance": 3.0, "safeties": 2.1}
    gap = (row.w - card * sum(widths.values())) / (len(widths) + 1)
    piles, x = {}, row.x + gap * 0.5
    for name, cards in widths.items():
        piles[name] = Box(x, row.y, card * cards, card * CARD_RATIO)
        x += card * cards + gap * {"draw": 1.3, "discard": 1.9}.get(name, 1)
    return piles
