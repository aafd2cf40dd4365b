"""A guest's screen for a cup, whenever there is no match of it to look at."""

from collections.abc import Callable
from dataclasses import replace

from netgame import games
from netgame.client.window.cup import GO_ON, cells, draw_phase, what_is_awaited
from netgame.client.window.cup.ceremony import draw_ceremony
from netgame.client.window.cup.scene import Scene, current, headline
from netgame.client.window.cup.standings import SETTLED, own_standing
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.canvas import Align
from netgame.client.window.draw.theme import ACCENT, BODY, LARGE, MUTED, SMALL
from netgame.client.window.input.keynames import key_names
from netgame.client.window.rules import RulesPages
from netgame.client.window.screens import sharing
from netgame.client.window.screens.base import Window
from netgame.client.window.screens.party_screen import PartyScreen
from netgame.client.window.ui import Ui, chrome, dialogs, widgets
from netgame.client.window.visit import Visit
from netgame.games.arena.game import ArenaGame
from netgame.games.contract import Game
from netgame.protocol import requests
from netgame.protocol.codes import Part, Phase
from netgame.protocol.updates import Cup, Room

_BUTTON = 176
_WHY_UNSEATED: dict[str, str] = {
    Part.OUT: "You are sitting out.",
    Part.EXCUSED: "You cannot join this game, and lose nothing by it.",
    Part.WATCHING: "You watch this one.",
}


class CupScreen(PartyScreen):
    def __init__(self, window: Window, visit: Visit) -> None:
        super().__init__(window, visit)
        self._evening = visit.evening

    def fits(self, room: Room | None) -> bool:
        return self._evening.cue is not None

    @property
    def _game(self) -> Game | None:
        event = current(self.guest.cup) if self.guest.cup else None
        return games.load(event.game) if event and event.game in games.NAMES else None

    def _scene(self, cup: Cup) -> Scene:
        scene, room, game = self._evening.scene(cup), self.guest.room, self._game
        if self.visit.is_owner:
            scene = replace(scene, phones=self.visit.phones)
        if not (room and isinstance(game, ArenaGame)):
            return scene
        seats = {seat.seat: seat for seat in room.seats}
        keyed = zip(self.guest.seats, self.window.settings.keys, strict=False)
        return replace(scene, keys=[(seats[number], key_names(keys, game.compass)) for number, keys in keyed])

    def draw(self, ui: Ui) -> None:
        cup = self.guest.cup
        if cup is None:
            return
        scene = self._scene(cup)
        if cup.phase == Phase.CEREMONY:
            draw_ceremony(ui, scene)
        else:
            strip, box = chrome.head(ui, headline(cup), self.visit.address).cut_bottom(widgets.ROW + 6, 12)
            self._draw_strip(ui, strip, scene)
            draw_phase(ui, box, scene)
        if self.guest.seats:
            if ui.shortcut("escape", "sit out"):
                text = "You get no points for the events that you miss, and can come back at any time."
                self.window.ask(
                    dialogs.confirm("Sit out?", text if cup.titled else "The others play on.", "Sit out", self._sit_out)
                )
        elif ui.shortcut("escape", "lobby"):
            self._to_lobby()
        if (game := self._game) and cup.phase in (Phase.BRIEFING, Phase.PLAYING) and ui.shortcut("f1", "rules"):
            self.window.ask(RulesPages(game, event.options if (event := current(cup)) else {}))

    def _draw_strip(self, ui: Ui, strip: Box, scene: Scene) -> None:
        if self.visit.chat.open:
            self.visit.chat.draw(ui, strip, theme.GROUND)
            return
        buttons, whole = self._buttons(scene.cup), strip
        if buttons:
            ui.hint("←→", "move")
            ui.hint("enter", "choose")
        for number, (label, action) in enumerate(buttons.items()):
            place, strip = strip.cut_left(max(_BUTTON, ui.measure(label, BODY, True) + 28), 12)
            if widgets.button(ui, label, place, id=("button", number), primary=number == 0):
                action()
        if self.visit.is_owner and (go_on := GO_ON.get(scene.cup.phase)):
            clicked = False
            if not self.guest.seats:  # Not for Enter, which may still be meant for the last card.
                place, strip = strip.cut_left(_BUTTON, 12)
                clicked = widgets.button(ui, go_on, place, focusable=False)
            if ui.shortcut("g", go_on.lower()) or clicked:
                self.visit.send(requests.GoOn())
        self.visit.chat.cramped = True
        if ui.shortcut("t", "chat"):
            self.visit.chat.open = True
        self._draw_outlook(ui, strip.inset(4, 0), scene, alone=strip is whole)

    def _draw_outlook(self, ui: Ui, box: Box, scene: Scene, alone: bool) -> None:
        if scene.cup.phase == Phase.STANDINGS:
            lines = [own_standing(ui, scene.cup.standings, scene.me) if scene.age >= SETTLED else ""]
        else:
            lines = ["" if self.guest.seats else _WHY_UNSEATED.get(self._evening.part, ""), what_is_awaited(scene)]
        *above, last = [line for line in lines if line] or [""]
        align: Align = "centre" if alone else "right"
        if above:
            top, box = box.rows(2, 0)
            ui.text(above[0], top, SMALL, MUTED, align)
        cells.name(ui, last, box, LARGE if alone and not above else BODY, ACCENT, align, True)

    def _buttons(self, cup: Cup) -> dict[str, Callable[[], object]]:
        guest, visit, room = self.guest, self.visit, self.guest.room
        buttons: dict[str, Callable[[], object]] = {}
        if room and guest.seats:
            ready = any(seat.ready for seat in room.seats if seat.seat in guest.seats)
            buttons["Not ready" if ready else "I'm ready"] = lambda: visit.send(requests.Ready(not ready))
            buttons["Sit out"] = self._sit_out
            if isinstance(game := self._game, ArenaGame):
                buttons["Share keyboard…"] = lambda: self.window.ask(sharing.menu(self.window, visit, game))
                buttons["Keys…"] = lambda: self.window.go.party_settings(visit)
            return buttons
        playing = next((table.room for table in cup.tables if not table.done), None)
        if self._evening.part == Part.OUT:
            buttons["Play again"] = lambda: visit.send(requests.SitOut(False))
        if playing and cup.phase == Phase.PLAYING:
            buttons["Watch"] = lambda: visit.send(requests.Join(playing, watch=True))
        return buttons

    def _sit_out(self) -> None:
        self.visit.send(requests.SitOut())

    def _to_lobby(self) -> None:
        self._evening.dismiss()
        if self.guest.room:
            self.leave_room()
