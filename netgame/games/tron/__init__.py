"""Light cycles."""

import random

from netgame.games.arena.game import ARENA_OPTIONS, ArenaBot, ArenaGame
from netgame.games.arena.round import Plan
from netgame.games.options import Options
from netgame.games.tron import rules


class Tron(ArenaGame):
    name = "tron"
    title = "Tron"
    blurb = "Right angles only. Box them in."
    rules = (
        "Your cycle moves by itself and leaves a wall of light. Every turn is a right angle.",
        "With four keys you steer by direction; with two you turn left and right. Two quick turns make a U-turn.",
        "Touching any line or a wall ends your round. A crashed player's line fades after 3 seconds. "
        "After 45 seconds the walls close in.",
        "You score a point for each rival you outlive. Reach the target with a lead of two to win. "
        "Alone, you score the seconds you survive.",
    )
    options = ARENA_OPTIONS
    compass = True

    def plan(self, players: int, options: Options, rng: random.Random) -> Plan:
        return rules.plan(players, options, rng)

    def _bot(self, level: str, rng: random.Random) -> ArenaBot:
        from netgame.games.tron.bot import make_bot

        return make_bot(level, rng)


GAME = Tron()
