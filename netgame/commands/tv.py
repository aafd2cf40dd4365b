"""`netgame tv`"""

import argparse

from netgame.commands import common
from netgame.commands.window import open_window


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--name", metavar="N", help="the party's name (default: after the one in your settings)")
    common.add_data_dir(parser)


def run(args: argparse.Namespace) -> None:
    from dataclasses import replace

    from netgame.client.window.screens.connecting import Connecting, tv_plan

    more = [f"--{flag}={value}" for flag, value in (("name", args.name), ("data-dir", args.data_dir)) if value]
    app = open_window(lambda app: Connecting(app, replace(tv_plan(app, more), must_succeed=True)))
    app.run()
    if app.failure:
        raise common.Failure(app.failure)
