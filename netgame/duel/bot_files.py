"""Someone's bot in a Python file, as `netgame duel` and `netgame bots --bot` run it."""

import sys
import traceback
from importlib.machinery import SourceFileLoader
from importlib.util import decode_source, module_from_spec, spec_from_loader
from inspect import getattr_static, signature
from pathlib import Path
from typing import Any

from netgame.games.arena.game import ArenaGame
from netgame.games.arena.keys import BY_NAME, COMPASS
from netgame.games.arena.view import Arena
from netgame.games.contract import Game
from netgame.protocol import NAME_LENGTH
from netgame.protocol.text import clean

_LONGEST_MOVE = 100


class BotFault(Exception):
    """One line on what a bot has done wrong."""


def seat_name(path: Path) -> str:
    """What a bot is called in a room."""
    return "-".join(clean(path.stem).split())[:NAME_LENGTH] or "bot"


class BotFile:
    def __init__(self, path: Path, game: Game) -> None:
        """Runs the file. Raises BotFault unless it has a class `Bot` that suits the game."""
        self._path = path.resolve()
        self.game = game
        self.name = seat_name(path)
        self.square = isinstance(game, ArenaGame) and game.compass
        self._words: tuple[str, ...] = ()
        if isinstance(game, ArenaGame):
            self._words = tuple(word for word, keys in BY_NAME.items() if self.square or keys not in COMPASS)
        # Last, so that a bot finds the modules beside it, but its folder's `random.py` hides nothing.
        sys.path.append(str(self._path.parent))
        loader = SourceFileLoader(f"_bot_file_{id(self)}", str(self._path))
        spec = spec_from_loader(loader.name, loader)
        assert spec
        module = sys.modules[loader.name] = module_from_spec(spec)
        try:
            loader.exec_module(module)
        except (Exception, SystemExit) as error:
            cause = "it is not saved as UTF-8" if _is_misencoded(error, self._path) else self._explain(error)
            raise BotFault(f"{path} cannot be loaded: {cause}.") from None
        self._make: Any = getattr(module, "Bot", None)
        wanted = ("arena", "seat") if isinstance(game, ArenaGame) else ("view",)
        if not _has_choose(self._make, len(wanted)):
            raise BotFault(f"{path} needs a class Bot with choose(self, {', '.join(wanted)}) to play {game.title}.")

    def _explain(self, error: BaseException) -> str:
        lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == str(self._path)]
        what = clean(f"{type(error).__name__}: {error}".replace("\n", " "))[:300].rstrip(":. ")
        return f"{what} ({self._path.name}, line {lines[-1]})" if lines else what

    def call(self, function: Any, *arguments: object) -> Any:
        try:
            return function(*arguments)
        except (Exception, SystemExit) as error:
            raise BotFault(f"raised {self._explain(error)}") from None

    def bot(self) -> "CheckedArenaBot | CheckedTableBot":
        """A new one for each match."""
        bot = self.call(self._make)
        return CheckedArenaBot(self, bot, self._words) if self._words else CheckedTableBot(self, bot)


def _is_misencoded(error: BaseException, path: Path) -> bool:
    """Python's own words for a file from PowerShell or an old Notepad speak only of bytes."""
    if not isinstance(error, SyntaxError | ValueError):
        return False
    try:
        decode_source(path.read_bytes())
    except (SyntaxError, UnicodeError):
        return True
    return False


def _has_choose(kind: Any, arguments: int) -> bool:
    try:
        choose = signature(kind.choose)
        bound = isinstance(getattr_static(kind, "choose"), staticmethod | classmethod)
        choose.bind(*[None] * (arguments if bound else arguments + 1))
    except (AttributeError, TypeError):
        return False
    return True


def shown(answer: object) -> str:
    return clean(repr(answer))[:60]


class CheckedArenaBot:
    def __init__(self, file: BotFile, bot: Any, words: tuple[str, ...]) -> None:
        self._file, self._bot, self._words = file, bot, words

    def choose(self, arena: Arena, seat: int) -> str | None:
        word = self._file.call(self._bot.choose, arena, seat)
        if word is None or (isinstance(word, str) and word in self._words):
            return word and str(word)
        raise BotFault(f"answered {shown(word)}, which is not {', '.join(self._words)} or None")


class CheckedTableBot:
    def __init__(self, file: BotFile, bot: Any) -> None:
        self._file, self._bot = file, bot

    def choose(self, view: Any) -> str:
        example = view["legal"][0]
        move = self._file.call(self._bot.choose, view)
        if isinstance(move, str) and move.isprintable() and len(move) <= _LONGEST_MOVE:
            return str(move)
        raise BotFault(f"answered {shown(move)}, which is not a move such as {example!r}")
