"""The party's ranking, beside the cup's standings. Only a cup has a podium."""

from netgame.client.window.cup import draw_arrivals
from netgame.client.window.cup.standings import draw_standings, place_colour
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, BODY, MUTED, SMALL
from netgame.client.window.screens.party_screen import PartyScreen
from netgame.client.window.ui import Ui, chrome, widgets
from netgame.present.desk import UNLOCK
from netgame.present.model import Section, Standings


def standings_table(ui: Ui, box: Box, ranking: Section, me: str, first: int = 0) -> int:
    """Draw as many rows as fit from `first`, and return how many. A wide table has wins, draws and losses too."""
    wide = box.w > 420
    if not ranking.rows:
        widgets.empty(ui, ranking.note, box)
    lines = box.rows(int(box.h // (36 if wide else 28)), 0)
    for row, line in zip(ranking.rows[first:], lines, strict=False):
        if row.name == me:
            ui.panel(line, theme.RAISED, 6)
        number, line = line.inset(6, 0).cut_left(44 if wide else 30)
        points, line = line.cut_right(64)
        ui.text(str(row.place), number, BODY, place_colour(row.place), "right", True)
        ui.text(str(row.points), points, BODY, ACCENT, "right", True)
        if wide:
            record, line = line.cut_right(110)
            ui.text(row.aside, record, SMALL, MUTED, "right")
        ui.text(row.name, widgets.face(ui, row, line.inset(4, 0), BODY), BODY)
    return len(lines)


def _draw_cup(ui: Ui, box: Box, cup: Section, mine: list[str]) -> None:
    draw_standings(ui, widgets.section(ui, cup.title, box, cup.aside), cup.rows, mine)


class Ranking(PartyScreen):
    _first = 0

    def draw(self, ui: Ui) -> None:
        if not isinstance(standings := self.visit.sight.opened, Standings):
            return
        ranking = standings.main
        strip, box = chrome.head(ui, standings.heading, self.visit.address).cut_bottom(widgets.ROW, 12)
        note, table = box.cut_bottom(24)
        ui.text(standings.subheading, note, SMALL, MUTED, "centre")
        if cup := standings.cup:
            table, beside = table.cut_right(520, 12)
            draw_people = draw_arrivals if cup.rows and cup.rows[0].points is None else _draw_cup
            draw_people(ui, beside, cup, [self.guest.name])
        else:
            table = table.middle(720, table.h)
        inner = widgets.section(ui, ranking.title, table, ranking.aside)
        fitting = standings_table(ui, inner, ranking, self.guest.name, self._first)
        if len(ranking.rows) > fitting:
            ui.hint("↑↓", "scroll")
        self._first += ui.pressed("down") - ui.pressed("up") + ui.wheel(box)
        self._first = max(0, min(self._first, len(ranking.rows) - fitting))
        ui.hint("←→", "move")
        ui.hint("enter", "choose")
        back, strip = strip.cut_left(200, 12)
        if widgets.button(ui, "Back", back, primary=True) or ui.shortcut("escape", "back"):
            self.move_on()
        for number, action in enumerate(standings.actions if self.guest.is_owner else [*standings.actions, UNLOCK]):
            place, strip = strip.cut_right(260, 12)
            if widgets.button(ui, action.label, place, id=number):
                self.perform(action)
