"""Puts the table together, and decides who gets the keys: a prompt, the score sheet or the hand."""

from dataclasses import replace

from msgspec import structs

from netgame.client.window.boards import table_parts as parts
from netgame.client.window.boards.base import TableBoard
from netgame.client.window.boards.millebornes import faces, motion, piles, prompts, road
from netgame.client.window.boards.millebornes.controls import Controls
from netgame.client.window.boards.millebornes.layout import Layout, lay_out
from netgame.client.window.boards.millebornes.sheet import draw_sheet
from netgame.client.window.boards.state import TableState
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.canvas import Canvas
from netgame.client.window.draw.theme import BODY, FELT, GROUND, SMALL, mix
from netgame.client.window.ui import Ui
from netgame.games.millebornes.advice import standing_hit
from netgame.games.millebornes.view import Hit, MilleBornesView

_SOUNDS = {"hazard": "crash", "safety": "pickup", "coup": "pickup", "extend": "go", "deal": "round", "pass": "move"}
_LESSONS = {
    "drive": ("go", "100", "75"),
    "hazard": ("flat", "stop", "limit"),
    "remedy": ("flat", "spare", "go"),
    "safety": ("puncture-proof", "right-of-way", "extra-tank"),
}


class Board(TableBoard[MilleBornesView]):
    def __init__(self) -> None:
        self._controls = Controls()
        self._prompt = (0, prompts.Prompt())
        """With the number of the event that it answers."""
        self._sheet: tuple[object, bool] | None = None
        """When the player last opened or closed the sheet, and which."""
        self._seen: int | None = None
        """The number of the last hit that the player has answered or put away."""
        self._last: MilleBornesView | None = None
        self._closing: MilleBornesView | None = None

    def picture(self, canvas: Canvas, box: Box) -> None:
        road.tile(canvas, box)

    def illustrate(self, canvas: Canvas, box: Box, name: str) -> None:
        cards = _LESSONS.get(name, (name,))
        for card, place in zip(cards, box.columns(len(cards), box.w * 0.03), strict=True):
            canvas.image(faces.face(card, canvas.px(place.fit(1 / faces.CARD_RATIO).w)), place.centre)

    def sound(self, table: TableState[MilleBornesView]) -> str:
        view = table.view
        kind = motion.fresh_event(view)["kind"]
        # The same with the safety or without it: the others are within earshot.
        return "alert" if kind == "hazard" and view["legal"] else _SOUNDS.get(kind, "card")

    def draw(self, ui: Ui, box: Box, table: TableState[MilleBornesView]) -> None:
        if table.view is not self._last:
            if self._last is None or self._last["events"] != table.view["events"]:
                self._closing = self._last and motion.closing(self._last, table.view)
            self._last = table.view
        if self._closing and table.match.age < motion.SHOW_SECONDS:
            ui.again(motion.SHOW_SECONDS - table.match.age)
            table = replace(table, update=structs.replace(table.update, view=dict(self._closing), clocks=[]))
            self._draw_table(ui, lay_out(box, table.view), table, live=False)
        else:
            self._draw_turn(ui, box, table)

    def _missed_hit(self, view: MilleBornesView) -> Hit | None:
        if self._seen is None:  # Whoever has just arrived is not told old news.
            self._seen = view["events"][-1]["n"] - bool(view["pending"])
        if self._prompt[1].answered:
            self._seen = max(self._seen, self._prompt[0])
        hit = standing_hit(view)
        return hit if hit and hit["n"] > self._seen else None

    def _draw_turn(self, ui: Ui, box: Box, table: TableState[MilleBornesView]) -> None:
        view = table.view
        layout, seat = lay_out(box, view), view["seat"]
        asked = seat is not None and parts.is_to_move(table, seat) and view["phase"] != "turn"
        missed = self._missed_hit(view)
        sheet = view["last_deal"] if not (asked or missed) and self._shows_sheet(ui, table) else None
        live = not (asked or missed or sheet or view["phase"] == "over")
        if not live:
            # Or an Enter that comes too late for the prompt or the sheet would play a card.
            self._controls.clear()
        elif seat is not None:
            self._controls.take_input(ui, layout, table)
        self._draw_table(ui, layout, table, live)
        if asked:
            if self._prompt[0] != view["events"][-1]["n"]:
                self._prompt = (view["events"][-1]["n"], prompts.Prompt())
            self._prompt[1].draw(ui, box, layout, table)
        elif missed:
            if prompts.draw_missed_hit(ui, box, table, missed):
                self._seen = missed["n"]
                ui.again()
        elif sheet and draw_sheet(ui, box, table, sheet):
            self._sheet = (_occasion(view), False)
            ui.again()
        elif view["last_deal"] and not sheet:
            ui.hint("s", "score sheet")

    def _draw_table(self, ui: Ui, layout: Layout, table: TableState[MilleBornesView], live: bool) -> None:
        road.draw_race(ui, layout, table)
        ui.panel(layout.felt, FELT, 18)
        ui.outline(layout.felt, mix(FELT, GROUND, 0.45), 4, 18)
        piles.draw_piles(ui, layout, table)
        if table.view["seat"] is None:
            _commentary(ui, layout.advice, table)
        else:
            self._controls.draw(ui, layout, table, live)
        piles.draw_slide(ui, layout, table)
        prompts.draw_news(ui, layout, table)

    def _shows_sheet(self, ui: Ui, table: TableState[MilleBornesView]) -> bool:
        view = table.view
        if view["last_deal"] is None:
            return False
        over = view["phase"] == "over"
        shown = over or (table.hold > 0 and view["events"][-1]["kind"] == "deal")
        if self._sheet and self._sheet[0] == _occasion(view):
            shown = self._sheet[1]
        if ui.pressed("s") or (shown and not over and ui.pressed("enter", "escape")):
            shown = not shown
            self._sheet = (_occasion(view), shown)
        if shown:
            ui.hint(*(("s", "see the table") if over else ("enter", "continue")))
            if not over:
                ui.hint("escape", "close")
        return shown


def _occasion(view: MilleBornesView) -> object:
    """What the player did with one deal's sheet does not go for the next."""
    return view["deal"], view["phase"] == "over"


def _commentary(ui: Ui, box: Box, table: TableState[MilleBornesView]) -> None:
    """Draw the last move for those who watch, in place of a hand."""
    view = table.view
    event = view["events"][-1]
    ui.panel(box)
    inner = box.inset(16, 10)
    if laid := motion.laid(view, event):
        picture, inner = inner.cut_left(inner.h / faces.CARD_RATIO, 16)
        ui.image(faces.face(laid.card, ui.px(picture.w)), picture.centre)
    told = table.game.tell(event, table.names)
    size = BODY if len(ui.wrap(told, inner.w)) <= 2 else SMALL
    height = min(ui.height_of(told, inner.w, size), inner.h)
    ui.paragraph(told, inner.middle(inner.w, height), size)
