"""`netgame join`"""

import argparse
from contextlib import nullcontext

from netgame.commands import common
from netgame.commands.window import open_window
from netgame.protocol.text import check_name, format_address, parse_address
from netgame.system.awake import staying_awake


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("address", nargs="?", metavar="ADDRESS", help="host, host:port or [v6]:port (default: the one server found)")
    add("--name", metavar="N", help="your name (default: the one in your settings)")
    add("--room", default="", metavar="R", help="the room to enter")
    add("--watch", action="store_true", help="the projector view")
    add("--password", default="", metavar="P", help="the server's password")


def _the_one_server() -> tuple[str, int]:
    from netgame.client.discovery import NOTHING_FOUND, search

    found, problem = search()
    if not found:
        raise common.Failure(problem or NOTHING_FOUND)
    if len(found) > 1:
        listed = ", ".join(f"{format_address(one.address, one.port, short=True)} ({one.name})" for one in found)
        raise common.Failure(f"There are {len(found)} servers. Name the address of one: {listed}.")
    return found[0].address, found[0].port


def run(args: argparse.Namespace) -> None:
    with common.checking_arguments():
        name = "" if args.name is None else check_name(args.name)
        address = None if args.address is None else parse_address(args.address)

    from netgame.client.window import display
    from netgame.client.window.screens.connecting import Connecting
    from netgame.client.window.visit import Plan

    with common.failing_on(display.NoDisplay):
        display.start()
    host, port = address or _the_one_server()
    plan = Plan(host, port, name=name, password=args.password, projector=args.watch, room=args.room, must_succeed=True)
    app = open_window(lambda app: Connecting(app, plan), projector=args.watch)
    with staying_awake(screen_too=True) if args.watch else nullcontext():
        app.run()
    if app.failure:
        raise common.Failure(app.failure)
