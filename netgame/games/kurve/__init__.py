"""Achtung, die Kurve!"""

import random

from netgame.games.arena.game import ARENA_OPTIONS, ArenaBot, ArenaGame
from netgame.games.arena.round import Plan
from netgame.games.contract import Rules
from netgame.games.kurve import guide
from netgame.games.kurve.powerups import NAMES, SETS
from netgame.games.kurve.rules import plan
from netgame.games.options import Option, Options


class Kurve(ArenaGame):
    name = "kurve"
    title = "Kurve"
    blurb = "Steer a curve and outlive the rest."
    options = (
        *ARENA_OPTIONS,
        Option("gaps", "Gaps in the lines", True),
        Option("powerups", "Power-ups", False),
        Option("powers", "Which power-ups", "all", choices=tuple(SETS), members=tuple(NAMES)),
        Option("power_seconds", "Seconds between power-ups", 4.5, 1, 30, step=0.5),
    )

    def rules(self, options: Options) -> Rules:
        return guide.rules(options)

    def plan(self, players: int, options: Options, rng: random.Random) -> Plan:
        return plan(players, options, rng)

    def _bot(self, level: str, rng: random.Random) -> ArenaBot:
        from netgame.games.kurve.bot import make_bot

        return make_bot(level, rng)


GAME = Kurve()
