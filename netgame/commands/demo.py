"""`netgame demo`"""

import argparse
import math

from netgame.commands import common
from netgame.commands.bots import print_scores
from netgame.commands.window import save_screenshot


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_game(parser)
    seconds = common.number(float, 0, 1e6)
    parser.add_argument(
        "--seconds", type=seconds, default=math.inf, metavar="S", help="stop early (default: play to the end)"
    )
    parser.add_argument("--screenshot", metavar="FILE", help="save the last frame as PNG")


def run(args: argparse.Namespace) -> None:
    game, given = common.read_game(args)
    short = dict(game.demo_options)
    if given.get("target") or given.get("minutes"):
        short.pop("rounds", None)  # They would cut short the length that was asked for.
    game, options = common.read_game(args, short)

    from netgame.client.bots.group import BotGroupError
    from netgame.client.window.demo import Demo

    with common.failing_on(BotGroupError), Demo(game, options, args.seconds) as demo:
        demo.watch()
        if args.screenshot:
            save_screenshot(demo.app, args.screenshot)
    print_scores(game, demo.finished, demo.scores)
