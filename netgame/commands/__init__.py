"""The command line. Each command is a module with `add_arguments` and `run`, and imports the rest when run."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from netgame import __version__
from netgame.commands.common import Failure, WrongArguments

_COMMANDS = {
    "play": "play against bots, straight away",
    "join": "open the window on a server",
    "tv": "host a party with this screen as its projector, for phones and gamepads",
    "server": "run a server for a party",
    "desk": "show a running server's owner key, and a QR code that opens its desk",
    "bots": "connect headless bot clients to a server",
    "duel": "let bots play each other, with no server",
    "league": "let every bot play every other, and rank them",
    "demo": "let bots play a short match, with or without a display",
    "find": "list the servers on the LAN",
    "history": "print the standings and the finished matches",
    "replay": "watch a stored match",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise WrongArguments(f"{message}. See '{self.prog} --help'.")


def _run(argv: Sequence[str]) -> None:
    # Without abbreviations, a later flag cannot break a script that shortened an earlier one.
    about = "LAN-party games. With no command, opens the window."
    parser = _Parser(prog="netgame", description=about, allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"netgame {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if name == next((word for word in argv if not word.startswith("-")), None):
            import_module(f"{__name__}.{name}").add_arguments(command)
    args = parser.parse_args(argv)
    import_module(f"{__name__}.{args.command or 'window'}").run(args)


def main(argv: Sequence[str] | None = None) -> int:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's idle threads cost start-up time and memory.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # Not every console can show every name.
    try:
        _run(sys.argv[1:] if argv is None else argv)
        print(end="", flush=True)
    except Failure as failure:
        print("netgame:", *str(failure).splitlines(), file=sys.stderr)
        return 2 if isinstance(failure, WrongArguments) else 1
    except KeyboardInterrupt:
        print("netgame: Interrupted.", file=sys.stderr)
        return 1
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or Python complains again at exit.
        return 1
    except Exception as error:
        if os.environ.get("NETGAME_DEBUG"):
            raise
        print(f"netgame: Unexpected {error!r}. Run it again with NETGAME_DEBUG=1 for the details.", file=sys.stderr)
        return 1
    return 0
