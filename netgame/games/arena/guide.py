"""How to play in an arena, as a room's options have it."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from netgame.games.arena.line import RATE
from netgame.games.arena.maps import OPEN, RANDOM
from netgame.games.arena.match import most_rounds
from netgame.games.arena.modes import MODES
from netgame.games.arena.powerups import NAMES
from netgame.games.arena.round import RUSH
from netgame.games.arena.status import Power
from netgame.games.contract import Rules, Step
from netgame.games.options import Options

_MOST_STEPS = 4
_COLUMNS = {"taker": "Green: you", "others": "Red: your rivals", "all": "Blue: everyone"}
_POWERS = {
    Power.FASTER: "Faster",
    Power.SLOWER: "Slower",
    Power.THINNER: "Thinner",
    Power.GHOST: "Pass through lines",
    Power.OTHERS_FASTER: "Faster",
    Power.OTHERS_SLOWER: "Slower",
    Power.OTHERS_THICKER: "Thicker",
    Power.OTHERS_REVERSED: "Steering reversed",
    Power.OTHERS_SQUARE: "Right angles only",
    Power.WRAP: "Walls wrap round",
    Power.CLEAR: "All lines cleared",
}
_POWERUPS = Step("powers", "Power-ups", "Run into one. Green acts on you, red on your rivals, blue on everyone.")
_SHIELDS = Step("shield", "Shields", "Whoever is far behind gets a shield, which takes one crash.")


class Own(NamedTuple):
    """A game's own part of its rules."""

    steer: Step
    crash: Step
    """Its text follows the sentence on what a crash does."""
    boost: Step
    details: Sequence[str]


def rules(own: Own, options: Options, powers: Sequence[Power]) -> Rules:
    """Return the rules. The options that the first page has no room for lead the details."""
    deadly = "A line or a wall" if options["map"] == OPEN else "A line, a wall or a block"
    if mode := MODES.get(str(options["mode"])):
        crash = Step("return", "Come back", f"{deadly} stops you, for one second. Watch for your ring.")
        steps = [own.steer, Step(mode.name, *mode.goal), crash]
        details = [
            f"A round lasts a minute, and its last {RUSH // RATE} seconds count double. {_ending(options)}",
            *mode.details,
            "A crashed line fades. You come back as a ghost, who passes through lines for a second.",
            f"Heads move at a speed of {options['speed']}.",
        ]
    else:
        rival = "team that yours outlives" if options["teams"] else "rival whom you outlive"
        outlive = Step("outlive", "Outlive them", f"Score a point for each {rival}. {_ending(options)}")
        steps = [own.steer, own.crash._replace(text=f"{deadly} ends your round. {own.crash.text}"), outlive]
        details = _classic(options)
    extras = {"boost": own.boost, "powerups": _POWERUPS, "shields": _SHIELDS}
    steps += [step for key, step in extras.items() if options[key]]
    details = [*(f"{step.title}: {_lower(step.text)}" for step in steps[_MOST_STEPS:]), *own.details, *details]
    details += _other_options(options)
    if not options["powerups"]:
        return Rules(steps[:_MOST_STEPS], details)
    return Rules(steps[:_MOST_STEPS], details, "Power-ups", *_chart(powers))


def _lower(text: str) -> str:
    return text[0].lower() + text[1:]


def _ending(options: Options) -> str:
    rounds, minutes, target = most_rounds(options), float(options["minutes"]), options["target"]
    limits = []
    if rounds:
        limits.append(f"{rounds} rounds" if rounds > 1 else "one round")
    if minutes:
        limits.append(f"{minutes:g} minutes" if minutes != 1 else "one minute")
    if not limits:
        return f"The first to {target or '10 for each rival'} wins, with a lead of two."
    sooner = f", or {target} with a lead of two" if target else ""
    return f"The most points after {' or '.join(limits)} win{sooner}."


def _classic(options: Options) -> list[str]:
    last = "team" if options["teams"] else "player"
    return [
        "A round ends when everyone has crashed." if options["play_out"] else f"A round ends when one {last} is left.",
        f"After {options['walls']} seconds the walls close in, and sooner if only bots are left.",
        f"Heads move at a speed of {options['speed']}. Alone, you score the seconds that you survive.",
    ]


def _other_options(options: Options) -> list[str]:
    details = []
    if teams := options["teams"]:
        details.append(f"The {teams} teams each share their points. A team-mate's line is as deadly as any other.")
    if options["map"] == RANDOM:
        details.append("Each round has another map.")
    elif options["map"] != OPEN:
        details.append(f"The map is called {str(options['map']).title()}. Its blocks stop a ghost too.")
    if options["fill"]:
        details.append(f"Bots take the free seats up to {options['fill']}.")
    if options["sudden_death"]:
        details.append("Those who tie for first play one more round, in which the last one left wins.")
    if options["powerups"]:
        details.append(f"A power-up appears about every {options['power_seconds']:g} s, and lasts 5 to 7 s.")
    return details


def _chart(powers: Sequence[Power]) -> tuple[tuple[str, ...], list[list[Step]]]:
    """Return the headings and the rows."""
    columns: dict[str, list[Step]] = {}
    for name, power in NAMES.items():
        if power in powers:
            columns.setdefault(_COLUMNS[power.target], []).append(Step(name, _POWERS[power], ""))
    return tuple(columns), [list(row) for row in zip_longest(*columns.values(), fillvalue=Step("", "", ""))]
