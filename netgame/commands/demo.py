"""`netgame demo`"""

import argparse

from netgame.commands import common
from netgame.commands.bots import print_scores
from netgame.commands.window import save_screenshot

_SECONDS = 20.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_game(parser)
    seconds = common.number(float, 0, 1e6)
    parser.add_argument("--seconds", type=seconds, default=_SECONDS, metavar="S", help="stop early (default: 20)")
    parser.add_argument("--screenshot", metavar="FILE", help="save the last frame as PNG")


def run(args: argparse.Namespace) -> None:
    game, _ = common.read_game(args)
    game, options = common.read_game(args, game.demo_options)

    from netgame.client.bots.group import BotGroupError
    from netgame.client.window.demo import Demo

    with common.failing_on(BotGroupError), Demo(game, options, args.seconds) as demo:
        demo.watch()
        if args.screenshot:
            save_screenshot(demo.app, args.screenshot)
    print_scores(game, demo.finished, demo.scores)
