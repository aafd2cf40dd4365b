"""Tron's bots."""

import random
from dataclasses import replace
from functools import partial

from netgame.games.arena.bots.expert import Expert
from netgame.games.arena.bots.pilot import Pilot, Skill
from netgame.games.arena.game import ArenaBot
from netgame.games.tron.planner import Planner

_EASY = Skill(reaction=24, sight=6, firsts=(6,), nerve=14, whim=0.1)
_NORMAL = Skill(
    reaction=12,
    sight=20,
    firsts=(3, 8, 16),
    seconds=(0,),
    nerve=19,
    rivals=1,
    whim=0.06,
    choice=0.25,
    drive=0.15,
    shrewd=True,
)
_HARD = Skill(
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
    drive=0.6,
    shrewd=True,
)
SKILLS = {
    "easy": replace(_EASY, racing=replace(_EASY, drive=0.15)),
    "normal": replace(_NORMAL, racing=replace(_NORMAL, drive=0.6, horizon=8, whim=0)),
    "hard": replace(
        _HARD, racing=replace(_HARD, drive=0.9, horizon=8, sight=24, choice=0.1, greed=0.3, whim=0, habit=0.04)
    ),
}


def make_bot(level: str, rng: random.Random) -> ArenaBot:
    pilot = Pilot(SKILLS[level], rng, square=True)
    return Expert(partial(Planner, rng), pilot) if level == "hard" else pilot
