"""Tron's bots."""

import random

from netgame.games.arena.bots.expert import Expert
from netgame.games.arena.bots.pilot import Pilot, Skill
from netgame.games.arena.game import ArenaBot
from netgame.games.tron.planner import Planner

SKILLS = {
    "easy": Skill(reaction=24, sight=6, firsts=(6,), nerve=14, whim=0.1),
    "normal": Skill(
        reaction=12, sight=20, firsts=(3, 8, 16), seconds=(0,), nerve=19, rivals=1, whim=0.06, choice=0.25, shrewd=True
    ),
    "hard": Skill(
        reaction=6,
        sight=36,
        firsts=(2, 4, 7, 12, 20),
        seconds=(0,),
        rivals=2,
        whim=0.2,
        habit=0.3,
        greed=2,
        choice=0,
        ahead=6,
        shrewd=True,
    ),
}


def make_bot(level: str, rng: random.Random) -> ArenaBot:
    pilot = Pilot(SKILLS[level], rng, square=True)
    return Expert(lambda: Planner(rng), pilot) if level == "hard" else pilot
