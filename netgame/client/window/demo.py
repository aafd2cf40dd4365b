"""A private server, bot clients, and a window that watches them."""

import threading
from typing import Self

from netgame.client.bots.group import BotGroup, BotGroupError, Orders
from netgame.client.guest import scores_of
from netgame.client.hosting import PRIVATE, ChildServer
from netgame.client.window import display
from netgame.client.window.launch import open_app
from netgame.client.window.screens.base import Screen
from netgame.client.window.screens.projector import Projector
from netgame.client.window.settings import Settings
from netgame.client.window.visit import Plan
from netgame.games.arena.game import ArenaGame
from netgame.games.contract import Game
from netgame.games.options import Value, spell

_RESULT_SECONDS = 6.0
_START_SECONDS = 30.0


class Demo:
    def __init__(self, game: Game, options: dict[str, Value], seconds: float) -> None:
        self._seconds = seconds
        self._players = game.enough_players(game.usual_players, options)
        self._game = game
        self._problem = ""
        self._group: tuple[BotGroup, threading.Thread] | None = None
        self.finished = False
        self.scores: dict[str, int] = {}
        self.app = open_app(Screen, Settings(), "any")
        self.app.single_game = True
        self.app.settings.muted = display.is_blind()
        pairs = [f"-o{key}={spell(value)}" for key, value in options.items()]
        # In a `--game` room the window is watching before the first bot sits down.
        self._server = ChildServer([*PRIVATE, "--game", game.name, "--players", str(self._players), *pairs])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._group:
            self._group[0].stopping.set()
            self._group[1].join()
        self.app.close()
        self._server.close()

    def watch(self) -> None:
        """Show the match until it is over, the time is up or the window is closed."""
        app, server = self.app, self._server
        if not server.done.wait(_START_SECONDS) or server.error:
            raise BotGroupError(server.error or "The demo's server did not start.")
        app.go.connect(Plan(port=server.port, private=True, projector=True))
        deadline = None
        while app.running and not self._problem and (deadline is None or app.clock() < deadline):
            app.turn()
            if not isinstance(app.screen, Projector):
                continue
            if self._group is None:
                self._send_bots()
            if live := app.screen.live:
                deadline = deadline or app.clock() + self._seconds
                state = live.refresh(app.clock())
                self.scores = scores_of(state.scoreboard, state.table) or self.scores
                if live.ended_at is not None and not self.finished:
                    self.finished, deadline = True, app.clock() + _RESULT_SECONDS * (not display.is_blind())
        if problem := self._problem or app.failure:
            raise BotGroupError(problem)
        if isinstance(app.screen, Projector) and app.screen.live:
            app.screen.live.skip()
            app.screen.visit.step_came = -1e6  # The last frame shows every card where it lands.

    def _send_bots(self) -> None:
        level = "easy" if isinstance(self._game, ArenaGame) else "normal"  # Better ones make long rounds.
        group = BotGroup(Orders("127.0.0.1", self._server.port, self._game, self._players, level=level))

        def play() -> None:
            try:
                group.run()
            except BotGroupError as error:
                self._problem = str(error)

        self._group = (group, threading.Thread(target=play, name="netgame demo bots", daemon=True))
        self._group[1].start()
