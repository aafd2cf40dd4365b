"""What the guesser and the spectators are shown."""

from typing import Literal, TypedDict

from netgame.games.table import CommonView, Event

Answer = Literal["higher", "lower", "right"]


class Try(TypedDict):
    number: int
    answer: Answer
    """Where the secret is, seen from `number`."""


class GuessEvent(Event):
    kind: Literal["guess"]
    seat: int
    number: int
    answer: Answer
    tries: int


class GuessView(CommonView[GuessEvent]):
    guesses: list[Try]
    """The latest hundred, oldest first."""
    tries: int
    low: int
    high: int
    """The answers so far leave `low` to `high`, both included."""
    secret: int | None
    """None until it is guessed."""
