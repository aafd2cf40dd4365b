"""The view for a wall: the cup, or else the liveliest match, and between matches the ranking and the address."""

from collections.abc import Sequence

from msgspec.structs import replace

from netgame.client.link import is_arena
from netgame.client.window.boards import has_board
from netgame.client.window.cup import cells, draw_arrivals, draw_phase, draw_phones
from netgame.client.window.cup.ceremony import draw_ceremony
from netgame.client.window.cup.podium import draw_podium
from netgame.client.window.cup.scene import Scene
from netgame.client.window.cup.standings import draw_standings
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, BODY, GOLD, HUGE, LARGE, MUTED, SMALL, TEXT
from netgame.client.window.match.live import LiveMatch
from netgame.client.window.match.presenter import split
from netgame.client.window.screens import results
from netgame.client.window.screens.base import Window
from netgame.client.window.screens.party_screen import PartyScreen
from netgame.client.window.ui import Ui, chrome, widgets
from netgame.client.window.visit import Visit
from netgame.games.table import join_names
from netgame.present import seating
from netgame.present.cup import dismissing, event_name
from netgame.present.model import Ceremony, Cup, Group, Lobby, Match, Result, Standings
from netgame.protocol import requests
from netgame.protocol.codes import Phase
from netgame.protocol.text import fold
from netgame.protocol.updates import RoomInfo

RESULT_SECONDS = 12.0
TURN_SECONDS = 20.0
"""How long each of a cup's tables is shown."""
_DWELL_SECONDS = 10.0
"""The least time on one running match."""
_ASK_SECONDS = 1.0


def liveliness(room: RoomInfo) -> tuple[int, int]:
    """People count most, and those in an arena twice, since there is more to see."""
    return room.people * (1 + is_arena(room.game)), room.bots


def liveliest(rooms: Sequence[RoomInfo], current: str) -> RoomInfo | None:
    return max(rooms, key=lambda room: (liveliness(room), room.name == current), default=None)


class Projector(PartyScreen):
    def __init__(self, window: Window, visit: Visit) -> None:
        super().__init__(window, visit)
        self.live: LiveMatch | None = None
        visit.look = replace(visit.look, opened="standings")  # For the podium between matches.
        self._switched = self._asked = -1e6

    def fits(self) -> bool:
        return True

    @property
    def frozen_by_break(self) -> bool:
        return True

    def draw_over(self, ui: Ui, area: Box) -> Box:
        """On a wall, an announcement goes right across."""
        free = super().draw_over(ui, chrome.body(ui))
        return area if area.y >= free.y else free

    def toast_area(self, ui: Ui) -> Box:
        return self.live.presenter.toast_area(ui) if self.live else super().toast_area(ui)

    @property
    def _pointed_at(self) -> RoomInfo | None:
        """The running match that `--room` or else the owner has asked for."""
        name = fold(self.visit.plan.room or self.guest.desk.spotlight)
        return next((room for room in self._playing if name in (fold(room.name), str(room.id))), None)

    @property
    def _playing(self) -> list[RoomInfo]:
        return [room for room in self.guest.rooms if room.state == "playing" and has_board(room.game)]

    @property
    def _cup_has_the_stage(self) -> bool:
        cup = self.guest.cup
        return cup is not None and cup.phase != Phase.PLAYING and self._pointed_at is None

    def update(self) -> bool:
        super().update()
        guest, now, before = self.guest, self.window.clock(), self.live
        room, screen = guest.room, self.visit.sight.screen
        if not isinstance(screen, Match | Result):
            self.live = None
        elif not (before and before.is_on_stage):
            self.live, self._switched = LiveMatch(self.visit, self.window.sounds.play), now
        if isinstance(screen, Result) and self.live:
            self.live.refresh(now)
            if self._cup_has_the_stage or now >= (self.live.ended_at or now) + RESULT_SECONDS:
                self.visit.look, self.live = dismissing(self.visit.look, screen.key), None
        elif isinstance(screen, Match) and self._cup_has_the_stage and now >= self._asked + _ASK_SECONDS:
            self._asked = now
            self.visit.send(requests.Leave())
        wanted = self._wanted(now, room.name if room else "") if now >= self._asked + _ASK_SECONDS else None
        if wanted and not (room and room.name == wanted.name):
            self._asked = now
            self.visit.send(requests.Join(wanted.name, watch=True))
        return self.live is not before

    def _wanted(self, now: float, here: str) -> RoomInfo | None:
        """The match to go to, if it is time to go."""
        live, cup = self.live, self.guest.cup
        if self._pointed_at and not self.visit.plan.room:
            return self._pointed_at
        if live and (live.ended_at is not None or now < self._switched + _DWELL_SECONDS) and not cup:
            return None
        if cup and cup.phase == Phase.BRIEFING and len(cup.tables) == 1 and not self.visit.plan.room:
            # Only its room tells who has which symbol and team.
            return next((room for room in self.guest.rooms if room.name == cup.tables[0].room), None)
        if self.visit.plan.room or self._cup_has_the_stage:
            return self._pointed_at
        if cup is None:
            return liveliest(self._playing, here)
        names = [table.room for table in cup.tables]
        if (
            live
            and here in names
            and now < (live.ended_at or self._switched) + (_DWELL_SECONDS if live.ended_at else TURN_SECONDS)
        ):
            return None
        after = names.index(here) + 1 if here in names else 0
        playing = {room.name: room for room in self._playing}
        return next((playing[name] for name in names[after:] + names[:after] if name in playing), None)

    def draw(self, ui: Ui) -> None:
        sight = self.visit.sight
        if isinstance(sight.screen, Cup):
            self._draw_cup(ui, sight.screen)
        elif isinstance(sight.screen, Lobby) and isinstance(sight.opened, Standings):
            self._draw_interval(ui, sight.screen, sight.opened)
        elif self.live:
            self._draw_match(ui, self.live)
        ui.hint("f11", "full screen")
        if ui.shortcut("escape", "leave"):
            self.window.go.title()

    def _draw_cup(self, ui: Ui, cup: Cup) -> None:
        visit, party = self.visit, self.guest.welcome.server if self.guest.welcome else ""
        scene = Scene(ui.now - visit.evening.since, party, stage=visit.sight.stage, phones=visit.phones)
        if isinstance(cup, Ceremony):
            draw_ceremony(ui, cup, scene)
            return
        box = chrome.head(ui, cup.heading, visit.address)
        if awaited := widgets.ticking(ui, cup.status):
            strip, box = box.cut_bottom(56, 12)
            ui.panel(strip)
            ui.text(awaited, strip.inset(20, 0), LARGE, ACCENT, bold=True)
        draw_phase(ui, box, cup, scene)

    def _draw_match(self, ui: Ui, live: LiveMatch) -> None:
        state, cup = live.refresh(ui.now), self.guest.cup
        side, box = split(chrome.body(ui))
        if address := self.visit.address:
            card, side = side.cut_bottom(44)
            ui.panel(card)
            label, card = card.inset(14, 0).cut_left(ui.measure("Join at", SMALL))
            ui.text("Join at", label, SMALL, MUTED)
            ui.text(address, card, BODY if ui.measure(address, BODY, True) < card.w else SMALL, ACCENT, "right", True)
        side = live.presenter.draw_side(ui, side, state)
        if isinstance(result := self.visit.sight.screen, Result) and state.table:
            panel, side = side.cut_top(results.height(result) + 24)
            ui.panel(panel)
            results.draw_results(ui, panel.inset(12), result)
        if cup and len(cup.tables) > 1 and side.h > 140:
            tables, side = side.cut_top(min(50 + 46 * len(cup.tables), side.h))
            self._draw_tables(ui, tables, seating.groups(cup, None), state.room.name)
        if side.h > 90:
            title = event_name(cup) if cup and self.guest.played_in_cup else state.game.title
            chrome.log(ui, self.visit.chat.lines, chrome.log_section(ui, title, side).inset(4, 0))
        live.draw(ui, box)

    def _draw_tables(self, ui: Ui, box: Box, tables: list[Group], here: str) -> None:
        done = sum(table.aside == "done" for table in tables)
        inner = widgets.section(ui, "Tables", box, f"{done} of {len(tables)} done")
        first, places = cells.cells(ui, inner, len(tables), inner.w, 46)
        for table, place in zip(tables[first:], places, strict=False):
            if table.room == here:
                ui.panel(place, theme.RAISED, 6)
            top, below = place.inset(6, 2).cut_top(21, 0) if place.h >= 44 else (place.inset(6, 0), None)
            title, aside = top.cut_left(80, 4)
            ui.text(table.title, title, SMALL, ACCENT if table.room == here else TEXT, bold=True)
            won = join_names([row.name for row in table.rows if row.state == "won"])
            cells.aside(ui, f"♛ {won}" if won else table.aside, aside, GOLD if won else MUTED)
            if below:
                ui.text(", ".join(row.name for row in table.rows), below, SMALL, MUTED)

    def _draw_interval(self, ui: Ui, lobby: Lobby, standings: Standings) -> None:
        address, phones = self.visit.address, self.visit.phones
        top, box = chrome.body(ui).cut_top(214 if phones else 150, 12)
        if phones:
            card, top = top.cut_right(480, 12)
            draw_phones(ui, card, phones)
        ui.panel(top)
        name, rest = top.middle(top.w - 48, 130).cut_top(44, 0)
        ui.text(f"{lobby.heading} · {lobby.people.aside}", name, LARGE, MUTED, "centre")
        text = f"Join at {address}" if address else "The match is about to begin"
        ui.text(
            text,
            rest,
            cells.fitting(ui, text, rest.w, (HUGE, LARGE * 1.6, LARGE * 1.2, LARGE), True),
            ACCENT,
            "centre",
            True,
        )
        ranking = standings.main
        if not ranking.rows:
            draw_arrivals(ui, box, lobby.people)
            return
        stand, table = box.cut_right(480, 12)
        ui.panel(stand)
        draw_podium(ui, stand.inset(16), standings.podium)
        draw_standings(ui, widgets.section(ui, ranking.title, table), ranking.rows)
