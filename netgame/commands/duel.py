"""`netgame duel`"""

import argparse
import json
from collections.abc import Sequence
from decimal import Decimal
from functools import partial

from netgame.commands import contest
from netgame.commands.columns import columns
from netgame.duel.names import short_names
from netgame.duel.records import Entrant, Job

_SEEDS_SHOWN = 8
_DECIMALS = {"mean_score": 1, "ms_per_move": 3, "slowest_ms": 1}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    contest.add_arguments(parser, "one for each seat", "how many", 20)


def _entrants(words: Sequence[str]) -> list[Entrant]:
    """The report calls each as it was given."""
    sources = list(map(contest.source_of, words))
    names = [f"{word} ({n})" if (n := words[: at + 1].count(word)) > 1 else word for at, word in enumerate(words)]
    return list(map(Entrant, names, short_names(sources), sources))


def run(args: argparse.Namespace) -> None:
    lineup = tuple(range(len(args.bots)))
    with contest.running(args, len(lineup), _entrants(args.bots), partial(_print, args.json)) as duel:
        batches = ([Job(args.seed + number, duel.first_id + number, lineup)] for number in range(args.matches))
        duel.play(batches, args.matches, forfeits_allowed=False)


def _print(as_json: bool, duel: contest.Run) -> None:
    bots, folder = [tally.report() for tally in duel.tallies], duel.folder
    if as_json:
        print(json.dumps({"bots": bots, "data_dir": str(folder)}))
        return
    played = bots[0]["wins"] + bots[0]["draws"] + bots[0]["losses"]
    rows = [
        (
            *(bot["name"], bot["wins"], bot["draws"], bot["losses"]),
            "{:.0%} ({:.0%} to {:.0%})".format(bot["wins"] / played, *bot["interval"]),
            *(round(Decimal(bot[key]), places) for key, places in _DECIMALS.items()),
        )
        for bot in bots
    ]
    print(columns(("Bot", "Wins", "Draws", "Losses", "Won (95% interval)", "Mean score", "ms a move", "Slowest"), rows))
    print()
    for bot in bots:
        if lost := bot["lost"]:
            seeds = ", ".join(f"{match['seed']} (replay {match['replay']})" for match in lost[:_SEEDS_SHOWN])
            more = f" and {len(lost) - _SEEDS_SHOWN} more" if len(lost) > _SEEDS_SHOWN else ""
            print(f"{bot['name']} lost with seed {seeds}{more}.")
        if faults := sum(bool(match["fault"]) for match in lost):
            print(f"{bot['name']} lost {faults} of them by a fault.")
    print(f'Watch one: netgame replay ID --data-dir "{folder}"')
