"""Kurve's bots."""

import random

from netgame.games.arena.bots.pilot import Pilot, Skill
from netgame.games.arena.game import ArenaBot

SKILLS = {
    "easy": Skill(reaction=24, sight=14, firsts=(14,), whim=0.15, choice=0),
    "normal": Skill(reaction=18, sight=26, firsts=(4, 9, 18), rivals=1, whim=0.05, choice=0.4),
    "hard": Skill(reaction=8, sight=44, firsts=(2, 5, 10, 20), seconds=(1, 10), rivals=2, choice=0.2, foresight=2),
}


def make_bot(level: str, rng: random.Random) -> ArenaBot:
    return Pilot(SKILLS[level], rng)
