"""Light cycles."""

import random

from netgame.games.arena.game import ARENA_OPTIONS, ArenaBot, ArenaGame
from netgame.games.arena.guide import arena_details, outlive
from netgame.games.arena.round import Plan
from netgame.games.contract import Rules, Step
from netgame.games.options import Options
from netgame.games.tron.rules import WALLS_CLOSE, plan


class Tron(ArenaGame):
    name = "tron"
    title = "Tron"
    blurb = "Right angles only. Box them in."
    options = ARENA_OPTIONS
    compass = True

    def rules(self, options: Options) -> Rules:
        steps = [
            Step(
                "steer",
                "Turn",
                "Your cycle moves by itself and leaves a wall of light. Each key press is a right angle.",
            ),
            Step("crash", "Touch nothing", "A line or a wall ends your round. Box the others in."),
            outlive(options),
        ]
        details = [
            "With four keys you steer by direction; with two you turn left and right. Two quick turns make a U-turn.",
            "A crashed player's line fades after 3 seconds.",
        ]
        return Rules(steps, [*details, *arena_details(options, WALLS_CLOSE)])

    def plan(self, players: int, options: Options, rng: random.Random) -> Plan:
        return plan(players, options, rng)

    def _bot(self, level: str, rng: random.Random) -> ArenaBot:
        from netgame.games.tron.bot import make_bot

        return make_bot(level, rng)


GAME = Tron()
