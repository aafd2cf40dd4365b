"""What every part of the party may use: the time, chance, the results, and the way out."""

import itertools
import random

from netgame.server.party.allowances import Allowances, Rate
from netgame.server.party.faces import Faces
from netgame.server.party.outbox import Outbox
from netgame.server.party.players import Player
from netgame.server.party.results import Results
from netgame.store.records import Saved


class Context:
    def __init__(self, saved: Saved, seed: int | None, now: float) -> None:
        self.now = now
        self.random = random.Random(seed) if seed is not None else random.SystemRandom()
        self.arena_seeds = itertools.repeat(None) if seed is None else itertools.count(seed)
        """So that a seeded server's first arena is the one that `game.start` gives for the same seed."""
        self.outbox = Outbox()
        self.results = Results(saved, self.outbox)
        self.faces = Faces(self.results, saved.players)
        self.on_break = saved.on_break
        """The owner has stopped every match and clock."""
        self.plans = saved.plans
        """The cups that the owner has saved."""
        self.reigning = saved.reigning
        """The champions of the last cup that was decided, at any party."""
        self.allowances = Allowances()
        self.bot_budget = 0
        """How many arena bots may still think in this tick."""
        self.hard_bots = self.hard_bots_so_far = 0
        """How many were alive in all arenas in the last tick, and have been counted in this one."""

    def allows(self, player: Player, rate: Rate, towards: str = "") -> bool:
        """Say whether the player may do it again yet, and if so count it against their allowance."""
        return self.allowances.take(player, rate, self.now, towards)
