"""A table as an environment. An episode is a match."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from netgame.games.table import Match, TableGame
from netgame.rl.encodings import Encoding
from netgame.rl.seats import Seats


class TableEnv(Seats, AECEnv[str, Any, Any]):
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
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self.match.to_move[0]]

    def observe(self, agent: str) -> dict[str, Any]:
        view = self.match.view(self._seats[agent])
        legal = set(view["legal"])
        return {
            "observation": np.array(self._encoding.features(view), np.float32),
            "action_mask": np.array([move in legal for move in self._moves[agent]], np.int8),
        }

    def step(self, action: Any) -> None:
        agent, match = self.agent_selection, self.match
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        match.play(self._seats[agent], self._move(agent, action))
        if match.to_move:
            self.agent_selection = self.possible_agents[match.to_move[0]]
            return
        win = 1.0 if len({match.side(seat) for seat in match.winners}) == 1 else 0.0
        self.rewards = {agent: win if seat in match.winners else -1.0 for agent, seat in self._seats.items()}
        self.terminations = dict.fromkeys(self.agents, True)
        self._accumulate_rewards()

    def render(self) -> str | None:
        if self.render_mode is None:
            return None
        view, names = self.match.view(None), self.possible_agents
        return "\n".join([*self._game.picture(view, names), self._game.status(view, names)])
