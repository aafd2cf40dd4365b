"""Kurve's bots."""

import random
from dataclasses import replace

from netgame.games.arena.bots.expert import Expert
from netgame.games.arena.bots.pilot import Pilot, Skill
from netgame.games.arena.game import ArenaBot
from netgame.games.kurve.planner import Planner

_EASY = Skill(reaction=22, sight=14, firsts=(5, 14), nerve=9, whim=0.1)
_NORMAL = Skill(
    reaction=12, sight=36, firsts=(3, 7, 13, 24), nerve=19, rivals=1, whim=0.04, choice=0.5, drive=0.05, shrewd=True
)
_HARD = Skill(
    reaction=8,
    sight=44,
    firsts=(2, 5, 10, 20),
    seconds=(1, 10),
    rivals=2,
    choice=0.2,
    foresight=2,
    drive=0.15,
    shrewd=True,
)
SKILLS = {
    "easy": replace(_EASY, racing=replace(_EASY, drive=0.2)),
    "normal": replace(_NORMAL, racing=replace(_NORMAL, drive=0.7, horizon=18, whim=0)),
    "hard": replace(_HARD, racing=replace(_HARD, drive=0.9, horizon=18, sight=32, choice=0, foresight=0.5)),
}


def make_bot(level: str, rng: random.Random) -> ArenaBot:
    pilot = Pilot(SKILLS[level], rng)
    return Expert(Planner, pilot) if level == "hard" else pilot
