"""The table games as they are seen from a sofa: few things, each of them large."""

from collections.abc import Callable
from typing import Any

from netgame.client.window.boards import table_parts as parts
from netgame.client.window.boards import tictactoe
from netgame.client.window.boards.base import TableBoard
from netgame.client.window.boards.hand import dimmed
from netgame.client.window.boards.millebornes import faces, motion, road, scenery
from netgame.client.window.boards.plump import marks
from netgame.client.window.boards.plump.faces import ASPECT
from netgame.client.window.boards.plump.moment import moment_of
from netgame.client.window.boards.state import TableState
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, BAD, BODY, FELT, GOLD, GOOD, HUGE, LARGE, SMALL, TEXT, mix
from netgame.client.window.ui import Ui
from netgame.games.guess.view import GuessView
from netgame.games.millebornes.cards import DISTANCES
from netgame.games.millebornes.view import MilleBornesView
from netgame.games.plump.view import PlumpView
from netgame.games.table import counted
from netgame.games.tictactoe.view import TicTacToeView

_HOLLOW = mix(FELT, theme.GROUND, 0.5)
_CLOCK = 19
"""A clock's radius. Its figures are then as large as other text."""


def draw_table(ui: Ui, box: Box, board: TableBoard, table: TableState) -> None:
    """Draw a game that has no view of its own here as a watcher's window does."""
    if large := _LARGE.get(table.game.name):
        large(ui, box, table)
        return
    zoom = theme.POINTS[1] / theme.SOFA_POINTS[1]
    ui.scale /= zoom
    board.draw(ui, Box(*(edge * zoom for edge in box)), table)
    ui.scale *= zoom


def _player(ui: Ui, box: Box, table: TableState, seat: int) -> None:
    """Draw a seat's clock, with its name below."""
    info, (face, name) = table.seat(seat), box.cut_top(2 * _CLOCK, 2)
    parts.clock_face(ui, face.centre, _CLOCK, table, seat)
    size = BODY if ui.measure(info.name, BODY, True) <= name.w else SMALL
    ui.text(info.name, name.cut_top(26)[0], size, theme.PLAYERS[info.colour], "centre", True)


def _plump(ui: Ui, box: Box, table: TableState[PlumpView]) -> None:
    now = moment_of(table, 0)
    if now.seconds and not table.match.room.paused:
        ui.again(now.seconds)
    parts.felt(ui, box, 24)
    top, rest = box.inset(22, 20).cut_top(36, 6)
    ui.text(counted(now.size, "card"), top.inset(8, 0), BODY, marks.ON_FELT)
    if now.trump_card:
        suit, words = top.inset(6, 0).cut_right(36, 8)
        ui.disc(suit.centre, 18, theme.PAPER)
        ui.glyph(marks.SUIT_SIGNS[now.trump_card[1]], suit.centre, LARGE, BAD if now.trump_card[1] in "HD" else _HOLLOW)
        ui.text("Trump", words, BODY, GOLD, "right", True)
    played = {play["seat"]: play["card"] for play in now.plays}
    for seat, column in enumerate(rest.columns(table.view["players"], 6)):
        head, column = column.cut_top(66, 4)
        tally, slot = column.cut_bottom(36, 4)
        slot = slot.inset(4).fit(1 / ASPECT)
        _player(ui, head, table, seat)
        bid, taken = now.bids[seat], now.taken[seat]
        ui.panel(slot, _HOLLOW, 8)
        if now.phase in ("result", "over") and now.sheet:
            points = now.sheet[-1]["points"][seat]
            ui.text(f"+{points}", slot, LARGE * 1.2, GOOD if bid == taken else BAD, "centre", True)
        elif now.phase == "bidding" and bid is not None:
            ui.text(str(bid), slot, HUGE, TEXT, "centre", True)
        elif card := played.get(seat):
            share = parts.progress(ui, table) if seat == now.plays[-1]["seat"] else 1.0
            picture = marks.face_under(now.trump_card, card, ui.px(slot.w))
            if seat == now.winner and share == 1:
                ui.panel(slot.inset(-4), GOLD, 11)
            beaten = now.winner not in (None, seat)
            ui.image(dimmed(picture) if beaten else picture, parts.between(slot.at(0.5, 0.3), slot.centre, share))
        if bid is not None and now.phase != "bidding":
            colour = GOOD if taken == bid else BAD if taken > bid else TEXT
            text = f"{taken} of {bid}"
            ui.text(text, tally, LARGE if ui.measure(text, LARGE, True) < tally.w else BODY, colour, "centre", True)


def _mille_bornes(ui: Ui, box: Box, table: TableState[MilleBornesView]) -> None:
    view = table.view
    lanes, sky = box.cut_bottom(min(len(view["cars"]) * 96, box.h - 36), 0)
    scenery.landscape(ui, sky, shaded=True)
    ui.text(f"First to {view['trip']} km", sky.inset(12, 5).cut_top(26)[0], BODY, TEXT, bold=True)
    ui.fill(lanes, scenery.ASPHALT)
    scenery.chequers(ui, lanes.cut_right(16)[0].moved(-8, 0))
    event = motion.fresh_event(view)
    for lane, car in zip(lanes.rows(len(view["cars"]), 0), view["cars"], strict=True):
        plate, way = lane.cut_left(196, 0)
        ui.fill(plate, theme.PANEL)
        ui.fill(lane.cut_top(1.5)[0], theme.GROUND)
        driver = next((seat for seat in car["seats"] if parts.is_to_move(table, seat)), car["seats"][0])
        face, words = plate.inset(6, 0).cut_left(2 * _CLOCK, 6)
        parts.clock_face(ui, face.centre, _CLOCK, table, driver)
        name, below = words.middle(words.w, 48).rows(2, 0)
        colour = road.car_colour(table, car["seats"])
        ui.text(table.names[driver], name, BODY if ui.measure(table.names[driver]) < name.w - 20 else SMALL, colour)
        km = float(car["km"])
        if event["kind"] == "distance" and event["seat"] in car["seats"]:
            km -= DISTANCES[event["card"]] * (1 - parts.progress(ui, table, motion.ROLL_SECONDS))
        for safety in car["safeties"]:
            badge, below = below.cut_right(18, 0)
            ui.image(faces.icon(safety, ui.px(18)), badge.centre)
        ui.text(f"{round(km / 5) * 5} km", below, BODY if len(car["safeties"]) < 3 else SMALL, TEXT, bold=True)
        width = min(lane.h * 1.4, 92)
        nose, y = way.x + width + 4 + (way.w - width - 28) * min(km / view["trip"], 1), lane.centre[1]
        ui.image(faces.car(colour, ui.px(width)), (nose - width / 2, y))
        signs = [car["hazard"] or "stop"] if not car["moving"] else []
        for index, sign in enumerate([*signs, "limit"] if car["limited"] else signs):
            x = nose + 24 + 44 * index if km < view["trip"] / 2 else nose - width - 24 - 44 * index
            ui.image(faces.icon(sign, ui.px(40)), (x, y))


def _tictactoe(ui: Ui, box: Box, table: TableState[TicTacToeView]) -> None:
    parts.felt(ui, box, 24)
    inner = box.inset(20, 44)
    side = (inner.w - inner.h) / 2
    for seat, column in enumerate((inner.cut_left(side)[0], inner.cut_right(side)[0])):
        _player(ui, column.middle(side - 4, 66), table, seat)
    tictactoe.Board().draw_squares(ui, inner.fit(1), table)


def _guess(ui: Ui, box: Box, table: TableState[GuessView]) -> None:
    view = table.view
    parts.felt(ui, box, 24)
    head, number, tries = box.inset(24, 50).rows(3)
    _player(ui, head, table, 0)
    found = view["secret"] is not None
    text = str(view["secret"]) if found else f"{view['low']} to {view['high']}"
    ui.text(text, number, HUGE, GOLD if found else ACCENT, "centre", True)
    ui.text(counted(view["tries"], "try", "tries"), tries, LARGE, TEXT, "centre")


_LARGE: dict[str, Callable[[Ui, Box, TableState[Any]], None]] = {
    "plump": _plump,
    "millebornes": _mille_bornes,
    "tictactoe": _tictactoe,
    "guess": _guess,
}
