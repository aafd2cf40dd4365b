"""A bot: every few ticks it weighs a fan of paths, and steers into the best."""

import cmath
import math
import random
from dataclasses import dataclass

from netgame.games.arena.bots.distances import TILE, Distances
from netgame.games.arena.bots.fan import SIDES, STEP, Fan, Floats, fan, pose
from netgame.games.arena.bots.goals import Goal, goal_of
from netgame.games.arena.bots.territory import Territory
from netgame.games.arena.game import ArenaBot
from netgame.games.arena.keys import BOTH, LEFT, RIGHT
from netgame.games.arena.line import FINE, RATE, TURN_RADIUS, Line
from netgame.games.arena.status import Power
from netgame.games.arena.view import Arena

_KEYS = {-1: LEFT, 0: 0, 1: RIGHT}
_LAG = 1.5
"""Ticks until a key counts."""
_LEAST_TICKS = 3
"""Between key changes, which keeps within the limit on them."""
_TURN_TIMEOUT = 12
_SLOWEST = 6
"""Times its own reaction."""
_NEAR = 170 * FINE
_SURVEY_TICKS = 12
_KEENER = 6
"""How much more the way to the gems matters than mere ground."""
_BEYOND = 0.5
"""How much less a point beyond the horizon counts."""
_WORTH_A_DASH = 0.7
"""The least gain of the way straight on. A goal dead ahead and out of sight has nearly 1."""


@dataclass(frozen=True)
class Skill:
    reaction: int
    """Units travelled between two thoughts."""
    sight: int
    """Points in a path."""
    firsts: tuple[int, ...]
    """How many points a path's first leg may have."""
    seconds: tuple[int, ...] = ()
    """After how many straight points more it may turn again."""
    nerve: float = math.inf
    """Seconds into a life at which its reaction has grown twice as slow. It errs late, as people do, not at once."""
    rivals: int = 0
    """How many of the nearest heads it expects to move on."""
    care: float = 0
    """Its dislike of narrow passages."""
    whim: float = 0
    """What a passing fancy for one side is worth. This and the rest are shares of a wholly free path."""
    habit: float = 0.03
    """What leaving the keys alone is worth."""
    greed: float = 0
    """What having the most territory is worth."""
    choice: float = 0.1
    """How much a side's mean path counts beside its best: many ways on are better than one."""
    ahead: int = 10
    """The point of a path from which its territory is measured."""
    foresight: float = 0
    """What it is worth that a path does not lead into a dead end."""
    drive: float = 0
    """What it is worth that a path leads straight to the mode's goal."""
    shrewd: bool = False
    """Whether it thinks ahead in choosing its goal, and dashes for it."""
    horizon: int | None = None
    """The point of a path from which it minds less what is in the way, since it will have turned by then."""
    racing: "Skill | None" = None
    """Its skill on the way to a hill or a gem, where caution costs more than a crash."""


class Pilot(ArenaBot):
    def __init__(self, skill: Skill, rng: random.Random, square: bool = False) -> None:
        self._skill = self._usual = skill
        self._random = rng
        self._square = square
        self._held: int | None = None
        self._dash = False
        self._reset()

    def _reset(self) -> None:
        self._seen = self._think_at = self._rest_until = self._whim_until = self._survey_at = self._whim = 0
        self._turning: tuple[int, int] | None = None
        """The heading at which a right angle was asked for, and when to stop waiting for it."""
        self._shares = [0.0, 0.0, 0.0]

    def take_over(self) -> None:
        """Someone else has been at the keys."""
        self._held = None
        self._reset()

    def keys(self, arena: Arena, seat: int) -> int | None:
        tick, status, line = arena.tick, arena.status, arena.lines.get(seat)
        if tick < self._seen or tick <= 0:
            self._reset()
        self._seen = tick
        if line is None or tick <= 0 or status.ended is not None:
            return self._hold(0)
        if tick < self._rest_until:
            return None
        slowness = min(1 + int(((tick - line.born) / RATE / self._skill.nerve) ** 3), _SLOWEST)
        period = max(self._skill.reaction * slowness * 16 // line.speed, _LEAST_TICKS)
        if tick < self._think_at:
            return None
        self._think_at = tick + period - (tick + seat) % period
        if any(crash.seat == seat for crash in status.crashes):
            return self._hold(0)
        if self._turning and line.heading == self._turning[0] and tick < self._turning[1]:
            return None
        self._turning = None
        powers = status.powers(seat)
        square = self._square or Power.OTHERS_SQUARE in powers
        side = self._choose(arena, line, square)
        keys = _KEYS[-side if powers.count(Power.OTHERS_REVERSED) % 2 else side] or BOTH * self._dash
        if square and side and keys == self._held and not self._square:
            keys = 0  # Kurve's keys are held, so one that is down must come up before it can turn again.
        elif square and side:
            self._turning = line.heading, tick + _TURN_TIMEOUT
            if self._square:
                self._held = None
            self._shares, self._survey_at = [0.0, 0.0, 0.0], tick + _SURVEY_TICKS // 2
        elif self._square:
            return None  # Only presses count, so a release would be wasted.
        if keys != self._held:
            self._rest_until = max(self._rest_until, tick + _LEAST_TICKS)
        return self._hold(keys)

    def _hold(self, keys: int) -> int | None:
        changed, self._held = keys != self._held, keys
        return keys if changed else None

    def _choose(self, arena: Arena, line: Line, square: bool) -> int:
        arena.memo(Distances).update(arena)
        goal = goal_of(arena, line, self._usual.shrewd) if arena.status.limit else None
        skill = self._skill = (goal and not goal.moves and self._usual.racing) or self._usual
        start, direction = pose(line)
        lag = _LAG * line.speed / 16
        start += direction * lag
        direction *= cmath.rect(1, line.steer * lag / TURN_RADIUS)
        others = [other for other in arena.alive if other is not line] if skill.rivals or skill.greed else []
        near = [other for other in others if abs(other.x - line.x) < _NEAR and abs(other.y - line.y) < _NEAR]
        near.sort(key=lambda other: abs(other.x - line.x) + abs(other.y - line.y))
        paths = fan(skill.sight, skill.firsts, skill.seconds, square)
        odds = paths.odds(arena, line, start, direction, near[: skill.rivals], skill.care)
        reach = value = odds.sum(axis=0).reshape(len(SIDES), -1)
        if skill.foresight and not square:
            prospects = paths.prospects(arena, odds, start, direction).reshape(reach.shape)
            value = (reach + prospects * (skill.foresight * skill.sight)) / (1 + skill.foresight)
        self._dash = False
        if goal:
            gains = (odds * goal.gains(paths.points * direction + start, start)).sum(axis=0).reshape(reach.shape)
            value = value + gains * skill.drive
            if skill.horizon:
                value -= _BEYOND * odds[skill.horizon :].sum(axis=0).reshape(reach.shape)
            if skill.shrewd and arena.status.boost and not square:
                self._dash = bool(reach[1, 0] > skill.sight - 1 and gains[1, 0] > _WORTH_A_DASH * skill.sight)
        best, totals = value.max(axis=1).tolist(), value.sum(axis=1).tolist()
        worth = [
            most + skill.choice * (total / reach.shape[1] - most) for most, total in zip(best, totals, strict=True)
        ]
        if arena.tick >= self._whim_until:
            # Two in a row to one side would curl it up in its own line.
            self._whim = 0 if self._whim else self._random.choice(SIDES)
            self._whim_until = arena.tick + self._random.randint(RATE // 5, RATE * 3 // 4)
        side = self._favourite(worth, line.steer)
        # A right angle cannot be taken back, so it is never decided on an old survey.
        if skill.greed and (arena.tick >= self._survey_at or (square and side)):
            self._survey_at = arena.tick + _SURVEY_TICKS
            self._survey(arena, others, paths, reach, start, direction, goal)
            side = self._favourite(worth, line.steer)
        if square and side:
            self._whim = 0
        elif not (side or line.steer or near or goal) and best[1] > skill.sight - 0.5:
            self._rest_until = arena.tick + 2 * skill.reaction * 16 // line.speed
        return side

    def _favourite(self, worth: list[float], steer: int) -> int:
        skill = self._skill
        return max(
            (
                value * (1 + skill.greed * share + skill.whim * (side == self._whim) + skill.habit * (side == steer)),
                side,
            )
            for side, value, share in zip(SIDES, worth, self._shares, strict=True)
        )[1]

    def _survey(
        self,
        arena: Arena,
        others: list[Line],
        paths: Fan,
        reach: Floats,
        start: complex,
        direction: complex,
        goal: Goal | None,
    ) -> None:
        """Compare the territory that each side's best path leads to."""
        ahead = self._skill.ahead
        heads = [place + facing * TILE * k for place, facing in map(pose, others) for k in (1, 2)]
        territory = Territory(arena, start, heads, ahead * STEP // TILE - 1)
        prizes = territory.circles(goal.prizes, goal.radius) if goal else 0
        neck, tiles = [start - direction * STEP * back for back in range(3)], []
        for group, path in enumerate(reach.argmax(axis=1).tolist()):
            safe = min(int(reach[group, path]), ahead + 2)
            way = (paths.points[:safe, group * reach.shape[1] + path] * direction + start).tolist()
            tiles.append(territory.share(neck + way[:ahead], way[ahead - 1 :], prizes))
        self._shares = [count / (max(tiles) or 1) * (_KEENER if prizes else 1) for count in tiles]
