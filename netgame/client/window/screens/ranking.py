"""The party's ranking, with its podium."""

from collections.abc import Sequence

from netgame.client.window.cup.podium import draw_podium
from netgame.client.window.cup.standings import place_colour
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, BODY, MUTED, SMALL
from netgame.client.window.screens.party_screen import PartyScreen
from netgame.client.window.ui import Ui, chrome, dialogs, widgets
from netgame.protocol import requests
from netgame.protocol.updates import CupRow, Standing
from netgame.store.records import placed

_NOBODY = "Nobody has finished a match yet."
_FORMULA = "A match gives up to 10 points, by the share of people that you beat."


def ranked_rows(standings: Sequence[Standing]) -> list[CupRow]:
    return [CupRow(row.name, place, row.points) for place, row in placed(standings)]


def standings_table(ui: Ui, box: Box, standings: Sequence[Standing], me: str, first: int = 0) -> int:
    """As many rows as fit, from `first`. A wide one has the matches won, drawn and lost too. Returns how many fit."""
    wide = box.w > 420
    if not standings:
        widgets.empty(ui, _NOBODY, box)
    lines = box.rows(int(box.h // (36 if wide else 28)), 0)
    ranked = placed(standings)
    for (place, row), line in zip(ranked[first:], lines, strict=False):
        if row.name == me:
            ui.panel(line, theme.RAISED, 6)
        number, line = line.inset(6, 0).cut_left(44 if wide else 30)
        points, line = line.cut_right(64)
        ui.text(str(place), number, BODY, place_colour(place), "right", True)
        ui.text(str(row.points), points, BODY, ACCENT, "right", True)
        if wide:
            record, line = line.cut_right(110)
            ui.text(f"{row.won} / {row.drawn} / {row.lost}", record, SMALL, MUTED, "right")
        ui.text(row.name, line.inset(4, 0), BODY)
    return len(lines)


def draw_ranking(ui: Ui, box: Box, standings: Sequence[Standing], me: str = "", first: int = 0) -> int:
    table, stand = box.cut_right(520, 12)
    ui.panel(stand)
    note, stand = stand.inset(24, 16).cut_bottom(42, 12)
    draw_podium(ui, stand, ranked_rows(standings))
    ui.paragraph(_FORMULA, note, SMALL, MUTED, "centre")
    return standings_table(
        ui, widgets.section(ui, "Standings", table, "won / drawn / lost, points"), standings, me, first
    )


class Ranking(PartyScreen):
    _first = 0

    def draw(self, ui: Ui) -> None:
        window, visit, standings = self.window, self.visit, self.guest.standings
        strip, box = chrome.head(ui, "Party ranking", visit.address).cut_bottom(widgets.ROW, 12)
        fitting = draw_ranking(ui, box, standings, self.guest.name, self._first)
        if len(standings) > fitting:
            ui.hint("↑↓", "scroll")
        self._first += ui.pressed("down") - ui.pressed("up") + ui.wheel(box)
        self._first = max(0, min(self._first, len(standings) - fitting))
        ui.hint("←→", "move")
        ui.hint("enter", "choose")
        back, strip = strip.cut_left(200, 12)
        if widgets.button(ui, "Back", back, primary=True) or ui.shortcut("escape", "back"):
            self.move_on()
        owner = strip.cut_right(300)[0]
        if visit.is_owner:
            if widgets.button(ui, "Start a new party", owner, id="owner"):
                text = "The ranking starts from zero. This party's results are kept."
                window.ask(
                    dialogs.confirm("Start a new party?", text, "Start anew", lambda: visit.send(requests.NewParty()))
                )
        elif widgets.button(ui, "I run this server", owner, id="owner"):
            text = "Type the owner key that the server printed. You can then run the evening, and start a new party."
            entry = widgets.TextField(limit=40)
            window.ask(dialogs.prompt("Owner key", text, entry, "OK", visit.evening.own))
