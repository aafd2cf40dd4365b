"""An arena with its scoreboard and its sounds."""

import math

from netgame.client.window.boards.arena import ArenaBoard
from netgame.client.window.boards.arena.scenery import LAST_SECONDS
from netgame.client.window.boards.arena.scoreboard import draw_scoreboard, wanted_height
from netgame.client.window.boards.state import MatchState
from netgame.client.window.draw.box import Box
from netgame.client.window.match.presenter import Presenter, split
from netgame.client.window.ui import Ui, chrome
from netgame.games.arena.driver import RETURN_GHOST
from netgame.games.arena.line import RATE

_TOAST = 190


class ArenaPresenter(Presenter):
    def __init__(self, board: ArenaBoard) -> None:
        self.board = board
        self._heard: tuple[int, dict[str, int]] | None = None
        """The second of the countdown, and for each sound the tick of its newest cause in this round."""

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
        # Where the crashed come back someone crashes all the time, so a player hears only their own.
        ours = [crash for crash in status.crashes if not (status.limit and state.mine) or crash.seat in state.mine]
        taken = [effect.since for effect in status.effects if effect.until - effect.since > RETURN_GHOST]
        taken += [gain.tick for gain in status.gains if gain.seat in state.mine and gain.points > 0]
        ticks = {
            "crash": max([crash.tick for crash in ours], default=0),
            "pickup": max(taken, default=0),
            "round": status.ended or 0,
        }
        if status.limit and 0 < (left := math.ceil((status.limit - tick) / RATE)) <= LAST_SECONDS:
            ticks["tick"] = status.limit - left * RATE
        count, (counted, heard) = min((tick - 1) // RATE, 0), self._heard or (None, ticks)
        if count < 0:
            heard = {}
        self._heard = count, heard | {name: max(at, heard.get(name, 0)) for name, at in ticks.items()}
        names = [name for name, at in ticks.items() if at > heard.get(name, 0) and arena.tick - at < RATE]
        return names if counted in (None, count) else ["tick" if tick <= 0 else "go", *names]
