"""Plump's board: which parts show when, and the keys and clicks that make a move."""

from functools import lru_cache
from typing import Literal

import pygame

from netgame.client.window.boards import table_parts as parts
from netgame.client.window.boards.base import TableBoard
from netgame.client.window.boards.hand import Hand
from netgame.client.window.boards.plump import bidding, faces, lesson, marks, results, seats, trick
from netgame.client.window.boards.plump.layout import Layout, lay_out
from netgame.client.window.boards.plump.moment import Moment, latest_event, moment_of, skips_past
from netgame.client.window.boards.plump.sheet import draw_sheet
from netgame.client.window.boards.state import TableState
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.canvas import Canvas
from netgame.client.window.draw.theme import SMALL
from netgame.client.window.ui import Ui, widgets
from netgame.games.plump import refusal
from netgame.games.plump.view import PlumpView

Extra = Literal["last trick", "sheet"]
_EXTRAS: dict[Extra, str] = {"last trick": "l", "sheet": "s"}
_SOUNDS = {"bid": "select", "deal": "round"}


@lru_cache(maxsize=16)
def _tilted(card: str, width: int, degrees: float) -> pygame.Surface:
    # A clear margin, or the turned card's edges would be jagged.
    face = faces.face(card, 2 * width)
    padded = pygame.Surface(face.get_rect().inflate(8, 8).size, pygame.SRCALPHA)
    padded.blit(face, (4, 4))
    turned = pygame.transform.rotozoom(padded, degrees, 1)
    return pygame.transform.smoothscale(turned, (turned.get_width() // 2, turned.get_height() // 2))


class Board(TableBoard[PlumpView]):
    def __init__(self) -> None:
        self._trump_card: str | None = None
        self._hand = Hand(lambda card, width: marks.face_under(self._trump_card, card, width), faces.ASPECT)
        self._bid = bidding.BidPicker()
        self._open: Extra | None = None
        self._skips: dict[int, int] = {}
        """By the table's step; only the latest is kept."""

    def illustrate(self, canvas: Canvas, box: Box, name: str) -> None:
        lesson.illustrate(canvas, box, name)

    def picture(self, canvas: Canvas, box: Box) -> None:
        x, y = box.centre
        for place, card in enumerate(("TC", "JD", "QS", "KH", "AS"), -2):
            centre = x + place * box.h * 0.24, y + (place**2 * 0.026 - 0.05) * box.h
            canvas.image(_tilted(card, canvas.px(box.h * 0.5), -11 * place), centre)

    def sound(self, table: TableState[PlumpView]) -> str:
        return _SOUNDS.get(latest_event(table), "card")

    def draw(self, ui: Ui, box: Box, table: TableState[PlumpView]) -> None:
        view = table.view
        layout = lay_out(box, view["players"], view["seat"] or 0)
        moment = self._moment(table)
        if moment.phase != "bidding" or not view["legal"]:
            self._bid.picked = None
        if self._open:
            self._take_closing(ui, layout, table)
        elif moment.seconds and self._goes_on(ui, layout, table, moment):
            self._skips = {table.update.step: skips_past(moment)}
            moment = self._moment(table)
        if moment.seconds and not table.match.room.paused:
            ui.again(moment.seconds)
        if moment.phase == "over":
            results.draw_end(ui, layout.whole, table, moment)
        else:
            self._draw_felt(ui, layout, table, moment)
            self._draw_side(ui, layout.sheet, table, moment)
        self._draw_extra(ui, layout, table, moment)

    def _moment(self, table: TableState[PlumpView]) -> Moment:
        return moment_of(table, self._skips.get(table.update.step, 0))

    def _goes_on(self, ui: Ui, layout: Layout, table: TableState[PlumpView], moment: Moment) -> bool:
        """Whether the player cuts a hold short. Enter leads a picked card instead, and at the end is the screen's."""
        leading = table.match.my_turn and self._hand.picked(moment.hand)
        by_key = bool(moment.view["to_move"]) and not leading and ui.shortcut("enter", "go on")
        return by_key or ui.clicked(layout.middle if moment.hand else layout.felt)

    def _draw_felt(self, ui: Ui, layout: Layout, table: TableState[PlumpView], moment: Moment) -> None:
        self._trump_card = moment.trump_card
        parts.felt(ui, layout.felt)
        marks.lamplight(ui, layout.middle)
        seats.draw_trump(ui, layout.trump, moment.trump_card)
        seats.draw_deal(ui, layout.deal, moment)
        seats.draw_seats(ui, layout, table, moment)
        if moment.phase == "bidding":
            self._draw_bidding(ui, layout, table, moment)
            return
        if moment.hand:
            self._draw_hand(ui, layout, table, moment)
        played = self._hand.left_from(moment.plays[-1]["card"]) if moment.plays else None
        trick.draw_trick(ui, layout, table, moment, played)
        if moment.phase == "result":
            results.draw_deal_result(ui, layout.felt, table, moment)

    def _draw_bidding(self, ui: Ui, layout: Layout, table: TableState[PlumpView], moment: Moment) -> None:
        self._hand.pick(None)
        self._hand.draw(ui, layout.hand, moment.hand, None)
        if not self._open and any(map(ui.clicked, self._hand.places(layout.hand, len(moment.hand)))):
            self._try(table, moment.hand[0])
        if not table.match.my_turn:
            bidding.draw_bids_so_far(ui, layout.middle, moment)
            return
        panel, above = layout.picker
        bidding.draw_bids_so_far(ui, above, moment)
        tried = None if self._open else self._bid.take_input(ui, panel, table, moment.size)
        if self._bid.draw(ui, panel, table, moment.size):
            tried = self._bid.picked
        if tried is not None:
            self._try(table, f"bid {tried}")

    def _draw_hand(self, ui: Ui, layout: Layout, table: TableState[PlumpView], moment: Moment) -> None:
        my_turn, legal = table.match.my_turn, moment.view["legal"]
        playable = legal if my_turn else None
        tried = None
        if not self._open:
            ui.hint("←→", "pick a card")
            tried = self._hand.take_input(ui, layout.hand, moment.hand, playable)
        self._hand.draw(ui, layout.hand, moment.hand, playable)
        if my_turn and (card := self._hand.picked(moment.hand)):
            label = f"Play {card[0].replace('T', '10')}{marks.SUIT_SIGNS[card[1]]}"
            if parts.end_turn(ui, layout.confirm, table, label, card in legal):
                tried = card
        if tried:
            self._try(table, tried)

    def _try(self, table: TableState[PlumpView], move: str) -> None:
        if reason := refusal(table.view, move):
            table.match.refuse(reason)
        elif table.match.my_turn:
            table.match.play(move)
            self._bid.picked = None

    def _draw_side(self, ui: Ui, box: Box, table: TableState[PlumpView], moment: Moment) -> None:
        buttons, sheet = box.cut_bottom(34, 6)
        ui.panel(sheet)
        title, inner = sheet.inset(4, 6).cut_top(24, 0)
        ui.text("SCORE SHEET", title, SMALL, theme.MUTED, "centre", True)
        draw_sheet(ui, inner, table, moment)
        for extra, button in zip(_EXTRAS, buttons.columns(2, 6), strict=True):
            enabled = extra in self._extras(moment)
            if widgets.button(ui, extra.capitalize(), button, enabled=enabled, focusable=False, size=SMALL):
                self._open = extra

    @staticmethod
    def _extras(moment: Moment) -> list[Extra]:
        offered = {"last trick": moment.view["last_trick"] is not None, "sheet": moment.phase != "over"}
        return [extra for extra in _EXTRAS if offered[extra]]

    def _take_closing(self, ui: Ui, layout: Layout, table: TableState[PlumpView]) -> None:
        """Whatever would make a move closes it instead, so that no move is made blind."""
        playing = table.view["seat"] is not None and table.view["to_move"]
        by_key = playing and (ui.shortcut("enter", "close") or ui.pressed("left", "right", *"0123456789"))
        if by_key or (table.view["to_move"] and ui.shortcut("escape", "close")) or ui.clicked(layout.whole):
            self._open = None

    def _draw_extra(self, ui: Ui, layout: Layout, table: TableState[PlumpView], moment: Moment) -> None:
        offered, last = self._extras(moment), moment.view["last_trick"]
        for extra in offered:
            if ui.shortcut(_EXTRAS[extra], extra):
                self._open = None if self._open == extra else extra
        if self._open not in offered:
            self._open = None
        if self._open == "sheet":
            height = min(96 + 34 * len(moment.view["deal_sizes"]), layout.whole.h - 16)
            inner = marks.dialog(ui, layout.whole, min(100 + 190 * moment.view["players"], layout.whole.w), height)
            draw_sheet(ui, inner, table, moment, wide=True)
        elif self._open and last:
            trick.draw_last_trick(ui, layout.whole if moment.phase == "over" else layout.felt, table, last)
