"""Tron's bots."""

import random

from netgame.games.arena.bots.pilot import Pilot, Skill
from netgame.games.arena.game import ArenaBot

SKILLS = {
    "easy": Skill(reaction=18, sight=7, firsts=(7,), whim=0.08),
    "normal": Skill(reaction=10, sight=24, firsts=(3, 8, 16), seconds=(0,), rivals=1, whim=0.04),
    "hard": Skill(reaction=6, sight=36, firsts=(2, 4, 7, 12, 20), seconds=(0,), rivals=2, greed=2),
}


def make_bot(level: str, rng: random.Random) -> ArenaBot:
    return Pilot(SKILLS[level], rng, square=True)
