"""What the rules of every arena say of points and of the match's end."""

from netgame.games.arena.line import RATE
from netgame.games.contract import Step
from netgame.games.options import Options


def outlive(options: Options) -> Step:
    rival = "team that yours outlives" if options["teams"] else "rival whom you outlive"
    return Step("outlive", "Outlive them", f"Score a point for each {rival}. {_ending(options)}")


def _ending(options: Options) -> str:
    rounds, minutes, target = int(options["rounds"]), float(options["minutes"]), options["target"]
    limits = []
    if rounds:
        limits.append(f"{rounds} rounds" if rounds > 1 else "one round")
    if minutes:
        limits.append(f"{minutes:g} minutes" if minutes != 1 else "one minute")
    if not limits:
        return f"The first to {target or '10 for each rival'} wins, with a lead of two."
    sooner = f", or {target} with a lead of two" if target else ""
    return f"The most points after {' or '.join(limits)} win{sooner}."


def arena_details(options: Options, closes: int) -> list[str]:
    """`closes` is the tick at which the walls begin to move."""
    last = "team" if options["teams"] else "player"
    details = [
        "A round ends when everyone has crashed." if options["play_out"] else f"A round ends when one {last} is left.",
        f"After {closes // RATE} seconds the walls close in, and sooner if only bots are left.",
        f"Heads move at a speed of {options['speed']}. Alone, you score the seconds that you survive.",
    ]
    if teams := options["teams"]:
        details.append(f"The {teams} teams each share their points. A team-mate's line is as deadly as any other.")
    return details
