"""`netgame bots`"""

import argparse
import json
from collections.abc import Mapping

from netgame import games
from netgame.commands import common
from netgame.games.contract import LEVELS, Game


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("address", metavar="ADDRESS", help="host, host:port or [v6]:port")
    add("--game", required=True, metavar="GAME", help=", ".join(games.NAMES))
    add("--count", type=int, metavar="N", help="how many clients (default: 2, or 1 for a game played alone)")
    add("--room", default="", metavar="R", help="the room to join, or to make and start")
    add("--level", default="normal", metavar="L", help=f"{', '.join(LEVELS)} (default: normal)")
    add("--seconds", type=common.number(float, 0, 1e6), metavar="S", help="leave after this long")
    add("--password", default="", metavar="P", help="the server's password")
    add("--json", action="store_true", help="print the report as JSON")
    common.add_options(parser)


def print_scores(game: Game, finished: bool, scores: Mapping[str, int]) -> None:
    print(f"{game.title}: {'final scoreboard' if finished else 'scoreboard before the end of the match'}")
    for name, points in sorted(scores.items(), key=lambda row: row[1], reverse=not game.lowest_wins):
        print(f"  {name:<20} {points:>6}")


def run(args: argparse.Namespace) -> None:
    from netgame.client.bots.group import BotGroup, BotGroupError, Orders
    from netgame.games.contract import check_level
    from netgame.protocol.text import check_name, parse_address

    game, options = common.read_game(args)
    count = min(2, game.max_players) if args.count is None else args.count
    with common.checking_arguments():
        if not 1 <= count <= game.max_players:
            raise ValueError(f"--count must be from 1 to {game.max_players} for {game.title}, not {count}.")
        room, level = args.room and check_name(args.room), check_level(args.level)
        orders = Orders(*parse_address(args.address), game, count, options, room, level, args.seconds, args.password)
    with common.failing_on(BotGroupError):
        report = BotGroup(orders).run()
    if args.json:
        print(json.dumps(report))
    else:
        print_scores(game, report["finished"], report["scores"])
