"""Past champions, records and head-to-head scores."""

from netgame.client.window.cup import cells
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import BODY, GOLD, MUTED, SMALL, TEXT
from netgame.client.window.screens.party_screen import PartyScreen
from netgame.client.window.ui import Ui, chrome, widgets
from netgame.present.model import Records, Section


class RecordsScreen(PartyScreen):
    def draw(self, ui: Ui) -> None:
        if not isinstance(records := self.visit.sight.opened, Records):
            return
        strip, box = chrome.head(ui, records.heading, self.visit.address).cut_bottom(widgets.ROW, 12)
        ui.hint("←↑↓→", "move")
        ui.hint("enter", "choose")
        back, strip = strip.cut_left(200, 12)
        ui.text(records.subheading, strip.inset(4, 0), SMALL, MUTED, "right")
        leaves = widgets.button(ui, "Back", back, primary=True) or ui.shortcut("escape", "back")
        sections = {"champions": records.main, "feats": records.feats, "rivals": records.rivals}
        for (id, section), column in zip(sections.items(), box.columns(len(sections), 12), strict=True):
            self._draw_section(ui, column, id, section)
        if leaves:
            self.move_on()

    def _draw_section(self, ui: Ui, box: Box, id: str, section: Section) -> None:
        inner = widgets.section(ui, section.title, box, section.aside)
        if not section.rows:
            widgets.empty(ui, section.note, inner)
        height = 54 if any(row.note for row in section.rows) else 40
        for row, line, picked in widgets.rows(ui, id, section.rows, inner, height):
            figure, words = line.cut_right(ui.measure(row.aside, SMALL) + 4)
            ui.text(row.aside, figure, SMALL, GOLD, "right")
            if row.note:
                words, below = words.inset(0, 3).cut_top(27, 0)
                ui.text(row.note, below, SMALL, MUTED)
            cells.name(ui, row.name, words, BODY, TEXT, bold=bool(row.note))
            if picked and row.action:
                self.perform(row.action)
