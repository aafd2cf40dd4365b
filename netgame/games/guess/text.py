"""Guess in words: the picture for telnet, the status line and the log."""

from collections.abc import Sequence

from netgame.games.guess.rules import HIGHEST, LOWEST
from netgame.games.guess.view import GuessEvent, GuessView
from netgame.games.table import counted

_STEP = 2


def picture(view: GuessView) -> list[str]:
    """A ruler with the numbers that are still possible filled in."""
    left = range(view["low"] // _STEP, view["high"] // _STEP + 1)
    ruler = "".join("=" if cell in left else "." for cell in range(LOWEST // _STEP, HIGHEST // _STEP + 1))
    return [f"[{ruler}] {_tries(view['tries'])}"]


def status(view: GuessView, names: Sequence[str]) -> str:
    if view["secret"] is not None:
        return _found(view["secret"], view["tries"], names[0])
    task = "Your turn: guess" if view["seat"] is not None else f"{names[0]} is looking for"
    return f"{task} a number from {view['low']} to {view['high']}."


def tell(event: GuessEvent, names: Sequence[str]) -> str:
    if event["answer"] == "right":
        return _found(event["number"], event["tries"], names[0])
    return f"The number is {event['answer']} than {event['number']}."


def _found(secret: int, tries: int, name: str) -> str:
    return f"{secret} is right: {name} found it in {_tries(tries)}."


def _tries(count: int) -> str:
    return counted(count, "try", "tries")
