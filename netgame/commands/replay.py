"""`netgame replay`"""

import argparse

from netgame.commands import common
from netgame.commands.window import open_window, save_screenshot


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", type=common.number(int, 1, 2**31 - 1), metavar="ID", help="see 'netgame history'")
    common.add_data_dir(parser)
    parser.add_argument("--screenshot", metavar="FILE", help="save the last frame as PNG, and open no window")


def run(args: argparse.Namespace) -> None:
    from netgame.client.window.launch import open_app
    from netgame.client.window.match.playback import Playback
    from netgame.client.window.screens.replay import ReplayScreen
    from netgame.client.window.settings import Settings
    from netgame.protocol import ProtocolError
    from netgame.store.database import Reader
    from netgame.store.records import StoreError

    folder = common.data_dir(args)
    with common.failing_on(StoreError, ProtocolError):
        data = Reader(folder).replay(args.id)
        if data is None:
            raise common.Failure(f"{folder} has no replay of match {args.id}. 'netgame history' lists the matches.")
        playback = Playback(data)
    if args.screenshot:
        app = open_app(lambda app: ReplayScreen(app, playback, app.quit, playback.length), Settings(), "hidden")
        save_screenshot(app, args.screenshot)
    else:
        open_window(lambda app: ReplayScreen(app, playback, app.quit)).run()
