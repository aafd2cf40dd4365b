"""`netgame play`"""

import argparse

from netgame.commands import common
from netgame.commands.window import open_window


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_game(parser)
    parser.add_argument("--bots", type=int, metavar="N", help="how many bots (default: what suits the game)")


def run(args: argparse.Namespace) -> None:
    game, options = common.read_game(args)
    bots = game.enough_players(game.usual_players, options) - 1 if args.bots is None else args.bots
    try:
        game.check_players(1 + bots, options)
    except ValueError as error:
        raise common.WrongArguments(f"{error} That is you and --bots {bots}.") from None

    from netgame.client.window.screens.connecting import Connecting
    from netgame.client.window.screens.picker import private_plan

    app = open_window(lambda app: Connecting(app, private_plan(game, options, bots)))
    app.single_game = True
    app.run()
    if app.failure:
        raise common.Failure(app.failure)
