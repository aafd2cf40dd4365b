"""Achtung, die Kurve!"""

import random

from netgame.games.arena.game import ARENA_OPTIONS, ArenaBot, ArenaGame
from netgame.games.arena.round import Plan
from netgame.games.kurve import rules
from netgame.games.kurve.powerups import NAMES, SETS
from netgame.games.options import Option, Options


class Kurve(ArenaGame):
    name = "kurve"
    title = "Kurve"
    blurb = "Steer a curve and outlive the rest."
    rules = (
        "Your head moves by itself and leaves a line. Steer left or right; both keys together go straight.",
        "Touching any line or a wall ends your round. Slip through the gaps. After 90 seconds the walls close in.",
        "You score a point for each rival you outlive. Reach the target with a lead of two to win. "
        "Alone, you score the seconds you survive.",
        "Power-ups, if they are on: green acts on you, red on your rivals, blue on everyone.",
    )
    options = (
        *ARENA_OPTIONS,
        Option("gaps", "Gaps in the lines", True),
        Option("powerups", "Power-ups", False),
        Option("powers", "Which power-ups", "all", choices=tuple(SETS), members=tuple(NAMES)),
        Option("power_seconds", "Seconds between power-ups", 4.5, 1, 30, step=0.5),
    )

    def plan(self, players: int, options: Options, rng: random.Random) -> Plan:
        return rules.plan(players, options, rng)

    def _bot(self, level: str, rng: random.Random) -> ArenaBot:
        from netgame.games.kurve.bot import make_bot

        return make_bot(level, rng)


GAME = Kurve()
