"""`netgame duel`"""

import argparse
import json
import os
import sys
import time
from collections.abc import Sequence
from contextlib import closing
from decimal import Decimal
from pathlib import Path
from typing import Any

from netgame import games
from netgame.commands import common
from netgame.commands.columns import columns
from netgame.duel.bot_files import seat_name
from netgame.duel.records import Duel, Entrant, Job, Played
from netgame.duel.tally import Tally
from netgame.duel.workers import DuelError, play_all
from netgame.games.contract import LEVELS
from netgame.protocol.text import fold, numbered
from netgame.store.database import Store
from netgame.store.records import Entry, Result, StoreError

MOST_JOBS = 60
"""Windows can wait for no more pipes at once."""
_SEEDS_SHOWN = 8
_FAULTS_SHOWN = 3
_DECIMALS = {"mean_score": 1, "ms_per_move": 3, "slowest_ms": 1}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, number = parser.add_argument, common.number
    add("game", metavar="GAME", help=", ".join(games.NAMES))
    add("bots", nargs="+", metavar="BOT", help=f"one for each seat: {', '.join(LEVELS)}, or a file with a class Bot")
    add("--matches", type=number(int, 1, 10**6), default=20, metavar="N", help="how many (default: 20)")
    add("--jobs", type=number(int, 1, MOST_JOBS), metavar="J", help="how many at once (default: one for each core)")
    add("--seed", type=number(int, 0, 10**9), default=1, metavar="S", help="of the first match (default: 1)")
    add("--timeout", type=number(float, 0.1, 10**6), default=5, metavar="T", help="seconds for an answer (default: 5)")
    add("--data-dir", metavar="D", help="where replays are kept (default: 'duels' in your data folder)")
    add("--json", action="store_true", help="print the report as JSON")
    common.add_options(parser)


def _entrants(words: Sequence[str]) -> list[Entrant]:
    entrants: list[Entrant] = []
    for word in words:
        source = word.lower() if word.lower() in LEVELS else common.bot_file(word, f", or one of {', '.join(LEVELS)}")
        wish = source if isinstance(source, str) else seat_name(source)
        taken, twins = {fold(other.seat_name) for other in entrants}, words[: len(entrants)].count(word)
        free = next(name for number in range(1, 99) if fold(name := numbered(wish, number)) not in taken)
        entrants.append(Entrant(f"{word} ({twins + 1})" if twins else word, free, source))
    return entrants


def _open_store(args: argparse.Namespace) -> tuple[Store, Path]:
    """Duels stay out of the parties' history. Each of several at once takes a folder of its own."""
    if args.data_dir:
        return Store(folder := common.data_dir(args)), folder
    folders = [common.data_dir(args) / numbered("duels", number) for number in range(1, 9)]
    errors = []
    for folder in folders:
        try:
            return Store(folder), folder
        except StoreError as error:
            errors.append(error)
    raise errors[0]


def _result(duel: Duel, played: Played) -> Result:
    lowest_wins = games.load(duel.game).lowest_wins
    entries = [
        Entry(entrant.seat_name, showing.score, showing.outcome, bot=True, counted=False)
        for entrant, showing in zip(duel.entrants, played.showings, strict=True)
    ]
    entries.sort(key=lambda entry: (entry.outcome == "lost", entry.score if lowest_wins else -entry.score))
    return Result(played.job.id, duel.game, entries)


class _Progress:
    """One line that is rewritten on a terminal. A log gets a new one now and then."""

    def __init__(self, matches: int) -> None:
        self._matches = matches
        self._began = self._shown = time.perf_counter()
        self._terminal = sys.stderr.isatty()
        self.done = 0

    def advance(self) -> None:
        self.done += 1
        now = time.perf_counter()
        if now - self._shown >= (0.1 if self._terminal else 5) or self.done in (1, self._matches):
            self._shown, left = now, (now - self._began) * (self._matches / self.done - 1)
            line = f"{self.done} of {self._matches} matches" + (f", about {left:.0f} s left" if left else "")
            self.say(line, stays=not left)

    def say(self, line: str, stays: bool = True) -> None:
        if self._terminal:
            print(line.ljust(50), end="\n" if stays else "\r", file=sys.stderr, flush=True)
        else:
            print(line, file=sys.stderr)


def _play(args: argparse.Namespace, duel: Duel, store: Store, tallies: list[Tally]) -> None:
    first, progress = store.load().next_id, _Progress(args.matches)
    jobs = (Job(args.seed + number, first + number) for number in range(args.matches))
    processes = args.jobs or min(os.cpu_count() or 1, MOST_JOBS)
    with closing(play_all(duel, jobs, processes, args.timeout)) as matches:
        for played in matches:
            store.finish(_result(duel, played), played.replay)
            for tally, showing in zip(tallies, played.showings, strict=True):
                tally.add(played.job, showing)
                if showing.fault and tally.faults <= _FAULTS_SHOWN:
                    progress.say(f"Seed {played.job.seed}: {tally.name} loses. It {showing.fault}.")
            progress.advance()


def run(args: argparse.Namespace) -> None:
    game, options = common.read_game(args)
    with common.checking_arguments():
        game.check_players(len(args.bots), options)
    duel = Duel(game.name, options, _entrants(args.bots))
    tallies = [Tally(entrant.name) for entrant in duel.entrants]
    with common.failing_on(StoreError, DuelError):
        store, folder = _open_store(args)
        try:
            _play(args, duel, store, tallies)
        finally:
            store.close()
            if tallies[-1].played:  # Also after Ctrl-C: what has been played is worth reading.
                _print(args, folder, [tally.report() for tally in tallies])


def _print(args: argparse.Namespace, folder: Path, bots: list[dict[str, Any]]) -> None:
    if args.json:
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
