"""Kurve's bots."""

import random

from netgame.games.arena.bots.pilot import Pilot, Skill
from netgame.games.arena.game import ArenaBot

SKILLS = {
    "easy": Skill(reaction=18, sight=14, firsts=(5, 14), whim=0.08),
    "normal": Skill(reaction=10, sight=26, firsts=(3, 7, 13, 24), rivals=1, whim=0.04),
    "hard": Skill(reaction=8, sight=44, firsts=(2, 5, 10, 20), seconds=(1, 10), rivals=2, greed=0.5),
}


def make_bot(level: str, rng: random.Random) -> ArenaBot:
    return Pilot(SKILLS[level], rng)
