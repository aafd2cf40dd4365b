"""The inside of a bot's process: it runs one file, and answers the orders of a `BotProcess`.

The file finds things as a script does. Its folder is the working folder and comes first on the path, and it stands in
for `__main__`, which is where pickle and multiprocessing look for a script's classes. Only its `__name__` differs.

Orders and answers are pickles on what were the standard input and output. A league starts hundreds of these processes,
so this module imports little.
"""

import os
import pickle
import random
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import decode_source
from inspect import getattr_static, signature
from types import ModuleType
from typing import Any

ANSWER, NOT_TEXT, RAISED, MISENCODED, NO_BOT = range(5)
"""How an order went. Each answer is one of these, a text or None, and the seconds that the bot took."""
Outcome = tuple[int, str | None]
_LONGEST_TEXT = 1000


class _Luck:
    """Seeds `random` and `numpy.random`, from which most bots draw. numpy is seeded when the bot imports it."""

    def seed(self, text: str) -> None:
        random.seed(text)
        self._number = random.getrandbits(32)
        if module := sys.modules.get("numpy.random"):
            module.seed(self._number)

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        spec: Any = PathFinder.find_spec(name, path) if name == "numpy.random" else None
        if spec:
            run = spec.loader.exec_module
            spec.loader.exec_module = lambda module: (run(module), module.seed(self._number))
        return spec  # type: ignore[no-any-return]


class _Host:
    """Runs one bot file inside its process. Each public method is an order."""

    def __init__(self) -> None:
        self._luck = _Luck()
        self._pages: list[bytes] = []
        self.began = 0.0
        """When the bot's own code was last called."""

    def load(self, path: str, arguments: int, make_arena: Callable[[], Any] | None, *_: object) -> Outcome:
        """Run the file. Further arguments are classes that later orders use, so that they are imported by now."""
        self._path, self._make_arena = path, make_arena
        folder, file = os.path.split(path)
        stem, suffix = os.path.splitext(file)
        importable = suffix == ".py" and "." not in stem and stem not in {*sys.modules, *sys.stdlib_module_names}
        module = ModuleType(stem if importable else "__mp_main__")
        module.__file__ = path
        sys.modules["__main__"] = sys.modules[module.__name__] = module
        sys.argv = [path]
        sys.path.insert(0, folder)
        sys.meta_path.insert(0, self._luck)
        os.chdir(folder)
        self._luck.seed("load")
        with open(path, "rb") as stream:
            source = stream.read()
        try:
            decode_source(source)
        except (SyntaxError, UnicodeError):
            return MISENCODED, None
        if b"\0" in source:  # UTF-16 without a byte-order mark
            return MISENCODED, None
        exec(compile(source, path, "exec"), vars(module))
        self._make_bot: Any = getattr(module, "Bot", None)
        return ANSWER if _has_choose(self._make_bot, arguments) else NO_BOT, None

    def begin(self, seed: str | None) -> Outcome:
        self._luck.seed(seed or os.urandom(8).hex())
        self._arena = self._make_arena and self._make_arena()
        self._bot = self._make_bot()
        return ANSWER, None

    def move(self, view: object) -> Outcome:
        return _as_text(self._bot.choose(view))

    def steer(self, seat: int, key: Hashable, kept: int, pages: list[bytes], ahead: Any) -> Outcome:
        self._pages[kept:] = pages
        arena: Any = self._arena
        arena.show(key, self._pages)
        seen = ahead(arena) if ahead else arena
        self.began = time.perf_counter()
        return _as_text(self._bot.choose(seen, seat))

    def obey(self, order: str, *arguments: object) -> tuple[int, str | None, float]:
        self.began = time.perf_counter()
        try:
            kind, text = getattr(self, order)(*arguments)
        except BaseException as error:
            kind, text = RAISED, self._explain(error)
        return kind, text, time.perf_counter() - self.began

    def _explain(self, error: BaseException) -> str:
        """The error, and the last line of the bot's own files that it came through."""
        folder = os.path.join(os.path.dirname(self._path), "")
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if frame.filename == folder + os.path.basename(frame.filename)]
        what = f"{type(error).__name__}: {error}".replace("\n", " ")[:300].rstrip(":. ")
        return f"{what} ({os.path.basename(own[-1].filename)}, line {own[-1].lineno})" if own else what


def _as_text(answer: object) -> Outcome:
    if isinstance(answer, str):
        return ANSWER, str.__str__(answer)[:_LONGEST_TEXT]  # A plain string, even from numpy or an enum.
    return (ANSWER, None) if answer is None else (NOT_TEXT, repr(answer)[:_LONGEST_TEXT])


def _has_choose(kind: Any, arguments: int) -> bool:
    try:
        choose = signature(kind.choose)
        bound = isinstance(getattr_static(kind, "choose"), staticmethod | classmethod)
        choose.bind(*[None] * (arguments if bound else arguments + 1))
    except (AttributeError, TypeError):
        return False
    return True


def _end_with(parent: int) -> None:
    """A bot in an endless loop would not notice that its orders have ended."""
    while os.getppid() == parent:
        time.sleep(1)
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)


def main() -> None:
    with open(os.dup(0), "rb") as orders, open(os.dup(1), "wb") as answers, open(os.devnull, "r+b") as nothing:
        os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)  # What a bot prints must not get into the answers.
        sys.stdout = sys.stderr
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the command, which then ends this process.
        if sys.platform != "win32":
            # If the bot's own workers kept the pipe, nobody would learn that the bot has died.
            os.register_at_fork(after_in_child=lambda: answers.closed or os.dup2(nothing.fileno(), answers.fileno()))
            threading.Thread(target=_end_with, args=(os.getppid(),), daemon=True).start()
        os.environ.pop("PYTHONSAFEPATH", None)
        host = _Host()
        with suppress(EOFError, OSError):
            while True:
                os.write(answers.fileno(), pickle.dumps(host.obey(*pickle.load(orders))))
