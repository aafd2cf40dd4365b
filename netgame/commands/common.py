"""Arguments and failures that several commands share."""

import argparse
import math
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from glob import glob
from pathlib import Path

from netgame import games
from netgame.games.contract import Game
from netgame.games.options import Value, split_pairs


class Failure(Exception):
    """One line that names the cause and the cure. Exit status 1."""


class WrongArguments(Failure):
    """Exit status 2."""


@contextmanager
def checking_arguments() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise WrongArguments(str(error)) from None


@contextmanager
def failing_on(*errors: type[Exception]) -> Iterator[None]:
    """Turn these errors, whose text is already fit for a user, into the command's failure."""
    try:
        yield
    except errors as error:
        raise Failure(str(error)) from None


def number(kind: type[int] | type[float], low: float, high: float) -> Callable[[str], float]:
    def read(text: str) -> float:
        try:
            value = kind(text)
        except ValueError:
            value = math.nan
        if not low <= value <= high:
            whole = "whole " * (kind is int)
            raise argparse.ArgumentTypeError(f"must be a {whole}number from {low:.10g} to {high:.10g}, not {text!r}")
        return value

    return read


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", dest="options", action="append", default=[], metavar="KEY=VALUE", help="a room option; may be repeated"
    )


def add_game(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", default=games.NAMES[0], metavar="GAME", help=", ".join(games.NAMES))
    add_options(parser)


def read_game(args: argparse.Namespace) -> tuple[Game, dict[str, Value]]:
    with checking_arguments():
        game: Game = games.load(args.game)
        return game, game.configure(split_pairs(args.options))


def bot_file(text: str, or_else: str = "") -> Path:
    path = Path(text).expanduser()
    if os.path.isdir(path):
        raise WrongArguments(f"{text!r} is a folder. Name the bot's file in it, such as {str(path / 'bot.py')!r}.")
    if not os.path.isfile(path):
        raise WrongArguments(f"There is no file {text!r}. Name a Python file with a class Bot{or_else}.")
    return path


def expand(words: Sequence[str]) -> list[str]:
    """Replace patterns such as `*/bot.py` by their files. Windows' shells leave that to the program."""
    found = ([word] if os.path.exists(word) else sorted(glob(os.path.expanduser(word))) or [word] for word in words)
    return [path for paths in found for path in paths]


def add_data_dir(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data-dir", metavar="D", help="the folder of the database (default: your data folder)")


def data_dir(args: argparse.Namespace) -> Path:
    from netgame.store.files import default_folder

    return Path(args.data_dir).expanduser() if args.data_dir else default_folder()
