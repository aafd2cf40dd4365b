"""Kurve's bots."""

import random

from netgame.games.arena.bots.expert import Expert
from netgame.games.arena.bots.pilot import Pilot, Skill
from netgame.games.arena.game import ArenaBot
from netgame.games.kurve.planner import Planner

SKILLS = {
    "easy": Skill(reaction=22, sight=14, firsts=(5, 14), nerve=9, whim=0.1),
    "normal": Skill(
        reaction=12, sight=36, firsts=(3, 7, 13, 24), nerve=19, rivals=1, whim=0.04, choice=0.5, shrewd=True
    ),
    "hard": Skill(
        reaction=8, sight=44, firsts=(2, 5, 10, 20), seconds=(1, 10), rivals=2, choice=0.2, foresight=2, shrewd=True
    ),
}


def make_bot(level: str, rng: random.Random) -> ArenaBot:
    pilot = Pilot(SKILLS[level], rng)
    return Expert(Planner, pilot) if level == "hard" else pilot
