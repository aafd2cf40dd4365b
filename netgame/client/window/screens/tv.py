"""The projector as the party's only big screen: gamepads play on it, and a phone runs the party."""

from netgame import games
from netgame.client.link import is_arena
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import BODY, LARGE, MUTED
from netgame.client.window.input.acts import Press
from netgame.client.window.input.steering import Steering
from netgame.client.window.projector.between import Door
from netgame.client.window.screens import sharing
from netgame.client.window.screens.base import Window
from netgame.client.window.screens.projector import Projector
from netgame.client.window.ui import Ui, qr
from netgame.client.window.visit import Visit
from netgame.games.arena.game import ArenaGame
from netgame.present import sofa
from netgame.present.model import Cup, Match
from netgame.present.qr import desk_url
from netgame.present.words import dotted
from netgame.protocol.rows import RoomInfo
from netgame.store import desk_file
from netgame.store.records import StoreError

_CODE_SECONDS = 30.0
"""For how long the owner's code shows at most, since whoever scans it runs the party."""


class Tv(Projector):
    takes_players = True

    def __init__(self, window: Window, visit: Visit) -> None:
        super().__init__(window, visit)
        self._steering: Steering | None = None
        self._steered: object = None
        self._code = ""
        self._code_until = 0.0
        self._owners: list[str] = []

    @property
    def steering(self) -> bool:
        return self._steering is not None

    def on_press(self, press: Press) -> bool:
        return self._steering is not None and self._steering.take(press)

    def update(self) -> bool:
        changed, live = super().update(), self.live
        game = live.state.game if live and self.guest.seats and isinstance(self.visit.sight.screen, Match) else None
        if not isinstance(game, ArenaGame):
            self._steering = None
        elif self._steering is None or live is not self._steered:
            self._steering, self._steered = Steering(self.window.controllers, self.guest, game.compass), live
        if self._steering:
            self._steering.keep_up()
        if self._code and (self.window.clock() >= self._code_until or sofa.owners(self.guest) != self._owners):
            self._code, changed = "", True
        return changed

    def _wanted(self, now: float, here: str) -> RoomInfo | None:
        """Gamepads can only play where this screen is, so with no match to show it waits in an arena that is open."""
        guest, room = self.guest, self.guest.room
        if guest.seats and room and (room.state == "playing" or not room.host):
            return None
        if guest.cup is None and sofa.at_screen(guest) and not self._pointed_at and not (self.live and guest.finished):
            arenas = [each for each in guest.rooms if each.game in games.NAMES and is_arena(each.game) and each.host]
            wanted = max(arenas, key=lambda each: (each.state == "playing", each.name == here), default=None)
            if wanted and (wanted.state == "playing" or not self._playing):
                return wanted
        return super()._wanted(now, here)

    @property
    def invitation(self) -> str:
        if not self.visit.address:
            return sofa.NO_NETWORK
        usual = dotted(not sofa.owners(self.guest) and sofa.OWNERS_KEY, super().invitation or sofa.PRESS_TO_JOIN)
        return sofa.next_match(self.guest) or usual

    def draw(self, ui: Ui) -> None:
        if self._code and (ui.take("key") or ui.take("click") is not None):
            self._code = ""
        if self.live:
            self.live.state.mine = self._steering.labels if self._steering else {}
        if self.visit.server and ui.shortcut("h", "owner's code"):
            self._show_code()
        self.offer_desk(ui)
        if ui.shortcut("escape", "leave"):
            self.leave_server(self.window.go.title)
        super().draw(ui)

    def _draw_cup(self, ui: Ui, cup: Cup, door: Door) -> None:
        super()._draw_cup(ui, sofa.asking_pads(self.guest, cup), door)

    def _show_code(self) -> None:
        visit, server = self.visit, self.visit.server
        try:
            card = desk_file.read(server.folder) if server else None
        except StoreError as error:
            self.window.toast(str(error), theme.BAD)
            return
        if card is None or not visit.phones:
            self.window.toast(sofa.NO_NETWORK, theme.BAD)
            return
        self._code, self._owners = desk_url(visit.address, card.spare_keys, card.ticket), sofa.owners(self.guest)
        self._code_until = self.window.clock() + _CODE_SECONDS

    def draw_over(self, ui: Ui, area: Box) -> Box:
        if self.window.dialog:
            return area
        sharing.draw_codes(ui, ui.whole.inset(10, 0).cut_bottom(40, 0)[1], self.visit)
        if self._code:
            box = ui.whole.inset(6)
            ui.cover(box)
            code, words = box.inset(10).cut_left(box.h - 20, 20)
            qr.code(ui, code, self._code)
            title, text = words.middle(words.w, 180).cut_top(44)
            ui.text(sofa.DESK_CODE.title, title, LARGE, theme.GOLD, bold=True)
            ui.paragraph(sofa.DESK_CODE.text, text, BODY, MUTED)
        return super().draw_over(ui, area)
