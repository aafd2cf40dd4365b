"""`netgame bots`"""

import argparse
import json
import os
import sys
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from netgame import games
from netgame.client.bots.foreseen import Foreseen
from netgame.client.bots.group import BotGroup, BotGroupError, Orders
from netgame.commands import common
from netgame.duel.bot_process import BotFault, BotProcess
from netgame.duel.names import distinct, short_names
from netgame.games.contract import LEVELS, Game, check_level
from netgame.protocol.text import check_name, parse_address

MOST_CLIENTS = 32


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("address", nargs="?", metavar="ADDRESS", help="host, host:port or [v6]:port")
    add("--game", required=True, metavar="GAME", help=", ".join(games.NAMES))
    count = "how many clients, of each file if there are files (default: 2; 1 with --bot or for a game played alone)"
    add("--count", type=int, metavar="N", help=count)
    files = "Python files with a class Bot, to play in place of the built-in one"
    add("--bot", action="extend", nargs="+", default=[], metavar="FILE", help=files)
    add("--name", action="append", default=[], metavar="N", help="what to call the clients; one for each file")
    add("--room", default="", metavar="R", help="the room to join, or to make and start")
    add("--level", default="normal", metavar="L", help=f"{', '.join(LEVELS)} (default: normal)")
    add("--seconds", type=common.number(float, 0, 1e6), metavar="S", help="leave after this long")
    add("--password", default="", metavar="P", help="the server's password")
    add("--json", action="store_true", help="print the report as JSON")
    common.add_options(parser)


def print_scores(game: Game, finished: bool, scores: Mapping[str, int]) -> None:
    heading = f"{game.title}: {'final scoreboard' if finished else 'scoreboard before the end of the match'}"
    _print_rows(heading, sorted(scores.items(), key=lambda row: row[1], reverse=not game.lowest_wins))


def _print_rows(heading: str, rows: Iterable[tuple[str, int]]) -> None:
    print(heading)
    for name, points in rows:
        print(f"  {name:<20} {points:>6}")


def _names(wishes: list[str], files: list[Path], count: int) -> list[str]:
    """A name for each of the `count` clients of each file, or of the built-in bot; none if it may have any."""
    if wishes and len(wishes) != max(len(files), 1):
        raise ValueError(f"Give --name once for each --bot file, or not at all. It is there {len(wishes)} times.")
    return distinct([name for name in list(map(check_name, wishes)) or short_names(files) for _ in range(count)])


def run(args: argparse.Namespace) -> None:
    game, options = common.read_game(args)
    if args.address is None:  # `--bot` takes all the words after it.
        if len(args.bot) < 2 or os.path.isfile(args.bot[-1]):
            raise common.WrongArguments("The server's ADDRESS is missing. Write it first: netgame bots ADDRESS …")
        args.address = args.bot.pop()
    files = list(map(common.bot_file, common.expand(args.bot)))
    count = min(1 if files else 2, game.max_players) if args.count is None else args.count
    clients = count * max(len(files), 1)
    with common.checking_arguments():
        if not 1 <= count <= game.max_players:
            raise ValueError(f"--count must be from 1 to {game.max_players} for {game.title}, not {count}.")
        if clients > MOST_CLIENTS:
            raise ValueError(f"One command runs up to {MOST_CLIENTS} clients, not {clients}.")
        room, level = args.room and check_name(args.room), check_level(args.level)
        orders = Orders(*parse_address(args.address), game, clients, options, room, level, args.seconds, args.password)
        orders = replace(orders, names=_names(args.name, files, count), on_fault=partial(print, file=sys.stderr))
    with common.failing_on(BotGroupError), ExitStack() as stack:
        paths = [file for file in files for _ in range(count)]
        bots = [stack.enter_context(closing(BotProcess(path, game, needs=[Foreseen]))) for path in paths]
        for bot in bots:
            bot.start()
        for path, bot in zip(paths, bots, strict=True):
            try:
                bot.load()
            except BotFault as fault:
                raise common.Failure(f"{path} {fault}.") from None
        report = BotGroup(replace(orders, files=bots)).run()
    if args.json:
        print(json.dumps(report))
    elif "champion" in report:
        _print_rows(
            f"The cup: {'final standings' if report['finished'] else 'standings so far'}", report["scores"].items()
        )
    else:
        print_scores(game, report["finished"], report["scores"])
