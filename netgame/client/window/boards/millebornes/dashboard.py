"""Beside each lane: who drives, and the state of the car."""

from functools import lru_cache

import pygame

from netgame.client.window.boards import table_parts as parts
from netgame.client.window.boards.millebornes import faces
from netgame.client.window.boards.millebornes.pictograms import MILESTONES, RED
from netgame.client.window.boards.state import TableState
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box, Point
from netgame.client.window.draw.theme import ACCENT, BAD, BODY, GOLD, GOOD, GROUND, MUTED, PANEL, RAISED, SMALL, mix
from netgame.client.window.ui import Ui
from netgame.games.millebornes.cards import CARD_NAMES, MOST_200S, SAFETIES
from netgame.games.millebornes.view import CarView, MilleBornesView

_EMPTY = mix(PANEL, GROUND, 0.6)


@lru_cache(maxsize=16)
def _ghost(card: str, size: int) -> pygame.Surface:
    """A badge that is not lit, like a warning lamp."""
    ghost = pygame.transform.grayscale(faces.icon(card, size))
    ghost.fill((20, 24, 40, 255), special_flags=pygame.BLEND_RGBA_MULT)
    ghost.fill(_EMPTY, special_flags=pygame.BLEND_RGB_ADD)
    return ghost


def driver(ui: Ui, box: Box, table: TableState[MilleBornesView], seat: int) -> None:
    info, view = table.seat(seat), table.view
    box = box.middle(box.w - 4, 45).moved(-2, 0)
    if parts.is_to_move(table, seat):
        ui.panel(box, RAISED, 10)
        ui.outline(box, ACCENT, 2, 10)
    face, words = box.inset(4).cut_left(37, 6)
    parts.clock_face(ui, face.centre, 18, table, seat)
    name, below = words.moved(0, -0.5).inset(2, 0).cut_top(20, 0)
    size = BODY if ui.measure(info.name, BODY, True) <= name.w else SMALL
    ui.text(info.name, name.inset(0, -3), size, theme.PLAYERS[info.colour], bold=True)
    note = parts.seat_note(table, seat) or "you" * (seat == view["seat"])
    tag, score = below.moved(0, 1).cut_right(ui.measure(note, SMALL) + 2, 2)
    points = f"{view['scores'][seat]} pts"
    ui.text(points if ui.measure(points, SMALL) <= score.w else points.split()[0], score, SMALL, MUTED)
    ui.text(note, tag, SMALL, ACCENT if note == "you" else GOLD)


def dashboard(ui: Ui, box: Box, car: CarView) -> None:
    light, rest = box.middle(box.w - 4, 42).cut_left(42, 5)
    limit, rest = rest.cut_left(42, 7)
    long_runs, rest = rest.cut_right(34, 4)
    words, safeties = rest.cut_top(18, 0)
    _light(ui, light, car)
    if car["limited"]:
        ui.image(faces.icon("limit", ui.px(limit.w)), limit.centre)
    else:
        ui.image(_ghost("limit", ui.px(limit.w)), limit.centre)
    state = CARD_NAMES[car["hazard"]] if car["hazard"] else "Driving" if car["moving"] else "Needs Go"
    ui.text(state, words.moved(0, -1), SMALL, BAD if car["hazard"] else GOOD if car["moving"] else GOLD, bold=True)
    for safety, slot in zip(SAFETIES, safeties.columns(4, 2), strict=True):
        _safety(ui, slot.middle(24, 24), safety, car)
    for index, slot in enumerate(long_runs.rows(MOST_200S, 3)):
        used = index < car["distance"].count("200")
        ui.panel(slot, MILESTONES["200"] if used else _EMPTY, 5)
        ui.glyph("200", slot.centre, 13, theme.PAPER if used else theme.EDGE, True)


def _light(ui: Ui, box: Box, car: CarView) -> None:
    """A traffic light, or the breakdown that matters more."""
    if car["hazard"] not in (None, "stop"):
        ui.image(faces.icon(car["hazard"], ui.px(box.w)), box.centre)
        return
    lit = GOOD if car["moving"] else BAD
    ui.panel(box, mix(PANEL, lit, 0.4), 8)
    ui.panel(box.middle(22, 38), theme.FIELD, 10)
    for colour, down in ((BAD, 0.3), (GOOD, 0.7)):
        ui.disc(box.at(0.5, down), 7.5, colour if colour == lit else RAISED)


def _safety(ui: Ui, box: Box, safety: str, car: CarView) -> None:
    if safety not in car["safeties"]:
        ui.image(_ghost(safety, ui.px(box.w)), box.centre)
        return
    ui.image(faces.icon(safety, ui.px(box.w)), box.centre)
    if safety in car["coups"]:
        coup_star(ui, box.at(0.86, 0.86), 7)


def coup_star(ui: Ui, centre: Point, radius: float) -> None:
    """Marks a safety that was played as a coup fourré."""
    ui.disc(centre, radius, RED)
    ui.glyph("★", centre, radius * 1.7, theme.PAPER)
