"""An arena as an environment. An episode is a round."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv

from netgame.games.arena import picture
from netgame.games.arena.game import ArenaGame
from netgame.games.arena.line import MAX_SPEED, RATE
from netgame.games.arena.offline import OfflineMatch
from netgame.games.arena.status import Power
from netgame.rl.seats import Seats

_ByAgent = dict[str, Any]
_BLOCKED, _OWN_HEAD, _OTHER_HEADS, _PICKUPS = range(4)
_FASTEST = MAX_SPEED * RATE / 16
_MOST_TICKS = RATE


class ArenaEnv(Seats, ParallelEnv[str, Any, Any]):
    match: OfflineMatch

    def __init__(
        self,
        game: ArenaGame,
        players: int,
        options: Mapping[str, object] | None,
        ticks: int,
        cell: int,
        render_mode: str | None,
    ) -> None:
        if type(ticks) is not int or not 1 <= ticks <= _MOST_TICKS:
            raise ValueError(f"ticks must be a whole number from 1 to {_MOST_TICKS}, not {ticks!r}.")
        super().__init__(game, players, options, render_mode)
        self.metadata = {
            "name": f"{game.name}_v0",
            "render_modes": ["rgb_array"],
            "render_fps": RATE / ticks,
            "is_parallelizable": True,
        }
        self._ticks, self._cell = ticks, cell
        self._shape = (*self.match.arena.grid(cell).shape, 4)
        self._make_spaces(
            lambda: spaces.Dict(
                observation=spaces.Box(0, len(Power), self._shape, np.uint8),
                heads=spaces.Box(-1, 1, (players, 5), np.float32),
            ),
            len(self.moves("")),
        )

    def moves(self, agent: str) -> list[str]:
        return ["straight", "left", "right"]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[_ByAgent, _ByAgent]:
        self._begin(seed)
        while self.match.rules.round.tick < 0:
            self.match.step()
        return self._observe(), {agent: {} for agent in self.agents}

    def step(self, actions: _ByAgent) -> tuple[_ByAgent, _ByAgent, _ByAgent, _ByAgent, _ByAgent]:
        match, round = self.match, self.match.rules.round
        before = match.scores
        match.step({self._seats[agent]: self._move(agent, action) for agent, action in actions.items()})
        for _ in range(self._ticks - 1):
            if round.status.ended is None:
                match.step()
        # Someone who has crashed stays for as long as a partner can earn them points.
        sides = {round.sides[driver.line.seat] for driver in round.alive} if round.status.ended is None else set()
        scores, seats = match.scores, {agent: self._seats[agent] for agent in self.agents}
        observations = self._observe()
        rewards = {agent: float(scores[seat] - before[seat]) for agent, seat in seats.items()}
        terminations = {agent: round.sides[seat] not in sides for agent, seat in seats.items()}
        self.agents = [agent for agent in seats if not terminations[agent]]
        return observations, rewards, terminations, dict.fromkeys(seats, False), {agent: {} for agent in seats}

    def _at(self, x: float, y: float) -> tuple[int, int]:
        rows, columns, _ = self._shape
        return min(max(int(y // self._cell), 0), rows - 1), min(max(int(x // self._cell), 0), columns - 1)

    def _observe(self) -> _ByAgent:
        arena = self.match.arena
        planes, rows = np.zeros(self._shape, np.uint8), np.zeros((len(self._seats), 5), np.float32)
        planes[..., _BLOCKED] = arena.grid(self._cell)
        for pickup in arena.status.pickups:
            planes[*self._at(pickup.x, pickup.y), _PICKUPS] = pickup.power + 1
        cells = {}
        for seat, head in arena.heads.items():
            cells[seat], angle = self._at(head.x, head.y), math.radians(head.heading)
            place = head.x / arena.status.width, head.y / arena.status.height
            rows[seat] = np.clip((*place, math.cos(angle), math.sin(angle), head.speed / _FASTEST), -1, 1)
        observations = {}
        for agent in self.agents:
            own, seen = self._seats[agent], planes.copy()
            for seat, cell in cells.items():
                seen[*cell, _OWN_HEAD if seat == own else _OTHER_HEADS] = 1
            observations[agent] = {"observation": seen, "heads": np.roll(rows, -own, axis=0)}
        return observations

    def render(self) -> picture.Pixels | None:
        arena = self.match.arena
        return picture.paint(arena.status, arena.deadly) if self.render_mode else None
