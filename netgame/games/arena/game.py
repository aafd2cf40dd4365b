"""What an arena game must offer."""

import math
import random
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import ClassVar, NamedTuple

from netgame.games.arena import guide, imagining, lives
from netgame.games.arena.corners import SEATS
from netgame.games.arena.line import RATE
from netgame.games.arena.maps import CENTRE, MAPS, OPEN, RANDOM, blocks_of
from netgame.games.arena.match import INTERVAL, ArenaMatch, most_rounds
from netgame.games.arena.modes import MODES
from netgame.games.arena.modes.base import Mode
from netgame.games.arena.offline import OfflineMatch
from netgame.games.arena.places import scatter
from netgame.games.arena.powerups import NAMES, SETS, PowerUps, chosen
from netgame.games.arena.round import CLOSING, COUNTDOWN, Plan, Twist
from netgame.games.arena.status import CLASSIC, MAX_TICK, USUAL_CLOSING, Power, Status
from netgame.games.arena.view import Arena
from netgame.games.arena.words import BY_KEYS
from netgame.games.contract import Game, Rules, check_level
from netgame.games.options import Option, Options, Value

ROUND = 60 * RATE
"""How long a round lasts where the crashed come back."""


def arena_options(square: bool, powers: Sequence[Power], *own: Option) -> tuple[Option, ...]:
    """Return an arena game's options, with its `own` among them."""
    names = tuple(name for name, power in NAMES.items() if power in powers)
    return (
        Option("mode", "Mode", CLASSIC, choices=(CLASSIC, *MODES)),
        Option("map", "Map", OPEN, choices=(*MAPS, RANDOM)),
        Option("target", "Points to win", 0, 0, 1000, step=5, zero="10 per rival"),
        Option("rounds", "Rounds", 0, 0, 1000, zero="no limit"),
        Option("minutes", "Minutes", 0.0, 0, 600, zero="no limit"),
        Option("speed", "Speed", 120, 60, 240, step=10),
        Option("teams", "Teams", 0, choices=(0, 2, 3, 4), zero="none"),
        Option("fill", "Bots fill it up to", 0, 0, SEATS, zero="no bots"),
        Option("boost", "Boost", False),
        Option("shields", "Shields for those behind", False),
        Option("walls", "Seconds until the walls close", USUAL_CLOSING[square] // RATE, 5, 500, step=5),
        Option("play_out", "Play until all have crashed", False),
        Option("sudden_death", "Sudden death for a tie", False),
        *own,
        Option("powerups", "Power-ups", False),
        Option("powers", "Which power-ups", "all", choices=tuple(SETS), members=names),
        Option("power_seconds", "Seconds between power-ups", 4.5, 1, 30, step=0.5),
    )


class Way(NamedTuple):
    """A named way to play, which one picks instead of setting options."""

    key: str
    title: str
    line: str
    options: Mapping[str, Value]
    """Those that differ from the defaults."""


def way_of(mode: str, **options: Value) -> Way:
    """Return the way to play that is named after a mode."""
    return Way(mode, MODES[mode].title, MODES[mode].line, {"mode": mode, "shields": True, **options})


CLASSIC_WAY = Way(CLASSIC, "Classic", "One life. Outlive the rest.", {})
POWER_WAYS = (
    Way("powers", "Power-ups", "One life, and tricks to pick up.", {"powerups": True, "shields": True}),
    Way(
        "mayhem",
        "Mayhem",
        "A brawl with everything on.",
        way_of("brawl", map=RANDOM, boost=True, powerups=True).options,
    ),
)


def area(players: int, options: Options) -> float:
    """Return the arena's square units: a million for eight, unless the mode says otherwise."""
    return 1_000_000 * MODES.get(str(options["mode"]), Mode).ground(players) / 12


class ArenaBot(ABC):
    company = 0
    """How many hard bots share its process's time, if whoever runs it knows. Otherwise it assumes all the living."""

    @abstractmethod
    def keys(self, arena: Arena, seat: int) -> int | None:
        """The keys to send for a seat (bits from keys.py), or None to leave them as they are.

        Called for snapshots in order, though not for every one, and also while the seat is not alive.
        """

    def choose(self, arena: Arena, seat: int) -> str | None:
        """The same, as a word that `Client.steer` takes."""
        keys = self.keys(arena, seat)
        return None if keys is None else BY_KEYS[keys]


class ArenaGame(Game, ABC):
    min_players = 1
    max_players = SEATS
    usual_players = 6
    demo_options: ClassVar[Mapping[str, Value]] = {"rounds": 2, "speed": 240}
    party_options: ClassVar[Mapping[str, Value]] = {"rounds": 8}
    compass: ClassVar[bool] = False
    """Whether someone with four keys steers by compass direction."""
    powers: ClassVar[tuple[Power, ...]]
    ways: ClassVar[tuple[Way, ...]]
    """The first is the game with its default options."""

    @property
    def party_players(self) -> int:
        return self.max_players

    def minutes(self, players: int, options: Mapping[str, Value]) -> float:
        """Assumes that eight players steer for 20 s a classic round, and that a winner outlives 70% of their rivals.

        In the other modes it assumes that a winner makes 20 points a round.
        """
        options = self.completed(options)
        rivals = (int(options["teams"]) or players) - 1
        if options["mode"] == CLASSIC:
            steering = (8 + 6 * math.log(players)) * 120 / float(options["speed"])
            seconds, points = min(steering, int(options["walls"]) + CLOSING / RATE), 0.7 * max(rivals, 1)
        else:
            seconds, points = ROUND / RATE, 20 * players / (rivals + 1)
        round_minutes = (seconds + (COUNTDOWN + INTERVAL) / RATE) / 60
        limits = [most_rounds(options) * round_minutes, float(options["minutes"])]
        if target := int(options["target"]) or (0 if any(limits) else 10 * rivals):
            limits.append(math.ceil(target / points) * round_minutes)
        return min(filter(None, limits), default=round_minutes)

    def completed(self, options: Options) -> Options:
        """Return the options with the defaults of those that are missing, as in a room of an earlier release."""
        return {option.key: option.default for option in self.options} | dict(options)

    def rules(self, options: Options) -> Rules:
        options = self.completed(options)
        return guide.rules(self._guide(options), options, chosen(str(options["powers"]), self.powers))

    def check_players(self, players: int, options: Mapping[str, Value]) -> None:
        super().check_players(players, options)
        if players < (teams := int(options["teams"])):
            raise ValueError(f"{teams} teams take {teams} to {self.max_players} players, not {players}.")

    def filled(self, players: int, options: Mapping[str, Value]) -> int:
        return max(super().filled(players, options), int(options.get("fill", 0)))

    def start(self, players: int, options: Mapping[str, object] | None = None, seed: int | None = None) -> OfflineMatch:
        """Begin a match with no server."""
        values = self.configure(options)
        self.check_players(players, values)
        teams = int(values["teams"])
        sides = {seat: seat % teams + 1 if teams else seat for seat in range(players)}
        return OfflineMatch(ArenaMatch(self, values, seed), sides)

    def imagine(
        self, arena: Arena, seed: int | None = None, options: Mapping[str, object] | None = None
    ) -> OfflineMatch:
        """Return a match that goes on from an arena to the end of its round. Chance is drawn from the seed.

        `options` tell what an arena does not show, such as that there are no gaps.
        """
        if not isinstance(arena, Arena) or not arena.lines or arena.status.square != self.compass:
            raise ValueError(f"imagine takes an arena of {self.title}, as a bot is given it.")
        return imagining.imagine(self, arena, self.configure(options) | imagining.shown_options(arena), seed)

    def bot(self, level: str = "normal", seed: int | None = None) -> ArenaBot:
        return self._bot(check_level(level), random.Random(seed))

    def plan(self, players: int, options: Options, rng: random.Random) -> Plan:
        """Plan a new round. Its map has been drawn by now, if that is by lot."""
        twists = self._twists(options, rng)
        if options["powerups"]:
            powers = chosen(str(options["powers"]), self.powers)
            twists.append(PowerUps(random.Random(rng.random()), powers, float(options["power_seconds"])))
        plan = self._layout(players, options, rng)
        plan = replace(plan, twists=twists, boost=bool(options["boost"]), shields=bool(options["shields"]))
        mode, blocks = MODES.get(str(options["mode"])), blocks_of(str(options["map"]), plan.width, plan.height)
        centre = mode.centre if mode else CENTRE if blocks else 0
        if blocks or (centre and not plan.square):  # Tron's ring is equally far from the centre for all.
            field = Status(plan.width, plan.height, square=plan.square, blocks=blocks)
            plan = replace(plan, blocks=blocks, starts=scatter(players, field, float(options["speed"]), rng, centre))
        if mode:
            twists.append(lives.Lives(random.Random(rng.random())))
            scoring = mode(random.Random(rng.random()))
            plan = replace(plan, mode=mode.name, scoring=scoring, limit=ROUND, fade=lives.FADE, closes=MAX_TICK)
        return plan

    @abstractmethod
    def _layout(self, players: int, options: Options, rng: random.Random) -> Plan:
        """Plan a classic round on the open map, without its twists."""

    @abstractmethod
    def _twists(self, options: Options, rng: random.Random) -> list[Twist]:
        """Return the game's own twists for a round."""

    @abstractmethod
    def _guide(self, options: Options) -> guide.Own:
        """Return what the game's rules say that another arena's do not."""

    @abstractmethod
    def _bot(self, level: str, rng: random.Random) -> ArenaBot: ...
