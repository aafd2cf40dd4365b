"""`netgame demo`"""

import argparse
import math

from netgame.commands import common
from netgame.commands.bots import print_scores
from netgame.commands.window import save_screenshot
from netgame.games.events import shortened
from netgame.games.options import split_pairs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_game(parser)
    seconds = common.number(float, 0, 1e6)
    parser.add_argument(
        "--seconds", type=seconds, default=math.inf, metavar="S", help="stop early (default: play to the end)"
    )
    parser.add_argument("--screenshot", metavar="FILE", help="save the last frame as PNG")


def run(args: argparse.Namespace) -> None:
    game, _ = common.read_game(args)
    options = shortened(game, game.demo_options, split_pairs(args.options))

    from netgame.client.bots.group import BotGroupError
    from netgame.client.window.demo import Demo

    with common.failing_on(BotGroupError), Demo(game, options, args.seconds) as demo:
        demo.watch()
        if args.screenshot:
            save_screenshot(demo.app, args.screenshot)
    print_scores(game, demo.finished, demo.scores)
