"""The normal bot heeds the answers. The hard bot halves the range, and needs seven tries at most."""

import random

from netgame.games.guess.view import GuessView


class NormalBot:
    def __init__(self, rng: random.Random) -> None:
        self._random = rng

    def choose(self, view: GuessView) -> str:
        return str(self._random.randint(view["low"], view["high"]))


class HardBot:
    def choose(self, view: GuessView) -> str:
        return str((view["low"] + view["high"]) // 2)
