"""Light cycles."""

import random

from netgame.games.arena.game import CLASSIC_WAY, POWER_WAYS, ArenaBot, ArenaGame, arena_options, way_of
from netgame.games.arena.guide import Own
from netgame.games.arena.round import Plan, Twist
from netgame.games.arena.status import CLASSIC, Power
from netgame.games.contract import Step
from netgame.games.options import Options
from netgame.games.tron.riding import Riding
from netgame.games.tron.rules import layout

_NOT_HERE = (Power.THINNER, Power.OTHERS_THICKER, Power.OTHERS_SQUARE)
"""Every turn is a right angle already, and the tightest U-turn is made for lines of one width."""


class Tron(ArenaGame):
    name = "tron"
    title = "Tron"
    blurb = "Right angles only. Box them in."
    powers = tuple(power for power in Power if power not in _NOT_HERE)
    options = arena_options(True, powers)
    compass = True
    ways = (CLASSIC_WAY, way_of("brawl", boost=True), way_of("hill", map="random"), way_of("gems"), *POWER_WAYS)

    def _guide(self, options: Options) -> Own:
        turns = "Two quick turns make a U-turn."
        return Own(
            Step("steer", "Turn", "Your cycle moves by itself and leaves a wall of light. Each turn is a right angle."),
            Step("crash", "Touch nothing", "Box the others in."),
            Step("boost", "Boost", "Ride close beside someone's line to get faster, and overtake."),
            [turns, "A crashed player's line fades after 3 seconds."] if options["mode"] == CLASSIC else [turns],
        )

    def _layout(self, players: int, options: Options, rng: random.Random) -> Plan:
        return layout(players, options, rng)

    def _twists(self, options: Options, rng: random.Random) -> list[Twist]:
        return [Riding()] if options["boost"] else []

    def _bot(self, level: str, rng: random.Random) -> ArenaBot:
        from netgame.games.tron.bot import make_bot

        return make_bot(level, rng)


GAME = Tron()
