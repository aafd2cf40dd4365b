"""What the two kinds of environment share: agents by seat, their spaces, and a match for each episode."""

import random
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from gymnasium.spaces import Discrete, Space

from netgame.games.contract import Game

_WHOLE = (int, np.integer)


class Seats:
    def __init__(self, game: Game, players: int, options: Mapping[str, object] | None, render_mode: str | None) -> None:
        self._game = game
        self._options = options
        self._seeds = random.Random()
        self.match = game.start(players, options, 0)
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}

    def _make_spaces(self, observations: Callable[[], Space[Any]], actions: int) -> None:
        """One for each agent, since each is seeded by itself."""
        self.observation_spaces = {agent: observations() for agent in self.possible_agents}
        self.action_spaces: dict[str, Space[Any]] = {agent: Discrete(actions) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def _begin(self, seed: int | None) -> None:
        """A seed gives the match that `start` gives for it, and fixes the unseeded episodes that follow."""
        if seed is not None:
            self._seeds.seed(int(seed))
        seed = self._seeds.getrandbits(64) if seed is None else int(seed)
        self.match = self._game.start(len(self._seats), self._options, seed)
        self.agents = self.possible_agents[:]

    def _move(self, agent: str, action: Any) -> str:
        moves = self.moves(agent)
        # The space's own test is slow, and is needed only for what is not plainly a number in range.
        is_plain = isinstance(action, _WHOLE) and 0 <= action < len(moves)
        if not (is_plain or self.action_spaces[agent].contains(action)):
            raise ValueError(f"An action is a whole number from 0 to {len(moves) - 1}, not {action!r}.")
        return moves[int(action)]

    def moves(self, agent: str) -> list[str]:
        """What each of the agent's actions stands for."""
        raise NotImplementedError

    def close(self) -> None:
        """Do nothing, since there is nothing to release."""
