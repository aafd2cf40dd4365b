"""netgame find"""

import argparse
import json
import sys
from dataclasses import asdict

from netgame.commands.columns import columns
from netgame.protocol import VERSION
from netgame.protocol.text import format_address


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print a JSON list")


def run(args: argparse.Namespace) -> None:
    from netgame.client.discovery import NOTHING_FOUND, search

    servers, problem = search()
    servers.sort(key=lambda server: (server.name.casefold(), server.address, server.port))
    if args.json:
        print(json.dumps([asdict(server) for server in servers], indent=2))
    elif servers:
        rows: list[tuple[str | int, ...]] = []
        for server in servers:
            notes = ["needs a password"] * server.locked + ["another version of netgame"] * (server.version != VERSION)
            rows.append((server.name, format_address(server.address, server.port), server.players, ", ".join(notes)))
        print(columns(("Name", "Address", "Players", ""), rows))
    else:
        print(NOTHING_FOUND)
    if problem and not servers:
        print(problem, file=sys.stderr if args.json else sys.stdout)
