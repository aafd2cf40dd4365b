"""Achtung, die Kurve!"""

import random

from netgame.games.arena.game import CLASSIC_WAY, POWER_WAYS, ArenaBot, ArenaGame, arena_options, way_of
from netgame.games.arena.guide import Own
from netgame.games.arena.round import Plan, Twist
from netgame.games.arena.status import Power
from netgame.games.contract import Step
from netgame.games.kurve.rules import Gaps, layout
from netgame.games.options import Option, Options


class Kurve(ArenaGame):
    name = "kurve"
    title = "Kurve"
    blurb = "Steer a curve and outlive the rest."
    powers = tuple(Power)
    options = arena_options(False, powers, Option("gaps", "Gaps in the lines", True))
    ways = (
        CLASSIC_WAY,
        way_of("brawl", boost=True),
        way_of("hill"),
        way_of("gems", map="random"),
        *POWER_WAYS,
    )

    def _guide(self, options: Options) -> Own:
        return Own(
            Step("steer", "Steer", "Your head moves by itself and leaves a line."),
            Step("gap", "Touch nothing", "Slip through the gaps.")
            if options["gaps"]
            else Step("crash", "Touch nothing", "The lines have no gaps."),
            Step("boost", "Boost", "Left and right together dash straight on. The meter refills in four seconds."),
            [] if options["boost"] else ["Left and right together go straight."],
        )

    def _layout(self, players: int, options: Options, rng: random.Random) -> Plan:
        return layout(players, options, rng)

    def _twists(self, options: Options, rng: random.Random) -> list[Twist]:
        return [Gaps(random.Random(rng.random()))] if options["gaps"] else []

    def _bot(self, level: str, rng: random.Random) -> ArenaBot:
        from netgame.games.kurve.bot import make_bot

        return make_bot(level, rng)


GAME = Kurve()
