"""`netgame bots`"""

import argparse
import json
import sys
from collections.abc import Iterable, Mapping
from contextlib import redirect_stdout
from dataclasses import replace

from netgame import games
from netgame.commands import common
from netgame.games.contract import LEVELS, Game


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("address", metavar="ADDRESS", help="host, host:port or [v6]:port")
    add("--game", required=True, metavar="GAME", help=", ".join(games.NAMES))
    add("--count", type=int, metavar="N", help="how many clients (default: 2; 1 with --bot or for a game played alone)")
    add("--bot", metavar="FILE", help="a Python file with a class Bot, to play in place of the built-in one")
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


def run(args: argparse.Namespace) -> None:
    from netgame.client.bots.group import BotGroup, BotGroupError, Orders
    from netgame.duel.bot_files import BotFault, BotFile
    from netgame.games.contract import check_level
    from netgame.protocol.text import check_name, parse_address

    game, options = common.read_game(args)
    count = min(1 if args.bot else 2, game.max_players) if args.count is None else args.count
    with common.checking_arguments():
        if not 1 <= count <= game.max_players:
            raise ValueError(f"--count must be from 1 to {game.max_players} for {game.title}, not {count}.")
        room, level = args.room and check_name(args.room), check_level(args.level)
        orders = Orders(*parse_address(args.address), game, count, options, room, level, args.seconds, args.password)
    # What a bot prints must not get into the report.
    with common.failing_on(BotGroupError, BotFault), redirect_stdout(sys.stderr):
        file = None if args.bot is None else BotFile(common.bot_file(args.bot), game)
        report = BotGroup(replace(orders, file=file)).run()
    if args.json:
        print(json.dumps(report))
    elif "champion" in report:
        _print_rows(
            f"The cup: {'final standings' if report['finished'] else 'standings so far'}", report["scores"].items()
        )
    else:
        print_scores(game, report["finished"], report["scores"])
