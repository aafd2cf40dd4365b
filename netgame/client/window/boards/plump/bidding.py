"""The middle of the felt while the bids are made, and picking one's own."""

from netgame.client.window.boards import table_parts as parts
from netgame.client.window.boards.plump import marks
from netgame.client.window.boards.plump.moment import Moment
from netgame.client.window.boards.state import TableState
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, BAD, BODY, HUGE, LARGE, MUTED, RAISED, SMALL, TEXT, mix
from netgame.client.window.ui import Ui, widgets
from netgame.games.plump import refusal
from netgame.games.plump.rules import points
from netgame.games.plump.view import PlumpView
from netgame.games.table import counted


def draw_bids_so_far(ui: Ui, box: Box, moment: Moment) -> None:
    number, words = box.middle(270, 96).cut_top(70, 0)
    ui.text(str(sum(bid or 0 for bid in moment.bids)), number, HUGE, TEXT, "centre", True)
    ui.text(f"bid so far, for {counted(moment.size, 'trick')}", words, BODY, marks.ON_FELT, "centre")


def bid_buttons(panel: Box, size: int) -> list[Box]:
    """Return a box for each bid from 0 to the hand's size."""
    return panel.middle(min(panel.w - 28, 70 * (size + 1)), 50).moved(0, 8).columns(size + 1, 6)


class BidPicker:
    def __init__(self) -> None:
        self.picked: int | None = None

    def take_input(self, ui: Ui, panel: Box, table: TableState[PlumpView], size: int) -> int | None:
        """Returns the bid that is tried, allowed or not."""
        ui.hint(f"0–{size}", "or")
        ui.hint("←→", "pick a bid")
        before, chosen = self.picked, None
        if digit := ui.take("key", *"0123456789"):
            chosen = 10 if (before, digit, size) == (1, "0", 10) else int(digit)
        for bid, button in enumerate(bid_buttons(panel, size)):
            if ui.clicked(button):
                chosen = bid
        if chosen is not None:
            allowed = f"bid {chosen}" in table.view["legal"]
            # A forbidden 1 may be the start of 10.
            if chosen == before or not (allowed or (digit, size) == ("1", 10)):
                return chosen
            self.picked = chosen
        elif step := ui.pressed("right") - ui.pressed("left"):
            self.picked = (0 if step > 0 else size) if before is None else (before + step) % (size + 1)
        elif ui.pressed("enter"):
            if before is not None:
                return before
            self.picked = int(table.view["forbidden_bid"] == 0)
        if self.picked != before:
            ui.sound("move")
        return None

    def draw(self, ui: Ui, panel: Box, table: TableState[PlumpView], size: int) -> bool:
        """Returns whether the button that confirms the bid was pressed."""
        forbidden = table.view["forbidden_bid"]
        ui.cover(panel)
        head, rest = panel.inset(14, 9).cut_top(34)
        confirm, title = head.cut_right(110)
        ui.text("How many tricks will you take?", title.inset(2, 0), BODY, bold=True)
        for bid, button in enumerate(bid_buttons(panel, size)):
            picked = bid == self.picked
            if bid == forbidden:
                ui.panel(button, mix(theme.PANEL, BAD, 0.16), 10)
                ui.text(str(bid), button, LARGE, mix(theme.PANEL, BAD, 0.8), "centre", True)
                ui.path((button.at(0.16, 0.82), button.at(0.84, 0.18)), BAD, 2.5)
                if picked:
                    ui.outline(button, BAD, 2.5, 10)
            else:
                widgets.plate(ui, button, picked, ACCENT if picked else RAISED)
                ui.text(str(bid), button, LARGE, theme.GROUND if picked else TEXT, "centre", True)
        why = None if forbidden is None else refusal(table.view, f"bid {forbidden}")
        ui.text(why or self._worth(table), rest.cut_bottom(20)[0], SMALL, BAD if why else MUTED, "centre")
        ready = self.picked not in (None, forbidden)
        return parts.end_turn(ui, confirm, table, f"Bid {self.picked}" if ready else "Bid", ready)

    def _worth(self, table: TableState[PlumpView]) -> str:
        if self.picked is None:
            return "Take exactly as many as you bid. One more or one fewer is a plump."
        worth = points(self.picked, self.picked, table.view["rules"]["scoring"])
        return f"Take exactly {counted(self.picked, 'trick')} to score {worth} points."
