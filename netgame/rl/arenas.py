"""An arena as an environment. An episode is a round."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from netgame.games.arena import picture
from netgame.games.arena.game import ArenaGame
from netgame.games.arena.line import MAX_SPEED, RATE
from netgame.games.arena.offline import OfflineMatch
from netgame.games.arena.status import Power
from netgame.games.arena.view import Arena
from netgame.rl.seats import Seats

_ByAgent = dict[str, Any]
_BLOCKED, _OWN_HEAD, _OTHER_HEADS, _PICKUPS, _GOALS = range(5)
_NEXT_HILL, _HILL = 1, 2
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
        status = self.match.arena.status
        self._dashes = status.boost and not status.square
        self._shape = (*self.match.arena.grid(cell).shape, _GOALS + bool(status.limit))
        self._columns = 8 if status.limit or status.boost or game.configure(options)["shields"] else 5
        """Of each head's row. The last three are there only with the options that they tell of."""
        self._make_spaces(
            lambda: spaces.Dict(
                observation=spaces.Box(0, len(Power), self._shape, np.uint8),
                heads=spaces.Box(-1, 1, (players, self._columns), np.float32),
            ),
            len(self.moves("")),
        )

    def moves(self, agent: str) -> list[str]:
        return ["straight", "left", "right", "boost"] if self._dashes else ["straight", "left", "right"]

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
        # Someone who has crashed stays if they will come back, or for as long as a partner can earn them points.
        playing = round.drivers if round.status.limit else round.alive
        sides = {round.sides[driver.line.seat] for driver in playing} if round.status.ended is None else set()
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
        planes, rows = np.zeros(self._shape, np.uint8), np.zeros((len(self._seats), self._columns), np.float32)
        planes[..., _BLOCKED] = arena.grid(self._cell)
        for pickup in arena.status.pickups:
            planes[*self._at(pickup.x, pickup.y), _PICKUPS] = pickup.power + 1
        if arena.limit:
            self._mark_goals(arena, planes[..., _GOALS])
        cells = {}
        for seat, head in arena.heads.items():
            cells[seat], angle = self._at(head.x, head.y), math.radians(head.heading)
            place = head.x / arena.status.width, head.y / arena.status.height
            row = [*place, math.cos(angle), math.sin(angle), head.speed / _FASTEST]
            if self._columns > len(row):
                row += [arena.meter(seat), seat in arena.shields, 1 - arena.tick / arena.limit if arena.limit else 0]
            rows[seat] = np.clip(row, -1, 1)
        observations = {}
        for agent in self.agents:
            own, seen = self._seats[agent], planes.copy()
            for seat, cell in cells.items():
                seen[*cell, _OWN_HEAD if seat == own else _OTHER_HEADS] = 1
            observations[agent] = {"observation": seen, "heads": np.roll(rows, -own, axis=0)}
        return observations

    def _mark_goals(self, arena: Arena, plane: NDArray[np.uint8]) -> None:
        rows, columns = (np.indices(plane.shape, sparse=True)[axis] * self._cell + self._cell / 2 for axis in (0, 1))
        for hill, mark in reversed(list(zip(arena.hills, (_HILL, _NEXT_HILL), strict=False))):
            plane[np.hypot(columns - hill.x, rows - hill.y) < hill.radius] = mark
        for gem in arena.gems:
            cell = self._at(gem.x, gem.y)
            plane[cell] = min(int(plane[cell]) + gem.worth, len(Power))

    def render(self) -> picture.Pixels | None:
        arena = self.match.arena
        return picture.paint(arena.status, arena.deadly) if self.render_mode else None
