"""A match made from an arena that a bot is given, so that the bot can search with the engine."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, replace

from netgame.games.arena.ahead import Ahead
from netgame.games.arena.driver import Driver
from netgame.games.arena.line import CIRCLE, QUARTER, Line
from netgame.games.arena.match import ArenaMatch, Planner
from netgame.games.arena.modes import MODES
from netgame.games.arena.offline import OfflineMatch
from netgame.games.arena.round import Plan
from netgame.games.arena.status import CLASSIC, Status
from netgame.games.arena.view import Arena
from netgame.games.options import Options, Value


def shown_options(arena: Arena) -> dict[str, Value]:
    """Return the options that an arena shows to be on."""
    status = arena.status
    if status.limit and status.mode not in MODES:
        raise ValueError(f"This netgame does not know the mode {status.mode[:40]!r}. Upgrade netgame.")
    shown: dict[str, Value] = {"mode": status.mode if status.limit else CLASSIC, "boost": status.boost}
    if status.pickups:
        shown["powerups"] = True
    if status.shields:
        shown["shields"] = True
    return shown | {"map": "open", "rounds": 1, "target": 0, "minutes": 0.0, "sudden_death": False}


@dataclass
class _Fitted:
    """Plans the game's round on the ground of that status."""

    game: Planner
    status: Status

    def plan(self, players: int, options: Options, rng: random.Random) -> Plan:
        plan, status = self.game.plan(1, options, rng), self.status
        plan = replace(plan, width=status.width, height=status.height, speed=status.speed, limit=status.limit)
        return replace(plan, starts=[plan.starts[0]] * players, closes=status.closing)


def imagine(game: Planner, arena: Arena, options: Options, seed: int | None) -> OfflineMatch:
    """Return a match that ends with this round."""
    status, arena = arena.status, arena.copy()
    sides = _sides(arena, int(options["teams"]))
    rules = ArenaMatch(_Fitted(game, status), options, seed)
    match = OfflineMatch(rules, sides)
    rules.number = rules.rounds = status.round
    rules.round.take_over(status, arena.tick, [_driver(arena, line) for line in arena.lines.values()], arena.filed())
    match.take_over(arena)
    return match


def _sides(arena: Arena, teams: int) -> Mapping[int, int]:
    if shown := {seat: team for team, seats in enumerate(arena.teams, 1) for seat in seats}:
        return {seat: shown.get(seat, 0) for seat in sorted(arena.lines)}
    return {seat: seat % teams + 1 if teams else seat for seat in sorted(arena.lines)}


def _driver(arena: Arena, line: Line) -> Driver:
    driver = Ahead(line, arena.status, arena.upcoming, arena.tick).driver
    driver.line = line.copy()
    # The notice tells the last turns only of those who name their ticks.
    if driver.square and line.bend and line.seat not in arena.upcoming.turns:
        side = {QUARTER: 1, CIRCLE - QUARTER: -1}.get((line.bend.after[0] - line.bend.before[0]) % CIRCLE, 0)
        driver.last_turns = [*driver.last_turns[1:], (line.bend.tick + 1, side)]
    return driver
