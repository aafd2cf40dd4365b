"""An arena with its scoreboard and its sounds."""

import math

from netgame.client.window.boards.arena import ArenaBoard
from netgame.client.window.boards.arena.scoreboard import draw_scoreboard, wanted_height
from netgame.client.window.boards.state import MatchState
from netgame.client.window.draw.box import Box
from netgame.client.window.match.presenter import Presenter, split
from netgame.client.window.ui import Ui, chrome
from netgame.games.arena.line import RATE

_TOAST = 190


class ArenaPresenter(Presenter):
    def __init__(self, board: ArenaBoard) -> None:
        self.board = board
        self._heard: tuple[object, ...] = ()

    def draw(self, ui: Ui, box: Box, state: MatchState, banners: bool = True) -> None:
        self.board.draw(ui, box, state, banners)

    def draw_side(self, ui: Ui, side: Box, state: MatchState, keep: float = 0) -> Box:
        scores, rest = side.cut_top(min(wanted_height(state), side.h - keep - 8))
        draw_scoreboard(ui, scores, state)
        return rest

    def toast_area(self, ui: Ui) -> Box:
        """Over the arena, a message would hide someone's head. The chat's field stays free too."""
        return split(chrome.body(ui))[0].cut_bottom(chrome.CHAT_FIELD, 16)[1].cut_bottom(_TOAST)[0]

    def sounds(self, state: MatchState) -> list[str]:
        arena = state.arena
        if arena is None:
            return []
        status, tick = arena.status, math.ceil(state.moment.tick) if state.moment else arena.tick
        newest = max((effect.since for effect in status.effects), default=None)
        now = (min((tick - 1) // RATE, 0), len(status.crashes), newest, status.ended)
        count, crashes, effect, ended = (a != b for a, b in zip(now, self._heard or now, strict=True))
        self._heard = now
        happened = {
            "tick" if tick <= 0 else "go": count,
            "crash": crashes and status.crashes,
            "pickup": effect and newest is not None and arena.tick - newest < RATE,
            "round": ended and status.ended,
        }
        return [name for name in happened if happened[name]]
