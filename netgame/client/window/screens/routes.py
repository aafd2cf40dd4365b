"""The one place that builds screens. They reach it as `window.go`, so no screen imports another to open it.

All but the title are imported when first needed, which keeps the launch short.
"""

from collections.abc import Callable

from msgspec.structs import replace

from netgame import games
from netgame.client.window.boards import has_board
from netgame.client.window.input.keynames import controls_of
from netgame.client.window.screens.base import Screen, Window
from netgame.client.window.screens.title import Title
from netgame.client.window.ui.dialogs import Dialog
from netgame.client.window.visit import Plan, Visit
from netgame.games.arena.game import ArenaGame
from netgame.games.contract import Game
from netgame.present import model
from netgame.protocol import requests


class Routes:
    """Builds and shows each screen. `base.Go` says what each method does."""

    def __init__(self, window: Window, show: Callable[[Screen], None]) -> None:
        self._window = window
        self._show = show

    def title(self, heading: str = "", message: str = "") -> None:
        window = self._window
        window.end_visit()
        if window.single_game:
            window.fail(message)
            return
        self._show(Title(window))
        if message:
            window.ask(Dialog(heading, [message], width=720))

    def quick_play(self) -> None:
        from netgame.client.window.screens.picker import QuickPlay

        self._show(QuickPlay(self._window))

    def settings(self) -> None:
        from netgame.client.window.screens.settings import SettingsScreen

        self._show(SettingsScreen(self._window, self.title))

    def connect(self, plan: Plan) -> None:
        from netgame.client.window.screens.connecting import Connecting

        self._show(Connecting(self._window, plan))

    def party(self, visit: Visit) -> None:
        self._show(self._fitting_screen(visit))

    def pick_game(self, visit: Visit, heading: str, ask: Callable[[Game], list[requests.Request]]) -> None:
        from netgame.client.window.screens.picker import PickGame

        self._show(PickGame(self._window, visit, heading, ask))

    def replays(self, visit: Visit) -> None:
        from netgame.client.window.screens.replays import Replays

        self._show(Replays(self._window, visit))

    def party_settings(self, visit: Visit) -> None:
        from netgame.client.window.screens.settings import PartySettings

        self._show(PartySettings(self._window, visit))

    def _fitting_screen(self, visit: Visit) -> Screen:
        from netgame.client.window.screens.cup import CupScreen
        from netgame.client.window.screens.desk import DeskScreen
        from netgame.client.window.screens.lobby import Lobby
        from netgame.client.window.screens.match_arena import ArenaScreen
        from netgame.client.window.screens.match_table import TableScreen
        from netgame.client.window.screens.projector import Projector
        from netgame.client.window.screens.ranking import Ranking
        from netgame.client.window.screens.records import RecordsScreen
        from netgame.client.window.screens.room import RoomScreen
        from netgame.client.window.screens.tv import Tv

        window, room = self._window, visit.guest.room
        if visit.plan.projector and not visit.look.opened:
            return (Tv if visit.plan.tv else Projector)(window, visit)
        if room and not has_board(room.game):
            visit.send(requests.Leave())
            window.toast("This netgame does not have that game. Upgrade netgame to play it.")
        if not visit.plan.projector:
            visit.look = replace(visit.look, controls=controls_of(window.settings.keys[0]))
        sight = visit.sight
        match sight.opened or sight.screen:
            case model.Desk():
                return DeskScreen(window, visit)
            case model.Records():
                return RecordsScreen(window, visit)
            case model.Standings():
                return Ranking(window, visit)
            case model.Cup():
                return CupScreen(window, visit)
            case model.Room():
                return RoomScreen(window, visit)
            case model.Match() | model.Result() if sight.stage:
                game = games.load(sight.stage.game)
                return ArenaScreen(window, visit, game) if isinstance(game, ArenaGame) else TableScreen(window, visit)
        return Lobby(window, visit)
