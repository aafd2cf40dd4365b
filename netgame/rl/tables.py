"""A table as an environment. An episode is a match."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.env_logger import EnvLogger

from netgame.games.contract import IllegalMove
from netgame.games.table import Match, TableGame
from netgame.rl.encodings import Encoding
from netgame.rl.seats import Seats

_FEATURE, _FLAG = np.dtype(np.float32), np.dtype(np.int8)


class TableEnv(Seats, AECEnv[str, Any, Any]):
    """A table game's environment. It does without PettingZoo's wrappers, which would take longer than the game."""

    match: Match
    _game: TableGame

    def __init__(
        self,
        game: TableGame,
        encoding: Encoding,
        players: int,
        options: Mapping[str, object] | None,
        render_mode: str | None,
    ) -> None:
        super().__init__(game, players, options, render_mode)
        self.metadata = {"name": f"{game.name}_v0", "render_modes": ["ansi"], "is_parallelizable": False}
        self._encoding = encoding
        views = {agent: self.match.view(seat) for agent, seat in self._seats.items()}
        self._moves = {agent: encoding.moves(view) for agent, view in views.items()}
        self._actions = {agent: {move: n for n, move in enumerate(moves)} for agent, moves in self._moves.items()}
        self._has_reset = False
        features, actions = len(encoding.features(views["player_0"])), len(self._moves["player_0"])
        self._make_spaces(
            lambda: spaces.Dict(
                observation=spaces.Box(0, 1, (features,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            ),
            actions,
        )

    def moves(self, agent: str) -> list[str]:
        return self._moves[agent][:]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._begin(seed)
        self._has_reset = True
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self.match.to_move[0]]

    def observe(self, agent: str) -> dict[str, Any]:
        if not self._has_reset:
            EnvLogger.error_observe_before_reset()
        view, actions = self.match.glance(self._seats[agent]), self._actions[agent]
        mask = bytearray(len(actions))
        for move in view["legal"]:
            mask[actions[move]] = 1
        features = np.array(self._encoding.features(view), _FEATURE)
        return {"observation": features, "action_mask": np.frombuffer(mask, _FLAG)}

    def step(self, action: Any) -> None:
        if not self._has_reset:
            EnvLogger.error_step_before_reset()
        if not self.agents:
            EnvLogger.warn_step_after_terminated_truncated()
            return
        agent, match = self.agent_selection, self.match
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        try:
            match.play(self._seats[agent], self._move(agent, action))
        except IllegalMove:
            EnvLogger.warn_on_illegal_move()
            self.truncations = dict.fromkeys(self.agents, True)
            self._end(self.rewards | {agent: -1.0})
            return
        if match.to_move:
            self.agent_selection = self.possible_agents[match.to_move[0]]
            return
        win = 1.0 if len({match.side(seat) for seat in match.winners}) == 1 else 0.0
        self._end({agent: win if seat in match.winners else -1.0 for agent, seat in self._seats.items()})

    def _end(self, rewards: dict[str, float]) -> None:
        self.rewards = rewards
        self.terminations = dict.fromkeys(self.agents, True)
        self._accumulate_rewards()

    def render(self) -> str | None:
        if self.render_mode is None:
            return None
        view, names = self.match.view(None), self.possible_agents
        return "\n".join([*self._game.picture(view, names), self._game.status(view, names)])
