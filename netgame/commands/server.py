"""`netgame server`"""

import argparse
import gc
import logging
import signal
import socket
import sys
from contextlib import nullcontext, suppress
from typing import TYPE_CHECKING

from netgame import games
from netgame.commands import common
from netgame.protocol import PORT, TELNET_PORT
from netgame.protocol.text import clean, format_address, is_local, parse_host
from netgame.system.awake import staying_awake
from netgame.system.console import can_draw

if TYPE_CHECKING:
    from netgame.server.loop import Config, Server
    from netgame.server.party.party import Preset
    from netgame.server.party.setup import CupPreset

_NAME_LENGTH = 40
_PASSWORD_LENGTH = 100
"""So that any password fits a telnet line."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    port, add = common.number(int, 0, 65535), parser.add_argument
    add("--name", metavar="N", help="what guests see in their list (default: this machine's name)")
    add("--bind", default="0.0.0.0", metavar="A", help="the address to listen on (default: all IPv4)")
    add("--port", type=port, default=PORT, help=f"TCP and UDP; 0 picks a free one (default: {PORT})")
    add("--telnet-port", type=port, default=TELNET_PORT, metavar="PORT", help=f"(default: {TELNET_PORT})")
    add("--no-telnet", action="store_true", help="open no telnet port")
    add("--no-web", action="store_true", help="serve no page for phones and browsers")
    add("--no-discovery", action="store_true", help="stay out of guests' server lists")
    mbit = common.number(float, 0, 100_000)
    add("--max-mbit", type=mbit, default=30, metavar="M", help="the snapshots' budget; 0 for none (default: 30)")
    common.add_data_dir(parser)
    add("--password", default="", metavar="P", help="what guests must give to log in")
    add("--game", metavar="GAME", help=f"seat everyone in one room: {', '.join(games.NAMES)}")
    add("--cup", metavar="EVENTS", help='run a cup: short, hour, evening, or such as "kurve rounds=8, plump, tron"')
    add("--final", metavar="EVENT", help='end that cup with a final for the best, such as "kurve rounds=5"')
    add("--players", type=int, metavar="N", help="that room or cup starts when N are in")
    common.add_options(parser)
    # For the window's own servers: one that ends with it, one that takes a party over, one that stores nothing.
    add("--child", action="store_true", help=argparse.SUPPRESS)
    add("--heir", action="store_true", help=argparse.SUPPRESS)
    add("--in-memory", action="store_true", help=argparse.SUPPRESS)


def _preset(args: argparse.Namespace) -> "Preset | None":
    from netgame.games.options import resolve, split_pairs
    from netgame.server.party.party import Preset
    from netgame.server.party.room.policy import JOIN_SECONDS

    if args.game is None and (args.players is None or args.cup is not None) and not args.options:
        return None
    if args.game is None:
        raise common.WrongArguments("-o needs --game, and --players needs --game or --cup.")
    with common.checking_arguments():
        game = games.load(args.game)
        options = resolve((*game.options, JOIN_SECONDS), split_pairs(args.options), game.title)
        if args.players is None:
            raise ValueError("--game needs --players N: the room starts when that many sit.")
        wait = float(options.pop(JOIN_SECONDS.key))
        game.check_players(args.players, options)
    return Preset(game, options, args.players, wait)


def _page_lines(address: str, ticket: str) -> list[str]:
    from netgame.present import qr

    lines = [f"Phones and browsers: {qr.page_url(address)}"]
    if can_draw(sys.stdout) and not is_local(address):  # No phone could use that code.
        lines += [*qr.terminal_lines(qr.page_url(address, ticket)), qr.WIFI_TIP]
    return lines


def _owner_line(server: "Server", args: argparse.Namespace) -> str:
    """Return the owner key for a script, and for a terminal only the way to it, since guests look at that screen."""
    if not sys.stdout.isatty():
        return f"Owner key, to start a new party or remove a guest: {server.party.owner_key}"
    folder = f' --data-dir "{args.data_dir}"' if args.data_dir else ""
    return f"To run the party, type in another terminal: netgame desk{folder}"


def _joining_lines(server: "Server", config: "Config") -> list[str]:
    addresses = server.addresses
    lines = [f"Guests join with: {'  or  '.join(addresses)}"]
    if config.web:
        lines += _page_lines(addresses[0], server.ticket)
    if config.bind in ("0.0.0.0", "::") and is_local(addresses[0]):
        lines.append("This computer is on no network. An address for guests will follow when it is.")
    return lines


def _say(*lines: str) -> None:
    with suppress(OSError):  # Whoever started us may have stopped listening.
        print("".join(f"{line}\n" for line in lines), end="", flush=True)


def _cup(args: argparse.Namespace) -> "CupPreset | None":
    from netgame.games.events import read_cup
    from netgame.server.party.limits import CONNECTIONS
    from netgame.server.party.setup import CupPreset

    with common.checking_arguments():
        if args.cup is None:
            if args.final is not None:
                raise ValueError("--final needs --cup.")
            return None
        if args.game is not None or args.options:
            raise ValueError('--cup takes no --game or -o. Write each game with its options: "plump cards=5, tron".')
        if args.players is not None and not 1 <= args.players <= CONNECTIONS:
            raise ValueError(f"--players must be from 1 to {CONNECTIONS} for a cup, not {args.players}.")
        return CupPreset(read_cup(args.cup, args.final), args.players or 0)


def run(args: argparse.Namespace) -> None:
    from netgame.server import ports
    from netgame.server.loop import Config, Server
    from netgame.server.party.limits import CONNECTIONS
    from netgame.store.records import StoreError
    from netgame.system import process

    logging.basicConfig(format="netgame: %(message)s")
    name = (clean(socket.gethostname())[:_NAME_LENGTH] or "netgame") if args.name is None else clean(args.name)
    if not 1 <= len(name) <= _NAME_LENGTH:
        raise common.WrongArguments(f"--name must have 1 to {_NAME_LENGTH} characters.")
    if len(args.password) > _PASSWORD_LENGTH or clean(args.password) != args.password:
        raise common.WrongArguments(
            f"--password must have at most {_PASSWORD_LENGTH} printable characters, and no space at either end."
        )
    with common.failing_on(ValueError):
        bind = parse_host(args.bind.strip() or "0.0.0.0")
    config = Config(
        name=name,
        bind=bind,
        port=args.port,
        telnet_port=None if args.no_telnet else args.telnet_port,
        discovery=not args.no_discovery,
        web=not args.no_web,
        max_mbit=args.max_mbit,
        data_dir=None if args.in_memory else common.data_dir(args),
        password=args.password,
        heir=args.heir,
        cup=_cup(args),
        preset=_preset(args),
    )
    process.allow_connections(CONNECTIONS)
    with common.failing_on(ports.StartError, StoreError):
        server = Server(config)
    try:
        for number in (signal.SIGINT, signal.SIGTERM, getattr(signal, "SIGBREAK", signal.SIGTERM)):
            signal.signal(number, lambda *_: server.stop())
        if args.child:
            process.when_stdin_closes(server.stop)
        gc.freeze()  # What is loaded by now need never be searched for garbage during a tick.
        sys.setswitchinterval(0.001)  # Nor may the store's thread keep a tick waiting.
        telnet = "" if server.telnet_port is None else f", telnet on {server.telnet_port}"
        joining, *more = _joining_lines(server, config)
        _say(
            f"Listening on {format_address(server.host, server.port)}{telnet}",
            joining,
            _owner_line(server, args),
            *(() if args.child else more),  # The window that started us shows these itself.
        )
        if not args.child:
            server.on_addresses = lambda: _say(*_joining_lines(server, config))
        if not sys.stdout.isatty():
            server.on_owner_key = lambda: _say(_owner_line(server, args))
        with nullcontext() if args.in_memory else staying_awake():
            server.run()
    finally:
        server.close()
    if server.loss:
        raise common.Failure(server.loss)
