"""`netgame league`"""

import argparse
import json
import math
from decimal import Decimal
from functools import partial
from typing import Any

from netgame.commands import common, contest
from netgame.commands.columns import columns
from netgame.duel import league
from netgame.duel.names import short_names
from netgame.duel.records import Entrant

MOST_BOTS = 200
MOST_MATCHES = 10**6


def add_arguments(parser: argparse.ArgumentParser) -> None:
    contest.add_arguments(parser, "two or more", "how many for each pair", 10)


def run(args: argparse.Namespace) -> None:
    words = common.expand(args.bots)
    matches = math.comb(len(words), 2) * args.matches
    if not 2 <= len(words) <= MOST_BOTS:
        raise common.WrongArguments(f"A league takes 2 to {MOST_BOTS} bots, not {len(words)}.")
    if matches > MOST_MATCHES:
        raise common.WrongArguments(f"A league has at most {MOST_MATCHES} matches, not {matches}. Lower --matches.")
    sources = list(map(contest.source_of, words))
    entrants = [Entrant(name, name, source) for name, source in zip(short_names(sources), sources, strict=True)]
    with contest.running(args, 2, entrants, partial(_print, args.json)) as run:
        seeds = range(args.seed, args.seed + args.matches)
        run.play(league.batches(len(entrants), seeds, run.first_id, args.jobs), matches, forfeits_allowed=True)


def _print(as_json: bool, run: contest.Run) -> None:
    report = league.report(run.contest, run.tallies)
    if as_json:
        print(json.dumps(report | {"data_dir": str(run.folder)}))
        return
    bots = report["bots"]
    print(_ranking(bots), _cross_table(bots), sep="\n\n", end="\n\n")
    for bot in bots:
        faults = [match for match in bot["lost"] if match["fault"]]
        if bot["forfeit"]:
            print(f"{bot['name']} forfeited. It {bot['forfeit']}.")
        elif faults:
            first = "With seed {seed} against {rival} it {fault}.".format(**faults[0])
            print(f"{bot['name']} lost {len(faults)} by a fault. {first}")
    if report["best_match"] is not None:
        watch = f'netgame replay {report["best_match"]} --data-dir "{run.folder}"'
        print(f"Watch {bots[0]['name']} against {bots[1]['name']}: {watch}")


def _ranking(bots: list[dict[str, Any]]) -> str:
    rows = []
    for bot in bots:
        results = bot["wins"], bot["draws"], bot["losses"]
        share = "{:.0%} ({:.0%} to {:.0%})".format(bot["points"] / sum(results), *bot["points_interval"])
        points, pace = round(Decimal(bot["points"]), 1), round(Decimal(bot["ms_per_move"]), 3)
        rows.append((bot["place"], bot["name"], points, share, *results, pace))
    return columns(("Place", "Bot", "Points", "Share (95% interval)", "Wins", "Draws", "Losses", "ms a move"), rows)


def _cross_table(bots: list[dict[str, Any]]) -> str:
    """Make the cross table.

    Each row has a bot's points against the others, whose columns are numbered as the rows are.
    """

    def cell(bot: dict[str, Any], rival: dict[str, Any]) -> Decimal | str:
        wins, draws, losses = bot["against"].get(rival["name"], (0, 0, 0))
        return Decimal(2 * wins + draws) / 2 if wins + draws + losses else "-"

    rows = [(number, bot["name"], *(cell(bot, rival) for rival in bots)) for number, bot in enumerate(bots, 1)]
    return columns(("", "Points against", *map(str, range(1, len(bots) + 1))), rows)
